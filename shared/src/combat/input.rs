//! What a player asks of their hero for one tick.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Tick;

const ATTACK: u8 = 1;
const DASH: u8 = 2;
const INTERACT: u8 = 4;
const FULL_TILT: f32 = i8::MAX as f32;

/// One tick of intent. Every bit pattern is a legal one: there is no way to say NaN, or faster than full tilt.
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
        Input { stick: (stick * FULL_TILT).round().to_array().map(|part| part as i8), ..Input::default() }
    }

    /// Also presses attack, or not.
    pub fn attack(self, pressed: bool) -> Input {
        self.with(ATTACK, pressed)
    }

    /// Also presses dash, or not.
    pub fn dash(self, pressed: bool) -> Input {
        self.with(DASH, pressed)
    }

    /// Also takes the stair underfoot or lights the brazier in reach, or not.
    pub fn interact(self, pressed: bool) -> Input {
        self.with(INTERACT, pressed)
    }

    /// Says which moment the player saw, for a strike to be judged against.
    pub fn seeing(self, tick: Tick) -> Input {
        Input { seen: tick.0 as u8, ..self }
    }

    pub(crate) fn stick(self) -> Vec2 {
        (Vec2::from(self.stick.map(f32::from)) / FULL_TILT).clamp_length_max(1.0)
    }

    pub(crate) fn attacks(self) -> bool {
        self.buttons & ATTACK != 0
    }

    pub(crate) fn dashes(self) -> bool {
        self.buttons & DASH != 0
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
