//! Counts the game's entities and assets in a way that does not depend on timing, and describes how two counts differ.

use std::{collections::BTreeMap, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};

use crate::{
    config::Action,
    input::ActionButton,
    scene::{effects::pool::Effect, render::material::GameMaterial, state::SceneState},
    session::Connection,
    test_app::TestApp,
};

/// Longer than any temporary effect lasts. The longest is a full queue of announcements.
const SETTLING: Duration = Duration::from_secs(25);
const STEP: Duration = Duration::from_millis(100);

pub struct EntityCounts {
    /// Entities, meshes and materials.
    pub totals: [usize; 3],
    entities: Vec<String>,
}

impl EntityCounts {
    /// Removes the connection, puts the hero at `place` with no gear or boons, lets all effects end, and counts. The place is
    /// fixed because the HUD shows prompts that depend on it.
    pub fn take(app: &mut TestApp, place: Vec2) -> EntityCounts {
        let connection = app.world_mut().remove_resource::<Connection>();
        let mut scene = app.edit::<SceneState>();
        let hero = &mut scene.actors[0].actor;
        hero.position = place;
        hero.pose = default();
        hero.weapon = None;
        hero.armour = None;
        scene.status.kit.worn = default();
        scene.status.loadout = default();
        // The keeper talks for as long as a new hero listens.
        scene.sites = None;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        for _ in 0..SETTLING.div_duration_f32(STEP) as u32 {
            app.update();
        }
        let counts = EntityCounts::count(app.world_mut());
        app.insert_resource(TimeUpdateStrategy::Automatic);
        connection.into_iter().for_each(|connection| _ = app.insert_resource(connection));
        counts
    }

    fn count(world: &mut World) -> EntityCounts {
        let embers = world.query::<&Effect>().iter(world).filter(|effect| !effect.is_over()).count();
        assert!(embers < 80, "{embers} effects are alive in a quiet room");
        // The minimap is left out, because it grows as more is explored, up to 25 rooms.
        let mut panels = world.query::<(Entity, &ActionButton)>();
        let mut hierarchy = world.query::<&Children>();
        let hierarchy = hierarchy.query(world);
        let maps = panels.iter(world).filter(|panel| panel.1.0 == Action::Map);
        let minimap: Vec<Entity> = maps.flat_map(|panel| hierarchy.iter_descendants(panel.0)).collect();
        assert!(minimap.len() < 25 * 6 + 10, "the minimap has {} nodes", minimap.len());

        let mut all = world.query::<Entity>();
        let counted = all.iter(world).filter(|entity| !minimap.contains(entity));
        let entities: Vec<String> = counted.map(|entity| describe(world, entity)).collect();
        let materials =
            world.resource::<Assets<GameMaterial>>().len() + world.resource::<Assets<StandardMaterial>>().len();
        EntityCounts { totals: [entities.len(), world.resource::<Assets<Mesh>>().len(), materials], entities }
    }

    /// A line for each sort of entity that there are more or fewer of.
    pub fn changes_since(&self, earlier: &EntityCounts) -> String {
        let mut changes = BTreeMap::<&str, i32>::new();
        for (counts, change) in [(self, 1), (earlier, -1)] {
            counts.entities.iter().for_each(|entity| *changes.entry(entity).or_default() += change);
        }
        changes
            .iter()
            .filter(|change| *change.1 != 0)
            .map(|(entity, change)| format!("\n{change:+} {entity}"))
            .collect()
    }
}

/// An entity's name or text, its depth in the hierarchy, and those of its components that Bevy can name.
fn describe(world: &World, entity: Entity) -> String {
    let registry = world.resource::<AppTypeRegistry>().read();
    let types = world.inspect_entity(entity).unwrap().filter_map(|component| registry.get(component.type_id()?));
    let mut components: Vec<&str> = types.map(|known| known.type_info().type_path_table().short_path()).collect();
    // A node's many components are the same as every other node's.
    if components.contains(&"Node") {
        components.retain(|name| ["Node", "Text", "ImageNode"].contains(name));
    }
    components.sort_unstable();
    let label = world.get::<Text>(entity).map(|text| text.as_str()).or(world.get::<Name>(entity).map(Name::as_str));
    let depth = std::iter::successors(world.get::<ChildOf>(entity), |child| world.get(child.parent())).count();
    format!("{:?} at depth {depth}: {}", label.unwrap_or_default(), components.join(" "))
}
