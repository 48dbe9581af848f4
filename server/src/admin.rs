//! Orders from the admin and from moderators, and the channel that carries the admin's to a running server.
//! Anyone who can read the world's folder may use the channel.
//!
//! The server listens on a free loopback port, and writes that and a random token to an owner-only file in the folder.
//! A client sends one line of JSON with the token and an order, then reads lines of [`Reply`] until `Done` or `Failed`.

pub(crate) mod audit;
mod client;
mod commands;
mod error;
mod handler;
mod listing_text;
mod order;
mod records;
mod reports;
mod server;
mod stopped;

use std::net::SocketAddr;

pub(crate) use client::{query, send_order, wait_for_stop};
pub(crate) use commands::{CommandThread, MAX_QUEUED_COMMANDS};
pub(crate) use handler::{AdminHandler, RunningServer};
pub(crate) use order::{List, Moment, Order, Target, Terms};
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

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reply {
    /// One result, as JSON and as text.
    Line(serde_json::Value, String),
    /// The answer to [`Order::Records`]. Bytes follow, and no more lines.
    Records,
    Done,
    Failed(String),
    /// The order failed because of a setting or a file, which is exit status 2.
    BadInput(String),
    /// Text that has no JSON, such as that a list is empty.
    Note(String),
}
