//! The part of a hero that its player's inputs drive, and that the client therefore predicts.
//!
//! Its timers count inputs, not server ticks, so a replay of the same inputs gives the same body on both ends.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    TICKS_PER_SECOND, Ticks,
    combat::{Input, Motion, Pose, collide::slide},
    progress::Stats,
    world::{Tile, Tiles},
};

const COMBO_STEPS: u8 = 3;
/// The share of a recoil that is spent each tick.
const RECOIL_RATE: f32 = 0.3;
/// For this long after a fall, chasms block the hero, so that a held key does not cause repeated falls.
const CHASM_GUARD: Ticks = Ticks::from_seconds(1.0);

/// A hero's position, facing and cooldowns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub(crate) position: Vec2,
    /// The last movement direction, at the stick's own precision, so that it is sent exactly in two bytes.
    heading: [i8; 2],
    attack_wait: Ticks,
    swing_left: Ticks,
    dash_wait: Ticks,
    dash_left: Ticks,
    /// The step of the combo that the next attack will be.
    combo: u8,
    queued: bool,
    running: bool,
    pub(crate) recoil: Option<Vec2>,
    pub(crate) snared: Ticks,
    wary: Ticks,
}

/// The actions that a body started during one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Actions {
    pub dashed: bool,
    /// Fell into a chasm, and is back at its edge.
    pub plunged: bool,
    /// The step of the combo: 0 right, 1 left, 2 kick.
    pub struck: Option<u8>,
}

impl Body {
    /// Where it stands.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The unit vector that attacks and dashes follow.
    pub fn facing(&self) -> Vec2 {
        Vec2::from(self.heading.map(f32::from)).normalize_or(Vec2::NEG_Y)
    }

    /// Time until it can attack again.
    pub fn attack_wait(&self) -> Ticks {
        self.attack_wait
    }

    /// Time until it can dash again.
    pub fn dash_wait(&self) -> Ticks {
        self.dash_wait
    }

    /// Whether a web slows it.
    pub(crate) fn is_snared(&self) -> bool {
        self.snared > Ticks::ZERO
    }

    /// Moves it to a new position. Cooldowns continue.
    pub(crate) fn place(&mut self, position: Vec2, facing: Vec2) {
        self.position = position;
        self.face(facing);
        self.snared = Ticks::ZERO;
        self.dash_left = Ticks::ZERO;
        self.recoil = None;
        self.queued = false;
        self.running = false;
    }

    /// Applies one input. Doors are solid to a body that is `held`.
    pub(crate) fn step(&mut self, input: Input, tiles: &Tiles, held: bool, stats: &Stats, motion: &Motion) -> Actions {
        for timer in [&mut self.attack_wait, &mut self.swing_left, &mut self.dash_wait, &mut self.dash_left] {
            timer.count_down();
        }
        self.snared.count_down();
        self.wary.count_down();
        let stick = input.stick();
        self.running = stick.length_squared() > 0.01;
        if stick != Vec2::ZERO && self.dash_left == Ticks::ZERO {
            self.face(stick);
        }

        let mut actions = Actions::default();
        let dash_time = Ticks::from_seconds(motion.dash_time).max(Ticks(1));
        if input.dashes() && self.dash_wait == Ticks::ZERO {
            self.dash_left = dash_time;
            self.dash_wait = stats.dash_cooldown;
            self.snared = Ticks::ZERO;
            self.wary = Ticks::ZERO;
            actions.dashed = true;
        }
        let mut delta = match self.dash_left {
            Ticks::ZERO => stick * stats.speed * self.pace(tiles, stats, motion) / TICKS_PER_SECOND as f32,
            _ => self.facing() * motion.dash_distance / dash_time.0 as f32,
        };
        if let Some(recoil) = self.recoil {
            delta += recoil * RECOIL_RATE;
            self.recoil = Some(recoil * (1.0 - RECOIL_RATE)).filter(|rest| rest.length() > 0.02);
        }
        let wary = self.wary > Ticks::ZERO;
        let blocks = |tile: Tile| tile.is_solid() || (held && tile == Tile::Door) || (wary && tile == Tile::Chasm);
        self.position = slide(tiles, self.position, delta, motion.radius, blocks);
        if tiles.under(self.position) == Tile::Chasm
            && self.dash_left <= Ticks(1)
            && !stats.is_protected_from(Tile::Chasm)
        {
            self.place(tiles.nearest_floor(self.position), self.facing());
            self.wary = CHASM_GUARD;
            actions.plunged = true;
        }

        self.queued |= input.attacks();
        if self.queued && self.attack_wait == Ticks::ZERO {
            self.queued = false;
            self.attack_wait = Ticks::from_seconds(motion.attack_cooldown * stats.attack_time);
            self.swing_left = Ticks::from_seconds(motion.attack_animation);
            actions.struck = Some(self.combo % COMBO_STEPS);
            self.combo = (self.combo % COMBO_STEPS + 1) % COMBO_STEPS;
        }
        actions
    }

    /// Stops its animations, when its player sends no input.
    pub(crate) fn rest(&mut self) {
        self.running = false;
        self.swing_left = Ticks::ZERO;
        self.dash_left = Ticks::ZERO;
    }

    pub(crate) fn pose(&self) -> Pose {
        if self.dash_left > Ticks::ZERO {
            Pose::Dash
        } else if self.swing_left > Ticks::ZERO {
            [Pose::Kick, Pose::Right, Pose::Left][usize::from(self.combo % COMBO_STEPS)]
        } else if self.running {
            Pose::Run
        } else {
            Pose::Idle
        }
    }

    /// The factor on its speed, for the ground underfoot and for webs.
    fn pace(&self, tiles: &Tiles, stats: &Stats, motion: &Motion) -> f32 {
        let ground = match tiles.under(self.position) {
            tile if stats.is_protected_from(tile) => 1.0,
            Tile::Water => motion.water_pace,
            Tile::DeepWater => motion.deep_water_pace,
            _ => 1.0,
        };
        if self.is_snared() { ground.min(motion.snared_pace) } else { ground }
    }

    fn face(&mut self, direction: Vec2) {
        let scaled = direction.normalize_or(Vec2::NEG_Y) * f32::from(i8::MAX);
        self.heading = scaled.round().to_array().map(|part| part as i8);
    }
}
