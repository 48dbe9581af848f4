//! Starts and stops a server for one world, on a thread of its own.

use std::{
    net::{SocketAddr, TcpListener},
    path::{Path, PathBuf},
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
};

use hollow_common::Error;
use hollow_net::{
    client::Dial,
    server::{
        address::{TrustedProxies, dialable_address},
        listener::Listener,
        sockets::Sockets,
        web::{WebConfig, has_web_files},
    },
    wire::tls::Identity,
};
use hollow_realm::RealmConfig;
use hollow_shared::{Name, Seed, recording::Recording, world::Generator};
use hollow_store::{
    Audit, Database, Folder, IDENTITY_FILE, WorldDir,
    config::Config,
    tools::{
        backups::{Maintenance, Schedule},
        migrate::migrate,
    },
};

use crate::{
    admin::{AdminHandler, AdminServer, CommandThread, MAX_QUEUED_COMMANDS, RunningServer},
    engine::{Engine, EngineHandle, EventRouter, recordings::RecordingWriter},
    game_port, http,
    login::{LoginServer, accounts::Accounts},
    presence::Presence,
    settings::{Overrides, Settings},
    webhooks::Webhooks,
    world_pages::Pages,
};

/// The highest [`HostOptions::speed`].
pub(crate) const MAX_SPEED: u32 = 64;

/// How to serve a world. An option that is None takes its value from the environment, or the world's `server.toml`.
#[derive(Clone)]
#[non_exhaustive]
pub struct HostOptions {
    /// The world's folder. One that is missing or empty gets a new world.
    pub world: PathBuf,
    /// Where to listen, on TCP and UDP. Port 0 picks a free one.
    pub listen: Option<SocketAddr>,
    /// The seed of a new world. An existing world with another seed is refused.
    pub seed: Option<u64>,
    /// How many players may be connected at once.
    pub max_players: Option<u32>,
    /// What players must enter to join. Empty means none.
    pub password: Option<String>,
    /// How many times faster than real time the clock runs, from 1 to 64.
    pub speed: u32,
    /// Turns fights off.
    pub peaceful: bool,
    /// For one player on this machine: listens on a free loopback port, lets in only [`Host::dial`], and can be paused.
    pub solo: bool,
    /// Backs up and migrates a world of an older format, instead of refusing it.
    pub migrate: bool,
    /// Keeps each fight in the world's `recordings` folder, whatever `server.toml` says.
    pub record: bool,
    /// The folder of the browser client's files. None means `web` beside the program. A solo world serves no files.
    pub web: Option<PathBuf>,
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
            web: None,
        }
    }

    fn overrides(&self) -> Overrides {
        let HostOptions { listen, max_players, record, solo, .. } = *self;
        Overrides { listen, max_players, password: self.password.clone(), record, solo }
    }
}

/// A running server. Dropping it tells the players, saves and stops.
pub struct Host {
    address: SocketAddr,
    pub(crate) metrics_address: Option<SocketAddr>,
    fingerprint: String,
    migrated: Option<PathBuf>,
    web_folder: Option<PathBuf>,
    host_pass: [u8; 32],
    stop: Arc<AtomicBool>,
    online: Arc<AtomicUsize>,
    handle: EngineHandle,
    pub(crate) settings: Arc<Settings>,
    /// Weak, so that a server that has stopped holds no database.
    admin: Weak<AdminHandler>,
    thread: Option<thread::JoinHandle<Result<(), Error>>>,
}

impl Host {
    /// Opens or creates the world, and starts to serve it. If it fails, no record has changed, except by a migration
    /// that was asked for.
    pub fn start(options: HostOptions) -> Result<Host, Error> {
        if !(1..=MAX_SPEED).contains(&options.speed) {
            return Err(Error::usage(format!("the speed must be from 1 to {MAX_SPEED}")));
        }
        let world_dir = WorldDir::at(&options.world)?;
        let settings = Arc::new(Settings::load(&options.world, options.overrides())?);
        let config = settings.get();
        Config::environment_warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        let content = hollow_store::content::of_world(&options.world, config.difficulty)?;
        let web_folder = Some(game_port::web_folder(options.web.as_deref())?).filter(|_| !options.solo);
        let Sockets { tcp, udp, address } = Sockets::bind(config.listen)?;
        let metrics = config.metrics.map(|address| {
            TcpListener::bind(address)
                .map_err(|cause| Error::usage(format!("cannot serve metrics on {address}: {cause}")))
        });
        let metrics = metrics.transpose()?;
        let is_new = matches!(world_dir, WorldDir::Vacant(_));
        let mut folder = world_dir.or_create(options.seed.map(Seed))?;
        if is_new {
            tracing::info!(folder = %folder.path().display(), "made a new world");
        }
        let migrated = if options.migrate { migrate(&mut folder, false)?.and_then(|done| done.backup) } else { None };
        let (database, is_unverified) = folder.open_to_serve()?;
        let seed = folder.manifest().seed;
        let database = Arc::new(database.with_generator(Generator::with_content(seed, content)));
        Config::install(folder.path())?;
        let identity = Identity::open(folder.path().join(IDENTITY_FILE))?;
        let host_pass = renetcode::generate_random_bytes();
        let fingerprint = identity.fingerprint.clone();
        let maintenance = start_maintenance(&folder, &database, &config, options.speed, is_unverified)?;
        let accounts = Arc::new(Accounts::open(database.clone(), &host_pass)?);

        let HostOptions { speed, peaceful, solo, .. } = options;
        let realm_config =
            RealmConfig { name: config.name.clone(), motd: config.motd.clone(), seed, content, speed, peaceful, solo };
        let history = database.history()?;
        let presence = Arc::new(Presence { deepest: history.deepest.clone().into(), ..Presence::default() });
        let health = database.health().clone();
        let (command_sender, commands) = crossbeam_channel::bounded(MAX_QUEUED_COMMANDS);
        let events =
            EventRouter::new(Webhooks::new(settings.clone()), presence.clone(), command_sender, health.clone());
        let cannot_start_threads = |cause| Error::failed(format!("cannot start the server's threads: {cause}"));
        let (mut engine, handle) =
            Engine::new(realm_config, history, config.max_players as usize, udp, database.clone(), events)
                .map_err(cannot_start_threads)?;
        if config.record {
            engine.recording_writer = RecordingWriter::start(folder.path(), config.recordings_megabytes)?;
        }
        if config.record || solo {
            engine.realm.start_recording();
        }
        let stop = engine.stop.clone();
        let online = engine.online.clone();
        let pages = Pages::new(settings.clone(), presence, database.clone(), content);
        let server = RunningServer { handle: handle.clone(), address, fingerprint: fingerprint.clone() };
        let handler =
            Arc::new(AdminHandler::new(&folder, database, accounts.clone(), settings.clone(), content, Some(server)));
        let weak_admin = Arc::downgrade(&handler);
        let command_thread = CommandThread::start(handler.clone(), commands);
        let admin = AdminServer::open(&folder, handler)?;
        let login_server = LoginServer::new(identity, folder.manifest().id, accounts, handle.clone(), settings.clone());
        let cannot_listen = |cause| Error::failed(format!("cannot accept connections: {cause}"));
        let web = web_folder.clone().map(|folder| web_config(folder, pages, &config, speed));
        let logins =
            game_port::listen(tcp, login_server, web, engine.transport.web_socket_queue()).map_err(cannot_listen)?;
        let metrics_handle = handle.clone();
        let metrics = metrics
            .map(|tcp| Listener::start(tcp, move |stream, _| drop(http::serve(stream, &metrics_handle, &health))));
        let metrics = metrics.transpose().map_err(cannot_listen)?;
        let metrics_address = metrics.as_ref().map(Listener::address);
        tracing::info!(%address, seed = seed.0, fingerprint, metrics = metrics_address.map(display), "serving");
        let thread = thread::Builder::new().name("engine".into()).spawn(move || {
            let outcome = engine.run();
            drop((logins, metrics, admin, command_thread, maintenance, folder));
            outcome
        });
        let thread = thread.map_err(cannot_start_threads)?;
        Ok(Host {
            address,
            metrics_address,
            fingerprint,
            migrated,
            web_folder,
            host_pass,
            stop,
            online,
            handle,
            settings,
            admin: weak_admin,
            thread: Some(thread),
        })
    }

    /// The login for this program's own player. It skips the password and the allow list, and works for any hero.
    pub fn dial(&self, name: Name, profile: PathBuf) -> Dial {
        hollow_net::client::host_dial(&self.local_address().to_string(), name, profile, self.host_pass)
    }

    /// The backup that was made before a migration, if the start migrated the world.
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

    /// Whether a browser can play here, at `http://` and this server's address.
    pub fn has_web_client(&self) -> bool {
        self.web_folder.as_deref().is_some_and(has_web_files)
    }

    /// The address that a player on this machine connects to.
    pub(crate) fn local_address(&self) -> SocketAddr {
        dialable_address(self.address)
    }

    /// How many players are connected.
    pub fn players(&self) -> usize {
        self.online.load(Ordering::Relaxed)
    }

    /// The recording so far of the fight that began last or, if none goes on, of the last to end. Only a solo or
    /// recording server has one.
    ///
    /// It waits for the next tick.
    pub fn latest_recording(&self) -> Option<Recording> {
        self.handle.call(|engine| engine.realm.recording_so_far().or_else(|| engine.recording_writer.latest()))?
    }

    /// Reads the settings again, as `admin reload` does. The result goes to the log.
    pub(crate) fn reload(&self) {
        if let Some(admin) = self.admin.upgrade() {
            admin.reload_on_signal();
        }
    }

    /// Whether it has stopped by itself, because of an admin's order or a failure. [`Host::stop`] then says which.
    pub fn has_stopped(&self) -> bool {
        self.thread.as_ref().is_none_or(thread::JoinHandle::is_finished)
    }

    /// Tells the players, saves and stops.
    pub fn stop(mut self) -> Result<(), Error> {
        self.stop_and_join()
    }

    fn stop_and_join(&mut self) -> Result<(), Error> {
        self.stop.store(true, Ordering::Relaxed);
        let crashed = |_| Err(Error::panicked("game"));
        self.thread.take().map_or(Ok(()), |thread| thread.join().unwrap_or_else(crashed))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Err(error) = self.stop_and_join() {
            tracing::error!("{error}");
        }
    }
}

fn web_config(folder: PathBuf, pages: Pages, config: &Config, speed: u32) -> WebConfig {
    WebConfig {
        folder,
        world: Arc::new(pages),
        proxies: TrustedProxies(config.trusted_proxies.clone()),
        limits_loopback: config.limit_loopback,
        speed,
    }
}

/// Starts the journal, the backups and, for an unverified database, its audit. After this returns, either `recover` can
/// reach every later commit, or the server reports that it is unhealthy.
fn start_maintenance(
    folder: &Folder,
    database: &Arc<Database>,
    config: &Config,
    speed: u32,
    is_unverified: bool,
) -> Result<(Schedule, Option<Audit>), Error> {
    let mut maintenance = Maintenance::new(folder.path(), folder.manifest(), database.clone(), config);
    maintenance.continue_journal();
    let needs_base = maintenance.needs_base();
    // A base backup fails if records are missing. The audit then finds that out now, before any player has joined.
    if needs_base && !maintenance.make_base() && is_unverified {
        database.audit(&AtomicBool::new(false))?;
    }
    if !config.journal {
        folder.detach_journal()?;
    }
    database.health().log_problems();
    if let Some(warning) = WorldDir::unpacked_backup(folder.path()) {
        tracing::warn!("{warning}");
    }
    let audit = is_unverified.then(|| Audit::start(database.clone()));
    Ok((Schedule::start(maintenance, config, speed, !needs_base), audit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_the_server_with_a_status_that_the_service_restarts_on_and_frees_the_world() {
        let temp = tempfile::tempdir().unwrap();
        let start = || Host::start(HostOptions { solo: true, ..HostOptions::new(temp.path().into()) }).unwrap();
        let host = start();

        host.handle.call::<()>(|_| panic!("on purpose"));

        let status = host.stop().unwrap_err().exit_status().to_string();
        let unit = include_str!("../../packaging/hollow-server.service");
        let left_down = unit.lines().find_map(|line| line.strip_prefix("RestartPreventExitStatus=")).unwrap();
        assert!(unit.contains("Restart=on-failure") && !left_down.split(' ').any(|listed| listed == status));
        start().stop().unwrap();
    }
}
