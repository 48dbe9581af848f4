//! The soak test: plays a whole world in simulated time, injects faults that follow from one seed, and audits each
//! tick.
//!
//! The realm, the store's commits, the journal, renet's channels, the replicas and the hero AI are the real ones. The
//! clock, the network and the disk's timing are simulated. There is no login or encryption.

mod audit;

mod goal;
mod rng;
mod store;

mod connection;
mod database;
mod player;

#[cfg(test)]
mod tests;
mod world;

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, Ordering},
};

use hollow_common::Error;
use hollow_shared::{Seed, TICKS_PER_SECOND};
use world::World;

const SECOND: u64 = TICKS_PER_SECOND as u64;
const MINUTE: u64 = 60 * SECOND;

/// The error describes the invariant that was broken.
type CheckResult = Result<(), String>;

/// Returns an error with the formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}
use ensure;

/// Counts events by name.
#[derive(Clone, Debug, Default)]
struct Counters(BTreeMap<&'static str, u64>);

impl Counters {
    fn add(&mut self, what: &'static str, times: u64) {
        *self.0.entry(what).or_default() += times;
    }
}

/// The result of one simulated world.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soak {
    /// The ticks that it ran for.
    pub ticks: u64,
    /// The ticks that its players spent connected and in a room, added up.
    pub player_ticks: u64,
    /// How often each kind of fault and game event happened.
    pub counts: BTreeMap<&'static str, u64>,
    /// A checksum of all that the server sent. The same build and arguments always give the same one.
    pub checksum: u32,
    /// The check that failed, if one did.
    pub failure: Option<String>,
}

impl Soak {
    /// Runs a new world until its `players` have played for `player_ticks` in all, a check fails, or `stop` is set.
    pub fn run(seed: Seed, players: u8, player_ticks: u64, stop: &AtomicBool) -> Result<Soak, Error> {
        let mut world = World::new(seed, players.max(1))?;
        let result = catch_unwind(AssertUnwindSafe(|| {
            while world.player_ticks < player_ticks && !stop.load(Ordering::Relaxed) {
                world.tick()?;
            }
            world.end()
        }));
        let result = result.unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(format!("the game panicked: {}", message.unwrap_or_default()))
        });
        Ok(world.into_report(result.err()))
    }
}
