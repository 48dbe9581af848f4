//! Draws a circle that is about to hurt: a rim of teeth, and a fill that reaches the rim as it goes off.

use bevy::prelude::*;
use hollow_shared::combat::{Actor, ActorKind, EnemyKind};

use super::{ActorAssets, ActorView, on_floor};
use crate::{
    assets::Palette,
    scene::{render::material, state::SceneState},
    state::Step,
};

/// A circle's `variant` when it is orange.
const ORANGE: u8 = 1;

#[derive(Component)]
struct Fill;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, grow_fills.in_set(Step::Animate));
}

/// The Ash Keeper's circles are purple or orange inside. All others are filled with the danger colour.
pub fn fill_colour(circle: &Actor, scene: &SceneState, palette: &Palette) -> Color {
    if !scene.boss().is_some_and(|boss| boss.kind == ActorKind::Enemy(EnemyKind::ASH_KEEPER)) {
        palette.danger
    } else if circle.variant == ORANGE {
        palette.ember
    } else {
        palette.arcane
    }
}

pub fn spawn(view: &mut ChildSpawnerCommands, circle: &Actor, scene: &SceneState, assets: &ActorAssets) {
    let colour = fill_colour(circle, scene, &assets.palette);
    view.spawn((material::warning(assets.danger.circle(circle.radius), 1.0), on_floor(circle.radius)));
    view.spawn((Fill, material::effect(&assets.shared.fill, colour, 0.7), on_floor(0.01)));
}

fn grow_fills(
    mut fills: Query<(&ChildOf, &mut Transform), With<Fill>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    for (parent, mut transform) in &mut fills {
        let Ok(ActorView { shown, .. }) = views.get(parent.parent()) else { continue };
        transform.set_if_neq(on_floor(shown.actor.radius * scene.progress(&shown.actor).max(0.01)));
    }
}
