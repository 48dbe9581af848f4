//! A whole world in simulated time, under faults that all come from one seed, with an audit of every tick.
//!
//! The realm, the store's commits, renet's channels, the replicas and the hero AI are the real ones. The clock, the
//! network and the disk's timing are not, and neither is there any login or encryption.

mod archive;
mod audit;
mod book;
mod dice;
mod errand;
mod holdings;
mod link;
mod player;
mod takings;
#[cfg(test)]
mod tests;
mod world;

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, Ordering},
};

use hollow_shared::{Seed, TICKS_PER_SECOND};
use world::World;

use crate::Error;

const SECOND: u64 = TICKS_PER_SECOND as u64;
const MINUTE: u64 = 60 * SECOND;

/// Nothing, or the promise that was broken, in words.
type Verdict = Result<(), String>;

/// Ends a check with a [`Verdict`] against, unless something is so.
macro_rules! promise {
    ($is_so:expr, $($otherwise:tt)+) => {
        if !$is_so {
            return Err(format!($($otherwise)+));
        }
    };
}
use promise;

/// How often each kind of thing has happened.
#[derive(Clone, Debug, Default)]
struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    fn add(&mut self, what: &'static str, times: u64) {
        *self.0.entry(what).or_default() += times;
    }
}

/// How one simulated world went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soak {
    /// The ticks that it ran for.
    pub ticks: u64,
    /// The ticks that its players spent connected and in a room, added up.
    pub player_ticks: u64,
    /// How often each kind of fault and deed happened.
    pub counts: BTreeMap<&'static str, u64>,
    /// A checksum of all that the server sent. The same build and arguments always give the same one.
    pub checksum: u32,
    /// The broken promise that ended it, if one did.
    pub failure: Option<String>,
}

impl Soak {
    /// Runs a new world until its `players` have played for `player_ticks` in all, a check fails, or `stop` is set.
    pub fn run(seed: Seed, players: u8, player_ticks: u64, stop: &AtomicBool) -> Result<Soak, Error> {
        let mut world = World::new(seed, players.max(1))?;
        let verdict = catch_unwind(AssertUnwindSafe(|| {
            while world.player_ticks < player_ticks && !stop.load(Ordering::Relaxed) {
                world.tick()?;
            }
            world.end()
        }));
        let verdict = verdict.unwrap_or_else(|panic| {
            let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(format!("the game panicked: {}", words.unwrap_or_default()))
        });
        Ok(world.sum_up(verdict.err()))
    }
}
