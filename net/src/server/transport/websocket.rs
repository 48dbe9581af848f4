//! The queues between the transport and the web server's WebSockets. The transport's end never blocks.

use std::{
    net::IpAddr,
    sync::{
        Arc, Mutex, RwLock,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use hollow_common::mutex::{read, write};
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
    events: Mutex<Receiver<(Remote, QueuedEvent)>>,
    open: RwLock<FxHashMap<Remote, OpenSocket>>,
}

#[derive(Debug)]
struct OpenSocket {
    outgoing: Sender<Vec<u8>>,
    opened_at: Duration,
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
        WebSockets { queue, events: Mutex::new(events), open: RwLock::default() }
    }

    /// The events that are waiting. None if another thread is taking them.
    pub fn try_receive(&self, now: Duration) -> Option<impl Iterator<Item = WebSocketEvent>> {
        let mut events = self.events.try_lock().ok()?;
        let queued = std::iter::from_fn(move || events.try_recv().ok());
        Some(queued.filter_map(move |(remote, event)| match event {
            QueuedEvent::Opened(outgoing) => {
                write(&self.open).insert(remote, OpenSocket { outgoing, opened_at: now });
                None
            }
            QueuedEvent::Datagram(datagram) => Some(WebSocketEvent::Datagram(remote, datagram)),
            QueuedEvent::Closed => Some(WebSocketEvent::Closed(remote)),
        }))
    }

    /// Returns false if the socket is closed, or its queue is full.
    pub fn send(&self, datagram: &[u8], to: Remote) -> bool {
        read(&self.open).get(&to).is_some_and(|socket| socket.outgoing.try_send(datagram.to_vec()).is_ok())
    }

    /// Closes a socket, after what is queued for it. It does nothing for a UDP address.
    pub fn close(&self, remote: Remote) {
        write(&self.open).remove(&remote);
    }

    /// The open sockets that are too old for their ticket to make a connection.
    pub fn older_than_a_ticket(&self, now: Duration) -> Vec<Remote> {
        let open = read(&self.open);
        open.iter().filter(|(_, socket)| now >= socket.opened_at + TICKET_LIFETIME).map(|(&remote, _)| remote).collect()
    }
}
