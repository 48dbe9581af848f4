//! The game in progress, whether it is on a server, on the embedded server or in a recording. It takes the player's
//! [`Intent`], and reports through messages and [`SessionEvent`]s. It knows nothing of the scene or the UI.

mod autoplay;
mod connection;
#[cfg(target_family = "wasm")]
#[path = "session/browser/connector.rs"]
mod connector;
mod history;
#[cfg_attr(target_family = "wasm", path = "session/browser/host.rs")]
#[cfg_attr(all(not(target_family = "wasm"), not(feature = "host")), path = "session/no_host.rs")]
pub mod host;
mod intent;
mod job;
mod lifecycle;
mod messages;
mod replay;
#[cfg_attr(target_family = "wasm", path = "session/browser/saved_worlds.rs")]
pub mod saved_worlds;
mod setup;
mod spectating;
#[cfg_attr(target_family = "wasm", path = "session/browser/world_files.rs")]
pub mod world_files;
mod world_map;

pub use autoplay::Autoplay;
use bevy::prelude::*;
use bevy_renet::RenetClientPlugin;
pub use connection::{Connection, request};
use hollow_shared::replica::Replica;
pub use intent::Intent;
pub use job::Job;
pub use lifecycle::{Dismissal, Recovery, SessionError, begin, begin_replay, join, leave, recover_and_begin};
pub use messages::{CueReceived, NoticeReceived, SagaCueReceived, SessionEvent};
pub use replay::Replay;
pub use setup::{GameSetup, Login, SavedWorld, WorldFile};
pub use spectating::{Spectating, watch};
pub use world_map::WorldMap;

use crate::state::Step;

pub fn plugin(app: &mut App) {
    app.add_plugins(RenetClientPlugin).init_resource::<Intent>();
    app.add_message::<NoticeReceived>().add_message::<CueReceived>().add_message::<SagaCueReceived>();
    let finish_opening = lifecycle::finish_opening.run_if(resource_exists::<lifecycle::Opening>);
    let frame = (finish_opening, connection::exchange, lifecycle::follow_session).chain();
    app.add_systems(Update, frame.in_set(Step::Network));
    app.add_systems(Last, lifecycle::save_on_exit.run_if(on_message::<AppExit>));
    app.add_plugins((autoplay::plugin, history::plugin, world_map::plugin, spectating::plugin, replay::plugin));
}

/// The replica of the current game, whether it is live or a replay.
pub fn replica(world: &World) -> Option<&Replica> {
    let live = world.get_resource::<Connection>().map(|connection| connection.session.replica());
    live.or_else(|| world.get_resource().map(Replay::replica))
}
