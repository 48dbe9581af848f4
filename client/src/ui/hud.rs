//! Lays out the HUD's panels.

mod anchored;
mod announcements;
mod boons;
mod boss;
mod chat;
mod compass;
mod controls;
mod diagnostics;
mod low_health;
mod minimap;
mod panels;
mod party;
mod replay;
mod saga;
mod toasts;
mod tutorial;

use bevy::prelude::*;
pub use chat::ChatLog;
pub use diagnostics::Diagnostics;
pub use saga::past_sagas;

use super::{
    labels::potion,
    toolkit::{
        Layer,
        context::UiContext,
        element::{Element, column, cover, row},
        page_stack::{Page, Pages},
    },
};
use crate::{
    session::{Connection, Replay},
    state::Screen,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((diagnostics::plugin, anchored::plugin, tutorial::plugin, toasts::plugin, chat::plugin));
    app.add_plugins((announcements::plugin, boons::plugin, boss::plugin));
    app.add_systems(OnEnter(Screen::Playing), |world: &mut World| {
        let root = || cover().with(DespawnOnExit(Screen::Playing));
        root()
            .rebuild_on(
                |ui| {
                    (
                        ui.scene.citadel.map(|citadel| citadel.watched),
                        ui.layout_key(),
                        ui.device(),
                        ui.settings.keys.clone(),
                        ui.settings.buttons.clone(),
                    )
                },
                |ui, (watched, ..)| match watched {
                    Some(true) => saga::spectator(ui),
                    Some(false) => saga::guest(ui),
                    None if ui.world.contains_resource::<Replay>() => replay::hud(ui),
                    None => hud(ui),
                },
            )
            .mount(world, Layer::Hud);
        root().rebuild_on(|ui| ui.layout_key(), |_, _| diagnostics::banner()).mount(world, Layer::Banner);
    });
}

fn hud(ui: &UiContext) -> Element {
    let edge = ui.by_size(16.0, 9.0);
    let start = |column: Element| column.style(|node| node.align_items = AlignItems::Start);
    let end = |column: Element| column.style(|node| node.align_items = AlignItems::End);
    let across =
        |top: f32| column(ui.by_size(5.0, 3.0)).pin(0.0, top).centred().style(|node| node.width = percent(100));
    let uncovered = |ui: &UiContext| matches!(ui.get::<Pages>().top(), None | Some(Page::Chat));
    let in_view = move |ui: &UiContext| {
        uncovered(ui)
            || match ui.get::<Pages>().top() {
                Some(Page::Fallen) => ui.is_help_near(),
                Some(Page::Cards) => ui.scene.status.fighting,
                _ => false,
            }
    };
    // In a large window, the corner panels still fit beside a narrow page.
    let beside = move |ui: &UiContext| {
        in_view(ui) || !ui.canvas.is_compact() && matches!(ui.get::<Pages>().top(), Some(Page::Fallen | Page::Pause))
    };
    let no_page = |ui: &UiContext| ui.get::<Pages>().top().is_none();
    let connected = |ui: &UiContext| ui.connection().and_then(Connection::outage).is_none();
    let stats = if ui.canvas.is_compact() {
        end(column(6.0)).children([panels::stats(ui), controls::corner(ui)])
    } else {
        start(row(8.0)).children([controls::corner(ui), panels::stats(ui)])
    };
    // A small window needs this space for what heals.
    let bearings = row(8.0).when(|ui| !(ui.canvas.is_compact() && has_prompts(ui)));
    let bearings = bearings.style(|node| node.align_items = AlignItems::Stretch);
    cover().children([
        toasts::fade_from_black(),
        low_health::edges(ui),
        anchored::labels(ui).when(in_view),
        anchored::guidance(ui).when(uncovered),
        start(column(8.0)).pin(edge, edge).when(beside).children([
            panels::run(ui),
            boons::strip(),
            party::panel(),
            column(0.0).when(in_view).child(tutorial::panel(ui)),
        ]),
        end(column(ui.by_size(8.0, 6.0))).pin(-edge, edge).when(beside).children([
            stats,
            bearings.children([minimap::panel(ui), compass::panel(ui)]),
            row(0.0).when(|ui| !(ui.canvas.is_compact() && has_prompts(ui))).child(diagnostics::ping(ui)),
        ]),
        across(ui.by_size(9.0, 3.0)).when(move |ui| in_view(ui) && connected(ui)).children([
            panels::objective(ui),
            boss::panel(ui),
            panels::breath(ui),
            diagnostics::countdown(ui),
            diagnostics::panel(ui),
        ]),
        toasts::title_card().when(in_view),
        announcements::banner().when(in_view),
        across(-ui.by_size(36.0, 4.0)).when(no_page).children([
            party::waiting(ui),
            controls::party_prompt(),
            toasts::toasts(),
        ]),
        start(column(6.0)).pin(edge, -edge * 0.6).when(uncovered).children([chat::log(), controls::hint(ui)]),
        controls::buttons(ui).pin(-edge, -edge - 4.0).when(no_page),
        controls::joystick(ui),
    ])
}

/// Whether prompts may stand above the round buttons.
fn has_prompts(ui: &UiContext) -> bool {
    let status = &ui.scene.status;
    status.fighting || ui.scene.has_offer() || status.rations > 0 || status.kit.pack.contains(&potion())
}
