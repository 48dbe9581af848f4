//! `swarm`.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::{console::Output, stop_on_signal};
use hollow_shared::{Seed, brain::Pilot};
use serde_json::json;

use crate::{
    bot::{Bot, Journal},
    crowd::Crowd,
    venue::{Setup, Venue},
};

/// Load a server with exploring, fighting players
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-qa swarm --players 100 --seconds 60")]
pub(super) struct Args {
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=4096))]
    players: u32,
    /// How long they play once all are in, in real seconds
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=604_800))]
    seconds: u32,
    /// The players are named PREFIX-1, PREFIX-2 and so on
    #[arg(long, default_value = "swarm")]
    prefix: String,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let name = |number| format!("{}-{number}", self.prefix).parse();
        let names: Result<Vec<_>, _> = (1..=self.players).map(name).collect();
        let names = names.map_err(|cause| super::Fatal::usage(format!("--prefix: {cause}")))?;
        let mut venue = Venue::new(self.setup)?;
        venue.start_with(&["--max-players", &self.players.to_string()])?;
        let explorer = |(number, name)| {
            let mut bot = Bot::new(venue.dial(name)?, Some(Pilot::exploring(Seed(number))));
            bot.output = output.is_json().then_some(output);
            Ok(bot)
        };
        let mut crowd = Crowd::new((1..).zip(names).map(explorer).collect::<Result<Vec<_>>>()?);

        let (interrupted, mut failures, mut ends) = (stop_on_signal(), Vec::new(), None);
        while ends.is_none_or(|ends| Instant::now() < ends) && failures.len() < crowd.bots.len() {
            failures.extend(crowd.frame());
            if interrupted.load(Ordering::Relaxed) {
                break;
            }
            if crowd.is_admitted() {
                ends.get_or_insert_with(|| Instant::now() + Duration::from_secs(self.seconds.into()));
            }
        }

        let total = |count: fn(&Journal) -> usize| crowd.bots.iter().map(|bot| count(&bot.journal)).sum::<usize>();
        let (rooms, clears) = (total(|journal| journal.rooms.len()), total(|journal| journal.cleared.len()));
        let (players, deaths, dropped) = (self.players, total(|journal| journal.deaths as usize), failures.len());
        output.emit(
            &json!({"event": "summary", "players": players, "rooms": rooms, "clears": clears, "deaths": deaths, "dropped": dropped}),
            format_args!("{players} players saw {rooms} rooms, cleared {clears} and died {deaths} times; {dropped} dropped."),
        );
        drop(crowd);
        let stopped = venue.stop();
        ensure!(failures.is_empty(), "{dropped} of {players} players dropped out, first {}", failures[0]);
        stopped
    }
}
