//! Connects a session with the operating system's sockets, files and threads.

mod profile_dir;
mod tcp_login;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    path::Path,
    thread,
};

use crossbeam_channel::{Receiver, TryRecvError, bounded};
use hollow_common::{Error, files};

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
        open_session(dial, Box::new(NativeConnector::default()))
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

/// Runs each login over TCP on a thread of its own, and then opens a UDP socket to the same address.
#[derive(Default)]
struct NativeConnector {
    login: Option<Receiver<Result<(SocketAddr, LoginSuccess), Failure>>>,
    /// The address that accepted the last login. A host name may have several.
    server: Option<SocketAddr>,
}

impl Connector for NativeConnector {
    fn start_login(&mut self, dial: &Dial) {
        let dial = dial.clone();
        let (sender, receiver) = bounded(1);
        // If the thread cannot start, the sender is dropped, and `poll_login` reports a failure.
        thread::Builder::new().name("login".into()).spawn(move || sender.send(tcp_login::log_in(&dial)).ok()).ok();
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
        let server = self.server.ok_or(io::ErrorKind::NotConnected)?;
        let any: IpAddr = if server.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        let socket = UdpSocket::bind((any, 0))?;
        socket.connect(server)?;
        socket.set_nonblocking(true)?;
        Ok(Box::new(socket))
    }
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
