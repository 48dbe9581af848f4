//! Connects a session with the operating system's sockets, files and threads.

mod profile_dir;
mod tcp_login;
#[cfg(feature = "websocket")]
mod websocket;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    path::Path,
    thread,
};

use crossbeam_channel::{Receiver, TryRecvError, bounded};
use hollow_common::{Error, files};

#[cfg(feature = "websocket")]
pub use self::websocket::open_websocket_session;
use crate::client::{
    dial::Dial,
    failure::Failure,
    login::LoginSuccess,
    platform::{Connector, DatagramSocket},
    session::{Session, open_session},
};

impl Session {
    /// Starts to connect.
    pub fn open(dial: Dial) -> Session {
        open_session(dial, Box::new(NativeConnector::new(tcp_login::log_in, open_udp_socket)))
    }
}

impl Dial {
    /// Reads the password from a file: its first line that is not blank.
    pub fn read_password(&mut self, file: &Path) -> Result<(), Error> {
        self.password = Some(files::read_secret(file)?);
        Ok(())
    }

    /// Reads the recovery code from a file: its first line that is not blank.
    pub fn read_recovery_code(&mut self, file: &Path) -> Result<(), Error> {
        self.recovery_code = Some(files::read_secret(file)?);
        Ok(())
    }
}

/// A blocking login. It also returns the address that answered.
type LogIn = fn(&Dial) -> Result<(SocketAddr, LoginSuccess), Failure>;
type OpenSocket = fn(SocketAddr) -> io::Result<Box<dyn DatagramSocket>>;

/// Runs each login on a thread of its own, and then opens a socket to the same address.
struct NativeConnector {
    log_in: LogIn,
    open_socket: OpenSocket,
    login: Option<Receiver<Result<(SocketAddr, LoginSuccess), Failure>>>,
    /// The address that accepted the last login. A host name may have several.
    server: Option<SocketAddr>,
}

impl NativeConnector {
    fn new(log_in: LogIn, open_socket: OpenSocket) -> NativeConnector {
        NativeConnector { log_in, open_socket, login: None, server: None }
    }
}

impl Connector for NativeConnector {
    fn start_login(&mut self, dial: &Dial) {
        let dial = dial.clone();
        let log_in = self.log_in;
        let (sender, receiver) = bounded(1);
        // If the thread cannot start, the sender is dropped, and `poll_login` reports a failure.
        thread::Builder::new().name("login".into()).spawn(move || sender.send(log_in(&dial)).ok()).ok();
        self.login = Some(receiver);
    }

    fn poll_login(&mut self) -> Option<Result<LoginSuccess, Failure>> {
        match self.login.as_ref()?.try_recv() {
            Ok(Ok((server, success))) => {
                self.server = Some(server);
                Some(Ok(success))
            }
            Ok(Err(failure)) => Some(Err(failure)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Failure::Unreachable)),
        }
    }

    fn open_socket(&mut self) -> io::Result<Box<dyn DatagramSocket>> {
        (self.open_socket)(self.server.ok_or(io::ErrorKind::NotConnected)?)
    }
}

fn open_udp_socket(server: SocketAddr) -> io::Result<Box<dyn DatagramSocket>> {
    let any: IpAddr = if server.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0))?;
    socket.connect(server)?;
    socket.set_nonblocking(true)?;
    Ok(Box::new(socket))
}

/// The socket must be connected and non-blocking.
impl DatagramSocket for UdpSocket {
    fn send(&mut self, datagram: &[u8]) -> io::Result<()> {
        UdpSocket::send(self, datagram).map(drop)
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.recv(buffer)
    }
}
