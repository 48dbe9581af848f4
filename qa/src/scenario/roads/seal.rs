//! Two parties wound one seal at once, and the server is killed. A day later one of them breaks it, and the database is
//! destroyed. The other is paid on coming back, and a latecomer beats the echo.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    combat::ActorKind,
    protocol::roads::{Event, Foe, RoadNews, RoadRequest},
    roads::Seal,
};
use serde_json::json;

use super::{
    Records, challenge, expect_refusal, join, number, pass_a_day, sites, stage, veteran, wait_until_at_ease, was_told,
};
use crate::{
    harness::{bot::Bot, test_server::TestServer},
    scenario::{SECONDS_A_ROOM, lost_database},
};

const HEROES: [&str; 4] = ["Ada", "Bram", "Cleo", "Dov"];
const LATECOMER: &str = "Eve";
const PAY: u64 = 3000;
/// Four heroes make it ten lieutenants strong.
const MAX_ATTEMPTS: usize = 10;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let heroes = HEROES.into_iter().chain([LATECOMER]).zip([1, 1, 2, 2, 0]).map(|(name, party)| {
        let mut hero = veteran(name, [12, 0, 0], 12);
        hero["standing"]["party"] = json!(party);
        hero
    });
    stage(test_server, heroes)?;

    let mut group = join(test_server, &HEROES)?;
    challenge(&mut group, Foe::Lieutenant)?;
    group
        .until("each party to have a lieutenant of its own", 60, |bots| bots.iter().all(|bot| companions(bot) == 1))?;
    wait_until_at_ease(&mut group)?;
    let after_one = health(&group.bots[0]).context("Ada sees no seal")?;
    challenge(&mut group, Foe::Lieutenant)?;
    group.until("more wounds", SECONDS_A_ROOM, |bots| health(&bots[0]).is_some_and(|health| health < after_one))?;
    test_server.kill();
    let told = group.bots.iter().filter_map(health).min().unwrap_or(1000);
    let first_day = Records::read(test_server)?;
    let wounds = check_wounds(&first_day)?;
    ensure!(
        wounds * 1000 >= (1000 - told) * Seal::HEALTH,
        "the seal was told to have {told} of 1000, and has {wounds} wounds"
    );
    ensure!(wounds < Seal::HEALTH, "the seal of four heroes broke on the first day");
    ensure!(HEROES.iter().all(|name| first_day.share(name, "wounds") > 0), "some hero's wounds are not stored");

    pass_a_day(test_server)?;
    let mut group = join(test_server, &HEROES[2..])?;
    let is_broken = |bot: &Bot| was_told(bot, |news| matches!(news, RoadNews::Happened(Event::SealBroken(..))));
    let mut attempts = 0;
    while !is_broken(&group.bots[0]) {
        attempts += 1;
        ensure!(attempts <= MAX_ATTEMPTS, "the seal still stands after {MAX_ATTEMPTS} more wins");
        challenge(&mut group, Foe::Lieutenant)?;
        group.until("the attempt to end", SECONDS_A_ROOM, |bots| {
            is_broken(&bots[0]) || bots.iter().all(super::is_at_ease)
        })?;
    }
    test_server.kill();
    lost_database::delete_and_recover(&test_server.cli()?)?;
    let broken = Records::read(test_server)?;
    ensure!(check_wounds(&broken)? == Seal::HEALTH, "the seal was told to be broken, and is not");
    ensure!(broken.share("Ada", "wounds") == first_day.share("Ada", "wounds"), "an absent hero's wounds changed");

    let mut group = join(test_server, &HEROES)?;
    group.until("the absent to be told and paid", 60, |bots| {
        let missed_it =
            |bot| was_told(bot, |news| matches!(news, RoadNews::Missed(Event::SealBroken(_, by)) if by.total == 4));
        bots[..2].iter().all(missed_it) && bots.iter().all(|bot| bank(bot) >= PAY)
    })?;
    expect_refusal(&mut group, RoadRequest::Challenge(Foe::Lieutenant), "an echo, to a hero who has been paid")?;
    test_server.kill();

    let mut group = join(test_server, &[LATECOMER])?;
    challenge(&mut group, Foe::Lieutenant)?;
    group.until("the echo's pay", SECONDS_A_ROOM, |bots| bank(&bots[0]) >= PAY)?;
    drop(join(test_server, &HEROES)?);
    test_server.stop()?;
    let last = Records::read(test_server)?;
    for name in HEROES.into_iter().chain([LATECOMER]) {
        let (earned, banked) = (number(&last.of("career", name)["earned"]), last.bank(name));
        ensure!(earned == PAY && banked == PAY, "{name} earned {earned} and banked {banked}, and not {PAY}");
    }
    ensure!(check_wounds(&last)? == Seal::HEALTH, "the echo changed the seal");
    test_server.start()?;
    let share = wounds * 100 / Seal::HEALTH;
    Ok(format!(
        "two parties took {share}% before a kill, and one the rest a day later; five heroes were each paid {PAY} once"
    ))
}

/// The seal's health as a bot was last told it, in thousandths.
fn health(bot: &Bot) -> Option<u64> {
    Some(sites(bot)?.seal.as_ref()?.health.into())
}

fn companions(bot: &Bot) -> usize {
    bot.view().map_or(0, |view| view.others().iter().filter(|actor| actor.kind == ActorKind::Hero).count())
}

fn bank(bot: &Bot) -> u64 {
    bot.view().map_or(0, |view| view.status().kit.bank.0)
}

/// Checks that the seal's wounds are just the sum of the heroes', and returns them.
fn check_wounds(records: &Records) -> Result<u64> {
    let wounds = number(&records.first("seal")["wounds"]);
    let dealt: u64 = HEROES.iter().map(|name| records.share(name, "wounds")).sum();
    ensure!(
        wounds == dealt && records.share(LATECOMER, "wounds") == 0,
        "the seal has {wounds} wounds, and its heroes dealt {dealt}"
    );
    Ok(wounds)
}
