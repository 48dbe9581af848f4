//! What reaches one player, counted at a relay between them and the server.

use std::time::Instant;

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    replica::View,
    world::{Cell, RoomKind},
};

use super::{BenchConfig, Measurement, Report, Target};
use crate::{
    harness::bot::Bot,
    scenario::{
        crowded_room,
        crowded_room::{CrowdedRoom, PATH_BYTES},
    },
};

/// Through the bosses of depths 3, 6, 9 and 12. The last has as many enemies alive as any room may.
const DEPTH: i32 = 12;
const MAX_CROWD_SECONDS: u64 = 20;

pub fn traffic(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let mut test_server = config.test_server()?;
    let (mut group, relay) = crowded_room::watched(&mut test_server, 4)?;
    let mut figures = Vec::new();
    for depth in 1..=DEPTH {
        let goal: Cell = [depth, 0, 0].try_into()?;
        group.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::towards(goal)));
        let in_fight =
            |view: &View| (view.room().cell, view.room().kind) == (goal, RoomKind::Boss) && view.status().held;
        let (mut seconds, mut bytes, mut last) = (0.0, 0, Instant::now());
        group.until("four heroes to clear a room", 600, |bots| {
            let (since, delivered) = (std::mem::replace(&mut last, Instant::now()), relay.take_delivered());
            if bots.iter().all(|bot| bot.view().is_some_and(in_fight)) {
                (seconds, bytes) = (seconds + since.elapsed().as_secs_f64(), bytes + delivered.bytes);
            }
            bots.iter().all(Bot::is_done)
        })?;
        let figure = Measurement::new(format!("traffic.boss_at_depth_{depth}"), kilobits(bytes) / seconds, "kbit/s");
        figures.extend((seconds > 0.0).then(|| figure.target(Target::AtMost(32.0))));
    }
    ensure!(!figures.is_empty(), "the four heroes never fought a boss together");
    report.add(figures);
    drop(group);
    test_server.stop()
}

pub fn crowd(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (mut test_server, wanted) = (config.test_server()?, 20 * config.play.as_secs().min(MAX_CROWD_SECONDS));
    let CrowdedRoom { delivered, snapshots, seconds, in_sight } =
        crowded_room::gather(&mut test_server, config.players.div_ceil(5), wanted)?;
    let packets = delivered.datagrams as f64 / snapshots as f64;
    report.add([
        Measurement::new("crowd.in_sight", in_sight as f64, "players"),
        Measurement::new("crowd.largest_packet", delivered.largest as f64, "bytes")
            .target(Target::AtMost(PATH_BYTES as f64)),
        Measurement::new("crowd.packets", packets, "a snapshot").target(Target::AtMost(1.05)),
        Measurement::new("crowd.snapshots", snapshots as f64 / seconds, "a second").target(Target::AtLeast(19.0)),
        Measurement::new("crowd.traffic", kilobits(delivered.bytes) / seconds, "kbit/s"),
    ]);
    test_server.stop()
}

fn kilobits(bytes: u64) -> f64 {
    bytes as f64 * 8.0 / 1000.0
}
