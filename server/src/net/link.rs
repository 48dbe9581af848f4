//! The client's UDP socket, for one connection.

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    time::Duration,
};

use renet::RenetClient;
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_MAX_PACKET_BYTES, NetcodeClient};

use super::{
    Failure, channels,
    filter::{Sender, is_sound_datagram},
    transport::{DATAGRAMS_AT_ONCE, TIMEOUT_SECONDS},
};

/// How long the handshake may take, counting no frame as longer than `LONGEST_FRAME`: a stalled client is not a
/// blocked port.
const HANDSHAKE_LIMIT: Duration = Duration::from_secs(5);
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A "port closed" from the network can be forged, so it is believed only once the server has also been this quiet.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(1);
/// The last packet is sent this many times, since nothing acknowledges it.
const FAREWELLS: usize = 3;

pub(super) struct Link {
    socket: UdpSocket,
    netcode: NetcodeClient,
    handshake: Option<Duration>,
    port_closed: bool,
}

impl Link {
    /// Starts to connect to `server`, on a fresh socket.
    pub fn open(server: SocketAddr, mut token: &[u8]) -> Option<Link> {
        let mut connect_token = ConnectToken::read(&mut token).ok()?;
        connect_token.expire_timestamp.checked_sub(connect_token.create_timestamp)?;
        connect_token.server_addresses = [None; 32];
        connect_token.server_addresses[0] = Some(server);
        connect_token.timeout_seconds = TIMEOUT_SECONDS;
        let any: IpAddr = if server.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        let socket = UdpSocket::bind((any, 0)).ok()?;
        socket.connect(server).and_then(|()| socket.set_nonblocking(true)).ok()?;
        let netcode = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).ok()?;
        Some(Link { socket, netcode, handshake: Some(Duration::ZERO), port_closed: false })
    }

    /// Lets time pass, and gives `end` what has come in. What came before a failure is still there to read.
    pub fn receive(&mut self, end: &mut RenetClient, elapsed: Duration) -> Result<(), Failure> {
        let elapsed = if self.handshake.is_some() { elapsed.min(LONGEST_FRAME) } else { elapsed };
        self.keep_up(elapsed);
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..DATAGRAMS_AT_ONCE {
            match self.socket.recv(&mut buffer) {
                Ok(length) if is_sound_datagram(&buffer[..length], Sender::Server) => {
                    if let Some(payload) = self.netcode.process_packet(&mut buffer[..length]) {
                        channels::unbundle(end, payload);
                        self.port_closed = false;
                    }
                }
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                result => self.note(result),
            }
        }
        let silent = self.port_closed && self.silence() > SUSPICIOUS_SILENCE;
        let over = silent || self.netcode.is_disconnected() || end.is_disconnected();
        match &mut self.handshake {
            None if over => return Err(Failure::Lost),
            None => {}
            Some(waited) if over || *waited > HANDSHAKE_LIMIT => return Err(Failure::NoUdp),
            Some(_) if self.netcode.is_connected() => {
                self.handshake = None;
                end.set_connected();
                end.send_message(channels::RELIABLE, channels::GREETING);
            }
            Some(waited) => {
                *waited += elapsed;
                self.keep_up(Duration::ZERO);
            }
        }
        Ok(())
    }

    /// Sends all that `end` has to send.
    pub fn send(&mut self, end: &mut RenetClient) {
        for payload in channels::bundle(end) {
            if let Ok((_, datagram)) = self.netcode.generate_payload_packet(&payload) {
                let sent = self.socket.send(datagram);
                self.note(sent);
            }
        }
    }

    /// The time since the server was last heard.
    pub fn silence(&self) -> Duration {
        self.netcode.time_since_last_received_packet()
    }

    /// Sends netcode's own next packet, if one is due.
    fn keep_up(&mut self, elapsed: Duration) {
        if let Some((datagram, _)) = self.netcode.update(elapsed) {
            let sent = self.socket.send(datagram);
            self.note(sent);
        }
    }

    fn note(&mut self, result: std::io::Result<usize>) {
        self.port_closed |= result
            .is_err_and(|cause| matches!(cause.kind(), ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset));
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Ok((_, datagram)) = self.netcode.disconnect() {
            (0..FAREWELLS).for_each(|_| drop(self.socket.send(datagram)));
        }
    }
}
