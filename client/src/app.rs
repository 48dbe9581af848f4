//! The top layer: puts the game's plugins together, lowest layer first.

mod executor;
pub mod graphics;
#[cfg_attr(target_family = "wasm", path = "app/launch_in_browser.rs")]
pub mod launch;
#[cfg(not(target_family = "wasm"))]
mod machine_check;
mod startup;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;

use crate::{assets, audio, config, devtools, input, scene, session, state, ui};

/// Set by Ctrl-C or SIGTERM, to make the game exit.
#[derive(Resource)]
pub struct Interrupt(pub Arc<AtomicBool>);

/// The whole game. Add Bevy's plugins first, and insert the flags, the settings and the pack as resources.
pub fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, config::plugin, assets::plugin, session::plugin));
    app.add_plugins((input::plugin, scene::plugin, ui::plugin, audio::plugin, devtools::plugin, startup::plugin));
    app.add_systems(Update, exit_on_interrupt.run_if(resource_exists::<Interrupt>));
    app.add_plugins(executor::plugin);
}

fn exit_on_interrupt(interrupt: Res<Interrupt>, mut exit: MessageWriter<AppExit>) {
    if interrupt.0.load(Ordering::Relaxed) {
        exit.write(AppExit::Success);
    }
}
