//! Moves heroes from one room to another.

use glam::Vec2;
use hollow_shared::{
    combat::{Encounter, Hero},
    progress::{Deal, Shards, Sheet},
    protocol::{Denial, Notice, roads::RoadNews},
    world::{Cell, Direction},
};

use super::{Context, challenges, deals, road_requests, wins};
use crate::{
    ids::PlayerId,
    players::Move,
    rooms::{Arrival, StatusContext},
};

/// Counts the doors and stairs that heroes take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ExitCounts {
    pub taken: u64,
    /// Those that led to a room that was not yet loaded.
    pub waited: u64,
}

/// A hero who is between two rooms.
struct Departure {
    hero: Hero,
    /// The room whose fight they abandoned, if they have.
    abandoned: Option<Cell>,
    /// The shards of the pile that they took along.
    recovered: Option<Shards>,
    /// What the waygates took of the pile that their new one has replaced.
    given: Shards,
}

/// Starts a move. Returns false, and does nothing, if the hero is in no room or has a move pending already.
pub(crate) fn request_move(cx: &mut Context, id: PlayerId, new_move: Move) -> bool {
    cx.players.get_mut(id).is_some_and(|player| player.request_move(new_move))
}

/// Starts a move through a door or a stair, and counts it.
pub(crate) fn request_exit(cx: &mut Context, id: PlayerId, way: Direction, counts: &mut ExitCounts) {
    if let Some(player) = cx.players.get_mut(id)
        && let Some(place) = player.place()
        && player.request_move(Move::Exit(way))
    {
        counts.taken += 1;
        counts.waited += u64::from(place.cell().step(way).is_some_and(|next| cx.rooms.loaded(next).is_none()));
    }
}

/// Handles the unstuck command, which sends a hero to their checkpoint.
pub(crate) fn request_unstuck(cx: &mut Context, id: PlayerId) {
    let now = cx.real_time();
    let Some(player) = cx.players.get_mut(id) else { return };
    if player.hero(cx.rooms).is_none_or(|hero| hero.is_held() || hero.sheet().is_fallen()) {
        cx.notify(id, Notice::Denied(Denial::InFight));
    } else if player.rate_limits().allows_unstuck(now) {
        player.request_move(Move::Unstuck);
    } else {
        cx.notify(id, Notice::Denied(Denial::TooSoon));
    }
}

/// Carries out each pending move whose room is loaded, and cancels each that the rules do not allow.
///
/// Returns the players who have shared a party's win by arriving.
pub(crate) fn run_pending_moves(cx: &mut Context) -> Vec<PlayerId> {
    let mut winners = Vec::new();
    let moves: Vec<_> = cx.players.unsettled().filter_map(|(id, player)| Some((id, player.pending_move()?))).collect();
    for (id, pending_move) in moves {
        if let Some(cell) = destination(cx, id, pending_move) {
            if cx.rooms.ensure_loaded(cell, cx.writes) && move_hero(cx, id, pending_move, cell) == Some(true) {
                winners.push(id);
            }
        } else if let Some(player) = cx.players.get_mut(id) {
            player.cancel_move();
        }
    }
    winners
}

/// Takes a hero out of their room, and tells the others there.
pub(crate) fn leave_room(cx: &mut Context, id: PlayerId) -> Option<Hero> {
    let is_standing = !cx.hero(id)?.sheet().is_fallen();
    let player = cx.players.get_mut(id)?;
    player.count_run_time(cx.rooms, is_standing);
    let place = player.leave_room()?;
    let hero = cx.rooms.leave(place);
    cx.notify_room(place.arena, &Notice::Parted(place.actor));
    hero
}

/// Starts a visit: tells a player which room their hero is in, and who is there.
pub(crate) fn send_room(cx: &mut Context, id: PlayerId, via: Option<Direction>) -> Option<()> {
    let player = cx.players.get_mut(id)?;
    let place = player.place()?;
    let connection = player.connection_mut()?;
    let loaded = cx.rooms.loaded(place.cell())?;
    let active = cx.rooms.active(place.arena)?;
    let arena = active.arena();
    let hero = arena.hero(place.actor)?;

    let context = StatusContext { rooms: cx.rooms, writes: cx.writes, peaceful: cx.config.peaceful };
    let status = context.status(hero, arena, loaded.room());
    let mut entered = connection.begin_visit(hero, arena, loaded.room().clone(), status, active.latest_frame());
    entered.via = via;
    connection.send_after(loaded.barrier(), Notice::Entered(Box::new(entered)));
    for hero in arena.heroes() {
        connection.send(Notice::Met(hero.id(), hero.sheet().name.clone()));
    }
    let crest = connection.sent_roads().career.look;
    cx.rooms.active_mut(place.arena)?.set_crest(place.actor, crest);
    Some(())
}

/// Where a move leads. None if the rules do not allow it at this moment.
fn destination(cx: &Context, id: PlayerId, pending_move: Move) -> Option<Cell> {
    let player = cx.players.get(id)?;
    let Some(hero) = player.hero(cx.rooms) else {
        return Some(if let Move::Teleport(cell) = pending_move { cell } else { player.safe_sheet().cell });
    };
    let sheet = hero.sheet();
    match pending_move {
        Move::Join => None,
        Move::Exit(_) | Move::Unstuck | Move::Friend(_) if hero.is_held() || sheet.is_fallen() => None,
        Move::Exit(way) => cx.rooms.room(sheet.cell)?.aperture(way).and(sheet.cell.step(way)),
        Move::Restart => sheet.is_fallen().then_some(sheet.checkpoint.cell),
        Move::Afresh => (sheet.cell == Cell::ORIGIN && !sheet.is_fallen()).then_some(Cell::ORIGIN),
        Move::Unstuck => Some(sheet.checkpoint.cell),
        Move::Fare(cell) => deals::check(cx, id, Deal::Travel(cell)).ok().map(|()| cell),
        Move::Friend(cell) => sheet.is_at_checkpoint().then_some(cell),
        Move::Gate(cell) => road_requests::check_travel(cx, id, cell).ok().map(|()| cell),
        Move::Challenge(foe) => challenges::is_open_to(cx, id, foe).then_some(sheet.cell),
        Move::Return => (!hero.is_held()).then_some(sheet.cell),
        Move::Teleport(cell) => Some(cell),
    }
}

/// Moves a hero to `cell`, whose room must be loaded. Returns whether they share their party's win there.
fn move_hero(cx: &mut Context, id: PlayerId, pending_move: Move, cell: Cell) -> Option<bool> {
    if pending_move == Move::Fare(cell) {
        // `destination` has just checked that the hero can pay.
        deals::apply(cx, id, Deal::Travel(cell)).ok();
    }
    let arena =
        if let Move::Challenge(foe) = pending_move { challenges::find_arena(cx, id, foe)? } else { cell.into() };
    let Departure { hero, abandoned, recovered, given } = take_hero(cx, id, pending_move)?;
    let name = cx.players.get(id)?.name().clone();
    let mut arrival = plan_arrival(cx, id, hero, pending_move, cell)?;
    let room = cx.rooms.room(cell)?;
    let shares_win = !is_within_room(pending_move) && cx.parties.claim_win(arrival.hero.sheet(), room, cx.now);
    if shares_win {
        arrival.hero.sheet_mut().share_win(room);
        arrival.encounter = None;
        cx.players.get_mut(id)?.wait_for(cx.writes.request_commit());
    }
    let place = cx.rooms.enter(arena, arrival, cx.config, cx.now)?;
    let taunt = challenges::begin(cx, place, &name);
    let via = if let Move::Exit(way) = pending_move { Some(way) } else { None };
    cx.players.get_mut(id)?.enter_room(place, via, cx.rooms.active(arena)?.arena().now());

    for other in cx.rooms.players_in(arena).filter(|&other| other != id) {
        cx.players.notify(other, Notice::Met(place.actor, name.clone()), cx.rooms);
    }
    send_room(cx, id, via);
    taunt.into_iter().for_each(|taunt| cx.notify(id, taunt.into()));
    if shares_win {
        wins::announce_share(cx, id, cell);
    }
    if let Some(fight) = abandoned.filter(|_| pending_move == Move::Join) {
        cx.notify(id, Notice::Retreated(fight));
    }
    if let Some(shards) = recovered {
        cx.notify(id, Notice::Recovered(shards));
    }
    if given.0 > 0 {
        cx.notify(id, RoadNews::GavePile(given).into());
    }
    cx.writes.add_to_chart(name, cell);
    cx.rooms.preload_neighbours(cell, cx.writes);
    Some(shares_win)
}

/// Takes a hero out of their room, or makes one from their safe sheet, and starts the new run if the move has one.
fn take_hero(cx: &mut Context, id: PlayerId, pending_move: Move) -> Option<Departure> {
    let hero = leave_room(cx, id);
    let player = cx.players.get_mut(id)?;
    if let Some(hero) = &hero {
        // The player still waits for the events of the room that they left. Those in the new room do not.
        player.wait_for(cx.rooms.barrier(hero.sheet().cell));
    }
    let mut hero = hero.unwrap_or_else(|| Hero::new(player.safe_sheet().clone()));
    *hero.sheet_mut() = player.sheet_on_leaving(&hero);
    let abandoned = hero.sheet_mut().log.abandoned.take();
    let is_voluntary =
        matches!(pending_move, Move::Exit(_) | Move::Unstuck | Move::Fare(_) | Move::Friend(_) | Move::Gate(_));
    let recovered = if is_voluntary { take_pile_along(hero.sheet_mut()) } else { None };
    let mut given = Shards(0);
    let must_be_stored = match pending_move {
        Move::Restart => {
            let sheet = hero.sheet();
            cx.roads.live.bury(sheet);
            if let Some(replaced) = sheet.pile.filter(|_| sheet.shards.0 > 0) {
                given = cx.roads.live.give_lost_pile(&sheet.name, replaced);
            }
            hero.sheet_mut().restart()
        }
        Move::Afresh => hero.sheet_mut().begin_afresh(),
        _ => recovered.is_some() || !player.was_ever_saved(),
    };
    if must_be_stored {
        player.wait_for(cx.writes.request_commit());
    }
    player.set_safe_sheet(hero.sheet().clone());
    Some(Departure { hero, abandoned, recovered, given })
}

/// Whether a move only changes the arena.
fn is_within_room(pending_move: Move) -> bool {
    matches!(pending_move, Move::Challenge(_) | Move::Return)
}

/// Gives a hero the pile in the room that they are leaving, so that picking a card cannot strand it. Returns its shards.
fn take_pile_along(sheet: &mut Sheet) -> Option<Shards> {
    let pile = sheet.pile.take_if(|pile| pile.cell == sheet.cell)?;
    sheet.shards += pile.shards;
    Some(pile.shards)
}

/// Works out where in the room a hero appears, and whether they must fight there.
fn plan_arrival(cx: &Context, player: PlayerId, mut hero: Hero, pending_move: Move, cell: Cell) -> Option<Arrival> {
    let room = cx.rooms.room(cell)?;
    let sheet = hero.sheet_mut();
    let position = match pending_move {
        Move::Exit(way) => room.arrival(way.opposite()),
        Move::Teleport(_) | Move::Unstuck | Move::Fare(_) | Move::Friend(_) | Move::Gate(_) => {
            room.arrival(Direction::South)
        }
        Move::Join | Move::Restart | Move::Afresh | Move::Challenge(_) | Move::Return => room.footing(sheet.position),
    };
    let facing = match pending_move {
        Move::Exit(way) if way.is_vertical() => -position,
        Move::Exit(way) => way.heading(),
        Move::Challenge(_) | Move::Return => -position,
        _ => Vec2::NEG_Y,
    };
    let can_fight = !cx.config.peaceful && !sheet.is_fallen() && !is_within_room(pending_move);
    let encounter = Encounter::of(room).filter(|_| can_fight && sheet.owes(room));
    sheet.arrive(cell);
    Some(Arrival { player, hero, position, facing, encounter })
}
