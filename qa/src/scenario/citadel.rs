//! Two spectators, one of them late, see one saga. A third player goes through the portal, fights and comes home whole.

use anyhow::{Context, Result, ensure};
use hollow_server::net::Session;
use hollow_shared::{
    brain::{Pilot, walk_to},
    combat::Input,
    protocol::Request,
    replica::View,
    saga::SagaReplica,
    world::Direction,
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

/// How far apart two screens may show an actor, in tiles: they are not drawn at quite the same moment.
const TOLERANCE: f32 = 0.5;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let pilot = Some(Pilot::along([Direction::East, Direction::West]));
    let mut group = BotGroup::new([
        test_server.new_bot("early", None)?,
        test_server.new_bot("late", None)?,
        test_server.new_bot("guest", pilot)?,
    ]);
    group.finish("the guest to earn something to lose", 2 * SECONDS_A_ROOM)?;
    group.bots[0].watch();
    group.until("the saga to be under way", 300, |bots| {
        saga_replica(&bots[0]).is_some_and(|seen| seen.lines_received() >= 12)
    })?;
    group.bots[1].watch();
    group.until("both spectators to see the same", 300, |bots| {
        saga_replica(&bots[0]).zip(saga_replica(&bots[1])).is_some_and(agree)
    })?;

    let before = group.bots[2].view().context("the guest dropped out")?.status().clone();
    group.bots[2].pilot = None;
    group.bots[2].steering = Some(to_the_portal);
    group.until("the guest to go in", 120, |bots| bots[2].session().is_some_and(Session::is_guest))?;
    (group.bots[2].pilot, group.bots[2].steering) = (Some(Pilot::along([])), None);
    group.until("the guest to land blows in sight of the spectators", 900, |bots| {
        let is_shown = saga_replica(&bots[1]).and_then(SagaReplica::board).is_some_and(|board| board.guests.len() == 1);
        is_shown
            && bots[2]
                .replica()
                .is_some_and(|replica| replica.accuracy().hits_landed >= bots[2].log.hits_on_entering + 3)
    })?;
    group.bots[2].pilot = None;
    group.bots[2].request(Request::Unstuck);
    group.until("the guest to come home", 60, |bots| bots[2].session().is_some_and(|session| !session.is_guest()))?;

    let after = group.bots[2].view().context("the guest dropped out")?.status();
    let hero = |status: &hollow_shared::protocol::Status| {
        (status.run, status.hp, status.stats, status.shards, status.kit.clone())
    };
    ensure!(hero(after) == hero(&before), "the hero went in as {before:?} and came out as {after:?}");
    Ok("a late spectator saw what an early one did, and a guest fought and came home with their hero intact".into())
}

fn saga_replica(bot: &Bot) -> Option<&SagaReplica> {
    bot.session().map(Session::saga_replica)
}

fn agree((early, late): (&SagaReplica, &SagaReplica)) -> bool {
    let Some(board) = late.board() else { return false };
    let same_floor = |floor| {
        let (ours, theirs) = (early.actors(floor), late.actors(floor));
        let near = ours
            .iter()
            .zip(theirs)
            .all(|(a, b)| (a.id, a.kind, a.hp) == (b.id, b.kind, b.hp) && a.position.distance(b.position) < TOLERANCE);
        late.plan(floor).is_some() && early.plan(floor) == late.plan(floor) && ours.len() == theirs.len() && near
    };
    let same_lines = early.chronicle().rev().take(12).eq(late.chronicle().rev().take(12));
    early.board() == Some(board) && same_lines && !late.actors(board.floor).is_empty() && (0..5).all(same_floor)
}

fn to_the_portal(view: &View) -> Input {
    let arch = view.room().portal_arch().unwrap_or_default();
    walk_to(view, arch).interact(view.room().is_at_portal_arch(view.body().position()))
}
