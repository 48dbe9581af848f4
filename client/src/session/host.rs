//! The embedded server, which runs solo worlds and hosted ones. A build without the `host` feature has `no_host.rs` in
//! its place, and a browser has `browser/host.rs`, with the same items.

use std::{
    fs::File,
    io::Read,
    net::{Ipv6Addr, SocketAddr},
    path::{Path, PathBuf},
};

use hollow_common::{
    Error,
    network::{link, reachable_addresses},
};
use hollow_net::client::Session;
pub use hollow_server::Host;
use hollow_server::HostOptions;
use hollow_shared::Name;
use hollow_store::{
    WorldDir,
    export::{ExportedWorld, MAX_FILE_BYTES},
    tools,
};

use super::{
    job::Job,
    setup::{GameSetup, Invitation},
};

/// Whether this build can open a world of the player's own.
pub const AVAILABLE: bool = true;
/// Whether friends can join such a world.
pub const CAN_INVITE: bool = true;

/// The options of the embedded server for a game, or `None` if the game is on another server.
pub fn host_options(setup: &GameSetup) -> Option<HostOptions> {
    let (GameSetup::Solo { world, seed, .. } | GameSetup::Host { world, seed, .. }) = setup else { return None };
    let mut options = HostOptions::new(world.clone());
    options.seed = *seed;
    options.migrate = true;
    if let GameSetup::Solo { speed, .. } = setup {
        options.solo = true;
        options.speed = *speed;
    }
    if let GameSetup::Host { port, password, .. } = setup {
        options.listen = port.map(|port| SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)));
        options.password.clone_from(password);
    }
    Some(options)
}

/// Starts the embedded server for a game, if it needs one. Blocks until the world is open.
pub fn start(setup: &GameSetup) -> Result<Option<Host>, Error> {
    host_options(setup).map(Host::start).transpose()
}

/// Starts the embedded server in the background. With `recover`, the world is first rebuilt from its backups and
/// journal, and the result also says whether nothing was lost.
pub fn open(setup: GameSetup, recover: bool) -> Job<(Option<Host>, Option<bool>)> {
    Job::spawn(move || {
        let recovered = setup.own_world().filter(|_| recover).map(hollow_server::recover).transpose()?;
        Ok((start(&setup)?, recovered.map(|recovered| recovered.is_complete())))
    })
}

/// Starts the session of this program's own player.
pub fn connect(host: &Host, name: Name, profile: PathBuf) -> Session {
    Session::open(host.dial(name, profile))
}

pub fn invitation(host: &Host) -> Option<Invitation> {
    let with_link = |address| (address, host.has_web_client().then(|| link(address)));
    let addresses = reachable_addresses(host.address()).into_iter().map(with_link).collect();
    Some(Invitation { addresses, port: host.address().port(), fingerprint: host.fingerprint().into() })
}

/// A world that is not running, as the bytes of an export. This blocks.
pub(super) fn export(world: &Path) -> Result<Vec<u8>, Error> {
    let folder = WorldDir::at(world)?.existing()?;
    let copy = tempfile::tempdir().map_err(|cause| Error::world(format!("cannot make a temporary folder: {cause}")))?;
    let records = folder.open_copy(&copy.path().join("database"))?.scan().collect::<Result<_, _>>()?;
    Ok(ExportedWorld { manifest: folder.manifest().clone(), records }.to_bytes())
}

/// Makes a new world from an export, and returns its heroes. This blocks.
pub(super) fn import(file: &Path, world: &Path) -> Result<Vec<Name>, Error> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::usage(format!("cannot read {name}: {cause}")))?;
    let heroes = ExportedWorld::read(&bytes, &name)?.heroes();
    tools::import::import(&bytes[..], &name, world)?;
    Ok(heroes)
}
