//! Connects a session through WebSockets, as a browser does. Bots and tests use it.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    net::{SocketAddr, TcpStream},
    sync::{Mutex, PoisonError},
    thread,
};

use crossbeam_channel::{Receiver, TryRecvError, bounded};
use tungstenite::{Message, WebSocket, client::client_with_config, protocol::WebSocketConfig};

use super::{
    NativeConnector,
    tcp_login::{CONNECT_TIMEOUT, log_in_through},
};
use crate::{
    client::{DatagramSocket, Dial, Failure, LoginSuccess, Session, open_session},
    wire::{LOGIN_PATH, PLAY_PATH},
};

/// tungstenite clears its whole buffer before each read, and the default is 128 KiB.
const READ_BUFFER_BYTES: usize = 2048;

/// Like `Session::open`, but the login and the game both go through WebSockets.
pub fn open_websocket_session(dial: Dial) -> Session {
    open_session(dial, Box::new(NativeConnector::new(log_in, open_socket)))
}

fn handshake<S: Read + Write>(server: SocketAddr, path: &str, stream: S) -> Option<WebSocket<S>> {
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    client_with_config(format!("ws://{server}{path}"), stream, Some(config)).ok().map(|(socket, _)| socket)
}

fn log_in(dial: &Dial) -> Result<(SocketAddr, LoginSuccess), Failure> {
    log_in_through(dial, |server, stream| {
        Some(ByteStream { socket: handshake(server, LOGIN_PATH, stream)?, unread: VecDeque::new() })
    })
}

/// A blocking WebSocket's messages as one stream of bytes.
struct ByteStream<S> {
    socket: WebSocket<S>,
    unread: VecDeque<u8>,
}

impl<S: Read + Write> Read for ByteStream<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            if let Message::Binary(bytes) = self.socket.read().map_err(io::Error::other)? {
                self.unread.extend(&bytes[..]);
            }
        }
        self.unread.read(buffer)
    }
}

impl<S: Read + Write> Write for ByteStream<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.send(Message::binary(bytes.to_vec())).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A non-blocking WebSocket whose handshake runs on a thread. Until that is done, datagrams are lost.
struct PlaySocket {
    opening: Receiver<WebSocket<TcpStream>>,
    /// The mutex is only there for the auto traits that a [`DatagramSocket`] needs.
    open: Mutex<Option<WebSocket<TcpStream>>>,
}

fn open_socket(server: SocketAddr) -> io::Result<Box<dyn DatagramSocket>> {
    let (sender, opening) = bounded(1);
    thread::Builder::new().name("websocket".into()).spawn(move || {
        let stream = TcpStream::connect_timeout(&server, CONNECT_TIMEOUT).ok()?;
        stream.set_nodelay(true).and_then(|()| stream.set_read_timeout(Some(CONNECT_TIMEOUT))).ok()?;
        let socket = handshake(server, PLAY_PATH, stream)?;
        socket.get_ref().set_nonblocking(true).ok()?;
        sender.send(socket).ok()
    })?;
    Ok(Box::new(PlaySocket { opening, open: Mutex::default() }))
}

impl PlaySocket {
    fn socket(&mut self) -> io::Result<&mut WebSocket<TcpStream>> {
        match self.open.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Some(socket) => Ok(socket),
            unopened => match self.opening.try_recv() {
                Ok(socket) => Ok(unopened.insert(socket)),
                Err(TryRecvError::Empty) => Err(ErrorKind::WouldBlock.into()),
                Err(TryRecvError::Disconnected) => Err(ErrorKind::ConnectionRefused.into()),
            },
        }
    }
}

impl DatagramSocket for PlaySocket {
    fn send(&mut self, datagram: &[u8]) -> io::Result<()> {
        self.socket()?.send(Message::binary(datagram.to_vec())).map_err(socket_error)
    }

    fn receive(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        match self.socket()?.read().map_err(socket_error)? {
            Message::Binary(datagram) => buffer.write(&datagram),
            _ => Ok(0),
        }
    }
}

fn socket_error(error: tungstenite::Error) -> io::Error {
    match error {
        tungstenite::Error::Io(cause) if cause.kind() == ErrorKind::WouldBlock => cause,
        _ => ErrorKind::ConnectionReset.into(),
    }
}
