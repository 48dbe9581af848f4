//! Pages that only tell: how friends can join, that a world was upgraded, and which files of a pack are broken.

use std::net::{IpAddr, SocketAddr};

use bevy::prelude::*;

use crate::{
    pack::Pack,
    ui::{
        Choice,
        element::{El, spacer},
        kit::Kit,
    },
};

const MOST_ADDRESSES: usize = 2;
const MOST_FILES: usize = 8;

pub fn share(kit: &Kit) -> El {
    let Some(host) = kit.link().and_then(|link| link.host.as_ref()) else { return El::default() };
    let (bound, port) = (host.address().ip(), host.address().port());
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<IpAddr> =
        interfaces.iter().filter(|card| !card.is_link_local()).map(|card| card.ip()).collect();
    addresses.retain(|address| *address == bound || bound.is_unspecified() && (bound.is_ipv6() || address.is_ipv4()));
    if addresses.iter().any(|address| !address.is_loopback()) {
        addresses.retain(|address| !address.is_loopback());
    }
    addresses.sort();
    let addresses = addresses.into_iter().take(MOST_ADDRESSES).enumerate().map(|(index, address)| {
        let address = SocketAddr::new(address, port).to_string();
        let label = kit.strong(&address, 17.0).coloured(kit.palette.gold);
        let choice = Choice::new(format!("address {index}"), move |world| super::copy(world, &address));
        kit.focusable(choice).children([
            kit.icon("globe", 16.0),
            label,
            spacer(),
            kit.muted(kit.say("menu-copy"), 13.0),
        ])
    });
    let after = [
        kit.paragraph(kit.tell("host-forward", &[("port", &port)])),
        super::trouble::fingerprint(kit, "host-fingerprint", host.fingerprint()),
        kit.labelled(Choice::new("menu-continue", super::back).preferred()),
    ];
    kit.sheet(
        620.0,
        "title-host",
        "host-open",
        [kit.paragraph(kit.say("host-nearby"))].into_iter().chain(addresses).chain(after),
    )
}

pub fn migrated(kit: &Kit) -> El {
    let backup = kit.link().and_then(|link| link.host.as_ref()?.migrated());
    let backup =
        kit.plain(backup.map(|file| file.display().to_string()).unwrap_or_default(), 14.0).wrapped(Justify::Center);
    kit.sheet(
        600.0,
        "title-name",
        "world-migrated",
        [kit.paragraph(kit.say("world-migrated-text")), backup, kit.back("menu-continue")],
    )
}

pub fn broken_pack(kit: &Kit) -> El {
    let broken = kit.get::<Pack>().broken();
    let mut files = broken[..broken.len().min(MOST_FILES)].join(", ");
    if broken.len() > MOST_FILES {
        files = format!("{files} {}", kit.tell("hud-more", &[("count", &(broken.len() - MOST_FILES))]));
    }
    let body = [
        kit.paragraph(kit.say("pack-broken-text")),
        kit.plain(files, 14.0).wrapped(Justify::Center),
        kit.back("menu-continue"),
    ];
    kit.sheet(600.0, "title-name", "pack-broken", body)
}
