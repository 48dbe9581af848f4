//! Handles what the rooms report after a tick: exits, deaths, clears, loot and interactions.

use hollow_shared::{
    combat::{ActorId, Outcome},
    protocol::Notice,
};

use crate::{
    actions::{
        Context, challenges,
        travel::{self, ExitCounts},
        wins,
    },
    citadel::Citadel,
    ids::PlayerId,
    rooms::{ArenaId, Place, RoomOutbox},
    social::leaderboard::Leaderboard,
};

/// The parts of the realm that an outcome can change.
pub(super) struct OutcomeHandler<'a, 'cx> {
    pub cx: &'a mut Context<'cx>,
    pub citadel: &'a mut Citadel,
    pub leaderboard: &'a mut Leaderboard,
    pub exits: &'a mut ExitCounts,
}

impl OutcomeHandler<'_, '_> {
    pub fn handle_all(&mut self, outbox: RoomOutbox) {
        for (arena, entry) in outbox.meddling {
            self.cx.notify_room(arena, &Notice::Meddled(entry));
        }
        for (id, sheet) in outbox.bystanders {
            if let Some(player) = self.cx.players.get_mut(id) {
                player.set_safe_sheet(sheet);
            }
        }
        for (arena, outcome) in outbox.outcomes {
            self.handle(arena, outcome);
        }
        for (id, shards) in outbox.recovered_piles {
            self.cx.notify_when_stored(id, Notice::Recovered(shards));
        }
    }

    /// Returns None if the hero has left the room since, and then does no more.
    fn handle(&mut self, arena: ArenaId, outcome: Outcome) -> Option<()> {
        let cell = arena.cell;
        let cx = &mut *self.cx;
        match outcome {
            Outcome::Exit(actor, way) => travel::request_exit(cx, cx.rooms.player_at(arena, actor)?, way, self.exits),
            Outcome::Fell(actor) => {
                cx.rooms.set_barrier(cell, cx.writes);
                let id = cx.rooms.player_at(arena, actor)?;
                cx.players.get_mut(id)?.count_run_time(cx.rooms, true);
                cx.notify_when_stored(id, Notice::Fell(cell));
            }
            Outcome::Revived(actor) => self.handle_revival(Place { arena, actor })?,
            Outcome::Lit(actor) => cx.notify_when_stored(cx.rooms.player_at(arena, actor)?, Notice::Lit(cell)),
            Outcome::Wounded(actor, share) => challenges::wound(cx, Place { arena, actor }, share)?,
            Outcome::Cleared(_) if arena.is_challenge() => challenges::win(cx, arena)?,
            Outcome::Cleared(winners) => self.handle_clear(arena, &winners)?,
            Outcome::Looted(actor, item) => {
                cx.rooms.set_barrier(cell, cx.writes);
                cx.notify_when_stored(cx.rooms.player_at(arena, actor)?, Notice::Looted(item));
            }
            Outcome::Found(actor, find) => {
                cx.notify_when_stored(cx.rooms.player_at(arena, actor)?, Notice::Found(find))
            }
            Outcome::Interacted(actor) => self.handle_interaction(Place { arena, actor })?,
            _ => {}
        }
        Some(())
    }

    /// Takes the hero through the portal or lights the brazier, whichever is in reach.
    fn handle_interaction(&mut self, place: Place) -> Option<()> {
        let id = self.cx.rooms.player_at(place.arena, place.actor)?;
        let (hero, room) = self.cx.rooms.hero_mut_with_room(place).filter(|(hero, _)| !hero.is_held())?;
        let sheet = hero.sheet_mut();
        if room.is_at_portal(sheet.position) {
            self.citadel.enter(self.cx, id);
            return Some(());
        }
        let before = sheet.clone();
        if sheet.light(room) {
            if *sheet == before {
                // Lighting it again changes nothing, so it costs no commit.
                self.cx.notify(id, Notice::Lit(place.cell()));
            } else {
                self.cx.notify_when_stored(id, Notice::Lit(place.cell()));
            }
        }
        Some(())
    }

    /// A hero who is revived outside the fight that they owe must still win it, unless their party just has.
    fn handle_revival(&mut self, place: Place) -> Option<()> {
        let cx = &mut *self.cx;
        cx.rooms.set_barrier(place.cell(), cx.writes);
        let id = cx.rooms.player_at(place.arena, place.actor)?;
        cx.players.get_mut(id)?.count_run_time(cx.rooms, false);
        if cx.config.peaceful || place.arena.is_challenge() || !cx.rooms.hero(place)?.is_visitor() {
            return Some(());
        }
        if wins::share_after_revival(cx, id, place) {
            self.leaderboard.record_clear(cx, id);
            return Some(());
        }
        let hero = cx.rooms.hero(place)?;
        if !hero.sheet().owes(cx.rooms.room(place.cell())?) {
            return Some(());
        }
        // What they had when they fell is stored already, so quitting the new fight must not take it back. A hero who
        // has struck on this very tick is held, and has the right safe sheet.
        if !hero.is_held() {
            let player = cx.players.get_mut(id)?;
            let mut safe_sheet = hero.sheet().clone();
            safe_sheet.cell = player.safe_sheet().cell;
            safe_sheet.position = player.safe_sheet().position;
            player.set_safe_sheet(safe_sheet);
        }
        cx.rooms.engage(place, cx.config.seed)
    }

    fn handle_clear(&mut self, arena: ArenaId, winners: &[ActorId]) -> Option<()> {
        let cx = &mut *self.cx;
        let winners: Vec<PlayerId> = winners.iter().filter_map(|&actor| cx.rooms.player_at(arena, actor)).collect();
        winners.iter().for_each(|&id| self.leaderboard.record_clear(cx, id));
        wins::record(cx, arena.cell, &winners)
    }
}
