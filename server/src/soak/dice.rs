//! The soak's random draws.

use std::ops::RangeInclusive;

use hollow_shared::Seed;

/// A stream of draws. Like a world, it depends on no library's version, so a seed keeps its meaning.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    seed: Seed,
    thrown: u64,
}

impl Dice {
    pub fn new(seed: Seed) -> Dice {
        Dice { seed, thrown: 0 }
    }

    pub fn seed(&mut self) -> Seed {
        self.thrown += 1;
        self.seed.mix(self.thrown)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        odds > 0.0 && self.seed().fraction() < odds
    }

    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.seed().0 % (range.end() - range.start() + 1)
    }

    /// One of a list that is not empty.
    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as u64 - 1) as usize].clone()
    }
}
