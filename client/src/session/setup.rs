//! Describes a game to start: a solo world, a hosted one, or a server to join.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
use hollow_shared::Name;

/// A game to start. The latest one is kept as a resource, so that the player can retry it.
#[derive(Resource, Clone)]
#[cfg_attr(not(feature = "host"), expect(dead_code, reason = "only the embedded server reads a world's options"))]
pub enum GameSetup {
    Solo { world: PathBuf, seed: Option<u64>, speed: u32 },
    Host { world: PathBuf, seed: Option<u64>, port: Option<u16>, password: Option<String> },
    Join(Login),
}

/// The address of a server, and the credentials to log in with.
#[derive(Clone, Default)]
pub struct Login {
    pub address: String,
    pub password: Option<String>,
    pub recovery_code: Option<String>,
    /// The fingerprint of a changed certificate that the player has accepted.
    pub trust: Option<String>,
}

/// One of the player's own worlds.
#[derive(Clone, Default)]
pub struct SavedWorld {
    /// In a browser there is no such folder, and only its last part matters.
    pub folder: PathBuf,
    pub name: String,
    /// How long ago it last changed.
    pub age: Option<Duration>,
}

/// A world that has been read from a file, and added to the player's own.
pub struct WorldFile {
    pub heroes: Vec<Name>,
}

/// What friends need to join a world that the player hosts.
pub struct Invitation {
    /// The likeliest to work first, each with its link if a browser can play there.
    pub addresses: Vec<(SocketAddr, Option<String>)>,
    pub port: u16,
    pub fingerprint: String,
}

impl GameSetup {
    /// The folder of the player's own world, unless the game is on another server.
    pub fn own_world(&self) -> Option<&Path> {
        match self {
            GameSetup::Solo { world, .. } | GameSetup::Host { world, .. } => Some(world),
            GameSetup::Join(_) => None,
        }
    }
}
