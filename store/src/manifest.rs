//! A world's format, seed and id.

use hollow_migrations::CURRENT;
use hollow_shared::{Seed, protocol::login::WorldId};

/// The facts about a world that only a migration can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    /// The save format.
    pub format: u32,
    /// The seed of its rooms.
    pub seed: Seed,
    /// Its random id. All zeros before format 2.
    pub id: WorldId,
}

impl Manifest {
    /// The manifest of a new world.
    pub fn new(seed: Option<Seed>) -> Manifest {
        // A random seed has only 32 bits, so that it is easy to read out and no JSON tool rounds it.
        let seed = seed.unwrap_or_else(|| Seed(u32::from_le_bytes(renetcode::generate_random_bytes()).into()));
        Manifest { format: CURRENT, seed, id: WorldId(renetcode::generate_random_bytes()) }
    }
}
