//! Records what many bots send to a realm, with no sockets and no disk, and plays it again on any number of threads.

use std::{
    convert::Infallible,
    hash::{DefaultHasher, Hash, Hasher},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hollow_realm::{Batch, ConnectionId, Effect, History, Output, Realm, RealmConfig, Receipt, Store};
use hollow_server::stop_on_signal;
use hollow_shared::{
    Name, Seed, TICKS_PER_SECOND,
    brain::Pilot,
    progress::Sheet,
    protocol::{Inputs, Notice, REVISION, Request, decode, encode},
    replica::Replica,
};
use hollow_store::{KeyValueStore, MemoryDatabase, store_batch};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::veterans;

/// The players join over this many ticks, so that their rooms' clocks differ as on a real server.
const JOINING_TICKS: u32 = 60;
/// By then all have joined, and their fights have begun.
pub const WARM_UP_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Serialize, Deserialize)]
pub struct RecordedPlay {
    seed: u64,
    players: u32,
    /// For each tick, an encoded list of what each player sent before it.
    ticks: Vec<Vec<u8>>,
    /// What [`Playback::checksum`] must be at the end.
    pub checksum: u64,
}

#[derive(Serialize, Deserialize)]
enum Message {
    Inputs(Inputs),
    Event(Event),
}

#[derive(Serialize, Deserialize)]
enum Event {
    Join(Name),
    Request(Request),
}

impl RecordedPlay {
    /// Has that many bots play in fours, for that many ticks after the warm-up.
    pub fn record(seed: Seed, players: u32, ticks: u32) -> Result<RecordedPlay> {
        let heroes = veterans::in_fours(seed, players)?;
        let mut world = World::new(seed, &heroes, 1)?;
        let joins_at = |number: u32| number / veterans::PARTY_SIZE % JOINING_TICKS;
        let mut bots: Vec<Bot> = (0..).zip(&heroes).map(|(number, hero)| Bot::new(hero, joins_at(number))).collect();
        let mut recorded = Vec::new();
        for tick in 0..WARM_UP_TICKS + ticks {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            let messages = bots
                .par_iter_mut()
                .enumerate()
                .flat_map_iter(|(number, bot)| bot.play(tick).into_iter().map(move |message| (number as u32, message)));
            world.step(recorded.push_mut(encode(&messages.collect::<Vec<_>>())))?;
            for effect in world.output.effects() {
                if let Effect::Notice(to, notice) = effect {
                    bots[to.0 as usize].notices.push(notice.clone());
                }
            }
            world.output.snapshots().for_each(|(to, bytes)| bots[to.0 as usize].snapshots.push(bytes.into()));
        }
        Ok(RecordedPlay { seed: seed.0, players, ticks: recorded, checksum: world.checksum() })
    }

    /// Starts to play it again, and runs the warm-up.
    pub fn play_back(&self, threads: usize) -> Result<Playback<'_>> {
        let seed = Seed(self.seed);
        let world = World::new(seed, &veterans::in_fours(seed, self.players)?, threads)?;
        let mut playback = Playback { world, ticks: self.ticks.iter(), busy: Duration::ZERO, fights: 0 };
        playback.advance(WARM_UP_TICKS)?;
        Ok(Playback { busy: Duration::ZERO, fights: 0, ..playback })
    }
}

pub struct Playback<'a> {
    world: World,
    ticks: std::slice::Iter<'a, Vec<u8>>,
    /// The time that the realm has taken since the warm-up, without the store's.
    pub busy: Duration,
    /// The fights going on, summed over those ticks.
    pub fights: usize,
}

impl Playback<'_> {
    /// Runs up to that many ticks.
    pub fn advance(&mut self, ticks: u32) -> Result<()> {
        for messages in self.ticks.by_ref().take(ticks as usize) {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            self.busy += self.world.step(messages)?;
            self.fights += self.world.realm.fights();
        }
        Ok(())
    }

    /// Covers every message and snapshot so far, in order, every write, and each hero as they now are.
    pub fn checksum(&self) -> u64 {
        self.world.checksum()
    }
}

struct World {
    realm: Realm,
    database: MemoryDatabase,
    store: BatchSlot,
    output: Output,
    hasher: DefaultHasher,
}

/// Holds a batch, so that it can be stored between two steps, outside the time that is measured.
#[derive(Default)]
struct BatchSlot {
    batch: Option<Batch>,
    receipt: Option<Receipt>,
}

impl Store for BatchSlot {
    type Error = Infallible;

    fn submit(&mut self, batch: Batch) {
        self.batch = Some(batch);
    }

    fn poll(&mut self) -> Result<Option<Receipt>, Infallible> {
        Ok(self.receipt.take())
    }
}

impl World {
    fn new(seed: Seed, heroes: &[Sheet], threads: usize) -> Result<World> {
        let database = MemoryDatabase::new(seed, []);
        database.commit(&veterans::change(heroes))?;
        let (name, motd, content) = Default::default();
        let config = RealmConfig { name, motd, seed, content, speed: 1, peaceful: false, solo: false };
        let mut history = History::default();
        heroes.iter().for_each(|hero| history.add_hero(hero));
        let mut realm = Realm::new(config, history);
        realm.start_threads(threads)?;
        Ok(World {
            realm,
            database,
            store: BatchSlot::default(),
            output: Output::default(),
            hasher: DefaultHasher::new(),
        })
    }

    /// Returns the time that the realm took, from its first message to its output.
    fn step(&mut self, messages: &[u8]) -> Result<Duration> {
        let messages: Vec<(u32, Message)> = decode(messages).context("the recording is damaged")?;
        let mut inputs = Vec::new();
        let mut events = Vec::new();
        for (player, message) in messages {
            let connection = ConnectionId(player.into());
            match message {
                Message::Inputs(packet) => inputs.push((connection, packet)),
                Message::Event(event) => events.push((connection, event)),
            }
        }

        // In the same order as on a server.
        let began = Instant::now();
        for (connection, event) in events {
            match event {
                Event::Join(name) => self.realm.join(connection, name),
                Event::Request(request) => self.realm.request(connection, request),
            }
        }
        self.realm.inputs_of_many(&inputs);
        self.realm.set_time(self.realm.now().0 * 1000 / u64::from(TICKS_PER_SECOND));
        self.realm.step(&mut self.store)?;
        self.realm.take_output(&mut self.output);
        let took = began.elapsed();

        for effect in self.output.effects() {
            (effect.connection(), hollow_net::wire::channels::effect_message(effect)).hash(&mut self.hasher);
        }
        self.output.snapshots().for_each(|snapshot| snapshot.hash(&mut self.hasher));
        if let Some(batch) = self.store.batch.take() {
            self.store.receipt = Some(store_batch(&self.database, batch)?);
            self.database.take_unsaved().writes.hash(&mut self.hasher);
        }
        Ok(took)
    }

    fn checksum(&self) -> u64 {
        let mut hasher = self.hasher.clone();
        self.realm.heroes().for_each(|hero| format!("{hero:?}").hash(&mut hasher));
        hasher.finish()
    }
}

/// It plays at 30 frames a second, as a swarm's bots do.
struct Bot {
    name: Name,
    joins_at: u32,
    replica: Replica,
    pilot: Pilot,
    /// What has come since its last frame.
    notices: Vec<Notice>,
    snapshots: Vec<Vec<u8>>,
}

impl Bot {
    fn new(hero: &Sheet, joins_at: u32) -> Bot {
        let (replica, notices, snapshots) = Default::default();
        Bot { name: hero.name.clone(), joins_at, replica, pilot: veterans::pilot(hero), notices, snapshots }
    }

    fn play(&mut self, tick: u32) -> Vec<Message> {
        match tick.checked_sub(self.joins_at) {
            Some(0) => {
                return [Event::Join(self.name.clone()), Event::Request(Request::Revision(REVISION))]
                    .map(Message::Event)
                    .into();
            }
            Some(age) if age % 2 == 0 => {}
            _ => return Vec::new(),
        }
        self.notices.drain(..).for_each(|notice| self.replica.receive(&notice));
        self.snapshots.drain(..).for_each(|bytes| self.replica.receive_snapshot(&bytes));
        let mut held = None;
        let frame = Duration::from_nanos(2_000_000_000u64.div_ceil(TICKS_PER_SECOND.into()));
        self.replica.advance(frame, |view| *held.get_or_insert_with(|| self.pilot.input(view)));
        self.replica.take_cues();
        let inputs = self.replica.take_inputs().map(Message::Inputs);
        inputs.into_iter().chain(self.pilot.take_request().map(Event::Request).map(Message::Event)).collect()
    }
}
