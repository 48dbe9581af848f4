//! Checks made on packets before renetcode or renet see them, because both can be made to panic or to grow without end.

use super::tickets::Stub;

/// netcode's packet types.
const REQUEST: u8 = 0;
const DENIED: u8 = 1;
const CHALLENGE: u8 = 2;
const RESPONSE: u8 = 3;
const KEEP_ALIVE: u8 = 4;
const DISCONNECT: u8 = 6;
const REQUEST_BYTES: usize = 1078;
/// A request begins with its type, a version, the protocol id and an expiry.
const BEFORE_STUB: usize = 1 + 13 + 8 + 8;
const MAC_BYTES: usize = 16;
/// netcode adds this to a sequence number without a check.
const REPLAY_WINDOW: u64 = 256;

/// renet's packet types. The two between these carry slices, which neither end ever sends.
const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;
const ACK: u8 = 4;

/// Whom a datagram is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sender {
    /// An address with no connection.
    Stranger,
    /// A connected client. Only the types that are protected from replay count, since any packet holds off the timeout.
    Client,
    Server,
}

/// Whether netcode can be given this datagram.
pub(super) fn is_sound_datagram(datagram: &[u8], sender: Sender) -> bool {
    let Some(&prefix) = datagram.first() else { return false };
    match (prefix & 0xf, sender) {
        (REQUEST, Sender::Stranger) => return datagram.len() == REQUEST_BYTES,
        (RESPONSE, Sender::Stranger) | (DENIED | CHALLENGE, Sender::Server) => {}
        (KEEP_ALIVE..=DISCONNECT, Sender::Client | Sender::Server) => {}
        _ => return false,
    }
    sequence(datagram).is_some_and(|number| number <= u64::MAX - REPLAY_WINDOW)
}

/// The number of a sealed datagram, which is also its nonce, if it is long enough to have one.
pub(super) fn sequence(datagram: &[u8]) -> Option<u64> {
    let (prefix, rest) = datagram.split_first()?;
    let (length, mut number) = (usize::from(prefix >> 4), [0; 8]);
    number.get_mut(..length)?.copy_from_slice(rest.get(..length + MAC_BYTES)?.split_at(length).0);
    Some(u64::from_le_bytes(number))
}

/// What a connection request shows of its token. None for any other datagram.
pub(super) fn request_stub(datagram: &[u8]) -> Option<Stub> {
    (datagram.first()? & 0xf == REQUEST).then_some(())?;
    datagram.get(BEFORE_STUB..)?.first_chunk().copied()
}

/// Whether renet can be given this packet. It keeps a reliable message until all before it have come and limits only
/// their total length, so empty ones would pile up for ever.
pub(super) fn is_sound_packet(packet: &[u8]) -> bool {
    match packet.split_first() {
        Some((&RELIABLE, rest)) => has_no_empty_message(rest).is_some(),
        Some((&(UNRELIABLE | ACK), _)) => true,
        _ => false,
    }
}

fn has_no_empty_message(mut rest: &[u8]) -> Option<()> {
    let _sequence = varint(&mut rest)?;
    let &[_channel, high, low] = rest.split_off(..3)? else { return None };
    for _ in 0..u16::from_be_bytes([high, low]) {
        let (_id, length) = (varint(&mut rest)?, varint(&mut rest)?);
        rest.split_off(..usize::try_from(length).ok().filter(|&length| length > 0)?)?;
    }
    Some(())
}

/// Takes a QUIC variable-length integer.
fn varint(rest: &mut &[u8]) -> Option<u64> {
    let first = *rest.split_off_first()?;
    let more = rest.split_off(..(1 << (first >> 6)) - 1)?;
    Some(more.iter().fold(u64::from(first & 0x3f), |value, &byte| value << 8 | u64::from(byte)))
}
