//! The page that tells a host how friends can join: a link, its QR code, and the address for the installed game.

use bevy::prelude::*;
use qrcode::QrCode;

use crate::{
    session::host,
    ui::{
        pages::clipboard,
        toolkit::{
            context::UiContext,
            element::{Element, column, row, spacer},
            menu::{Choice, back},
        },
    },
};

const MAX_ADDRESSES: usize = 2;
const QR_SIDE: f32 = 176.0;
/// The white border that a scanner needs, in modules.
const QR_MARGIN: usize = 3;

pub fn page(ui: &UiContext) -> Element {
    let invitation = ui.connection().and_then(|connection| host::invitation(connection.host.as_ref()?));
    let Some(invitation) = invitation else { return Element::default() };
    let addresses = invitation.addresses.iter().take(MAX_ADDRESSES).enumerate().map(|(index, (address, link))| {
        // The installed game takes a link as well as an address.
        let text = link.clone().unwrap_or(address.to_string());
        let label = ui.strong(&text, if address.is_ipv4() { 17.0 } else { 13.0 }).coloured(ui.palette.gold);
        let action = ui.muted("", 13.0).bind_text(clipboard::label(text.clone()));
        let choice = Choice::new(format!("address {index}"), move |world| clipboard::copy(world, &text));
        ui.focusable(choice).children([ui.icon("globe", 16.0), label, spacer(), action])
    });
    let code = invitation.addresses.first().and_then(|(_, link)| qr_code(ui, link.as_ref()?));
    let width = if code.is_some() { 820.0 } else { 620.0 };
    let ways = column(ui.by_size(12.0, 7.0))
        .grow()
        .child(ui.paragraph(ui.tr(if code.is_some() { "host-link" } else { "host-nearby" })))
        .children(addresses)
        .child(ui.paragraph(ui.tr_with("host-forward", &[("port", &invitation.port)])));
    let body = [
        row(20.0).children(code).child(ways),
        super::error::fingerprint(ui, "host-fingerprint", &invitation.fingerprint),
        ui.labelled(Choice::new("menu-continue", back).preferred()),
    ];
    ui.dialog(width, "title-host", "host-open", body)
}

/// Draws each row's runs of dark modules. A module is a whole number of pixels, so that all are the same size.
fn qr_code(ui: &UiContext, link: &str) -> Option<Element> {
    let code = QrCode::new(link).ok()?;
    let modules = (code.width() + 2 * QR_MARGIN) as f32;
    let module = (QR_SIDE * ui.canvas.pixels() / modules).floor().max(1.0) / ui.canvas.pixels();
    let mut runs = Vec::new();
    for (y, colours) in (QR_MARGIN..).zip(code.to_colors().chunks(code.width())) {
        let mut x = QR_MARGIN;
        for run in colours.chunk_by(|a, b| a == b) {
            let dark = Element::default().pin(x as f32 * module, y as f32 * module).fill(Color::BLACK);
            runs.extend((run[0] == qrcode::Color::Dark).then(|| dark.size(run.len() as f32 * module, module)));
            x += run.len();
        }
    }
    Some(Element::default().size(modules * module, modules * module).fill(Color::WHITE).children(runs))
}
