//! Two spectators, one of them late, see one saga. A third player goes through the portal, fights and comes home whole.

use anyhow::{Context, Result, ensure};
use hollow_server::net::Session;
use hollow_shared::{brain::Pilot, combat::Input, protocol::Request, replica::View, saga::Theatre, world::Direction};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, venue::Venue};

/// How far apart two screens may show an actor, in tiles: they are not drawn at quite the same moment.
const TOLERANCE: f32 = 0.5;

pub fn play(venue: &mut Venue) -> Result<String> {
    venue.start()?;
    let errand = Some(Pilot::along([Direction::East, Direction::West]));
    let mut crowd =
        Crowd::new([venue.newcomer("early", None)?, venue.newcomer("late", None)?, venue.newcomer("guest", errand)?]);
    crowd.finish("the guest to earn something to lose", 2 * SECONDS_A_ROOM)?;
    crowd.bots[0].watch();
    crowd.until("the saga to be under way", 300, |bots| {
        theatre(&bots[0]).is_some_and(|seen| seen.lines_received() >= 12)
    })?;
    crowd.bots[1].watch();
    crowd.until("both spectators to see the same", 300, |bots| {
        theatre(&bots[0]).zip(theatre(&bots[1])).is_some_and(agree)
    })?;

    let before = crowd.bots[2].view().context("the guest dropped out")?.status().clone();
    crowd.bots[2].pilot = None;
    crowd.bots[2].steering = Some(to_the_portal);
    crowd.until("the guest to go in", 120, |bots| bots[2].session().is_some_and(Session::is_guest))?;
    (crowd.bots[2].pilot, crowd.bots[2].steering) = (Some(Pilot::along([])), None);
    crowd.until("the guest to land blows in sight of the spectators", 900, |bots| {
        let is_shown = theatre(&bots[1]).and_then(Theatre::board).is_some_and(|board| board.guests.len() == 1);
        is_shown
            && bots[2]
                .replica()
                .is_some_and(|replica| replica.accuracy().hits_landed >= bots[2].journal.hits_on_entering + 3)
    })?;
    crowd.bots[2].pilot = None;
    crowd.bots[2].request(Request::Unstuck);
    crowd.until("the guest to come home", 60, |bots| bots[2].session().is_some_and(|session| !session.is_guest()))?;

    let after = crowd.bots[2].view().context("the guest dropped out")?.status();
    let hero = |status: &hollow_shared::protocol::Status| {
        (status.run, status.hp, status.stats, status.shards, status.kit.clone())
    };
    ensure!(hero(after) == hero(&before), "the hero went in as {before:?} and came out as {after:?}");
    Ok("a late spectator saw what an early one did, and a guest fought and came home with their hero intact".into())
}

fn theatre(bot: &Bot) -> Option<&Theatre> {
    bot.session().map(Session::theatre)
}

fn agree((early, late): (&Theatre, &Theatre)) -> bool {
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
    let here = view.body().position();
    // By way of the middle, since the cross between the doors is always clear.
    let goal = view.room().portal().filter(|_| here.x.abs() < 0.4).unwrap_or_default();
    Input::moving((goal - here) * 4.0).interact(view.room().is_at_portal(here))
}
