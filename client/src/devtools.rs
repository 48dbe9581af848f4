//! Tools that observe the game: bug reports, frame times, screenshots and the trace for tests.

mod frame_times;
mod recent_log;
mod report;
mod screenshot;
mod trace;

use bevy::prelude::*;
pub use recent_log::log_layer;

pub fn plugin(app: &mut App) {
    app.add_plugins((screenshot::plugin, trace::plugin, frame_times::plugin, recent_log::plugin, report::plugin));
}
