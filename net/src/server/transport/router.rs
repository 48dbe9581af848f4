//! Reads datagrams, and gives each to its connection or to the handshake. Each network thread has a router.

use std::{io::ErrorKind, sync::Arc, time::Duration};

use hollow_common::mutex::lock;
use hollow_realm::ConnectionId;
use hollow_shared::protocol::Inputs;
use renetcode::NETCODE_MAX_PACKET_BYTES;

use super::{
    cipher::PacketBuffer,
    endpoint::Endpoint,
    header::{payload_sequence, request_nonce},
    peer::{Peer, Sinks},
    peer_table::SharedPeer,
    rebinding::is_quiet,
    route::Route,
    send_queue::SendQueue,
    traffic::Traffic,
    udp::ReceiveBuffers,
    websocket::WebSocketEvent,
};
use crate::wire::{
    MAX_DATAGRAMS_PER_READ,
    filter::{Sender, is_safe_datagram},
};

#[derive(Debug)]
pub(super) struct Router {
    endpoint: Arc<Endpoint>,
    buffers: ReceiveBuffers,
    /// A datagram is decrypted here, so that a failed attempt leaves it whole for the next key.
    plaintext: Box<PacketBuffer>,
    /// These three are passed on by [`Router::finish`].
    challenges: SendQueue,
    inputs: Vec<(ConnectionId, Inputs)>,
    traffic: Traffic,
}

impl Router {
    pub fn new(endpoint: Arc<Endpoint>) -> Router {
        Router {
            endpoint,
            buffers: ReceiveBuffers::new(),
            plaintext: Box::new([0; NETCODE_MAX_PACKET_BYTES]),
            challenges: SendQueue::default(),
            inputs: Vec::new(),
            traffic: Traffic::default(),
        }
    }

    /// Reads and handles a bounded number of datagrams. Returns true if more may be waiting.
    pub fn receive(&mut self, now: Duration) -> bool {
        let has_more = self.receive_udp(now) | self.receive_web_sockets(now);
        self.finish();
        has_more
    }

    /// Sends the answers to handshakes, and gives the engine the inputs.
    pub fn finish(&mut self) {
        self.challenges.flush(&self.endpoint);
        if self.traffic.received > 0 {
            *lock(&self.endpoint.traffic) += std::mem::take(&mut self.traffic);
        }
        if !self.inputs.is_empty() {
            lock(&self.endpoint.inputs).exchange(&mut self.inputs);
            self.inputs.clear();
        }
    }

    fn receive_udp(&mut self, now: Duration) -> bool {
        let mut buffers = std::mem::take(&mut self.buffers);
        let mut count = 0;
        while count < MAX_DATAGRAMS_PER_READ {
            match self.endpoint.udp.receive(&mut buffers) {
                Ok(()) => {}
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                Err(_) => count += 1,
            }
            for (route, datagram) in buffers.datagrams() {
                self.handle_and_count(route, datagram, now);
                count += 1;
            }
        }
        self.buffers = buffers;
        count >= MAX_DATAGRAMS_PER_READ
    }

    /// One thread does this at a time, so that a socket's last datagrams are handled before its end.
    fn receive_web_sockets(&mut self, now: Duration) -> bool {
        let endpoint = self.endpoint.clone();
        let Some(mut events) = endpoint.web.try_receive(now) else { return false };
        for _ in 0..MAX_DATAGRAMS_PER_READ {
            match events.next() {
                Some(WebSocketEvent::Datagram(remote, datagram)) => {
                    self.handle_and_count(Route { remote, local: None }, &datagram, now)
                }
                Some(WebSocketEvent::Closed(remote)) => {
                    endpoint.web.close(remote);
                    endpoint.peers.at(&remote).inspect(|peer| endpoint.end_peer(peer));
                }
                None => return false,
            }
        }
        true
    }

    fn handle_and_count(&mut self, route: Route, datagram: &[u8], now: Duration) {
        self.traffic.dropped += u64::from(self.handle_datagram(route, datagram, now).is_none());
        self.traffic.received += 1;
    }

    /// None if the datagram is dropped.
    pub fn handle_datagram(&mut self, route: Route, datagram: &[u8], now: Duration) -> Option<()> {
        if datagram.len() > NETCODE_MAX_PACKET_BYTES {
            return None;
        }
        if let Some(peer) = self.endpoint.peers.at(&route.remote) {
            if !is_safe_datagram(datagram, Sender::Client) {
                return None;
            }
            // A router may have given the port of a quiet connection to another player behind it.
            return self.handle_peer_datagram(&peer, route, datagram, now).or_else(|| {
                is_quiet(&lock(&peer), now).then_some(())?;
                self.handle_new_port(route, datagram, now)
            });
        }
        if is_safe_datagram(datagram, Sender::Unconnected) {
            self.handle_handshake(route, datagram, now)
        } else {
            self.handle_new_port(route, datagram, now)
        }
    }

    fn handle_peer_datagram(&mut self, peer: &SharedPeer, route: Route, datagram: &[u8], now: Duration) -> Option<()> {
        let sinks = Sinks { events: &self.endpoint.events, inputs: &mut self.inputs };
        let received = lock(peer).receive(route, datagram, &mut self.plaintext, sinks, now)?;
        if received.has_moved {
            tracing::debug!(to = ?route.remote, "a connection moved");
            let id = lock(peer).id();
            self.endpoint.peers.insert(id, peer.clone());
        }
        if received.has_left {
            self.endpoint.end_peer(peer);
        }
        (!received.is_over_limit).then_some(())
    }

    /// Tries a payload from an unexpected port on the connections that may have moved there.
    fn handle_new_port(&mut self, route: Route, datagram: &[u8], now: Duration) -> Option<()> {
        let number = payload_sequence(datagram).filter(|_| route.remote.is_udp())?;
        let endpoint = self.endpoint.clone();
        lock(&endpoint.quiet).try_candidates(&endpoint.peers, route.remote, number, now, |peer| {
            self.handle_peer_datagram(peer, route, datagram, now)
        })
    }

    /// Answers a connection request with a challenge, or makes a connection if this is the response to one.
    fn handle_handshake(&mut self, route: Route, datagram: &[u8], now: Duration) -> Option<()> {
        let copy = &mut self.plaintext[..datagram.len()];
        copy.copy_from_slice(datagram);
        // Held until the peer is listed, so that a revocation finds either the ticket or the peer.
        let mut handshakes = lock(&self.endpoint.handshakes);
        if let Some(nonce) = request_nonce(datagram) {
            let challenge = handshakes.challenge(route.remote, &nonce, copy)?;
            self.challenges.push(route, |bytes| bytes.extend_from_slice(challenge));
        } else {
            let mut peer = Peer::new(handshakes.accept(route.remote, copy)?, route, self.endpoint.speed, now);
            peer.send_keep_alive(&mut self.challenges, now);
            self.endpoint.add_peer(peer);
        }
        Some(())
    }
}
