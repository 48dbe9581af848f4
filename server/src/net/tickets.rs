//! The connect tokens that have been given out and not yet used.

use std::{collections::HashMap, time::Duration};

use hollow_shared::Name;

use crate::realm::ConnectionId;

pub(super) const LIFE: Duration = Duration::from_secs(15);
/// A client asks four times a second, so only someone who copies its request reaches this.
const MOST_CHALLENGES: usize = 64;

/// The part of a token that a connection request repeats in the clear.
pub(super) type Stub = [u8; 24];

#[derive(Debug)]
pub(super) struct Ticket {
    pub name: Name,
    id: ConnectionId,
    lapses: Duration,
    /// The sequence numbers, and so the nonces, that its key has been used with.
    ///
    /// renetcode numbers challenges from one counter and a connection's packets from another, starts both at zero and
    /// seals both with the token's key. A packet whose number is here must therefore never be sent.
    pub spent: Vec<u64>,
}

#[derive(Debug, Default)]
pub(super) struct Tickets(HashMap<Stub, Ticket>);

impl Tickets {
    pub fn issue(&mut self, stub: Stub, id: ConnectionId, name: Name, now: Duration) {
        self.0.insert(stub, Ticket { name, id, lapses: now + LIFE, spent: Vec::new() });
    }

    pub fn void(&mut self, name: &Name) {
        self.0.retain(|_, ticket| ticket.name != *name);
    }

    pub fn lapse(&mut self, now: Duration) {
        self.0.retain(|_, ticket| ticket.lapses > now);
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.values().map(|ticket| &ticket.name)
    }

    /// The ticket that a connection request is made with, if it may still be answered.
    pub fn presented(&mut self, stub: &Stub) -> Option<&mut Ticket> {
        self.0.get_mut(stub).filter(|ticket| ticket.spent.len() < MOST_CHALLENGES)
    }

    pub fn redeem(&mut self, id: ConnectionId) -> Option<Ticket> {
        self.0.extract_if(|_, ticket| ticket.id == id).next().map(|(_, ticket)| ticket)
    }
}
