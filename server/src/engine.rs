//! The game thread's loop, which connects the realm to the clock, the network threads and the storage thread.

mod countdown;
mod events;
mod handle;
mod map_reader;
mod overload;
pub(crate) mod recordings;
mod storage_thread;

use std::{
    collections::HashMap,
    io,
    net::UdpSocket,
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Select, never};
use hollow_common::{Error, signals::IgnoreHangup, timestamp::Timestamp};
use hollow_net::server::transport::{TickTiming, Transport, TransportEvent};
use hollow_realm::{ConnectionId, History, Permissions, Realm, RealmConfig, RunState};
use hollow_shared::{
    Name, TICKS_PER_SECOND,
    protocol::{Reason, Request, moderation::Role},
};
use hollow_store::{Database, config::Config};
use prometheus_client::metrics::histogram::Histogram;

pub(crate) use self::{countdown::Countdown, events::EventRouter, handle::EngineHandle};
use self::{handle::Task, overload::Overload, recordings::RecordingWriter, storage_thread::StorageThread};

/// After a stall, at most this many missed ticks are run. The rest are skipped.
const MAX_CATCH_UP_TICKS: u32 = 30;
/// With nobody to play for, this many ticks are run at a time, because waking costs more than an empty tick.
const IDLE_TICKS_AT_ONCE: u32 = 6;
const MAX_TASKS_PER_TICK: usize = 64;
/// More threads than this would only wait for the one UDP socket.
const MAX_NETWORK_THREADS: usize = 8;

/// Running totals since the server started.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub logins: u64,
    pub refusals: u64,
    /// Ticks that began more than a tick late.
    pub late_ticks: u64,
    /// Ticks whose work, from the receiving before it to its last datagram, took longer than a tick lasts.
    pub slow_ticks: u64,
    /// Ticks on which the server sent fewer snapshots and refused logins.
    pub overloaded_ticks: u64,
    /// The time spent working, over all ticks.
    pub busy: Duration,
}

pub(crate) struct Engine {
    pub realm: Realm,
    pub transport: Transport,
    pub tick_seconds: Histogram,
    pub max_players: usize,
    pub totals: Totals,
    pub started: Instant,
    pub stop: Arc<AtomicBool>,
    pub online: Arc<AtomicUsize>,
    pub overload: Overload,
    pub recording_writer: RecordingWriter,
    pub countdown: Option<Countdown>,
    pub events: EventRouter,
    /// Those of the players who have logged in and not yet joined.
    pending_permissions: HashMap<Name, Permissions>,
    storage: StorageThread,
    tasks: Receiver<Task>,
    /// None in a solo world, which should stop when its player's terminal closes.
    _ignore_hangup: Option<IgnoreHangup>,
}

impl Engine {
    pub fn new(
        config: RealmConfig,
        history: History,
        max_players: usize,
        udp: UdpSocket,
        database: Arc<Database>,
        events: EventRouter,
    ) -> io::Result<(Engine, EngineHandle)> {
        let cores = if config.solo { 1 } else { thread::available_parallelism().map_or(1, NonZero::get) };
        let (handle, tasks) = EngineHandle::new();
        let mut engine = Engine {
            _ignore_hangup: (!config.solo).then(IgnoreHangup::new),
            transport: Transport::start(udp, cores.min(MAX_NETWORK_THREADS), config.speed)?,
            realm: Realm::new(config, history),
            tick_seconds: Histogram::new([0.001, 0.002, 0.004, 0.008, 0.0167, 0.033, 0.1, 1.0]),
            max_players,
            totals: Totals::default(),
            started: Instant::now(),
            stop: Arc::default(),
            online: Arc::default(),
            overload: Overload::default(),
            recording_writer: RecordingWriter::default(),
            countdown: None,
            events,
            pending_permissions: HashMap::new(),
            storage: StorageThread::start(database)?,
            tasks,
        };
        engine.realm.start_events();
        engine.realm.start_threads(cores)?;
        Ok((engine, handle))
    }

    /// Returns a connect token for a name, if the server has room. A player who is already online counts once.
    pub fn admit(&mut self, name: Name, permissions: Permissions) -> Result<Vec<u8>, Reason> {
        if self.overload.is_overloaded() && !self.realm.has_player(&name) {
            return Err(Reason::Busy);
        }
        let expected =
            self.transport.pending_names().filter(|&other| *other != name && !self.realm.is_online(other)).count();
        if !self.realm.is_online(&name) && self.realm.online() + expected >= self.max_players {
            return Err(Reason::Full);
        }
        self.totals.logins += 1;
        if self.transport.pending_names().next().is_none() {
            self.pending_permissions.clear();
        }
        self.pending_permissions.insert(name.clone(), permissions);
        self.transport.issue_ticket(name).ok_or(Reason::Unknown)
    }

    /// Changes a player's permissions at once, whether they are online or just logging in.
    pub fn set_permissions(&mut self, name: &Name, permissions: Permissions) {
        if let Some(pending) = self.pending_permissions.get_mut(name) {
            pending.clone_from(&permissions);
        }
        // By the last tick's clock, a mute of 15 minutes would have over 15 left, and be shown as 16.
        self.realm.set_time(Timestamp::now().0.unsigned_abs());
        self.realm.set_permissions(name, permissions);
    }

    /// Takes the settings that a reload has changed.
    pub fn apply_settings(&mut self, config: &Config) {
        self.realm.set_greeting(config.name.clone(), config.motd.clone());
        self.max_players = config.max_players as usize;
        self.events.webhooks.refresh();
    }

    /// Serves until it is told to stop or the store fails, then tells the players why.
    pub fn run(mut self) -> Result<(), Error> {
        let served = self.serve();
        self.tasks = never();

        let saved = served.and_then(|()| self.save_all());
        let sent = self.send(Instant::now(), Instant::now());
        saved.and(sent)
    }

    fn serve(&mut self) -> Result<(), Error> {
        let period = Duration::from_secs(1) / (TICKS_PER_SECOND * self.realm.config().speed);
        let mut due = Instant::now();
        let mut idle_until = due;
        while !self.stop.load(Ordering::Relaxed) {
            if self.is_idle() && Instant::now() < due {
                self.wait_for_task(due + period * (IDLE_TICKS_AT_ONCE - 1));
                idle_until = Instant::now();
            }
            thread::sleep(due - Instant::now());
            let began = Instant::now();
            let overdue = began - due;
            self.totals.late_ticks += u64::from(began - due.max(idle_until) > period);
            due += period + overdue.saturating_sub(period * MAX_CATCH_UP_TICKS);

            while let Some(work) = self.transport.next_finished_tick() {
                self.record_tick_time(work, period);
            }
            self.receive();
            for task in self.tasks.try_iter().take(MAX_TASKS_PER_TICK).collect::<Vec<_>>() {
                task(self);
            }
            self.realm.set_time(Timestamp::now().0.unsigned_abs());
            self.realm.step(&mut self.storage)?;
            self.run_countdown();
            if self.realm.now().0.is_multiple_of(TICKS_PER_SECOND.into()) {
                self.events.check_health();
            }
            self.send(began, due)?;
        }
        Ok(())
    }

    fn is_idle(&self) -> bool {
        self.realm.online() == 0 && !self.realm.is_storing() && self.transport.pending_names().next().is_none()
    }

    fn wait_for_task(&self, deadline: Instant) {
        let mut select = Select::new();
        select.recv(&self.tasks);
        select.ready_deadline(deadline).ok();
    }

    fn run_countdown(&mut self) {
        let Some(countdown) = &mut self.countdown else { return };
        if countdown.seconds_left() == 0 {
            self.stop.store(true, Ordering::Relaxed);
        } else if let Some(news) = countdown.take_reminder() {
            self.realm.tell_all(Role::Player, &news);
        }
    }

    fn join(&mut self, connection: ConnectionId, name: Name) {
        tracing::info!(player = %name, address = self.transport.address(connection).map(display), "joined");
        let permissions = self.pending_permissions.remove(&name).unwrap_or_default();
        self.realm.join_with(connection, name, Some(permissions));
    }

    fn request(&mut self, connection: ConnectionId, request: Request) {
        let is_greeting = matches!(request, Request::Revision(_));
        self.realm.request(connection, request);
        // A player who joins during a countdown is told once their client has said what it can show.
        if let Some(countdown) = self.countdown.as_ref().filter(|_| is_greeting)
            && let Some(name) = self.realm.name_of(connection).cloned()
        {
            self.realm.tell(&name, countdown.news());
        }
    }

    /// Updates the metrics, and the snapshot rate if the load calls for it.
    fn record_tick_time(&mut self, work: Duration, period: Duration) {
        self.tick_seconds.observe(work.as_secs_f64());
        self.totals.busy += work;
        self.totals.slow_ticks += u64::from(work > period);
        self.totals.overloaded_ticks += u64::from(self.overload.is_overloaded());
        if let Some(ticks) = self.overload.record_tick(work) {
            self.realm.set_snapshot_every(ticks);
            if self.overload.is_overloaded() {
                tracing::warn!(players = self.realm.online(), ticks_a_snapshot = ticks, "overloaded");
            } else {
                tracing::info!(players = self.realm.online(), "no longer overloaded");
            }
        }
    }

    /// Passes what has arrived to the realm.
    fn receive(&mut self) {
        while let Some(event) = self.transport.next_event() {
            match event {
                TransportEvent::Joined(connection, name) => self.join(connection, name),
                TransportEvent::Request(connection, request) => self.request(connection, request),
                TransportEvent::Left(connection) => self.realm.leave(connection),
            }
        }
        self.realm.inputs_of_many(self.transport.take_inputs());
    }

    /// Hands the output of the tick that `began` to the event router, the recording writer and the network.
    fn send(&mut self, began: Instant, next_tick: Instant) -> Result<(), Error> {
        self.events.route_all(&mut self.realm);
        self.online.store(self.realm.online(), Ordering::Relaxed);
        self.realm.take_recordings().into_iter().for_each(|recording| self.recording_writer.submit(recording));
        let timing = TickTiming { work: began.elapsed(), next_tick, snapshot_every: self.realm.snapshot_every() };
        self.transport.send(timing, |output| self.realm.take_output(output))
    }

    /// Disconnects the players, and waits until everything is on disk.
    fn save_all(&mut self) -> Result<(), Error> {
        self.realm.shut_down();
        loop {
            if self.realm.is_storing() {
                self.storage.wait_for_receipt();
            }
            if self.realm.step(&mut self.storage)? == RunState::Stopped {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use hollow_shared::Seed;
    use hollow_store::WorldDir;

    use super::*;
    use crate::{settings::Settings, webhooks::Webhooks};

    #[test]
    fn an_overloaded_server_thins_snapshots_and_takes_back_only_those_whose_heroes_it_holds() {
        let temp = tempfile::tempdir().unwrap();
        let folder = WorldDir::at(temp.path()).unwrap().or_create(None).unwrap();
        let config = RealmConfig {
            name: String::new(),
            motd: String::new(),
            content: Default::default(),
            seed: Seed(1),
            speed: 1,
            peaceful: false,
            solo: false,
        };
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let webhooks = Webhooks::new(Arc::new(Settings::load(temp.path(), Default::default()).unwrap()));
        let events = EventRouter::new(webhooks, Arc::default(), crossbeam_channel::bounded(1).0, Arc::default());
        let database = Arc::new(folder.open().unwrap());
        let (mut engine, _) = Engine::new(config, History::default(), 8, udp, database, events).unwrap();
        let [ada, bram] = ["Ada", "Bram"].map(|name| name.parse::<Name>().unwrap());
        engine.realm.join(ConnectionId(1), ada.clone());
        let work = |engine: &mut Engine, ticks, ms| {
            (0..ticks).for_each(|_| engine.record_tick_time(Duration::from_millis(ms), Duration::from_micros(16_667)));
        };

        work(&mut engine, 30, 15);
        assert_eq!((engine.realm.snapshot_every(), engine.totals.slow_ticks), (6, 0));
        assert_eq!(engine.admit(bram.clone(), Permissions::default()), Err(Reason::Busy));
        assert!(engine.admit(ada, Permissions::default()).is_ok());

        work(&mut engine, 120, 5);
        assert_eq!(engine.realm.snapshot_every(), 3);
        assert!(engine.admit(bram, Permissions::default()).is_ok());
    }
}
