//! What the network threads share: the sockets, the handshakes, the connections, and the queues to the engine.
//!
//! A thread that takes several locks takes them in this order: the WebSockets' events, the handshakes or the quiet
//! peers, the table of peers, one peer.

use std::{
    io,
    net::UdpSocket,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use crossbeam_channel::Sender;
use hollow_common::mutex::lock;
use hollow_realm::ConnectionId;

use super::{
    arrival::PeerEvent,
    handshake::Handshakes,
    input_queue::InputQueue,
    peer::Peer,
    peer_table::{PeerTable, SharedPeer},
    rebinding::QuietPeers,
    traffic::Traffic,
    udp::Socket,
    websocket::WebSockets,
};

/// At normal speed, a thread gets this many connections before the next is woken, since sharing a light load costs
/// more than it saves. When all have as many, the one with fewest is next.
const PEERS_BEFORE_NEXT_THREAD: usize = 1024;

#[derive(Debug)]
pub(super) struct Endpoint {
    pub udp: Socket,
    pub web: WebSockets,
    pub speed: u32,
    pub handshakes: Mutex<Handshakes>,
    pub peers: PeerTable,
    pub quiet: Mutex<QuietPeers>,
    pub events: Sender<PeerEvent>,
    pub inputs: Mutex<InputQueue>,
    pub traffic: Mutex<Traffic>,
    /// One for each thread.
    assignments: Vec<Assignment>,
    started: Instant,
}

/// The connections that one thread sends to.
#[derive(Debug, Default)]
struct Assignment {
    count: AtomicUsize,
    /// Those that the thread has not yet taken.
    new: Mutex<Vec<(ConnectionId, SharedPeer)>>,
}

impl Endpoint {
    pub fn new(socket: UdpSocket, threads: usize, speed: u32, events: Sender<PeerEvent>) -> io::Result<Endpoint> {
        Ok(Endpoint {
            udp: Socket::new(socket)?,
            web: WebSockets::new(),
            speed,
            handshakes: Mutex::new(Handshakes::new()),
            peers: PeerTable::default(),
            quiet: Mutex::new(QuietPeers::new(speed)),
            events,
            inputs: Mutex::default(),
            traffic: Mutex::default(),
            assignments: (0..threads).map(|_| Assignment::default()).collect(),
            started: Instant::now(),
        })
    }

    /// The real time since the start.
    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Adds a connection, and gives it to a thread.
    pub fn add_peer(&self, peer: Peer) {
        let id = peer.id();
        let peer = Arc::new(Mutex::new(peer));
        let enough = PEERS_BEFORE_NEXT_THREAD.div_ceil(self.speed as usize);
        let load = |thread: &&Assignment| thread.count.load(Ordering::Acquire).max(enough - 1);
        let Some(thread) = self.assignments.iter().min_by_key(load) else { return };
        // The thread must have the peer before anyone can find it, and so before the engine can have a message for it.
        thread.count.fetch_add(1, Ordering::AcqRel);
        lock(&thread.new).push((id, peer.clone()));
        self.peers.insert(id, peer);
    }

    /// Ends a connection, if it has not ended. Its acknowledged requests are still delivered.
    pub fn end_peer(&self, peer: &SharedPeer) {
        lock(peer).end(&self.events);
        self.web.close(self.peers.remove(peer));
    }

    pub fn has_peers_on(&self, thread: usize) -> bool {
        self.assignments[thread].count.load(Ordering::Acquire) > 0
    }

    pub fn take_new_peers(&self, thread: usize) -> Vec<(ConnectionId, SharedPeer)> {
        std::mem::take(&mut lock(&self.assignments[thread].new))
    }

    /// Notes that a thread has let go of one connection.
    pub fn release_peer(&self, thread: usize) {
        self.assignments[thread].count.fetch_sub(1, Ordering::AcqRel);
    }

    /// Forgets the tickets that have expired, and closes the WebSockets that can no longer make a connection.
    pub fn remove_expired(&self, now: Duration) {
        lock(&self.handshakes).remove_expired(now, |id| drop(self.events.send(PeerEvent::Ended(id))));
        for remote in self.web.older_than_a_ticket(now).into_iter().filter(|remote| self.peers.at(remote).is_none()) {
            self.web.close(remote);
        }
    }
}
