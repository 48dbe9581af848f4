//! Draws a hero's own circle: wisps inside a ring of dots. It has no teeth, so it is never taken for one that hurts.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::combat::{Actor, Glow};

use super::{ActorAssets, ActorView, on_floor};
use crate::{
    assets::Palette,
    scene::{render::material, state::SceneState},
    state::Step,
};

/// The wisps of a zone, or of an enemy's circle that stays. They show once it has gone off.
#[derive(Component)]
struct Wisps;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, zone: &Actor, assets: &ActorAssets) {
    let colour = assets.palette.element(zone.statuses.iter().next());
    view.spawn((material::effect(&assets.shared.dots, colour, 0.55), on_floor(zone.radius)));
    view.spawn((material::effect(&assets.shared.halo, colour, 0.3), on_floor(zone.radius)));
    spawn_wisps(view, assets);
}

pub fn spawn_wisps(view: &mut ChildSpawnerCommands, assets: &ActorAssets) {
    view.spawn((Wisps, material::effect(&assets.shared.swirl, Color::BLACK, 0.0)));
}

fn animate(
    mut wisps: Query<(&ChildOf, &mut Transform, &mut MeshTag), With<Wisps>>,
    views: Query<&ActorView>,
    (scene, palette, time): (Res<SceneState>, Res<Palette>, Res<Time>),
) {
    for (parent, mut transform, mut tag) in &mut wisps {
        let Ok(ActorView { shown, .. }) = views.get(parent.parent()) else { continue };
        let zone = &shown.actor;
        let left = if zone.variant == Glow::Lingering as u8 { 1.0 - scene.progress(zone) } else { 0.0 };
        *transform =
            on_floor(zone.radius * 0.85).with_rotation(Quat::from_rotation_y(time.elapsed_secs_wrapped() * 2.5));
        tag.set_if_neq(material::tag(palette.element(zone.statuses.iter().next()), (left * 3.0).min(0.6)));
    }
}
