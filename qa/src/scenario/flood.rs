//! Random, truncated and mutated datagrams, from strangers and from a player's own address, stop nobody's game.

use std::{net::UdpSocket, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use hollow_shared::{Seed, brain::Pilot};
use rand::RngExt;

use crate::{
    crowd::Crowd,
    relay::{Line, Relay, Tap},
    server::Tool,
    venue::Venue,
};

/// Sent between pauses, and few enough that a socket's usual buffer holds them.
const BURST: u32 = 64;
const BURSTS_A_COUNT: u32 = 1000;

pub fn play(venue: &mut Venue, datagrams: u64) -> Result<String> {
    venue.setup.speed = Some(2);
    venue.start()?;
    let (tool, seed) = (venue.tool()?, Seed(venue.setup.seed.unwrap_or_default()));
    let relay = Relay::start(venue.address.parse()?, Line::default(), seed)?;
    let spoofed = venue.through(&relay, |venue| venue.newcomer("spoofed", None))?;
    let mut crowd = Crowd::new([spoofed, venue.newcomer("bystander", None)?]);
    crowd.until("some packets to copy", 0, |bots| {
        bots.iter().all(|bot| bot.is_done()) && relay.tap().is_some_and(|tap| tap.samples.len() > 30)
    })?;

    let tap = relay.tap().context("nothing has passed through the relay")?;
    crowd.bots[1].pilot = Some(Pilot::exploring(seed));
    let dropped = crowd.during(|| flood(&tool, &tap, datagrams, seed))?;

    let journal = &crowd.bots[1].journal;
    ensure!(journal.rooms.len() > 1, "the other player got nowhere during the flood");
    let cleared = journal.cleared.len();
    crowd.until("a clear after the flood", super::SECONDS_A_ROOM, |bots| bots[1].journal.cleared.len() > cleared)?;
    Ok(format!(
        "the server threw out {dropped} bad datagrams, and both players stayed in; one cleared {cleared} rooms meanwhile"
    ))
}

/// Sends until the server itself has counted that many, since the system may drop some on the way.
fn flood(tool: &Tool, tap: &Tap, datagrams: u64, seed: Seed) -> Result<u64> {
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
        let before = std::mem::replace(&mut dropped, tool.status("datagrams_dropped")?);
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
