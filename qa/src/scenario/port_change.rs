//! A router gives a player's datagrams a new port, several times, and the same connection goes on.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Seed, TICKS_PER_SECOND,
    protocol::{Request, Scope},
};

use crate::harness::{
    bot::Bot,
    bot_group::BotGroup,
    relay::{LinkQuality, Relay},
    test_server::TestServer,
};

const CHANGES: u32 = 3;
/// The longest break, in seconds of the room's clock.
const MAX_BREAK_SECONDS: f64 = 2.0;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    // The server's wait for a quiet connection is in real time, which a faster clock would magnify.
    test_server.setup.speed = Some(1);
    test_server.start()?;
    let relay = Relay::start(test_server.address.parse()?, LinkQuality::default(), Seed(0))?;
    let mut group = BotGroup::new([test_server.through(&relay, |test_server| test_server.new_bot("moved", None))?]);
    group.until("the player to see the room", 0, |bots| bots[0].view().is_some_and(|view| view.is_live()))?;
    let tick = |bot: &Bot| bot.view().map(|view| view.time()).context("the player dropped out");
    let snapshots = |bot: &Bot| bot.replica().map_or(0, |replica| replica.accuracy().snapshots);

    let mut longest = 0f64;
    for change in 1..=CHANGES {
        relay.change_ports();
        group.until("the relay to change its port", 0, |_| !relay.is_changing_ports())?;
        let before = tick(&group.bots[0])?;
        // Hearing its own line shows that both directions work.
        let text = format!("change {change}");
        group.bots[0].request(Request::Say { scope: Scope::Room, text: text.clone() });
        group.until("an answer on the new port", 0, |bots| bots[0].log.heard.contains(&text))?;
        let count = snapshots(&group.bots[0]);
        group.until("a snapshot on the new port", 0, |bots| snapshots(&bots[0]) > count)?;
        longest = longest.max((tick(&group.bots[0])? - before) / f64::from(TICKS_PER_SECOND));
    }

    ensure!(longest <= MAX_BREAK_SECONDS, "play went on only after {longest:.1} s");
    Ok(format!("the port changed {CHANGES} times, and the same connection played on within {longest:.2} s"))
}
