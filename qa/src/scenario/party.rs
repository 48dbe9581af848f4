//! Two friends form a party and explore. After a restart they still have the party, their maps and their records.

use anyhow::{Result, ensure};
use hollow_shared::{
    Atlas,
    brain::Pilot,
    protocol::{PartyRequest, Request},
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, venue::Venue};

pub fn play(venue: &mut Venue) -> Result<String> {
    venue.start()?;
    let mut crowd = Crowd::new([venue.newcomer("Ada", None)?, venue.newcomer("Bram", None)?]);
    crowd.finish("the friends to join", 0)?;
    let [ada, bram] = [0, 1].map(|index| crowd.bots[index].name.clone());
    crowd.bots[0].request(Request::Party(PartyRequest::Invite(bram.clone())));
    crowd.until("the invitation", 0, |bots| knows(&bots[1], |atlas| atlas.invitation().is_some()))?;
    crowd.bots[1].request(Request::Party(PartyRequest::Accept(ada.clone())));
    crowd.bots[0].pilot = Some(Pilot::along([Direction::Up; 2]));
    crowd.until("Bram to see Ada's exit", SECONDS_A_ROOM, |bots| {
        knows(&bots[1], |atlas| {
            atlas.party().iter().any(|friend| friend.exit_from(Cell::ORIGIN) == Some(Direction::Up))
        })
    })?;
    crowd.finish("Ada's route", 2 * SECONDS_A_ROOM)?;
    let walked: Vec<Cell> = crowd.bots[0].journal.rooms.keys().copied().collect();
    drop(crowd);
    venue.stop()?;
    venue.start()?;

    let mut crowd = Crowd::new([Bot::new(venue.dial(ada.clone())?, None), Bot::new(venue.dial(bram)?, None)]);
    crowd.until("the party and Ada's map to come back", 0, |bots| {
        let has_map = knows(&bots[0], |atlas| atlas.rooms().map(|room| room.cell).eq(walked.iter().copied()));
        has_map && bots.iter().all(|bot| knows(bot, |atlas| atlas.party().len() == 1))
    })?;
    ensure!(knows(&crowd.bots[1], |atlas| atlas.rooms().count() == 1), "Bram's map has rooms that he never saw");
    let is_ranked = |atlas: &Atlas| atlas.deepest().iter().any(|row| row.name == ada && row.depth.0 == 2);
    ensure!(knows(&crowd.bots[1], is_ranked), "Ada's run is not in the table");
    Ok(format!("a party, a map of {} rooms and a record all outlasted a restart", walked.len()))
}

fn knows(bot: &Bot, fact: impl Fn(&Atlas) -> bool) -> bool {
    bot.session().is_some_and(|session| fact(session.atlas()))
}
