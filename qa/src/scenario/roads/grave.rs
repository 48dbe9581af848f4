//! A fall off the road leaves a grave on it. One hero stands by unharmed while two others beat its shade at once. After
//! a kill, a third lays it to rest, and its owner comes back to the gifts.

use anyhow::{Context, Result, ensure};
use hollow_shared::protocol::{
    Request,
    roads::{Event, Foe, RoadNews, RoadRequest},
};
use serde_json::json;

use super::{Records, challenge, expect_refusal, join, number, pass_a_day, sites, stage, veteran, was_told};
use crate::{
    harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer},
    scenario::SECONDS_A_ROOM,
};

const OWNER: &str = "Ada";
const VISITORS: [&str; 3] = ["Bram", "Cleo", "Dov"];
const BOONS: [&str; 2] = ["kindling", "spray"];
/// 40 for each depth of the grave.
const GIFT: u64 = 200;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let mut owner = veteran(OWNER, [5, 0, 1], 5);
    (owner["hp"], owner["build"]) = (json!(0), json!({"boons": BOONS}));
    stage(test_server, [owner].into_iter().chain(VISITORS.map(|name| veteran(name, [5, 0, 0], 5))))?;

    test_server.start()?;
    let mut group = BotGroup::new([Bot::new(test_server.dial(OWNER.parse()?)?, None)]);
    group.finish("the fallen hero to join", 0)?;
    group.bots[0].request(Request::Restart);
    group.until("the grave to be made", 60, |bots| {
        bots[0].session().is_some_and(|it| it.atlas().roads().career.grave.is_some())
    })?;
    test_server.kill();

    let mut group = join(test_server, &VISITORS)?;
    let grave = sites(&group.bots[0])
        .and_then(|sites| sites.grave.clone())
        .context("the nearest room of the road has no grave")?;
    ensure!(grave.owner.as_str() == OWNER && grave.boons.len() == BOONS.len(), "the grave is {grave:?}");
    let bystander = group.bots.pop().context("nobody has joined")?;
    let health = bystander.view().map(|view| view.status().hp);
    challenge(&mut group, Foe::Shade)?;
    group.bots.push(bystander);
    let mut was_disturbed = false;
    group.until("both shades to be beaten", SECONDS_A_ROOM, |bots| {
        was_disturbed |= bots[2].view().is_some_and(|view| view.status().fighting || Some(view.status().hp) != health);
        bots[..2].iter().all(has_won)
    })?;
    test_server.kill();
    ensure!(!was_disturbed, "a hero who left the grave alone was drawn into a fight, or hurt");

    pass_a_day(test_server)?;
    let mut group = join(test_server, &VISITORS[..1])?;
    expect_refusal(&mut group, RoadRequest::Challenge(Foe::Shade), "a second fight with one shade")?;
    drop(join(test_server, &VISITORS[1..2])?);
    let mut group = join(test_server, &VISITORS[2..])?;
    challenge(&mut group, Foe::Shade)?;
    group.until("the grave to be at rest", SECONDS_A_ROOM, |bots| {
        sites(&bots[0]).is_some_and(|sites| sites.grave.is_none() && sites.challenge.is_none())
    })?;

    let mut group = join(test_server, &[OWNER])?;
    group.until("the owner to be told and paid", 60, |bots| {
        was_told(&bots[0], |news| matches!(news, RoadNews::Missed(Event::GraveBeaten(_, by, _)) if by.total == 3))
            && was_told(&bots[0], |news| matches!(news, RoadNews::Rewarded(_)))
    })?;
    test_server.kill();
    drop(join(test_server, &[OWNER])?);
    test_server.stop()?;
    let records = Records::read(test_server)?;
    ensure!(records.bank(OWNER) == 3 * GIFT, "three gifts of {GIFT} came to {}", records.bank(OWNER));
    for name in VISITORS {
        let build = &records.of("player", name)["build"];
        let boons: Vec<_> = ["boons", "options"].iter().filter_map(|list| build[list].as_array()).flatten().collect();
        let has_boon = boons.iter().any(|boon| BOONS.iter().any(|own| *boon == own));
        let wins = number(&records.of("career", name)["counts"]["shades"]);
        ensure!(wins == 1 && has_boon, "{name} has {wins} wins over a shade, and the boons {boons:?}");
    }
    test_server.start()?;
    Ok(format!(
        "a bystander was unharmed; three heroes each earned a boon, and sent {GIFT} shards once, across three kills"
    ))
}

fn has_won(bot: &Bot) -> bool {
    was_told(bot, |news| *news == RoadNews::Won(Foe::Shade))
}
