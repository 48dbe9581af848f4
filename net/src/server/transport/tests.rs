//! The transport with real netcode clients on loopback, in simulated time.

use std::{
    collections::BTreeSet,
    net::{Ipv4Addr, SocketAddr},
};

use hollow_shared::{
    progress::{Deal, Shards},
    protocol::{Request, encode},
};
use renet::RenetClient;
use renetcode::{ClientAuthentication, ConnectToken, NetcodeClient};

use super::{handshake::FIRST_CHALLENGE_SEQUENCE, rebinding::MAX_ATTEMPTS_PER_TICK, *};
use crate::wire::channels::{RELIABLE, connection_config};

const TICK: Duration = Duration::from_micros(16_667);

/// A client whose datagrams are handed straight to the transport, and whose answers come to a real socket.
struct Client {
    id: ConnectionId,
    socket: UdpSocket,
    netcode: NetcodeClient,
    renet: RenetClient,
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket
}

fn route(remote: SocketAddr) -> Route {
    Route { remote: Remote::Udp(remote), local: None }
}

impl Client {
    /// Finishes the handshake, and sends no payload.
    fn connect(transport: &mut Transport, name: &str) -> Client {
        let connect_token =
            ConnectToken::read(&mut &transport.issue_ticket(name.parse().unwrap()).unwrap()[..]).unwrap();
        let id = ConnectionId(connect_token.client_id);
        let mut netcode = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).unwrap();
        let socket = socket();
        while !netcode.is_connected() {
            let datagram = netcode.update(Duration::from_millis(250)).unwrap().0;
            transport.handle_datagram(route(socket.local_addr().unwrap()), datagram).unwrap();
            let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
            let length = socket.recv(&mut buffer).unwrap();
            netcode.process_packet(&mut buffer[..length]);
        }
        socket.set_nonblocking(true).unwrap();
        let mut renet = RenetClient::new(connection_config());
        renet.set_connected();
        Client { id, socket, netcode, renet }
    }

    fn join(transport: &mut Transport, name: &str) -> Client {
        let mut client = Client::connect(transport, name);
        transport.handle_datagram(route(client.address()), &mut client.payload()).unwrap();
        client
    }

    fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    /// A new datagram with nothing in it.
    fn payload(&mut self) -> Vec<u8> {
        self.netcode.generate_payload_packet(&[0]).unwrap().1.to_vec()
    }

    /// Reads what the server has sent, and sends what is due.
    fn tick(&mut self, transport: &mut Transport) {
        self.renet.update(TICK);
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        while let Ok(length) = self.socket.recv(&mut buffer) {
            if let Some(payload) = self.netcode.process_packet(&mut buffer[..length]) {
                channels::unbundle(&mut self.renet, payload);
            }
        }
        let from = route(self.address());
        for payload in channels::bundle(&mut self.renet) {
            transport.handle_datagram(from, self.netcode.generate_payload_packet(&payload).unwrap().1);
        }
    }
}

fn take_requests(transport: &mut Transport) -> Vec<Request> {
    let request = |arrival| if let TransportEvent::Request(_, request) = arrival { Some(request) } else { None };
    transport.drain_events().filter_map(request).collect()
}

fn deposits(count: u32) -> Vec<Request> {
    (0..count).map(|n| Request::Deal(Deal::Deposit(Shards(n as _)))).collect()
}

#[test]
fn a_connection_that_sends_only_keep_alives_loses_its_slot() {
    let mut transport = Transport::new(socket(), 1, 1);
    let mut client = Client::connect(&mut transport, "Ada");
    let from = route(client.address());
    let mut slots = Vec::new();

    for _ in 0..12 {
        // The server's own keep-alives stop the client from timing out.
        client.tick(&mut transport);
        if let Some((keep_alive, _)) = client.netcode.update(Duration::from_secs(1)) {
            transport.handle_datagram(from, keep_alive);
        }
        transport.flush(Duration::from_secs(1));
        slots.push(transport.pending_names().count());
    }

    assert_eq!(slots, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
    assert!(transport.peers.is_empty() && transport.addresses.is_empty());
}

#[test]
fn requests_over_the_limit_all_arrive_in_order_and_no_faster() {
    let mut transport = Transport::new(socket(), 1, 1);
    let mut client = Client::join(&mut transport, "Ada");
    let sent = deposits(900);
    sent.iter().for_each(|request| client.renet.send_message(RELIABLE, encode(request)));
    let mut arrived = Vec::new();

    for tick in 1..=9 * 60 {
        client.tick(&mut transport);
        transport.flush(TICK);
        arrived.extend(take_requests(&mut transport));
        assert!(arrived.len() <= 121 + 2 * tick);
    }

    assert_eq!(arrived, sent);
}

#[test]
fn acknowledged_requests_are_not_lost_when_the_player_leaves() {
    let mut transport = Transport::new(socket(), 1, 1);
    let mut client = Client::join(&mut transport, "Ada");
    let sent = deposits(150);
    sent.iter().for_each(|request| client.renet.send_message(RELIABLE, encode(request)));

    client.tick(&mut transport);
    transport.handle_datagram(route(client.address()), client.netcode.disconnect().unwrap().1).unwrap();

    assert_eq!(take_requests(&mut transport), sent);
}

#[test]
fn only_a_fresh_authentic_payload_from_the_same_address_moves_a_quiet_connection() {
    let mut transport = Transport::new(socket(), 1, 1);
    let mut client = Client::join(&mut transport, "Ada");
    let old = client.address();
    let new = socket();
    let new_port = route(new.local_addr().unwrap());
    let delayed = client.payload();
    let delivered = client.payload();
    transport.handle_datagram(route(old), &mut delivered.clone()).unwrap();
    transport.flush(TICK);
    assert_eq!(transport.handle_datagram(new_port, &mut client.payload()), None, "the old port still works");

    transport.flush(Duration::from_millis(250));
    let mut forged = client.payload();
    *forged.last_mut().unwrap() ^= 1;
    for mut datagram in [delivered, delayed, forged] {
        assert_eq!(transport.handle_datagram(new_port, &mut datagram), None);
    }
    assert_eq!(transport.handle_datagram(route(([127, 0, 0, 2], old.port()).into()), &mut client.payload()), None);
    assert_eq!(transport.peers[&client.id].route, route(old));

    transport.handle_datagram(new_port, &mut client.payload()).unwrap();
    transport.send(Effect::Snapshot(client.id, vec![1]));
    transport.flush(TICK);
    let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
    let length = new.recv(&mut buffer).unwrap();
    assert!(client.netcode.process_packet(&mut buffer[..length]).is_some());
    assert_eq!(transport.addresses.keys().collect::<Vec<_>>(), [&new_port.remote]);
}

#[test]
fn players_behind_one_router_may_be_given_each_others_ports() {
    let mut transport = Transport::new(socket(), 64, 1);
    let mut clients: Vec<_> = (0..20).map(|n| Client::join(&mut transport, &format!("bot-{n}"))).collect();
    let mut ports: Vec<_> = clients.iter().map(Client::address).collect();
    ports.rotate_left(1);
    transport.flush(Duration::from_millis(250));

    for _ in 0..3 {
        for (client, &port) in clients.iter_mut().zip(&ports) {
            transport.handle_datagram(route(port), &mut client.payload());
        }
        transport.flush(TICK);
    }

    for (client, port) in clients.iter().zip(ports.into_iter().map(Remote::Udp)) {
        assert_eq!((transport.peers[&client.id].route.remote, transport.addresses[&port]), (port, client.id));
    }
}

#[test]
fn junk_is_tried_on_a_bounded_number_of_keys_a_tick() {
    let mut transport = Transport::new(socket(), 1, 1);
    let mut client = Client::join(&mut transport, "Ada");
    let new = socket();
    let new_port = route(new.local_addr().unwrap());
    let mut junk = client.payload();
    *junk.last_mut().unwrap() ^= 1;
    transport.flush(Duration::from_millis(250));

    (0..MAX_ATTEMPTS_PER_TICK).for_each(|_| assert_eq!(transport.handle_datagram(new_port, &mut junk), None));
    assert_eq!(transport.handle_datagram(new_port, &mut client.payload()), None, "a key was tried past the limit");

    transport.flush(TICK);
    assert_eq!(transport.handle_datagram(new_port, &mut client.payload()), Some(()));
}

#[test]
fn no_nonce_is_used_twice_with_one_key() {
    let [server, socket] = [(); 2].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let from = route(socket.local_addr().unwrap());
    let mut transport = Transport::new(server, 1, 1);
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let connect_token = ConnectToken::read(&mut &transport.issue_ticket("Ada".parse().unwrap()).unwrap()[..]).unwrap();
    let id = ConnectionId(connect_token.client_id);
    let mut client = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).unwrap();
    let mut numbers = BTreeSet::new();
    let mut read = 0;
    let mut receive_all = |transport: &Transport, client: &mut NetcodeClient| {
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
        (0..copies).for_each(|_| transport.handle_datagram(from, &mut datagram.clone()).unwrap());
        receive_all(&transport, &mut client);
    }
    assert!(client.is_connected());
    for _ in 0..3 * FIRST_CHALLENGE_SEQUENCE {
        transport.send(Effect::Snapshot(id, vec![1]));
        transport.flush(Duration::from_millis(1));
        receive_all(&transport, &mut client);
    }

    assert_eq!(numbers, (0..=3 * FIRST_CHALLENGE_SEQUENCE).collect());
}
