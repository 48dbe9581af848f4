//! Replaces `host.rs` in a build without the `host` feature, so that the rest of the client needs no `cfg`.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
};

use hollow_common::Error;
use hollow_net::client::Dial;
use hollow_shared::{Name, recording::Recording};

use super::setup::GameSetup;

/// Whether this build has the embedded server.
pub const AVAILABLE: bool = false;

/// The embedded server. This type has no values, so none of its methods is ever called.
pub enum Host {}

impl Host {
    pub fn dial(&self, _: Name, _: PathBuf) -> Dial {
        match *self {}
    }

    pub fn migrated(&self) -> Option<&Path> {
        match *self {}
    }

    pub fn fingerprint(&self) -> &str {
        match *self {}
    }

    pub fn address(&self) -> SocketAddr {
        match *self {}
    }

    pub fn players(&self) -> usize {
        match *self {}
    }

    pub fn latest_recording(&self) -> Option<Recording> {
        match *self {}
    }

    pub fn has_stopped(&self) -> bool {
        match *self {}
    }

    pub fn stop(self) -> Result<(), Error> {
        match self {}
    }
}

/// Refuses any game that needs the embedded server.
pub fn start(setup: &GameSetup) -> Result<Option<Host>, Error> {
    setup.own_world().map_or(Ok(None), |_| Err(unavailable()))
}

/// Always fails, because only the embedded server can open a world.
pub fn recover(_: &Path) -> Result<bool, Error> {
    Err(unavailable())
}

fn unavailable() -> Error {
    Error::usage("this build has no server in it, so it cannot open a world of your own")
}
