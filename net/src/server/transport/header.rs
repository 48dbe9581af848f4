//! Reads the header fields by which the server routes a packet.

use crate::wire::filter::{PAYLOAD, RELIABLE, REQUEST, Sender, is_safe_datagram, sequence};

/// The random nonce of a connect token. A connection request repeats it unencrypted, so it identifies the token.
pub(super) type TokenNonce = [u8; 24];

/// A request begins with its type, a version, the protocol id and an expiry.
const TOKEN_NONCE_OFFSET: usize = 1 + 13 + 8 + 8;

/// The type that a datagram claims to have.
pub(super) fn packet_type(datagram: &[u8]) -> Option<u8> {
    datagram.first().map(|prefix| prefix & 0xf)
}

/// The sequence number of a safe datagram that has the type of a payload. None for any other datagram.
pub(super) fn payload_sequence(datagram: &[u8]) -> Option<u64> {
    (packet_type(datagram)? == PAYLOAD && is_safe_datagram(datagram, Sender::Client)).then_some(())?;
    sequence(datagram)
}

/// Whether a renet packet carries reliable messages.
pub(super) fn is_reliable_packet(packet: &[u8]) -> bool {
    packet.first() == Some(&RELIABLE)
}

/// The token's nonce in a connection request. None for any other datagram.
pub(super) fn request_nonce(datagram: &[u8]) -> Option<TokenNonce> {
    (packet_type(datagram)? == REQUEST).then_some(())?;
    datagram.get(TOKEN_NONCE_OFFSET..)?.first_chunk().copied()
}
