//! The server's UDP socket: netcode for encryption and connection, renet for channels, and our own limits round both.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket},
    time::Duration,
};

use hollow_shared::{
    Name, TICKS_PER_SECOND,
    protocol::{Inputs, MAX_MESSAGE_BYTES, Notice, Request, SNAPSHOT_EVERY, encode},
};
use renetcode::{
    ConnectToken, NETCODE_KEY_BYTES, NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig,
    ServerResult, generate_random_bytes,
};

use rustc_hash::FxHashMap;

use super::{
    channels::{self, RELIABLE, UNRELIABLE},
    filter::{Sender, is_sound_datagram, request_stub, sequence},
    peer::{Peer, Phase},
    tickets::{self, Stub, Tickets},
};
use crate::realm::{ConnectionId, Effect};

/// Never changes, since a mismatch gets only silence. The login carries the version.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"HollowSp");
/// The address sealed in every token. A client sends to the one that it dialled, so a host need not know its own.
const SEALED_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));
/// A challenge costs its connection the packet of the same number, so the numbers of the handshake are passed over.
const FIRST_CHALLENGE: u64 = 16;
/// Silence for this long ends a connection, on either side.
pub(super) const TIMEOUT_SECONDS: i32 = 10;
/// How long a closing connection is kept, for its reason to arrive.
const LINGER: Duration = Duration::from_millis(1500);
/// A connection whose snapshot is this late sends without it, for acknowledgements and resends.
const SNAPSHOT_GRACE: Duration = Duration::from_millis(25);
const INPUT_PERIOD: Duration = Duration::from_millis(33);
/// netcode finds a client by linear scan, so addresses are spread over tables of about this many.
const CLIENTS_A_TABLE: usize = 32;
/// Datagrams read in one call, which keeps a flood from holding up the tick.
pub(crate) const DATAGRAMS_AT_ONCE: usize = 512;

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

/// The socket, and what has passed through it.
#[derive(Debug)]
struct Wire {
    socket: UdpSocket,
    traffic: Traffic,
}

#[derive(Debug)]
pub(crate) struct Transport {
    wire: Wire,
    key: [u8; NETCODE_KEY_BYTES],
    tables: Vec<NetcodeServer>,
    spread: RandomState,
    now: Duration,
    speed: u32,
    /// The longest that a connection goes without sending.
    send_every: Duration,
    tickets: Tickets,
    peers: FxHashMap<ConnectionId, Peer>,
    addresses: HashMap<SocketAddr, ConnectionId>,
    arrivals: Vec<Arrival>,
}

impl Transport {
    pub fn new(socket: UdpSocket, max_players: usize, speed: u32) -> Transport {
        let key = generate_random_bytes();
        let table = |_| {
            NetcodeServer::new(ServerConfig {
                current_time: Duration::ZERO,
                // Room for an uneven spread, and for connections that are being replaced.
                max_clients: CLIENTS_A_TABLE * 4,
                protocol_id: PROTOCOL_ID,
                public_addresses: vec![SEALED_ADDRESS],
                authentication: ServerAuthentication::Secure { private_key: key },
            })
        };
        Transport {
            wire: Wire { socket, traffic: Traffic::default() },
            key,
            tables: (0..max_players.div_ceil(CLIENTS_A_TABLE).max(1)).map(table).collect(),
            spread: RandomState::new(),
            now: Duration::ZERO,
            speed,
            send_every: send_every(SNAPSHOT_EVERY),
            tickets: Tickets::default(),
            peers: FxHashMap::default(),
            addresses: HashMap::new(),
            arrivals: Vec::new(),
        }
    }

    /// A token that connects once, as `name`. It voids any earlier one for that name.
    pub fn ticket(&mut self, name: Name) -> Option<Vec<u8>> {
        self.void_tickets(&name);
        let (id, life) = (u64::from_le_bytes(generate_random_bytes()), tickets::LIFE.as_secs());
        let addresses = vec![SEALED_ADDRESS];
        let token =
            ConnectToken::generate(self.now, PROTOCOL_ID, life, id, TIMEOUT_SECONDS, addresses, None, &self.key)
                .ok()?;
        let mut bytes = Vec::new();
        token.write(&mut bytes).ok()?;
        self.tickets.issue(token.xnonce, ConnectionId(id), name, self.now);
        Some(bytes)
    }

    /// Stops a name from finishing a login that is under way.
    pub fn void_tickets(&mut self, name: &Name) {
        self.tickets.void(name);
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
        self.tickets.names().chain(silent)
    }

    /// Reads what has come in, and says how many datagrams that was.
    pub fn receive(&mut self) -> usize {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for count in 0..DATAGRAMS_AT_ONCE {
            match self.wire.socket.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    let heard = self.hear(from, &mut buffer[..length]);
                    self.wire.traffic.received += 1;
                    self.wire.traffic.dropped += u64::from(heard.is_none());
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
        let hastens = !matches!(&effect, Effect::Notice(_, notice) if can_wait(notice));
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
        if hastens {
            peer.send_at = self.now;
        }
        if closes {
            peer.phase = Phase::Closing(self.now + LINGER);
        }
    }

    /// Lets real time pass, sends what is due, and ends the connections that are over.
    pub fn flush(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.tickets.lapse(self.now);
        self.tables.iter_mut().for_each(|table| table.update(elapsed));
        let mut ended = Vec::new();
        for (id, peer) in &mut self.peers {
            if peer.send_at > self.now {
                continue;
            }
            let table = &mut self.tables[peer.table];
            peer.catch_up(self.now);
            peer.send_at = self.now + self.send_every;
            for payload in channels::bundle(&mut peer.end) {
                if let Ok((to, datagram)) = table.generate_payload_packet(id.0, &payload) {
                    self.wire.send_to_peer(peer, datagram, to);
                }
            }
            let over = peer.end.is_disconnected() || matches!(peer.phase, Phase::Closing(until) if until <= self.now);
            match if over { table.disconnect(id.0) } else { table.update_client(id.0) } {
                ServerResult::PacketToSend { addr, payload } => self.wire.send_to_peer(peer, payload, addr),
                ServerResult::ClientDisconnected { addr, payload, .. } => {
                    payload.into_iter().for_each(|bytes| self.wire.send_to_peer(peer, bytes, addr));
                    ended.push(addr);
                }
                _ => {}
            }
        }
        ended.into_iter().for_each(|address| self.forget(address));
    }

    /// Says how many ticks there are from one snapshot to the next.
    pub fn expect_snapshots_every(&mut self, ticks: u64) {
        self.send_every = send_every(ticks);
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
        self.wire.traffic
    }

    /// Acts on one datagram, or drops it.
    fn hear(&mut self, from: SocketAddr, datagram: &mut [u8]) -> Option<()> {
        let known = self.addresses.get(&from).and_then(|id| self.peers.get(id)).map(|peer| peer.table);
        let sender = if known.is_some() { Sender::Client } else { Sender::Stranger };
        is_sound_datagram(datagram, sender).then_some(())?;
        let table = known.unwrap_or_else(|| self.spread.hash_one(from) as usize % self.tables.len());
        if let Some(stub) = request_stub(datagram) {
            return self.challenge(table, from, &stub, datagram);
        }
        let keeps_alive = sender == Sender::Client && datagram[0] & 0xf == 4;
        match self.tables[table].process_packet(from, datagram) {
            ServerResult::None => return keeps_alive.then_some(()),
            // A full table's denial, whose number no ticket has vouched for. The client runs out of patience instead.
            ServerResult::PacketToSend { .. } => return None,
            ServerResult::ClientDisconnected { addr, .. } => self.forget(addr),
            ServerResult::ClientConnected { client_id, addr, payload, .. } => {
                let id = ConnectionId(client_id);
                let Some(ticket) = self.tickets.redeem(id) else {
                    self.tables[table].disconnect(client_id);
                    return None;
                };
                let peer = Peer::new(ticket, table, self.speed, self.now);
                self.wire.send_to_peer(&peer, payload, addr);
                self.peers.insert(id, peer);
                self.addresses.insert(addr, id);
            }
            ServerResult::Payload { client_id, payload } => {
                let id = ConnectionId(client_id);
                self.peers.get_mut(&id)?.read(id, payload, self.now, &mut self.arrivals)?;
            }
        }
        Some(())
    }

    /// Answers a connection request, under a sequence number that its ticket's key has not been used with.
    fn challenge(&mut self, table: usize, from: SocketAddr, stub: &Stub, request: &mut [u8]) -> Option<()> {
        let ticket = self.tickets.presented(stub)?;
        loop {
            let ServerResult::PacketToSend { payload, .. } = self.tables[table].process_packet(from, request) else {
                return None;
            };
            let number = sequence(payload)?;
            if number >= FIRST_CHALLENGE && !ticket.spent.contains(&number) {
                ticket.spent.push(number);
                self.wire.send(payload, from);
                return Some(());
            }
        }
    }

    fn forget(&mut self, address: SocketAddr) {
        if let Some(id) = self.addresses.remove(&address) {
            self.peers.remove(&id);
            self.arrivals.push(Arrival::Left(id));
        }
    }
}

/// Whether a notice may wait for the next snapshot's datagram. These come often in a crowd, and none answers a key.
fn can_wait(notice: &Notice) -> bool {
    matches!(notice, Notice::Met(..) | Notice::Parted(_) | Notice::Party(_) | Notice::Deepest(_))
}

fn send_every(ticks_a_snapshot: u64) -> Duration {
    Duration::from_secs(ticks_a_snapshot) / TICKS_PER_SECOND + SNAPSHOT_GRACE
}

impl Wire {
    /// A datagram that the system will not take is as good as lost on the way.
    fn send(&mut self, datagram: &[u8], to: SocketAddr) {
        if let Ok(bytes) = self.socket.send_to(datagram, to) {
            self.traffic.sent += 1;
            self.traffic.bytes_sent += bytes as u64;
        }
    }

    fn send_to_peer(&mut self, peer: &Peer, datagram: &[u8], to: SocketAddr) {
        if peer.may_be_sent(datagram) {
            self.send(datagram, to);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use renetcode::{ClientAuthentication, NetcodeClient};

    use super::*;

    #[test]
    fn no_nonce_is_used_twice_with_one_key() {
        let [server, socket] = [(); 2].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
        let (from, mut transport) = (socket.local_addr().unwrap(), Transport::new(server, 1, 1));
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let connect_token = ConnectToken::read(&mut &transport.ticket("Ada".parse().unwrap()).unwrap()[..]).unwrap();
        let id = ConnectionId(connect_token.client_id);
        let mut client = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).unwrap();
        let (mut numbers, mut read) = (BTreeSet::new(), 0);
        let mut take_in = |transport: &Transport, client: &mut NetcodeClient| {
            for _ in std::mem::replace(&mut read, transport.traffic().sent)..transport.traffic().sent {
                let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
                let length = socket.recv(&mut buffer).unwrap();
                assert!(numbers.insert(sequence(&buffer[..length]).unwrap()), "a nonce came twice");
                client.process_packet(&mut buffer[..length]);
            }
        };

        // The request, twice as if the first challenge were slow, and then the response.
        for copies in [2, 1] {
            let datagram = client.update(Duration::from_millis(250)).unwrap().0.to_vec();
            (0..copies).for_each(|_| transport.hear(from, &mut datagram.clone()).unwrap());
            take_in(&transport, &mut client);
        }
        assert!(client.is_connected());
        for _ in 0..3 * FIRST_CHALLENGE {
            transport.send(Effect::Snapshot(id, vec![1]));
            transport.flush(Duration::from_millis(1));
            take_in(&transport, &mut client);
        }

        assert_eq!(numbers, (0..=3 * FIRST_CHALLENGE).collect());
    }
}
