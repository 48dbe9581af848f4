//! A loopback relay that stands for a home router and a bad network: another port, with delay, loss and duplicates.

mod tcp;

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hollow_shared::Seed;
use rand::RngExt;

const POLL: Duration = Duration::from_micros(500);
const HEADER_BYTES: u64 = 8 + 40;
const SAMPLES_KEPT: usize = 64;

/// What the network does to each datagram.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkQuality {
    pub round_trip: Duration,
    /// Each datagram's delay is up to this much off, either way, which also reorders them.
    pub jitter: Duration,
    /// The share that is lost, in each direction.
    pub loss: f64,
    /// The share that arrives twice.
    pub duplicates: f64,
}

/// A [`LinkQuality`] that can change while it is in use.
#[derive(Clone)]
struct SharedLink(Arc<Mutex<LinkQuality>>);

impl SharedLink {
    fn lock(&self) -> MutexGuard<'_, LinkQuality> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The latest player's path through the relay, for sending as either end would.
#[derive(Clone, Debug)]
pub struct Sockets {
    /// The socket that the server knows the player by.
    pub as_player: Arc<UdpSocket>,
    /// The socket that the player knows the server by, and the player's own address.
    pub as_server: (Arc<UdpSocket>, SocketAddr),
    /// Some real datagrams, of both directions.
    pub samples: Vec<Vec<u8>>,
}

/// What has gone out to players, with UDP's header and IPv6's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delivered {
    pub datagrams: u64,
    pub bytes: u64,
    pub largest: u64,
}

/// Dropping it stops it.
pub struct Relay {
    pub address: SocketAddr,
    link: SharedLink,
    tap: Arc<Mutex<Option<Sockets>>>,
    delivered: Arc<Mutex<Delivered>>,
    stop: Arc<AtomicBool>,
    changing_ports: Arc<AtomicBool>,
}

/// A delayed datagram: when it is due, the player that it belongs to, whether it is going to the server, and its bytes.
type Delayed = Reverse<(Instant, SocketAddr, bool, Vec<u8>)>;

impl LinkQuality {
    /// How long one packet takes in one direction.
    fn delay(&self, rng: &mut impl RngExt) -> Duration {
        (self.round_trip / 2 + self.jitter.mul_f64(rng.random_range(0.0..2.0))).saturating_sub(self.jitter)
    }
}

impl Relay {
    pub fn start(server: SocketAddr, link: LinkQuality, seed: Seed) -> Result<Relay> {
        ensure!(server.ip().is_loopback(), "a relay only leads to this machine");
        let bind = |_| {
            let tcp = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok()?;
            Some((UdpSocket::bind(tcp.local_addr().ok()?).ok()?, tcp))
        };
        let (udp, tcp) = (0..32).find_map(bind).context("there is no free port for the relay")?;
        udp.set_nonblocking(true).and_then(|()| tcp.set_nonblocking(true))?;
        let (address, (tap, delivered, stop)) = (udp.local_addr()?, Default::default());
        let link = SharedLink(Arc::new(link.into()));
        let relay = Relay { address, link: link.clone(), tap, delivered, stop, changing_ports: Arc::default() };
        let changing_ports = relay.changing_ports.clone();
        let (tap, delivered, stop) = (relay.tap.clone(), relay.delivered.clone(), relay.stop.clone());
        let (front, backs, delayed) = (udp.into(), HashMap::new(), BinaryHeap::new());
        let mut pump = Forwarder { server, link: link.clone(), front, backs, delayed, tap, delivered };
        thread::spawn(move || {
            let mut rng = seed.rng();
            while !stop.load(Ordering::Relaxed) {
                if let Ok((stream, _)) = tcp.accept() {
                    tcp::splice(stream, server, link.clone(), Seed(rng.random())).ok();
                }
                if changing_ports.load(Ordering::Relaxed) && pump.change_ports().is_ok() {
                    changing_ports.store(false, Ordering::Relaxed);
                }
                pump.turn(&mut rng);
                thread::sleep(POLL);
            }
        });
        Ok(relay)
    }

    pub fn set_link(&self, link: LinkQuality) {
        *self.link.lock() = link;
    }

    /// Starts to give each player a new port towards the server, as a router may at any time.
    pub fn change_ports(&self) {
        self.changing_ports.store(true, Ordering::Relaxed);
    }

    pub fn is_changing_ports(&self) -> bool {
        self.changing_ports.load(Ordering::Relaxed)
    }

    /// What has gone out since the last call.
    pub fn take_delivered(&self) -> Delivered {
        std::mem::take(&mut self.delivered.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn tap(&self) -> Option<Sockets> {
        self.tap.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

struct Forwarder {
    server: SocketAddr,
    link: SharedLink,
    front: Arc<UdpSocket>,
    /// A socket towards the server for each player, as a router keeps.
    backs: HashMap<SocketAddr, Arc<UdpSocket>>,
    delayed: BinaryHeap<Delayed>,
    delivered: Arc<Mutex<Delivered>>,
    tap: Arc<Mutex<Option<Sockets>>>,
}

impl Forwarder {
    fn turn(&mut self, rng: &mut impl RngExt) {
        let (mut buffer, mut arrived) = ([0; 2048], Vec::new());
        while let Ok((length, player)) = self.front.recv_from(&mut buffer) {
            if self.backs.contains_key(&player) || self.open_path(player).is_ok() {
                arrived.push((player, true, buffer[..length].to_vec()));
            }
        }
        for (&player, back) in &self.backs {
            while let Ok(length) = back.recv(&mut buffer) {
                arrived.push((player, false, buffer[..length].to_vec()));
            }
        }
        for (player, inward, bytes) in arrived {
            let mut tap = self.tap.lock().unwrap_or_else(PoisonError::into_inner);
            tap.iter_mut()
                .filter(|tap| tap.samples.len() < SAMPLES_KEPT)
                .for_each(|tap| tap.samples.push(bytes.clone()));
            let link @ LinkQuality { loss, duplicates, .. } = *self.link.lock();
            let copies = if rng.random_bool(loss) { 0 } else { 1 + u8::from(rng.random_bool(duplicates)) };
            for _ in 0..copies {
                self.delayed.push(Reverse((Instant::now() + link.delay(rng), player, inward, bytes.clone())));
            }
        }
        while self.delayed.peek().is_some_and(|next| next.0.0 <= Instant::now())
            && let Some(Reverse((_, player, inward, bytes))) = self.delayed.pop()
        {
            if !inward {
                let (mut all, length) =
                    (self.delivered.lock().unwrap_or_else(PoisonError::into_inner), bytes.len() as u64 + HEADER_BYTES);
                *all = Delivered {
                    datagrams: all.datagrams + 1,
                    bytes: all.bytes + length,
                    largest: all.largest.max(length),
                };
            }
            if inward { self.backs[&player].send(&bytes) } else { self.front.send_to(&bytes, player) }.ok();
        }
    }

    fn change_ports(&mut self) -> io::Result<()> {
        let players: Vec<SocketAddr> = self.backs.keys().copied().collect();
        players.into_iter().try_for_each(|player| self.open_path(player))
    }

    fn open_path(&mut self, player: SocketAddr) -> io::Result<()> {
        let back = Arc::new(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
        back.connect(self.server).and_then(|()| back.set_nonblocking(true))?;
        let tap = Sockets { as_player: back.clone(), as_server: (self.front.clone(), player), samples: Vec::new() };
        *self.tap.lock().unwrap_or_else(PoisonError::into_inner) = Some(tap);
        self.backs.insert(player, back);
        Ok(())
    }
}
