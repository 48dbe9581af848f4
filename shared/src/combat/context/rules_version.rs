//! The versions of a fight's rules. An arena can run any of them, so that old recordings replay to the same end.

/// A version of the rules. Its number is also the format of the recordings that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RulesVersion {
    /// The rules of 0.1.0.
    V1 = 1,
    /// A win opens the plain chests and lights a boss's brazier. Anyone can revive, in a fight or out of one. A deep
    /// boss plays each of its phases. There are boons, skills, statuses, traps, elite traits and boss moves.
    V2 = 2,
}

impl RulesVersion {
    /// The version that every new fight uses.
    pub const CURRENT: RulesVersion = RulesVersion::V2;

    pub fn from_number(number: u8) -> Option<RulesVersion> {
        [RulesVersion::V1, RulesVersion::V2].into_iter().find(|&version| version as u8 == number)
    }
}
