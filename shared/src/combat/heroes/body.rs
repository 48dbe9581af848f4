//! The part of a hero that its player's inputs drive, and that the client therefore predicts.
//!
//! Its timers count inputs, not server ticks, so a replay of the same inputs gives the same body on both ends.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    TICKS_PER_SECOND, Ticks,
    combat::{Input, Motion, Pose, collide::slide},
    content::{Effect, Power, Trigger},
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
    /// Snapshots and recordings carry these apart, since the layout above is released.
    #[serde(skip)]
    pub(crate) extras: BodyExtras,
}

/// What skills and boons add to a body. This layout is part of the protocol and of the recording format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BodyExtras {
    skill_wait: Ticks,
    /// The time left of a haste, and the percent that it adds to speed.
    haste: (Ticks, u8),
    /// The length of the present dash in tenths of a tile, if it is a leap.
    leap: u8,
}

/// The actions that a body started during one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Actions {
    pub dashed: bool,
    pub leapt: bool,
    pub used_skill: bool,
    /// Fell into a chasm, and is back at its edge.
    pub plunged: bool,
    /// The step of the combo: 0 right, 1 left, 2 kick.
    pub struck: Option<u8>,
}

impl Actions {
    /// The triggers that these actions are.
    pub fn triggers(self) -> impl Iterator<Item = Trigger> {
        let all =
            [(self.struck.is_some(), Trigger::Swing), (self.dashed, Trigger::Dash), (self.used_skill, Trigger::Skill)];
        all.into_iter().filter_map(|(happened, trigger)| happened.then_some(trigger))
    }
}

impl BodyExtras {
    /// Each part returns to zero when it is over, so that a snapshot can leave them out.
    fn count_down(&mut self, dash_left: Ticks) {
        self.skill_wait.count_down();
        self.haste.0.count_down();
        if self.haste.0 == Ticks::ZERO {
            self.haste.1 = 0;
        }
        if dash_left == Ticks::ZERO {
            self.leap = 0;
        }
    }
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

    /// Time until it can use its skill again.
    pub fn skill_wait(&self) -> Ticks {
        self.extras.skill_wait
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

    /// Whether the next step, with this input, can strike or use a skill.
    #[doc(hidden)]
    pub fn may_attack(&self, input: Input) -> bool {
        self.queued || input.attacks() || input.uses_skill()
    }

    /// Applies one input. Doors are solid to a body that is `held`. `skill` is the one that the input presses, if any.
    pub(crate) fn step(
        &mut self,
        input: Input,
        tiles: &Tiles,
        held: bool,
        stats: &Stats,
        motion: &Motion,
        skill: Option<&Power>,
    ) -> Actions {
        for timer in [&mut self.attack_wait, &mut self.swing_left, &mut self.dash_wait, &mut self.dash_left] {
            timer.count_down();
        }
        self.snared.count_down();
        self.wary.count_down();
        self.extras.count_down(self.dash_left);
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
            self.extras.leap = 0;
            actions.dashed = true;
        }
        if let Some(skill) = skill.filter(|_| self.extras.skill_wait == Ticks::ZERO) {
            self.extras.skill_wait = Ticks::from_seconds(skill.cooldown);
            skill.effects.iter().for_each(|effect| self.apply(effect, motion));
            actions.used_skill = true;
            actions.leapt = skill.effects.iter().any(|effect| matches!(effect, Effect::Leap { .. }));
        }
        let mut delta = match self.dash_left {
            Ticks::ZERO => stick * stats.speed * self.pace(tiles, stats, motion) / TICKS_PER_SECOND as f32,
            _ if self.extras.leap > 0 => self.facing() * f32::from(self.extras.leap) / 10.0 / dash_time.0 as f32,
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

    /// Applies an effect, if it is one of those that act on the owner's body.
    pub(crate) fn apply(&mut self, effect: &Effect, motion: &Motion) {
        match *effect {
            Effect::Haste { seconds, faster } => {
                self.extras.haste = (Ticks::from_seconds(seconds), (faster * 100.0).round() as u8);
            }
            Effect::ReadyDash => self.dash_wait = Ticks::ZERO,
            Effect::ReadySkill => self.extras.skill_wait = Ticks::ZERO,
            Effect::Leap { distance } => {
                self.dash_left = Ticks::from_seconds(motion.dash_time).max(Ticks(1));
                self.extras.leap = (distance * 10.0).round() as u8;
                self.snared = Ticks::ZERO;
                self.wary = Ticks::ZERO;
            }
            _ => {}
        }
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

    /// The factor on its speed, for the ground underfoot, webs and haste.
    fn pace(&self, tiles: &Tiles, stats: &Stats, motion: &Motion) -> f32 {
        let ground = match tiles.under(self.position) {
            tile if stats.is_protected_from(tile) => 1.0,
            Tile::Water => motion.water_pace,
            Tile::DeepWater => motion.deep_water_pace,
            _ => 1.0,
        };
        let pace = if self.is_snared() { ground.min(motion.snared_pace) } else { ground };
        pace * (1.0 + f32::from(self.extras.haste.1) / 100.0)
    }

    fn face(&mut self, direction: Vec2) {
        let scaled = direction.normalize_or(Vec2::NEG_Y) * f32::from(i8::MAX);
        self.heading = scaled.round().to_array().map(|part| part as i8);
    }
}
