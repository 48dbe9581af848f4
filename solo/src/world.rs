//! Runs the realm from its player's frames, and passes packets between the two in memory.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use hollow_common::timestamp::Timestamp;
use hollow_net::{
    client::{Failure, Link, Session, open_local_session},
    wire::channels::{RELIABLE, UNRELIABLE, bundle, effect_message, server_channels, unbundle},
};
use hollow_realm::{ConnectionId, Realm, RealmConfig, RunState};
use hollow_shared::{
    Name, TICKS_PER_SECOND,
    protocol::{Reason, decode},
    recording::Recording,
};
use hollow_store::{MemoryDatabase, export::ExportedWorld, queries};
use renet::RenetClient;

use crate::storage::{SavingStore, Storage, StorageError};

const PLAYER: ConnectionId = ConnectionId(1);
/// A longer frame means that the tab was hidden or the machine asleep. The world does not make up that time.
const MAX_FRAME: Duration = Duration::from_secs(1);

/// A running solo world.
pub struct SoloWorld(Arc<Mutex<State>>);

struct State {
    realm: Realm,
    store: SavingStore,
    /// The realm's end of the channels.
    channels: RenetClient,
    /// Real time that has passed, and is not yet enough for a tick.
    unused_time: Duration,
    last_recording: Option<Recording>,
}

impl SoloWorld {
    /// Opens a world whose records are of the current format, and are already in `storage`.
    pub fn open(world: ExportedWorld, speed: u32, storage: Box<dyn Storage>) -> SoloWorld {
        let seed = world.manifest.seed;
        let database = MemoryDatabase::new(seed, world.records);
        let Ok(history) = queries::history(&database);
        let config = RealmConfig {
            name: String::new(),
            motd: String::new(),
            content: Default::default(),
            seed,
            speed,
            peaceful: false,
            solo: true,
        };
        let mut realm = Realm::new(config, history);
        realm.start_recording();
        let store = SavingStore::new(database, storage);
        let state =
            State { realm, store, channels: server_channels(), unused_time: Duration::ZERO, last_recording: None };
        SoloWorld(Arc::new(Mutex::new(state)))
    }

    /// Starts the player's session. The world runs only while that is updated.
    pub fn join(&self, name: Name) -> Session {
        let mut state = self.state();
        state.channels = server_channels();
        state.realm.join(PLAYER, name);
        open_local_session(Box::new(SoloWorld(self.0.clone())))
    }

    /// The recording so far of the current fight, or else of the last one.
    pub fn latest_recording(&self) -> Option<Recording> {
        let state = self.state();
        state.realm.recording_so_far().or_else(|| state.last_recording.clone())
    }

    /// Gives the storage all that is unsaved, and does not wait for it. Fails if the storage had already failed.
    pub fn stop(self) -> Result<(), StorageError> {
        let State { realm, store, .. } = &mut *self.state();
        store.waits_for_storage = false;
        realm.shut_down();
        while realm.step(store)? != RunState::Stopped {}
        store.error().map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Runs one tick, and gives the player what it sends.
    fn tick(&mut self, period: Duration, player: &mut RenetClient) -> Result<(), Failure> {
        self.realm.step(&mut self.store).map_err(|error| match error {
            StorageError::TakenOver => Failure::Refused(Reason::Replaced),
            StorageError::Failed(_) => Failure::Refused(Reason::StorageFailed),
        })?;
        self.last_recording = self.realm.take_recordings().pop().or(self.last_recording.take());
        self.channels.update(period);
        for (channel, bytes) in self.realm.drain_effects().map(|effect| effect_message(&effect)) {
            self.channels.send_message(channel, bytes);
        }
        bundle(&mut self.channels).iter().for_each(|payload| unbundle(player, payload));
        Ok(())
    }
}

impl Link for SoloWorld {
    fn receive(&mut self, renet: &mut RenetClient, elapsed: Duration) -> Result<(), Failure> {
        renet.set_connected();
        let mut state = self.state();
        let period = Duration::from_secs(1) / (TICKS_PER_SECOND * state.realm.config().speed);
        state.realm.set_time(Timestamp::now().0.unsigned_abs());
        state.unused_time += if elapsed > MAX_FRAME { period } else { elapsed };
        while let Some(left) = state.unused_time.checked_sub(period) {
            state.unused_time = left;
            state.tick(period, renet)?;
        }
        if renet.is_disconnected() || state.channels.is_disconnected() { Err(Failure::Lost) } else { Ok(()) }
    }

    fn send(&mut self, renet: &mut RenetClient) {
        let State { realm, channels, .. } = &mut *self.state();
        bundle(renet).iter().for_each(|payload| unbundle(channels, payload));
        while let Some(bytes) = channels.receive_message(RELIABLE) {
            decode(&bytes).into_iter().for_each(|request| realm.request(PLAYER, request));
        }
        while let Some(bytes) = channels.receive_message(UNRELIABLE) {
            decode(&bytes).iter().for_each(|inputs| realm.inputs(PLAYER, inputs));
        }
    }

    fn silence(&self) -> Duration {
        Duration::ZERO
    }
}
