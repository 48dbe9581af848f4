//! Finds the connections that a datagram from an unknown port may belong to, after a router has changed the port.
//!
//! A datagram does not name its connection, so the only test is to decrypt it with a connection's key. That is tried
//! only for connections that are quiet, have the same IP address, and have seen only lower sequence numbers. So a
//! replayed datagram moves no connection, and no connection moves to an address that its login was not checked for.

use std::{
    collections::{BTreeSet, HashMap},
    net::IpAddr,
    time::Duration,
};

use hollow_realm::ConnectionId;

use super::{
    peer::{MAX_DATAGRAMS_PER_SECOND, Peer},
    route::Remote,
};
use crate::{server::address::address_group, wire::TIMEOUT_SECONDS};

/// A client sends at least every 50 ms, so after this long without a payload its port may have changed.
const QUIET_AFTER: Duration = Duration::from_millis(200);
/// Keys tried in one tick for the datagrams of one address. This bounds the work that junk can cause.
pub(super) const MAX_ATTEMPTS_PER_TICK: usize = 256;

/// The connections that are quiet on this tick.
#[derive(Debug)]
pub(super) struct QuietPeers {
    /// Sorted by address, and then by newest sequence number.
    peers: BTreeSet<(IpAddr, u64, ConnectionId)>,
    /// The keys tried on this tick, for each address.
    attempts: HashMap<IpAddr, usize>,
    /// The most datagrams that a connection can send, with none arriving, before it times out.
    max_sequence_gap: u64,
}

/// Never true of a WebSocket, which cannot move.
pub(super) fn is_quiet(peer: &Peer, now: Duration) -> bool {
    peer.route.remote.is_udp() && now >= peer.last_payload_at + QUIET_AFTER
}

impl QuietPeers {
    pub fn new(speed: u32) -> QuietPeers {
        let max_sequence_gap = u64::from(MAX_DATAGRAMS_PER_SECOND * speed) * TIMEOUT_SECONDS as u64;
        QuietPeers { peers: BTreeSet::new(), attempts: HashMap::new(), max_sequence_gap }
    }

    /// Starts a new tick.
    pub fn clear(&mut self) {
        self.peers.clear();
        self.attempts.clear();
    }

    pub fn add(&mut self, id: ConnectionId, peer: &Peer) {
        self.peers.insert((group_of(peer.route.remote), peer.newest_sequence, id));
    }

    /// The connections to try a datagram on, the likeliest first, and no more than this tick still allows.
    pub fn candidates(&self, from: Remote, sequence: u64) -> Vec<ConnectionId> {
        let group = group_of(from);
        let allowed = MAX_ATTEMPTS_PER_TICK.saturating_sub(self.attempts.get(&group).copied().unwrap_or(0));
        let lowest = (group, sequence.saturating_sub(self.max_sequence_gap), ConnectionId(0));
        let too_high = (group, sequence, ConnectionId(0));
        self.peers.range(lowest..too_high).rev().take(allowed).map(|&(_, _, id)| id).collect()
    }

    pub fn count_attempts(&mut self, from: Remote, attempts: usize) {
        if attempts > 0 {
            *self.attempts.entry(group_of(from)).or_default() += attempts;
        }
    }
}

fn group_of(address: Remote) -> IpAddr {
    address_group(address.ip())
}
