//! Values to bytes and back, in postcard.

use serde::{Deserialize, Serialize};

/// Few messages are longer.
const USUAL_BYTES: usize = 128;

/// The bytes of a message.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    put(&mut bytes, message);
    bytes
}

/// The message that `bytes` begin with, unless this version cannot read it.
pub fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes)
}

pub(super) fn put(bytes: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    postcard::serialize_with_flavor(value, Append(bytes)).expect("wire types have known lengths");
}

/// Appends what `write` appends, behind its length, as postcard would a slice of bytes.
pub(super) fn put_prefixed(bytes: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = bytes.len();
    bytes.push(0);
    write(bytes);
    fill_in(bytes, start, bytes.len() - start - 1);
}

/// Puts a number in place of the one byte that was left for it, which is nearly always enough.
pub(super) fn fill_in(bytes: &mut Vec<u8>, at: usize, number: usize) {
    match number {
        ..0x80 => bytes[at] = number as u8,
        _ => drop(bytes.splice(at..=at, encode(&number))),
    }
}

struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Nearly all are numbers of a byte or two, for which a call to copy them costs more.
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

pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
