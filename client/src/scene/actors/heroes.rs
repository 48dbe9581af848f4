//! Draws a hero: the knight and his clips, the ring at his feet, and the light of a revival.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::combat::Pose;

use super::{ActorAssets, ActorView, on_floor};
use crate::{
    assets::Palette,
    scene::{
        render::{
            light::Lamp,
            material,
            models::{Model, ModelInstance},
        },
        room::terrain,
        set_visible,
        state::{SceneActor, SceneState},
    },
    state::Step,
};

const KNIGHT_SCALE: f32 = 1.16;

#[derive(Component)]
struct Knight;

/// The ring at a hero's feet.
#[derive(Component)]
struct Marker;

/// A column of light that rises over a fallen hero as a friend revives them.
#[derive(Component)]
struct Revival;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (pose_knights, turn_markers, raise_revivals).in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, shown: &SceneActor, is_own: bool, assets: &ActorAssets) {
    let ActorAssets { shared, palette, .. } = assets;
    view.spawn((Knight, ModelInstance::new(Model::Knight, None)));
    view.spawn(assets.shadow(0.48));
    view.spawn((Marker, material::effect(&shared.marker, shown.colour, 0.7), on_floor(0.44)));
    view.spawn((Revival, material::light(&shared.beam, palette.leaf, 0.9), Visibility::Hidden));
    let torch = palette.ember.mix(&palette.cream, 0.5);
    view.spawn((Lamp::new(torch, if is_own { 2.6 } else { 0.9 }, 4.4), Transform::from_xyz(0.0, 1.7, 0.7)));
}

fn pose_knights(
    mut knights: Query<(&ChildOf, &mut Transform, &mut ModelInstance), With<Knight>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
    time: Res<Time>,
) {
    for (parent, mut transform, mut instance) in &mut knights {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let actor = &view.shown.actor;
        instance.clip = Some(clip(actor.pose));
        let sunk = Vec3::NEG_Y * terrain::wading_depth(scene.room.tiles.under(actor.position));
        transform.set_if_neq(Transform {
            translation: transform.translation.move_towards(sunk, time.delta_secs() * 3.0),
            rotation: view.turn,
            scale: Vec3::splat(KNIGHT_SCALE * (1.0 + view.flash * 0.08)),
        });
    }
}

fn clip(pose: Pose) -> &'static str {
    match pose {
        Pose::Run => "run",
        Pose::Right => "right",
        Pose::Left => "left",
        Pose::Kick => "kick",
        Pose::Dash => "dash",
        Pose::Hurt => "hurt",
        Pose::Fallen => "death",
        _ => "idle",
    }
}

fn turn_markers(
    mut markers: Query<(&ChildOf, &mut Transform, &mut MeshTag), With<Marker>>,
    views: Query<&ActorView>,
    palette: Res<Palette>,
) {
    for (parent, mut transform, mut tag) in &mut markers {
        let Ok(ActorView { shown, turn, .. }) = views.get(parent.parent()) else { continue };
        let (colour, strength, radius) =
            if shown.actor.shielded { (palette.frost, 1.0, 0.54) } else { (shown.colour, 0.75, 0.44) };
        transform.set_if_neq(on_floor(radius).with_rotation(*turn));
        tag.set_if_neq(material::tag(colour, strength));
    }
}

fn raise_revivals(
    mut revivals: Query<(&ChildOf, &mut Transform, &mut Visibility), With<Revival>>,
    views: Query<&ActorView>,
) {
    for (parent, mut transform, mut visibility) in &mut revivals {
        let Ok(ActorView { shown, .. }) = views.get(parent.parent()) else { continue };
        let share = if shown.actor.pose == Pose::Fallen { f32::from(shown.actor.variant) / 100.0 } else { 0.0 };
        set_visible(&mut visibility, share > 0.0);
        transform.set_if_neq(Transform::from_scale(Vec3::new(4.0, 0.3 + share * 2.4, 4.0)));
    }
}
