//! How the server interprets IP addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;

/// The reverse proxies whose `X-Forwarded-For` header is believed. Limits apply to their clients, and not to them.
#[derive(Clone, Debug, Default)]
pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    /// Whether this address is one of them.
    pub fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }
}

/// The address that limits and bans apply to: an IPv4 address, or an IPv6 /64, since one household has a whole /64.
pub fn address_group(peer: IpAddr) -> IpAddr {
    match peer {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        _ => peer,
    }
}

/// The address at which this machine reaches its own socket that is bound to `address`.
pub fn dialable_address(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address }
}
