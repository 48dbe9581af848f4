//! Draws the parts of a boss's move that are no actors: the lanes of its missiles or its charge, and a tether's threads.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use hollow_shared::{
    Tick,
    combat::{Actor, ActorId, ActorKind, Pose},
    content::Shape,
};

use super::{ActorAssets, ActorView, on_floor, telegraphs::lane_along};
use crate::{
    scene::{
        above,
        render::{
            danger::{LANE_LENGTH, WIDE_LANE},
            material,
        },
        state::SceneState,
    },
    state::Step,
};

/// How far out the teeth reach that warn of a ring of missiles.
const CLAWS_REACH: f32 = 2.0;
/// The share of a pounce's wind-up after which the boss is in the air.
const JUMP_FROM: f32 = 0.72;

/// The parent of a boss's warnings, with what they were built for: when its wind-up began, and its anchors.
#[derive(Component, Default, PartialEq)]
#[require(Transform, Visibility)]
pub struct MoveWarnings(Option<Tick>, Vec<ActorId>);

/// A thread from the boss to this anchor.
#[derive(Component)]
pub struct Thread(ActorId);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::React), stretch_threads.in_set(Step::Animate)));
}

pub fn spawn(view: &mut ChildSpawnerCommands) {
    view.spawn(MoveWarnings::default());
}

/// How high a pouncing boss is above the floor.
pub fn jump_height(boss: &Actor, scene: &SceneState) -> f32 {
    let pounces = scene.move_of(boss).is_some_and(|row| matches!(row.shape, Shape::Pounce { .. }));
    let flight = (scene.progress(boss) - JUMP_FROM) / (1.0 - JUMP_FROM);
    if pounces && boss.pose == Pose::WindUp { (flight.max(0.0) * PI).sin() * 1.6 } else { 0.0 }
}

fn build(
    mut warnings: Query<(Entity, &ChildOf, &mut MoveWarnings)>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
    assets: ActorAssets,
    mut commands: Commands,
) {
    for (entity, parent, mut built) in &mut warnings {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let boss = &view.shown.actor;
        let shape = scene.move_of(boss).filter(|_| view.slain.is_none()).map(|row| row.shape);
        let wanted = match shape {
            Some(Shape::Tether { enemy, .. }) if boss.shielded => {
                let anchors = scene.enemies().filter(|anchor| anchor.kind == ActorKind::Enemy(enemy));
                MoveWarnings(None, anchors.map(|anchor| anchor.id).collect())
            }
            Some(_) if boss.pose == Pose::WindUp => MoveWarnings(Some(boss.since), Vec::new()),
            _ => MoveWarnings::default(),
        };
        if !built.set_if_neq(wanted) {
            continue;
        }
        commands.entity(entity).despawn_children().with_children(|warnings| {
            for &anchor in &built.1 {
                warnings.spawn((Thread(anchor), material::glow(&assets.shared.thread, view.aura)));
            }
            if let Some(shape) = shape.filter(|_| built.0.is_some()) {
                spawn_warning(warnings, shape, view, &scene, &assets);
            }
        });
    }
}

fn spawn_warning(
    parent: &mut ChildSpawnerCommands,
    shape: Shape,
    view: &ActorView,
    scene: &SceneState,
    assets: &ActorAssets,
) {
    let boss = &view.shown.actor;
    let lane = |angle: f32, length| {
        lane_along(&scene.room.tiles, boss.position, Vec2::from_angle(angle).rotate(boss.facing), length)
    };
    match shape {
        Shape::Fan { count, spread, .. } => {
            for missile in 0..count {
                let angle = (f32::from(missile) - f32::from(count - 1) / 2.0) * spread;
                parent.spawn((material::warning(&assets.danger.lane, 0.9), lane(angle, LANE_LENGTH)));
            }
        }
        // Every other repeat is turned by half a gap, and a snapshot does not say which this is. So teeth point all round.
        Shape::Ring { .. } => {
            for side in 0..3 {
                let turn = Quat::from_rotation_y(side as f32 / 3.0 * TAU);
                parent.spawn((material::warning(&assets.danger.claws, 1.0), on_floor(CLAWS_REACH).with_rotation(turn)));
            }
        }
        Shape::Charge { distance, .. } => {
            let mut place = lane(0.0, distance + boss.radius);
            place.scale.x = boss.radius * 2.0 / WIDE_LANE;
            parent.spawn((material::warning(&assets.danger.wide_lane, 1.0), place));
        }
        Shape::Summon { .. } | Shape::Tether { .. } => {
            parent.spawn((material::effect(&assets.shared.swirl, view.aura, 1.0), on_floor(boss.radius * 3.5)));
        }
        _ => {}
    }
}

fn stretch_threads(mut threads: Query<(&Thread, &mut Transform)>, scene: Res<SceneState>) {
    for (thread, mut transform) in &mut threads {
        let Some((boss, anchor)) = scene.boss().zip(scene.find_actor(thread.0)) else { continue };
        let from = Vec3::Y * 1.1;
        let (way, length) = (above(anchor.actor.position - boss.position, 0.8) - from).normalize_and_length();
        let turn = Quat::from_rotation_arc(Vec3::Y, way);
        transform.set_if_neq(Transform { translation: from, rotation: turn, scale: Vec3::new(1.0, length, 1.0) });
    }
}
