//! How long each of an actor's statuses, and its shield, has left.

use serde::{Deserialize, Serialize};

use crate::{
    Ticks,
    content::{StatusEffect, Statuses},
};

/// This layout is part of the recording format.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StatusTimers {
    left: [Ticks; StatusEffect::ALL.len()],
    shield: Ticks,
}

impl StatusTimers {
    pub fn count_down(&mut self) {
        self.left.iter_mut().for_each(Ticks::count_down);
        self.shield.count_down();
    }

    pub fn has(&self, status: StatusEffect) -> bool {
        self.left[status as usize] > Ticks::ZERO
    }

    /// Statuses do not stack: the longer time holds.
    pub fn add(&mut self, status: StatusEffect, seconds: f32) {
        let left = &mut self.left[status as usize];
        *left = Ticks::from_seconds(seconds).max(*left);
    }

    pub fn remove(&mut self, status: StatusEffect) {
        self.left[status as usize] = Ticks::ZERO;
    }

    pub fn raise_shield(&mut self, seconds: f32) {
        self.shield = Ticks::from_seconds(seconds).max(self.shield);
    }

    /// Uses up the shield. Returns false if there was none.
    pub fn spend_shield(&mut self) -> bool {
        std::mem::take(&mut self.shield) > Ticks::ZERO
    }

    pub fn shown(&self) -> Statuses {
        let statuses: Statuses = StatusEffect::ALL.into_iter().filter(|&status| self.has(status)).collect();
        statuses.with_shield(self.shield > Ticks::ZERO)
    }
}
