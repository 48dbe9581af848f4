//! A network thread. It sends each tick's output to its own connections, and between ticks it reads the sockets.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, TryRecvError};
use hollow_common::mutex::lock;
use hollow_realm::{ConnectionId, Effect, Output};
use hollow_shared::{
    TICKS_PER_SECOND,
    protocol::{Notice, SNAPSHOT_EVERY},
};
use renet::Bytes;
use rustc_hash::FxHashMap;

use super::{TickTiming, endpoint::Endpoint, peer_table::SharedPeer, router::Router, send_queue::SendQueue};
use crate::wire::channels;

/// The engine waits for a thread that is this many ticks behind.
const MAX_QUEUED_TICKS: usize = 30;
/// While it has connections, a thread reads this often, so that a flood cannot fill the socket's buffer.
const READ_INTERVAL: Duration = Duration::from_micros(4_167);
/// One of those reads begins this long before the next tick, so that the tick has the newest inputs.
const READ_LEAD: Duration = Duration::from_millis(1);
/// A thread that has had no tick for this long goes to sleep. The first one wakes this often, to empty the socket and
/// to remove what has expired.
const IDLE_INTERVAL: Duration = Duration::from_millis(250);
/// How long a closing connection is kept, so that the client receives the reason.
const LINGER: Duration = Duration::from_millis(1500);
/// If a snapshot is this late, its connection sends a datagram anyway, for acknowledgements and resends.
const SNAPSHOT_GRACE: Duration = Duration::from_millis(25);

/// One tick's output. Every thread that has connections gets the same one, and picks out its own.
#[derive(Debug)]
pub(super) struct TickOutput {
    pub output: Output,
    timing: TickTiming,
    posted_at: Instant,
    /// The most that any thread has spent on it.
    network_nanos: AtomicU64,
}

impl TickOutput {
    pub fn new(timing: TickTiming) -> TickOutput {
        TickOutput { output: Output::default(), timing, posted_at: Instant::now(), network_nanos: AtomicU64::new(0) }
    }

    /// Starts to use it for another tick.
    pub fn begin(&mut self, timing: TickTiming) {
        *self = TickOutput { output: std::mem::take(&mut self.output), ..TickOutput::new(timing) };
    }

    pub fn total_work(&self) -> Duration {
        self.timing.work + Duration::from_nanos(self.network_nanos.load(Ordering::Relaxed))
    }
}

/// The engine's end of one network thread.
#[derive(Debug)]
pub(super) struct WorkerThread {
    ticks: Sender<Arc<TickOutput>>,
    thread: JoinHandle<()>,
}

impl WorkerThread {
    pub fn start(endpoint: Arc<Endpoint>, index: usize) -> io::Result<WorkerThread> {
        let (ticks, receiver) = crossbeam_channel::bounded(MAX_QUEUED_TICKS);
        let run = move || Worker::new(endpoint, index).run(&receiver);
        Ok(WorkerThread { ticks, thread: thread::Builder::new().name(format!("network-{index}")).spawn(run)? })
    }

    pub fn has_stopped(&self) -> bool {
        self.thread.is_finished()
    }

    /// Returns false if the thread has stopped.
    pub fn send(&self, tick: Arc<TickOutput>) -> bool {
        let is_sent = self.ticks.send(tick).is_ok();
        self.thread.thread().unpark();
        is_sent
    }

    /// Has the thread end, once it has sent every tick and its closing connections have closed.
    pub fn stop(self) -> JoinHandle<()> {
        drop(self.ticks);
        self.thread.thread().unpark();
        self.thread
    }
}

#[derive(Debug)]
struct OwnPeer {
    peer: SharedPeer,
    /// When it is next flushed. It is kept here so that finding the due ones takes no lock.
    send_at: Duration,
}

#[derive(Debug)]
pub(super) struct Worker {
    index: usize,
    endpoint: Arc<Endpoint>,
    pub router: Router,
    peers: FxHashMap<ConnectionId, OwnPeer>,
    queue: SendQueue,
    snapshot_every: u64,
    next_expiry_check: Duration,
}

impl Worker {
    pub fn new(endpoint: Arc<Endpoint>, index: usize) -> Worker {
        Worker {
            index,
            router: Router::new(endpoint.clone()),
            endpoint,
            peers: FxHashMap::default(),
            queue: SendQueue::default(),
            snapshot_every: SNAPSHOT_EVERY,
            next_expiry_check: Duration::ZERO,
        }
    }

    fn run(mut self, ticks: &Receiver<Arc<TickOutput>>) {
        let mut next_read = Some(Instant::now());
        let mut idle_at = Instant::now();
        // When it last finished any work, and the time that it has spent reading since the last tick.
        let mut free_at = Instant::now();
        let mut reading = Duration::ZERO;
        loop {
            match ticks.try_recv() {
                Ok(tick) => {
                    self.snapshot_every = tick.timing.snapshot_every;
                    self.send(&tick.output, self.endpoint.now());
                    let began = std::mem::replace(&mut free_at, Instant::now()).max(tick.posted_at);
                    let work = std::mem::take(&mut reading) + (free_at - began);
                    tick.network_nanos.fetch_max(work.as_nanos() as u64, Ordering::Relaxed);
                    next_read = Some(free_at + time_to_first_read(tick.timing.next_tick - free_at));
                    idle_at = free_at + IDLE_INTERVAL;
                }
                Err(TryRecvError::Empty) => match next_read {
                    Some(due) => thread::park_timeout(due - Instant::now()),
                    None => thread::park(),
                },
                Err(TryRecvError::Disconnected) => return self.finish_closing(),
            }
            let began = Instant::now();
            let Some(due) = next_read.filter(|&due| due <= began) else { continue };
            let has_more = self.receive(self.endpoint.now());
            free_at = Instant::now();
            if free_at < idle_at {
                reading += free_at - began;
                next_read = Some(if has_more { free_at } else { (due + READ_INTERVAL).max(free_at) });
            } else {
                reading = Duration::ZERO;
                next_read = (self.index == 0).then(|| if has_more { free_at } else { free_at + IDLE_INTERVAL });
            }
        }
    }

    /// Returns true if more datagrams may be waiting.
    pub fn receive(&mut self, now: Duration) -> bool {
        if self.index == 0 && now >= self.next_expiry_check {
            self.next_expiry_check = now + IDLE_INTERVAL;
            self.endpoint.remove_expired(now);
        }
        self.router.receive(now)
    }

    /// Queues the messages for its own connections, sends what is due, and lets go of the connections that have ended.
    pub fn send(&mut self, output: &Output, now: Duration) {
        let new_peers = self.endpoint.take_new_peers(self.index).into_iter();
        self.peers.extend(new_peers.map(|(id, peer)| (id, OwnPeer { peer, send_at: now })));
        for effect in output.effects() {
            self.queue_effect(effect, now);
        }
        for (id, snapshot) in output.snapshots() {
            let Some(own) = self.peers.get_mut(&id) else { continue };
            lock(&own.peer).queue_message(channels::UNRELIABLE, Bytes::copy_from_slice(snapshot));
            own.send_at = now;
        }
        self.flush_due(now);
    }

    fn queue_effect(&mut self, effect: &Effect, now: Duration) {
        let Some(own) = self.peers.get_mut(&effect.connection()) else { return };
        let (channel, bytes) = channels::effect_message(effect);
        let mut peer = lock(&own.peer);
        peer.queue_message(channel, bytes.into());
        if matches!(effect, Effect::Close(..)) {
            peer.close_at(now + LINGER);
        }
        if !matches!(effect, Effect::Notice(_, notice) if can_wait(notice)) {
            own.send_at = now;
        }
    }

    fn flush_due(&mut self, now: Duration) {
        let next_send = now + Duration::from_secs(self.snapshot_every) / TICKS_PER_SECOND + SNAPSHOT_GRACE;
        self.peers.retain(|_, own| {
            if own.send_at > now {
                return true;
            }
            own.send_at = next_send;
            let has_ended = lock(&own.peer).flush(&mut self.queue, &self.endpoint.events, now).is_break();
            // Ending a connection closes its WebSocket, so its last datagram must go first.
            if has_ended || self.queue.is_full() {
                self.queue.flush(&self.endpoint);
            }
            if has_ended {
                self.endpoint.end_peer(&own.peer);
                self.endpoint.release_peer(self.index);
            }
            !has_ended
        });
        self.queue.flush(&self.endpoint);
    }

    fn finish_closing(&mut self) {
        while self.peers.values().any(|own| lock(&own.peer).is_closing()) {
            thread::sleep(READ_INTERVAL);
            self.receive(self.endpoint.now());
            self.flush_due(self.endpoint.now());
        }
    }
}

/// How long to wait, so that one of the reads that follow begins [`READ_LEAD`] before the next tick.
fn time_to_first_read(time_to_tick: Duration) -> Duration {
    Duration::from_nanos((time_to_tick.saturating_sub(READ_LEAD).as_nanos() % READ_INTERVAL.as_nanos()) as u64)
}

/// Whether a notice may wait to share the next snapshot's datagram. These are frequent in a crowd, and none is the
/// answer to a key press.
fn can_wait(notice: &Notice) -> bool {
    matches!(notice, Notice::Met(..) | Notice::Parted(_) | Notice::Party(_) | Notice::Deepest(_))
}
