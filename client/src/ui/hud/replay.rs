//! The HUD of a replay: the hero's panels, and the playback controls beside the room.

use bevy::prelude::*;
use hollow_shared::Ticks;

use super::{anchored, boons, boss, chat, controls, diagnostics, panels, party};
use crate::{
    config::Action,
    session::Replay,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover, row},
        page_stack::Pages,
        widgets::clock,
    },
};

/// Text that is read from the replay on every frame.
fn bound_text(
    read: impl Fn(&UiContext, &Replay) -> String + Send + Sync + 'static,
) -> impl Fn(&UiContext) -> String + Send + Sync {
    move |ui| ui.world.get_resource().map(|replay| read(ui, replay)).unwrap_or_default()
}

pub fn hud(ui: &UiContext) -> Element {
    let edge = ui.by_size(16.0, 9.0);
    let across = |top: f32| column(6.0).pin(0.0, top).centred().style(|node| node.width = percent(100));
    let corner = row(8.0).pin(-edge, edge).style(|node| node.align_items = AlignItems::Start);
    cover().when(|ui| ui.get::<Pages>().top().is_none()).children([
        anchored::labels(ui),
        column(8.0).pin(edge, edge).children([panels::run(ui), boons::strip(), party::panel()]),
        corner.children([
            controls::square(ui, Action::Pause, "gear"),
            column(8.0).children([panels::stats(ui), playback(ui)]),
        ]),
        across(ui.by_size(9.0, 3.0)).children([boss::panel(ui), panels::breath(ui), diagnostics::panel(ui)]),
        chat::log().pin(edge, -edge),
    ])
}

fn playback(ui: &UiContext) -> Element {
    let state = bound_text(|ui, replay| {
        let recording = replay.recording();
        let version = replay.recording().version();
        match replay.ending() {
            Some(Ok(ending)) => ui.i18n.try_tr(&format!("replay-{}", ending.key()), &[]).unwrap_or_default(),
            Some(Err(_)) if recording.is_of_this_build() => ui.tr("replay-differs"),
            Some(Err(_)) => ui.tr_with("replay-other-version", &[("version", &version)]),
            None if replay.is_stopped() => ui.tr("pause-title"),
            None => ui.tr_with("replay-place", &[("cell", &recording.cell()), ("seed", &recording.seed().0)]),
        }
    });
    let time = bound_text(|_, replay| {
        let shown = |ticks: Ticks| clock(ticks.seconds() as u32);
        format!("×{}  {} / {}", replay.speed(), shown(replay.played()), shown(replay.recording().length()))
    });
    let share = |ui: &UiContext| {
        let replay = ui.world.get_resource::<Replay>();
        replay.map_or(0.0, |replay| replay.played().0 as f32 / replay.recording().length().0.max(1) as f32)
    };
    let play = bound_text(|ui, replay| ui.tr(if replay.is_stopped() { "replay-play" } else { "replay-pause" }));
    let buttons = [(Action::Eat, "replay-slower"), (Action::Dash, "replay-faster"), (Action::Interact, "replay-again")];
    let buttons = buttons.map(|(action, key)| controls::chip(ui, action, ui.plain(ui.tr(key), 12.0)));
    let buttons = [controls::chip(ui, Action::Attack, ui.plain("", 12.0).bind_text(play))].into_iter().chain(buttons);
    ui.panel().width(ui.by_size(204.0, 184.0)).padding(10.0, 6.0).children([
        ui.eyebrow(&ui.tr("replay-title"), ui.palette.gold),
        ui.plain("", 12.0).wrapped(Justify::Left).bind_text(state),
        ui.text("", FontFace::Code, 12.0, ui.palette.gold).bind_text(time),
        ui.meter(4.0, [ui.palette.trim, ui.palette.gold], share),
        column(3.0).children(
            buttons.map(|button| {
                button.padding(8.0, 4.0).style(|node| node.justify_content = JustifyContent::SpaceBetween)
            }),
        ),
    ])
}
