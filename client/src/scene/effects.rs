//! Short-lived things: sparks, rings, sweeps and flashes of light, and the hit-stop that freezes them.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Dice, above,
    camera::PITCH,
    heading,
    pool::{Births, Fleeting},
    props::{Props, upright},
    weapons::Mark,
};
use crate::{app::Step, palette::Palette, replay::Replay, settings::Settings};

const HIT_STOP_SECONDS: f32 = 0.055;

/// Real seconds for which the scene stands still. The game's own clock never does.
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

/// Makes effects.
#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    births: ResMut<'w, Births>,
    props: Res<'w, Props>,
    pub palette: Res<'w, Palette>,
    settings: Res<'w, Settings>,
    dice: Local<'s, Dice>,
}

impl Effects<'_, '_> {
    /// Sparks that fly out and fall, round a brief glow.
    pub fn burst(&mut self, at: Vec3, colour: Color, sparks: usize, speed: f32) {
        for _ in 0..sparks {
            let dice = &mut *self.dice;
            let velocity = Vec3::new(dice.spread(1.0), dice.between(0.2, 1.3), dice.spread(1.0)) * speed;
            let (colour, size) = (colour.mix(&Color::WHITE, dice.between(0.0, 0.45)), (dice.between(0.045, 0.1), 0.0));
            let life = dice.between(0.35, 0.75);
            self.spark(at + velocity * 0.1, colour, Fleeting { life, velocity, gravity: 7.0, size, ..default() });
        }
        let (size, strength) = (0.4 + speed * 0.2, if self.settings.calm { 0.35 } else { 0.9 });
        let place = Transform::from_translation(at + Vec3::new(0.0, 0.3, 0.3)).with_rotation(upright(PITCH));
        let glow = Fleeting { life: 0.26, size: (size * 0.7, size), colour, strength, ..default() };
        let glare = if self.settings.calm { 0.0 } else { speed };
        self.veil(self.props.halo.clone(), place, Fleeting { glare, ..glow });
    }

    /// A mote that drifts up from a fire.
    pub fn ember(&mut self, at: Vec3, fire: Color) {
        let velocity = Vec3::new(self.dice.spread(0.25), self.dice.between(0.5, 0.9), self.dice.spread(0.25));
        let colour = fire.mix(&self.palette.cream, self.dice.between(0.0, 0.5));
        let life = self.dice.between(0.9, 1.8);
        self.spark(at, colour, Fleeting { life, velocity, size: (0.035, 0.0), ..default() });
    }

    /// A ring that spreads over the floor.
    pub fn ring(&mut self, at: Vec2, colour: Color, radius: f32, life: f32) {
        let ring = Fleeting { life, size: (radius * 0.35, radius), colour, strength: 1.0, ..default() };
        self.veil(self.props.ring.clone(), Transform::from_translation(above(at, 0.04)), ring);
    }

    /// A flat figure that spreads, turns and fades.
    pub fn flourish(&mut self, mesh: &Handle<Mesh>, at: Vec2, colour: Color, radius: f32, spin: f32) {
        let figure = Fleeting { life: 1.1, spin, size: (radius * 0.4, radius), colour, strength: 1.0, ..default() };
        self.veil(mesh.clone(), Transform::from_translation(above(at, 0.04)), figure);
    }

    /// A column of light that shoots up to that height.
    pub fn beam(&mut self, at: Vec2, colour: Color, height: f32) {
        let beam = Fleeting { life: 0.8, spin: 3.0, size: (height * 0.4, height), colour, strength: 0.9, ..default() };
        self.veil(self.props.beam.clone(), Transform::from_translation(above(at, 0.0)), beam);
    }

    /// The gold wedge on the floor, and the arc of the blade above it. `side` is 1 for a cut from the right, else −1.
    pub fn sweep(&mut self, mark: &Mark, at: Vec2, facing: Vec2, side: f32, heavy: bool) {
        let (gold, turn) = (if heavy { self.palette.ember } else { self.palette.gold }, heading(facing));
        let wedge =
            Fleeting { life: 0.38, size: (mark.reach * 0.9, mark.reach), colour: gold, strength: 0.95, ..default() };
        self.veil(mark.wedge.clone(), Transform::from_translation(above(at, 0.03)).with_rotation(turn), wedge);
        if !mark.cuts {
            return;
        }
        let roll = Quat::from_rotation_z(if side > 0.0 { 0.12 } else { std::f32::consts::PI - 0.12 });
        let place =
            Transform::from_translation(above(at, 0.55)).with_rotation(turn * roll * Quat::from_rotation_y(-0.6));
        let blade = Fleeting {
            life: 0.22,
            spin: 5.0,
            size: (1.0, 1.3),
            colour: self.palette.cream,
            strength: 1.0,
            ..default()
        };
        self.veil(self.props.slash.clone(), place, blade);
    }

    /// Motes left hanging along a dash.
    pub fn trail(&mut self, from: Vec2, way: Vec2, colour: Color) {
        for step in 0..14 {
            let dice = &mut *self.dice;
            let at = above(from + way * step as f32 / 16.0 + way.perp() * dice.spread(0.1), dice.between(0.15, 0.9));
            let mote = Fleeting {
                life: 0.25 + step as f32 * 0.02,
                velocity: above(way * 0.3, 0.3),
                size: (0.08, 0.0),
                ..default()
            };
            let colour = colour.mix(&Color::WHITE, dice.between(0.0, 0.8));
            self.spark(at, colour, mote);
        }
    }

    fn spark(&mut self, at: Vec3, colour: Color, spark: Fleeting) {
        let turn = Quat::from_rotation_arc(Vec3::Y, spark.velocity.normalize_or(Vec3::Y));
        self.births.sparks.push((Fleeting { colour, ..spark }, Transform::from_translation(at).with_rotation(turn)));
    }

    fn veil(&mut self, mesh: Handle<Mesh>, place: Transform, veil: Fleeting) {
        self.births.veils.push((veil, place, mesh));
    }
}

pub fn plugin(app: &mut App) {
    // On a very slow machine an effect lasts longer, rather than falling between two frames.
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::from_millis(100));
    app.init_resource::<HitStop>();
    app.add_systems(Update, hold_still.after(Step::Animate).before(Step::Show));
}

fn hold_still(
    mut stop: ResMut<HitStop>,
    replay: Option<Res<Replay>>,
    real: Res<Time<Real>>,
    mut scene: ResMut<Time<Virtual>>,
) {
    // A frame that is longer than the stop is never held.
    stop.0 -= real.delta_secs();
    scene.set_relative_speed(replay.map_or(1.0, |replay| replay.rate()) * if stop.is_on() { 0.05 } else { 1.0 });
}
