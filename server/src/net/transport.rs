//! The server's UDP socket: netcode for encryption and connection, renet for channels, and our own limits round both.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket},
    time::Duration,
};

use hollow_shared::{
    Name,
    protocol::{Inputs, MAX_MESSAGE_BYTES, Notice, Request, decode, encode},
};
use renet::RenetClient;
use renetcode::{
    ConnectToken, NETCODE_KEY_BYTES, NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig,
    ServerResult, generate_random_bytes,
};

use super::{
    channels::{self, RELIABLE, UNRELIABLE},
    filter::{Sender, is_sound_datagram},
    rate::Rate,
};
use crate::realm::{ConnectionId, Effect};

/// Never changes, since a mismatch gets only silence. The login carries the version.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"HollowSp");
/// The address sealed in every token. A client sends to the one that it dialled, so a host need not know its own.
const SEALED_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));
const TICKET_LIFE: Duration = Duration::from_secs(15);
/// Silence for this long ends a connection, on either side.
pub(super) const TIMEOUT_SECONDS: i32 = 10;
/// How long a closing connection is kept, for its reason to arrive.
const LINGER: Duration = Duration::from_millis(1500);
/// A connection with nothing new still sends this often, for acknowledgements and resends.
const SEND_EVERY: Duration = Duration::from_millis(60);
const INPUT_PERIOD: Duration = Duration::from_millis(33);
/// netcode finds a client by linear scan, so addresses are spread over tables of about this many.
const CLIENTS_A_TABLE: usize = 64;
/// Datagrams read in one call, which keeps a flood from holding up the tick.
pub(crate) const DATAGRAMS_AT_ONCE: usize = 512;
/// What one connection may send in a second at normal speed, and at once. More is dropped.
const DATAGRAMS_A_SECOND: u32 = 120;
const MESSAGES_A_SECOND: u32 = 120;

/// Something that came in.
#[derive(Debug)]
pub(crate) enum Arrival {
    Joined(ConnectionId, Name),
    Request(ConnectionId, Request),
    Inputs(ConnectionId, Inputs),
    Left(ConnectionId),
}

/// Running totals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traffic {
    pub received: u64,
    /// Of those received, how many were malformed, forged or over a limit.
    pub dropped: u64,
    pub sent: u64,
    pub bytes_sent: u64,
}

#[derive(Debug)]
enum Phase {
    /// Connected, and not yet heard from.
    Silent(Name),
    Playing,
    /// Told why, and kept until then.
    Closing(Duration),
}

#[derive(Debug)]
struct Peer {
    table: usize,
    phase: Phase,
    end: RenetClient,
    send_at: Duration,
    datagrams: Rate,
    messages: Rate,
}

#[derive(Debug)]
pub(crate) struct Transport {
    socket: UdpSocket,
    key: [u8; NETCODE_KEY_BYTES],
    tables: Vec<NetcodeServer>,
    spread: RandomState,
    now: Duration,
    speed: u32,
    /// The tokens given out and not yet used, and when each lapses.
    tickets: HashMap<ConnectionId, (Name, Duration)>,
    peers: HashMap<ConnectionId, Peer>,
    addresses: HashMap<SocketAddr, ConnectionId>,
    arrivals: Vec<Arrival>,
    traffic: Traffic,
}

impl Transport {
    pub fn new(socket: UdpSocket, max_players: usize, speed: u32) -> Transport {
        let key = generate_random_bytes();
        let table = |_| {
            NetcodeServer::new(ServerConfig {
                current_time: Duration::ZERO,
                // Room for an uneven spread, and for connections that are being replaced.
                max_clients: CLIENTS_A_TABLE * 3,
                protocol_id: PROTOCOL_ID,
                public_addresses: vec![SEALED_ADDRESS],
                authentication: ServerAuthentication::Secure { private_key: key },
            })
        };
        Transport {
            socket,
            key,
            tables: (0..max_players.div_ceil(CLIENTS_A_TABLE).max(1)).map(table).collect(),
            spread: RandomState::new(),
            now: Duration::ZERO,
            speed,
            tickets: HashMap::new(),
            peers: HashMap::new(),
            addresses: HashMap::new(),
            arrivals: Vec::new(),
            traffic: Traffic::default(),
        }
    }

    /// A token that connects once, as `name`. It voids any earlier one for that name.
    pub fn ticket(&mut self, name: Name) -> Option<Vec<u8>> {
        self.void_tickets(&name);
        let (id, life) = (u64::from_le_bytes(generate_random_bytes()), TICKET_LIFE.as_secs());
        let addresses = vec![SEALED_ADDRESS];
        let token =
            ConnectToken::generate(self.now, PROTOCOL_ID, life, id, TIMEOUT_SECONDS, addresses, None, &self.key);
        let mut bytes = Vec::new();
        token.ok()?.write(&mut bytes).ok()?;
        self.tickets.insert(ConnectionId(id), (name, self.now + TICKET_LIFE));
        Some(bytes)
    }

    /// Stops a name from finishing a login that is under way.
    pub fn void_tickets(&mut self, name: &Name) {
        self.tickets.retain(|_, ticket| ticket.0 != *name);
        for peer in self.peers.values_mut().filter(|peer| matches!(&peer.phase, Phase::Silent(own) if own == name)) {
            peer.phase = Phase::Closing(self.now);
        }
    }

    /// The names that have been let in and have not yet joined.
    pub fn expected(&self) -> impl Iterator<Item = &Name> {
        let silent = self.peers.values().filter_map(|peer| match &peer.phase {
            Phase::Silent(name) => Some(name),
            _ => None,
        });
        self.tickets.values().map(|ticket| &ticket.0).chain(silent)
    }

    /// Reads what has come in, and says how many datagrams that was.
    pub fn receive(&mut self) -> usize {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for count in 0..DATAGRAMS_AT_ONCE {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    let heard = self.hear(from, &mut buffer[..length]);
                    self.traffic.received += 1;
                    self.traffic.dropped += u64::from(heard.is_none());
                }
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => return count,
                Err(_) => {}
            }
        }
        DATAGRAMS_AT_ONCE
    }

    pub fn drain_arrivals(&mut self) -> impl Iterator<Item = Arrival> + '_ {
        self.arrivals.drain(..)
    }

    /// Queues something for the next [`Transport::flush`].
    pub fn send(&mut self, effect: Effect) {
        let (id, channel, bytes, closes) = match effect {
            Effect::Notice(id, notice) => (id, RELIABLE, encode(&notice), false),
            Effect::Snapshot(id, bytes) => (id, UNRELIABLE, bytes, false),
            Effect::Spectacle(id, bytes) => (id, channels::SPECTACLE, bytes, false),
            Effect::Close(id, reason) => (id, RELIABLE, encode(&Notice::Goodbye(reason)), true),
        };
        let Some(peer) = self.peers.get_mut(&id) else { return };
        if bytes.len() > MAX_MESSAGE_BYTES {
            return tracing::error!(bytes = bytes.len(), "a message was too long to send");
        }
        peer.end.send_message(channel, bytes);
        peer.send_at = self.now;
        if closes {
            peer.phase = Phase::Closing(self.now + LINGER);
        }
    }

    /// Lets real time pass, sends what is due, and ends the connections that are over.
    pub fn flush(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.tickets.retain(|_, ticket| ticket.1 > self.now);
        self.tables.iter_mut().for_each(|table| table.update(elapsed));
        let mut ended = Vec::new();
        for (id, peer) in &mut self.peers {
            let table = &mut self.tables[peer.table];
            peer.end.update(elapsed);
            if peer.send_at > self.now {
                continue;
            }
            peer.send_at = self.now + SEND_EVERY;
            for payload in channels::bundle(&mut peer.end) {
                if let Ok((to, datagram)) = table.generate_payload_packet(id.0, &payload) {
                    transmit(&self.socket, &mut self.traffic, datagram, to);
                }
            }
            let over = peer.end.is_disconnected() || matches!(peer.phase, Phase::Closing(until) if until <= self.now);
            match if over { table.disconnect(id.0) } else { table.update_client(id.0) } {
                ServerResult::PacketToSend { addr, payload } => {
                    transmit(&self.socket, &mut self.traffic, payload, addr)
                }
                ServerResult::ClientDisconnected { addr, payload, .. } => {
                    payload.into_iter().for_each(|bytes| transmit(&self.socket, &mut self.traffic, bytes, addr));
                    ended.push(addr);
                }
                _ => {}
            }
        }
        ended.into_iter().for_each(|address| self.forget(address));
    }

    /// Whether any connection is still being told why it ends.
    pub fn is_closing(&self) -> bool {
        self.peers.values().any(|peer| matches!(peer.phase, Phase::Closing(_)))
    }

    /// A connection's round trip.
    pub fn ping(&self, id: ConnectionId) -> Duration {
        self.peers.get(&id).map_or(Duration::ZERO, |peer| channels::round_trip(&peer.end, INPUT_PERIOD / self.speed))
    }

    /// Each connection's address.
    pub fn addresses(&self) -> impl Iterator<Item = (ConnectionId, IpAddr)> + '_ {
        self.addresses.iter().map(|(address, &id)| (id, address.ip().to_canonical()))
    }

    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// Acts on one datagram, or drops it.
    fn hear(&mut self, from: SocketAddr, datagram: &mut [u8]) -> Option<()> {
        let sender = if self.addresses.contains_key(&from) { Sender::Client } else { Sender::Stranger };
        is_sound_datagram(datagram, sender).then_some(())?;
        let table = self.spread.hash_one(from) as usize % self.tables.len();
        let keeps_alive = sender == Sender::Client && datagram[0] & 0xf == 4;
        match self.tables[table].process_packet(from, datagram) {
            ServerResult::None => return keeps_alive.then_some(()),
            ServerResult::PacketToSend { addr, payload } => transmit(&self.socket, &mut self.traffic, payload, addr),
            ServerResult::ClientDisconnected { addr, .. } => self.forget(addr),
            ServerResult::ClientConnected { client_id, addr, payload, .. } => {
                let id = ConnectionId(client_id);
                let Some((name, _)) = self.tickets.remove(&id) else {
                    self.tables[table].disconnect(client_id);
                    return None;
                };
                transmit(&self.socket, &mut self.traffic, payload, addr);
                let rate = |limit: u32| Rate::new(Duration::from_secs(1) / (limit * self.speed), limit * self.speed);
                let (datagrams, messages) = (rate(DATAGRAMS_A_SECOND), rate(MESSAGES_A_SECOND));
                let (phase, end) = (Phase::Silent(name), channels::server_end());
                self.peers.insert(id, Peer { table, phase, end, send_at: self.now, datagrams, messages });
                self.addresses.insert(addr, id);
            }
            ServerResult::Payload { client_id, payload } => {
                let id = ConnectionId(client_id);
                let peer = self.peers.get_mut(&id)?;
                // Only now, when it is known to be the peer's own, does a datagram count against their limit.
                peer.datagrams.allows(self.now).then(|| peer.read(id, payload, self.now, &mut self.arrivals))?;
            }
        }
        Some(())
    }

    fn forget(&mut self, address: SocketAddr) {
        if let Some(id) = self.addresses.remove(&address) {
            self.peers.remove(&id);
            self.arrivals.push(Arrival::Left(id));
        }
    }
}

impl Peer {
    fn read(&mut self, id: ConnectionId, payload: &[u8], now: Duration, arrivals: &mut Vec<Arrival>) {
        if let Phase::Silent(name) = &self.phase {
            arrivals.push(Arrival::Joined(id, name.clone()));
            self.phase = Phase::Playing;
        }
        channels::unbundle(&mut self.end, payload);
        while self.end.receive_message(channels::SPECTACLE).is_some() {}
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
    }
}

/// A datagram that the system will not take is as good as lost on the way.
fn transmit(socket: &UdpSocket, traffic: &mut Traffic, datagram: &[u8], to: SocketAddr) {
    if let Ok(bytes) = socket.send_to(datagram, to) {
        traffic.sent += 1;
        traffic.bytes_sent += bytes as u64;
    }
}
