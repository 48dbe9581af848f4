//! Encrypts and decrypts the datagrams of one established connection, in the format of netcode 1.02.
//!
//! renetcode does the handshake, and is the client's end. Its server keeps all connections in one table, which one
//! thread must search for each packet, and its ChaCha20-Poly1305 is several times slower than ring's on packets this small.
//!
//! A datagram is a prefix byte, a little-endian sequence number, the encrypted body and a tag. The prefix has the
//! number's length in its high four bits, and the packet's type in the low four.

use renetcode::{ConnectToken, NETCODE_MAX_PACKET_BYTES};
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use crate::wire::filter::sequence;

/// This never changes, because netcode ignores a mismatch without saying why. The login checks the version.
pub(super) const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"HollowSp");
const VERSION: &[u8; 13] = b"NETCODE 1.02\0";

/// Room for any datagram.
pub(super) type PacketBuffer = [u8; NETCODE_MAX_PACKET_BYTES];

#[derive(Debug)]
pub(super) struct Cipher {
    send_key: LessSafeKey,
    receive_key: LessSafeKey,
    next_sequence: u64,
    received: ReplayWindow,
}

impl Cipher {
    /// The server's end of the connection that this token will make.
    pub fn new(token: &ConnectToken) -> Option<Cipher> {
        let key = |bytes| UnboundKey::new(&CHACHA20_POLY1305, bytes).map(LessSafeKey::new).ok();
        Some(Cipher {
            send_key: key(&token.server_to_client_key)?,
            receive_key: key(&token.client_to_server_key)?,
            next_sequence: 0,
            received: ReplayWindow::default(),
        })
    }

    /// Notes that a challenge was encrypted with the same key and this number, which must never be used again.
    pub fn skip_past(&mut self, sequence: u64) {
        self.next_sequence = self.next_sequence.max(sequence + 1);
    }

    /// Appends a datagram of that type to `bytes`.
    pub fn encrypt(&mut self, kind: u8, body: &[u8], bytes: &mut Vec<u8>) {
        let number = self.next_sequence;
        self.next_sequence += 1;
        let length = (u64::BITS - number.leading_zeros()).div_ceil(8) as usize;
        let prefix = kind | (length as u8) << 4;
        bytes.push(prefix);
        bytes.extend_from_slice(&number.to_le_bytes()[..length]);
        let start = bytes.len();
        bytes.extend_from_slice(body);
        let tag = self.send_key.seal_in_place_separate_tag(nonce(number), associated_data(prefix), &mut bytes[start..]);
        bytes.extend_from_slice(tag.expect("a datagram is far shorter than the cipher's limit").as_ref());
    }

    /// Returns a datagram's sequence number and body. None if it is forged, for another key, or a replay.
    pub fn decrypt<'a>(&mut self, datagram: &[u8], buffer: &'a mut PacketBuffer) -> Option<(u64, &'a [u8])> {
        let number = sequence(datagram).filter(|&number| self.received.is_new(number))?;
        let prefix = datagram[0];
        let encrypted = &datagram[1 + usize::from(prefix >> 4)..];
        let buffer = buffer.get_mut(..encrypted.len())?;
        buffer.copy_from_slice(encrypted);
        let body = self.receive_key.open_in_place(nonce(number), associated_data(prefix), buffer).ok()?;
        self.received.insert(number);
        Some((number, body))
    }
}

fn nonce(sequence: u64) -> Nonce {
    let mut bytes = [0; 12];
    bytes[4..].copy_from_slice(&sequence.to_le_bytes());
    Nonce::assume_unique_for_key(bytes)
}

fn associated_data(prefix: u8) -> Aad<[u8; 22]> {
    let mut bytes = [prefix; 22];
    bytes[..13].copy_from_slice(VERSION);
    bytes[13..21].copy_from_slice(&PROTOCOL_ID.to_le_bytes());
    Aad::from(bytes)
}

/// Which of the last 128 sequence numbers have been received. Any older one counts as received.
#[derive(Debug, Default)]
struct ReplayWindow {
    newest: u64,
    /// Bit `n` stands for the number `newest - n`.
    seen: u128,
}

impl ReplayWindow {
    fn is_new(&self, number: u64) -> bool {
        self.newest.checked_sub(number).is_none_or(|age| age < u128::BITS.into() && self.seen >> age & 1 == 0)
    }

    /// The number must be new.
    fn insert(&mut self, number: u64) {
        if number > self.newest {
            self.seen = self.seen.unbounded_shl(u32::try_from(number - self.newest).unwrap_or(u32::MAX));
            self.newest = number;
        }
        self.seen |= 1 << (self.newest - number);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hollow_shared::Seed;
    use rand::RngExt;

    use super::*;

    #[test]
    fn each_recent_number_passes_once_and_no_old_one_does() {
        let mut rng = Seed(1).rng();
        let mut window = ReplayWindow::default();
        let mut passed = BTreeSet::new();
        for _ in 0..20_000 {
            let newest: u64 = passed.last().copied().unwrap_or(0);
            let number = match rng.random_range(0..200) {
                0 => newest + (1 << rng.random_range(6..40)),
                1..60 => newest + rng.random_range(1..5),
                _ => newest.saturating_sub(rng.random_range(0..140)),
            };

            assert_eq!(window.is_new(number), number + 128 > newest && !passed.contains(&number));
            if window.is_new(number) {
                window.insert(number);
                passed.insert(number);
            }
        }
    }
}
