//! Two friends form a party and explore. After a restart they still have the party, their maps and their records.

use anyhow::{Result, ensure};
use hollow_shared::{
    Atlas,
    brain::Pilot,
    protocol::{PartyRequest, Request},
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let mut group = BotGroup::new([test_server.new_bot("Ada", None)?, test_server.new_bot("Bram", None)?]);
    group.finish("the friends to join", 0)?;
    let [ada, bram] = [0, 1].map(|index| group.bots[index].name.clone());
    group.bots[0].request(Request::Party(PartyRequest::Invite(bram.clone())));
    group.until("the invitation", 0, |bots| knows(&bots[1], |atlas| atlas.invitation().is_some()))?;
    group.bots[1].request(Request::Party(PartyRequest::Accept(ada.clone())));
    group.bots[0].pilot = Some(Pilot::along([Direction::Up; 2]));
    group.until("Bram to see Ada's exit", SECONDS_A_ROOM, |bots| {
        knows(&bots[1], |atlas| {
            atlas.party().iter().any(|friend| friend.exit_from(Cell::ORIGIN) == Some(Direction::Up))
        })
    })?;
    group.finish("Ada's route", 2 * SECONDS_A_ROOM)?;
    let walked: Vec<Cell> = group.bots[0].log.rooms.keys().copied().collect();
    drop(group);
    test_server.stop()?;
    test_server.start()?;

    let mut group =
        BotGroup::new([Bot::new(test_server.dial(ada.clone())?, None), Bot::new(test_server.dial(bram)?, None)]);
    group.until("the party and Ada's map to come back", 0, |bots| {
        let has_map = knows(&bots[0], |atlas| atlas.rooms().map(|room| room.cell).eq(walked.iter().copied()));
        has_map && bots.iter().all(|bot| knows(bot, |atlas| atlas.party().len() == 1))
    })?;
    ensure!(knows(&group.bots[1], |atlas| atlas.rooms().count() == 1), "Bram's map has rooms that he never saw");
    let is_ranked = |atlas: &Atlas| atlas.deepest().iter().any(|row| row.name == ada && row.depth.0 == 2);
    ensure!(knows(&group.bots[1], is_ranked), "Ada's run is not in the table");
    Ok(format!("a party, a map of {} rooms and a record all outlasted a restart", walked.len()))
}

fn knows(bot: &Bot, fact: impl Fn(&Atlas) -> bool) -> bool {
    bot.session().is_some_and(|session| fact(session.atlas()))
}
