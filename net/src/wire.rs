//! What both ends agree on: channels, keys and codes, frames, TLS, timeouts, and which packets are safe to decode.

pub mod channels;
pub mod code;
#[cfg(not(target_family = "wasm"))]
pub mod deadline;
pub(crate) mod filter;
pub mod frames;
pub mod tls;

use std::{
    net::{Ipv4Addr, SocketAddr, SocketAddrV4},
    time::Duration,
};

/// The WebSocket that carries a login's TLS stream, in binary messages of any size.
pub const LOGIN_PATH: &str = "/login";
/// The WebSocket that carries netcode's datagrams, one in each binary message.
pub const PLAY_PATH: &str = "/play";
/// How long either end lets a whole login take.
pub const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);
/// Either end drops a connection after this many seconds without a packet.
pub(crate) const TIMEOUT_SECONDS: i32 = 10;
/// The most datagrams that either end reads in one call, so that a flood cannot delay a tick or a frame for long.
pub(crate) const MAX_DATAGRAMS_PER_READ: usize = 512;
/// The placeholder for the server's address in every connect token. A client sends to the address that it logged in
/// at, so a server need not know its own.
pub(crate) const TOKEN_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));
