//! The login's messages on a stream, and a stream that cannot be kept waiting.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use hollow_shared::protocol::{decode, encode};
use serde::{Serialize, de::DeserializeOwned};

/// The largest login message.
const MOST_BYTES: usize = 2048;

pub(super) fn send(stream: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = encode(message);
    let length = u16::try_from(body.len()).map_err(|_| ErrorKind::InvalidInput)?;
    stream.write_all(&[&length.to_be_bytes(), body.as_slice()].concat())?;
    stream.flush()
}

pub(super) fn receive<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    let (mut length, mut buffer) = ([0; 2], [0; MOST_BYTES]);
    stream.read_exact(&mut length)?;
    let body = buffer.get_mut(..u16::from_be_bytes(length).into()).ok_or(ErrorKind::InvalidData)?;
    stream.read_exact(body)?;
    Ok(decode(body).ok_or(ErrorKind::InvalidData)?)
}

/// A TCP stream with one deadline for all its reads and writes, which a peer cannot stretch by trickling bytes.
#[derive(Debug)]
pub(crate) struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Timed {
    pub fn new(stream: TcpStream, limit: Duration) -> Timed {
        stream.set_nodelay(true).ok();
        Timed { stream, deadline: Instant::now() + limit }
    }

    fn left(&self) -> io::Result<Option<Duration>> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(Some(left)) }
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.left()?)?;
        self.stream.read(buffer)
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.left()?)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
