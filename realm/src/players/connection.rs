//! One connection as the realm sees it: its inputs, what its client knows, and the messages that wait for the disk.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use hollow_shared::{
    Name, Tick, Ticks,
    combat::{Arena, Hero, Input},
    prefetch,
    protocol::{
        Charted, Companion, Entered, Inputs, MAX_MESSAGE_BYTES, Notice, PartyWait, RunSummary, Status, Visit, encode,
    },
    world::Room,
};

use super::{
    effect::Effect,
    input_buffer::InputBuffer,
    output::FlushOutput,
    permissions::Permissions,
    sent::{Sent, SentRoads, changed},
    snapshot_queue::SnapshotQueue,
};
use crate::{
    ids::ConnectionId,
    rooms::{Place, Rooms, StatusContext, Viewer},
    storage::{Commit, PendingWrites},
};

/// The most bytes that a notice with a list takes before its first entry.
pub(crate) const MAX_LIST_HEADER_BYTES: usize = 16;
/// How often the rooms beyond the exits are looked at, while the hero's status stays the same.
const DETAILS_EVERY: Ticks = Ticks(30);

/// When a flush happens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlushClock {
    pub now: Tick,
    pub snapshot_every: u64,
    pub is_paused: bool,
}

/// Each tick reads every connection, so what is large and seldom needed is boxed.
#[derive(Debug)]
pub(crate) struct Connection {
    id: ConnectionId,
    /// The revision of the protocol that the client knows.
    revision: u32,
    pub permissions: Permissions,
    /// The job that steps the player's room takes from it, while other jobs read the players. Nobody waits for the lock.
    inputs: Mutex<InputBuffer>,
    visit: Visit,
    /// When this visit began, by the room's clock.
    arrived: Tick,
    /// The newest frame that the client has confirmed.
    acknowledged: Tick,
    /// The newest frame that was queued for the client.
    last_frame: Tick,
    /// The last status that was queued for the client.
    last_status: Box<Status>,
    sent: Box<Sent>,
    /// Before this tick of the realm, the room cannot have a newer frame.
    next_frame_at: Tick,
    /// The frame at which the neighbouring rooms and the run's summary are next compared.
    next_check: Tick,
    /// Whether the client has not yet been told of the roads' sites in this room.
    pub lacks_sites: bool,
    /// The other members of the player's party.
    party: Vec<Companion>,
    /// If `party` is not yet sent, the commit that it waits for. In the outbox, it would delay all behind it.
    party_barrier: Option<Commit>,
    /// The rooms of the hero's map that are not yet sent. The last one goes next.
    unsent_chart: Vec<Charted>,
    /// Whether the client wants the snapshots for the Citadel's spectators.
    is_watching: bool,
    /// Whether the client has all of the saga's news so far.
    follows_saga: bool,
    /// The commit that the next notice or snapshot waits for. It only grows, so messages keep their order.
    barrier: Commit,
    outbox: VecDeque<(Commit, Notice)>,
    snapshots: SnapshotQueue,
}

/// Inputs and visits.
impl Connection {
    pub fn new(id: ConnectionId) -> Connection {
        Connection {
            id,
            revision: 1,
            permissions: Permissions::default(),
            inputs: Mutex::default(),
            visit: Visit::default(),
            arrived: Tick(0),
            acknowledged: Tick(0),
            last_frame: Tick(0),
            last_status: Box::default(),
            sent: Box::default(),
            next_frame_at: Tick(0),
            next_check: Tick(0),
            lacks_sites: true,
            party: Vec::new(),
            party_barrier: None,
            unsent_chart: Vec::new(),
            is_watching: false,
            follows_saga: false,
            barrier: Commit::default(),
            outbox: VecDeque::new(),
            snapshots: SnapshotQueue::default(),
        }
    }

    pub fn id(&self) -> ConnectionId {
        self.id
    }

    pub fn set_revision(&mut self, revision: u32) {
        self.revision = revision;
    }

    /// Whether the client can show a party's chat and its waits, the exits' previews and the summary of a run.
    pub fn knows_revision_2(&self) -> bool {
        self.revision >= 2
    }

    pub fn viewer(&mut self) -> Viewer {
        let last_input = self.inputs_mut().last_taken();
        Viewer { visit: self.visit, arrived: self.arrived, last_input, acknowledged: self.acknowledged }
    }

    pub fn visit(&self) -> Visit {
        self.visit
    }

    pub fn acknowledged(&self) -> Tick {
        self.acknowledged
    }

    pub fn receive_inputs(&mut self, packet: &Inputs) {
        let is_current_visit = packet.visit == self.visit;
        if is_current_visit {
            self.acknowledged = self.acknowledged.max(packet.snapshot.min(self.last_frame));
        }
        self.inputs_mut().receive(packet, is_current_visit);
    }

    /// Takes this tick's inputs, in order. Call it once a tick.
    pub fn take_inputs(&self) -> [Option<Input>; 2] {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).take_due()
    }

    fn inputs_mut(&mut self) -> &mut InputBuffer {
        self.inputs.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a visit to a room, and returns the message that the caller must send about it.
    ///
    /// Frames up to `stale_frame` are never sent, since they may not show the hero.
    pub fn begin_visit(
        &mut self,
        hero: &Hero,
        arena: &Arena,
        room: Room,
        status: Status,
        stale_frame: Tick,
    ) -> Entered {
        self.visit = self.visit.next();
        self.arrived = arena.now();
        self.acknowledged = Tick(0);
        self.last_frame = stale_frame;
        self.inputs_mut().cancel_interactions();
        // The client forgets these with the room.
        self.sent.exits.clear();
        self.sent.roads.sites = None;
        self.lacks_sites = true;
        self.next_frame_at = Tick(0);
        self.sent.waiting = PartyWait::default();
        self.next_check = Tick(0);
        let mut entered = Entered::new(self.visit, hero, arena, room);
        entered.last_input = self.inputs_mut().last_taken();
        entered.status = status.clone();
        *self.last_status = status;
        entered
    }

    pub fn sent_roads(&mut self) -> &mut SentRoads {
        &mut self.sent.roads
    }

    pub fn last_frame(&self) -> Tick {
        self.last_frame
    }

    pub fn set_last_frame(&mut self, frame: Tick) {
        self.last_frame = frame;
    }
}

/// The Citadel's audience.
impl Connection {
    pub fn is_watching(&self) -> bool {
        self.is_watching
    }

    pub fn set_watching(&mut self, is_watching: bool) {
        self.is_watching = is_watching;
    }

    pub fn follows_saga(&self) -> bool {
        self.follows_saga
    }

    pub fn set_follows_saga(&mut self, follows_saga: bool) {
        self.follows_saga = follows_saga;
    }
}

/// Sending.
impl Connection {
    pub fn barrier(&self) -> Commit {
        self.barrier
    }

    /// Delays every notice and snapshot that is queued from now on, until `commit` is on disk.
    pub fn wait_for(&mut self, commit: Commit) {
        self.barrier = self.barrier.max(commit);
    }

    /// Queues a notice behind all earlier ones.
    pub fn send(&mut self, notice: Notice) {
        if !self.permissions.ignores(&notice) {
            self.outbox.push_back((self.barrier, notice));
        }
    }

    /// Queues a notice that must also wait until `commit` is on disk.
    pub fn send_after(&mut self, commit: Commit, notice: Notice) {
        self.wait_for(commit);
        self.send(notice);
    }

    /// Queues a status behind `commit`, if it differs from the last one.
    pub fn update_status(&mut self, commit: Commit, status: Status) {
        if status != *self.last_status {
            *self.last_status = status.clone();
            self.next_check = Tick(0);
            self.send_after(commit, Notice::Status(status));
        }
    }

    /// Sends a party that has changed, once `commit` is on disk. Does nothing while the last change still waits.
    pub fn update_party(&mut self, commit: Commit, party: Vec<Companion>) {
        if self.party_barrier.is_none() && self.party != party {
            self.party = party;
            self.party_barrier = Some(commit);
        }
    }

    /// Whether the client has been sent all this of its party, or cannot show the rest.
    pub fn knows_party<'a>(
        &self,
        party: impl Iterator<Item = Companion>,
        absent: impl Iterator<Item = &'a Name>,
        waiting: &PartyWait,
    ) -> bool {
        party.eq(self.party.iter().cloned())
            && (!self.knows_revision_2() || (absent.eq(&self.sent.absent) && *waiting == self.sent.waiting))
    }

    /// Queues the party's absent members and its wait for cards, each if it has changed.
    pub fn update_party_details(&mut self, absent: Vec<Name>, waiting: PartyWait) {
        if !self.knows_revision_2() {
            return;
        }
        let absent = changed(&mut self.sent.absent, absent).map(Notice::Absent);
        let waiting = changed(&mut self.sent.waiting, waiting).map(Notice::Waiting);
        absent.into_iter().chain(waiting).for_each(|notice| self.send(notice));
    }

    /// Sends the hero's map, one message with each snapshot while the outbox is empty.
    pub fn set_chart(&mut self, chart: Vec<Charted>) {
        self.unsent_chart = chart;
    }

    /// Has the processor fetch what [`Connection::queue_room_update`] will read.
    pub(super) fn prefetch_update(&self, place: Place, rooms: &Rooms, now: Tick) {
        if now >= self.next_frame_at {
            prefetch(&*self.last_status);
            rooms.active(place.arena).into_iter().for_each(|room| room.prefetch_for_snapshots());
        }
    }

    /// Queues the status and a snapshot if the room has a new frame. A paused game has none, and sends only the status.
    pub(super) fn queue_room_update(
        &mut self,
        place: Place,
        context: StatusContext,
        clock: FlushClock,
        output: &mut FlushOutput,
    ) {
        let FlushClock { now, snapshot_every, is_paused } = clock;
        if now < self.next_frame_at && !is_paused {
            return;
        }
        let Some(active) = context.rooms.active(place.arena) else { return };
        let has_new_frame = active.latest_frame() > self.last_frame;
        if !has_new_frame && !is_paused {
            return;
        }
        let Some(loaded) = context.rooms.loaded(place.cell()) else { return };
        let Some(hero) = active.arena().hero(place.actor) else { return };
        self.wait_for(loaded.barrier());
        if has_new_frame && self.outbox.is_empty() {
            self.send_chart_part();
        }
        let is_check_due = is_paused || active.latest_frame() >= self.next_check;
        if !self.last_status.describes(hero, active.arena())
            || (is_check_due && !context.has_current_exits(&self.last_status, hero, loaded.room()))
        {
            self.update_status(loaded.barrier(), context.status(hero, active.arena(), loaded.room()));
        }
        if active.latest_frame() >= self.next_check {
            self.next_check = active.latest_frame() + DETAILS_EVERY;
            if self.knows_revision_2() {
                self.update_details(hero, loaded.room(), context);
            }
        }
        if !is_paused {
            if let Some(snapshot) = active.snapshot(hero, self.viewer(), &mut output.scratch) {
                if self.snapshots.is_empty() && context.writes.is_durable(self.barrier) {
                    output.snapshots.push(self.id, snapshot);
                } else {
                    self.snapshots.push(self.barrier, snapshot.to_vec());
                }
            }
            self.last_frame = active.latest_frame();
            let age = active.arena().now().since(self.last_frame);
            self.next_frame_at = Tick((now.0 + snapshot_every).saturating_sub(age.0.into()));
        }
    }

    /// Moves each notice and snapshot whose commit is on disk to `output`.
    pub(super) fn release_durable(&mut self, writes: &PendingWrites, output: &mut FlushOutput) {
        if self.party_barrier.take_if(|commit| writes.is_durable(*commit)).is_some() {
            self.send(Notice::Party(self.party.clone()));
        }
        while let Some((_, notice)) = self.outbox.pop_front_if(|(commit, _)| writes.is_durable(*commit)) {
            output.effects.push(Effect::Notice(self.id, notice));
        }
        while let Some(snapshot) = self.snapshots.pop_durable(writes) {
            output.snapshots.push(self.id, &snapshot);
        }
    }

    /// Queues the exits' previews and the run's summary, if changed. A fight delays all but the first summary.
    fn update_details(&mut self, hero: &Hero, room: &Room, context: StatusContext) {
        let is_fighting = hero.is_held() && !hero.sheet().is_fallen();
        if !is_fighting && !context.exit_previews(room).eq(self.sent.exits.iter().cloned()) {
            self.sent.exits = context.exit_previews(room).collect();
            self.send(Notice::Exits(self.sent.exits.clone()));
        }
        if (!is_fighting || self.sent.run.is_none())
            && let Some(run) = changed(&mut self.sent.run, Some(RunSummary::of(hero.sheet()))).flatten()
        {
            self.send(Notice::Run(run));
        }
    }

    /// Queues as much more of the hero's map as fits in one message.
    fn send_chart_part(&mut self) {
        let mut rooms = Vec::new();
        let mut bytes = MAX_LIST_HEADER_BYTES;
        while let Some(room) = self.unsent_chart.pop_if(|room| {
            bytes += encode(room).len();
            bytes <= MAX_MESSAGE_BYTES
        }) {
            rooms.push(room);
        }
        if !rooms.is_empty() {
            self.send(Notice::Charted(rooms));
        }
    }
}
