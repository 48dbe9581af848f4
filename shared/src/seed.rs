//! The source of all randomness in the rules.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// A number that a world, a room or a fight is drawn from.
///
/// The mixing is written out here, and not taken from a library, because worlds depend on it never changing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// An unrelated seed for each `salt`, by the SplitMix64 finaliser.
    pub fn mix(self, salt: u64) -> Seed {
        let mut z = (self.0.rotate_left(23) ^ salt).wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Seed(z ^ (z >> 31))
    }

    /// This seed as a number in `0.0..1.0`.
    pub fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `options`, each as likely as its weight.
    pub(crate) fn weighted<T>(self, mut options: impl Iterator<Item = (T, f64)> + Clone) -> Option<T> {
        let mut roll = self.fraction() * options.clone().map(|option| option.1).sum::<f64>();
        let drawn = options.find(|option| {
            roll -= option.1;
            roll < 0.0
        });
        drawn.map(|option| option.0)
    }

    /// A stream of random numbers.
    pub fn rng(self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.0)
    }
}
