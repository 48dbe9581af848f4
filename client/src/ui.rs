//! All that is drawn in 2D: the loading screen, the HUD and the pages. It also decides what each input event means.

mod bug_report;
mod dispatch;
mod exits;
mod hud;
mod interaction;
mod labels;
mod loading;
mod moderation;
mod pages;
mod party;
mod powers;
mod roads;
mod session_events;
#[cfg(all(test, feature = "host"))]
mod tests;
mod toolkit;

use bevy::prelude::*;
pub use bug_report::{ReportOutcome, ReportRequested};
pub use loading::Loading;
pub use pages::open_page_server;
#[cfg(test)]
pub use toolkit::context::FontFace;
pub use toolkit::{
    menu::Choice,
    page_stack::{Page, Pages},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((toolkit::plugin, dispatch::plugin, party::plugin, roads::plugin, session_events::plugin));
    app.add_plugins((loading::plugin, hud::plugin, bug_report::plugin, moderation::plugin, pages::plugin));
}
