//! Leaves the loading screen for the title, or for the game that the flags asked for.

use bevy::prelude::*;

use crate::{
    assets::Pack,
    config::{Flags, Moment},
    session::{self, GameSetup, Replay, host::Host},
    state::{Screen, Step},
    ui::{self, Loading, Page, Pages},
};

/// The solo world that `--seed`, `--speed` or `--watch` opens when no `--world` is given.
pub const DEFAULT_WORLD: &str = "Vault";

/// The game that the flags asked for. It starts as soon as loading ends.
#[derive(Resource)]
pub enum StartupGame {
    World(GameSetup, Option<Box<Host>>),
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a link cannot name a file"))]
    Replay(Box<Replay>),
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, finish_loading.in_set(Step::React).run_if(in_state(Screen::Loading)));
}

fn finish_loading(world: &mut World) {
    let flags = world.resource::<Flags>();
    if !world.resource::<Loading>().is_drawn() || flags.when == Some(Moment::Loading) {
        return;
    }
    let warn = !world.resource::<Pack>().broken().is_empty() && !flags.is_unattended();
    world.resource_mut::<NextState<Screen>>().set(Screen::Title);
    world.resource_mut::<Pages>().only(Page::Title);
    match world.remove_resource::<StartupGame>() {
        Some(StartupGame::World(setup, Some(host))) => session::join(world, setup, Some(*host)),
        Some(StartupGame::World(setup, None)) => session::begin(world, setup),
        Some(StartupGame::Replay(replay)) => session::begin_replay(world, *replay),
        None if warn => world.resource_mut::<Pages>().open(Page::BrokenPack),
        None => ui::open_page_server(world),
    }
}
