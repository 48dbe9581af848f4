//! A name is safe from another profile, until that profile has its recovery code.

use anyhow::{Context, Result, ensure};
use hollow_server::net::Failure;
use hollow_shared::{brain::Pilot, protocol::Reason, world::Direction};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, venue::Venue};

pub fn play(venue: &mut Venue) -> Result<String> {
    venue.start()?;
    let mut home = Crowd::new([venue.newcomer("Ada", Some(Pilot::along([Direction::South])))?]);
    home.finish("a room to be cleared", SECONDS_A_ROOM)?;
    let ada = &home.bots[0];
    let code =
        ada.session().and_then(|session| session.recovery_code()).context("there is no recovery code")?.to_owned();
    let (name, hero) = (ada.name.clone(), ada.view().map(|view| (view.room().cell, view.status().shards)));

    let elsewhere = |code: Option<&str>| -> Result<Crowd> {
        let mut dial = venue.dial(name.clone())?;
        (dial.profile, dial.recovery_code) = (venue.scratch("empty-profile"), code.map(String::from));
        let mut crowd = Crowd::new([Bot::new(dial, None)]);
        crowd.finish("an answer", 0).ok();
        Ok(crowd)
    };
    let failure = |crowd: &Crowd| crowd.bots[0].journal.failure.clone();
    ensure!(
        failure(&elsewhere(None)?) == Some(Failure::Refused(Reason::NameTaken)),
        "a stranger was not refused the name"
    );
    for attempt in [Some(code.as_str()), None] {
        let crowd = elsewhere(attempt)?;
        let resumed = crowd.bots[0].view().map(|view| (view.room().cell, view.status().shards));
        ensure!(resumed == hero, "the hero {hero:?} was resumed as {resumed:?} ({:?})", failure(&crowd));
    }
    home.until("the first login to be ended", 0, |_| false).ok();
    ensure!(
        failure(&home) == Some(Failure::Refused(Reason::Replaced)),
        "the first login was told {:?}",
        failure(&home)
    );
    Ok("an empty profile was refused, then resumed the hero with the recovery code and replaced the first login".into())
}
