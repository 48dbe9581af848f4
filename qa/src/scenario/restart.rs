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
use crate::harness::{bot_group::BotGroup, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let route = |way| Some(Pilot::along([way; 4]));
    let mut group = BotGroup::new([
        test_server.new_bot("Ada", route(Direction::West))?,
        test_server.new_bot("Bram", route(Direction::Down))?,
    ]);
    group.bots.iter_mut().for_each(|bot| bot.reconnect_timeout = Duration::from_secs(60));
    group.until("both to be in their second fight", 2 * SECONDS_A_ROOM, |bots| {
        bots.iter().all(|bot| bot.log.picks > 0)
    })?;

    group.during(|| test_server.stop().and_then(|()| test_server.start()))?;
    group.until("both to be back", 0, |bots| bots.iter().all(|bot| bot.log.joins == 2))?;
    group.finish("both to finish their routes", 4 * SECONDS_A_ROOM)?;
    for bot in &group.bots {
        let told = &bot.log.failure;
        ensure!(*told == Some(Failure::Refused(Reason::ShuttingDown)), "{} was told {told:?}", bot.name);
    }

    group.bots[0].request(Request::Say { scope: Scope::World, text: "still here".into() });
    group.until("chat to get through", 0, |bots| bots[1].log.heard.iter().any(|line| line == "still here"))?;
    Ok("two players were told of the restart, came back by themselves and finished their routes".into())
}
