//! Attaches each hero's weapon and armour to the joints of the knight's model.

use bevy::prelude::*;
use hollow_shared::progress::Item;

use super::{
    ActorView,
    models::armour,
    weapons::{self, HAND},
};
use crate::{
    assets::Palette,
    scene::render::{
        material::GameMaterial,
        procedural::{DrawModel, ModelColours, ProceduralModel},
    },
    scene::state::SceneState,
    state::Step,
};

/// An item's key, the joint of the knight's model that the piece is attached to, and the function that draws it.
pub type Piece = (&'static str, &'static str, DrawModel);

#[derive(Resource)]
struct Pieces(Vec<(&'static str, &'static str, ProceduralModel)>);

/// The weapon and the armour that are attached to an actor's model now.
#[derive(Component)]
struct EquippedItems([Option<Item>; 2]);

/// A piece of gear on its joint, named with its item's look.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct GearPiece;

pub fn plugin(app: &mut App) {
    let pieces = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let colours = ModelColours::new(palette.trim, palette.ember, palette);
        let draw = |(key, joint, draw): Piece| (key, joint, ProceduralModel::new(&mut meshes, &colours, draw));
        Pieces(weapons::pieces().chain(armour::PIECES).map(draw).collect())
    });
    app.insert_resource(pieces).add_systems(Update, equip.in_set(Step::Show));
}

/// Waits until the model has its materials. If a pack's knight lacks a joint, nothing is attached there.
fn equip(
    views: Query<(Entity, &ActorView, Option<&EquippedItems>)>,
    (hierarchy, names, worn): (Query<&Children>, Query<&Name>, Query<&GearPiece>),
    mut painted: Query<&mut Visibility, (With<MeshMaterial3d<GameMaterial>>, With<Name>)>,
    (pieces, scene): (Res<Pieces>, Res<SceneState>),
    mut commands: Commands,
) {
    for (entity, view, outfit) in &views {
        let wanted = [view.shown.actor.weapon, view.shown.actor.armour];
        let parts = || hierarchy.iter_descendants(entity);
        if outfit.map_or([None; 2], |outfit| outfit.0) == wanted || !parts().any(|part| painted.contains(part)) {
            continue;
        }
        commands.entity(entity).insert(EquippedItems(wanted));
        parts().filter(|&part| worn.contains(part)).for_each(|part| commands.entity(part).despawn());
        let joint = |wanted: &str| parts().find(|&part| names.get(part).is_ok_and(|name| name.as_str() == wanted));
        let mut has_sword = true;
        for item in wanted.into_iter().flatten() {
            let look = scene.content.tables().item(item).look.as_str();
            for (_, name, model) in pieces.0.iter().filter(|piece| piece.0 == look) {
                let Some(joint) = joint(name) else { continue };
                has_sword &= *name != HAND;
                commands.spawn((GearPiece, Name::new(look), ChildOf(joint))).with_children(|piece| model.spawn(piece));
            }
        }
        let mut sword =
            painted.iter_many_mut(joint(HAND).and_then(|hand| hierarchy.get(hand).ok()).into_iter().flatten());
        while let Some(mut visibility) = sword.fetch_next() {
            *visibility = if has_sword { Visibility::Inherited } else { Visibility::Hidden };
        }
    }
}
