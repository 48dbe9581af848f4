//! A TCP stream with a deadline.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

/// A TCP stream with one deadline for all its reads and writes, so a peer cannot keep it open by sending slowly.
#[derive(Debug)]
pub struct DeadlineStream {
    stream: TcpStream,
    deadline: Instant,
}

impl DeadlineStream {
    /// Sets the deadline to `timeout` from now.
    pub fn new(stream: TcpStream, timeout: Duration) -> DeadlineStream {
        stream.set_nodelay(true).ok();
        DeadlineStream { stream, deadline: Instant::now() + timeout }
    }

    /// Waits for the peer's first byte, and leaves it unread.
    pub fn peek_byte(&self) -> io::Result<u8> {
        let mut byte = [0];
        self.stream.set_read_timeout(self.time_left()?)?;
        if self.stream.peek(&mut byte)? == 0 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(byte[0]) }
    }

    /// The stream, without the deadline.
    pub fn into_inner(self) -> TcpStream {
        self.stream
    }

    fn time_left(&self) -> io::Result<Option<Duration>> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(Some(left)) }
    }
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.time_left()?)?;
        self.stream.read(buffer)
    }
}

impl Write for DeadlineStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.time_left()?)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
