//! A solo world with the real session and the hero AI, in simulated time.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use hollow_net::{
    client::{Failure, Session, SessionState},
    wire::channels::connection_config,
};
use hollow_shared::{
    Seed,
    brain::Pilot,
    protocol::{Notice, Reason},
    world::Cell,
};
use hollow_store::{Manifest, Unsaved, export::ExportedWorld};
use renet::RenetClient;

use super::*;

const FRAME: Duration = Duration::from_millis(33);

#[derive(Default)]
struct Disk {
    records: BTreeMap<Vec<u8>, Vec<u8>>,
    queued: Vec<Unsaved>,
    error: Option<StorageError>,
}

/// Saves only when the test says so.
#[derive(Clone, Default)]
struct SlowStorage(Arc<Mutex<Disk>>);

impl Storage for SlowStorage {
    fn save(&mut self, changes: Unsaved) {
        self.0.lock().unwrap().queued.push(changes);
    }

    fn is_saved(&self) -> Result<bool, StorageError> {
        let disk = self.0.lock().unwrap();
        disk.error.clone().map_or(Ok(disk.queued.is_empty()), Err)
    }
}

impl SlowStorage {
    fn finish_saving(&self) {
        let Disk { records, queued, .. } = &mut *self.0.lock().unwrap();
        for (key, value) in queued.drain(..).flat_map(|changes| changes.writes) {
            match value {
                Some(value) => records.insert(key, value),
                None => records.remove(&key),
            };
        }
    }

    /// What a new tab would find, by way of a world file.
    fn reopened(&self) -> Game {
        let records = self.0.lock().unwrap().records.clone();
        let saved = ExportedWorld { manifest: Manifest::new(Some(Seed(42))), records };
        let read = ExportedWorld::read(&saved.to_bytes(), "world.jsonl").unwrap();
        assert_eq!(read, saved);
        Game::open(read)
    }
}

struct Game {
    world: SoloWorld,
    storage: SlowStorage,
    session: Session,
    renet: RenetClient,
    pilot: Pilot,
}

impl Game {
    fn open(saved: ExportedWorld) -> Game {
        let storage = SlowStorage::default();
        storage.0.lock().unwrap().records = saved.records.clone();
        let world = SoloWorld::open(saved, 1, Box::new(storage.clone()));
        let session = world.join("Ada".parse().unwrap());
        let renet = RenetClient::new(connection_config());
        let mut game = Game { world, storage, session, renet, pilot: Pilot::exploring(Seed(1)) };
        game.play_until(|notice| matches!(notice, Notice::Entered(_)));
        game
    }

    fn frame(&mut self, elapsed: Duration) -> Vec<Notice> {
        self.renet.update(elapsed);
        let notices = self.session.update(&mut self.renet, elapsed, |view| self.pilot.input(view));
        self.pilot.take_request().into_iter().for_each(|request| self.session.replica_mut().request(request));
        notices
    }

    /// Plays with a storage that takes twenty frames to save. It returns before the next save.
    fn play_until(&mut self, is_wanted: impl Fn(&Notice) -> bool) {
        for frame in 0..20_000 {
            if self.frame(FRAME).iter().any(&is_wanted) {
                return;
            }
            if frame % 20 == 0 {
                self.storage.finish_saving();
            }
        }
        panic!("the notice never came");
    }

    /// Where the hero is, and how many cards they have won and not yet taken.
    fn hero(&self) -> (Cell, u32) {
        let view = self.session.replica().view().unwrap();
        (view.room().cell, view.status().owed)
    }
}

#[test]
fn a_win_that_the_player_has_seen_survives_closing_the_tab() {
    let mut game = SlowStorage::default().reopened();

    game.play_until(|notice| matches!(notice, Notice::Cleared(..)));

    assert_ne!(game.hero().0, Cell::ORIGIN);
    assert_eq!(game.storage.reopened().hero(), (game.hero().0, 1));
    assert!(game.world.latest_recording().is_some());
}

#[test]
fn leaving_hands_everything_to_the_storage_without_waiting() {
    let mut game = SlowStorage::default().reopened();
    game.play_until(|notice| matches!(notice, Notice::Cleared(..)));
    let Game { world, storage, .. } = game;

    assert_eq!(world.stop(), Ok(()));

    assert!(!storage.is_saved().unwrap());
    storage.finish_saving();
    assert_eq!(storage.reopened().hero().1, 1);
}

#[test]
fn a_storage_that_fails_or_is_taken_over_ends_the_game_and_is_given_nothing_more() {
    let full = StorageError::Failed("full".into());
    for (error, reason) in [(StorageError::TakenOver, Reason::Replaced), (full, Reason::StorageFailed)] {
        let mut game = SlowStorage::default().reopened();
        game.storage.finish_saving();
        game.storage.0.lock().unwrap().error = Some(error.clone());

        (0..100).for_each(|_| drop(game.frame(FRAME)));

        assert_eq!(game.session.state(), &SessionState::Ended(Failure::Refused(reason)));
        assert_eq!(game.world.stop(), Err(error));
        assert!(game.storage.0.lock().unwrap().queued.is_empty());
    }
}

#[test]
fn the_time_that_a_tab_was_hidden_is_not_played() {
    let mut game = SlowStorage::default().reopened();
    game.play_until(|notice| matches!(notice, Notice::Entered(_)));
    let ticks = |game: &Game| game.world.latest_recording().unwrap().length().0;
    let before = ticks(&game);

    game.frame(Duration::from_secs(3600));

    assert_eq!(ticks(&game), before + 1);
    assert_eq!(game.session.state(), &SessionState::Playing);
}

#[test]
fn a_world_file_that_is_cut_short_or_is_something_else_is_refused_with_the_cause() {
    let game = SlowStorage::default().reopened();
    let records = game.storage.0.lock().unwrap().records.clone();
    let file = String::from_utf8(ExportedWorld { manifest: Manifest::new(None), records }.to_bytes()).unwrap();
    let problem = |bytes: &[u8]| ExportedWorld::read(bytes, "a.jsonl").unwrap_err().to_string();

    assert!(problem(file.trim_end().rsplit_once('\n').unwrap().0.as_bytes()).contains("cut short"));
    assert!(problem(&file.as_bytes()[..file.len() - 9]).contains("cut short"));
    assert!(problem(b"").contains("holds no world") && problem(b"PK\x03\x04").contains("zip"));
    let from_notepad = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    assert_eq!(ExportedWorld::read(from_notepad.as_bytes(), "").unwrap().heroes(), ["Ada".parse().unwrap()]);
}
