//! Carries a login over a WebSocket. The login itself is the same blocking code as over TCP, on a thread of its own.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    net::IpAddr,
    sync::Arc,
    thread,
};

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::mpsc::{self, Receiver, Sender, UnboundedReceiver, UnboundedSender};

use crate::{server::limits::Slot, wire::LOGIN_TIMEOUT};

/// The most that a browser may send in one login. A real one sends under 2 KiB.
pub(super) const MAX_LOGIN_BYTES: usize = 16 << 10;
/// Each message counts as at least this long, so that empty ones and pings are limited too.
const MIN_MESSAGE_BYTES: usize = 16;
const MAX_QUEUED_WRITES: usize = 8;

pub(super) type ServeLogin = Arc<dyn Fn(LoginStream, IpAddr) + Send + Sync>;

/// A WebSocket's messages as a blocking byte stream. It ends when the login's time is up.
#[derive(Debug)]
pub struct LoginStream {
    incoming: UnboundedReceiver<Vec<u8>>,
    unread: VecDeque<u8>,
    outgoing: Sender<Vec<u8>>,
}

impl Read for LoginStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let Some(bytes) = self.incoming.blocking_recv() else { return Ok(0) };
            self.unread = bytes.into();
        }
        self.unread.read(buffer)
    }
}

impl Write for LoginStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outgoing.blocking_send(bytes.to_vec()).map_err(|_| ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Serves one login. `slot` is held until its thread has ended.
pub(super) async fn run(socket: WebSocket, serve: ServeLogin, address: IpAddr, slot: Slot) {
    let (to_login, incoming) = mpsc::unbounded_channel();
    let (outgoing, from_login) = mpsc::channel(MAX_QUEUED_WRITES);
    let login = move || {
        serve(LoginStream { incoming, unread: VecDeque::new(), outgoing }, address);
        drop(slot);
    };
    if thread::Builder::new().spawn(login).is_ok() {
        tokio::time::timeout(LOGIN_TIMEOUT, relay(socket, to_login, from_login)).await.ok();
    }
}

async fn relay(
    mut socket: WebSocket,
    to_login: UnboundedSender<Vec<u8>>,
    mut from_login: Receiver<Vec<u8>>,
) -> Option<()> {
    let mut allowed = MAX_LOGIN_BYTES;
    loop {
        tokio::select! {
            bytes = from_login.recv() => {
                let message = bytes.map_or(Message::Close(None), Message::binary);
                let is_last = matches!(message, Message::Close(_));
                socket.send(message).await.ok().filter(|()| !is_last)?;
            }
            message = socket.recv() => {
                let bytes = match message?.ok()? {
                    Message::Binary(bytes) => bytes.to_vec(),
                    Message::Ping(_) | Message::Pong(_) => Vec::new(),
                    Message::Text(_) | Message::Close(_) => return None,
                };
                allowed = allowed.checked_sub(bytes.len().max(MIN_MESSAGE_BYTES))?;
                // If the login has ended, its last words may still be queued.
                to_login.send(bytes).ok();
            }
        }
    }
}
