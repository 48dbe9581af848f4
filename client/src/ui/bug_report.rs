//! Asks for a bug report, and shows a toast that says where it went. The toast lies over every screen and page.

use std::path::PathBuf;

use bevy::prelude::*;

use super::toolkit::{
    Layer,
    context::UiContext,
    element::{Element, column, cover, row},
};
use crate::platform::IS_BROWSER;

/// Long enough to read a path.
const SECONDS: f64 = 10.0;

/// The player has asked for a bug report.
#[derive(Event)]
pub struct ReportRequested;

/// The result of the latest bug report: its folder, or why it could not be saved.
#[derive(Resource)]
pub struct ReportOutcome {
    pub outcome: Result<PathBuf, String>,
    /// When it was saved, in real seconds since launch.
    pub at: f64,
}

/// Asks for a bug report, and lets it be written at once, while the game is as the player sees it.
pub fn request_report(world: &mut World) {
    world.trigger(ReportRequested);
    world.flush();
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |world: &mut World| {
        let fresh = |ui: &UiContext| {
            let now = ui.get::<Time<Real>>().elapsed_secs_f64();
            let reported = ui.world.get_resource::<ReportOutcome>().filter(|reported| now - reported.at < SECONDS)?;
            Some((reported.outcome.clone().map(|folder| folder.display().to_string()), ui.layout_key()))
        };
        let toast =
            |ui: &UiContext, fresh: Option<_>| fresh.map_or_else(Element::default, |(outcome, _)| toast(ui, outcome));
        cover()
            .style(|node| node.justify_content = JustifyContent::End)
            .rebuild_on(fresh, toast)
            .mount(world, Layer::Banner);
    });
}

fn toast(ui: &UiContext, outcome: Result<String, String>) -> Element {
    let (icon, key, detail) = match outcome {
        Ok(file) if IS_BROWSER => ("map", "report-downloaded", file),
        Ok(folder) => ("map", "report-saved", folder),
        Err(cause) => ("skull", "report-failed", cause),
    };
    let panel = ui.panel().fill(ui.palette.panel).padding(16.0, 8.0).centred().style(|node| node.max_width = px(620));
    column(0.0).centred().padding(0.0, ui.by_size(44.0, 30.0)).child(panel.children([
        row(8.0).children([ui.icon(icon, 16.0), ui.strong(ui.tr(key), 14.0)]),
        ui.plain(detail.replace(char::is_control, " "), 13.0).wrapped(Justify::Center),
    ]))
}
