//! A world being served, on a thread of its own.

mod desk;
mod engine;

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
};

pub(crate) use desk::Desk;
pub(crate) use engine::Engine;
use hollow_shared::{
    Seed,
    protocol::{Reason, login::Claim as Login},
};

use crate::{
    Error, admin,
    net::{
        DEFAULT_PORT,
        listener::{Listener, reachable},
        login,
        sockets::Sockets,
    },
    realm::Terms,
    store::Claim,
};

/// The fastest clock.
pub(crate) const MOST_SPEED: u32 = 64;
/// The most players that one server takes.
pub(crate) const MOST_PLAYERS: u32 = 4096;

/// How to serve a world.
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
    /// How many times faster than real time the clock runs, from 1 to 64.
    pub speed: u32,
    /// Turns fights off.
    pub peaceful: bool,
    /// For one player on this machine: listens on a free loopback port, and can be paused.
    pub solo: bool,
}

impl HostOptions {
    /// The defaults for a world.
    pub fn new(world: PathBuf) -> HostOptions {
        HostOptions { world, listen: None, seed: None, max_players: None, speed: 1, peaceful: false, solo: false }
    }
}

/// A running server. Dropping it tells the players, saves and stops.
#[derive(Debug)]
pub struct Host {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    online: Arc<AtomicUsize>,
    thread: Option<thread::JoinHandle<Result<(), Error>>>,
}

impl Host {
    /// Opens or makes the world, and starts to serve it. If it fails, nothing on disk has changed.
    pub fn start(options: HostOptions) -> Result<Host, Error> {
        if !(1..=MOST_SPEED).contains(&options.speed) {
            return Err(Error::usage(format!("the speed must be from 1 to {MOST_SPEED}")));
        }
        let claim = Claim::at(&options.world)?;
        let port = if options.solo { 0 } else { DEFAULT_PORT };
        let listen = options.listen.unwrap_or((Ipv4Addr::LOCALHOST, port).into());
        if !listen.ip().is_loopback() {
            return Err(Error::usage(format!("cannot listen on {listen}: without accounts, only loopback is safe")));
        }
        let Sockets { tcp, udp, address } = Sockets::bind(listen)?;
        let folder = claim.or_create(options.seed.map(Seed))?;
        let database = Arc::new(folder.open()?);

        let HostOptions { speed, peaceful, solo, .. } = options;
        let terms = Terms { seed: folder.manifest().seed, speed, peaceful, solo };
        let (engine, desk) = Engine::new(terms, options.max_players.unwrap_or(1024) as usize, udp, database);
        let (stop, online) = (engine.stop.clone(), engine.online.clone());
        let admin = admin::Channel::open(&folder, address, desk.clone())?;
        let logins = Listener::start(tcp, move |stream, _| {
            let admit =
                |claim: Login| desk.call(|engine| engine.admit(claim.name)).unwrap_or(Err(Reason::ShuttingDown));
            login::serve(stream, admit).ok();
        });
        let logins = logins.map_err(|cause| Error::failed(format!("cannot accept logins: {cause}")))?;
        let thread = thread::spawn(move || {
            let outcome = engine.run();
            drop((logins, admin, folder));
            outcome
        });
        Ok(Host { address, stop, online, thread: Some(thread) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address that a player on this machine dials.
    pub fn local_address(&self) -> SocketAddr {
        reachable(self.address)
    }

    /// How many players are connected.
    pub fn players(&self) -> usize {
        self.online.load(Ordering::Relaxed)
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
