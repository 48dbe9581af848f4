//! The coordinator: it owns the realm's parts, and runs them in a fixed order on each step.

mod connections;
mod orders;
mod outcomes;
mod queries;

use std::io;

use hollow_shared::{
    Tick, Ticks,
    protocol::{Notice, Reason, SNAPSHOT_EVERY},
    recording::Recording,
    roads::UnixMillis,
    world::Room,
};
pub use queries::{HeroProbe, RoomProbe, Stats};

use self::outcomes::OutcomeHandler;
use crate::{
    actions::{
        Context, challenges, departures,
        road_news::{self, RoadUpdates},
        travel::{self, ExitCounts},
    },
    citadel::Citadel,
    config::RealmConfig,
    event::{EventQueue, RealmEvent},
    players::{Effect, FlushClock, Output, Parties, Players},
    roads::RoadState,
    rooms::{Rooms, StatusContext},
    social::{chat::Chat, leaderboard::Leaderboard, party_updates::PartyUpdates},
    storage::{Batch, Chart, Found, History, PendingWrites, Receipt, Renaming, Store},
    workers::Workers,
};

/// Ticks at normal speed between autosaves. Even with the time of a commit, a crash loses less than a second.
const AUTOSAVE_INTERVAL: u64 = 30;
/// How long, at normal speed, a solo fight goes on without its player's inputs.
const SOLO_SILENCE: Ticks = Ticks::from_seconds(0.75);

/// Whether a realm needs more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// Each step runs a tick.
    Running,
    /// [`Realm::shut_down`] was called. Steps run no more ticks, and only save what is left.
    Saving,
    /// Everything is saved, or the store has failed. Steps do nothing.
    Stopped,
}

/// The authority over one world.
#[derive(Debug)]
pub struct Realm {
    config: RealmConfig,
    state: RunState,
    now: Tick,
    date: UnixMillis,
    is_paused: bool,
    /// When any player's inputs last came.
    last_inputs: Tick,
    snapshot_every: u64,
    players: Players,
    parties: Parties,
    rooms: Rooms,
    roads: RoadState,
    writes: PendingWrites,
    citadel: Citadel,
    workers: Workers,
    party_updates: PartyUpdates,
    chat: Chat,
    leaderboard: Leaderboard,
    events: EventQueue,
    exits: ExitCounts,
    commits: u64,
    rooms_created: u64,
}

/// Borrows a realm's shared parts as a [`Context`]. Unlike a method, it leaves the other fields free to use.
macro_rules! context {
    ($realm:expr) => {
        &mut Context {
            config: &$realm.config,
            now: $realm.now,
            date: $realm.date,
            players: &mut $realm.players,
            parties: &mut $realm.parties,
            rooms: &mut $realm.rooms,
            roads: &mut $realm.roads,
            writes: &mut $realm.writes,
        }
    };
}
use context;

impl Realm {
    /// A realm with no players, and no room loaded.
    pub fn new(config: RealmConfig, history: History) -> Realm {
        let mut parties = Parties::default();
        history.party_members.into_iter().for_each(|(party, name)| parties.add(party, name));
        Realm {
            parties,
            roads: RoadState::new(config.content, history.roads, history.sagas.last()),
            citadel: Citadel::new(config.seed, history.sagas),
            config,
            state: RunState::Running,
            now: Tick(0),
            date: 0,
            events: EventQueue::default(),
            is_paused: false,
            last_inputs: Tick(0),
            snapshot_every: SNAPSHOT_EVERY,
            players: Players::default(),
            rooms: Rooms::default(),
            writes: PendingWrites::default(),
            workers: Workers::default(),
            party_updates: PartyUpdates::default(),
            chat: Chat::default(),
            leaderboard: Leaderboard::new(history.deepest),
            exits: ExitCounts::default(),
            commits: 0,
            rooms_created: 0,
        }
    }

    /// Has that many threads share each step from now on. Their number changes no result.
    pub fn start_threads(&mut self, threads: usize) -> io::Result<()> {
        self.workers = Workers::start(threads)?;
        Ok(())
    }

    /// Polls the store, runs one tick, and submits a batch if one is due. It never waits for the store.
    ///
    /// Call it 60 times a second, multiplied by the speed, and send [`Realm::drain_effects`] after each call.
    ///
    /// # Errors
    ///
    /// If the store fails, the realm stops and saves nothing more. Its last effects tell each player why.
    pub fn step<S: Store>(&mut self, store: &mut S) -> Result<RunState, S::Error> {
        if self.state == RunState::Stopped {
            return Ok(self.state);
        }
        if self.state == RunState::Running || self.is_storing() {
            self.poll(store).inspect_err(|_| self.close(Reason::StorageFailed, RunState::Stopped))?;
        }
        if self.state == RunState::Running {
            self.tick();
        }
        if let Some(batch) = self.take_batch() {
            store.submit(batch);
        }
        if self.state == RunState::Saving && !self.is_storing() {
            self.state = RunState::Stopped;
        }
        Ok(self.state)
    }

    /// Disconnects every player. To save them, call [`Realm::step`] until it returns [`RunState::Stopped`].
    pub fn shut_down(&mut self) {
        if self.state == RunState::Running {
            self.close(Reason::ShuttingDown, RunState::Saving);
        }
    }

    /// Takes what is ready to be sent.
    pub fn drain_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.players.drain_effects()
    }

    /// The same, without allocating: it replaces what `output` holds, and keeps its buffers for later steps.
    pub fn take_output(&mut self, output: &mut Output) {
        self.players.take_output(output);
    }

    /// Sets the date, which decides who has played recently and when a mute ends. Call it before each step.
    pub fn set_time(&mut self, now: UnixMillis) {
        self.date = now;
        self.roads.set_time(now);
    }

    /// Sets the number of ticks from one snapshot to the next.
    pub fn set_snapshot_every(&mut self, ticks: u64) {
        self.snapshot_every = ticks;
    }

    /// Keeps each event from now on, until [`Realm::take_events`] is called.
    pub fn start_events(&mut self) {
        self.events.start();
    }

    /// Takes the events since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<RealmEvent> {
        self.events.take()
    }

    /// Records every fight that begins from now on.
    pub fn start_recording(&mut self) {
        self.rooms.start_recording();
    }

    /// Takes the recordings of the fights that have ended.
    pub fn take_recordings(&mut self) -> Vec<Recording> {
        self.rooms.take_recordings()
    }

    /// The part of [`Realm::step`] that runs one sixtieth of a second of the game.
    pub(crate) fn tick(&mut self) {
        self.now = self.now + Ticks(1);
        let is_held_for_player = self.is_solo_fighter_silent();
        let is_stopped = self.is_paused || is_held_for_player;
        if !is_stopped {
            let overlord = self.citadel.saga().overlord();
            let outbox = self.rooms.step(&self.workers, overlord, self.snapshot_every, &(&self.players, &self.writes));
            let mut handler = OutcomeHandler {
                cx: context!(self),
                citadel: &mut self.citadel,
                leaderboard: &mut self.leaderboard,
                exits: &mut self.exits,
            };
            handler.handle_all(outbox);
            self.citadel.step(context!(self));
        }
        challenges::close_ended(context!(self));
        departures::release_due(context!(self), &mut self.exits);
        for id in travel::run_pending_moves(context!(self)) {
            self.leaderboard.record_clear(context!(self), id);
        }
        if !is_held_for_player {
            self.remove_absent_players();
        }
        self.rooms.deactivate_empty();
        self.rooms.capture_remaining(self.snapshot_every, &(&self.players, &self.writes));
        self.party_updates.send(context!(self), &self.workers);
        if let Some(rows) = self.leaderboard.send_update(context!(self)) {
            self.events.push(RealmEvent::Deepest(rows));
        }
        self.flush();
        self.players.forget_settled();
        if self.now.0.is_multiple_of(AUTOSAVE_INTERVAL * u64::from(self.config.speed)) {
            self.writes.request_autosave();
            if self.roads.live.has_changes() {
                self.writes.request_commit();
            }
            self.rooms.unload_distant(&self.writes);
        }
    }

    /// Gets each player's notices and snapshot ready to send.
    fn flush(&mut self) {
        let context = StatusContext { rooms: &self.rooms, writes: &self.writes, peaceful: self.config.peaceful };
        let roads = RoadUpdates::new(&self.roads, &self.rooms, self.now);
        let clock = FlushClock { now: self.now, snapshot_every: self.snapshot_every, is_paused: self.is_paused };
        for id in self.players.flush(&self.workers, context, clock, |id, player| roads.queue(id, player)) {
            road_news::change_hero(context!(self), id);
        }
    }

    fn poll<S: Store>(&mut self, store: &mut S) -> Result<(), S::Error> {
        if let Some(receipt) = store.poll()? {
            self.stored(receipt);
        }
        while let Some(chart) = store.poll_chart()? {
            self.set_chart(chart);
        }
        Ok(())
    }

    fn set_chart(&mut self, (connection, rooms): Chart) {
        let id = self.players.id_by_connection(connection);
        if let Some(connection) = id.and_then(|id| self.players.connection_mut(id)) {
            connection.set_chart(rooms);
        }
    }

    /// Whether a solo world's only player is in a fight, and their client has stopped. On some systems a hidden window
    /// stops it before it can ask for a pause, and its connection then times out.
    fn is_solo_fighter_silent(&self) -> bool {
        self.config.solo
            && self.players.count() == 1
            && self.now.since(self.last_inputs).0 > SOLO_SILENCE.0 * self.config.speed
            && self.players.iter().all(|(_, player)| player.is_fighting(&self.rooms))
    }

    /// The part of [`Realm::step`] that builds the next batch, if one is due and none is in flight.
    pub(crate) fn take_batch(&mut self) -> Option<Batch> {
        let Realm { players, rooms, writes, workers, .. } = self;
        let rooms = &*rooms;
        let player_count = players.count();
        let mut batch = writes.take_batch(
            self.now,
            player_count,
            |is_autosave, sheets| players.take_unsaved(workers, rooms, is_autosave, sheets),
            |cell| rooms.room(cell),
        )?;
        // With no other batch in flight, nothing that has the old name can still come back from the store.
        for Renaming { change, .. } in &batch.renamings {
            self.change_name_in_memory(change);
            change.apply_to_all(batch.rooms.iter_mut().flat_map(|room| &mut room.cleared_by));
            change.apply_to_all(batch.sagas.iter_mut().flat_map(|saga| &mut saga.guests));
        }
        self.roads.add_to(&mut batch);
        Some(batch)
    }

    /// The part of [`Realm::step`] that takes the receipt for the batch in flight.
    pub(crate) fn stored(&mut self, receipt: Receipt) {
        self.commits += 1;
        self.rooms_created += receipt.created;
        self.writes.mark_durable();
        self.players.mark_durable();
        let events = self.roads.mark_durable();
        road_news::announce(context!(self), &events);
        events.into_iter().for_each(|event| self.events.push(RealmEvent::Road(event)));
        receipt.mended.into_iter().for_each(|room| self.apply_repair(room));
        receipt.rooms.into_iter().for_each(|room| self.rooms.insert(room));
        receipt.charts.into_iter().for_each(|chart| self.set_chart(chart));
        for (id, found) in receipt.heroes {
            let Some(player) = self.players.get_mut(id) else { continue };
            match found {
                Found::Hero(sheet) => {
                    self.parties.add(sheet.standing.party, sheet.name.clone());
                    player.finish_loading(Some(*sheet), self.config.content);
                    player.away_since = Some(self.roads.live.note_seen(player.safe_sheet()));
                }
                Found::Missing => {
                    player.finish_loading(None, self.config.content);
                    self.roads.live.note_seen(player.safe_sheet());
                }
                Found::Damaged => self.disconnect(id, Some(Reason::DamagedHero)),
            }
        }
    }

    /// Takes a room that the store has repaired, and shows it to anyone who is in it.
    pub(crate) fn apply_repair(&mut self, repaired: Room) {
        let cell = repaired.cell;
        for arena in self.rooms.apply_repair(repaired) {
            let Some(room) = self.rooms.room(cell) else { return };
            self.players.notify_room(arena, &Notice::Mended(Box::new(room.clone())), &self.rooms);
            // The repair may have opened an exit.
            self.rooms.preload_neighbours(cell, &mut self.writes);
        }
    }

    /// Disconnects and removes every player, so that the next batch would save all there is.
    fn close(&mut self, reason: Reason, state: RunState) {
        self.state = state;
        for id in self.players.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.disconnect(id, Some(reason));
            self.remove_player(id);
        }
        self.rooms.deactivate_empty();
    }
}

#[cfg(test)]
impl Realm {
    pub(crate) fn config_mut(&mut self) -> &mut RealmConfig {
        &mut self.config
    }

    pub(crate) fn saga(&self) -> &hollow_shared::saga::Saga {
        self.citadel.saga()
    }
}
