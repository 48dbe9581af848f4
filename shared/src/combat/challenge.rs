//! A fight that heroes choose: against a seal's lieutenant, a ring's last boss or a grave's shade.

use serde::{Deserialize, Serialize};

use super::EnemyKind;
use crate::{content::PowerId, progress::Build, world::Depth};

/// It has no chests, traps or card, and is won when its one leader dies. This layout is part of the recording format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    leader: u8,
    /// The depth that it is scaled for.
    pub depth: Depth,
    /// The factor on the leader's damage.
    pub might: f32,
    /// The boons that the leader casts in turn.
    pub boons: Vec<PowerId>,
}

impl Challenge {
    pub fn new(leader: EnemyKind, depth: Depth) -> Challenge {
        Challenge { leader: leader.0, depth, might: 1.0, boons: Vec::new() }
    }

    pub fn leader(&self) -> EnemyKind {
        EnemyKind(self.leader)
    }

    /// Whether a server could have made it. A recording is checked with this.
    pub(crate) fn is_valid(&self) -> bool {
        (0.0..=10.0).contains(&self.might) && self.boons.len() <= Build::MAX_KEYS
    }
}
