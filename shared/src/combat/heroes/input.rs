//! What a player asks of their hero for one tick.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Tick;

const ATTACK: u8 = 1;
const DASH: u8 = 2;
const INTERACT: u8 = 4;
const SKILL: u8 = 8;
const STICK_MAX: f32 = i8::MAX as f32;

/// One tick of input. Every bit pattern is valid: none means NaN, or more than full speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    stick: [i8; 2],
    buttons: u8,
    /// The low byte of the tick that the player was looking at.
    seen: u8,
}

impl Input {
    /// Moves towards `stick`, as (x, z). Length 1 or more is full speed.
    pub fn moving(stick: Vec2) -> Input {
        let stick = if stick.is_finite() { stick.clamp_length_max(1.0) } else { Vec2::ZERO };
        Input { stick: (stick * STICK_MAX).round().to_array().map(|part| part as i8), ..Input::default() }
    }

    /// Sets whether attack is pressed.
    pub fn attack(self, pressed: bool) -> Input {
        self.with(ATTACK, pressed)
    }

    /// Sets whether dash is pressed.
    pub fn dash(self, pressed: bool) -> Input {
        self.with(DASH, pressed)
    }

    /// Sets whether interact is pressed, which takes a stair or lights a brazier.
    pub fn interact(self, pressed: bool) -> Input {
        self.with(INTERACT, pressed)
    }

    /// Sets whether the skill is pressed.
    pub fn skill(self, pressed: bool) -> Input {
        self.with(SKILL, pressed)
    }

    /// Sets the tick that was on the player's screen. A swing is tested against the enemies' positions at that tick.
    pub fn seeing(self, tick: Tick) -> Input {
        Input { seen: tick.0 as u8, ..self }
    }

    pub(crate) fn stick(self) -> Vec2 {
        (Vec2::from(self.stick.map(f32::from)) / STICK_MAX).clamp_length_max(1.0)
    }

    pub(crate) fn attacks(self) -> bool {
        self.buttons & ATTACK != 0
    }

    pub(crate) fn dashes(self) -> bool {
        self.buttons & DASH != 0
    }

    pub(crate) fn uses_skill(self) -> bool {
        self.buttons & SKILL != 0
    }

    pub(crate) fn interacts(self) -> bool {
        self.buttons & INTERACT != 0
    }

    /// Ticks between what the player saw and `now`.
    pub(crate) fn lag(self, now: Tick) -> usize {
        (now.0 as u8).wrapping_sub(self.seen).into()
    }

    fn with(self, button: u8, pressed: bool) -> Input {
        Input { buttons: if pressed { self.buttons | button } else { self.buttons & !button }, ..self }
    }
}
