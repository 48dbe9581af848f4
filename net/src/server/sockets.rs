//! Binds a server's TCP and UDP sockets to one port.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket},
};

use hollow_common::Error;
use socket2::{Domain, Socket, Type};

/// The UDP buffers' size, enough to hold a burst of datagrams during a slow tick. The system may grant less.
const BUFFER_BYTES: usize = 4 << 20;
const BACKLOG: i32 = 1024;
/// For port 0, the system picks a free TCP port, and that port may be in use for UDP.
const MAX_BIND_ATTEMPTS: u32 = 32;

/// A TCP listener and a UDP socket on the same address and port.
#[derive(Debug)]
pub struct Sockets {
    /// For logins.
    pub tcp: TcpListener,
    /// For play. It is non-blocking.
    pub udp: UdpSocket,
    /// Where both are bound.
    pub address: SocketAddr,
}

impl Sockets {
    /// Binds both. `[::]` accepts IPv4 too, and falls back to `0.0.0.0` on a machine without IPv6.
    pub fn bind(address: SocketAddr) -> Result<Sockets, Error> {
        let is_in_use = |cause: &io::Error| cause.kind() == ErrorKind::AddrInUse;
        let mut bound = bind_pair(address);
        if address.is_ipv6() && address.ip().is_unspecified() && bound.as_ref().is_err_and(|cause| !is_in_use(cause)) {
            return Sockets::bind((Ipv4Addr::UNSPECIFIED, address.port()).into());
        }
        for _ in 1..MAX_BIND_ATTEMPTS {
            if address.port() == 0 && bound.as_ref().is_err_and(is_in_use) {
                bound = bind_pair(address);
            }
        }
        bound.map_err(|cause| {
            if is_in_use(&cause) {
                Error::usage(format!("cannot listen on {address}: the port is in use; choose another with --listen"))
            } else {
                Error::usage(format!("cannot listen on {address}: {cause}"))
            }
        })
    }
}

fn bind_pair(address: SocketAddr) -> io::Result<Sockets> {
    let socket = |kind| {
        let socket = Socket::new(Domain::for_address(address), kind, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        io::Result::Ok(socket)
    };
    let tcp = socket(Type::STREAM)?;
    // Lets a server restart at once. On Windows the same option would let two servers share the port.
    tcp.set_reuse_address(cfg!(unix))?;
    tcp.bind(&address.into())?;
    tcp.listen(BACKLOG)?;
    let tcp = TcpListener::from(tcp);
    let address = tcp.local_addr()?;
    let udp = socket(Type::DGRAM)?;
    udp.bind(&address.into())?;
    udp.set_nonblocking(true)?;
    udp.set_recv_buffer_size(BUFFER_BYTES).ok();
    udp.set_send_buffer_size(BUFFER_BYTES).ok();
    Ok(Sockets { tcp, udp: udp.into(), address })
}
