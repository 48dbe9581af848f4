//! Players who connect as a browser does, beside native players and beside broken browsers.

use std::{io::Write, net::TcpStream};

use anyhow::{Context, Result, ensure};
use hollow_shared::{brain::Pilot, world::Direction};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, login::Transport, test_server::TestServer};

/// How many connections of each broken kind are opened.
const BROKEN_OF_A_KIND: usize = 25;

fn new_bot(test_server: &mut TestServer, role: &str, transport: Transport, pilot: Option<Pilot>) -> Result<Bot> {
    test_server.setup.transport = transport;
    test_server.new_bot(role, pilot)
}

pub fn beside_native(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let browser = new_bot(test_server, "Browser", Transport::Websocket, None)?;
    let mut group = BotGroup::new([browser, new_bot(test_server, "Native", Transport::Udp, None)?]);
    group.finish("both to join", 0)?;
    group.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::along([Direction::North])));
    let sees_another = |bot: &Bot| {
        bot.view()
            .is_some_and(|view| view.status().held && view.others().iter().any(|actor| view.name(actor.id).is_some()))
    };
    group.until("each to see the other in the fight", SECONDS_A_ROOM, |bots| bots.iter().all(sees_another))?;
    group.finish("the room to be cleared", SECONDS_A_ROOM)?;
    ensure!(group.bots.iter().all(|bot| bot.log.cleared.len() == 1), "one of the two was not given the win");

    let hero = |bot: &Bot| bot.view().map(|view| (view.room().cell, view.status().shards));
    for (bot, transport) in group.bots.iter().zip([Transport::Udp, Transport::Websocket]) {
        let mut login = test_server.dial(bot.name.clone())?;
        login.transport = transport;
        login.profile = test_server.scratch("empty-profile");
        login.recovery_code =
            Some(bot.session().and_then(|session| session.recovery_code()).context("no code")?.into());
        let mut moved = BotGroup::new([Bot::new(login, None)]);
        moved.finish("the hero to be resumed", 0)?;
        ensure!(hero(&moved.bots[0]) == hero(bot), "{} was resumed as {:?}", bot.name, hero(&moved.bots[0]));
    }
    Ok("each saw the other and won the fight, and each hero moved to the other transport".into())
}

pub fn among_stalled(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    // This one joins, and then never reads again.
    let mut frozen = BotGroup::new([new_bot(test_server, "Frozen", Transport::Websocket, None)?]);
    frozen.finish("a player to join", 0)?;
    let host = &test_server.address;
    let upgrade = |path| {
        format!(
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
            Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
    };
    let requests = [
        "GET / HTTP/1.1\r\nHo".into(),
        format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n").repeat(500),
        "\u{1}\u{2} junk\r\n\r\n".into(),
        upgrade("/play") + "not a frame",
        upgrade("/play"),
        upgrade("/login"),
    ];
    let mut broken = Vec::new();
    for request in requests.iter().cycle().take(requests.len() * BROKEN_OF_A_KIND) {
        broken.push_mut(TcpStream::connect(host)?).write_all(request.as_bytes())?;
    }

    let route = |way| Some(Pilot::along([way; 2]));
    let browser = new_bot(test_server, "Browser", Transport::Websocket, route(Direction::East))?;
    let mut group = BotGroup::new([browser, new_bot(test_server, "Native", Transport::Udp, route(Direction::West))?]);
    group.finish("two rooms each to be cleared", 2 * SECONDS_A_ROOM)?;
    ensure!(group.bots.iter().all(|bot| bot.log.joins == 1), "a player lost their connection");
    Ok(format!(
        "a player on each transport joined and cleared two rooms, among {} broken connections",
        broken.len() + 1
    ))
}
