//! Shows the state of the connection and the frame rate: the ping, a coming stop, the reconnecting banner, and the F3 panel.

use bevy::prelude::*;

use super::controls;
use crate::{
    config::{Action, Quality},
    session::{self, Connection, GameSetup},
    state::Step,
    ui::{
        labels::failure_keys,
        moderation::Moderation,
        toolkit::{
            context::UiContext,
            element::{Element, column, cover, row},
            page_stack::Pages,
            widgets::clock,
        },
    },
};

/// Seconds over which the frame rate is counted.
const SAMPLE_SECONDS: f32 = 0.5;
const SLOW_FRAME_RATE: f32 = 10.0;

#[derive(Resource, Default)]
pub struct Diagnostics {
    pub shown: bool,
    frame_rate: f32,
    /// The frames and the seconds since the frame rate was last computed.
    sample: (f32, f32),
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Diagnostics>().add_systems(Update, count_frames.in_set(Step::React));
}

fn count_frames(mut diagnostics: ResMut<Diagnostics>, time: Res<Time<Real>>) {
    let frames = diagnostics.sample.0 + 1.0;
    let seconds = diagnostics.sample.1 + time.delta_secs();
    diagnostics.sample = (frames, seconds);
    if seconds >= SAMPLE_SECONDS {
        diagnostics.frame_rate = frames / seconds;
        diagnostics.sample = (0.0, 0.0);
    }
}

fn milliseconds(ui: &UiContext) -> u128 {
    ui.connection().map_or(0, |connection| connection.session.ping().as_millis())
}

/// Packets are read once a frame, so slow frames lengthen the ping as a bad network does.
fn warning(ui: &UiContext) -> String {
    let is_slow = ui.get::<Diagnostics>().frame_rate < SLOW_FRAME_RATE && ui.settings.quality() == Quality::High;
    format!("⚠ {}", ui.tr(if is_slow { "net-slow-frames" } else { "net-poor" }))
}

pub fn ping(ui: &UiContext) -> Element {
    let poor = |ui: &UiContext| ui.connection().is_some_and(|connection| connection.session.is_poor());
    let badge = row(5.0).padding(7.0, 2.0).fill(ui.palette.panel.with_alpha(0.85));
    let is_joined = |ui: &UiContext| matches!(ui.world.get_resource(), Some(GameSetup::Join(_)));
    badge.when(move |ui| is_joined(ui) && ui.connection().and_then(Connection::outage).is_none()).children([
        ui.strong("", 12.0).bind_text(warning).coloured(ui.palette.ember).when(poor),
        ui.icon("signal", 16.0),
        ui.muted("", 12.0).bind_text(|ui| ui.tr_with("unit-milliseconds", &[("count", &milliseconds(ui))])),
    ])
}

pub fn countdown(ui: &UiContext) -> Element {
    let text = ui.strong("", 13.0).coloured(ui.palette.gold).bind_text(|ui| {
        let left = ui.get::<Moderation>().stops_at.unwrap_or_default() - ui.get::<Time<Real>>().elapsed_secs_f64();
        ui.tr_with("moderation-countdown", &[("time", &clock(left.ceil() as u32))])
    });
    ui.panel().padding(12.0, 4.0).when(|ui| ui.get::<Moderation>().stops_at.is_some()).child(text)
}

pub fn panel(ui: &UiContext) -> Element {
    let text = ui.plain("", 13.0).bind_text(|ui| {
        let seed = session::replica(ui.world).and_then(|replica| replica.welcome()).map_or(0, |welcome| welcome.seed.0);
        let cell = ui.scene.room.cell;
        let tick = ui.scene.time as u64;
        let rate = ui.get::<Diagnostics>().frame_rate.round();
        let place = ui.tr_with("net-place", &[("cell", &cell), ("seed", &seed), ("tick", &tick)]);
        place
            + "\n"
            + &ui.tr_with(
                "net-pace",
                &[("ping", &milliseconds(ui)), ("rate", &rate), ("version", &env!("CARGO_PKG_VERSION"))],
            )
    });
    ui.panel().when(|ui| ui.get::<Diagnostics>().shown).child(text)
}

/// Says that the game is reconnecting, why, and how to leave. It is drawn over every page.
pub fn banner() -> Element {
    let cut = |ui: &UiContext| {
        let failure = ui.connection()?.outage()?;
        Some(if ui.get::<Moderation>().is_hero_changing { "moderation-changing" } else { failure_keys(failure).0 })
    };
    cover().rebuild_on(cut, |ui, cause| {
        let Some(cause) = cause else { return Element::default() };
        let lines =
            [ui.strong(ui.tr("net-reconnecting"), 17.0), ui.muted(ui.tr(cause), 14.0), ui.progress_line().animated()];
        let leave = controls::chip(ui, Action::Pause, ui.plain(ui.tr("net-stop-waiting"), 12.0));
        let leave = leave.when(|ui| ui.get::<Pages>().top().is_none());
        let panel = ui.panel().fill(ui.palette.panel).padding(24.0, 10.0).centred().children(lines).child(leave);
        column(0.0).centred().style(|node| node.top = px(ui.by_size(14.0, 7.0))).child(panel)
    })
}
