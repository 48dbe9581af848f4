//! Keeps the profile's history up to date with the game in progress.

use bevy::prelude::*;

use super::{connection::Connection, messages::NoticeReceived, setup::GameSetup};
use crate::{
    config::{Destination, LastGame, Settings},
    state::Step,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, record.in_set(Step::React).run_if(on_message::<NoticeReceived>));
}

fn record(connection: If<Res<Connection>>, setup: If<Res<GameSetup>>, mut settings: ResMut<Settings>) {
    let Some((welcome, view)) = connection.session.replica().welcome().zip(connection.view()) else { return };
    let (destination, title) = match &**setup {
        GameSetup::Join(login) => (Destination::Server(login.address.clone()), welcome.server.clone()),
        // A world outside the profile, which a flag has opened, is not in the list of worlds.
        GameSetup::Solo { world, .. } | GameSetup::Host { world, .. } => {
            let folder = world.file_name().filter(|_| world.parent() == Some(&settings.worlds()));
            let Some(folder) = folder.and_then(|name| name.to_str()) else { return };
            (Destination::World(folder.to_owned()), String::new())
        }
    };
    let known = settings.history.get(&destination);
    let known_depth = known.filter(|game| game.hero == welcome.name).and_then(|game| game.depth);
    let game = LastGame { hero: welcome.name.clone(), depth: known_depth.max(Some(view.run().deepest.0)), title };
    if known != Some(&game) || settings.history.latest.as_ref() != Some(&destination) {
        settings.history.record(destination, game);
    }
}
