//! The rooms in memory: which are loaded, which have heroes in them, and the tick of those that do.

mod active_room;
mod appearance;
mod arrival;
mod frames;
mod outbox;
mod place;
mod status;

pub(crate) use active_room::{ActiveRoom, Occupants};
pub(crate) use appearance::Appearance;
pub(crate) use arrival::Arrival;
pub(crate) use frames::Viewer;
use hollow_shared::{
    Name, NameChange, Seed, Tick,
    combat::{ActorId, Challenge, Encounter, Hero, Scene},
    prefetch,
    recording::Recording,
    saga::Overlord,
    world::{Cell, Room},
};
pub(crate) use outbox::RoomOutbox;
pub(crate) use place::{ArenaId, Place};
use rustc_hash::FxHashSet;
pub(crate) use status::StatusContext;

use crate::{
    config::RealmConfig,
    ids::{PlayerId, Table},
    storage::{Commit, PendingWrites},
    workers::Workers,
};

const ROOMS_PER_JOB: usize = 16;

/// A room in memory. A player is in it, next to it, or on the way to it.
#[derive(Debug)]
pub(crate) struct LoadedRoom {
    room: Room,
    /// The commit barrier for everyone in the room.
    barrier: Commit,
    /// The commit that stores the room's first clear. Neighbouring rooms see it as uncleared until that is durable.
    first_clear: Commit,
}

impl LoadedRoom {
    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn barrier(&self) -> Commit {
        self.barrier
    }
}

#[derive(Debug, Default)]
struct StepJob {
    outbox: RoomOutbox,
    /// The rooms whose frames must wait until the realm has handled their outboxes.
    uncaptured: Vec<ArenaId>,
    scene: Scene,
}

#[derive(Debug, Default)]
pub(crate) struct Rooms {
    loaded: Table<Cell, LoadedRoom>,
    /// The arenas that have heroes in them.
    active: Table<ArenaId, ActiveRoom>,
    /// Whether fights are recorded.
    is_recording: bool,
    /// The recordings of finished fights, until they are taken.
    recordings: Vec<Recording>,
    /// The arenas that a hero has left since [`Rooms::deactivate_empty`].
    left: Vec<ArenaId>,
    /// The outputs and the working space of the parallel jobs, and of [`Rooms::unload_distant`].
    jobs: Vec<StepJob>,
    near: FxHashSet<Cell>,
}

/// Queries.
impl Rooms {
    pub fn loaded(&self, cell: Cell) -> Option<&LoadedRoom> {
        self.loaded.get(&cell)
    }

    pub fn room(&self, cell: Cell) -> Option<&Room> {
        self.loaded(cell).map(LoadedRoom::room)
    }

    /// A room's commit barrier. A room that is not loaded has nothing to wait for.
    pub fn barrier(&self, cell: Cell) -> Commit {
        self.loaded(cell).map(LoadedRoom::barrier).unwrap_or_default()
    }

    pub fn active(&self, arena: ArenaId) -> Option<&ActiveRoom> {
        self.active.get(&arena)
    }

    pub fn hero(&self, place: Place) -> Option<&Hero> {
        self.active(place.arena)?.arena().hero(place.actor)
    }

    pub fn hero_mut(&mut self, place: Place) -> Option<&mut Hero> {
        self.active.get_mut(&place.arena)?.hero_mut(place.actor)
    }

    pub fn hero_mut_with_room(&mut self, place: Place) -> Option<(&mut Hero, &Room)> {
        let hero = self.active.get_mut(&place.arena)?.hero_mut(place.actor)?;
        Some((hero, &self.loaded.get(&place.cell())?.room))
    }

    pub fn player_at(&self, arena: ArenaId, actor: ActorId) -> Option<PlayerId> {
        self.active(arena)?.player_of(actor)
    }

    /// The players in an arena, in order of arrival.
    pub fn players_in(&self, arena: ArenaId) -> impl Iterator<Item = PlayerId> {
        self.active(arena).into_iter().flat_map(ActiveRoom::players)
    }

    pub fn loaded_count(&self) -> usize {
        self.loaded.len()
    }

    pub fn fight_count(&self) -> usize {
        self.active.values().filter(|room| room.arena().is_fighting()).count()
    }
}

/// Loading and saving.
impl Rooms {
    /// Returns whether a room is loaded. If it is not, asks the store for it.
    pub fn ensure_loaded(&self, cell: Cell, writes: &mut PendingWrites) -> bool {
        let is_loaded = self.loaded.contains_key(&cell);
        if !is_loaded {
            writes.load_room(cell);
        }
        is_loaded
    }

    /// Asks for the rooms behind a room's exits, so that they are ready before a hero gets there.
    pub fn preload_neighbours(&self, cell: Cell, writes: &mut PendingWrites) {
        for neighbour in self.room(cell).into_iter().flat_map(neighbours) {
            self.ensure_loaded(neighbour, writes);
        }
    }

    /// Adds a room that the store has read. If it is loaded already, the copy in memory stays.
    pub fn insert(&mut self, room: Room) {
        let loaded = LoadedRoom { room, barrier: Commit::default(), first_clear: Commit::default() };
        self.loaded.entry(loaded.room.cell).or_insert(loaded);
    }

    /// Replaces a loaded room with the store's repair of it. Returns the arenas that have changed with it.
    ///
    /// The store checks a room when it is first asked for, so most repairs come before anyone has entered. But a repair
    /// can spread to a neighbour that has heroes in it.
    pub fn apply_repair(&mut self, mut repaired: Room) -> Vec<ArenaId> {
        let Some(loaded) = self.loaded.get_mut(&repaired.cell) else { return Vec::new() };
        // The room may have been cleared since the batch was submitted.
        repaired.cleared_by = std::mem::take(&mut loaded.room.cleared_by);
        loaded.room = repaired.clone();
        let mut changed = Vec::new();
        for (&arena, active) in self.active.iter_mut().filter(|(arena, _)| arena.cell == repaired.cell) {
            active.apply_repair(&repaired);
            changed.push(arena);
        }
        changed
    }

    pub fn change_name(&mut self, change: &NameChange) {
        change.apply_to_all(self.loaded.values_mut().flat_map(|loaded| &mut loaded.room.cleared_by));
    }

    /// Unloads each room that has no hero in it or next to it, and no change that waits for the disk.
    pub fn unload_distant(&mut self, writes: &PendingWrites) {
        let occupied = self.active.keys().filter_map(|arena| self.loaded.get(&arena.cell)).map(LoadedRoom::room);
        self.near.clear();
        self.near.extend(occupied.flat_map(|room| neighbours(room).chain([room.cell])));
        self.loaded.retain(|cell, loaded| self.near.contains(cell) || !writes.is_durable(loaded.barrier));
    }

    /// Delays all messages to everyone in a room until what has happened so far is on disk.
    ///
    /// This is only for the events of a fight. A request must set the player's own barrier, or it would delay others.
    pub fn set_barrier(&mut self, cell: Cell, writes: &mut PendingWrites) {
        let barrier = writes.request_commit();
        self.loaded.entry(cell).and_modify(|loaded| loaded.barrier = barrier);
    }

    /// Sets a room's barrier for a clear, and saves the `winners` if it is the first. Returns who cleared it first.
    pub fn record_clear(
        &mut self,
        cell: Cell,
        winners: impl Iterator<Item = Name>,
        writes: &mut PendingWrites,
    ) -> Option<Vec<Name>> {
        let loaded = self.loaded.get_mut(&cell)?;
        if !loaded.room.is_cleared() {
            loaded.room.cleared_by = winners.collect();
            loaded.first_clear = writes.save_room(cell);
        }
        loaded.barrier = writes.request_commit();
        Some(loaded.room.cleared_by.clone())
    }
}

/// Entering, leaving and the tick.
impl Rooms {
    /// Puts a hero into a room, and makes the room active if it was empty. Returns None if it is not loaded.
    pub fn enter(&mut self, arena: ArenaId, arrival: Arrival, config: &RealmConfig, now: Tick) -> Option<Place> {
        let room = &self.loaded.get(&arena.cell)?.room;
        let world_seed = config.seed;
        let active = self
            .active
            .entry(arena)
            .or_insert_with(|| ActiveRoom::new(arena, room, world_seed.at(arena.cell).mix(now.0), config.content));
        let actor = active.enter(arrival, room, self.is_recording.then_some(world_seed));
        Some(Place { arena, actor })
    }

    /// Locks a hero who is in a room into its fight.
    pub fn engage(&mut self, place: Place, world_seed: Seed) -> Option<()> {
        let room = &self.loaded.get(&place.cell())?.room;
        let recording_seed = self.is_recording.then_some(world_seed);
        self.active.get_mut(&place.arena)?.engage(place.actor, Encounter::of(room)?, room, recording_seed);
        Some(())
    }

    /// Locks a hero into the challenge of their arena.
    pub fn challenge(&mut self, place: Place, challenge: &Challenge, world_seed: Seed) -> Option<()> {
        let room = &self.loaded.get(&place.cell())?.room;
        let recording_seed = self.is_recording.then_some(world_seed);
        self.active.get_mut(&place.arena)?.challenge(place.actor, challenge, room, recording_seed);
        Some(())
    }

    /// Takes a hero out of their room. An empty room stays active until [`Rooms::deactivate_empty`].
    pub fn leave(&mut self, place: Place) -> Option<Hero> {
        self.left.push(place.arena);
        self.active.get_mut(&place.arena)?.leave(place.actor)
    }

    pub fn active_mut(&mut self, arena: ArenaId) -> Option<&mut ActiveRoom> {
        self.active.get_mut(&arena)
    }

    /// Runs one tick of every active room, and returns their merged outboxes. Then call [`Rooms::capture_remaining`].
    pub fn step(
        &mut self,
        workers: &Workers,
        overlord: Overlord,
        snapshot_every: u64,
        players: &impl Occupants,
    ) -> RoomOutbox {
        workers.run(self.active.as_mut_slice(), ROOMS_PER_JOB, &mut self.jobs, |rooms, job| {
            rooms.values().for_each(prefetch);
            rooms.values().flat_map(ActiveRoom::players).for_each(|player| players.prefetch(player));
            let mut rooms = rooms.iter_mut().peekable();
            while let Some((&arena, room)) = rooms.next() {
                rooms.peek().into_iter().for_each(|(_, next)| next.prefetch());
                let before = job.outbox.changes();
                room.step(overlord, players, &mut job.outbox);
                if job.outbox.changes() == before {
                    room.capture_frame(snapshot_every, players, &mut job.scene);
                } else {
                    job.uncaptured.push(arena);
                }
            }
        });
        let mut merged = RoomOutbox::default();
        for StepJob { outbox, .. } in &mut self.jobs {
            merged.append(outbox);
            self.recordings.append(&mut outbox.recordings);
        }
        merged
    }

    /// Drops the arena of each room that everyone has left, which ends any fight in it.
    pub fn deactivate_empty(&mut self) {
        for arena in self.left.drain(..) {
            if self.active.get(&arena).is_some_and(ActiveRoom::is_empty) {
                self.recordings.extend(self.active.swap_remove(&arena).and_then(ActiveRoom::into_recording));
            }
        }
    }

    /// Captures the frames of the few rooms in which something has happened that must be stored before it is shown.
    pub fn capture_remaining(&mut self, snapshot_every: u64, players: &impl Occupants) {
        for StepJob { uncaptured, scene, .. } in &mut self.jobs {
            for arena in uncaptured.drain(..) {
                if let Some(room) = self.active.get_mut(&arena) {
                    room.capture_frame(snapshot_every, players, scene);
                }
            }
        }
    }
}

/// Recordings of fights.
impl Rooms {
    pub fn start_recording(&mut self) {
        self.is_recording = true;
    }

    pub fn take_recordings(&mut self) -> Vec<Recording> {
        std::mem::take(&mut self.recordings)
    }

    /// The recording so far of the unfinished fight that began last.
    pub fn recording_so_far(&self) -> Option<Recording> {
        let recorded = self.active.values().filter_map(|room| Some((room.recorder()?, room.arena())));
        let (recorder, arena) = recorded.min_by_key(|(recorder, _)| recorder.length())?;
        Some(recorder.clone().finish(arena))
    }
}

/// The cells that a room's exits lead to.
fn neighbours(room: &Room) -> impl Iterator<Item = Cell> {
    room.sockets.iter().filter_map(|way| room.cell.step(way))
}
