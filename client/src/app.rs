//! The game as a Bevy app: its screens, the order of a frame, and its plugins.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;

use crate::{
    autoplay, chart, citadel, frame_times, input, journal, link, palette, replay, scene, screenshot, settings, sound,
    trace, ui, words,
};

/// What fills the window. Pages such as the settings open on top of a screen.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Title,
    Playing,
}

/// The steps of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Devices become strokes and a stick.
    Read,
    /// Strokes work the menus, or become the hero's intent.
    Act,
    /// Intent goes to the server, and its news comes back.
    Link,
    /// The replica is copied to the stage.
    Stage,
    /// Entities are made to match the stage.
    Cast,
    /// Cues and notices become effects, sounds and pages.
    React,
    /// Everything on the stage moves.
    Animate,
    /// The HUD and the pages show the result.
    Show,
}

/// Set by Ctrl-C or SIGTERM.
#[derive(Resource)]
pub struct Interrupt(pub Arc<AtomicBool>);

/// The whole game. It needs Bevy's plugins, and the flags, settings and pack as resources.
pub fn plugin(app: &mut App) {
    use Step::*;
    app.init_state::<Screen>();
    app.configure_sets(Update, (Read, Act, Link, Stage, Cast, React, Animate, Show).chain());
    app.add_plugins((settings::plugin, words::plugin, palette::plugin, input::plugin, link::plugin, autoplay::plugin));
    app.add_plugins((chart::plugin, scene::plugin, ui::plugin, sound::plugin, screenshot::plugin, trace::plugin));
    app.add_plugins((citadel::plugin, frame_times::plugin, journal::plugin, replay::plugin));
    app.add_systems(Update, exit_on_interrupt.run_if(resource_exists::<Interrupt>));
}

fn exit_on_interrupt(interrupt: Res<Interrupt>, mut exit: MessageWriter<AppExit>) {
    if interrupt.0.load(Ordering::Relaxed) {
        exit.write(AppExit::Success);
    }
}
