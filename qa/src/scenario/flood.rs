//! Random, truncated and mutated datagrams, from strangers and from a player's own address, stop nobody's game.

use std::{net::UdpSocket, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use hollow_shared::{Seed, brain::Pilot};
use rand::RngExt;

use crate::harness::{
    bot_group::BotGroup,
    process::ServerCommand,
    relay::{LinkQuality, Relay, Sockets},
    test_server::TestServer,
};

/// Sent between pauses, and few enough that a socket's usual buffer holds them.
const BURST: u32 = 64;
const BURSTS_A_COUNT: u32 = 1000;

pub fn play(test_server: &mut TestServer, datagrams: u64) -> Result<String> {
    test_server.setup.speed = Some(2);
    test_server.start()?;
    let (cli, seed) = (test_server.cli()?, Seed(test_server.setup.seed.unwrap_or_default()));
    let relay = Relay::start(test_server.address.parse()?, LinkQuality::default(), seed)?;
    let spoofed = test_server.through(&relay, |test_server| test_server.new_bot("spoofed", None))?;
    let mut group = BotGroup::new([spoofed, test_server.new_bot("bystander", None)?]);
    group.until("some packets to copy", 0, |bots| {
        bots.iter().all(|bot| bot.is_done()) && relay.tap().is_some_and(|tap| tap.samples.len() > 30)
    })?;

    let tap = relay.tap().context("nothing has passed through the relay")?;
    group.bots[1].pilot = Some(Pilot::exploring(seed));
    let dropped = group.during(|| flood(&cli, &tap, datagrams, seed))?;

    let log = &group.bots[1].log;
    ensure!(log.rooms.len() > 1, "the other player got nowhere during the flood");
    let cleared = log.cleared.len();
    group.until("a clear after the flood", super::SECONDS_A_ROOM, |bots| bots[1].log.cleared.len() > cleared)?;
    Ok(format!(
        "the server threw out {dropped} bad datagrams, and both players stayed in; one cleared {cleared} rooms meanwhile"
    ))
}

/// Sends until the server itself has counted that many, since the system may drop some on the way.
fn flood(cli: &ServerCommand, tap: &Sockets, datagrams: u64, seed: Seed) -> Result<u64> {
    let (stranger, mut rng) = (UdpSocket::bind("127.0.0.1:0")?, seed.rng());
    stranger.connect(tap.as_player.peer_addr()?)?;
    let mut dropped = 0;
    while dropped < datagrams {
        for _ in 0..BURSTS_A_COUNT {
            for turn in 0..BURST {
                let socket = if turn % 2 == 0 { &*tap.as_player } else { &stranger };
                socket.send(&junk(&tap.samples, &mut rng)).ok();
            }
            tap.as_server.0.send_to(&junk(&tap.samples, &mut rng), tap.as_server.1).ok();
            thread::sleep(Duration::from_micros(500));
        }
        let before = std::mem::replace(&mut dropped, cli.status("datagrams_dropped")?);
        ensure!(dropped > before, "the server has stopped reading its socket");
    }
    Ok(dropped)
}

fn junk(samples: &[Vec<u8>], rng: &mut impl RngExt) -> Vec<u8> {
    let mut bytes = samples[rng.random_range(0..samples.len())].clone();
    match rng.random_range(0..5) {
        0 => bytes = (0..1 << rng.random_range(0..11)).map(|_| rng.random::<u8>()).collect(),
        1 => bytes.truncate(rng.random_range(0..bytes.len())),
        2 => bytes[0] ^= rng.random_range(1..=255),
        3 => bytes[1..9].fill(0xff),
        _ => {
            let at = rng.random_range(0..bytes.len());
            bytes[at] ^= rng.random_range(1..=255);
        }
    }
    bytes
}
