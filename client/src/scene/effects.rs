//! Short-lived effects (sparks, rings, sweeps and beams), and the hit-stop that freezes the scene.

pub mod pool;

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use self::pool::{Effect, PendingEffects};
use super::{VisualRng, above, heading, render::shared_meshes::SharedMeshes};
use crate::{assets::Palette, session::Replay, state::Step};

const HIT_STOP_SECONDS: f32 = 0.055;

/// The real seconds left of a hit-stop, which nearly freezes the scene. The game's own clock keeps running.
#[derive(Resource, Default)]
pub struct HitStop(f32);

impl HitStop {
    pub fn start(&mut self) {
        self.0 = HIT_STOP_SECONDS;
    }

    pub fn is_on(&self) -> bool {
        self.0 > 0.0
    }
}

/// The area of an attack as a mesh of radius 1, with its reach, and whether a blade's arc is drawn above it.
pub struct SweepMesh {
    pub wedge: Handle<Mesh>,
    pub reach: f32,
    pub cuts: bool,
}

/// Starts effects.
#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    pending: ResMut<'w, PendingEffects>,
    shared: Res<'w, SharedMeshes>,
    pub palette: Res<'w, Palette>,
    rng: Local<'s, VisualRng>,
}

impl Effects<'_, '_> {
    /// Sparks that fly out and fall. They are small and brief, so that they never hide a fight.
    pub fn burst(&mut self, at: Vec3, colour: Color, sparks: usize, speed: f32) {
        for _ in 0..sparks {
            let rng = &mut *self.rng;
            let velocity = Vec3::new(rng.spread(1.0), rng.between(0.2, 1.3), rng.spread(1.0)) * speed;
            let colour = colour.mix(&Color::WHITE, rng.between(0.0, 0.45));
            let size = (rng.between(0.04, 0.075), 0.0);
            let life = rng.between(0.25, 0.5);
            self.spark(at + velocity * 0.1, colour, Effect { life, velocity, gravity: 7.0, size, ..default() });
        }
    }

    /// A particle that drifts up from a fire.
    pub fn ember(&mut self, at: Vec3, fire: Color) {
        let velocity = Vec3::new(self.rng.spread(0.25), self.rng.between(0.5, 0.9), self.rng.spread(0.25));
        let colour = fire.mix(&self.palette.cream, self.rng.between(0.0, 0.5));
        let life = self.rng.between(0.9, 1.8);
        self.spark(at, colour, Effect { life, velocity, size: (0.035, 0.0), ..default() });
    }

    /// A ring that spreads over the floor.
    pub fn ring(&mut self, at: Vec2, colour: Color, radius: f32, life: f32) {
        let ring = Effect { life, size: (radius * 0.35, radius), colour, strength: 1.0, ..default() };
        self.blended(self.shared.ring.clone(), Transform::from_translation(above(at, 0.04)), ring);
    }

    /// Wisps on the floor that grow, spin and fade.
    pub fn swirl(&mut self, at: Vec2, colour: Color, radius: f32, spin: f32) {
        let effect = Effect { life: 1.1, spin, size: (radius * 0.4, radius), colour, strength: 1.0, ..default() };
        self.blended(self.shared.swirl.clone(), Transform::from_translation(above(at, 0.04)), effect);
    }

    /// A hero's circle going off: a ring and wisps that are gone at once.
    pub fn wave(&mut self, at: Vec2, colour: Color, radius: f32) {
        self.ring(at, colour, radius, 0.35);
        let wisps = Effect { life: 0.35, spin: 9.0, size: (radius * 0.4, radius), colour, strength: 0.7, ..default() };
        self.blended(self.shared.swirl.clone(), Transform::from_translation(above(at, 0.04)), wisps);
    }

    /// A column of light that shoots up to that height.
    pub fn beam(&mut self, at: Vec2, colour: Color, height: f32) {
        let beam = Effect { life: 0.8, spin: 3.0, size: (height * 0.4, height), colour, strength: 0.9, ..default() };
        self.blended(self.shared.beam.clone(), Transform::from_translation(above(at, 0.0)), beam);
    }

    /// The gold wedge on the floor, and the arc of the blade above it. `side` is 1 for a cut from the right, else −1.
    pub fn sweep(&mut self, sweep: &SweepMesh, at: Vec2, facing: Vec2, side: f32, strength: f32) {
        let gold = self.palette.gold;
        let turn = heading(facing);
        let wedge = Effect { life: 0.26, size: (sweep.reach * 0.9, sweep.reach), colour: gold, strength, ..default() };
        self.blended(sweep.wedge.clone(), Transform::from_translation(above(at, 0.03)).with_rotation(turn), wedge);
        if !sweep.cuts {
            return;
        }
        let roll = Quat::from_rotation_z(if side > 0.0 { 0.12 } else { std::f32::consts::PI - 0.12 });
        let place =
            Transform::from_translation(above(at, 0.55)).with_rotation(turn * roll * Quat::from_rotation_y(-0.6));
        let blade =
            Effect { life: 0.16, spin: 7.0, size: (1.0, 1.3), colour: self.palette.cream, strength, ..default() };
        self.blended(self.shared.slash.clone(), place, blade);
    }

    /// Particles left behind along a dash.
    pub fn trail(&mut self, from: Vec2, way: Vec2, colour: Color) {
        for step in 0..8 {
            let rng = &mut *self.rng;
            let at = above(from + way * step as f32 / 9.0 + way.perp() * rng.spread(0.1), rng.between(0.15, 0.9));
            let mote = Effect {
                life: 0.25 + step as f32 * 0.03,
                velocity: above(way * 0.3, 0.3),
                size: (0.065, 0.0),
                ..default()
            };
            let colour = colour.mix(&Color::WHITE, rng.between(0.0, 0.8));
            self.spark(at, colour, mote);
        }
    }

    fn spark(&mut self, at: Vec3, colour: Color, spark: Effect) {
        let turn = Quat::from_rotation_arc(Vec3::Y, spark.velocity.normalize_or(Vec3::Y));
        self.pending.sparks.push((Effect { colour, ..spark }, Transform::from_translation(at).with_rotation(turn)));
    }

    fn blended(&mut self, mesh: Handle<Mesh>, place: Transform, blended: Effect) {
        self.pending.blended.push((blended, place, mesh));
    }
}

pub fn plugin(app: &mut App) {
    // On a very slow machine effects slow down, so that none starts and ends between two frames.
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::from_millis(100));
    app.init_resource::<HitStop>().add_plugins(pool::plugin);
    app.add_systems(Update, apply_hit_stop.in_set(Step::AfterAnimate));
}

fn apply_hit_stop(
    mut stop: ResMut<HitStop>,
    replay: Option<Res<Replay>>,
    real: Res<Time<Real>>,
    mut scene: ResMut<Time<Virtual>>,
) {
    // A hit-stop that is shorter than the frame has no effect.
    stop.0 -= real.delta_secs();
    scene.set_relative_speed(replay.map_or(1.0, |replay| replay.rate()) * if stop.is_on() { 0.05 } else { 1.0 });
}
