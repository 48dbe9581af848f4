//! The server's transport, over UDP and WebSockets. This file is the engine's end. Network threads do the work.
//!
//! Any network thread may read any datagram (`router`). Each connection is sent to by one of them (`worker`), so its
//! messages keep their order. What the threads share is in `endpoint`.

mod arrival;
mod cipher;
mod endpoint;
mod handshake;
mod header;
mod input_queue;
mod peer;
mod peer_table;
mod rebinding;
mod route;
mod router;
mod send_queue;
#[cfg(test)]
mod tests;
mod tickets;
mod traffic;
mod udp;
mod websocket;
mod worker;

use std::{
    collections::VecDeque,
    io,
    net::{IpAddr, UdpSocket},
    sync::Arc,
    time::{Duration, Instant},
};

use crossbeam_channel::Receiver;
use hollow_common::{Error, mutex::lock};
use hollow_realm::{ConnectionId, Output};
use hollow_shared::{Name, protocol::Inputs};
use rustc_hash::FxHashMap;

use self::{
    arrival::PeerEvent,
    endpoint::Endpoint,
    input_queue::InputQueue,
    worker::{TickOutput, WorkerThread},
};
pub use self::{arrival::TransportEvent, traffic::Traffic, websocket::WebSocketQueue};
pub(crate) use self::{peer::MAX_DATAGRAMS_PER_SECOND, websocket::WebSocketChannel};
use crate::wire::channels;

/// How often a client sends its inputs, at normal speed.
const INPUT_PERIOD: Duration = Duration::from_millis(33);

/// All of a server's connections. Dropping it waits until each that is closing has been sent its reason.
#[derive(Debug)]
pub struct Transport {
    endpoint: Arc<Endpoint>,
    threads: Vec<WorkerThread>,
    events: Receiver<PeerEvent>,
    /// The logins whose joining the engine has not yet been told of. A name has at most one.
    pending: FxHashMap<ConnectionId, Name>,
    inputs: InputQueue,
    /// The ticks that the threads have been given, oldest first, and those whose buffers can be used again.
    sending: VecDeque<Arc<TickOutput>>,
    spare: Vec<Arc<TickOutput>>,
}

/// What the network threads must know of a tick, besides its output.
#[derive(Clone, Copy, Debug)]
pub struct TickTiming {
    /// How long the engine worked on it.
    pub work: Duration,
    /// When the next tick begins.
    pub next_tick: Instant,
    /// The number of ticks from one snapshot to the next.
    pub snapshot_every: u64,
}

impl Transport {
    /// Starts that many network threads. `speed` is how many times faster than real time the game runs.
    pub fn start(socket: UdpSocket, threads: usize, speed: u32) -> io::Result<Transport> {
        let mut transport = Transport::without_threads(socket, threads, speed)?;
        for index in 0..threads {
            transport.threads.push(WorkerThread::start(transport.endpoint.clone(), index)?);
        }
        Ok(transport)
    }

    fn without_threads(socket: UdpSocket, threads: usize, speed: u32) -> io::Result<Transport> {
        let (sender, events) = crossbeam_channel::unbounded();
        Ok(Transport {
            endpoint: Arc::new(Endpoint::new(socket, threads, speed, sender)?),
            threads: Vec::new(),
            events,
            pending: FxHashMap::default(),
            inputs: InputQueue::default(),
            sending: VecDeque::new(),
            spare: Vec::new(),
        })
    }

    /// The queue through which a web server connects its WebSockets.
    pub fn web_socket_queue(&self) -> WebSocketQueue {
        self.endpoint.web.queue.clone()
    }

    /// Issues a connect token that connects once, as `name`. It revokes any earlier token for that name.
    pub fn issue_ticket(&mut self, name: Name) -> Option<Vec<u8>> {
        self.revoke_tickets(&name);
        let (id, token) = lock(&self.endpoint.handshakes).issue_token(name.clone(), self.endpoint.now())?;
        self.pending.insert(id, name);
        Some(token)
    }

    /// Revokes a name's token, and closes its connection if the engine has not yet been told that it joined.
    pub fn revoke_tickets(&mut self, name: &Name) {
        for (id, _) in self.pending.extract_if(|_, pending| pending == name) {
            lock(&self.endpoint.handshakes).revoke(id);
            if let Some(peer) = self.endpoint.peers.get(id) {
                lock(&peer).close_at(Duration::ZERO);
            }
        }
    }

    /// The names that have logged in and have not yet joined.
    pub fn pending_names(&self) -> impl Iterator<Item = &Name> {
        self.pending.values()
    }

    /// Takes the oldest event that waits.
    pub fn next_event(&mut self) -> Option<TransportEvent> {
        self.events.try_iter().find_map(|event| match event {
            // A login that has been revoked meanwhile does not join.
            PeerEvent::FirstPayload(id) => self.pending.remove(&id).map(|name| TransportEvent::Joined(id, name)),
            PeerEvent::Request(id, request) => Some(TransportEvent::Request(id, request)),
            PeerEvent::Ended(id) => {
                self.pending.remove(&id);
                Some(TransportEvent::Left(id))
            }
        })
    }

    /// Takes the packets of inputs since the last call. They may be out of order, as on any network.
    pub fn take_inputs(&mut self) -> &[(ConnectionId, Inputs)] {
        std::mem::swap(&mut self.inputs, &mut lock(&self.endpoint.inputs));
        self.inputs.read()
    }

    /// Gives the network threads one tick's output, which `fill` must replace. It blocks only if they are far behind.
    ///
    /// Call it on every tick, since that is also what sends acknowledgements and ends silent connections.
    pub fn send(&mut self, timing: TickTiming, fill: impl FnOnce(&mut Output)) -> Result<(), Error> {
        let mut tick = self.spare.pop().unwrap_or_else(|| Arc::new(TickOutput::new(timing)));
        if let Some(tick) = Arc::get_mut(&mut tick) {
            fill(&mut tick.output);
            tick.begin(timing);
        }
        for (index, thread) in self.threads.iter().enumerate() {
            // The first thread also answers handshakes. A thread with nothing to do is left asleep.
            let has_work = self.endpoint.has_peers_on(index) || (index == 0 && !self.pending.is_empty());
            if thread.has_stopped() || (has_work && !thread.send(tick.clone())) {
                return Err(Error::panicked("network"));
            }
        }
        self.sending.push_back(tick);
        Ok(())
    }

    /// If the oldest tick given to [`Transport::send`] has been sent, returns how long it took: the engine's work,
    /// and then the receiving and sending of the slowest network thread.
    pub fn next_finished_tick(&mut self) -> Option<Duration> {
        let tick = self.sending.pop_front_if(|tick| Arc::get_mut(tick).is_some())?;
        Some(self.spare.push_mut(tick).total_work())
    }

    /// A connection's round-trip time. Zero if there is no such connection.
    pub fn ping(&self, id: ConnectionId) -> Duration {
        let period = INPUT_PERIOD / self.endpoint.speed;
        self.endpoint.peers.get(id).map_or(Duration::ZERO, |peer| channels::round_trip(lock(&peer).renet(), period))
    }

    /// A connection's address.
    pub fn address(&self, id: ConnectionId) -> Option<IpAddr> {
        self.endpoint.peers.get(id).map(|peer| lock(&peer).ip())
    }

    /// Each connection's address.
    pub fn addresses(&self) -> impl Iterator<Item = (ConnectionId, IpAddr)> + use<> {
        self.endpoint.peers.all().into_iter().map(|peer| {
            let peer = lock(&peer);
            (peer.id(), peer.ip())
        })
    }

    /// The sockets' totals.
    pub fn traffic(&self) -> Traffic {
        *lock(&self.endpoint.traffic)
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        // All are told first, so that they finish together.
        let threads: Vec<_> = self.threads.drain(..).map(WorkerThread::stop).collect();
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}
