//! `swarm`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::console::Output;
use hollow_shared::Name;
use serde_json::json;

use crate::harness::{
    swarm::Swarm,
    test_server::{Setup, TestServer},
};

/// Load a server with exploring, fighting players
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-qa swarm --players 100 --seconds 60")]
pub(super) struct Args {
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=16_384))]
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
        let mut test_server = TestServer::new(self.setup)?;
        format!("{}-{}", self.prefix, self.players)
            .parse::<Name>()
            .map_err(|cause| super::Fatal::usage(format!("--prefix: {cause}")))?;
        test_server.start_with(&["--max-players", &self.players.to_string()])?;
        let mut swarm = Swarm::explorers(&test_server, &self.prefix, self.players)?;
        swarm.group.bots.iter_mut().for_each(|bot| bot.output = output.is_json().then_some(output));
        swarm.admit();
        swarm.play(Duration::from_secs(self.seconds.into()));

        let (rooms, clears) = (swarm.total(|log| log.rooms.len()), swarm.total(|log| log.cleared.len()));
        let (players, deaths) = (self.players, swarm.total(|log| log.deaths as usize));
        let (dropped, failures) = (swarm.failures.len(), std::mem::take(&mut swarm.failures));
        output.emit(
            &json!({"event": "summary", "players": players, "rooms": rooms, "clears": clears, "deaths": deaths, "dropped": dropped}),
            format_args!("{players} players saw {rooms} rooms, cleared {clears} and died {deaths} times; {dropped} dropped."),
        );
        drop(swarm);
        let stopped = test_server.stop();
        ensure!(failures.is_empty(), "{dropped} of {players} players dropped out, first {}", failures[0]);
        stopped
    }
}
