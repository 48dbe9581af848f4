//! One simulated world: it steps the clients and the realm, and makes the disk slow, commits fail and the server crash.

use hollow_common::Error;
use hollow_net::wire::channels::{RELIABLE, SPECTATOR, UNRELIABLE};
use hollow_realm::{Batch, ConnectionId, Effect, Realm, RealmConfig, RunState};
use hollow_shared::{
    Name, Seed,
    progress::{Shards, Sheet},
    protocol::{MAX_MESSAGE_BYTES, Notice, Request, decode, encode},
    world::{Cell, Depth, Direction},
};

use super::{
    CheckResult, MINUTE, SECOND, Soak,
    audit::Audit,
    connection::Side,
    database::JournalledDatabase,
    ensure,
    goal::WorldInfo,
    player::Player,
    rng::Rng,
    store::{CommitFailed, SimulatedStore},
};

/// How long the server keeps a closing connection, so that the reason can arrive.
const LINGER: u64 = 3 * SECOND / 2;

/// The date runs 600 times faster than the game, so that heroes stop being recent within one soak.
const MILLIS_A_TICK: u64 = 10_000;

/// How the server goes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outage {
    /// The process is killed. The batch in flight may or may not be written.
    Crash { is_written: bool },
    /// The store reports a failure. The batch in flight may or may not be written.
    FailedCommit { is_written: bool },
    /// A clean shutdown.
    Stop,
}

pub(super) struct World {
    pub player_ticks: u64,
    now: u64,
    rng: Rng,
    world_info: WorldInfo,
    pub(super) database: JournalledDatabase,
    pub(super) audit: Audit,
    players: Vec<Player>,
    /// None while the server is down.
    pub(super) realm: Option<Realm>,
    store: SimulatedStore,
    /// The longest time between outages.
    longest_uptime: u64,
    /// When the server next goes down or, while it is down, comes up.
    next_outage: u64,
    next_teleport: u64,
    connection_count: u64,
    checksum: crc32fast::Hasher,
}

impl World {
    pub fn new(seed: Seed, players: u8) -> Result<World, Error> {
        let mut rng = Rng::new(seed.mix(u64::from(players)));
        let names = (1..=players).map(|number| format!("Hero {number}").parse().map_err(Error::usage));
        let names: Vec<Name> = names.collect::<Result<_, _>>()?;
        // A saga takes 15 minutes and restarts with the server, so only a world with long uptimes reaches its prize.
        let (longest_uptime, citadel_chance) = rng.one_of(&[(3, 0.0), (10, 0.0), (10, 0.03), (30, 0.0), (90, 0.08)]);
        let mut world = World {
            player_ticks: 0,
            now: 0,
            database: JournalledDatabase::new(seed)?,
            audit: Audit::new(&names),
            players: names.iter().map(|name| Player::new(name.clone(), Rng::new(rng.seed()))).collect(),
            world_info: WorldInfo { world: seed, cells: vec![Cell::ORIGIN; names.len()], names, citadel_chance },
            rng,
            realm: None,
            store: SimulatedStore::default(),
            longest_uptime: longest_uptime * MINUTE,
            next_outage: 0,
            next_teleport: MINUTE,
            connection_count: 0,
            checksum: crc32fast::Hasher::new(),
        };
        world.store_veterans().map_err(Error::failed)?;
        Ok(world)
    }

    /// Starts every fourth hero at a seal, which few new heroes would reach in a soak's time.
    fn store_veterans(&mut self) -> CheckResult {
        let heroes = self.world_info.names.iter().skip(3).step_by(4).map(veteran).collect();
        self.store.start_commit(Batch { heroes, ..Batch::default() }, 0);
        self.commit_now()?;
        self.store = SimulatedStore::default();
        self.audit.server_stopped(&self.database.current)
    }

    pub fn tick(&mut self) -> CheckResult {
        self.now += 1;
        self.tick_clients()?;
        match self.realm.take() {
            Some(realm) => self.tick_server(realm)?,
            None if self.now >= self.next_outage => self.start_server()?,
            None => {}
        }
        for player in &mut self.players {
            for connection in &mut player.connections {
                connection.flush(Side::Server, self.now);
                if connection.has_failed(Side::Server, self.now)
                    || connection.closes_at.is_some_and(|at| at <= self.now)
                {
                    connection.drop_end(Side::Server);
                    self.realm.iter_mut().for_each(|realm| realm.leave(connection.id));
                }
            }
            let closed = player
                .connections
                .extract_if(.., |connection| !connection.is_open(Side::Server) && !connection.is_open(Side::Client));
            closed.for_each(|connection| connection.add_counts(&mut self.audit.counters));
        }
        Ok(())
    }

    /// Disconnects everyone, and checks that the realm then unloads everything and that all of it is on disk.
    pub fn end(&mut self) -> CheckResult {
        let Some(mut realm) = self.realm.take() else { return Ok(()) };
        self.players.iter().flat_map(|player| &player.connections).for_each(|connection| realm.leave(connection.id));
        for _ in 0..20 * SECOND {
            self.now += 1;
            self.step(&mut realm)?;
        }
        let (rooms, fights) = (realm.rooms_loaded(), realm.fights());
        ensure!(rooms + fights == 0, "{rooms} rooms and {fights} fights outlast the last player");
        self.stop_server(realm, Outage::Stop)
    }

    pub fn into_report(mut self, failure: Option<String>) -> Soak {
        let Audit { expected, counters, .. } = &mut self.audit;
        self.players
            .iter()
            .flat_map(|player| &player.connections)
            .for_each(|connection| connection.add_counts(counters));
        counters.add("rooms", expected.rooms.len() as u64);
        counters.add("sagas", expected.sagas.len() as u64);
        let counts = self.audit.counters.0;
        let checksum = self.checksum.finalize();
        Soak { ticks: self.now, player_ticks: self.player_ticks, counts, checksum, failure }
    }

    /// One tick of every client.
    fn tick_clients(&mut self) -> CheckResult {
        let count = self.players.len() as u64;
        for (index, player) in self.players.iter_mut().enumerate() {
            if player.wants_to_connect(self.now) && self.realm.is_some() {
                self.connection_count += 1;
                player.connect(ConnectionId(self.connection_count * count + index as u64), self.now);
            }
            player.tick(self.now, &self.world_info, &mut self.audit.counters)?;
            let is_connected = player.connections.last().is_some_and(|connection| connection.is_open(Side::Server));
            if is_connected && let Some(view) = player.view() {
                self.player_ticks += 1;
                self.world_info.cells[index] = view.room().cell;
            }
            let is_stored = player.saga_ended().is_none_or(|number| self.audit.expected.sagas.contains_key(&number));
            ensure!(is_stored, "{} was told how a saga ended before that was on disk", player.name);
        }
        Ok(())
    }

    fn start_server(&mut self) -> CheckResult {
        let config = RealmConfig {
            name: "Soak".into(),
            motd: String::new(),
            content: Default::default(),
            seed: self.world_info.world,
            speed: 1,
            peaceful: false,
            solo: false,
        };
        let mut realm = Realm::new(config, self.database.current.history().map_err(|error| error.to_string())?);
        // Sometimes sends fewer snapshots, as an overloaded server does.
        realm.set_snapshot_every(realm.snapshot_every() * self.rng.one_of(&[1, 1, 1, 1, 2, 4]));
        if self.rng.chance(0.25) {
            realm.start_recording();
        }
        self.realm = Some(realm);
        self.next_outage = self.now + self.rng.within(SECOND..=self.longest_uptime);
        Ok(())
    }

    /// Runs one tick of a server that is up. It puts the realm back, unless the server goes down.
    fn tick_server(&mut self, mut realm: Realm) -> CheckResult {
        self.receive_messages(&mut realm)?;
        if self.now >= self.next_teleport {
            self.teleport(&mut realm);
        }
        self.step(&mut realm)?;
        // An outage waits for a commit to be in flight, where it can do the most harm.
        let is_due = self.now >= self.next_outage + if self.store.in_flight().is_some() { 0 } else { SECOND };
        let ends_saga = self.store.in_flight().is_some_and(|batch| !batch.sagas.is_empty());
        if is_due || (ends_saga && self.rng.chance(0.1)) {
            let is_written = self.rng.chance(0.5);
            let (crash, failure) = (Outage::Crash { is_written }, Outage::FailedCommit { is_written });
            let outage = self.rng.one_of(&[crash, crash, crash, failure, failure, Outage::Stop]);
            return self.stop_server(realm, outage);
        }
        self.realm = Some(realm);
        Ok(())
    }

    fn receive_messages(&mut self, realm: &mut Realm) -> CheckResult {
        for (index, player) in self.players.iter_mut().enumerate() {
            let newest = player.connections.last().map(|connection| connection.id);
            for connection in &mut player.connections {
                // A new login cancels any earlier one that has not finished.
                let id = connection.id;
                let is_new = !connection.joined;
                let is_open = connection.closes_at.is_none() && (!is_new || Some(id) == newest);
                let Some(end) = connection.receive(Side::Server, self.now).filter(|_| is_open) else { continue };
                if is_new {
                    realm.join(id, player.name.clone());
                    self.audit.joined(index);
                }
                while let Some(bytes) = end.receive_message(RELIABLE) {
                    if let Some(request) = decode::<Request>(&bytes) {
                        realm.request(id, request.clone());
                        self.audit.requested(index, &request, realm)?;
                    }
                }
                while let Some(bytes) = end.receive_message(UNRELIABLE) {
                    realm.inputs(id, &decode(&bytes).ok_or("a packet of inputs is unreadable")?);
                }
                connection.joined = true;
            }
        }
        Ok(())
    }

    /// Teleports two heroes at once, as an admin might, to a cell near a third. That cell may have no room yet.
    fn teleport(&mut self, realm: &mut Realm) {
        let mut cell = self.rng.one_of(&self.world_info.cells);
        for _ in 0..self.rng.one_of(&[0, 0, 1, 2, 12]) {
            cell = cell.step(self.rng.one_of(&Direction::ALL)).unwrap_or(cell);
        }
        for _ in 0..2 {
            let is_moved = realm.teleport(&self.rng.one_of(&self.world_info.names), cell);
            self.audit.counters.add("teleports", is_moved.into());
        }
        self.next_teleport = self.now + self.rng.within(1..=80 * MINUTE / self.players.len() as u64);
    }

    /// Steps the realm, with the audit around it, and sends what comes out.
    fn step(&mut self, realm: &mut Realm) -> Result<RunState, String> {
        self.commit_if_due(self.now)?;
        realm.set_time(self.now * MILLIS_A_TICK);
        let state = realm.step(&mut self.store).map_err(|CommitFailed| "a commit failed with no outage to cause it")?;
        self.audit.ticked(realm)?;
        if let Some(batch) = self.store.take_submitted() {
            ensure!(self.store.in_flight().is_none(), "two commits are in flight at once");
            self.audit.batch_taken(&batch, realm)?;
            let longest = if self.rng.chance(0.002) { 4 * SECOND } else { self.rng.one_of(&[1, 1, 3, 12]) };
            self.store.start_commit(batch, self.now + self.rng.within(1..=longest));
        }
        self.send(realm)?;
        Ok(state)
    }

    /// Writes the batch in flight to the database, if it is due by `time`. The realm's next step gets the receipt.
    fn commit_if_due(&mut self, time: u64) -> CheckResult {
        let Some(batch) = self.store.take_due(time) else { return Ok(()) };
        let receipt = hollow_store::store(&self.database.current, batch.clone()).map_err(|error| error.to_string())?;
        self.audit.batch_committed(batch, &receipt)?;
        self.store.set_result(Ok(receipt));
        Ok(())
    }

    /// Commits the batch in flight without waiting for its tick.
    fn commit_now(&mut self) -> CheckResult {
        self.commit_if_due(u64::MAX)
    }

    fn send(&mut self, realm: &mut Realm) -> CheckResult {
        realm.take_recordings().iter().try_for_each(|recording| self.audit.recorded(recording))?;
        for effect in realm.drain_effects() {
            let player = |id: ConnectionId| (id.0 % self.players.len() as u64) as usize;
            let (id, channel, bytes, closes) = match effect {
                Effect::Notice(id, notice) => {
                    self.audit.notice_sent(player(id), &notice)?;
                    (id, RELIABLE, encode(&notice), false)
                }
                Effect::Snapshot(id, bytes) => (id, UNRELIABLE, bytes, false),
                Effect::SpectatorSnapshot(id, bytes) => (id, SPECTATOR, bytes, false),
                Effect::Close(id, reason) => (id, RELIABLE, encode(&Notice::Goodbye(reason)), true),
            };
            ensure!(bytes.len() <= MAX_MESSAGE_BYTES, "a message of {} bytes is too long to send", bytes.len());
            self.checksum.update(&bytes);
            let index = player(id);
            if let Some(connection) = self.players[index].connections.iter_mut().find(|connection| connection.id == id)
            {
                connection.send(Side::Server, channel, bytes);
                connection.closes_at = connection.closes_at.or(closes.then_some(self.now + LINGER));
            }
        }
        Ok(())
    }

    pub(super) fn stop_server(&mut self, mut realm: Realm, outage: Outage) -> CheckResult {
        let (kind, is_written) = match outage {
            Outage::Crash { is_written: true } => ("crashes_after_commit", true),
            Outage::Crash { is_written: false } => ("crashes_before_commit", false),
            Outage::FailedCommit { is_written } => {
                self.store.set_result(Err(CommitFailed));
                ensure!(realm.step(&mut self.store).is_err(), "the realm went on after a failed commit");
                self.send(&mut realm)?;
                ("failed_commits", is_written)
            }
            Outage::Stop => {
                realm.shut_down();
                self.commit_now()?;
                while self.step(&mut realm)? != RunState::Stopped {
                    ensure!(self.store.in_flight().is_some(), "the realm does not stop, and has nothing left to save");
                    self.commit_now()?;
                }
                // With nothing more to come, the disk alone must hold every hero.
                self.audit.batch_taken(&Batch::default(), &realm)?;
                ("stops", true)
            }
        };
        if is_written {
            self.commit_now()?;
        }
        self.store = SimulatedStore::default();
        for connection in self.players.iter_mut().flat_map(|player| &mut player.connections) {
            let linger = if matches!(outage, Outage::Crash { .. }) { 0 } else { LINGER };
            connection.closes_at = Some(self.now + linger);
        }
        self.audit.counters.add(kind, 1);
        self.next_outage = self.now + LINGER + self.rng.within(1..=5 * SECOND);
        self.database.restart(&mut self.audit)?;
        self.audit.server_stopped(&self.database.current)
    }
}

/// A strong, rich hero whose checkpoint is the first seal's room on the east road.
fn veteran(name: &Name) -> Sheet {
    let mut sheet = Sheet::new(name.clone());
    let depth = Depth(sheet.content().rules.roads.seal_every);
    sheet.cell = Cell::on_road(Direction::East, depth).unwrap_or_default();
    let progress = &mut sheet.progress;
    (progress.blades, progress.vitality, progress.best_depth, progress.best_clear) = (10, 8, depth, depth);
    sheet.checkpoint.cell = sheet.cell;
    sheet.checkpoint.progress = sheet.progress.clone();
    sheet.hp = sheet.stats().max_hp;
    sheet.kit.bank = Shards(10_000);
    sheet.standing.deepest = depth;
    sheet
}
