//! A solo world in a browser, kept in IndexedDB. `../host.rs` has the same items, and their docs.

use std::path::{Path, PathBuf};

use hollow_common::Error;
use hollow_net::client::Session;
use hollow_shared::{Name, Seed, recording::Recording};
use hollow_solo::{SoloWorld, Storage, StorageError};
use hollow_store::{Manifest, Unsaved, export::ExportedWorld};
use wasm_bindgen::JsCast;

use super::{
    job::Job,
    saved_worlds::name_of,
    setup::{GameSetup, Invitation},
};
use crate::platform::page_script::{self, Pending, ScriptError, StoredWorld, new_record};

pub const AVAILABLE: bool = true;
pub const CAN_INVITE: bool = false;

// Browsers have stored only this format. A later one must migrate their records in `read_stored`.
const _: () = assert!(hollow_migrations::CURRENT == 4);

pub struct Host(SoloWorld);

impl Host {
    pub fn migrated(&self) -> Option<&Path> {
        None
    }

    pub fn players(&self) -> usize {
        1
    }

    pub fn latest_recording(&self) -> Option<Recording> {
        self.0.latest_recording()
    }

    /// Never true, since a failure of the storage ends the session instead.
    pub fn has_stopped(&self) -> bool {
        false
    }

    pub fn stop(self) -> Result<(), Error> {
        match self.0.stop() {
            Ok(()) | Err(StorageError::TakenOver) => Ok(()),
            Err(StorageError::Failed(cause)) => Err(Error::world(format!(
                "the browser could not save ({cause}); the world is as you last saw it. Free some space, and try again"
            ))),
        }
    }
}

impl Storage for StoredWorld {
    fn save(&mut self, changes: Unsaved) {
        let records = changes.writes.into_iter().map(|(key, value)| new_record(key, value));
        let set_aside = changes.set_aside.into_iter().map(|damage| new_record(damage.key, Some(damage.value)));
        StoredWorld::save(self, records.collect(), set_aside.collect());
    }

    fn is_saved(&self) -> Result<bool, StorageError> {
        if self.is_taken_over() {
            return Err(StorageError::TakenOver);
        }
        self.failure().map_or(Ok(StoredWorld::is_saved(self)), |cause| Err(StorageError::Failed(cause)))
    }
}

pub fn open(setup: GameSetup, _: bool) -> Job<(Option<Host>, Option<bool>)> {
    let GameSetup::Solo { world, seed, speed } = setup else {
        return Job::polling(|| Some(Err(Error::usage("a browser cannot host a world"))));
    };
    let pending = page_script::open_world(&name_of(&world), &header_of(Manifest::new(seed.map(Seed))));
    let start = move |(stored, world): (StoredWorld, ExportedWorld)| match (world.manifest.seed.0, seed) {
        (own, Some(asked)) if own != asked => Err(Error::usage(format!("this world's seed is {own}, and not {asked}"))),
        _ => Ok((Some(Host(SoloWorld::open(world, speed, Box::new(stored)))), None)),
    };
    Job::polling(move || pending.is_done().then(|| read_stored(&pending).and_then(start)))
}

pub fn connect(host: &Host, name: Name, _: PathBuf) -> Session {
    host.0.join(name)
}

pub fn invitation(_: &Host) -> Option<Invitation> {
    None
}

/// A manifest as it is stored: the export of a world with no records.
pub(super) fn header_of(manifest: Manifest) -> String {
    String::from_utf8_lossy(&ExportedWorld { manifest, records: Default::default() }.to_bytes()).into_owned()
}

/// The world that the script has finished reading. One of a later format is refused.
pub(super) fn read_stored(pending: &Pending) -> Result<(StoredWorld, ExportedWorld), Error> {
    let stored: StoredWorld = pending.result().map_err(storage_error)?.unchecked_into();
    let manifest = ExportedWorld::read(stored.header().as_bytes(), "the saved world")?.manifest;
    let records = stored.take_records().iter().map(|record| (record.key(), record.value())).collect();
    Ok((stored, ExportedWorld { manifest, records }))
}

pub(super) fn storage_error(cause: ScriptError) -> Error {
    Error::world(format!("the browser's storage failed: {}", cause.message()))
}
