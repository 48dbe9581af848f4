//! One simulated connection: renet's two ends, and a network between them that loses, delays and duplicates datagrams.

use std::{collections::VecDeque, time::Duration};

use hollow_net::wire::{channels, channels::connection_config};
use hollow_realm::ConnectionId;
use hollow_shared::TICKS_PER_SECOND;
use renet::RenetClient;

use super::{Counters, MINUTE, SECOND, rng::Rng};

/// As on a real socket: the silence that ends a connection, and the ticks between sends when there is nothing new.
const TIMEOUT: u64 = 10 * SECOND;
const SEND_EVERY: u64 = 4;

/// What a network does to each datagram. Times are in ticks, one way.
#[derive(Clone, Copy, Debug)]
struct NetworkProfile {
    delay: u64,
    jitter: u64,
    loss: f64,
    /// The chance that a datagram is duplicated, and also the chance that it arrives seconds late.
    disorder: f64,
}

const NETWORK_PROFILES: [NetworkProfile; 5] = [
    NetworkProfile { delay: 0, jitter: 0, loss: 0.0, disorder: 0.0 },
    NetworkProfile { delay: 1, jitter: 1, loss: 0.005, disorder: 0.002 },
    NetworkProfile { delay: 3, jitter: 2, loss: 0.02, disorder: 0.01 },
    NetworkProfile { delay: 5, jitter: 4, loss: 0.08, disorder: 0.03 },
    NetworkProfile { delay: 9, jitter: 8, loss: 0.2, disorder: 0.08 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Client,
    Server,
}

#[derive(Debug)]
struct End {
    renet: RenetClient,
    /// The datagrams on their way to this end, each with its time of arrival, earliest first.
    inbox: VecDeque<(u64, Vec<u8>)>,
    last_updated: u64,
    last_received: u64,
    send_at: u64,
}

impl End {
    fn new(mut renet: RenetClient, now: u64) -> End {
        renet.set_connected();
        End { renet, inbox: VecDeque::new(), last_updated: now, last_received: now, send_at: now }
    }

    fn advance_clock(&mut self, now: u64) {
        let ticks = now - std::mem::replace(&mut self.last_updated, now);
        if ticks > 0 {
            self.renet.update(Duration::from_secs(ticks) / TICKS_PER_SECOND);
        }
    }
}

#[derive(Debug)]
pub(super) struct Connection {
    pub id: ConnectionId,
    /// Whether the realm knows of this connection.
    pub joined: bool,
    /// When the server drops it. Set when either side closes it.
    pub closes_at: Option<u64>,
    /// Indexed by [`Side`]. An end is None once its program has dropped it or crashed.
    ends: [Option<End>; 2],
    rng: Rng,
    profile: NetworkProfile,
    /// The next period in which every datagram is lost.
    blackout: std::ops::Range<u64>,
    lost: u64,
    late: u64,
    doubled: u64,
}

impl Connection {
    pub fn open(id: ConnectionId, mut rng: Rng, now: u64) -> Connection {
        let ends =
            [RenetClient::new(connection_config()), channels::server_channels()].map(|end| Some(End::new(end, now)));
        let profile = rng.one_of(&NETWORK_PROFILES);
        let blackout = now..now;
        let mut connection = Connection {
            id,
            joined: false,
            closes_at: None,
            ends,
            rng,
            profile,
            blackout,
            lost: 0,
            late: 0,
            doubled: 0,
        };
        connection.send(Side::Client, channels::RELIABLE, channels::GREETING.into());
        connection
    }

    pub fn is_open(&self, side: Side) -> bool {
        self.ends[side as usize].is_some()
    }

    pub fn drop_end(&mut self, side: Side) {
        self.ends[side as usize] = None;
    }

    /// Whether that side has timed out, or renet has disconnected it.
    pub fn has_failed(&self, side: Side, now: u64) -> bool {
        self.ends[side as usize]
            .as_ref()
            .is_some_and(|end| now - end.last_received > TIMEOUT || end.renet.is_disconnected())
    }

    /// Processes the datagrams that have arrived. If there were any, returns the end to read messages from.
    pub fn receive(&mut self, side: Side, now: u64) -> Option<&mut RenetClient> {
        let end =
            self.ends[side as usize].as_mut().filter(|end| end.inbox.front().is_some_and(|next| next.0 <= now))?;
        end.advance_clock(now);
        while let Some((_, datagram)) = end.inbox.pop_front_if(|next| next.0 <= now) {
            channels::unbundle(&mut end.renet, &datagram);
        }
        end.last_received = now;
        Some(&mut end.renet)
    }

    /// Queues a message for the next [`Connection::flush`].
    pub fn send(&mut self, side: Side, channel: u8, message: Vec<u8>) {
        if let Some(end) = &mut self.ends[side as usize] {
            end.renet.send_message(channel, message);
            end.send_at = 0;
        }
    }

    /// Puts what one side has to send on the network, if a send is due.
    pub fn flush(&mut self, side: Side, now: u64) {
        let Some(end) = self.ends[side as usize].as_mut().filter(|end| end.send_at <= now) else { return };
        end.advance_clock(now);
        end.send_at = now + SEND_EVERY;
        let datagrams = channels::bundle(&mut end.renet);
        if now >= self.blackout.end {
            let start = now + self.rng.within(0..=12 * MINUTE);
            let longest = self.rng.one_of(&[SECOND, 4 * SECOND, 14 * SECOND]);
            self.blackout = start..start + self.rng.within(1..=longest);
        }
        for datagram in datagrams {
            if self.blackout.contains(&now) || self.rng.chance(self.profile.loss) {
                self.lost += 1;
                continue;
            }
            if self.rng.chance(self.profile.disorder) {
                self.doubled += 1;
                self.transmit(side, datagram.clone(), now);
            }
            self.transmit(side, datagram, now);
        }
    }

    /// Adds this connection's lost, late and duplicated datagrams to the counters.
    pub fn add_counts(&self, counters: &mut Counters) {
        counters.add("packets_lost", self.lost);
        counters.add("packets_late", self.late);
        counters.add("packets_doubled", self.doubled);
    }

    fn transmit(&mut self, from: Side, datagram: Vec<u8>, now: u64) {
        let NetworkProfile { delay, jitter, disorder, .. } = self.profile;
        let is_late = self.rng.chance(disorder);
        self.late += u64::from(is_late);
        let due = now + delay + self.rng.within(0..=if is_late { 3 * SECOND } else { jitter });
        if let Some(peer) = &mut self.ends[1 - from as usize] {
            peer.inbox.insert(peer.inbox.partition_point(|queued| queued.0 <= due), (due, datagram));
        }
    }
}
