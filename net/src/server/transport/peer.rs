//! One connection at the server's end: its channels, its rate limits and its phase.

use std::{net::IpAddr, ops::ControlFlow, time::Duration};

use hollow_realm::{ConnectionId, Rate};
use hollow_shared::{
    Name,
    protocol::{MAX_MESSAGE_BYTES, Request, decode},
};
use renet::RenetClient;
use renetcode::{NetcodeServer, ServerResult};

use super::{
    arrival::TransportEvent, header::is_reliable_packet, route::Route, tickets::Ticket, traffic::MeteredSocket,
};
use crate::wire::{
    TIMEOUT_SECONDS,
    channels::{self, RELIABLE, UNRELIABLE},
    filter::sequence,
};

/// One connection's rate and burst, at normal speed. A datagram over the limit is dropped, and not acknowledged.
pub(crate) const MAX_DATAGRAMS_PER_SECOND: u32 = 120;
/// The same for requests and, separately, for inputs. Requests over the limit wait, and inputs are dropped.
const MAX_MESSAGES_PER_SECOND: u32 = 120;
/// A connection must send its first payload within this time. Otherwise keep-alives could hold its slot for ever.
const FIRST_PAYLOAD_TIMEOUT: Duration = Duration::from_secs(TIMEOUT_SECONDS as u64);

#[derive(Debug)]
pub(super) enum Phase {
    /// The handshake is complete. The hero joins when the first payload arrives.
    AwaitingPayload(Name),
    Playing,
    /// The connection is closed at this time. Until then, the reason can still be resent.
    Closing(Duration),
}

#[derive(Debug)]
pub(super) struct Peer {
    pub route: Route,
    /// When its last payload arrived. Before the first, when it connected.
    pub last_payload_at: Duration,
    /// The highest sequence number of its payloads.
    pub newest_sequence: u64,
    pub phase: Phase,
    pub renet: Box<RenetClient>,
    /// When it is next flushed.
    pub send_at: Duration,
    /// The time that `renet` was last advanced to.
    renet_time: Duration,
    /// See [`Ticket::used_sequences`].
    used_sequences: Vec<u64>,
    datagrams: Rate,
    inputs: Rate,
    requests: Rate,
    /// The next request, if it is over the limit. Later ones wait in `renet`.
    waiting_request: Option<Request>,
}

impl Peer {
    pub fn new(ticket: Ticket, route: Route, speed: u32, now: Duration) -> Peer {
        let rate = |limit: u32| Rate::new(Duration::from_secs(1) / (limit * speed), limit * speed);
        Peer {
            route,
            last_payload_at: now,
            newest_sequence: 0,
            phase: Phase::AwaitingPayload(ticket.name),
            renet: Box::new(channels::server_channels()),
            send_at: now,
            renet_time: now,
            used_sequences: ticket.used_sequences,
            datagrams: rate(MAX_DATAGRAMS_PER_SECOND),
            inputs: rate(MAX_MESSAGES_PER_SECOND),
            requests: rate(MAX_MESSAGES_PER_SECOND),
            waiting_request: None,
        }
    }

    pub fn ip(&self) -> IpAddr {
        self.route.remote.ip()
    }

    /// The hero that it will play, if it has not yet joined.
    pub fn pending_name(&self) -> Option<&Name> {
        if let Phase::AwaitingPayload(name) = &self.phase { Some(name) } else { None }
    }

    /// Sends its queued messages, and any keep-alive or disconnect that is due. Breaks if the connection has ended.
    pub fn flush(
        &mut self,
        id: ConnectionId,
        table: &mut NetcodeServer,
        socket: &mut MeteredSocket,
        now: Duration,
    ) -> ControlFlow<()> {
        if let Some(name) = self.pending_name()
            && now > self.last_payload_at + FIRST_PAYLOAD_TIMEOUT
        {
            tracing::info!(player = %name, address = %self.ip(), "connected and never played, so its place was freed");
            self.phase = Phase::Closing(now);
        }
        self.advance_clock(now);
        for payload in channels::bundle(&mut self.renet) {
            if let Ok((_, datagram)) = table.generate_payload_packet(id.0, &payload) {
                self.send_datagram(socket, datagram);
            }
        }
        let must_close = self.renet.is_disconnected() || matches!(self.phase, Phase::Closing(until) if until <= now);
        let result = if must_close { table.disconnect(id.0) } else { table.update_client(id.0) };
        match result {
            ServerResult::PacketToSend { payload, .. } => self.send_datagram(socket, payload),
            ServerResult::ClientDisconnected { payload, .. } => {
                if let Some(datagram) = payload {
                    self.send_datagram(socket, datagram);
                }
                return ControlFlow::Break(());
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Sends an encrypted datagram, unless it would repeat a challenge's nonce. The client sees that as packet loss.
    pub fn send_datagram(&self, socket: &mut MeteredSocket, datagram: &[u8]) {
        if sequence(datagram).is_some_and(|number| !self.used_sequences.contains(&number)) {
            socket.send(datagram, self.route);
        }
    }

    /// Advances renet's clock. To save work, this is called only just before renet is used, and not on every tick.
    fn advance_clock(&mut self, now: Duration) {
        if self.renet_time < now {
            self.renet.update(now - std::mem::replace(&mut self.renet_time, now));
        }
    }

    /// Handles a decrypted payload. None if it is over the limit.
    ///
    /// The limit is applied after authentication, so forged datagrams cannot use it up.
    pub fn handle_payload(
        &mut self,
        id: ConnectionId,
        payload: &[u8],
        now: Duration,
        arrivals: &mut Vec<TransportEvent>,
    ) -> Option<()> {
        if !self.datagrams.allows(now) {
            return None;
        }
        if let Phase::AwaitingPayload(name) = &self.phase {
            arrivals.push(TransportEvent::Joined(id, name.clone()));
            self.phase = Phase::Playing;
        }
        self.advance_clock(now);
        // While requests wait, new ones are left unacknowledged, so the client keeps them and sends them again.
        let accepts_requests = self.waiting_request.is_none();
        for packet in channels::safe_packets(payload).filter(|packet| accepts_requests || !is_reliable_packet(packet)) {
            self.renet.process_packet(packet);
        }
        self.release_requests(id, now, arrivals);
        while let Some(bytes) = self.renet.receive_message(UNRELIABLE) {
            if bytes.len() <= MAX_MESSAGE_BYTES && self.inputs.allows(now) {
                arrivals.extend(decode(&bytes).map(|inputs| TransportEvent::Inputs(id, inputs)));
            }
        }
        Some(())
    }

    pub fn has_waiting_requests(&self) -> bool {
        self.waiting_request.is_some()
    }

    /// Delivers as many requests as the limit allows, in order.
    pub fn release_requests(&mut self, id: ConnectionId, now: Duration, arrivals: &mut Vec<TransportEvent>) {
        while let Some(request) = self.next_request() {
            if !self.requests.allows(now) {
                self.waiting_request = Some(request);
                return;
            }
            arrivals.push(TransportEvent::Request(id, request));
        }
    }

    /// Takes the oldest request that has been acknowledged, ignoring the limit. Malformed ones are skipped.
    pub fn next_request(&mut self) -> Option<Request> {
        self.waiting_request.take().or_else(|| {
            let messages = std::iter::from_fn(|| self.renet.receive_message(RELIABLE));
            messages.filter(|bytes| bytes.len() <= MAX_MESSAGE_BYTES).find_map(|bytes| decode(&bytes))
        })
    }
}
