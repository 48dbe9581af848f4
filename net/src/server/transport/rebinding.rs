//! Finds the connections that a datagram from an unknown port may belong to, after a router has changed the port.
//!
//! A datagram does not name its connection, so the only test is to decrypt it with a connection's key. That is tried
//! only for connections that are quiet, have the same IP address, and have seen only lower sequence numbers. So a
//! replayed datagram moves no connection, and no connection moves to an address that its login was not checked for.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    time::Duration,
};

use hollow_common::mutex::lock;
use hollow_realm::ConnectionId;

use super::{
    peer::{MAX_DATAGRAMS_PER_SECOND, Peer},
    peer_table::{PeerTable, SharedPeer},
    route::Remote,
};
use crate::{server::address::address_group, wire::TIMEOUT_SECONDS};

/// A client sends at least every 50 ms, so after this long without a payload its port may have changed.
const QUIET_AFTER: Duration = Duration::from_millis(200);
/// The quiet connections are listed at most this often, and only when a datagram needs them.
const TICK: Duration = Duration::from_micros(16_667);
/// Keys tried in one tick for the datagrams of one address. This bounds the work that junk can cause.
pub(super) const MAX_ATTEMPTS_PER_TICK: usize = 256;

/// The connections that are quiet on this tick.
#[derive(Debug)]
pub(super) struct QuietPeers {
    /// Sorted by address, and then by newest sequence number.
    peers: BTreeMap<(IpAddr, u64, ConnectionId), SharedPeer>,
    next_tick: Duration,
    /// The keys tried on this tick, for each address.
    attempts: HashMap<IpAddr, usize>,
    /// The most datagrams that a connection can send, with none arriving, before it times out.
    max_sequence_gap: u64,
}

/// Never true of a WebSocket, which cannot move.
pub(super) fn is_quiet(peer: &Peer, now: Duration) -> bool {
    peer.route().remote.is_udp() && now >= peer.last_payload_at() + QUIET_AFTER
}

impl QuietPeers {
    pub fn new(speed: u32) -> QuietPeers {
        let max_sequence_gap = u64::from(MAX_DATAGRAMS_PER_SECOND * speed) * TIMEOUT_SECONDS as u64;
        QuietPeers { peers: BTreeMap::new(), next_tick: Duration::ZERO, attempts: HashMap::new(), max_sequence_gap }
    }

    /// Calls `try_peer` on each connection that a datagram may belong to, the likeliest first, until it succeeds or
    /// this tick allows no more attempts.
    pub fn try_candidates(
        &mut self,
        table: &PeerTable,
        from: Remote,
        sequence: u64,
        now: Duration,
        mut try_peer: impl FnMut(&SharedPeer) -> Option<()>,
    ) -> Option<()> {
        if now >= self.next_tick {
            self.start_tick(table, now);
        }
        let group = group_of(from);
        let lowest = (group, sequence.saturating_sub(self.max_sequence_gap), ConnectionId(0));
        let too_high = (group, sequence, ConnectionId(0));
        self.peers.range(lowest..too_high).rev().find_map(|(_, peer)| {
            let attempts = self.attempts.entry(group).or_default();
            if *attempts == MAX_ATTEMPTS_PER_TICK {
                return Some(None);
            }
            *attempts += 1;
            let is_still_quiet = is_quiet(&lock(peer), now);
            (is_still_quiet && try_peer(peer).is_some()).then_some(Some(()))
        })?
    }

    fn start_tick(&mut self, table: &PeerTable, now: Duration) {
        self.next_tick = now + TICK;
        self.attempts.clear();
        let key = |peer: &Peer| {
            is_quiet(peer, now).then(|| (group_of(peer.route().remote), peer.newest_sequence(), peer.id()))
        };
        self.peers = table.all().into_iter().filter_map(|peer| Some((key(&lock(&peer))?, peer.clone()))).collect();
    }
}

fn group_of(address: Remote) -> IpAddr {
    address_group(address.ip())
}
