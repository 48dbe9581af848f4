//! Two members of a party share a fight and take its exit together. A third, who comes just too late, shares their win.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    progress::Card,
    protocol::{PartyRequest, Request, Scope, Status},
    world::{Cell, Direction::East},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

const ADA: usize = 0;
const BRAM: usize = 1;
const CLEO: usize = 2;
const STRANGER: usize = 3;
/// An exit waits for 10 s of the game's clock. Any faster, and one stall of a busy machine could use that up.
const MAX_SPEED: u32 = 3;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let (first, second) = (Cell::try_from([1, 0, 0])?, Cell::try_from([2, 0, 0])?);
    test_server.setup.speed = test_server.setup.speed.map(|speed| speed.min(MAX_SPEED));
    test_server.start()?;
    let bots = ["Ada", "Bram", "Cleo", "stranger"].map(|role| test_server.new_bot(role, None));
    let mut group = BotGroup::new(bots.into_iter().collect::<Result<Vec<_>>>()?);
    group.finish("the players to join", 0)?;
    form_party(&mut group)?;

    go_east(&mut group.bots[ADA], first);
    go_east(&mut group.bots[BRAM], first);
    group.until("two members to be in one fight", SECONDS_A_ROOM, |bots| {
        bots[..CLEO].iter().all(|bot| is(bot, |status| status.held))
    })?;
    chat_across_rooms(&mut group)?;
    group.until("both to win it", SECONDS_A_ROOM, |bots| bots[..CLEO].iter().all(|bot| bot.log.cleared == [first]))?;
    let credited = group.bots[ADA].view().context("Ada dropped out")?.room().cleared_by.len();
    ensure!(credited == 2, "the first clear names {credited} heroes, and not the two who fought");

    go_east(&mut group.bots[CLEO], first);
    group.until("the late member to come in", 60, |bots| bots[CLEO].cell() == Some(first))?;
    let has_card = is(&group.bots[CLEO], |status| status.owed == 1 && !status.fighting);
    ensure!(has_card, "a member who came just after the win got a second fight, or no card");

    group.bots.iter_mut().for_each(|bot| bot.pilot = None);
    group.bots[CLEO].pick(Card::Blade, None);
    group.bots[ADA].pick(Card::Blade, Some(East));
    group.until("the first picker to wait for the one who is choosing", 60, |bots| {
        let wait = bots[BRAM].view().map(|view| view.waiting());
        wait.is_some_and(|wait| (wait.choosing.len(), wait.leaving.len()) == (1, 1)) || bots[ADA].cell() == Some(second)
    })?;
    ensure!(group.bots[ADA].cell() == Some(first), "the first picker's exit did not wait");
    group.bots[BRAM].pick(Card::Blade, Some(East));
    group.until("both to go on", 60, |bots| bots[..CLEO].iter().all(|bot| bot.cell() == Some(second)))?;
    let [(ada_at, ada_tick), (bram_at, bram_tick)] = [ADA, BRAM].map(|index| group.bots[index].log.arrival);
    ensure!(ada_tick == bram_tick, "the two came in on ticks {} and {}", ada_tick.0, bram_tick.0);
    ensure!((0.8..1.5).contains(&ada_at.distance(bram_at)), "the two came in at {ada_at} and {bram_at}");
    ensure!(group.bots[STRANGER].log.heard.is_empty(), "a stranger heard the party's chat");
    Ok("two members shared a fight, waited, and came in side by side; a third shared their win and their chat".into())
}

fn form_party(group: &mut BotGroup) -> Result<()> {
    let host = group.bots[ADA].name.clone();
    for member in [BRAM, CLEO] {
        let name = group.bots[member].name.clone();
        group.bots[ADA].request(Request::Party(PartyRequest::Invite(name)));
        group.until("an invitation", 0, |bots| {
            bots[member].session().is_some_and(|session| session.atlas().invitation().is_some())
        })?;
        group.bots[member].request(Request::Party(PartyRequest::Accept(host.clone())));
    }
    group.until("the party to form", 0, |bots| {
        bots[ADA].session().is_some_and(|session| session.atlas().party().len() == 2)
    })
}

fn chat_across_rooms(group: &mut BotGroup) -> Result<()> {
    group.bots[CLEO].request(Request::Say { scope: Scope::Party, text: "wait for me".into() });
    group.until("the party to hear a member in another room", 0, |bots| {
        bots[..STRANGER].iter().all(|bot| bot.log.heard == ["wait for me"])
    })
}

/// Sends a bot to the next room, where it fights and picks no card.
fn go_east(bot: &mut Bot, room: Cell) {
    bot.pilot = Some(Pilot::along([East]));
    bot.leaves_card_in = Some(room);
}

fn is(bot: &Bot, fact: impl Fn(&Status) -> bool) -> bool {
    bot.view().is_some_and(|view| fact(view.status()))
}
