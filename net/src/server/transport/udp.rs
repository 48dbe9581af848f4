//! The server's UDP socket. It reads and sends in batches, and replies from the address that the client sent to.
//!
//! By default, a wildcard socket may reply from another of the machine's addresses, and the client drops that.

#[cfg(target_os = "linux")]
mod send_batch;

use std::{
    io::{self, IoSliceMut},
    net::{IpAddr, SocketAddr, UdpSocket},
};

use quinn_udp::{BATCH_SIZE, RecvMeta, Transmit, UdpSocketState};

use super::route::{Remote, Route};

/// The system may join several datagrams of one sender into one read, up to this size.
const READ_BYTES: usize = 1 << 16;

/// Any number of threads may use it at once. It never blocks.
#[derive(Debug)]
pub(super) struct Socket {
    socket: UdpSocket,
    /// None if the system refuses the options that batched reads need.
    state: Option<UdpSocketState>,
    is_wildcard: bool,
}

/// A datagram to send.
#[derive(Clone, Copy, Debug)]
pub(super) struct Datagram<'a> {
    /// See [`Route::local`].
    pub local: Option<IpAddr>,
    pub destination: SocketAddr,
    pub contents: &'a [u8],
}

/// Holds what the last [`Socket::receive`] read. The default has no capacity: it exists for `mem::take`.
#[derive(Debug, Default)]
pub(super) struct ReceiveBuffers {
    bytes: Vec<u8>,
    reads: Vec<RecvMeta>,
}

impl Socket {
    pub fn new(socket: UdpSocket) -> io::Result<Socket> {
        socket.set_nonblocking(true)?;
        let is_wildcard = socket.local_addr()?.ip().to_canonical().is_unspecified();
        let state = UdpSocketState::new((&socket).into());
        if is_wildcard && let Err(cause) = &state {
            tracing::warn!(%cause, "replies may leave from any address; set `listen` to the one that players dial");
        }
        Ok(Socket { socket, state: state.ok(), is_wildcard })
    }

    /// Reads one or more datagrams. After a failure, `buffers` holds none.
    pub fn receive(&self, buffers: &mut ReceiveBuffers) -> io::Result<()> {
        buffers.reads.clear();
        let Some(state) = &self.state else {
            let (len, addr) = self.socket.recv_from(&mut buffers.bytes[..READ_BYTES])?;
            buffers.reads.push(RecvMeta { addr, len, stride: len, ..RecvMeta::default() });
            return Ok(());
        };
        let mut slices: Vec<_> = buffers.bytes.chunks_mut(READ_BYTES).map(IoSliceMut::new).collect();
        let mut reads = [RecvMeta::default(); BATCH_SIZE];
        let count = state.recv((&self.socket).into(), &mut slices, &mut reads)?;
        let reads = reads[..count].iter();
        buffers.reads.extend(reads.map(|read| RecvMeta { dst_ip: read.dst_ip.filter(|_| self.is_wildcard), ..*read }));
        Ok(())
    }

    /// Tries each datagram once, and calls `sent` for each that went. Those from one address keep their order.
    pub fn send_all(&self, datagrams: &mut [Datagram], mut sent: impl FnMut(&Datagram)) {
        datagrams.sort_by_key(|datagram| datagram.local);
        for mut rest in datagrams.chunk_by(|a, b| a.local == b.local) {
            while !rest.is_empty() {
                let count = self.send_some(rest);
                rest[..count].iter().for_each(&mut sent);
                // With none sent, the first has failed.
                rest = &rest[count.max(1)..];
            }
        }
    }

    /// Sends from the start of some datagrams that all leave from one address, and returns how many went.
    fn send_some(&self, datagrams: &[Datagram]) -> usize {
        match *datagrams {
            #[cfg(target_os = "linux")]
            [_, _, ..] => send_batch::send(&self.socket, datagrams),
            [first, ..] => self.send_one(first).is_ok().into(),
            [] => 0,
        }
    }

    fn send_one(&self, Datagram { local, destination, contents }: Datagram) -> io::Result<()> {
        let Some(state) = self.state.as_ref().filter(|_| self.is_wildcard) else {
            return self.socket.send_to(contents, destination).map(drop);
        };
        let transmit = Transmit { destination, src_ip: local, contents, ecn: None, segment_size: None };
        state.try_send((&self.socket).into(), &transmit)
    }
}

impl ReceiveBuffers {
    pub fn new() -> ReceiveBuffers {
        ReceiveBuffers { bytes: vec![0; BATCH_SIZE * READ_BYTES], reads: Vec::with_capacity(BATCH_SIZE) }
    }

    /// Each datagram that was read, empty ones included.
    pub fn datagrams(&self) -> impl Iterator<Item = (Route, &[u8])> {
        self.reads.iter().zip(self.bytes.chunks(READ_BYTES)).flat_map(|(read, bytes)| {
            let route = Route { remote: Remote::Udp(read.addr), local: read.dst_ip };
            let empty = (read.len == 0).then(<&[u8]>::default);
            let datagrams = bytes[..read.len.min(READ_BYTES)].chunks(read.stride.max(1));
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
        let server = Socket::new(UdpSocket::bind("0.0.0.0:0").unwrap()).unwrap();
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

    #[test]
    fn a_batch_leaves_from_the_addresses_that_were_dialled_and_goes_on_past_a_failure() {
        // A socket for both families gives IPv4 addresses in their IPv6 form. A machine may have no IPv6.
        for (wildcard, prefix) in [("0.0.0.0:0", ""), ("[::]:0", "::ffff:")] {
            let Ok(socket) = UdpSocket::bind(wildcard) else { continue };
            let server = Socket::new(socket).unwrap();
            let client = UdpSocket::bind("127.0.0.1:0").unwrap();
            client.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
            let loopback = |last: u8| format!("{prefix}127.0.0.{last}").parse::<IpAddr>().unwrap();
            let datagram = |from, port, contents| Datagram {
                local: Some(loopback(from)),
                destination: (loopback(1), port).into(),
                contents,
            };
            let port = client.local_addr().unwrap().port();
            let mut batch = [(2, port, b"a"), (3, port, b"b"), (2, 0, b"x"), (2, port, b"c"), (3, port, b"d")]
                .map(|(from, port, contents)| datagram(from, port, contents));
            let mut sent = Vec::new();

            server.send_all(&mut batch, |datagram| sent.extend_from_slice(datagram.contents));

            let mut received = [(); 4].map(|()| {
                let mut byte = [0];
                let from = client.recv_from(&mut byte).unwrap().1;
                format!("{} {}", byte[0] as char, from.ip())
            });
            received.sort();
            assert_eq!(sent, b"acbd");
            assert_eq!(received, ["a 127.0.0.2", "b 127.0.0.3", "c 127.0.0.2", "d 127.0.0.3"]);
        }
    }
}
