//! Challenges: who may begin one, what its wounds and its win change, and the way back from it.

use hollow_shared::{
    Name, Ticks,
    combat::Challenge,
    protocol::{
        Companion,
        roads::{Foe, RoadNews},
    },
    saga::Side,
    world::Cell,
};

use super::Context;
use crate::{
    ids::PlayerId,
    players::{Move, NO_PARTY},
    roads::{Attempt, RoadState, Stake},
    rooms::{ArenaId, Place},
};

/// How long heroes stay in a challenge's arena after it, to see its end.
const AFTERMATH: Ticks = Ticks::from_seconds(2.5);
/// An ending's credits name this many heroes at most, and this many in one message.
const MAX_CREDITS: usize = 200;
const CREDITS_A_MESSAGE: usize = 10;

/// The challenge that members of a party are fighting in a cell, if another can join it.
pub(super) fn of_party(roads: &RoadState, cell: Cell, party: u64) -> Option<(ArenaId, Foe)> {
    let mut attempts = roads.attempts_in(cell).filter(|_| party != NO_PARTY);
    let (arena, attempt) = attempts.find(|(_, attempt)| attempt.party == party && attempt.ended_at.is_none())?;
    Some((arena, attempt.stake.foe()))
}

/// Whether a hero can fight a foe of their room now, for their own sake or their party's.
pub(super) fn is_open_to(cx: &Context, id: PlayerId, foe: Foe) -> bool {
    let Some(hero) = cx.hero(id) else { return false };
    let sheet = hero.sheet();
    let is_free =
        !hero.is_held() && !sheet.is_fallen() && cx.rooms.room(sheet.cell).is_some_and(|room| !sheet.owes(room));
    is_free
        && !cx.config.peaceful
        && (joinable(cx, id, foe).is_some() || stake(cx, &sheet.name, sheet.cell, foe).is_some())
}

/// The arena in which a hero is to fight a foe: their party's, or else a new one.
pub(super) fn find_arena(cx: &mut Context, id: PlayerId, foe: Foe) -> Option<ArenaId> {
    let sheet = cx.sheet(id)?;
    let (name, cell, party) = (sheet.name.clone(), sheet.cell, sheet.standing.party);
    let stake = stake(cx, &name, cell, foe);
    let arena = match joinable(cx, id, foe) {
        Some(arena) => arena,
        None => {
            let stake = stake.clone()?;
            let challenge = challenge_for(cx, cell, &stake);
            cx.roads.add_attempt(cell, Attempt { stake, challenge, party, entitled: Vec::new(), ended_at: None })
        }
    };
    let attempt = cx.roads.attempts.get_mut(&arena)?;
    let is_entitled = match (&attempt.stake, stake) {
        (Stake::Ring(fought), Some(Stake::Ring(own))) => *fought == own,
        (_, own) => own.is_some(),
    };
    attempt.entitled.extend(is_entitled.then_some(name));
    Some(arena)
}

/// Locks a hero who has just entered an arena into its challenge, if it has one. Returns the overlord's taunt, if any.
pub(super) fn begin(cx: &mut Context, place: Place, name: &Name) -> Option<RoadNews> {
    let attempt = cx.roads.attempts.get(&place.arena)?;
    cx.rooms.challenge(place, &attempt.challenge, cx.config.seed)?;
    (attempt.stake.foe() == Foe::Lieutenant).then_some(())?;
    let (overlord, taunt) = cx.roads.live.begin_attempt(name, place.cell());
    Some(RoadNews::Taunt(overlord, taunt))
}

/// Passes a wound of a lieutenant on to its seal. If that breaks it, every party that is fighting for it wins.
pub(crate) fn wound(cx: &mut Context, place: Place, share: f32) -> Option<()> {
    let Stake::Seal { worth } = cx.roads.attempts.get(&place.arena)?.stake else { return None };
    let name = &cx.rooms.hero(place)?.sheet().name;
    cx.roads.live.wound(name, place.cell(), share, worth).then_some(())?;
    cx.rooms.set_barrier(place.cell(), cx.writes);
    for (arena, _) in
        cx.roads.attempts_in(place.cell()).filter(|(_, attempt)| matches!(attempt.stake, Stake::Seal { .. }))
    {
        cx.rooms.active_mut(arena).into_iter().for_each(|active| active.end_challenge());
    }
    Some(())
}

/// Rewards the heroes of a challenge that has just been won.
pub(crate) fn win(cx: &mut Context, arena: ArenaId) -> Option<()> {
    let attempt = cx.roads.attempts.get_mut(&arena)?;
    attempt.ended_at = Some(cx.now);
    let (stake, entitled) = (attempt.stake.clone(), std::mem::take(&mut attempt.entitled));
    for id in cx.rooms.players_in(arena).collect::<Vec<_>>() {
        let Some(sheet) = cx.players.get(id).and_then(|player| player.sheet_mut(cx.rooms)) else { continue };
        let roads = &mut cx.roads.live;
        let mut news = vec![RoadNews::Won(stake.foe())];
        match &stake {
            _ if !entitled.contains(&sheet.name) => {}
            Stake::Seal { .. } => {}
            Stake::Echo => roads.reward_for_seal(&sheet.name, arena.cell),
            Stake::Shade { owner, grave } => {
                sheet.add_draft_of(&grave.boons);
                roads.beat_shade(&sheet.name, owner, grave);
            }
            &Stake::Ring(ring) => {
                roads.end_ring(&sheet.name, ring);
                let names = roads.credits(ring);
                news.push(RoadNews::Ending { ring, heroes: names.len() as u32 });
                let shown = &names[..names.len().min(MAX_CREDITS)];
                news.extend(shown.chunks(CREDITS_A_MESSAGE).map(|names| RoadNews::Credits(names.into())));
            }
        }
        news.into_iter().for_each(|news| cx.notify_when_stored(id, news.into()));
    }
    Some(())
}

/// Brings heroes back from the challenges that have ended, and forgets those that everyone has left. One who has
/// fallen stays until there is somebody to revive them.
pub(crate) fn close_ended(cx: &mut Context) {
    let Context { roads, rooms, players, now, .. } = cx;
    roads.attempts.retain(|&arena, attempt| {
        let Some(active) = rooms.active(arena) else { return false };
        if !active.arena().is_fighting() && now.since(*attempt.ended_at.get_or_insert(*now)) >= AFTERMATH {
            let has_company = rooms.active(arena.cell.into()).is_some();
            for id in rooms.players_in(arena) {
                let Some(player) = players.get_mut(id) else { continue };
                if has_company || player.hero(rooms).is_some_and(|hero| !hero.sheet().is_fallen()) {
                    player.request_move(Move::Return);
                }
            }
        }
        true
    });
}

/// The arena in which a hero's party is fighting that foe of their room.
fn joinable(cx: &Context, id: PlayerId, foe: Foe) -> Option<ArenaId> {
    let sheet = cx.sheet(id)?;
    let (arena, _) = of_party(cx.roads, sheet.cell, sheet.standing.party).filter(|found| found.1 == foe)?;
    let active = cx.rooms.active(arena)?.arena();
    (active.is_fighting() && active.heroes().len() < Companion::MAX).then_some(arena)
}

/// What a hero would fight a foe of their room for. None if it is not there, or they have nothing left to win from it.
fn stake(cx: &Context, name: &Name, cell: Cell, foe: Foe) -> Option<Stake> {
    let roads = &cx.roads.live;
    match foe {
        Foe::Lieutenant if roads.seal(cell)?.broken_at.is_none() => {
            Some(Stake::Seal { worth: roads.lieutenant_worth(cell) })
        }
        Foe::Lieutenant => (!roads.is_rewarded_for(name, cell)).then_some(Stake::Echo),
        Foe::Shade => {
            let (owner, grave) =
                roads.grave(cell).filter(|(_, grave)| grave.beaten_by.iter().all(|win| win.0 != *name))?;
            Some(Stake::Shade { owner: owner.clone(), grave: grave.clone() })
        }
        Foe::LastBoss => roads.last_fight_for(name).filter(|_| cell == Cell::ORIGIN).map(Stake::Ring),
    }
}

fn challenge_for(cx: &Context, cell: Cell, stake: &Stake) -> Challenge {
    let content = cx.config.content.tables();
    match stake {
        Stake::Seal { .. } | Stake::Echo => {
            let mut challenge = Challenge::new(cx.roads.live.overlord(cell).1.lieutenant, cell.depth());
            challenge.might = match cx.roads.last_saga {
                Some((_, Side::Heroes)) => content.rules.roads.might_after_win,
                Some(_) => content.rules.roads.might_after_loss,
                None => 1.0,
            };
            challenge
        }
        Stake::Shade { grave, .. } => {
            let mut challenge = Challenge::new(content.story.shade, cell.depth());
            challenge.boons = grave.boons.iter().filter_map(|&key| Some(content.power_named(key)?.0)).collect();
            challenge
        }
        Stake::Ring(depth) => Challenge::new(content.story.last_boss, *depth),
    }
}
