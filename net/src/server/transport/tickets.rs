//! Tickets: the server's records of the connect tokens that it has issued, and that are not yet used.

use std::{collections::HashMap, time::Duration};

use hollow_realm::ConnectionId;
use hollow_shared::Name;

use super::{header::TokenNonce, route::Remote};

pub(super) const TICKET_LIFETIME: Duration = Duration::from_secs(15);
/// The most challenges for one ticket. A client sends four requests a second, so only replayed requests reach this.
const MAX_CHALLENGES: usize = 64;

#[derive(Debug)]
pub(super) struct Ticket {
    pub name: Name,
    pub id: ConnectionId,
    /// The address that first used it. No other address may use it.
    address: Option<Remote>,
    expires_at: Duration,
    /// The sequence numbers, which are also nonces, of the challenges that were encrypted with its key.
    ///
    /// renetcode numbers challenges from one counter and a connection's packets from another, starts both at zero and
    /// encrypts both with the token's key. So a packet with one of these numbers must never be sent.
    pub used_sequences: Vec<u64>,
}

#[derive(Debug, Default)]
pub(super) struct Tickets {
    by_nonce: HashMap<TokenNonce, Ticket>,
    /// The ticket that each address was last challenged for.
    challenged: HashMap<Remote, TokenNonce>,
}

impl Tickets {
    pub fn issue(&mut self, nonce: TokenNonce, id: ConnectionId, name: Name, now: Duration) {
        self.by_nonce.insert(
            nonce,
            Ticket { name, id, address: None, expires_at: now + TICKET_LIFETIME, used_sequences: Vec::new() },
        );
    }

    pub fn revoke(&mut self, name: &Name) {
        self.by_nonce.retain(|_, ticket| ticket.name != *name);
    }

    pub fn remove_expired(&mut self, now: Duration) {
        self.by_nonce.retain(|_, ticket| ticket.expires_at > now);
        self.challenged.retain(|_, nonce| self.by_nonce.contains_key(nonce));
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.by_nonce.values().map(|ticket| &ticket.name)
    }

    /// The ticket of a connection request, if another challenge may be sent for it to that address.
    pub fn find_usable(&self, nonce: &TokenNonce, from: Remote) -> Option<&Ticket> {
        let ticket = self.by_nonce.get(nonce)?;
        (ticket.used_sequences.len() < MAX_CHALLENGES && ticket.address.is_none_or(|first| first == from))
            .then_some(ticket)
    }

    /// Records that a challenge with this sequence number was sent for a ticket.
    pub fn record_challenge(&mut self, nonce: &TokenNonce, to: Remote, sequence: u64) {
        if let Some(ticket) = self.by_nonce.get_mut(nonce) {
            ticket.used_sequences.push(sequence);
            ticket.address = Some(to);
            self.challenged.insert(to, *nonce);
        }
    }

    /// The connection that an address has been challenged for.
    pub fn challenged_at(&self, address: Remote) -> Option<ConnectionId> {
        Some(self.by_nonce.get(self.challenged.get(&address)?)?.id)
    }

    /// Takes the ticket of an address that has answered its challenge.
    pub fn redeem(&mut self, address: Remote) -> Option<Ticket> {
        self.by_nonce.remove(&self.challenged.remove(&address)?)
    }
}
