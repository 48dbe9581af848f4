//! How login messages are framed on a stream: a two-byte big-endian length, then the message.

use std::io::{self, ErrorKind, Read, Write};

use hollow_shared::protocol::{decode, encode};
use serde::{Serialize, de::DeserializeOwned};

/// The largest login message.
const MAX_BYTES: usize = 2048;

/// Writes one message, and flushes the stream.
pub fn send(stream: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = encode(message);
    let length = u16::try_from(body.len()).map_err(|_| ErrorKind::InvalidInput)?;
    stream.write_all(&[&length.to_be_bytes(), body.as_slice()].concat())?;
    stream.flush()
}

/// Reads one message. Fails with `UnexpectedEof` if it is incomplete, and `InvalidData` if it is too long or malformed.
pub fn receive<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 2];
    let mut buffer = [0; MAX_BYTES];
    stream.read_exact(&mut length)?;
    let body = buffer.get_mut(..u16::from_be_bytes(length).into()).ok_or(ErrorKind::InvalidData)?;
    stream.read_exact(body)?;
    Ok(decode(body).ok_or(ErrorKind::InvalidData)?)
}
