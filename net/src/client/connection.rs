//! The client's side of one netcode connection: the handshake, encryption and timeouts, over any datagram socket.

use std::{
    io::{self, ErrorKind},
    time::Duration,
};

use renet::RenetClient;
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_MAX_PACKET_BYTES, NetcodeClient};

use crate::{
    client::{failure::Failure, link::Link, platform::DatagramSocket},
    wire::{
        MAX_DATAGRAMS_PER_READ, TIMEOUT_SECONDS, TOKEN_ADDRESS, channels,
        filter::{Sender, is_safe_datagram},
    },
};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// During the handshake, a longer frame counts as this long. Otherwise a stalled client would report a blocked port.
const MAX_HANDSHAKE_FRAME: Duration = Duration::from_millis(250);
/// A "port closed" error can be forged, so it ends the connection only if the server has also been silent this long.
const PORT_CLOSED_SILENCE: Duration = Duration::from_secs(1);
/// The disconnect packet is sent this many times, since nothing acknowledges it.
const DISCONNECT_REPEATS: usize = 3;

/// Dropping it tells the server that the player has left.
pub(super) struct Connection {
    socket: Box<dyn DatagramSocket>,
    netcode: NetcodeClient,
    /// How long the handshake has taken so far. None once it is complete.
    handshake_time: Option<Duration>,
    /// Whether the socket has reported a closed port since the last payload.
    port_closed: bool,
}

impl Connection {
    /// Starts the handshake. None if the connect token is malformed.
    pub fn new(socket: Box<dyn DatagramSocket>, mut token: &[u8]) -> Option<Connection> {
        let mut connect_token = ConnectToken::read(&mut token).ok()?;
        // netcode subtracts these without a check.
        connect_token.expire_timestamp.checked_sub(connect_token.create_timestamp)?;
        // The socket decides where datagrams go. netcode only needs one address, and must not try any others.
        connect_token.server_addresses = [None; 32];
        connect_token.server_addresses[0] = Some(TOKEN_ADDRESS);
        connect_token.timeout_seconds = TIMEOUT_SECONDS;
        let netcode = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).ok()?;
        Some(Connection { socket, netcode, handshake_time: Some(Duration::ZERO), port_closed: false })
    }

    fn read_datagrams(&mut self, renet: &mut RenetClient) {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_READ {
            match self.socket.receive(&mut buffer) {
                Ok(length) if is_safe_datagram(&buffer[..length], Sender::Server) => {
                    if let Some(payload) = self.netcode.process_packet(&mut buffer[..length]) {
                        channels::unbundle(renet, payload);
                        self.port_closed = false;
                    }
                }
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                result => self.port_closed |= is_port_closed(&result),
            }
        }
    }

    /// Advances netcode's clock, and sends its next handshake or keep-alive packet if one is due.
    fn update_netcode(&mut self, elapsed: Duration) {
        if let Some((datagram, _)) = self.netcode.update(elapsed) {
            self.port_closed |= is_port_closed(&self.socket.send(datagram));
        }
    }
}

impl Link for Connection {
    fn receive(&mut self, renet: &mut RenetClient, elapsed: Duration) -> Result<(), Failure> {
        let elapsed = if self.handshake_time.is_some() { elapsed.min(MAX_HANDSHAKE_FRAME) } else { elapsed };
        self.update_netcode(elapsed);
        self.read_datagrams(renet);
        let is_unreachable = self.port_closed && self.silence() > PORT_CLOSED_SILENCE;
        let has_ended = is_unreachable || self.netcode.is_disconnected() || renet.is_disconnected();
        match &mut self.handshake_time {
            None if has_ended => return Err(Failure::Lost),
            None => {}
            Some(waited) if has_ended || *waited > HANDSHAKE_TIMEOUT => return Err(Failure::NoUdp),
            Some(_) if self.netcode.is_connected() => {
                self.handshake_time = None;
                renet.set_connected();
                renet.send_message(channels::RELIABLE, channels::GREETING);
            }
            Some(waited) => {
                *waited += elapsed;
                // Answers a challenge now, and not a frame later.
                self.update_netcode(Duration::ZERO);
            }
        }
        Ok(())
    }

    fn send(&mut self, renet: &mut RenetClient) {
        for payload in channels::bundle(renet) {
            if let Ok((_, datagram)) = self.netcode.generate_payload_packet(&payload) {
                self.port_closed |= is_port_closed(&self.socket.send(datagram));
            }
        }
    }

    fn silence(&self) -> Duration {
        self.netcode.time_since_last_received_packet()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Ok((_, datagram)) = self.netcode.disconnect() {
            for _ in 0..DISCONNECT_REPEATS {
                self.socket.send(datagram).ok();
            }
        }
    }
}

fn is_port_closed<T>(result: &io::Result<T>) -> bool {
    matches!(result.as_ref().map_err(io::Error::kind), Err(ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset))
}
