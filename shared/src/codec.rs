//! Values to bytes and back, in postcard.

use serde::{Deserialize, Serialize};

/// The capacity that a message's buffer starts with. Few messages are longer.
const TYPICAL_BYTES: usize = 128;

/// The bytes of a message.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    put(&mut bytes, message);
    bytes
}

/// Reads the message at the start of `bytes`. Returns `None` if this version cannot read it.
pub fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes)
}

/// Appends a value.
#[inline]
pub(crate) fn put(bytes: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    postcard::serialize_with_flavor(value, Append(bytes)).expect("wire types have known lengths");
}

/// Appends the output of `write` with a length prefix, as postcard writes a byte slice.
pub(crate) fn put_prefixed(bytes: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = bytes.len();
    bytes.push(0);
    write(bytes);
    write_length(bytes, start, bytes.len() - start - 1);
}

/// Writes a varint over the placeholder byte at `at`. The rare one that needs more bytes shifts the rest.
#[inline]
pub(crate) fn write_length(bytes: &mut Vec<u8>, at: usize, number: usize) {
    match number {
        ..0x80 => bytes[at] = number as u8,
        _ => drop(bytes.splice(at..=at, encode(&number))),
    }
}

struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most writes are one or two bytes, which are faster to push than to copy.
        match bytes.len() {
            ..4 => bytes.iter().for_each(|&byte| self.0.push(byte)),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Reads one value, and advances `bytes` past it.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
