//! Opening a server's pair of sockets.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket},
};

use socket2::{Domain, Socket, Type};

use crate::Error;

/// Asked for, so that a burst of datagrams outlasts a slow tick. The system may grant less.
const BUFFER_BYTES: usize = 4 << 20;
const BACKLOG: i32 = 1024;
/// A free TCP port may be a taken UDP one.
const TRIES_FOR_ANY_PORT: u32 = 32;

/// A TCP listener and a UDP socket on the same address and port.
#[derive(Debug)]
pub(crate) struct Sockets {
    pub tcp: TcpListener,
    pub udp: UdpSocket,
    pub address: SocketAddr,
}

impl Sockets {
    /// Binds both. `[::]` takes IPv4 too, and falls back to it on a machine without IPv6.
    pub fn bind(address: SocketAddr) -> Result<Sockets, Error> {
        let taken = |cause: &io::Error| cause.kind() == ErrorKind::AddrInUse;
        let mut bound = pair(address);
        if address.is_ipv6() && address.ip().is_unspecified() && bound.as_ref().is_err_and(|cause| !taken(cause)) {
            return Sockets::bind((Ipv4Addr::UNSPECIFIED, address.port()).into());
        }
        for _ in 1..TRIES_FOR_ANY_PORT {
            if address.port() == 0 && bound.as_ref().is_err_and(taken) {
                bound = pair(address);
            }
        }
        bound.map_err(|cause| match taken(&cause) {
            true => {
                Error::usage(format!("cannot listen on {address}: the port is in use; choose another with --listen"))
            }
            false => Error::usage(format!("cannot listen on {address}: {cause}")),
        })
    }
}

fn pair(address: SocketAddr) -> io::Result<Sockets> {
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
