//! Sends many datagrams with one `sendmmsg`, on Linux.

use std::{
    io::IoSlice,
    net::{IpAddr, UdpSocket},
    os::fd::AsRawFd,
};

use nix::{
    cmsg_space,
    libc::{in_addr, in_pktinfo, in6_addr, in6_pktinfo},
    sys::socket::{ControlMessage, MsgFlags, MultiHeaders, SockaddrStorage, sendmmsg},
};

use super::Datagram;

/// Sends datagrams that all leave from one address. Returns how many went, up to the first that failed.
pub(super) fn send(socket: &UdpSocket, datagrams: &[Datagram]) -> usize {
    match datagrams.first().and_then(|first| first.local) {
        None => send_with(socket, datagrams, None),
        Some(IpAddr::V4(local)) => {
            let ipi_spec_dst = in_addr { s_addr: u32::from_ne_bytes(local.octets()) };
            let source = in_pktinfo { ipi_ifindex: 0, ipi_spec_dst, ipi_addr: in_addr { s_addr: 0 } };
            send_with(socket, datagrams, Some((ControlMessage::Ipv4PacketInfo(&source), cmsg_space!(in_pktinfo))))
        }
        Some(IpAddr::V6(local)) => {
            let source = in6_pktinfo { ipi6_ifindex: 0, ipi6_addr: in6_addr { s6_addr: local.octets() } };
            send_with(socket, datagrams, Some((ControlMessage::Ipv6PacketInfo(&source), cmsg_space!(in6_pktinfo))))
        }
    }
}

/// `source` is the control message that sets the source address, and a buffer of its size.
fn send_with(socket: &UdpSocket, datagrams: &[Datagram], source: Option<(ControlMessage, Vec<u8>)>) -> usize {
    let (control, space) = source.unzip();
    let mut headers = MultiHeaders::<SockaddrStorage>::preallocate(datagrams.len(), space);
    let contents: Vec<_> = datagrams.iter().map(|datagram| [IoSlice::new(datagram.contents)]).collect();
    let addresses: Vec<_> = datagrams.iter().map(|datagram| Some(datagram.destination.into())).collect();
    let sent = sendmmsg(socket.as_raw_fd(), &mut headers, &contents, addresses, control.as_slice(), MsgFlags::empty());
    sent.map_or(0, Iterator::count)
}
