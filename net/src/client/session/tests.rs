//! The session against a netcode server in memory, in simulated time.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind},
    panic::{RefUnwindSafe, UnwindSafe},
    sync::{Arc, Mutex, MutexGuard},
};

use hollow_shared::{
    Seed,
    combat::{Arena, Hero},
    progress::Sheet,
    protocol::{Entered, Reason, Visit},
    world::{Cell, Generator},
};
use renetcode::{ConnectToken, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::*;
use crate::{
    client::{login::LoginSuccess, platform::DatagramSocket},
    wire::{TIMEOUT_SECONDS, TOKEN_ADDRESS, channels},
};

const FRAME: Duration = Duration::from_millis(50);
const TOKEN_KEY: [u8; 32] = [1; 32];
const CLIENT_ID: u64 = 1;

/// A server for one connection. It puts the hero in a room as soon as it gets a payload.
struct Server {
    netcode: NetcodeServer,
    renet: RenetClient,
    has_joined: bool,
    has_left: bool,
    requests: Vec<Request>,
    to_client: VecDeque<Vec<u8>>,
}

impl Server {
    fn new() -> Server {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: 1,
            protocol_id: 0,
            public_addresses: vec![TOKEN_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: TOKEN_KEY },
        });
        let renet = channels::server_channels();
        Server { netcode, renet, has_joined: false, has_left: false, requests: Vec::new(), to_client: VecDeque::new() }
    }

    fn receive(&mut self, datagram: &mut [u8]) {
        match self.netcode.process_packet(TOKEN_ADDRESS, datagram) {
            ServerResult::PacketToSend { payload, .. } | ServerResult::ClientConnected { payload, .. } => {
                self.to_client.push_back(payload.to_vec());
            }
            ServerResult::Payload { payload, .. } => {
                channels::unbundle(&mut self.renet, payload);
                while let Some(bytes) = self.renet.receive_message(RELIABLE) {
                    self.requests.extend(decode::<Request>(&bytes));
                }
                if !std::mem::replace(&mut self.has_joined, true) {
                    self.send(&Notice::Welcome(Welcome::new("Ada".parse().unwrap(), Seed(1), 1.0)));
                    self.send(&entered());
                }
                self.flush();
            }
            ServerResult::ClientDisconnected { .. } => self.has_left = true,
            ServerResult::None => {}
        }
    }

    fn send(&mut self, notice: &Notice) {
        self.renet.send_message(RELIABLE, encode(notice));
    }

    fn flush(&mut self) {
        for payload in channels::bundle(&mut self.renet) {
            self.to_client.push_back(self.netcode.generate_payload_packet(CLIENT_ID, &payload).unwrap().1.to_vec());
        }
    }
}

fn entered() -> Notice {
    let room = Generator::new(Seed(1)).room(Cell::default(), &Default::default());
    let mut arena = Arena::of(&room, Seed(1));
    let hero = arena.enter(Hero::new(Sheet::new("Ada".parse().unwrap())), [0.0, 0.0].into(), [1.0, 0.0].into());
    Notice::Entered(Entered::new(Visit::default().next(), arena.hero(hero).unwrap(), &arena, room).into())
}

/// All that is outside the session. The default accepts every login and delivers every datagram.
#[derive(Default)]
struct Network {
    now: Duration,
    /// When each login started, and its recovery code.
    logins: Vec<(Duration, Option<String>)>,
    login_failure: Option<Failure>,
    login_hangs: bool,
    drops_datagrams: bool,
    port_closed: bool,
    server: Option<Server>,
}

#[derive(Clone, Default)]
struct SharedNetwork(Arc<Mutex<Network>>);

impl SharedNetwork {
    fn lock(&self) -> MutexGuard<'_, Network> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl Connector for SharedNetwork {
    fn start_login(&mut self, dial: &Dial) {
        let mut network = self.lock();
        let now = network.now;
        network.logins.push((now, dial.recovery_code.clone()));
    }

    fn poll_login(&mut self) -> Option<Result<LoginSuccess, Failure>> {
        let network = self.lock();
        if network.login_hangs {
            return None;
        }
        if let Some(failure) = &network.login_failure {
            return Some(Err(failure.clone()));
        }
        let addresses = vec![TOKEN_ADDRESS];
        let generated =
            ConnectToken::generate(Duration::ZERO, 0, 15, CLIENT_ID, TIMEOUT_SECONDS, addresses, None, &TOKEN_KEY);
        let mut token = Vec::new();
        generated.unwrap().write(&mut token).unwrap();
        Some(Ok(LoginSuccess { token, recovery_code: "the account's code".into() }))
    }

    fn open_socket(&mut self) -> io::Result<Box<dyn DatagramSocket>> {
        self.lock().server = Some(Server::new());
        Ok(Box::new(self.clone()))
    }
}

impl DatagramSocket for SharedNetwork {
    fn send(&mut self, datagram: &[u8]) -> io::Result<()> {
        let mut network = self.lock();
        if !network.drops_datagrams {
            network.server.as_mut().unwrap().receive(&mut datagram.to_vec());
        }
        if network.port_closed { Err(ErrorKind::ConnectionRefused.into()) } else { Ok(()) }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let datagram = self.lock().server.as_mut().unwrap().to_client.pop_front().ok_or(ErrorKind::WouldBlock)?;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Ok(datagram.len())
    }
}

struct Client {
    session: Session,
    renet: RenetClient,
    network: SharedNetwork,
}

impl Client {
    fn new(network: Network) -> Client {
        let network = SharedNetwork(Arc::new(Mutex::new(network)));
        let mut dial = Dial::new("example.org", "Ada".parse().unwrap(), Default::default());
        dial.recovery_code = Some("a one-use code".into());
        let session = open_session(dial, Box::new(network.clone()));
        Client { session, renet: RenetClient::new(connection_config()), network }
    }

    fn playing() -> Client {
        let mut client = Client::new(Network::default());
        client.run_until(&SessionState::Playing);
        client
    }

    fn frame(&mut self) {
        self.network.lock().now += FRAME;
        self.renet.update(FRAME);
        self.session.update(&mut self.renet, FRAME, |_| Input::default());
    }

    fn run_for(&mut self, seconds: u32) {
        (0..seconds * 20).for_each(|_| self.frame());
    }

    /// Returns the time that it took, rounded to whole seconds.
    fn run_until(&mut self, state: &SessionState) -> u32 {
        for frames in 0..2000 {
            if self.session.state() == state {
                return (FRAME * frames).as_secs_f32().round() as u32;
            }
            self.frame();
        }
        panic!("{:?} never became {state:?}", self.session.state());
    }

    fn close_from_server(&mut self, reason: Reason) {
        self.network.lock().server.as_mut().unwrap().send(&Notice::Goodbye(reason));
    }
}

#[test]
fn a_session_keeps_the_auto_traits_that_it_was_released_with() {
    fn check<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    check::<Session>();
}

#[test]
fn a_first_attempt_that_fails_ends_the_session_and_says_how_far_it_got() {
    let full = Failure::Refused(Reason::Full);
    for (network, failure, seconds) in [
        (Network { login_failure: Some(full.clone()), ..Network::default() }, full, 0),
        (Network { login_hangs: true, ..Network::default() }, Failure::Unreachable, 30),
        (Network { drops_datagrams: true, ..Network::default() }, Failure::NoUdp, 5),
    ] {
        let mut client = Client::new(network);

        assert_eq!(client.run_until(&SessionState::Ended(failure)), seconds);
        client.run_for(10);
        assert_eq!(client.network.lock().logins.len(), 1);
    }
}

#[test]
fn retries_slow_down_while_the_first_reason_and_the_old_view_stay() {
    let mut client = Client::playing();
    let shut_down = SessionState::Reconnecting(Failure::Refused(Reason::ShuttingDown));

    // The second outage shows that a reconnection resets the delay.
    for _ in 0..2 {
        client.network.lock().login_failure = Some(Failure::Unreachable);
        client.close_from_server(Reason::ShuttingDown);
        client.run_until(&shut_down);
        client.network.lock().logins.clear();
        let mut failed_at = client.network.lock().now;
        client.run_for(13);

        let mut delays = Vec::new();
        for &(started, _) in &client.network.lock().logins {
            delays.push((started - failed_at).as_millis());
            failed_at = started + FRAME;
        }
        assert_eq!(delays, [250, 500, 1000, 2000, 4000, 4000]);
        assert_eq!(client.session.state(), &shut_down);
        assert!(client.session.replica().view().is_some());

        client.network.lock().login_failure = None;
        client.run_until(&SessionState::Playing);
    }
}

#[test]
fn a_reconnection_uses_no_code_and_goes_on_watching_the_citadel() {
    let mut client = Client::playing();
    client.session.watch(true);
    client.close_from_server(Reason::ShuttingDown);

    client.run_for(2);

    let network = client.network.lock();
    let codes: Vec<_> = network.logins.iter().map(|(_, code)| code.as_deref()).collect();
    assert_eq!(codes, [Some("a one-use code"), None]);
    assert_eq!(
        network.server.as_ref().unwrap().requests,
        [Request::Revision(hollow_shared::protocol::REVISION), Request::Watch(true)]
    );
    assert_eq!(client.session.recovery_code(), Some("the account's code"));
}

#[test]
fn a_kicked_player_does_not_reconnect() {
    let mut client = Client::playing();
    client.close_from_server(Reason::Kicked);

    client.run_for(10);

    assert_eq!(client.session.state(), &SessionState::Ended(Failure::Refused(Reason::Kicked)));
    assert_eq!(client.network.lock().logins.len(), 1);
}

#[test]
fn a_closed_port_shortens_the_timeout_only_if_the_server_is_also_silent() {
    for (port_closed, seconds) in [(false, 10), (true, 1)] {
        let mut client = Client::playing();
        client.network.lock().port_closed = port_closed;
        client.run_for(12);
        assert_eq!(client.network.lock().logins.len(), 1);

        client.network.lock().drops_datagrams = true;

        assert_eq!(client.run_until(&SessionState::Reconnecting(Failure::Lost)), seconds);
    }
}

#[test]
fn dropping_a_session_tells_the_server() {
    let Client { session, network, .. } = Client::playing();

    drop(session);

    assert!(network.lock().server.as_ref().unwrap().has_left);
}
