//! The renet channels, and how their packets share one datagram.
//!
//! renet makes a packet for each channel and another for its acknowledgements. A datagram carries as many of them as
//! fit, each behind a two-byte big-endian length.

use std::time::Duration;

use hollow_realm::Effect;
use hollow_shared::protocol::{Notice, encode};
use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;

use crate::wire::filter::is_safe_packet;

/// Requests and notices.
pub const RELIABLE: u8 = 0;
/// Inputs and snapshots.
pub const UNRELIABLE: u8 = 1;
/// The Citadel's snapshots for spectators.
pub const SPECTATOR: u8 = 2;
/// A client's first reliable message. No version decodes it as a request: it only shows that the handshake is complete.
///
/// The server sends no payload before the client has sent one, because netcode repeats the last packet of its handshake
/// only on an idle connection.
pub const GREETING: &[u8] = &[0xff];

const RESEND_AFTER: Duration = Duration::from_millis(120);
/// The most bytes that one channel may queue. If a reliable channel overflows, its connection is closed.
const MAX_QUEUED_TO_SERVER_BYTES: usize = 16 << 10;
const MAX_QUEUED_TO_CLIENT_BYTES: usize = 256 << 10;
const MAX_BYTES_PER_SEND: u64 = 16 << 10;
/// With netcode's, UDP's and IPv6's headers, this stays within 1280 bytes, which every network path carries.
const MAX_BUNDLE_BYTES: usize = 1200;

/// The configuration for the [`RenetClient`] that a [`Session`](crate::client::Session) drives.
pub fn connection_config() -> ConnectionConfig {
    config(to_server(), to_client())
}

/// The server's channels for one connection.
pub fn server_channels() -> RenetClient {
    let mut renet = RenetClient::new(config(to_client(), to_server()));
    renet.set_connected();
    renet
}

/// The channel and the message that carry one of the realm's effects.
pub fn effect_message(effect: &Effect) -> (u8, Vec<u8>) {
    match effect {
        Effect::Notice(_, notice) => (RELIABLE, encode(notice)),
        Effect::Snapshot(_, bytes) => (UNRELIABLE, bytes.clone()),
        Effect::SpectatorSnapshot(_, bytes) => (SPECTATOR, bytes.clone()),
        Effect::Close(_, reason) => (RELIABLE, encode(&Notice::Goodbye(*reason))),
    }
}

fn to_server() -> Vec<ChannelConfig> {
    channels(&[RELIABLE, UNRELIABLE], MAX_QUEUED_TO_SERVER_BYTES)
}

fn to_client() -> Vec<ChannelConfig> {
    channels(&[RELIABLE, UNRELIABLE, SPECTATOR], MAX_QUEUED_TO_CLIENT_BYTES)
}

fn channels(ids: &[u8], max_memory_usage_bytes: usize) -> Vec<ChannelConfig> {
    let kind = |id| {
        if id == RELIABLE { SendType::ReliableOrdered { resend_time: RESEND_AFTER } } else { SendType::Unreliable }
    };
    ids.iter().map(|&id| ChannelConfig { channel_id: id, max_memory_usage_bytes, send_type: kind(id) }).collect()
}

/// Both ends use a [`RenetClient`], which always sends on the "client" channels. So the server swaps the two lists.
fn config(client_channels_config: Vec<ChannelConfig>, server_channels_config: Vec<ChannelConfig>) -> ConnectionConfig {
    ConnectionConfig { available_bytes_per_tick: MAX_BYTES_PER_SEND, client_channels_config, server_channels_config }
}

/// The network's round-trip time. The peer sends acknowledgements only once each `period`, so renet's own figure is
/// too high by half of that on average.
pub(crate) fn round_trip(renet: &RenetClient, period: Duration) -> Duration {
    Duration::from_secs_f64(renet.rtt()).saturating_sub(period / 2)
}

/// Gives renet the safe packets of one decrypted datagram.
pub fn unbundle(renet: &mut RenetClient, payload: &[u8]) {
    safe_packets(payload).for_each(|packet| renet.process_packet(packet));
}

/// The packets of one decrypted datagram that are safe to give to renet.
pub(crate) fn safe_packets(mut payload: &[u8]) -> impl Iterator<Item = &[u8]> {
    let packets = std::iter::from_fn(move || {
        let (length, rest) = payload.split_first_chunk()?;
        let (packet, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
        payload = rest;
        Some(packet)
    });
    packets.filter(|packet| is_safe_packet(packet))
}

/// Takes all the packets that renet has to send, and joins them into payloads for netcode.
pub fn bundle(renet: &mut RenetClient) -> Vec<Vec<u8>> {
    let mut payloads = Vec::new();
    for_each_payload(renet, |payload| payloads.push(payload.to_vec()));
    payloads
}

/// The same, with no allocation of its own.
pub(crate) fn for_each_payload(renet: &mut RenetClient, mut send: impl FnMut(&[u8])) {
    let mut payload = [0; NETCODE_MAX_PAYLOAD_BYTES];
    let mut used = 0;
    for packet in renet.get_packets_to_send().iter().filter(|packet| packet.len() + 2 <= NETCODE_MAX_PAYLOAD_BYTES) {
        if used > 0 && used + 2 + packet.len() > MAX_BUNDLE_BYTES {
            send(&payload[..std::mem::take(&mut used)]);
        }
        for part in [&(packet.len() as u16).to_be_bytes(), &packet[..]] {
            payload[used..][..part.len()].copy_from_slice(part);
            used += part.len();
        }
    }
    if used > 0 {
        send(&payload[..used]);
    }
}
