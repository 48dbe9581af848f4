//! Puts the crest that a hero has won by a feat over their helmet.

use bevy::prelude::*;
use hollow_shared::{combat::ActorKind, content::Crest};

use super::ActorView;
use crate::{
    scene::{
        render::{material, procedural::SIDES, shape_builder::ShapeBuilder},
        state::SceneState,
    },
    state::Step,
};

/// A white mesh for each [`Crest`], in order.
#[derive(Resource)]
struct CrestMeshes([Handle<Mesh>; 4]);

/// The crest that is attached to a hero's model now.
#[derive(Component)]
struct Wearing(Option<(Crest, [u8; 3])>);

#[derive(Component)]
pub struct CrestPiece;

pub fn plugin(app: &mut App) {
    let crests = [Crest::Halo, Crest::Crown, Crest::Horns, Crest::Flame];
    let meshes = crests.map(|crest| app.world_mut().add_asset(ShapeBuilder::mesh(|shape| draw(shape, crest))));
    app.insert_resource(CrestMeshes(meshes)).add_systems(Update, wear.in_set(Step::Show));
}

fn draw(shape: &mut ShapeBuilder, crest: Crest) {
    match crest {
        Crest::Halo => shape.lathe(10, &[(0.2, 0.6), (0.27, 0.63), (0.2, 0.66), (0.2, 0.6)], Color::WHITE),
        Crest::Crown => shape.coronet(0.33, 0.0, 0.2, Color::WHITE),
        Crest::Horns => SIDES.into_iter().for_each(|side| {
            let joints = [[0.15, 0.28, 0.0, 0.07], [0.36, 0.38, 0.0, 0.055], [0.36, 0.66, -0.08, 0.0]];
            shape.rod(&joints.map(|[x, y, z, radius]| [side * x, y, z, radius]), Color::WHITE);
        }),
        Crest::Flame => shape.radial(3, |tongue| {
            tongue.rod(&[[0.0, 0.42, 0.05, 0.07], [0.03, 0.56, 0.09, 0.06], [0.0, 0.8, 0.03, 0.0]], Color::WHITE)
        }),
    }
}

/// Waits until the model has its joints. If a pack's knight has no head, nothing is attached.
fn wear(
    views: Query<(Entity, &ActorView, Option<&Wearing>)>,
    (hierarchy, names, worn): (Query<&Children>, Query<&Name>, Query<&CrestPiece>),
    (meshes, scene): (Res<CrestMeshes>, Res<SceneState>),
    mut commands: Commands,
) {
    for (entity, view, wearing) in &views {
        let feat = view.shown.actor.power.filter(|_| view.shown.actor.kind == ActorKind::Hero);
        let wanted = feat.and_then(|feat| scene.content.story.feats.get(usize::from(feat))?.crest);
        if wearing.and_then(|wearing| wearing.0) == wanted {
            continue;
        }
        let parts = || hierarchy.iter_descendants(entity);
        let Some(head) = parts().find(|&part| names.get(part).is_ok_and(|name| name.as_str() == "head")) else {
            continue;
        };
        commands.entity(entity).insert(Wearing(wanted));
        parts().filter(|&part| worn.contains(part)).for_each(|part| commands.entity(part).despawn());
        if let Some((crest, [red, green, blue])) = wanted {
            let look = material::glow(&meshes.0[crest as usize], Color::srgb_u8(red, green, blue));
            commands.spawn((CrestPiece, look, ChildOf(head)));
        }
    }
}
