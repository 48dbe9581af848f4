//! The unreliable packet that carries a player's inputs.

use serde::{Deserialize, Serialize};

use super::Visit;
use crate::{Tick, combat::Input};

/// Every input that the server has not yet acknowledged, so that a lost packet costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inputs {
    /// The visit that the client believes it is on.
    pub visit: Visit,
    /// The latest snapshot that it holds from that visit, or zero.
    pub snapshot: Tick,
    /// The number of the first input. Inputs count from 1 on each connection.
    pub first: u64,
    /// One for each tick.
    pub inputs: Vec<Input>,
}

impl Inputs {
    /// The most inputs that one packet repeats.
    pub const MAX: usize = 60;
    /// The name of [`Self::MAX`] in 0.1.0.
    pub const MOST: usize = Self::MAX;
}
