//! The addresses at which other machines can reach this one.

use std::net::{IpAddr, SocketAddr};

/// How the names of interfaces begin that belong to a VPN, a container or a virtual machine.
const VIRTUAL_INTERFACES: [&str; 20] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "flannel",
    "ham",
    "lxc",
    "lxd",
    "podman",
    "ppp",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
    "wg",
    "zt",
];

/// Sorts first the address that a friend in the same house can most likely reach.
fn rank(interface: &str, address: IpAddr) -> impl Ord + use<> {
    let name = interface.to_lowercase();
    let is_virtual = VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix))
        || ["vpn", "virtual", "vmware", "wireguard", "zerotier"].iter().any(|word| name.contains(word));
    // Home routers hand out 192.168/16. VPNs favour 10/8 and 100.64/10, and containers 172.16/12.
    let range = match address {
        IpAddr::V4(address) if address.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(address) if address.is_private() => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(_) => 3,
    };
    (is_virtual, range, address)
}

/// The addresses of a socket that is bound to `bound`, the likeliest to work first. Loopback is left out, unless there
/// is nothing else.
pub fn reachable_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_link_local() && (bound.is_ipv6() || interface.ip().is_ipv4()));
    if interfaces.iter().any(|interface| !interface.is_loopback()) {
        interfaces.retain(|interface| !interface.is_loopback());
    }
    interfaces.sort_by_key(|interface| rank(&interface.name, interface.ip()));
    interfaces.iter().map(|interface| SocketAddr::new(interface.ip(), bound.port())).collect()
}

/// The link that opens the world at `address` in a browser.
pub fn link(address: SocketAddr) -> String {
    format!("http://{address}/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_real_network_comes_before_a_vpn_or_a_container() {
        let mut cards = [
            ("docker0", "172.17.0.1"),
            ("wg0", "10.0.0.2"),
            ("vEthernet (WSL)", "192.168.48.1"),
            ("wlp3s0", "2001:db8::7"),
            ("wlp3s0", "10.1.1.20"),
        ];

        cards.sort_by_key(|(name, address)| rank(name, address.parse().unwrap()));

        assert_eq!(cards[..2], [("wlp3s0", "10.1.1.20"), ("wlp3s0", "2001:db8::7")]);
    }
}
