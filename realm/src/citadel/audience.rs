//! What the Citadel's spectators and guests are sent on each tick.

use hollow_shared::{
    combat::Hero,
    protocol::{Notice, Status},
    saga::{Broadcast, BroadcastMessages, Saga},
};

use crate::{
    actions::Context,
    ids::PlayerId,
    players::{Effect, Players},
    rooms::Viewer,
    storage::Commit,
};

/// Lists the connected spectators and guests. Everyone else misses this tick's news, and must catch up later.
pub(super) fn collect(players: &mut Players) -> Vec<PlayerId> {
    let mut audience = Vec::new();
    let mut gone = Vec::new();
    for (id, player) in players.unsettled() {
        let Some(connection) = player.connection() else { continue };
        if player.guest().is_some() || connection.is_watching() {
            audience.push(id);
        } else if connection.follows_saga() {
            gone.push(id);
        }
    }
    for id in gone {
        players.connection_mut(id).into_iter().for_each(|connection| connection.set_follows_saga(false));
    }
    audience
}

/// A read-only view of the saga, to make messages from.
#[derive(Clone, Copy)]
pub(super) struct SagaFeed<'a> {
    pub saga: &'a Saga,
    pub broadcast: &'a Broadcast,
}

impl SagaFeed<'_> {
    /// Sends this tick's news, or all news so far to a newcomer. A spectator also gets the snapshots.
    pub fn send_update(self, players: &mut Players, id: PlayerId, update: &BroadcastMessages) {
        let Some(connection) = players.connection_mut(id) else { return };
        if connection.follows_saga() {
            update.news.iter().for_each(|news| connection.send(Notice::Saga(news.clone())));
        } else {
            connection.set_follows_saga(true);
            self.broadcast.catch_up(self.saga).into_iter().for_each(|news| connection.send(Notice::Saga(news)));
        }
        if connection.is_watching() {
            let to = connection.id();
            players.send_now(update.snapshots.iter().map(|bytes| Effect::SpectatorSnapshot(to, bytes.clone())));
        }
    }

    /// Sends a guest their floor if it has changed, or else their status and a snapshot if there is a new frame.
    pub fn send_guest_view(self, cx: &mut Context, id: PlayerId) -> Option<()> {
        let (guest, connection) = cx.players.get_mut(id)?.connected_guest_mut()?;
        let hero = self.saga.guest(guest.id)?;
        let plan = self.saga.plan();
        let floor = (plan.floor, plan.revision);
        let latest_frame = self.broadcast.newest();
        if guest.shown_floor.replace(floor) != Some(floor) {
            let arena = self.saga.arena();
            let stale_frame = latest_frame.max(arena.now());
            let mut entered = connection.begin_visit(hero, arena, plan.room(), self.guest_status(hero), stale_frame);
            entered.citadel = true;
            connection.send(Notice::Entered(Box::new(entered)));
        } else if latest_frame > connection.last_frame() && cx.writes.is_durable(connection.barrier()) {
            connection.update_status(Commit::default(), self.guest_status(hero));
            connection.set_last_frame(latest_frame);
            let Viewer { visit, arrived, last_input, acknowledged } = connection.viewer();
            let snapshot = self.broadcast.guest_snapshot(self.saga, guest.id, visit, last_input, acknowledged, arrived);
            let to = connection.id();
            cx.players.send_now(snapshot.map(|bytes| Effect::Snapshot(to, bytes)));
        }
        Some(())
    }

    /// Leaves out what exists only in the Spiral: cards, the pile, the shop and the room's objective.
    fn guest_status(self, hero: &Hero) -> Status {
        let mut status = Status::of(hero, self.saga.arena());
        status.offer = None;
        status.loadout.offer = None;
        status.pile = None;
        status.trading = false;
        status.objective = None;
        status
    }
}
