//! The server's transport, over UDP and WebSockets. netcode encrypts, renet provides channels, and this module routes and limits both.

mod arrival;
mod handshake;
mod header;
mod netcode;
mod peer;
mod rebinding;
mod route;
#[cfg(test)]
mod tests;
mod tickets;
mod traffic;
mod udp;
mod websocket;

use std::{
    collections::HashMap,
    io::ErrorKind,
    net::{IpAddr, UdpSocket},
    time::Duration,
};

use hollow_realm::{ConnectionId, Effect};
use hollow_shared::{
    Name, TICKS_PER_SECOND,
    protocol::{MAX_MESSAGE_BYTES, Notice, SNAPSHOT_EVERY},
};
use renetcode::{NETCODE_MAX_PACKET_BYTES, ServerResult};
use rustc_hash::FxHashMap;

pub use self::{arrival::TransportEvent, traffic::Traffic, websocket::WebSocketQueue};
use self::{
    header::{is_keep_alive, payload_sequence, request_nonce},
    netcode::NetcodeTables,
    peer::{Peer, Phase},
    rebinding::QuietPeers,
    route::{Remote, Route},
    tickets::Tickets,
    traffic::MeteredSocket,
    udp::{ReceiveBuffers, Socket},
    websocket::WebSocketEvent,
};
pub(crate) use self::{peer::MAX_DATAGRAMS_PER_SECOND, websocket::WebSocketChannel};
use crate::wire::{
    MAX_DATAGRAMS_PER_READ, channels,
    filter::{Sender, is_safe_datagram, sequence},
};

/// How long a closing connection is kept, so that the client receives the reason.
const LINGER: Duration = Duration::from_millis(1500);
/// If a snapshot is this late, its connection sends a datagram anyway, for acknowledgements and resends.
const SNAPSHOT_GRACE: Duration = Duration::from_millis(25);
/// How often a client sends its inputs, at normal speed.
const INPUT_PERIOD: Duration = Duration::from_millis(33);

/// All of a server's connections, on one UDP socket and any number of WebSockets. It never blocks, and has no clock of its own.
#[derive(Debug)]
pub struct Transport {
    socket: MeteredSocket,
    netcode: NetcodeTables,
    buffers: ReceiveBuffers,
    /// The real time since the start, as of the last flush.
    now: Duration,
    speed: u32,
    /// The longest time between two sends to one connection.
    send_every: Duration,
    tickets: Tickets,
    peers: FxHashMap<ConnectionId, Peer>,
    addresses: HashMap<Remote, ConnectionId>,
    quiet: QuietPeers,
    arrivals: Vec<TransportEvent>,
}

impl Transport {
    /// `socket` must be non-blocking. `speed` is how many times faster than real time the game runs.
    pub fn new(socket: UdpSocket, max_players: usize, speed: u32) -> Transport {
        Transport {
            socket: MeteredSocket::new(Socket::new(socket)),
            netcode: NetcodeTables::new(max_players),
            buffers: ReceiveBuffers::new(),
            now: Duration::ZERO,
            speed,
            send_every: send_interval(SNAPSHOT_EVERY),
            tickets: Tickets::default(),
            peers: FxHashMap::default(),
            addresses: HashMap::new(),
            quiet: QuietPeers::new(speed),
            arrivals: Vec::new(),
        }
    }

    /// The queue through which a web server connects its WebSockets.
    pub fn web_socket_queue(&self) -> WebSocketQueue {
        self.socket.web.queue.clone()
    }

    /// Issues a connect token that connects once, as `name`. It revokes any earlier token for that name.
    pub fn issue_ticket(&mut self, name: Name) -> Option<Vec<u8>> {
        self.revoke_tickets(&name);
        handshake::issue_token(&mut self.tickets, &self.netcode, name, self.now)
    }

    /// Revokes a name's tokens, and closes its connections that have not yet joined.
    pub fn revoke_tickets(&mut self, name: &Name) {
        self.tickets.revoke(name);
        for peer in self.peers.values_mut().filter(|peer| peer.pending_name() == Some(name)) {
            peer.phase = Phase::Closing(self.now);
        }
    }

    /// The names that have logged in and have not yet joined.
    pub fn pending_names(&self) -> impl Iterator<Item = &Name> {
        self.tickets.names().chain(self.peers.values().filter_map(Peer::pending_name))
    }

    /// Reads and handles a bounded number of datagrams. Returns true if more may be waiting.
    pub fn receive(&mut self) -> bool {
        self.receive_udp() | self.receive_web_sockets()
    }

    fn receive_web_sockets(&mut self) -> bool {
        for _ in 0..MAX_DATAGRAMS_PER_READ {
            match self.socket.web.receive(self.now) {
                Some(WebSocketEvent::Datagram(remote, mut datagram)) => {
                    let was_dropped = self.handle_datagram(Route { remote, local: None }, &mut datagram).is_none();
                    self.socket.count_received(was_dropped);
                }
                Some(WebSocketEvent::Closed(remote)) => {
                    self.socket.web.close(remote);
                    if let Some(&id) = self.addresses.get(&remote) {
                        self.netcode.table(id).disconnect(id.0);
                        self.remove_peer(id);
                    }
                }
                None => return false,
            }
        }
        true
    }

    fn receive_udp(&mut self) -> bool {
        let mut buffers = std::mem::take(&mut self.buffers);
        let mut count = 0;
        while count < MAX_DATAGRAMS_PER_READ {
            match self.socket.udp.receive(&mut buffers) {
                Ok(()) => {}
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                Err(_) => count += 1,
            }
            for (route, datagram) in buffers.datagrams() {
                let was_dropped = self.handle_datagram(route, datagram).is_none();
                self.socket.count_received(was_dropped);
                count += 1;
            }
        }
        self.buffers = buffers;
        count >= MAX_DATAGRAMS_PER_READ
    }

    /// Takes the events since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = TransportEvent> + '_ {
        self.arrivals.drain(..)
    }

    /// Queues a message, which [`Transport::flush`] sends.
    pub fn send(&mut self, effect: Effect) {
        let is_urgent = !matches!(&effect, Effect::Notice(_, notice) if can_wait(notice));
        let closes = matches!(effect, Effect::Close(..));
        let (id, channel, bytes) = channels::effect_message(effect);
        let Some(peer) = self.peers.get_mut(&id) else { return };
        if bytes.len() > MAX_MESSAGE_BYTES {
            return tracing::error!(bytes = bytes.len(), "a message was too long to send");
        }
        peer.renet.send_message(channel, bytes);
        if is_urgent {
            peer.send_at = self.now;
        }
        if closes {
            peer.phase = Phase::Closing(self.now + LINGER);
        }
    }

    /// Advances the clock by `elapsed` real time, sends what is due, and removes the connections that have ended.
    pub fn flush(&mut self, elapsed: Duration) {
        let is_new_second = (self.now + elapsed).as_secs() > self.now.as_secs();
        self.now += elapsed;
        if is_new_second {
            self.socket.web.close_unused(self.now, |remote| self.addresses.contains_key(remote));
        }
        self.tickets.remove_expired(self.now);
        self.netcode.update(elapsed);
        self.quiet.clear();
        let mut ended = Vec::new();
        for (&id, peer) in &mut self.peers {
            if peer.has_waiting_requests() {
                peer.release_requests(id, self.now, &mut self.arrivals);
            }
            if rebinding::is_quiet(peer, self.now) {
                self.quiet.add(id, peer);
            }
            if peer.send_at > self.now {
                continue;
            }
            peer.send_at = self.now + self.send_every;
            if peer.flush(id, self.netcode.table(id), &mut self.socket, self.now).is_break() {
                ended.push(id);
            }
        }
        ended.into_iter().for_each(|id| self.remove_peer(id));
    }

    /// Sets the number of ticks from one snapshot to the next.
    pub fn set_snapshot_interval(&mut self, ticks: u64) {
        self.send_every = send_interval(ticks);
    }

    /// Whether any closing connection is still being sent its reason.
    pub fn is_closing(&self) -> bool {
        self.peers.values().any(|peer| matches!(peer.phase, Phase::Closing(_)))
    }

    /// A connection's round-trip time. Zero if there is no such connection.
    pub fn ping(&self, id: ConnectionId) -> Duration {
        self.peers.get(&id).map_or(Duration::ZERO, |peer| channels::round_trip(&peer.renet, INPUT_PERIOD / self.speed))
    }

    /// A connection's address.
    pub fn address(&self, id: ConnectionId) -> Option<IpAddr> {
        self.peers.get(&id).map(Peer::ip)
    }

    /// Makes room for this many players, if there is less.
    pub fn reserve(&mut self, max_players: usize) {
        self.netcode.reserve(max_players);
    }

    /// Each connection's address.
    pub fn addresses(&self) -> impl Iterator<Item = (ConnectionId, IpAddr)> + '_ {
        self.peers.iter().map(|(&id, peer)| (id, peer.ip()))
    }

    /// The sockets' totals.
    pub fn traffic(&self) -> Traffic {
        self.socket.traffic
    }

    /// Gives a datagram to its connection or to the handshake. None if it is dropped.
    fn handle_datagram(&mut self, route: Route, datagram: &mut [u8]) -> Option<()> {
        if datagram.len() > NETCODE_MAX_PACKET_BYTES {
            return None;
        }
        if let Some(&id) = self.addresses.get(&route.remote) {
            if !is_safe_datagram(datagram, Sender::Client) {
                return None;
            }
            // A router may have given the port of a quiet connection to another player behind it.
            return self.handle_peer_datagram(id, route, datagram).or_else(|| {
                self.peers.get(&id).filter(|peer| rebinding::is_quiet(peer, self.now))?;
                self.handle_new_port(route, datagram)
            });
        }
        if !is_safe_datagram(datagram, Sender::Unconnected) {
            return self.handle_new_port(route, datagram);
        }
        if let Some(nonce) = request_nonce(datagram) {
            handshake::send_challenge(&mut self.tickets, &mut self.netcode, &mut self.socket, route, &nonce, datagram)
        } else {
            self.add_peer(route, datagram)
        }
    }

    /// Handles a safe datagram, if it is encrypted with this connection's key and is not a replay.
    fn handle_peer_datagram(&mut self, id: ConnectionId, route: Route, datagram: &mut [u8]) -> Option<()> {
        let looks_like_keep_alive = is_keep_alive(datagram);
        let number = sequence(datagram)?;
        match self.netcode.process(id, datagram) {
            ServerResult::Payload { payload, .. } => {
                let peer = self.peers.get_mut(&id)?;
                peer.last_payload_at = self.now;
                // Only the newest payload may change the route, so a delayed one cannot change it back.
                if number > peer.newest_sequence {
                    peer.newest_sequence = number;
                    let old = std::mem::replace(&mut peer.route, route).remote;
                    if old != route.remote {
                        tracing::debug!(from = ?old, to = ?route.remote, "a connection moved");
                        remove_address(&mut self.addresses, old, id);
                        self.addresses.insert(route.remote, id);
                    }
                }
                peer.handle_payload(id, payload, self.now, &mut self.arrivals)
            }
            ServerResult::ClientDisconnected { .. } => {
                self.remove_peer(id);
                Some(())
            }
            // netcode gives the same result for a good keep-alive as for a bad datagram.
            _ => looks_like_keep_alive.then_some(()),
        }
    }

    /// Tries a payload from an unexpected port on the connections that may have moved there.
    fn handle_new_port(&mut self, route: Route, datagram: &mut [u8]) -> Option<()> {
        let number = payload_sequence(datagram).filter(|_| route.remote.is_udp())?;
        let candidates = self.quiet.candidates(route.remote, number);
        for (tried, id) in (1..).zip(&candidates) {
            // A failed attempt leaves the datagram unchanged, because netcode authenticates it before it decrypts.
            if self.peers.get(id).is_some_and(|peer| rebinding::is_quiet(peer, self.now))
                && self.handle_peer_datagram(*id, route, datagram).is_some()
            {
                self.quiet.count_attempts(route.remote, tried);
                return Some(());
            }
        }
        self.quiet.count_attempts(route.remote, candidates.len());
        None
    }

    /// Makes a connection, if `response` completes a handshake.
    fn add_peer(&mut self, route: Route, response: &mut [u8]) -> Option<()> {
        let (ticket, confirmation) = handshake::accept_response(&mut self.tickets, &mut self.netcode, route, response)?;
        let id = ticket.id;
        let peer = Peer::new(ticket, route, self.speed, self.now);
        peer.send_datagram(&mut self.socket, confirmation);
        self.peers.insert(id, peer);
        self.addresses.insert(route.remote, id);
        Some(())
    }

    /// Removes a connection. Its acknowledged requests are still delivered.
    fn remove_peer(&mut self, id: ConnectionId) {
        let Some(mut peer) = self.peers.remove(&id) else { return };
        remove_address(&mut self.addresses, peer.route.remote, id);
        self.socket.web.close(peer.route.remote);
        while let Some(request) = peer.next_request() {
            self.arrivals.push(TransportEvent::Request(id, request));
        }
        self.arrivals.push(TransportEvent::Left(id));
    }
}

/// Removes a connection's address, unless another connection has taken it over.
fn remove_address(addresses: &mut HashMap<Remote, ConnectionId>, address: Remote, id: ConnectionId) {
    if addresses.get(&address) == Some(&id) {
        addresses.remove(&address);
    }
}

/// Whether a notice may wait to share the next snapshot's datagram. These are frequent in a crowd, and none is the
/// answer to a key press.
fn can_wait(notice: &Notice) -> bool {
    matches!(notice, Notice::Met(..) | Notice::Parted(_) | Notice::Party(_) | Notice::Deepest(_))
}

fn send_interval(ticks_per_snapshot: u64) -> Duration {
    Duration::from_secs(ticks_per_snapshot) / TICKS_PER_SECOND + SNAPSHOT_GRACE
}
