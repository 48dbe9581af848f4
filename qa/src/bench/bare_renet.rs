//! The baseline for players: renet on its stock secure transport, with no game.
//!
//! The server loops at 60 Hz and sends each client 200 bytes on every third tick. It flushes only then, since each
//! flush also sends a packet of acknowledgements. A client sends 24 bytes at 30 Hz and nothing in between.

use std::{
    io::{self, BufRead, BufReader},
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    process::Stdio,
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hollow_server::stop_on_signal;
use renet::{ConnectionConfig, DefaultChannel::Unreliable, RenetClient, RenetServer};
use renet_netcode::{
    ClientAuthentication, ConnectToken, NETCODE_KEY_BYTES, NetcodeClientTransport, NetcodeServerTransport,
    ServerAuthentication, ServerConfig, generate_random_bytes,
};

use super::process_meter::ProcessMeter;

/// The limit of renet's own transport.
pub const MAX_CLIENTS: u32 = 1024;
const TICK: Duration = Duration::from_micros(16_667);
const INPUT: [u8; 24] = [1; 24];
const SNAPSHOT: [u8; 200] = [2; 200];
const BUFFER_BYTES: usize = 4 << 20;
const JOINS_A_TICK: usize = 16;
const TOKEN_SECONDS: u64 = 600;
const TIMEOUT: Duration = Duration::from_secs(60);

/// The address and the key, which the server prints as its one line.
type Invitation = (SocketAddr, [u8; NETCODE_KEY_BYTES]);

/// What the server cost.
pub struct Bare {
    pub cores: f64,
    /// Snapshots a second to each client. Under 20 means that it fell behind.
    pub snapshots: f64,
}

/// Serves on loopback until standard input closes.
pub fn serve() -> Result<()> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket2::SockRef::from(&socket).set_recv_buffer_size(BUFFER_BYTES).ok();
    let (address, private_key): Invitation = (socket.local_addr()?, generate_random_bytes());
    let config = ServerConfig {
        current_time: Duration::ZERO,
        max_clients: MAX_CLIENTS as usize,
        protocol_id: 0,
        public_addresses: vec![address],
        authentication: ServerAuthentication::Secure { private_key },
    };
    let mut transport = NetcodeServerTransport::new(config, socket)?;
    let mut server = RenetServer::new(ConnectionConfig::default());
    println!("{}", serde_json::to_string(&(address, private_key))?);
    let (parent, mut clock) = (thread::spawn(|| io::stdin().lines().count()), Clock::new());
    while !parent.is_finished() {
        let elapsed = clock.tick();
        server.update(elapsed);
        transport.update(elapsed, &mut server)?;
        while server.get_event().is_some() {}
        for client in server.clients_id() {
            while server.receive_message(client, Unreliable).is_some() {}
            if clock.ticks.is_multiple_of(3) {
                server.send_message(client, Unreliable, &SNAPSHOT[..]);
            }
        }
        if clock.ticks.is_multiple_of(3) {
            transport.send_packets(&mut server);
        }
    }
    Ok(())
}

/// Starts the server, connects that many clients, and measures it for `time`.
pub fn measure(clients: u32, time: Duration) -> Result<Bare> {
    let mut child = super::baseline(&["renet"])?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let line = BufReader::new(child.stdout.take().context("no pipe")?).lines().next().context("bare renet failed")?;
    let measured = drive(serde_json::from_str(&line?)?, child.id(), clients as usize, time);
    child.wait()?;
    measured
}

fn drive((address, key): Invitation, pid: u32, count: usize, time: Duration) -> Result<Bare> {
    let (mut clients, mut clock) = (Vec::<(RenetClient, NetcodeClientTransport)>::new(), Clock::new());
    let (mut deadline, mut meter, mut snapshots) = (Instant::now() + TIMEOUT, None, 0u64);
    let mut previous = Duration::ZERO;
    while Instant::now() < deadline {
        ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
        for id in (clients.len()..count).take(JOINS_A_TICK) {
            let token =
                ConnectToken::generate(Duration::ZERO, 0, TOKEN_SECONDS, id as u64, 15, vec![address], None, &key);
            let authentication = ClientAuthentication::Secure { connect_token: token? };
            let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
            let transport = NetcodeClientTransport::new(Duration::ZERO, authentication, socket)?;
            clients.push((RenetClient::new(ConnectionConfig::default()), transport));
        }
        // Half of the clients take each tick.
        let latest = clock.tick();
        let elapsed = latest + std::mem::replace(&mut previous, latest);
        for (client, transport) in clients.iter_mut().skip(clock.ticks as usize % 2).step_by(2) {
            client.update(elapsed);
            transport.update(elapsed, client).context("a client of bare renet was dropped")?;
            while client.receive_message(Unreliable).is_some() {
                snapshots += 1;
            }
            if client.is_connected() {
                client.send_message(Unreliable, &INPUT[..]);
                transport.send_packets(client)?;
            }
        }
        if meter.is_none() && clients.iter().filter(|client| client.0.is_connected()).count() == count {
            (meter, deadline, snapshots) = (Some(ProcessMeter::on(pid)), Instant::now() + time, 0);
        }
    }
    let cores = meter.context("not every client got in to bare renet")?.cores();
    Ok(Bare { cores, snapshots: snapshots as f64 / count as f64 / time.as_secs_f64() })
}

/// A 60 Hz clock that makes up for a slow tick.
struct Clock {
    started: Instant,
    last: Instant,
    ticks: u32,
}

impl Clock {
    fn new() -> Clock {
        Clock { started: Instant::now(), last: Instant::now(), ticks: 0 }
    }

    /// Waits for the next tick, and gives the time since the last.
    fn tick(&mut self) -> Duration {
        self.ticks += 1;
        thread::sleep((TICK * self.ticks).saturating_sub(self.started.elapsed()));
        let last = std::mem::replace(&mut self.last, Instant::now());
        self.last - last
    }
}
