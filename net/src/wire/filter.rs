//! Inspects packets before renetcode or renet decode them. A crafted packet can make either one panic or leak memory.

/// netcode's packet types.
pub(crate) const REQUEST: u8 = 0;
const DENIED: u8 = 1;
const CHALLENGE: u8 = 2;
const RESPONSE: u8 = 3;
pub(crate) const KEEP_ALIVE: u8 = 4;
pub(crate) const PAYLOAD: u8 = 5;
pub(crate) const DISCONNECT: u8 = 6;
const REQUEST_BYTES: usize = 1078;
const MAC_BYTES: usize = 16;
/// netcode adds this to a sequence number without checking for overflow.
const REPLAY_WINDOW: u64 = 256;

/// renet's packet types. Types 2 and 3 carry slices of long messages, which neither end ever sends.
pub(crate) const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;
const ACK: u8 = 4;

/// Who sent a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "server"), expect(dead_code, reason = "a client receives only from the server"))]
pub(crate) enum Sender {
    /// An address with no connection.
    Unconnected,
    /// A connected client. It may send only the types that cannot be replayed, since any packet resets the timeout.
    Client,
    Server,
}

/// Whether this datagram is safe to give to netcode.
pub(crate) fn is_safe_datagram(datagram: &[u8], sender: Sender) -> bool {
    let Some(&prefix) = datagram.first() else { return false };
    match (prefix & 0xf, sender) {
        (REQUEST, Sender::Unconnected) => return datagram.len() == REQUEST_BYTES,
        (RESPONSE, Sender::Unconnected) | (DENIED | CHALLENGE, Sender::Server) => {}
        (KEEP_ALIVE | PAYLOAD | DISCONNECT, Sender::Client | Sender::Server) => {}
        _ => return false,
    }
    sequence(datagram).is_some_and(|number| number <= u64::MAX - REPLAY_WINDOW)
}

/// The sequence number of an encrypted datagram, which is also its nonce. None if the datagram is too short.
pub(crate) fn sequence(datagram: &[u8]) -> Option<u64> {
    let (prefix, rest) = datagram.split_first()?;
    let length = usize::from(prefix >> 4);
    let mut number = [0; 8];
    number.get_mut(..length)?.copy_from_slice(rest.get(..length + MAC_BYTES)?.split_at(length).0);
    Some(u64::from_le_bytes(number))
}

/// Whether this packet is safe to give to renet.
///
/// renet buffers reliable messages that arrive out of order, and limits only their total length. So it would buffer
/// any number of empty ones.
pub(crate) fn is_safe_packet(packet: &[u8]) -> bool {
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
        let _id = varint(&mut rest)?;
        let length = varint(&mut rest)?;
        rest.split_off(..usize::try_from(length).ok().filter(|&length| length > 0)?)?;
    }
    Some(())
}

/// Reads a QUIC variable-length integer from the front of `rest`.
fn varint(rest: &mut &[u8]) -> Option<u64> {
    let first = *rest.split_off_first()?;
    let more = rest.split_off(..(1 << (first >> 6)) - 1)?;
    Some(more.iter().fold(u64::from(first & 0x3f), |value, &byte| value << 8 | u64::from(byte)))
}
