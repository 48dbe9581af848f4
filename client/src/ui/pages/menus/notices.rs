//! Pages that only inform: how friends can join, that a world was upgraded or recovered, and which files of a pack are
//! broken.

use std::net::{IpAddr, SocketAddr};

use bevy::prelude::*;

use crate::{
    assets::Pack,
    session::Recovery,
    ui::{
        pages::copy,
        toolkit::{
            context::UiContext,
            element::{Element, spacer},
            menu::{Choice, back},
        },
    },
};

const MAX_ADDRESSES: usize = 2;
const MAX_FILES: usize = 8;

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

pub fn share(ui: &UiContext) -> Element {
    let Some(host) = ui.connection().and_then(|connection| connection.host.as_ref()) else { return Element::default() };
    let bound = host.address().ip();
    let port = host.address().port();
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut usable: Vec<_> = interfaces.iter().filter(|card| !card.is_link_local()).collect();
    usable.sort_by_key(|card| rank(&card.name, card.ip()));
    let mut addresses: Vec<IpAddr> = usable.into_iter().map(|card| card.ip()).collect();
    addresses.retain(|address| *address == bound || bound.is_unspecified() && (bound.is_ipv6() || address.is_ipv4()));
    if addresses.iter().any(|address| !address.is_loopback()) {
        addresses.retain(|address| !address.is_loopback());
    }
    let addresses = addresses.into_iter().take(MAX_ADDRESSES).enumerate().map(|(index, address)| {
        let address = SocketAddr::new(address, port).to_string();
        let label = ui.strong(&address, 17.0).coloured(ui.palette.gold);
        let choice = Choice::new(format!("address {index}"), move |world| copy(world, &address));
        ui.focusable(choice).children([ui.icon("globe", 16.0), label, spacer(), ui.muted(ui.tr("menu-copy"), 13.0)])
    });
    let after = [
        ui.paragraph(ui.tr_with("host-forward", &[("port", &port)])),
        super::error::fingerprint(ui, "host-fingerprint", host.fingerprint()),
        ui.labelled(Choice::new("menu-continue", back).preferred()),
    ];
    ui.dialog(
        620.0,
        "title-host",
        "host-open",
        [ui.paragraph(ui.tr("host-nearby"))].into_iter().chain(addresses).chain(after),
    )
}

pub fn migrated(ui: &UiContext) -> Element {
    let backup = ui.connection().and_then(|connection| connection.host.as_ref()?.migrated());
    let backup =
        ui.plain(backup.map(|file| file.display().to_string()).unwrap_or_default(), 14.0).wrapped(Justify::Center);
    ui.dialog(
        600.0,
        "title-name",
        "world-migrated",
        [ui.paragraph(ui.tr("world-migrated-text")), backup, ui.back("menu-continue")],
    )
}

pub fn recovered(ui: &UiContext) -> Element {
    let is_complete = ui.world.get_resource::<Recovery>().is_some_and(|recovery| recovery.is_complete);
    let text = ui.tr(if is_complete { "world-recovered-whole" } else { "world-recovered-partly" });
    ui.dialog(600.0, "title-name", "world-recovered", [ui.paragraph(text), ui.back("menu-continue")])
}

pub fn broken_pack(ui: &UiContext) -> Element {
    let broken = ui.get::<Pack>().broken();
    let mut files = broken[..broken.len().min(MAX_FILES)].join(", ");
    if broken.len() > MAX_FILES {
        files = format!("{files} {}", ui.tr_with("hud-more", &[("count", &(broken.len() - MAX_FILES))]));
    }
    let body = [
        ui.paragraph(ui.tr("pack-broken-text")),
        ui.plain(files, 14.0).wrapped(Justify::Center),
        ui.back("menu-continue"),
    ];
    ui.dialog(600.0, "title-name", "pack-broken", body)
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
