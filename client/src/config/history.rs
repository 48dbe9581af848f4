//! What the profile remembers of the worlds and servers that it has played in.

use std::collections::BTreeMap;

use hollow_shared::Name;
use serde::{Deserialize, Serialize};

/// A world of the profile, by the name of its folder, or a server, by its address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Destination {
    World(String),
    Server(String),
}

/// The last game in one world or on one server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastGame {
    pub hero: Name,
    /// The deepest room that the hero has cleared there.
    pub depth: Option<u32>,
    /// What a server calls itself.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// Where "Continue" leads.
    pub latest: Option<Destination>,
    pub worlds: BTreeMap<String, LastGame>,
    pub servers: BTreeMap<String, LastGame>,
}

impl History {
    pub fn get(&self, destination: &Destination) -> Option<&LastGame> {
        match destination {
            Destination::World(folder) => self.worlds.get(folder),
            Destination::Server(address) => self.servers.get(address),
        }
    }

    pub fn record(&mut self, destination: Destination, game: LastGame) {
        match &destination {
            Destination::World(folder) => self.worlds.insert(folder.clone(), game),
            Destination::Server(address) => self.servers.insert(address.clone(), game),
        };
        self.latest = Some(destination);
    }

    pub fn forget_world(&mut self, folder: &str) {
        self.worlds.remove(folder);
        self.latest.take_if(|latest| *latest == Destination::World(folder.to_owned()));
    }
}
