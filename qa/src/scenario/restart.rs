//! The server is restarted under two playing clients, and both come back by themselves and play on.

use std::time::Duration;

use anyhow::{Result, ensure};
use hollow_server::net::Failure;
use hollow_shared::{
    brain::Pilot,
    protocol::{Reason, Request, Scope},
    world::Direction,
};

use super::SECONDS_A_ROOM;
use crate::{crowd::Crowd, venue::Venue};

pub fn play(venue: &mut Venue) -> Result<String> {
    venue.start()?;
    let route = |way| Some(Pilot::along([way; 4]));
    let mut crowd =
        Crowd::new([venue.newcomer("Ada", route(Direction::West))?, venue.newcomer("Bram", route(Direction::Down))?]);
    crowd.bots.iter_mut().for_each(|bot| bot.patience = Duration::from_secs(60));
    crowd.until("both to be in their second fight", 2 * SECONDS_A_ROOM, |bots| {
        bots.iter().all(|bot| bot.journal.picks > 0)
    })?;

    crowd.during(|| venue.stop().and_then(|()| venue.start()))?;
    crowd.until("both to be back", 0, |bots| bots.iter().all(|bot| bot.journal.joins == 2))?;
    crowd.finish("both to finish their routes", 4 * SECONDS_A_ROOM)?;
    for bot in &crowd.bots {
        let told = &bot.journal.failure;
        ensure!(*told == Some(Failure::Refused(Reason::ShuttingDown)), "{} was told {told:?}", bot.name);
    }

    crowd.bots[0].request(Request::Say { scope: Scope::World, text: "still here".into() });
    crowd.until("chat to get through", 0, |bots| bots[1].journal.heard.iter().any(|line| line == "still here"))?;
    Ok("two players were told of the restart, came back by themselves and finished their routes".into())
}
