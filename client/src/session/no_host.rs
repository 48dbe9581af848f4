//! Replaces `host.rs` in a build without the `host` feature, so that the rest of the client needs no `cfg`.

use std::path::{Path, PathBuf};

use hollow_common::Error;
use hollow_net::client::Session;
use hollow_shared::{Name, recording::Recording};

use super::{
    job::Job,
    setup::{GameSetup, Invitation},
};

pub const AVAILABLE: bool = false;
pub const CAN_INVITE: bool = false;

/// The embedded server. This type has no values, so none of its methods is ever called.
pub enum Host {}

impl Host {
    pub fn migrated(&self) -> Option<&Path> {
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

pub fn open(_: GameSetup, _: bool) -> Job<(Option<Host>, Option<bool>)> {
    Job::spawn(|| Err(unavailable()))
}

pub fn connect(host: &Host, _: Name, _: PathBuf) -> Session {
    match *host {}
}

pub fn invitation(host: &Host) -> Option<Invitation> {
    match *host {}
}

pub(super) fn export(_: &Path) -> Result<Vec<u8>, Error> {
    Err(unavailable())
}

pub(super) fn import(_: &Path, _: &Path) -> Result<Vec<Name>, Error> {
    Err(unavailable())
}

fn unavailable() -> Error {
    Error::usage("this build has no server in it, so it cannot open a world of your own")
}
