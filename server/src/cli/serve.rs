//! `serve`.

use std::{
    net::{IpAddr, SocketAddr},
    sync::atomic::Ordering,
    thread,
    time::Duration,
};

use clap::value_parser;
use serde_json::json;

use super::Context;
use crate::{
    Error, Host, HostOptions,
    host::{MOST_PLAYERS, MOST_SPEED},
    net::DEFAULT_PORT,
    stop_on_signal,
};

/// Host a world, making it if its folder is missing or empty
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server serve\n  hollow-server serve --world saves/test --seed 42 --listen 127.0.0.1:0"
)]
pub(super) struct Args {
    /// The address and port, for both TCP and UDP; port 0 picks a free one
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    listen: Option<SocketAddr>,
    /// The seed of a new world
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many players may be in at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_PLAYERS)))]
    max_players: Option<u32>,
    /// Turn fights off
    #[arg(long)]
    peaceful: bool,
    /// Run the clock N times faster; clients follow
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(MOST_SPEED)))]
    speed: u32,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let signalled = stop_on_signal();
        let Args { listen, seed, max_players, peaceful, speed } = self;
        let options = HostOptions::new(context.world.into());
        let host = Host::start(HostOptions { listen, seed, max_players, peaceful, speed, ..options })?;
        let (address, world, local) = (host.address(), context.world.display(), host.local_address());
        context.output.emit(
            &json!({"event": "listening", "address": address}),
            format_args!(
                "Serving {world} on {address}. Ctrl-C saves and stops.\nJoin: hollow-spiral --connect {local}"
            ),
        );
        while !signalled.load(Ordering::Relaxed) && !host.has_stopped() {
            thread::sleep(Duration::from_millis(25));
        }
        host.stop()?;
        context.output.emit(&json!({"event": "stopped"}), "Saved and stopped.");
        Ok(())
    }
}

/// Reads `IP:PORT`, or an address alone.
fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    let alone = || text.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| (ip, DEFAULT_PORT).into());
    text.parse().or_else(|_| alone()).map_err(|_| "expected an address such as 127.0.0.1:27460 or [::]:27460".into())
}
