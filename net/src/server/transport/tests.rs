//! The transport with real netcode clients on loopback, in simulated time.

use std::{
    collections::BTreeSet,
    net::{Ipv4Addr, SocketAddr},
};

use hollow_realm::Effect;
use hollow_shared::{
    Seed,
    progress::{Deal, Shards},
    protocol::{Notice, Request, decode, encode},
};
use rand::RngExt;
use renet::RenetClient;
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_MAX_PACKET_BYTES, NetcodeClient};

use super::{
    rebinding::MAX_ATTEMPTS_PER_TICK,
    route::{Remote, Route},
    worker::Worker,
    *,
};
use crate::wire::{
    channels::{RELIABLE, UNRELIABLE, connection_config},
    filter::sequence,
};

const TICK: Duration = Duration::from_micros(16_667);

/// A transport whose network threads are run by the test, which reads with each in turn.
struct Server {
    transport: Transport,
    workers: [Worker; 2],
    turn: usize,
    now: Duration,
}

impl Server {
    fn new() -> Server {
        let transport = Transport::without_threads(socket(), 2, 1).unwrap();
        let workers = [0, 1].map(|index| Worker::new(transport.endpoint.clone(), index));
        Server { transport, workers, turn: 0, now: Duration::ZERO }
    }

    fn handle_datagram(&mut self, route: Route, datagram: &[u8]) -> Option<()> {
        self.turn += 1;
        let router = &mut self.workers[self.turn % 2].router;
        let handled = router.handle_datagram(route, datagram, self.now);
        router.finish();
        handled
    }

    fn flush(&mut self, elapsed: Duration) {
        self.send([], elapsed);
    }

    fn send(&mut self, effects: impl IntoIterator<Item = Effect>, elapsed: Duration) {
        self.now += elapsed;
        let output = effects.into_iter().collect();
        for worker in &mut self.workers {
            worker.receive(self.now);
            worker.send(&output, self.now);
        }
    }

    fn events(&mut self) -> Vec<TransportEvent> {
        std::iter::from_fn(|| self.transport.next_event()).collect()
    }

    fn route_of(&self, client: &Client) -> Route {
        lock(&self.transport.endpoint.peers.get(client.id).unwrap()).route()
    }
}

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
    fn new(mut token: &[u8]) -> Client {
        let connect_token = ConnectToken::read(&mut token).unwrap();
        let id = ConnectionId(connect_token.client_id);
        let netcode = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).unwrap();
        let mut renet = RenetClient::new(connection_config());
        renet.set_connected();
        Client { id, socket: socket(), netcode, renet }
    }

    /// Finishes the handshake, and sends no payload.
    fn connect(server: &mut Server, name: &str) -> Client {
        let mut client = Client::new(&server.transport.issue_ticket(name.parse().unwrap()).unwrap());
        let Client { socket, netcode, .. } = &mut client;
        while !netcode.is_connected() {
            let datagram = netcode.update(Duration::from_millis(250)).unwrap().0;
            server.handle_datagram(route(socket.local_addr().unwrap()), datagram).unwrap();
            let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
            let length = socket.recv(&mut buffer).unwrap();
            netcode.process_packet(&mut buffer[..length]);
        }
        socket.set_nonblocking(true).unwrap();
        client
    }

    fn join(server: &mut Server, name: &str) -> Client {
        let mut client = Client::connect(server, name);
        server.handle_datagram(route(client.address()), &client.payload()).unwrap();
        client
    }

    fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    /// A new datagram with nothing in it.
    fn payload(&mut self) -> Vec<u8> {
        self.netcode.generate_payload_packet(&[0]).unwrap().1.to_vec()
    }

    fn receive(&mut self, elapsed: Duration) {
        self.renet.update(elapsed);
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        while let Ok(length) = self.socket.recv(&mut buffer) {
            if let Some(payload) = self.netcode.process_packet(&mut buffer[..length]) {
                channels::unbundle(&mut self.renet, payload);
            }
        }
    }

    /// Like [`Client::tick`], with the handshake, and through the server's socket.
    fn exchange_with(&mut self, server: SocketAddr, elapsed: Duration) {
        self.receive(elapsed);
        if let Some((datagram, _)) = self.netcode.update(elapsed) {
            self.socket.send_to(datagram, server).unwrap();
        }
        if self.netcode.is_connected() {
            for payload in channels::bundle(&mut self.renet) {
                self.socket.send_to(self.netcode.generate_payload_packet(&payload).unwrap().1, server).unwrap();
            }
        }
    }

    /// Reads what the server has sent, and sends what is due.
    fn tick(&mut self, server: &mut Server) {
        self.receive(TICK);
        let from = route(self.address());
        for payload in channels::bundle(&mut self.renet) {
            server.handle_datagram(from, self.netcode.generate_payload_packet(&payload).unwrap().1);
        }
    }
}

fn take_requests(server: &mut Server) -> Vec<Request> {
    let request = |arrival| if let TransportEvent::Request(_, request) = arrival { Some(request) } else { None };
    server.events().into_iter().filter_map(request).collect()
}

fn deposits(count: u32) -> Vec<Request> {
    (0..count).map(|n| Request::Deal(Deal::Deposit(Shards(n as _)))).collect()
}

#[test]
fn a_connection_that_sends_only_keep_alives_loses_its_slot() {
    let mut server = Server::new();
    let mut client = Client::connect(&mut server, "Ada");
    let from = route(client.address());
    let mut slots = Vec::new();

    for _ in 0..12 {
        // The server's own keep-alives stop the client from timing out.
        client.tick(&mut server);
        if let Some((keep_alive, _)) = client.netcode.update(Duration::from_secs(1)) {
            server.handle_datagram(from, keep_alive);
        }
        server.flush(Duration::from_secs(1));
        server.events();
        slots.push(server.transport.pending_names().count());
    }

    assert_eq!(slots, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
    assert!(server.transport.addresses().count() == 0 && server.transport.endpoint.peers.addresses().is_empty());
}

#[test]
fn requests_over_the_limit_all_arrive_in_order_and_no_faster() {
    let mut server = Server::new();
    let mut client = Client::join(&mut server, "Ada");
    let sent = deposits(900);
    sent.iter().for_each(|request| client.renet.send_message(RELIABLE, encode(request)));
    let mut arrived = Vec::new();

    for tick in 1..=9 * 60 {
        client.tick(&mut server);
        server.flush(TICK);
        arrived.extend(take_requests(&mut server));
        assert!(arrived.len() <= 121 + 2 * tick);
    }

    assert_eq!(arrived, sent);
}

#[test]
fn acknowledged_requests_are_not_lost_when_the_player_leaves() {
    let mut server = Server::new();
    let mut client = Client::join(&mut server, "Ada");
    let sent = deposits(150);
    sent.iter().for_each(|request| client.renet.send_message(RELIABLE, encode(request)));

    client.tick(&mut server);
    server.handle_datagram(route(client.address()), client.netcode.disconnect().unwrap().1).unwrap();

    assert_eq!(take_requests(&mut server), sent);
}

#[test]
fn only_a_fresh_authentic_payload_from_the_same_address_moves_a_quiet_connection() {
    let mut server = Server::new();
    let mut client = Client::join(&mut server, "Ada");
    let old = client.address();
    let new = socket();
    let new_port = route(new.local_addr().unwrap());
    let delayed = client.payload();
    let delivered = client.payload();
    server.handle_datagram(route(old), &delivered).unwrap();
    server.flush(TICK);
    assert_eq!(server.handle_datagram(new_port, &client.payload()), None, "the old port still works");

    server.flush(Duration::from_millis(250));
    let mut forged = client.payload();
    *forged.last_mut().unwrap() ^= 1;
    for datagram in [delivered, delayed, forged] {
        assert_eq!(server.handle_datagram(new_port, &datagram), None);
    }
    assert_eq!(server.handle_datagram(route(([127, 0, 0, 2], old.port()).into()), &client.payload()), None);
    assert_eq!(server.route_of(&client), route(old));

    server.handle_datagram(new_port, &client.payload()).unwrap();
    server.send([Effect::Snapshot(client.id, vec![1])], TICK);
    let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
    let length = new.recv(&mut buffer).unwrap();
    assert!(client.netcode.process_packet(&mut buffer[..length]).is_some());
    assert_eq!(server.transport.endpoint.peers.addresses(), [new_port.remote]);
}

#[test]
fn players_behind_one_router_may_be_given_each_others_ports() {
    let mut server = Server::new();
    let mut clients: Vec<_> = (0..20).map(|n| Client::join(&mut server, &format!("bot-{n}"))).collect();
    let mut ports: Vec<_> = clients.iter().map(Client::address).collect();
    ports.rotate_left(1);
    server.flush(Duration::from_millis(250));

    for _ in 0..3 {
        for (client, &port) in clients.iter_mut().zip(&ports) {
            server.handle_datagram(route(port), &client.payload());
        }
        server.flush(TICK);
    }

    for (client, port) in clients.iter().zip(ports.into_iter().map(Remote::Udp)) {
        let listed = server.transport.endpoint.peers.at(&port).unwrap();
        assert_eq!(lock(&listed).id(), client.id);
        assert_eq!(server.route_of(client).remote, port);
    }
}

#[test]
fn junk_is_tried_on_a_bounded_number_of_keys_a_tick() {
    let mut server = Server::new();
    let mut client = Client::join(&mut server, "Ada");
    let new = socket();
    let new_port = route(new.local_addr().unwrap());
    let mut junk = client.payload();
    *junk.last_mut().unwrap() ^= 1;
    server.flush(Duration::from_millis(250));

    (0..MAX_ATTEMPTS_PER_TICK).for_each(|_| assert_eq!(server.handle_datagram(new_port, &junk), None));
    assert_eq!(server.handle_datagram(new_port, &client.payload()), None, "a key was tried past the limit");

    server.flush(TICK);
    assert_eq!(server.handle_datagram(new_port, &client.payload()), Some(()));
}

#[test]
fn no_nonce_is_used_twice_with_one_key() {
    let socket = socket();
    let from = route(socket.local_addr().unwrap());
    let mut server = Server::new();
    let connect_token =
        ConnectToken::read(&mut &server.transport.issue_ticket("Ada".parse().unwrap()).unwrap()[..]).unwrap();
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
        (0..copies).for_each(|_| server.handle_datagram(from, &datagram).unwrap());
        receive_all(&server.transport, &mut client);
    }
    assert!(client.is_connected());
    for _ in 0..48 {
        server.send([Effect::Snapshot(id, vec![1])], Duration::from_millis(1));
        receive_all(&server.transport, &mut client);
    }

    assert_eq!(numbers.len(), 2 + 1 + 48);
}

#[test]
fn renetcodes_client_and_the_servers_cipher_read_each_other_at_every_length_of_number() {
    let mut server = Server::new();
    let mut client = Client::join(&mut server, "Ada");
    let mut rng = Seed(3).rng();
    let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
    client.socket.set_nonblocking(false).unwrap();

    // The numbers pass 256 in both directions.
    for first in 1..300 {
        let snapshot: Vec<u8> = (0..rng.random_range(1..1000)).map(|_| rng.random()).collect();
        server.send([Effect::Snapshot(client.id, snapshot.clone())], TICK);
        let length = client.socket.recv(&mut buffer).unwrap();
        channels::unbundle(&mut client.renet, client.netcode.process_packet(&mut buffer[..length]).unwrap());
        assert_eq!(client.renet.receive_message(UNRELIABLE).unwrap(), snapshot);

        let mut inputs = Inputs::default();
        inputs.first = first;
        client.renet.send_message(UNRELIABLE, encode(&inputs));
        let datagram =
            client.netcode.generate_payload_packet(&channels::bundle(&mut client.renet)[0]).unwrap().1.to_vec();
        let mut flipped = datagram.clone();
        flipped[rng.random_range(0..datagram.len())] ^= 1 << rng.random_range(0..8);
        let handled =
            [&flipped, &datagram, &datagram].map(|bytes| server.handle_datagram(route(client.address()), bytes));
        assert_eq!(handled, [None, Some(()), None]);
        assert_eq!(server.transport.take_inputs(), [(client.id, inputs)]);
    }
}

#[test]
fn a_login_that_is_revoked_before_the_engine_hears_of_it_never_joins() {
    let mut server = Server::new();
    let client = Client::join(&mut server, "Ada");
    assert_eq!(server.transport.pending_names().count(), 1);

    server.transport.revoke_tickets(&"Ada".parse().unwrap());
    server.flush(TICK);

    assert!(matches!(server.events()[..], [TransportEvent::Left(id)] if id == client.id));
    assert_eq!(server.transport.addresses().count(), 0);
}

#[test]
fn a_ticket_that_is_never_used_frees_its_slot() {
    let mut server = Server::new();
    server.transport.issue_ticket("Ada".parse().unwrap()).unwrap();
    let issued_by = server.transport.endpoint.now();

    let slots = [Duration::from_secs(14), Duration::from_secs(2) + issued_by].map(|elapsed| {
        server.flush(elapsed);
        server.events();
        server.transport.pending_names().count()
    });

    assert_eq!(slots, [1, 0]);
}

/// Four real threads read one socket, while 64 clients each have their requests echoed.
#[test]
fn on_several_threads_each_connection_keeps_its_order_in_both_directions() {
    let udp = socket();
    let server_address = udp.local_addr().unwrap();
    // At this speed a thread takes 16 connections.
    let mut transport = Transport::start(udp, 4, 64).unwrap();
    let requests = deposits(200);
    let mut clients: Vec<(Client, Vec<Request>)> = Vec::new();
    for number in 0..64 {
        let mut client = Client::new(&transport.issue_ticket(format!("bot-{number}").parse().unwrap()).unwrap());
        client.socket.set_nonblocking(true).unwrap();
        client.renet.send_message(RELIABLE, channels::GREETING);
        clients.push((client, Vec::new()));
    }
    let started = Instant::now();
    let mut last = started;
    let mut unsent = vec![requests.iter(); clients.len()];

    while clients.iter().any(|(_, echoed)| echoed.len() < requests.len()) {
        assert!(started.elapsed() < Duration::from_secs(120), "some requests never came back");
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        for ((client, echoed), unsent) in clients.iter_mut().zip(&mut unsent) {
            unsent.take(2).for_each(|request| client.renet.send_message(RELIABLE, encode(request)));
            client.exchange_with(server_address, elapsed);
            while let Some(bytes) = client.renet.receive_message(RELIABLE) {
                let Some(Notice::Dealt(deal)) = decode(&bytes) else { panic!("not an echo") };
                echoed.push(Request::Deal(deal));
            }
        }
        let echo = |event| match event {
            TransportEvent::Request(id, Request::Deal(deal)) => Some(Effect::Notice(id, Notice::Dealt(deal))),
            _ => None,
        };
        let echoes: Output = std::iter::from_fn(|| transport.next_event()).filter_map(echo).collect();
        let timing = TickTiming { work: Duration::ZERO, next_tick: Instant::now(), snapshot_every: 3 };
        transport.send(timing, |output| *output = echoes).unwrap();
        while transport.next_finished_tick().is_some() {}
        std::thread::sleep(Duration::from_millis(2));
    }

    assert!(clients.iter().all(|(_, echoed)| *echoed == requests));
    assert!((0..4).all(|thread| transport.endpoint.has_peers_on(thread)));
}
