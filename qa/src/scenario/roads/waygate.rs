//! Four heroes pay into one waygate while the server is killed, and then all try to finish it at once.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    progress::Shards,
    protocol::{
        Request,
        roads::{Event, RoadNews, RoadRequest},
    },
    world::Cell,
};
use serde_json::json;

use super::{Records, expect_refusal, join, number, pass_a_day, sites, stage, veteran, was_told};
use crate::harness::{bot::Bot, test_server::TestServer};

const PAYERS: [&str; 4] = ["Ada", "Bram", "Cleo", "Dov"];
const GATE: [i32; 3] = [6, 0, 0];
/// 400 for each depth, times the square root of the four who count.
const PRICE: u64 = 4800;
const KILLS: usize = 3;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let payers = PAYERS.map(|name| {
        let mut hero = veteran(name, GATE, 6);
        hero["kit"]["bank"] = json!(PRICE);
        hero
    });
    stage(test_server, payers.into_iter().chain([veteran("Eve", [0; 3], 6), veteran("Finn", [0; 3], 5)]))?;
    drop(join(test_server, &PAYERS)?);
    test_server.stop()?;
    let before = Records::read(test_server)?;

    let mut told = [0; PAYERS.len()];
    for kill in 1..=KILLS {
        let mut group = join(test_server, &PAYERS)?;
        let mut sent = [0; PAYERS.len()];
        // Each keeps two payments under way, so that the kill finds some that are not yet on disk.
        group.until("payments", 60, |bots| {
            for (bot, sent) in bots.iter_mut().zip(&mut sent).filter(|(bot, sent)| **sent < payments(bot).count() + 2) {
                *sent += 1;
                bot.request(Request::Roads(RoadRequest::PayGate(Shards(7 + *sent as u64))));
            }
            payments(&bots[0]).count() > 2 * kill
        })?;
        test_server.kill();
        told.iter_mut().zip(&group.bots).for_each(|(told, bot)| *told += payments(bot).sum::<u64>());
        let stored = Records::read(test_server)?;
        check_sums(&before, &stored)?;
        for (name, told) in PAYERS.into_iter().zip(told) {
            let paid = stored.share(name, "payments");
            ensure!(paid >= told, "{name} was told of {told} shards paid, and {paid} are stored");
        }
    }

    pass_a_day(test_server)?;
    let mut group = join(test_server, &PAYERS)?;
    group.bots.iter_mut().for_each(|bot| bot.request(Request::Roads(RoadRequest::PayGate(Shards(u64::MAX)))));
    group.until("the gate to be built", 60, |bots| {
        bots.iter().all(|bot| was_told(bot, |news| matches!(news, RoadNews::Happened(Event::GateBuilt(..)))))
    })?;
    test_server.kill();
    let paid = check_sums(&before, &Records::read(test_server)?)?;
    ensure!(paid == PRICE, "the gate took {paid} shards, and not {PRICE}");

    let gate = Cell::try_from(GATE)?;
    expect_refusal(
        &mut join(test_server, &["Finn"])?,
        RoadRequest::Travel(gate),
        "travel deeper than the hero has won",
    )?;
    let mut group = join(test_server, &["Eve"])?;
    group.bots[0].request(Request::Roads(RoadRequest::Travel(gate)));
    group.until("the traveller to arrive", 60, |bots| sites(&bots[0]).is_some_and(|sites| sites.cell == gate))?;
    let builders = &sites(&group.bots[0]).and_then(|sites| sites.gate.as_ref()).context("the gate is gone")?.paid_by;
    ensure!(builders.names.len() == PAYERS.len(), "the gate names {builders:?}");
    Ok(format!(
        "{KILLS} kills lost none of {} shards paid; the gate took just {PRICE}, and carried a stranger",
        told.iter().sum::<u64>()
    ))
}

fn payments(bot: &Bot) -> impl Iterator<Item = u64> {
    bot.log
        .road_news
        .iter()
        .filter_map(|news| if let RoadNews::PaidGate(shards) = news { Some(shards.0) } else { None })
}

/// Checks that each hero lacks just what they have paid, and that the gate has all of it. Returns that.
fn check_sums(before: &Records, now: &Records) -> Result<u64> {
    let wealth = |records: &Records, name| records.bank(name) + number(&records.of("player", name)["shards"]);
    for name in PAYERS {
        let (had, has, paid) = (wealth(before, name), wealth(now, name), now.share(name, "payments"));
        ensure!(had == has + paid, "{name} had {had} shards, has paid {paid}, and has {has}");
    }
    let (held, paid) =
        (number(&now.first("gate")["paid"]), PAYERS.iter().map(|name| now.share(name, "payments")).sum::<u64>());
    ensure!(held == paid, "the gate holds {held} shards, and its heroes paid {paid}");
    Ok(held)
}
