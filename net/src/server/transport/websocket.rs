//! The queues between the transport and the web server's WebSockets. The transport's end never blocks.

use std::{
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use rustc_hash::FxHashMap;
use tokio::sync::mpsc::{Receiver, Sender, channel};

use super::{route::Remote, tickets::TICKET_LIFETIME};

/// Events from all sockets that wait for the transport. When it is full, the web server stops reading.
const MAX_QUEUED_EVENTS: usize = 8192;
/// Datagrams that wait for one slow browser. Further ones are dropped, as a network would drop them.
const MAX_QUEUED_DATAGRAMS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WebSocketId(u64);

#[derive(Debug)]
enum QueuedEvent {
    Opened(Sender<Vec<u8>>),
    Datagram(Vec<u8>),
    Closed,
}

/// The web server's end of the queues.
#[derive(Clone, Debug)]
pub struct WebSocketQueue {
    events: Sender<(Remote, QueuedEvent)>,
    next_id: Arc<AtomicU64>,
}

/// One WebSocket's end of the queues. Call [`WebSocketChannel::close`] when the socket ends.
#[derive(Debug)]
pub(crate) struct WebSocketChannel {
    remote: Remote,
    events: Sender<(Remote, QueuedEvent)>,
    outgoing: Receiver<Vec<u8>>,
}

/// The transport's end of the queues.
#[derive(Debug)]
pub(super) struct WebSockets {
    pub queue: WebSocketQueue,
    events: Receiver<(Remote, QueuedEvent)>,
    /// Each open socket's queue, and when it opened.
    open: FxHashMap<Remote, (Sender<Vec<u8>>, Duration)>,
}

pub(super) enum WebSocketEvent {
    Datagram(Remote, Vec<u8>),
    Closed(Remote),
}

impl WebSocketQueue {
    /// Tells the transport of a new socket from `address`. None if the transport has stopped.
    pub(crate) async fn open(&self, address: IpAddr) -> Option<WebSocketChannel> {
        let remote = Remote::WebSocket(WebSocketId(self.next_id.fetch_add(1, Ordering::Relaxed)), address);
        let (sender, outgoing) = channel(MAX_QUEUED_DATAGRAMS);
        self.events.send((remote, QueuedEvent::Opened(sender))).await.ok()?;
        Some(WebSocketChannel { remote, events: self.events.clone(), outgoing })
    }
}

impl WebSocketChannel {
    /// Gives the transport a datagram from the browser. None if the transport has stopped.
    pub async fn deliver(&self, datagram: Vec<u8>) -> Option<()> {
        self.events.send((self.remote, QueuedEvent::Datagram(datagram))).await.ok()
    }

    /// The next datagram for the browser. None once the transport has no more use for the socket.
    pub async fn next_outgoing(&mut self) -> Option<Vec<u8>> {
        self.outgoing.recv().await
    }

    pub async fn close(self) {
        self.events.send((self.remote, QueuedEvent::Closed)).await.ok();
    }
}

impl WebSockets {
    pub fn new() -> WebSockets {
        let (sender, events) = channel(MAX_QUEUED_EVENTS);
        let queue = WebSocketQueue { events: sender, next_id: Arc::default() };
        WebSockets { queue, events, open: FxHashMap::default() }
    }

    /// The next event, if one is waiting.
    pub fn receive(&mut self, now: Duration) -> Option<WebSocketEvent> {
        loop {
            match self.events.try_recv().ok()? {
                (remote, QueuedEvent::Opened(sender)) => drop(self.open.insert(remote, (sender, now))),
                (remote, QueuedEvent::Datagram(datagram)) => return Some(WebSocketEvent::Datagram(remote, datagram)),
                (remote, QueuedEvent::Closed) => return Some(WebSocketEvent::Closed(remote)),
            }
        }
    }

    /// Returns false if the socket is closed, or its queue is full.
    pub fn send(&self, datagram: &[u8], to: Remote) -> bool {
        self.open.get(&to).is_some_and(|(sender, _)| sender.try_send(datagram.to_vec()).is_ok())
    }

    /// Closes a socket, after what is queued for it.
    pub fn close(&mut self, remote: Remote) {
        self.open.remove(&remote);
    }

    /// Closes the sockets that have no connection, and are too old for their ticket to make one.
    pub fn close_unused(&mut self, now: Duration, is_used: impl Fn(&Remote) -> bool) {
        self.open.retain(|remote, (_, opened_at)| now < *opened_at + TICKET_LIFETIME || is_used(remote));
    }
}
