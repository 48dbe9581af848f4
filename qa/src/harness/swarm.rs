//! Many exploring bots on one thread, who play on when some of them drop out.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::Result;
use hollow_server::stop_on_signal;
use hollow_shared::{Seed, brain::Pilot, progress::Sheet};

use crate::harness::{
    bot::{Bot, BotLog},
    bot_group::BotGroup,
    test_server::TestServer,
    veterans,
};

pub struct Swarm {
    pub group: BotGroup,
    /// Why each bot that dropped out did so.
    pub failures: Vec<anyhow::Error>,
}

impl Swarm {
    /// That many bots, named `prefix-1` and on, who each go ever deeper by a way of their own.
    pub fn explorers(test_server: &TestServer, prefix: &str, players: u32) -> Result<Swarm> {
        let explorer = |number: u32| {
            let name = format!("{prefix}-{number}").parse()?;
            Ok(Bot::new(test_server.dial(name)?, Some(Pilot::exploring(Seed(number.into())))))
        };
        let bots = (1..=players).map(explorer).collect::<Result<Vec<_>>>()?;
        Ok(Swarm { group: BotGroup::light(bots), failures: Vec::new() })
    }

    /// A bot for each of these heroes, whom the world already has. Each party explores together.
    pub fn of_heroes(test_server: &TestServer, heroes: &[Sheet]) -> Result<Swarm> {
        let bot = |hero: &Sheet| Ok(Bot::new(test_server.dial(hero.name.clone())?, Some(veterans::pilot(hero))));
        let bots = heroes.iter().map(bot).collect::<Result<Vec<_>>>()?;
        Ok(Swarm { group: BotGroup::light(bots), failures: Vec::new() })
    }

    /// Plays until every bot has had the answer to its login.
    pub fn admit(&mut self) {
        self.play_until(BotGroup::is_admitted);
    }

    pub fn play(&mut self, time: Duration) {
        let started = Instant::now();
        self.play_until(|_| started.elapsed() >= time);
    }

    /// The sum of one count over all the bots.
    pub fn total(&self, count: fn(&BotLog) -> usize) -> usize {
        self.group.bots.iter().map(|bot| count(&bot.log)).sum()
    }

    /// It ends early on a signal, or when no bot is left.
    fn play_until(&mut self, done: impl Fn(&BotGroup) -> bool) {
        let interrupted = stop_on_signal();
        while !done(&self.group) && self.failures.len() < self.group.bots.len() && !interrupted.load(Ordering::Relaxed)
        {
            self.failures.extend(self.group.frame());
        }
    }
}
