//! One connection at the server's end: its channels, its limits and how far along it is.

use std::time::Duration;

use hollow_shared::{
    Name,
    protocol::{MAX_MESSAGE_BYTES, decode},
};
use renet::RenetClient;

use super::{
    channels::{self, RELIABLE, UNRELIABLE},
    filter::sequence,
    rate::Rate,
    tickets::Ticket,
    transport::Arrival,
};
use crate::realm::ConnectionId;

/// What one connection may send in a second at normal speed, and at once. More is dropped.
const DATAGRAMS_A_SECOND: u32 = 120;
const MESSAGES_A_SECOND: u32 = 120;

#[derive(Debug)]
pub(super) enum Phase {
    /// Connected, and not yet heard from.
    Silent(Name),
    Playing,
    /// Told why, and kept until then.
    Closing(Duration),
}

#[derive(Debug)]
pub(super) struct Peer {
    /// The netcode table that holds it.
    pub table: usize,
    pub phase: Phase,
    pub end: Box<RenetClient>,
    pub send_at: Duration,
    /// The time as `end` knows it.
    clock: Duration,
    /// See [`Ticket::spent`].
    spent: Vec<u64>,
    datagrams: Rate,
    messages: Rate,
}

impl Peer {
    pub fn new(ticket: Ticket, table: usize, speed: u32, now: Duration) -> Peer {
        let rate = |limit: u32| Rate::new(Duration::from_secs(1) / (limit * speed), limit * speed);
        Peer {
            table,
            phase: Phase::Silent(ticket.name),
            end: Box::new(channels::server_end()),
            send_at: now,
            clock: now,
            spent: ticket.spent,
            datagrams: rate(DATAGRAMS_A_SECOND),
            messages: rate(MESSAGES_A_SECOND),
        }
    }

    /// Whether a datagram that netcode has sealed for it may go out. One that may not is as good as lost on the way.
    pub fn may_be_sent(&self, datagram: &[u8]) -> bool {
        sequence(datagram).is_some_and(|number| !self.spent.contains(&number))
    }

    /// renet's clock is wound only when it is about to be read, which on most ticks it is not.
    pub fn catch_up(&mut self, now: Duration) {
        if self.clock < now {
            self.end.update(now - std::mem::replace(&mut self.clock, now));
        }
    }

    /// Takes a decrypted datagram, unless it is over the limit. Only one that is known to be the peer's own counts.
    pub fn read(&mut self, id: ConnectionId, payload: &[u8], now: Duration, arrivals: &mut Vec<Arrival>) -> Option<()> {
        self.datagrams.allows(now).then_some(())?;
        if let Phase::Silent(name) = &self.phase {
            arrivals.push(Arrival::Joined(id, name.clone()));
            self.phase = Phase::Playing;
        }
        self.catch_up(now);
        channels::unbundle(&mut self.end, payload);
        for channel in [RELIABLE, UNRELIABLE] {
            while let Some(bytes) = self.end.receive_message(channel) {
                if bytes.len() <= MAX_MESSAGE_BYTES && self.messages.allows(now) {
                    arrivals.extend(match channel {
                        RELIABLE => decode(&bytes).map(|request| Arrival::Request(id, request)),
                        _ => decode(&bytes).map(|inputs| Arrival::Inputs(id, inputs)),
                    });
                }
            }
        }
        Some(())
    }
}
