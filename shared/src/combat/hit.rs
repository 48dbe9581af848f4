//! A hit: what an attack, a missile or a circle does to each one whom it touches.

use super::ActorId;
use crate::content::{Impact, StatusEffect};

/// Whose hit it is. It hurts everyone who is not on that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Heroes,
    Enemies,
    /// A trap or the ground.
    Room,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A hero's weapon, or an enemy's ordinary attack.
    Attack { is_kick: bool },
    /// A power or a boss's move. `link` counts the effects that led to it, itself included.
    Effect { link: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub by: ActorId,
    pub side: Side,
    pub origin: Origin,
    /// The damage that the impact's is a share of.
    pub strength: f32,
    pub impact: Impact,
    /// The status whose colour it is drawn in.
    pub element: Option<StatusEffect>,
    /// The cause of death that is reported for a hero whom it fells.
    pub cause: &'static str,
}

impl Hit {
    /// An ordinary attack, which only deals damage.
    pub fn attack(by: ActorId, side: Side, damage: f32, cause: &'static str) -> Hit {
        let impact = Impact { damage: 1.0, ..Impact::default() };
        Hit { by, side, origin: Origin::Attack { is_kick: false }, strength: damage, impact, element: None, cause }
    }

    /// The same hit, which also webs for that long, if at all.
    pub fn snaring(mut self, seconds: f32) -> Hit {
        self.impact.status = (seconds > 0.0).then_some((StatusEffect::Web, seconds));
        self
    }

    pub fn damage(&self) -> f32 {
        self.strength * self.impact.damage
    }

    pub fn is_attack(&self) -> bool {
        matches!(self.origin, Origin::Attack { .. })
    }

    pub fn is_kick(&self) -> bool {
        self.origin == Origin::Attack { is_kick: true }
    }

    pub fn link(&self) -> u8 {
        if let Origin::Effect { link } = self.origin { link } else { 0 }
    }
}
