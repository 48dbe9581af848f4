//! Pages that only inform: that a world was upgraded or recovered, and which files of a pack are broken.

use bevy::prelude::*;

use crate::{
    assets::Pack,
    session::Recovery,
    ui::toolkit::{context::UiContext, element::Element},
};

const MAX_FILES: usize = 8;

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
