//! Scenarios: each plays a story against a real server, fails at the first thing that is wrong, and else sums it up.

pub mod backup;
mod citadel;
pub mod converge;
pub mod crash;
mod flood;
pub mod lag;
mod latecomer;
mod ledger;
mod party;
pub mod race;
mod recovery;
mod rejoin;
mod repair;
mod restart;
pub mod split;
mod upgrade;

use anyhow::Result;
use hollow_shared::world::Direction;

use crate::venue::Venue;

/// A scenario of the gate. It starts the venue's server itself.
pub type Scenario = fn(&mut Venue) -> Result<String>;

/// The release gate, in order.
pub const GATE: &[(&str, Scenario)] = &[
    ("six-directions", |venue| split::play(venue, &Direction::ALL, 6, false)),
    ("converge", |venue| split::play(venue, &[Direction::East, Direction::Down, Direction::North], 1, true)),
    ("race", |venue| race::play(venue, 6, 25)),
    ("rejoin", rejoin::play),
    ("latecomer", latecomer::play),
    ("recovery-code", recovery::play),
    ("restart", restart::play),
    ("bad-network", |venue| lag::play(venue, lag::BAD_LINE, 1, 6)),
    ("flood", |venue| flood::play(venue, 1_000_000)),
    ("live-repair", repair::play),
    ("crash", |venue| crash::play(venue, 6, 4)),
    ("live-backup", |venue| backup::play(venue, 12)),
    ("upgrade-1", |venue| upgrade::play(venue, 1)),
    ("upgrade-2", |venue| upgrade::play(venue, 2)),
    ("ledger", |venue| ledger::play(venue, 6)),
    ("party", party::play),
    ("citadel", citadel::play),
];

/// Game time allowed for one room, with the deaths and walks back that it may take.
const SECONDS_A_ROOM: u64 = 300;
