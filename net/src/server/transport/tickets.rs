//! Tickets: the server's records of the connect tokens that it has issued, and that are not yet used.

use std::{collections::HashMap, time::Duration};

use hollow_realm::ConnectionId;
use hollow_shared::Name;

use super::{cipher::Cipher, header::TokenNonce, route::Remote};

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
    challenges: usize,
    /// For the connection that it makes. Its challenges are encrypted with the same key.
    pub cipher: Cipher,
}

#[derive(Debug, Default)]
pub(super) struct Tickets {
    by_nonce: HashMap<TokenNonce, Ticket>,
    /// The ticket that each address was last challenged for.
    challenged: HashMap<Remote, TokenNonce>,
}

impl Tickets {
    pub fn issue(&mut self, nonce: TokenNonce, id: ConnectionId, name: Name, cipher: Cipher, now: Duration) {
        let ticket = Ticket { name, id, address: None, expires_at: now + TICKET_LIFETIME, challenges: 0, cipher };
        self.by_nonce.insert(nonce, ticket);
    }

    pub fn revoke(&mut self, id: ConnectionId) {
        self.by_nonce.retain(|_, ticket| ticket.id != id);
    }

    /// Calls `expired` for each ticket that it removes.
    pub fn remove_expired(&mut self, now: Duration, mut expired: impl FnMut(ConnectionId)) {
        self.by_nonce.extract_if(|_, ticket| ticket.expires_at <= now).for_each(|(_, ticket)| expired(ticket.id));
        self.challenged.retain(|_, nonce| self.by_nonce.contains_key(nonce));
    }

    /// The ticket of a connection request, if another challenge may be sent for it to that address.
    pub fn find_usable(&self, nonce: &TokenNonce, from: Remote) -> Option<&Ticket> {
        let ticket = self.by_nonce.get(nonce)?;
        (ticket.challenges < MAX_CHALLENGES && ticket.address.is_none_or(|first| first == from)).then_some(ticket)
    }

    /// Records that a challenge with this sequence number was sent for a ticket.
    pub fn record_challenge(&mut self, nonce: &TokenNonce, to: Remote, sequence: u64) {
        if let Some(ticket) = self.by_nonce.get_mut(nonce) {
            ticket.challenges += 1;
            ticket.cipher.skip_past(sequence);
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
