//! Several netcode servers behind one socket, addressed by connection id. They encrypt, decrypt and time out.

use std::{
    net::{Ipv6Addr, SocketAddr},
    time::Duration,
};

use hollow_realm::ConnectionId;
use renetcode::{
    ConnectToken, NETCODE_KEY_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
    generate_random_bytes,
};

use crate::wire::{TIMEOUT_SECONDS, TOKEN_ADDRESS};

/// This never changes, because netcode ignores a mismatch without saying why. The login checks the version.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"HollowSp");
/// netcode finds a client by linear scan, so connections are spread over tables of about this many.
const CLIENTS_PER_TABLE: usize = 32;
/// These bits of a connection's id are the index of its table, so that adding tables moves no connection.
const TABLE_MASK: u64 = 0xffff;

#[derive(Debug)]
pub(super) struct NetcodeTables {
    /// Encrypts connect tokens. All the tables share it.
    key: [u8; NETCODE_KEY_BYTES],
    tables: Vec<NetcodeServer>,
}

impl NetcodeTables {
    pub fn new(max_players: usize) -> NetcodeTables {
        let mut tables = NetcodeTables { key: generate_random_bytes(), tables: Vec::new() };
        tables.reserve(max_players.max(1));
        tables
    }

    /// Adds tables, if there are too few for this many players.
    pub fn reserve(&mut self, max_players: usize) {
        let current_time = self.tables.first().map_or(Duration::ZERO, NetcodeServer::current_time);
        while self.tables.len() * CLIENTS_PER_TABLE < max_players {
            self.tables.push(NetcodeServer::new(ServerConfig {
                current_time,
                // Leaves room for an uneven spread, and for connections that are being replaced.
                max_clients: CLIENTS_PER_TABLE * 4,
                protocol_id: PROTOCOL_ID,
                public_addresses: vec![TOKEN_ADDRESS],
                authentication: ServerAuthentication::Secure { private_key: self.key },
            }));
        }
    }

    /// A connect token with a new, random connection id.
    pub fn generate_token(&self, now: Duration, lifetime: Duration) -> Option<ConnectToken> {
        let random = u64::from_le_bytes(generate_random_bytes());
        let id = (random & !TABLE_MASK) | ((random & TABLE_MASK) % self.tables.len() as u64);
        let addresses = vec![TOKEN_ADDRESS];
        ConnectToken::generate(now, PROTOCOL_ID, lifetime.as_secs(), id, TIMEOUT_SECONDS, addresses, None, &self.key)
            .ok()
    }

    /// Advances every table's clock.
    pub fn update(&mut self, elapsed: Duration) {
        self.tables.iter_mut().for_each(|table| table.update(elapsed));
    }

    /// The table that holds a connection. Ids are random, so they spread evenly.
    pub fn table(&mut self, id: ConnectionId) -> &mut NetcodeServer {
        let index = (id.0 & TABLE_MASK) % self.tables.len() as u64;
        &mut self.tables[index as usize]
    }

    /// Decrypts and handles a datagram as if connection `id` had sent it.
    pub fn process<'a, 's>(&'s mut self, id: ConnectionId, datagram: &'a mut [u8]) -> ServerResult<'a, 's> {
        self.table(id).process_packet(virtual_address(id), datagram)
    }
}

/// The address by which netcode knows a connection. It is made from the id, because netcode cannot follow a real
/// address that changes. Nothing is sent to it.
fn virtual_address(id: ConnectionId) -> SocketAddr {
    (Ipv6Addr::from_bits(id.0.into()), 0).into()
}
