//! Many exploring bots on one thread, who play on when some of them drop out.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::Result;
use hollow_server::stop_on_signal;
use hollow_shared::{Seed, brain::Pilot};

use crate::{
    bot::{Bot, Journal},
    crowd::Crowd,
    venue::Venue,
};

pub struct Swarm {
    pub crowd: Crowd,
    /// Why each bot that dropped out did so.
    pub failures: Vec<anyhow::Error>,
}

impl Swarm {
    /// That many bots, named `prefix-1` and on, who each go ever deeper by a way of their own.
    pub fn explorers(venue: &Venue, prefix: &str, players: u32) -> Result<Swarm> {
        let explorer = |number: u32| {
            let name = format!("{prefix}-{number}").parse()?;
            Ok(Bot::new(venue.dial(name)?, Some(Pilot::exploring(Seed(number.into())))))
        };
        let bots = (1..=players).map(explorer).collect::<Result<Vec<_>>>()?;
        Ok(Swarm { crowd: Crowd::light(bots), failures: Vec::new() })
    }

    /// Plays until every bot has had the answer to its login.
    pub fn admit(&mut self) {
        self.play_until(Crowd::is_admitted);
    }

    pub fn play(&mut self, time: Duration) {
        let started = Instant::now();
        self.play_until(|_| started.elapsed() >= time);
    }

    /// The sum of one count over all the bots.
    pub fn total(&self, count: fn(&Journal) -> usize) -> usize {
        self.crowd.bots.iter().map(|bot| count(&bot.journal)).sum()
    }

    /// A signal ends it early, as does the last bot's dropping out.
    fn play_until(&mut self, done: impl Fn(&Crowd) -> bool) {
        let interrupted = stop_on_signal();
        while !done(&self.crowd) && self.failures.len() < self.crowd.bots.len() && !interrupted.load(Ordering::Relaxed)
        {
            self.failures.extend(self.crowd.frame());
        }
    }
}
