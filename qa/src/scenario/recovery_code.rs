//! A name is safe from another profile, until that profile has its recovery code.

use anyhow::{Context, Result, ensure};
use hollow_server::net::Failure;
use hollow_shared::{brain::Pilot, protocol::Reason, world::Direction};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let mut home = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along([Direction::South])))?]);
    home.finish("a room to be cleared", SECONDS_A_ROOM)?;
    let ada = &home.bots[0];
    let code =
        ada.session().and_then(|session| session.recovery_code()).context("there is no recovery code")?.to_owned();
    let (name, hero) = (ada.name.clone(), ada.view().map(|view| (view.room().cell, view.status().shards)));

    let elsewhere = |code: Option<&str>| -> Result<BotGroup> {
        let mut dial = test_server.dial(name.clone())?;
        (dial.profile, dial.recovery_code) = (test_server.scratch("empty-profile"), code.map(String::from));
        let mut group = BotGroup::new([Bot::new(dial, None)]);
        group.finish("an answer", 0).ok();
        Ok(group)
    };
    let failure = |group: &BotGroup| group.bots[0].log.failure.clone();
    ensure!(
        failure(&elsewhere(None)?) == Some(Failure::Refused(Reason::NameTaken)),
        "a stranger was not refused the name"
    );
    for attempt in [Some(code.as_str()), None] {
        let group = elsewhere(attempt)?;
        let resumed = group.bots[0].view().map(|view| (view.room().cell, view.status().shards));
        ensure!(resumed == hero, "the hero {hero:?} was resumed as {resumed:?} ({:?})", failure(&group));
    }
    home.until("the first login to be ended", 0, |_| false).ok();
    ensure!(
        failure(&home) == Some(Failure::Refused(Reason::Replaced)),
        "the first login was told {:?}",
        failure(&home)
    );
    Ok("an empty profile was refused, then resumed the hero with the recovery code and replaced the first login".into())
}
