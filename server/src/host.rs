//! A world being served, on a thread of its own.

mod desk;
mod engine;
mod strain;

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
};

pub(crate) use desk::Desk;
pub(crate) use engine::Engine;
use hollow_shared::{Name, Seed, recording::Recording};

use crate::{
    Error,
    accounts::Accounts,
    admin::{self, Office},
    backups::Schedule,
    config::{Config, MOST_PASSWORD_BYTES},
    metrics,
    migrate::migrate,
    net::{
        Dial,
        listener::{Listener, reachable},
        login::Door,
        sockets::Sockets,
        tls::Identity,
    },
    realm::Terms,
    recordings::Scribe,
    store::Claim,
};

/// The fastest clock.
pub(crate) const MOST_SPEED: u32 = 64;
/// The most players that one server takes.
pub(crate) const MOST_PLAYERS: u32 = 4096;

/// How to serve a world. What is left as none comes from the world's `server.toml`.
#[derive(Clone)]
#[non_exhaustive]
pub struct HostOptions {
    /// The world's folder. One that is missing or empty gets a new world.
    pub world: PathBuf,
    /// Where to listen, on TCP and UDP. Port 0 picks a free one.
    pub listen: Option<SocketAddr>,
    /// The seed of a new world. An existing world with another seed is refused.
    pub seed: Option<u64>,
    /// How many players may be in at once.
    pub max_players: Option<u32>,
    /// What players must enter to join. Empty means none.
    pub password: Option<String>,
    /// How many times faster than real time the clock runs, from 1 to 64.
    pub speed: u32,
    /// Turns fights off.
    pub peaceful: bool,
    /// For one player on this machine: listens on a free loopback port, lets in only [`Host::dial`], and can be paused.
    pub solo: bool,
    /// Backs up and migrates a world of an older format, in place of refusing it.
    pub migrate: bool,
    /// Keeps each fight in the world's `recordings` folder, whatever `server.toml` says.
    pub record: bool,
}

impl HostOptions {
    /// The defaults for a world.
    pub fn new(world: PathBuf) -> HostOptions {
        HostOptions {
            world,
            listen: None,
            seed: None,
            max_players: None,
            password: None,
            speed: 1,
            peaceful: false,
            solo: false,
            migrate: false,
            record: false,
        }
    }

    /// A world's settings, with these in their place where they are given.
    fn overriding(&self, mut config: Config) -> Result<Config, Error> {
        if self.solo {
            // Nobody but the host knows this password, so other users of the machine cannot walk in.
            config.password = data_encoding::HEXLOWER.encode(&renetcode::generate_random_bytes::<16>());
            (config.listen, config.max_players, config.metrics) = ((Ipv4Addr::LOCALHOST, 0).into(), 8, None);
        }
        config.record |= self.record;
        config.listen = self.listen.unwrap_or(config.listen);
        config.max_players = self.max_players.unwrap_or(config.max_players).clamp(1, MOST_PLAYERS);
        config.password = self.password.clone().unwrap_or(config.password);
        match config.password.len() > MOST_PASSWORD_BYTES {
            true => Err(Error::usage(format!("a password has at most {MOST_PASSWORD_BYTES} bytes"))),
            false => Ok(config),
        }
    }
}

/// A running server. Dropping it tells the players, saves and stops.
pub struct Host {
    address: SocketAddr,
    pub(crate) metrics_address: Option<SocketAddr>,
    fingerprint: String,
    migrated: Option<PathBuf>,
    pass: [u8; 32],
    stop: Arc<AtomicBool>,
    online: Arc<AtomicUsize>,
    desk: Desk,
    thread: Option<thread::JoinHandle<Result<(), Error>>>,
}

impl Host {
    /// Opens or makes the world, and starts to serve it. If it fails, nothing on disk has changed, short
    /// of a migration that was asked for.
    pub fn start(options: HostOptions) -> Result<Host, Error> {
        if !(1..=MOST_SPEED).contains(&options.speed) {
            return Err(Error::usage(format!("the speed must be from 1 to {MOST_SPEED}")));
        }
        let claim = Claim::at(&options.world)?;
        let config = options.overriding(Config::read(&options.world)?)?;
        let Sockets { tcp, udp, address } = Sockets::bind(config.listen)?;
        let metrics = config.metrics.map(|address| {
            TcpListener::bind(address)
                .map_err(|cause| Error::usage(format!("cannot serve metrics on {address}: {cause}")))
        });
        let metrics = metrics.transpose()?;
        let mut folder = claim.or_create(options.seed.map(Seed))?;
        let migrated = if options.migrate { migrate(&mut folder, false)?.and_then(|done| done.backup) } else { None };
        let (database, audit) = folder.open_to_serve()?;
        Config::install(folder.path())?;
        let identity = Identity::of(folder.path())?;
        let (pass, fingerprint) = (renetcode::generate_random_bytes(), identity.fingerprint.clone());
        let accounts = Arc::new(Accounts::open(database.clone(), &config, &pass)?);

        let HostOptions { speed, peaceful, solo, .. } = options;
        let (name, motd, seed) = (config.name.clone(), config.motd.clone(), folder.manifest().seed);
        let terms = Terms { name, motd, seed, speed, peaceful, solo };
        let schedule = Schedule::start(&folder, database.clone(), &config, speed);
        let (mut engine, desk) =
            Engine::new(terms, database.annals()?, config.max_players as usize, udp, database.clone());
        if config.record {
            engine.scribe = Scribe::start(folder.path(), config.recordings_megabytes)?;
        }
        if config.record || solo {
            engine.realm.start_recording();
        }
        let (stop, online) = (engine.stop.clone(), engine.online.clone());
        let office = Office {
            desk: desk.clone(),
            accounts: accounts.clone(),
            database,
            address,
            fingerprint: fingerprint.clone(),
        };
        let admin = admin::Channel::open(&folder, office)?;
        let door = Door::new(identity, folder.manifest().id, accounts, desk.clone(), &config);
        let cannot_listen = |cause| Error::failed(format!("cannot accept connections: {cause}"));
        let logins = Listener::start(tcp, move |stream, peer| door.serve(stream, peer)).map_err(cannot_listen)?;
        let own = desk.clone();
        let metrics = metrics.map(|tcp| Listener::start(tcp, move |stream, _| drop(metrics::serve(stream, &own))));
        let metrics = metrics.transpose().map_err(cannot_listen)?;
        let metrics_address = metrics.as_ref().map(Listener::address);
        tracing::info!(%address, seed = seed.0, fingerprint, metrics = metrics_address.map(display), "serving");
        let thread = thread::spawn(move || {
            let outcome = engine.run();
            drop((logins, metrics, admin, schedule, audit, folder));
            outcome
        });
        Ok(Host { address, metrics_address, fingerprint, migrated, pass, stop, online, desk, thread: Some(thread) })
    }

    /// How this program's own player logs in: past the password and the allow list, and as any hero of the world.
    pub fn dial(&self, name: Name, profile: PathBuf) -> Dial {
        let mut dial = Dial::new(&self.local_address().to_string(), name, profile);
        (dial.local, dial.host_pass) = (true, Some(self.pass));
        dial
    }

    /// If starting it migrated the world, the backup that was made first.
    pub fn migrated(&self) -> Option<&Path> {
        self.migrated.as_deref()
    }

    /// The fingerprint of its certificate.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address that a player on this machine dials.
    pub(crate) fn local_address(&self) -> SocketAddr {
        reachable(self.address)
    }

    /// How many players are connected.
    pub fn players(&self) -> usize {
        self.online.load(Ordering::Relaxed)
    }

    /// The fight that began last, so far, or else the last to end. Only a solo or recording server has any.
    ///
    /// It waits for the next tick.
    pub fn latest_recording(&self) -> Option<Recording> {
        self.desk.call(|engine| engine.realm.recording_so_far().or_else(|| engine.scribe.latest()))?
    }

    /// Whether it has stopped by itself, on an admin's order or a failure. [`Host::stop`] then says which.
    pub fn has_stopped(&self) -> bool {
        self.thread.as_ref().is_none_or(thread::JoinHandle::is_finished)
    }

    /// Tells the players, saves and stops.
    pub fn stop(mut self) -> Result<(), Error> {
        self.finish()
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.stop.store(true, Ordering::Relaxed);
        let crashed = |_| Err(Error::world("the server crashed; the world is as of its last commit"));
        self.thread.take().map_or(Ok(()), |thread| thread.join().unwrap_or_else(crashed))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            tracing::error!("{error}");
        }
    }
}

/// A flag that Ctrl-C, SIGTERM and SIGHUP set, in place of ending the program.
pub fn stop_on_signal() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let install = || {
        let flag = Arc::new(AtomicBool::new(false));
        let signalled = flag.clone();
        if let Err(cause) = ctrlc::set_handler(move || signalled.store(true, Ordering::Relaxed)) {
            tracing::warn!("a signal will end the program without a last save: {cause}");
        }
        flag
    };
    FLAG.get_or_init(install).clone()
}
