//! How each boss of the Spiral enters and dies: its body's motion, and the effects and sounds that go with it.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use hollow_shared::combat::Pose;

use super::ActorView;
use crate::{
    scene::{above, effects::Effects, render::camera::CameraRig},
    state::{PlaySound, Step},
};

pub const DEATH_SECONDS: f32 = 1.7;
/// The share of a death after which the body bursts.
const BURST_AT: f32 = 0.85;
/// The time between two puffs of particles during an entrance or a death.
const PUFF_SECONDS: f32 = 0.16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossStyle {
    /// Whirls up out of a column of fire, and burns away into one.
    Ash,
    /// Climbs out of the grave in jerks, and topples.
    Bone,
    /// Surfaces among ripples, and melts into a pool.
    Tide,
    /// Falls like a meteor, and swells until he explodes.
    Magma,
    /// Drops on a thread, and curls up on her back.
    Silk,
}

impl BossStyle {
    /// The body's offset, that far through the entrance. It ends at the identity.
    pub fn entrance(self, progress: f32) -> Transform {
        let left = 1.0 - progress;
        let lifted = |height: f32| Transform::from_xyz(0.0, height, 0.0);
        match self {
            BossStyle::Ash => Transform::from_rotation(Quat::from_rotation_y(left * left * 2.0 * TAU))
                .with_scale(Vec3::new(progress, 1.0 + (progress * PI).sin() * 0.6, progress)),
            BossStyle::Bone => lifted(-2.2 * (left * 5.0).ceil() / 5.0)
                .with_rotation(Quat::from_rotation_z((progress * 5.0 * PI).sin() * 0.25)),
            BossStyle::Tide => lifted(-2.2 * (1.0 - EaseFunction::BackOut.sample_clamped(progress)))
                .with_scale(Vec3::new(1.0 + left * 0.5, 1.0, 1.0 + left * 0.5)),
            BossStyle::Magma => {
                lifted(14.0 * (1.0 - progress.powi(3))).with_rotation(Quat::from_rotation_x(left * 2.0 * TAU))
            }
            BossStyle::Silk => lifted(7.0 * left * left)
                .with_rotation(Quat::from_rotation_y((left * TAU).sin() * 0.8) * Quat::from_rotation_x(-left * 1.5)),
        }
    }

    /// The body's offset, that far through the death. It ends with no size.
    pub fn death(self, progress: f32) -> Transform {
        let eased = EaseFunction::CubicOut.sample_clamped(progress / BURST_AT);
        let shudder = (progress * 70.0).sin() * 0.07;
        let dying = match self {
            BossStyle::Ash => Transform::from_xyz(shudder, eased * 1.2, 0.0)
                .with_rotation(Quat::from_rotation_y(progress * progress * 4.0 * TAU))
                .with_scale(Vec3::new(1.0 - eased * 0.7, 1.0 + eased * 0.5, 1.0 - eased * 0.7)),
            BossStyle::Bone => Transform::from_rotation(Quat::from_rotation_x(
                EaseFunction::BounceOut.sample_clamped(progress * 1.6) * 1.45,
            )),
            BossStyle::Tide => {
                Transform::from_scale(Vec3::new(1.0 + eased * 0.7, 1.0 - eased * 0.95, 1.0 + eased * 0.7))
            }
            BossStyle::Magma => {
                Transform::from_xyz(shudder * 2.0, 0.0, 0.0).with_scale(Vec3::splat(1.0 + progress * progress * 0.6))
            }
            BossStyle::Silk => {
                Transform::from_xyz(shudder * (1.0 - eased), eased * 1.3 + (eased * PI).sin() * 0.6, 0.0)
                    .with_rotation(Quat::from_rotation_z(eased * PI))
                    .with_scale(Vec3::new(1.0 - eased * 0.35, 1.0 - eased * 0.1, 1.0 - eased * 0.2))
            }
        };
        dying.with_scale(dying.scale * ((1.0 - progress) / (1.0 - BURST_AT)).min(1.0))
    }

    fn puff(self, at: Vec2, aura: Color, effects: &mut Effects) {
        match self {
            BossStyle::Ash => {
                effects.beam(at, aura, 4.0);
                (0..5).for_each(|_| effects.ember(above(at, 0.6), effects.palette.ember));
            }
            BossStyle::Bone => effects.burst(above(at, 0.3), effects.palette.cream, 7, 3.5),
            BossStyle::Tide => effects.ring(at, aura, 3.0, 0.9),
            BossStyle::Magma => {
                effects.ring(at, aura, 1.3, 0.25);
                effects.burst(above(at, 1.4), aura, 6, 4.5);
            }
            BossStyle::Silk => effects.swirl(at, aura, 1.9, -2.0),
        }
    }

    fn sound(self) -> &'static str {
        ["ignite", "bone-rattle", "wave", "fire-burst", "skitter"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Entering,
    Fighting,
    Dying,
    Burst,
}

#[derive(Component)]
#[require(Transform, Visibility)]
struct BossEffects {
    style: BossStyle,
    stage: Option<Stage>,
    since_puff: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, style: BossStyle) {
    view.spawn(BossEffects { style, stage: None, since_puff: PUFF_SECONDS });
}

fn play(
    mut bosses: Query<(&mut BossEffects, &ChildOf)>,
    views: Query<&ActorView>,
    (mut effects, mut rig, mut sounds): (Effects, ResMut<CameraRig>, MessageWriter<PlaySound>),
    time: Res<Time>,
) {
    for (mut boss, parent) in &mut bosses {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let at = view.shown.actor.position;
        let stage = match view.slain {
            Some(seconds) if seconds >= DEATH_SECONDS * BURST_AT => Stage::Burst,
            Some(_) => Stage::Dying,
            None if view.shown.actor.pose == Pose::Spawning => Stage::Entering,
            None => Stage::Fighting,
        };
        boss.since_puff += time.delta_secs();
        if matches!(stage, Stage::Entering | Stage::Dying) && boss.since_puff >= PUFF_SECONDS {
            boss.since_puff = 0.0;
            boss.style.puff(at, view.aura, &mut effects);
        }
        match (boss.stage.replace(stage), stage) {
            (last, _) if last == Some(stage) => {}
            (_, Stage::Entering) => _ = sounds.write(PlaySound("roar")),
            (_, Stage::Dying) => _ = sounds.write(PlaySound("downfall")),
            (Some(Stage::Entering), Stage::Fighting) | (_, Stage::Burst) => {
                effects.ring(at, view.aura, 4.0, 0.5);
                effects.burst(above(at, 0.7), view.aura, 26, 5.5);
                sounds.write(PlaySound(boss.style.sound()));
                rig.shake = rig.shake.max(0.9);
            }
            (_, Stage::Fighting) => {}
        }
    }
}
