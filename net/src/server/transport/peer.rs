//! One connection at the server's end: its cipher, its channels, its rate limits and its phase.

use std::{net::IpAddr, ops::ControlFlow, time::Duration};

use crossbeam_channel::Sender;
use hollow_realm::{ConnectionId, Rate};
use hollow_shared::{
    Name,
    protocol::{Inputs, MAX_MESSAGE_BYTES, Request, decode},
};
use renet::{Bytes, RenetClient};

use super::{
    arrival::PeerEvent,
    cipher::{Cipher, PacketBuffer},
    header::{is_reliable_packet, packet_type},
    route::Route,
    send_queue::SendQueue,
    tickets::Ticket,
};
use crate::wire::{
    TIMEOUT_SECONDS,
    channels::{self, RELIABLE, UNRELIABLE},
    filter::{DISCONNECT, KEEP_ALIVE, PAYLOAD},
};

/// One connection's rate and burst, at normal speed. A datagram over the limit is dropped, and not acknowledged.
pub(crate) const MAX_DATAGRAMS_PER_SECOND: u32 = 120;
/// The same for requests and, separately, for inputs. Requests over the limit wait, and inputs are dropped.
const MAX_MESSAGES_PER_SECOND: u32 = 120;
/// A connection ends after this long with no datagram. Its first payload must also come within this time, or
/// keep-alives could hold its slot for ever.
const TIMEOUT: Duration = Duration::from_secs(TIMEOUT_SECONDS as u64);
const KEEP_ALIVE_AFTER: Duration = Duration::from_millis(250);
/// A keep-alive holds the client's index and the limit on clients, as little-endian `u32`s. No client uses them.
const KEEP_ALIVE_BODY: [u8; 8] = [0, 0, 0, 0, 1, 0, 0, 0];

#[derive(Debug)]
enum Phase {
    /// The handshake is complete. This hero joins when the first payload arrives.
    AwaitingPayload(Name),
    Playing,
    /// The connection is closed at this time. Until then, the reason can still be resent.
    Closing(Duration),
    /// The engine has been told that it has ended.
    Ended,
}

/// What an authentic datagram did to its connection.
#[derive(Debug, Default)]
pub(super) struct Received {
    pub has_moved: bool,
    pub has_left: bool,
    pub is_over_limit: bool,
}

#[derive(Debug)]
pub(super) struct Peer {
    id: ConnectionId,
    route: Route,
    phase: Phase,
    cipher: Cipher,
    renet: RenetClient,
    /// The time that `renet` was last advanced to.
    renet_time: Duration,
    last_sent_at: Duration,
    last_received_at: Duration,
    /// When its last payload arrived. Before the first, when it connected.
    last_payload_at: Duration,
    /// The highest sequence number of its payloads.
    newest_sequence: u64,
    datagrams: Rate,
    inputs: Rate,
    requests: Rate,
    /// The next request, if it is over the limit. Later ones wait in `renet`.
    waiting_request: Option<Request>,
}

/// Its state.
impl Peer {
    pub fn new(ticket: Ticket, route: Route, speed: u32, now: Duration) -> Peer {
        let rate = |limit: u32| Rate::new(Duration::from_secs(1) / (limit * speed), limit * speed);
        Peer {
            id: ticket.id,
            route,
            phase: Phase::AwaitingPayload(ticket.name),
            cipher: ticket.cipher,
            renet: channels::server_channels(),
            renet_time: now,
            last_sent_at: now,
            last_received_at: now,
            last_payload_at: now,
            newest_sequence: 0,
            datagrams: rate(MAX_DATAGRAMS_PER_SECOND),
            inputs: rate(MAX_MESSAGES_PER_SECOND),
            requests: rate(MAX_MESSAGES_PER_SECOND),
            waiting_request: None,
        }
    }

    pub fn id(&self) -> ConnectionId {
        self.id
    }

    pub fn route(&self) -> Route {
        self.route
    }

    pub fn ip(&self) -> IpAddr {
        self.route.remote.ip()
    }

    pub fn renet(&self) -> &RenetClient {
        &self.renet
    }

    pub fn last_payload_at(&self) -> Duration {
        self.last_payload_at
    }

    pub fn newest_sequence(&self) -> u64 {
        self.newest_sequence
    }

    pub fn is_closing(&self) -> bool {
        matches!(self.phase, Phase::Closing(_))
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended)
    }

    /// Has the first flush from that time on close it.
    pub fn close_at(&mut self, time: Duration) {
        if !self.has_ended() {
            self.phase = Phase::Closing(time);
        }
    }

    /// Reports its acknowledged requests, and then its end. Only the first call does anything.
    pub fn end(&mut self, events: &Sender<PeerEvent>) {
        if !matches!(std::mem::replace(&mut self.phase, Phase::Ended), Phase::Ended) {
            while let Some(request) = self.next_request() {
                events.send(PeerEvent::Request(self.id, request)).ok();
            }
            events.send(PeerEvent::Ended(self.id)).ok();
        }
    }

    /// Advances renet's clock. To save work, this is called only just before renet is used, and not on every tick.
    fn advance_clock(&mut self, now: Duration) {
        if self.renet_time < now {
            self.renet.update(now - std::mem::replace(&mut self.renet_time, now));
        }
    }
}

/// Sending.
impl Peer {
    /// Queues a message for the next flush.
    pub fn queue_message(&mut self, channel: u8, bytes: Bytes) {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return tracing::error!(bytes = bytes.len(), "a message was too long to send");
        }
        self.renet.send_message(channel, bytes);
    }

    /// Sends its queued messages, and any keep-alive or disconnect that is due. Breaks if the connection must end.
    pub fn flush(&mut self, queue: &mut SendQueue, events: &Sender<PeerEvent>, now: Duration) -> ControlFlow<()> {
        match &self.phase {
            Phase::Ended => return ControlFlow::Break(()),
            Phase::AwaitingPayload(name) if now > self.last_payload_at + TIMEOUT => {
                tracing::info!(player = %name, address = %self.ip(), "connected and never played, so its place was freed");
                self.close_at(now);
            }
            _ => {}
        }
        if self.waiting_request.is_some() {
            self.release_requests(events, now);
        }
        self.advance_clock(now);
        channels::for_each_payload(&mut self.renet, |payload| {
            self.last_sent_at = now;
            queue.push(self.route, |bytes| self.cipher.encrypt(PAYLOAD, payload, bytes));
        });
        let is_closed = matches!(self.phase, Phase::Closing(until) if until <= now);
        if is_closed || self.renet.is_disconnected() || now > self.last_received_at + TIMEOUT {
            self.send(DISCONNECT, &[], queue, now);
            return ControlFlow::Break(());
        }
        if now >= self.last_sent_at + KEEP_ALIVE_AFTER {
            self.send_keep_alive(queue, now);
        }
        ControlFlow::Continue(())
    }

    /// The first keep-alive tells the client that it is connected.
    pub fn send_keep_alive(&mut self, queue: &mut SendQueue, now: Duration) {
        self.send(KEEP_ALIVE, &KEEP_ALIVE_BODY, queue, now);
    }

    fn send(&mut self, kind: u8, body: &[u8], queue: &mut SendQueue, now: Duration) {
        self.last_sent_at = now;
        queue.push(self.route, |bytes| self.cipher.encrypt(kind, body, bytes));
    }
}

/// Where a connection puts what it receives.
pub(super) struct Sinks<'a> {
    pub events: &'a Sender<PeerEvent>,
    pub inputs: &'a mut Vec<(ConnectionId, Inputs)>,
}

/// Receiving.
impl Peer {
    /// Handles a safe datagram. None unless it is encrypted with this connection's key and is not a replay.
    pub fn receive(
        &mut self,
        route: Route,
        datagram: &[u8],
        buffer: &mut PacketBuffer,
        sinks: Sinks,
        now: Duration,
    ) -> Option<Received> {
        let (number, body) = self.cipher.decrypt(datagram, buffer).filter(|_| !self.has_ended())?;
        self.last_received_at = now;
        let mut received = Received::default();
        match packet_type(datagram)? {
            PAYLOAD => {
                self.last_payload_at = now;
                // Only the newest payload may change the route, so a delayed one cannot change it back.
                if number > self.newest_sequence {
                    self.newest_sequence = number;
                    received.has_moved = std::mem::replace(&mut self.route, route).remote != route.remote;
                }
                // The limit is applied after authentication, so forged datagrams cannot use it up.
                received.is_over_limit = !self.datagrams.allows(now);
                if !received.is_over_limit {
                    self.handle_payload(body, sinks, now);
                }
            }
            DISCONNECT => received.has_left = true,
            _ => {}
        }
        Some(received)
    }

    fn handle_payload(&mut self, payload: &[u8], sinks: Sinks, now: Duration) {
        if matches!(self.phase, Phase::AwaitingPayload(_)) {
            sinks.events.send(PeerEvent::FirstPayload(self.id)).ok();
            self.phase = Phase::Playing;
        }
        self.advance_clock(now);
        // While requests wait, new ones are left unacknowledged, so the client keeps them and sends them again.
        let accepts_requests = self.waiting_request.is_none();
        let mut has_requests = !accepts_requests;
        for packet in channels::safe_packets(payload).filter(|packet| accepts_requests || !is_reliable_packet(packet)) {
            has_requests |= is_reliable_packet(packet);
            self.renet.process_packet(packet);
        }
        if has_requests {
            self.release_requests(sinks.events, now);
        }
        while let Some(bytes) = self.renet.receive_message(UNRELIABLE) {
            if bytes.len() <= MAX_MESSAGE_BYTES && self.inputs.allows(now) {
                sinks.inputs.extend(decode(&bytes).map(|inputs| (self.id, inputs)));
            }
        }
    }

    /// Delivers as many requests as the limit allows, in order.
    fn release_requests(&mut self, events: &Sender<PeerEvent>, now: Duration) {
        while let Some(request) = self.next_request() {
            if !self.requests.allows(now) {
                self.waiting_request = Some(request);
                return;
            }
            events.send(PeerEvent::Request(self.id, request)).ok();
        }
    }

    /// Takes the oldest request that has been acknowledged, ignoring the limit. Malformed ones are skipped.
    fn next_request(&mut self) -> Option<Request> {
        self.waiting_request.take().or_else(|| {
            let messages = std::iter::from_fn(|| self.renet.receive_message(RELIABLE));
            messages.filter(|bytes| bytes.len() <= MAX_MESSAGE_BYTES).find_map(|bytes| decode(&bytes))
        })
    }
}
