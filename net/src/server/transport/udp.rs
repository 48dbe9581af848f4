//! The server's UDP socket, which replies from the address that the client sent to.
//!
//! By default, a wildcard socket may reply from another of the machine's addresses, and the client drops that.

use std::{
    io::{self, IoSliceMut},
    net::{IpAddr, SocketAddr, UdpSocket},
};

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};

use super::route::{Remote, Route};

/// The most reads in one system call.
const MAX_READS_PER_CALL: usize = 16;
/// The system may join several datagrams of one sender into one read, up to this size.
const READ_BYTES: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Socket {
    socket: UdpSocket,
    /// None if the socket has only one address, or the system cannot say which one a datagram was sent to.
    wildcard: Option<UdpSocketState>,
}

/// Holds what the last [`Socket::receive`] read. The default has no capacity: it exists for `mem::take`.
#[derive(Debug, Default)]
pub(super) struct ReceiveBuffers {
    bytes: Vec<u8>,
    reads: Vec<RecvMeta>,
}

impl Socket {
    pub fn new(socket: UdpSocket) -> Socket {
        let is_wildcard = socket.local_addr().is_ok_and(|address| address.ip().to_canonical().is_unspecified());
        let warn = |cause: &io::Error| {
            tracing::warn!(%cause, "replies may leave from any address; set `listen` to the one that players dial");
        };
        let wildcard = is_wildcard.then(|| UdpSocketState::new((&socket).into()).inspect_err(warn).ok()).flatten();
        Socket { socket, wildcard }
    }

    /// Reads one or more datagrams. After a failure, `buffers` holds none.
    pub fn receive(&self, buffers: &mut ReceiveBuffers) -> io::Result<()> {
        buffers.reads.clear();
        let Some(state) = &self.wildcard else {
            let (len, addr) = self.socket.recv_from(&mut buffers.bytes[..READ_BYTES])?;
            buffers.reads.push(RecvMeta { addr, len, stride: len, ..RecvMeta::default() });
            return Ok(());
        };
        let mut slices: Vec<_> = buffers.bytes.chunks_mut(READ_BYTES).map(IoSliceMut::new).collect();
        let mut reads = [RecvMeta::default(); MAX_READS_PER_CALL];
        let count = state.recv((&self.socket).into(), &mut slices, &mut reads)?;
        buffers.reads.extend_from_slice(&reads[..count]);
        Ok(())
    }

    pub fn send(&self, contents: &[u8], destination: SocketAddr, local: Option<IpAddr>) -> io::Result<()> {
        let Some(state) = &self.wildcard else { return self.socket.send_to(contents, destination).map(drop) };
        let transmit = Transmit { destination, src_ip: local, contents, ecn: None, segment_size: None };
        state.try_send((&self.socket).into(), &transmit)
    }
}

impl ReceiveBuffers {
    pub fn new() -> ReceiveBuffers {
        ReceiveBuffers {
            bytes: vec![0; MAX_READS_PER_CALL * READ_BYTES],
            reads: Vec::with_capacity(MAX_READS_PER_CALL),
        }
    }

    /// Each datagram that was read, empty ones included.
    pub fn datagrams(&mut self) -> impl Iterator<Item = (Route, &mut [u8])> {
        self.reads.iter().zip(self.bytes.chunks_mut(READ_BYTES)).flat_map(|(read, bytes)| {
            let route = Route { remote: Remote::Udp(read.addr), local: read.dst_ip };
            let empty = (read.len == 0).then(<&mut [u8]>::default);
            let datagrams = bytes[..read.len.min(READ_BYTES)].chunks_mut(read.stride.max(1));
            datagrams.chain(empty).map(move |datagram| (route, datagram))
        })
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn datagrams_that_the_system_joined_into_one_read_come_apart() {
        let server = Socket::new(UdpSocket::bind("0.0.0.0:0").unwrap());
        let client = UdpSocket::bind("127.0.0.1:0").unwrap();
        let state = UdpSocketState::new((&client).into()).unwrap();
        let destination = ([127, 0, 0, 1], server.socket.local_addr().unwrap().port()).into();
        let contents: &[u8] = if state.max_gso_segments() > 1 { b"aabbc" } else { b"aa" };
        let transmit = Transmit { destination, src_ip: None, contents, ecn: None, segment_size: Some(2) };
        state.try_send((&client).into(), &transmit).unwrap();

        let mut buffers = ReceiveBuffers::new();
        let mut received: Vec<Vec<u8>> = Vec::new();
        let started = Instant::now();
        while received.concat().len() < contents.len() && started.elapsed() < Duration::from_secs(60) {
            server.receive(&mut buffers).ok();
            received.extend(buffers.datagrams().map(|(_, datagram)| datagram.to_vec()));
        }

        assert_eq!(received, contents.chunks(2).collect::<Vec<_>>());
    }
}
