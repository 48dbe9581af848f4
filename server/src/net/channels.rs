//! The renet channels, and how their packets share one datagram.
//!
//! renet makes a packet for each channel and another for its acknowledgements. A datagram carries as many of them as
//! fit, each behind a two-byte big-endian length.

use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;

use super::filter::is_sound_packet;

/// Requests and notices.
pub(crate) const RELIABLE: u8 = 0;
/// Inputs and snapshots.
pub(crate) const UNRELIABLE: u8 = 1;
/// The Citadel's snapshots for spectators.
pub(crate) const SPECTACLE: u8 = 2;
/// A client's first reliable message, which no version reads as a request. A server sends nothing until it hears from
/// the client, because netcode repeats its last step of the handshake only on a connection that is otherwise silent.
pub(crate) const GREETING: &[u8] = &[0xff];

const RESEND: Duration = Duration::from_millis(120);
/// What may wait in a channel. A peer that lets a reliable one overflow is disconnected.
const TO_SERVER_BYTES: usize = 16 << 10;
const TO_CLIENT_BYTES: usize = 256 << 10;
const BYTES_A_SEND: u64 = 16 << 10;
/// With netcode's, UDP's and IPv6's headers, this stays within the 1280 bytes that every path carries.
const DATAGRAM_BYTES: usize = 1200;
const ROOM_FOR_ACKS: usize = 32;

/// The configuration for the [`RenetClient`] that a [`Session`](super::Session) drives.
pub fn connection_config() -> ConnectionConfig {
    config(to_server(), to_client())
}

/// The server's end of one connection.
pub(crate) fn server_end() -> RenetClient {
    let mut end = RenetClient::new(config(to_client(), to_server()));
    end.set_connected();
    end
}

fn to_server() -> Vec<ChannelConfig> {
    channels(&[RELIABLE, UNRELIABLE], TO_SERVER_BYTES)
}

fn to_client() -> Vec<ChannelConfig> {
    channels(&[RELIABLE, UNRELIABLE, SPECTACLE], TO_CLIENT_BYTES)
}

fn channels(ids: &[u8], max_memory_usage_bytes: usize) -> Vec<ChannelConfig> {
    let kind =
        |id| if id == RELIABLE { SendType::ReliableOrdered { resend_time: RESEND } } else { SendType::Unreliable };
    ids.iter().map(|&id| ChannelConfig { channel_id: id, max_memory_usage_bytes, send_type: kind(id) }).collect()
}

/// A [`RenetClient`] sends on the client's channels, whichever end it is.
fn config(client_channels_config: Vec<ChannelConfig>, server_channels_config: Vec<ChannelConfig>) -> ConnectionConfig {
    ConnectionConfig { available_bytes_per_tick: BYTES_A_SEND, client_channels_config, server_channels_config }
}

/// The time on the wire. renet's figure includes an acknowledgement's wait for the peer's next send, which comes every
/// `period`.
pub(super) fn round_trip(end: &RenetClient, period: Duration) -> Duration {
    Duration::from_secs_f64(end.rtt()).saturating_sub(period / 2)
}

/// Gives renet the sound packets of one decrypted datagram.
pub(crate) fn unbundle(end: &mut RenetClient, mut payload: &[u8]) {
    while let Some((length, rest)) = payload.split_first_chunk()
        && let Some((packet, rest)) = rest.split_at_checked(u16::from_be_bytes(*length).into())
    {
        if is_sound_packet(packet) {
            end.process_packet(packet);
        }
        payload = rest;
    }
}

/// Takes all that renet has to send, as payloads for netcode.
pub(crate) fn bundle(end: &mut RenetClient) -> Vec<Vec<u8>> {
    let mut payloads: Vec<Vec<u8>> = Vec::new();
    for packet in end.get_packets_to_send().iter().filter(|packet| packet.len() + 2 <= NETCODE_MAX_PAYLOAD_BYTES) {
        let length = (packet.len() as u16).to_be_bytes();
        let payload =
            match payloads.last_mut().filter(|last| last.len() + length.len() + packet.len() <= DATAGRAM_BYTES) {
                Some(last) => last,
                None => payloads.push_mut(Vec::with_capacity(packet.len() + ROOM_FOR_ACKS)),
            };
        payload.extend_from_slice(&length);
        payload.extend_from_slice(packet);
    }
    payloads
}
