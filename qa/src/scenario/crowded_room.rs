//! Many players in the Hearth, one of whom plays through a relay that counts what reaches them.

use std::time::Instant;

use anyhow::{Result, ensure};
use glam::Vec2;
use hollow_shared::{Seed, combat::Input, replica::View};

use crate::harness::{
    bot::Bot,
    bot_group::BotGroup,
    relay::{Delivered, LinkQuality, Relay},
    test_server::TestServer,
};

/// The largest packet that IPv6 never fragments.
pub const PATH_BYTES: u64 = 1280;

/// What the watched player got while everyone ran about.
pub struct CrowdedRoom {
    pub delivered: Delivered,
    pub snapshots: u64,
    pub seconds: f64,
    /// The other heroes on their screen.
    pub in_sight: usize,
}

pub fn play(test_server: &mut TestServer, players: u32) -> Result<String> {
    test_server.setup.speed = Some(1);
    let CrowdedRoom { delivered: Delivered { largest, .. }, in_sight, .. } = gather(test_server, players, 40)?;
    ensure!(largest <= PATH_BYTES, "a packet of {largest} bytes is more than every path carries");
    ensure!(in_sight > 0, "a hero in a throng saw nobody");
    Ok(format!("{players} players in one room all got snapshots, showing {in_sight} others in {largest} bytes at most"))
}

/// Starts the server and has that many players join, the first of them through the relay.
pub fn watched(test_server: &mut TestServer, players: u32) -> Result<(BotGroup, Relay)> {
    test_server.start()?;
    let relay = Relay::start(test_server.address.parse()?, LinkQuality::default(), Seed(0))?;
    let mut bots = vec![test_server.through(&relay, |test_server| test_server.new_bot("watched", None))?];
    for number in 1..players {
        bots.push(test_server.new_bot(&format!("other-{number}"), None)?);
    }
    let mut group = BotGroup::light(bots);
    group.finish("everyone to join", players.into())?;
    Ok((group, relay))
}

/// Has them all run about until each has had that many snapshots.
pub fn gather(test_server: &mut TestServer, players: u32, snapshots: u64) -> Result<CrowdedRoom> {
    let (mut group, relay) = watched(test_server, players)?;
    group.bots.iter_mut().for_each(|bot| bot.steering = Some(mill_about));
    let count = |bot: &Bot| bot.replica().map_or(0, |replica| replica.accuracy().snapshots);
    let before: Vec<u64> = group.bots.iter().map(count).collect();
    let (on_joining, started) = (relay.take_delivered(), Instant::now());
    group.until("everyone to get snapshots", snapshots, |bots| {
        bots.iter().zip(&before).all(|(bot, before)| count(bot) >= before + snapshots)
    })?;
    let (delivered, watched) = (relay.take_delivered(), &group.bots[0]);
    ensure!(group.bots.iter().all(|bot| bot.cell() == watched.cell()), "someone left the room");
    Ok(CrowdedRoom {
        delivered: Delivered { largest: delivered.largest.max(on_joining.largest), ..delivered },
        snapshots: count(watched) - before[0],
        seconds: started.elapsed().as_secs_f64(),
        in_sight: watched.view().map_or(0, |view| view.others().len()),
    })
}

/// Runs round the middle of the room, swinging, so that every hero has news for every snapshot.
fn mill_about(view: &View) -> Input {
    let here = view.body().position();
    let inward = if here.length() > 2.5 { -here.normalize() } else { Vec2::ZERO };
    Input::moving((here.perp().normalize_or(Vec2::X) + inward).normalize()).attack(true)
}
