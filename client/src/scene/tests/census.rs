//! Counts all that the game holds, in a way that no timing can change, and says how two counts differ.

use std::{collections::BTreeMap, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};

use crate::{
    input::{Action, Performs},
    link::Link,
    rig::Rig,
    scene::{Stage, paint::Paint, pool::Fleeting},
};

/// Longer than anything that passes by itself. The last to pass are the lines of the chat log.
const SETTLING: Duration = Duration::from_secs(13);
const STEP: Duration = Duration::from_millis(100);

pub struct Census {
    /// Entities, meshes and materials.
    pub totals: [usize; 3],
    entities: Vec<String>,
}

impl Census {
    /// Cuts the line and runs the clock on, with the hero at `place`: inputs in flight carry a hero some way into a room,
    /// and the HUD rightly prompts for whatever is there. Any gear that was found is put away.
    pub fn take(rig: &mut Rig, place: Vec2) -> Census {
        let link = rig.world_mut().remove_resource::<Link>();
        let mut stage = rig.edit::<Stage>();
        let hero = &mut stage.cast[0].actor;
        (hero.position, hero.pose, hero.weapon, hero.armour) = (place, default(), None, None);
        stage.status.kit.worn = default();
        rig.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        for _ in 0..SETTLING.div_duration_f32(STEP) as u32 {
            rig.update();
        }
        let census = Census::count(rig.world_mut());
        rig.insert_resource(TimeUpdateStrategy::Automatic);
        link.into_iter().for_each(|link| _ = rig.insert_resource(link));
        census
    }

    fn count(world: &mut World) -> Census {
        let embers = world.query::<&Fleeting>().iter(world).filter(|effect| !effect.is_over()).count();
        assert!(embers < 80, "{embers} effects are alive in a quiet room");
        // The minimap rightly shows more as more is explored, up to its 25 rooms.
        let (mut panels, mut family) = (world.query::<(Entity, &Performs)>(), world.query::<&Children>());
        let family = family.query(world);
        let maps = panels.iter(world).filter(|panel| panel.1.0 == Action::Map);
        let minimap: Vec<Entity> = maps.flat_map(|panel| family.iter_descendants(panel.0)).collect();
        assert!(minimap.len() < 25 * 6 + 10, "the minimap has {} nodes", minimap.len());

        let mut all = world.query::<Entity>();
        let counted = all.iter(world).filter(|entity| !minimap.contains(entity));
        let entities: Vec<String> = counted.map(|entity| describe(world, entity)).collect();
        let materials = world.resource::<Assets<Paint>>().len() + world.resource::<Assets<StandardMaterial>>().len();
        Census { totals: [entities.len(), world.resource::<Assets<Mesh>>().len(), materials], entities }
    }

    /// A line for each sort of entity that there are more or fewer of.
    pub fn changes_since(&self, earlier: &Census) -> String {
        let mut changes = BTreeMap::<&str, i32>::new();
        for (census, change) in [(self, 1), (earlier, -1)] {
            census.entities.iter().for_each(|entity| *changes.entry(entity).or_default() += change);
        }
        changes
            .iter()
            .filter(|change| *change.1 != 0)
            .map(|(entity, change)| format!("\n{change:+} {entity}"))
            .collect()
    }
}

/// An entity's name or text, how deep it hangs, and those of its components that Bevy can name.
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
