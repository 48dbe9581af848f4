//! The admin channel: orders to a running server, from whoever can read its world's folder.
//!
//! The server listens on a free loopback port, and writes that and a random token to an owner-only file in the folder.
//! A caller sends one line of JSON with the token and an order, and reads lines of [`Reply`] until the last.

mod caller;
mod channel;
mod orders;
mod records;
mod reports;

use std::net::{IpAddr, SocketAddr};

pub(crate) use caller::ask;
pub(crate) use channel::Channel;
use hollow_shared::{Name, world::Cell};
pub(crate) use orders::Office;
pub(crate) use records::fetch_records;
use serde::{Deserialize, Serialize};

const CARD_FILE: &str = "admin.json";

/// What the file in the folder holds.
#[derive(Serialize, Deserialize)]
struct Card {
    address: SocketAddr,
    token: String,
}

#[derive(Serialize, Deserialize)]
struct Call {
    token: String,
    order: Order,
}

/// Something that an admin tells a server to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    Status,
    Players,
    Say(String),
    Kick(Name),
    /// Ban, or with false, pardon.
    Ban(Target, bool),
    /// Put on the allow list, or with false, take off it.
    Allow(Name, bool),
    ResetKey(Name),
    /// All on one tick.
    Teleport(Vec<(Name, Cell)>),
    Stop,
    /// Send every record, as of one commit.
    Records,
}

/// Whom a ban is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Target {
    Name(Name),
    Address(IpAddr),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reply {
    /// One result, as JSON and as text.
    Line(serde_json::Value, String),
    /// The answer to [`Order::Records`]. Bytes follow, and no more lines.
    Records,
    Done,
    Failed(String),
}
