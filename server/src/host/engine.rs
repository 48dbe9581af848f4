//! The loop that joins the realm to the clock, the socket and the store.

use std::{
    net::UdpSocket,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, never};
use hollow_shared::{Name, TICKS_PER_SECOND, protocol::Reason};
use prometheus_client::metrics::histogram::Histogram;

use super::{Desk, desk::Task, strain::Strain};
use crate::{
    Error,
    net::transport::{Arrival, DATAGRAMS_AT_ONCE, Transport},
    realm::{Annals, Realm, Receipt, Terms},
    recordings::Scribe,
    store::{Database, Keeper},
};

/// After a stall, at most this many ticks are made up. The rest of the time is let go.
const MOST_OVERDUE: u32 = 30;
const TASKS_A_TICK: usize = 64;
/// While players are in, the socket is emptied at least this often, so that a flood cannot crowd their packets out.
const LISTEN_EVERY: Duration = Duration::from_millis(4);

/// Running totals since the server started.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub rooms_created: u64,
    pub commits: u64,
    pub logins: u64,
    pub refusals: u64,
    /// Ticks that began more than a tick late.
    pub late_ticks: u64,
    /// Ticks whose work, with the listening before it, took longer than a tick lasts.
    pub slow_ticks: u64,
    /// Ticks on which snapshots were thinned out and logins refused.
    pub strained_ticks: u64,
    /// The work of all ticks.
    pub busy: Duration,
}

#[derive(Debug)]
pub(crate) struct Engine {
    pub realm: Realm,
    pub transport: Transport,
    pub tick_seconds: Histogram,
    pub max_players: usize,
    pub totals: Totals,
    pub started: Instant,
    pub stop: Arc<AtomicBool>,
    pub(super) online: Arc<AtomicUsize>,
    pub strain: Strain,
    pub scribe: Scribe,
    keeper: Keeper,
    tasks: Receiver<Task>,
    flushed: Instant,
}

impl Engine {
    pub(super) fn new(
        terms: Terms,
        annals: Annals,
        max_players: usize,
        udp: UdpSocket,
        database: Arc<Database>,
    ) -> (Engine, Desk) {
        let (desk, tasks) = Desk::new();
        let engine = Engine {
            transport: Transport::new(udp, max_players, terms.speed),
            realm: Realm::new(terms, annals),
            tick_seconds: Histogram::new([0.001, 0.002, 0.004, 0.008, 0.0167, 0.033, 0.1, 1.0]),
            max_players,
            totals: Totals::default(),
            started: Instant::now(),
            stop: Arc::default(),
            online: Arc::default(),
            strain: Strain::default(),
            scribe: Scribe::default(),
            keeper: Keeper::start(database),
            tasks,
            flushed: Instant::now(),
        };
        (engine, desk)
    }

    /// A connect token for a name, if there is room. A player who is in already takes no second place.
    pub fn admit(&mut self, name: Name) -> Result<Vec<u8>, Reason> {
        if self.strain.is_felt() && !self.realm.holds(&name) {
            return Err(Reason::Busy);
        }
        let expected =
            self.transport.expected().filter(|&other| *other != name && !self.realm.is_online(other)).count();
        if !self.realm.is_online(&name) && self.realm.online() + expected >= self.max_players {
            return Err(Reason::Full);
        }
        self.totals.logins += 1;
        self.transport.ticket(name).ok_or(Reason::Unknown)
    }

    /// Serves until told to stop or until the store fails, then tells the players why.
    pub(super) fn run(mut self) -> Result<(), Error> {
        let served = self.serve();
        self.tasks = never();
        self.realm.close(if served.is_ok() { Reason::ShuttingDown } else { Reason::StorageFailed });
        let saved = served.and_then(|()| self.save_all());
        self.send();
        while self.transport.is_closing() {
            thread::sleep(LISTEN_EVERY);
            self.transport.receive();
            self.send();
        }
        saved
    }

    fn serve(&mut self) -> Result<(), Error> {
        let period = Duration::from_secs(1) / (TICKS_PER_SECOND * self.realm.terms.speed);
        let mut due = Instant::now();
        while !self.stop.load(Ordering::Relaxed) {
            let listening = self.listen_until(due);
            let began = Instant::now();
            let overdue = began - due;
            self.totals.late_ticks += u64::from(overdue > period);
            due += period + overdue.saturating_sub(period * MOST_OVERDUE);

            for task in self.tasks.try_iter().take(TASKS_A_TICK).collect::<Vec<_>>() {
                task(self);
            }
            if let Some(receipt) = self.keeper.poll()? {
                self.stored(receipt);
            }
            self.realm.tick();
            if let Some(batch) = self.realm.take_batch() {
                self.keeper.submit(batch);
            }
            self.send();
            self.account_for(listening + began.elapsed(), period);
        }
        Ok(())
    }

    fn account_for(&mut self, work: Duration, period: Duration) {
        self.tick_seconds.observe(work.as_secs_f64());
        self.totals.busy += work;
        self.totals.slow_ticks += u64::from(work > period);
        self.totals.strained_ticks += u64::from(self.strain.is_felt());
        if let Some(ticks) = self.strain.note(work) {
            self.realm.snapshot_every = ticks;
            self.transport.expect_snapshots_every(ticks);
            match self.strain.is_felt() {
                true => tracing::warn!(players = self.realm.online(), ticks_a_snapshot = ticks, "overloaded"),
                false => tracing::info!(players = self.realm.online(), "no longer overloaded"),
            }
        }
    }

    /// Gives the time that it spent at work.
    fn listen_until(&mut self, due: Instant) -> Duration {
        let mut work = Duration::ZERO;
        loop {
            let woke = Instant::now();
            let flooded = self.transport.receive() == DATAGRAMS_AT_ONCE;
            for arrival in self.transport.drain_arrivals() {
                match arrival {
                    Arrival::Joined(connection, name) => self.realm.join(connection, name),
                    Arrival::Request(connection, request) => self.realm.request(connection, request),
                    Arrival::Inputs(connection, inputs) => self.realm.inputs(connection, &inputs),
                    Arrival::Left(connection) => self.realm.leave(connection),
                }
            }
            work += woke.elapsed();
            match due.checked_duration_since(Instant::now()) {
                None => return work,
                Some(_) if flooded => {}
                Some(left) => thread::sleep(if self.realm.online() == 0 { left } else { left.min(LISTEN_EVERY) }),
            }
        }
    }

    fn send(&mut self) {
        self.online.store(self.realm.online(), Ordering::Relaxed);
        self.realm.take_recordings().into_iter().for_each(|recording| self.scribe.file(recording));
        self.realm.drain_effects().for_each(|effect| self.transport.send(effect));
        let last = std::mem::replace(&mut self.flushed, Instant::now());
        self.transport.flush(self.flushed - last);
    }

    fn stored(&mut self, receipt: Receipt) {
        self.totals.commits += 1;
        self.totals.rooms_created += receipt.created;
        self.realm.stored(receipt);
    }

    fn save_all(&mut self) -> Result<(), Error> {
        loop {
            if self.realm.is_storing() {
                let receipt = self.keeper.wait()?;
                self.stored(receipt);
            }
            let Some(batch) = self.realm.take_batch() else { return Ok(()) };
            self.keeper.submit(batch);
        }
    }
}

#[cfg(test)]
mod tests {
    use hollow_shared::Seed;

    use super::*;
    use crate::{realm::ConnectionId, store::Claim};

    #[test]
    fn an_overloaded_server_thins_snapshots_and_takes_back_only_those_whose_heroes_it_holds() {
        let temp = tempfile::tempdir().unwrap();
        let folder = Claim::at(temp.path()).unwrap().or_create(None).unwrap();
        let (name, motd) = Default::default();
        let terms = Terms { name, motd, seed: Seed(1), speed: 1, peaceful: false, solo: false };
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let (mut engine, _) = Engine::new(terms, Annals::default(), 8, udp, Arc::new(folder.open().unwrap()));
        let [ada, bram] = ["Ada", "Bram"].map(|name| name.parse::<Name>().unwrap());
        engine.realm.join(ConnectionId(1), ada.clone());
        let work = |engine: &mut Engine, ticks, ms| {
            (0..ticks).for_each(|_| engine.account_for(Duration::from_millis(ms), Duration::from_micros(16_667)));
        };

        work(&mut engine, 30, 15);
        assert_eq!((engine.realm.snapshot_every, engine.totals.slow_ticks), (6, 0));
        assert_eq!(engine.admit(bram.clone()), Err(Reason::Busy));
        assert!(engine.admit(ada).is_ok());

        work(&mut engine, 120, 5);
        assert_eq!(engine.realm.snapshot_every, 3);
        assert!(engine.admit(bram).is_ok());
    }
}
