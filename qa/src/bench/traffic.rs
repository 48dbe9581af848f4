//! What reaches one player, counted at a relay between them and the server.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Seed,
    brain::Pilot,
    progress::Sheet,
    replica::View,
    world::{Biome, Cell, Generator, RoomKind},
};
use hollow_store::tools::pregen::cells_at_depth;

use super::{BenchConfig, Measurement, Report, Target};
use crate::{
    harness::{
        bot::Bot,
        bot_group::BotGroup,
        relay::{LinkQuality, Relay},
        veterans::{self, PARTY_SIZE},
    },
    scenario::{
        crowded_room,
        crowded_room::{CrowdedRoom, PATH_BYTES},
    },
};

/// Through the bosses of depths 3, 6, 9 and 12. The last has as many enemies alive as any room may.
const DEPTH: i32 = 12;
/// Where heroes with full builds meet each biome's boss. The ember halls end at depth 3.
const BOSS_DEPTHS: [i32; 4] = [12, 18, 24, 30];
const EMBER_BOSS_DEPTH: i32 = 3;
const MAX_KILOBITS: Target = Target::AtMost(32.0);
const MAX_CROWD_SECONDS: u64 = 20;

pub fn traffic(config: &BenchConfig, report: &mut Report) -> Result<()> {
    full_builds(config, report)?;
    first_bosses(config, report)
}

/// One party's fight with a boss, as one of its heroes receives it.
struct BossFight {
    biome: Biome,
    relay: Relay,
    seconds: f64,
    bytes: u64,
    is_over: bool,
}

/// Four parties fight each biome's boss, all at once. A figure is the most that any of the four was sent.
fn full_builds(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let mut test_server = config.test_server()?;
    let generator = Generator::new(Seed(test_server.setup.seed.unwrap_or_default()));
    let mut biomes = Vec::new();
    let mut heroes = Vec::new();
    for (biome, depth) in Biome::ALL.into_iter().flat_map(|biome| BOSS_DEPTHS.map(|depth| (biome, depth))) {
        let cells = cells_at_depth(if biome == Biome::Ember { EMBER_BOSS_DEPTH } else { depth });
        let mut free = cells.filter(|&cell| heroes.iter().all(|hero: &Sheet| hero.cell != cell));
        let cell = free.find(|&cell| generator.room(cell, &Default::default()).biome == biome).context("no lair")?;
        heroes.extend(veterans::party(&generator, biomes.len() as u32, cell)?);
        biomes.push(biome);
    }
    heroes.iter_mut().try_for_each(|hero| veterans::fill_build(hero, &generator))?;
    veterans::stage(&test_server, [veterans::change(&heroes)])?;
    test_server.start()?;

    let mut fights = Vec::new();
    let mut bots = Vec::new();
    for (party, biome) in heroes.chunks(PARTY_SIZE as usize).zip(biomes) {
        let relay = Relay::start(test_server.address.parse()?, LinkQuality::default(), Seed(0))?;
        let watched = test_server.through(&relay, |test_server| test_server.dial(party[0].name.clone()));
        let others = party[1..].iter().map(|hero| test_server.dial(hero.name.clone()));
        for login in [watched].into_iter().chain(others) {
            bots.push(Bot::new(login?, Some(Pilot::along([]))));
        }
        fights.push(BossFight { biome, relay, seconds: 0.0, bytes: 0, is_over: false });
    }
    let mut group = BotGroup::light(bots);
    let mut last = Instant::now();
    group.until("every boss fight to end", 600, |bots| {
        let since = std::mem::replace(&mut last, Instant::now()).elapsed();
        for (fight, party) in fights.iter_mut().zip(bots.chunks(PARTY_SIZE as usize)) {
            let delivered = fight.relay.take_delivered();
            fight.is_over |= party[0].log.arrivals > 1 || !party[0].log.cleared.is_empty();
            let is_fighting = |bot: &Bot| bot.view().is_some_and(|view| view.is_live() && view.status().fighting);
            if !fight.is_over && party.iter().all(is_fighting) {
                fight.seconds += since.as_secs_f64();
                fight.bytes += delivered.bytes;
            }
        }
        fights.iter().all(|fight| fight.is_over)
    })?;
    for fights in fights.chunks(BOSS_DEPTHS.len()) {
        ensure!(fights.iter().all(|fight| fight.seconds > 0.0), "a party never fought its boss together");
        let most = fights.iter().map(|fight| kilobits(fight.bytes) / fight.seconds).fold(0.0, f64::max);
        let name = format!("traffic.full_builds.{}", fights[0].biome.key());
        report.add([Measurement::new(name, most, "kbit/s").target(MAX_KILOBITS)]);
    }
    drop(group);
    test_server.stop()
}

/// Four new heroes fight their way east.
fn first_bosses(config: &BenchConfig, report: &mut Report) -> Result<()> {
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
        figures.extend((seconds > 0.0).then(|| figure.target(MAX_KILOBITS)));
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
