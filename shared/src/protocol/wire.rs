//! Values to bytes and back, in postcard.

use serde::{Deserialize, Serialize};

/// The bytes of a message.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, message);
    bytes
}

/// The message that `bytes` begin with, unless this version cannot read it.
pub fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes)
}

pub(super) fn put(bytes: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    postcard::to_io(value, bytes).expect("wire types have known lengths, and a Vec takes any write");
}

pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
