//! The soak's random number generator.

use std::ops::RangeInclusive;

use hollow_shared::Seed;

/// It uses no library, so a seed gives the same draws in every version.
#[derive(Clone, Debug)]
pub(super) struct Rng {
    seed: Seed,
    draws: u64,
}

impl Rng {
    pub fn new(seed: Seed) -> Rng {
        Rng { seed, draws: 0 }
    }

    pub fn seed(&mut self) -> Seed {
        self.draws += 1;
        self.seed.mix(self.draws)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        odds > 0.0 && self.seed().fraction() < odds
    }

    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.seed().0 % (range.end() - range.start() + 1)
    }

    /// Picks one of `choices`, which must not be empty.
    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as u64 - 1) as usize].clone()
    }
}
