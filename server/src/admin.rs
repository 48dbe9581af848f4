//! The admin channel, which carries orders to a running server. Anyone who can read the world's folder may use it.
//!
//! The server listens on a free loopback port, and writes that and a random token to an owner-only file in the folder.
//! A client sends one line of JSON with the token and an order, then reads lines of [`Reply`] until `Done` or `Failed`.

mod client;
mod handler;
mod records;
mod reports;
mod server;

use std::net::{IpAddr, SocketAddr};

pub(crate) use client::send_order;
pub(crate) use handler::AdminHandler;
use hollow_shared::{Name, world::Cell};
pub(crate) use records::fetch_records;
use serde::{Deserialize, Serialize};
pub(crate) use server::AdminServer;

const INFO_FILE: &str = "admin.json";

/// The contents of [`INFO_FILE`].
#[derive(Serialize, Deserialize)]
struct ChannelInfo {
    address: SocketAddr,
    token: String,
    /// The [`folder_id`](hollow_common::files::folder_id) of the server's world. A copy of the folder has another.
    /// Servers of format 3 and earlier leave it out.
    folder: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Request {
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
    /// Ban if true, unban if false.
    Ban(Target, bool),
    /// Add to the allow list if true, remove if false.
    Allow(Name, bool),
    /// Add to the allow list, even if the name looks like an address.
    AllowExactName(Name),
    ResetKey(Name),
    /// Move all these heroes on the same tick.
    Teleport(Vec<(Name, Cell)>),
    Stop,
    /// Send every record, as of one commit.
    Records,
}

/// The target of a ban. The server refuses a `Name` that could be an address, and an `Address` that could be a name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Target {
    Name(Name),
    Address(IpAddr),
    /// The admin has said that it is a name.
    ExactName(Name),
    /// The admin has said that it is an address.
    ExactAddress(IpAddr),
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
