//! The embedded server, which runs solo worlds and hosted ones. A build without the `host` feature has `no_host.rs` in
//! its place, with the same items.

use std::{
    net::{Ipv6Addr, SocketAddr},
    path::Path,
};

use hollow_common::Error;
pub use hollow_server::Host;
use hollow_server::HostOptions;

use super::setup::GameSetup;

/// Whether this build has the embedded server.
pub const AVAILABLE: bool = true;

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

/// Rebuilds a damaged world from its backups and journal. Returns whether nothing was lost.
pub fn recover(world: &Path) -> Result<bool, Error> {
    hollow_server::recover(world).map(|recovered| recovered.is_complete())
}
