//! netcode's handshake: a connect token, a request, a challenge and its response.

use std::{
    net::{Ipv6Addr, SocketAddr},
    time::Duration,
};

use hollow_realm::ConnectionId;
use hollow_shared::Name;
use renetcode::{
    ConnectToken, NETCODE_KEY_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
    generate_random_bytes,
};

use super::{
    cipher::{Cipher, PROTOCOL_ID},
    header::TokenNonce,
    route::Remote,
    tickets::{TICKET_LIFETIME, Ticket, Tickets},
};
use crate::wire::{TIMEOUT_SECONDS, TOKEN_ADDRESS, filter::sequence};

#[derive(Debug)]
pub(super) struct Handshakes {
    /// Encrypts connect tokens.
    key: [u8; NETCODE_KEY_BYTES],
    /// It holds no connection: each is taken out as soon as it is made.
    netcode: NetcodeServer,
    tickets: Tickets,
}

impl Handshakes {
    pub fn new() -> Handshakes {
        let key = generate_random_bytes();
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: 1,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![TOKEN_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: key },
        });
        Handshakes { key, netcode, tickets: Tickets::default() }
    }

    /// Issues a ticket for `name`. Returns its new, random connection id, and the client's connect token.
    pub fn issue_token(&mut self, name: Name, now: Duration) -> Option<(ConnectionId, Vec<u8>)> {
        let id = ConnectionId(u64::from_le_bytes(generate_random_bytes()));
        let lifetime = TICKET_LIFETIME.as_secs();
        let addresses = vec![TOKEN_ADDRESS];
        let token =
            ConnectToken::generate(now, PROTOCOL_ID, lifetime, id.0, TIMEOUT_SECONDS, addresses, None, &self.key)
                .ok()?;
        let mut bytes = Vec::new();
        token.write(&mut bytes).ok()?;
        self.tickets.issue(token.xnonce, id, name, Cipher::new(&token)?, now);
        Some((id, bytes))
    }

    pub fn revoke(&mut self, id: ConnectionId) {
        self.tickets.revoke(id);
    }

    /// Calls `expired` for each ticket that it removes.
    pub fn remove_expired(&mut self, now: Duration, expired: impl FnMut(ConnectionId)) {
        self.netcode.update(now.saturating_sub(self.netcode.current_time()));
        self.tickets.remove_expired(now, expired);
    }

    /// The challenge that answers a connection request. None if the request is dropped.
    pub fn challenge(&mut self, from: Remote, nonce: &TokenNonce, request: &mut [u8]) -> Option<&[u8]> {
        let address = virtual_address(self.tickets.find_usable(nonce, from)?.id);
        let ServerResult::PacketToSend { payload, .. } = self.netcode.process_packet(address, request) else {
            return None;
        };
        self.tickets.record_challenge(nonce, from, sequence(payload)?);
        Some(payload)
    }

    /// Checks the response to a challenge, and returns its ticket, which is now used up. None if it is dropped.
    pub fn accept(&mut self, from: Remote, response: &mut [u8]) -> Option<Ticket> {
        let address = virtual_address(self.tickets.challenged_at(from)?);
        let ServerResult::ClientConnected { client_id, .. } = self.netcode.process_packet(address, response) else {
            return None;
        };
        // Neither the confirmation that netcode has made nor this goodbye is sent. Their nonces may repeat a challenge's.
        self.netcode.disconnect(client_id);
        self.tickets.redeem(from)
    }
}

/// The address by which netcode knows a handshake. It is made from the id, because a WebSocket has none of its own.
fn virtual_address(id: ConnectionId) -> SocketAddr {
    (Ipv6Addr::from_bits(id.0.into()), 0).into()
}
