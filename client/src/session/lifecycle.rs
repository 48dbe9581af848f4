//! Starts and ends games: opens the player's own world, logs in, notices the first room or a failure, and leaves.

use std::fmt;

use bevy::prelude::*;
use bevy_renet::RenetClient;
use hollow_common::Error;
use hollow_net::{
    client::{Dial, Failure, SessionState},
    wire::channels::connection_config,
};
use hollow_shared::protocol::moderation::ModerationNews;

use super::{
    connection::Connection,
    host::{self, Host},
    job::Job,
    messages::SessionEvent,
    replay::Replay,
    setup::{GameSetup, Login},
    spectating::Spectating,
};
use crate::{
    config::{Flags, Settings},
    platform,
    state::Screen,
};

/// Why the latest game ended, or never began.
#[derive(Resource)]
pub enum SessionError {
    Connection(Failure),
    World(Error),
}

impl SessionError {
    fn exit_status(&self) -> u8 {
        match self {
            SessionError::Connection(Failure::BadAddress) => 2,
            SessionError::Connection(_) => 1,
            SessionError::World(error) => error.exit_status(),
        }
    }
}

impl fmt::Display for SessionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SessionError::Connection(failure) => failure.fmt(f),
            SessionError::World(error) => error.fmt(f),
        }
    }
}

/// What the server said of the kick, the ban or the deletion that ended the latest game.
#[derive(Resource)]
pub struct Dismissal(pub Option<ModerationNews>);

/// Exists while the player's own world is being opened.
#[derive(Resource)]
pub(super) struct Opening(Job<(Option<Host>, Option<bool>)>);

/// Exists if the current world was recovered from damage as it opened.
#[derive(Resource)]
pub struct Recovery {
    /// Whether the world still has all that its players were told.
    pub is_complete: bool,
}

/// Starts a game, without blocking.
pub fn begin(world: &mut World, setup: GameSetup) {
    open(world, setup, false);
}

/// Rebuilds a damaged world of the player's own from its backups and journal, and then starts the game.
pub fn recover_and_begin(world: &mut World, setup: GameSetup) {
    open(world, setup, true);
}

fn open(world: &mut World, setup: GameSetup, recover: bool) {
    if setup.own_world().is_none() {
        return join(world, setup, None);
    }
    world.insert_resource(setup.clone());
    world.insert_resource(Opening(host::open(setup, recover)));
    world.trigger(SessionEvent::Connecting);
}

/// Logs in to a world. For the player's own world, `host` is its embedded server, which is already running.
pub fn join(world: &mut World, setup: GameSetup, host: Option<Host>) {
    let settings = world.resource::<Settings>();
    let name = settings.name().clone();
    let profile = settings.profile().to_owned();
    let mut session = match (&setup, &host) {
        (GameSetup::Join(Login { address, password, recovery_code, trust }), _) => {
            world.trigger(SessionEvent::Dialling { address: address.clone() });
            let mut dial = Dial::new(address, name, profile);
            dial.password = password.clone();
            dial.recovery_code = recovery_code.clone();
            dial.trust = trust.clone();
            #[cfg(target_family = "wasm")]
            let open = super::connector::open;
            #[cfg(not(target_family = "wasm"))]
            let open = hollow_net::client::Session::open;
            open(dial)
        }
        (_, Some(host)) => host::connect(host, name, profile),
        (_, None) => return,
    };
    world.insert_resource(RenetClient::new(connection_config()));
    if world.resource::<Spectating>().0 {
        session.watch(true);
    }
    world.insert_resource(Connection { session, host });
    world.insert_resource(setup);
    world.trigger(SessionEvent::Connecting);
}

/// Starts to play back a recorded fight.
pub fn begin_replay(world: &mut World, replay: Replay) {
    world.insert_resource(replay);
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    world.trigger(SessionEvent::Started { hosting: false, migrated: false, recovered: false });
}

/// Ends the game, or the attempt to start one, and goes back to the title screen.
pub fn leave(world: &mut World) {
    let saved = disconnect(world);
    let was_playing = *world.resource::<State<Screen>>() == Screen::Playing;
    if was_playing {
        world.resource_mut::<NextState<Screen>>().set(Screen::Title);
    }
    world.trigger(SessionEvent::Ended { was_playing });
    if let Err(error) = saved {
        fail(world, SessionError::World(error));
    }
}

/// Closes the connection and stops the embedded server. Fails if that server could not save its world.
fn disconnect(world: &mut World) -> Result<(), Error> {
    world.remove_resource::<Opening>();
    world.remove_resource::<Replay>();
    world.remove_resource::<Recovery>();
    world.remove_resource::<RenetClient>();
    let Some(Connection { session, host }) = world.remove_resource::<Connection>() else { return Ok(()) };
    drop(session);
    host.map_or(Ok(()), Host::stop)
}

fn fail(world: &mut World, error: SessionError) {
    let reason = error.to_string();
    if world.resource::<Flags>().is_unattended() {
        platform::report_fatal(&reason);
        world.write_message(AppExit::from_code(error.exit_status()));
    }
    world.insert_resource(error);
    leave(world);
    world.trigger(SessionEvent::Failed { reason });
}

pub(super) fn finish_opening(world: &mut World) {
    let Some(opened) = world.resource_mut::<Opening>().0.poll() else { return };
    world.remove_resource::<Opening>();
    match opened {
        Ok((host, recovery)) => {
            if let Some(is_complete) = recovery {
                world.insert_resource(Recovery { is_complete });
            }
            join(world, world.resource::<GameSetup>().clone(), host);
        }
        Err(error) => fail(world, SessionError::World(error)),
    }
}

/// Shows the game once its first room has arrived, and ends it when the session or the embedded server has ended.
pub(super) fn follow_session(world: &mut World) {
    let Some(connection) = world.get_resource::<Connection>() else { return };
    if let SessionState::Ended(failure) = connection.session.state() {
        let error = SessionError::Connection(failure.clone());
        world.insert_resource(Dismissal(connection.session.dismissal().cloned()));
        return fail(world, error);
    }
    if connection.host.as_ref().is_some_and(Host::has_stopped) {
        return leave(world);
    }
    if connection.view().is_none() || *world.resource::<State<Screen>>() == Screen::Playing {
        return;
    }

    let migrated = connection.host.as_ref().is_some_and(|host| host.migrated().is_some());
    let hosting = matches!(world.resource::<GameSetup>(), GameSetup::Host { .. });
    let recovered = world.contains_resource::<Recovery>();
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    if let GameSetup::Join(Login { address, password, .. }) = world.resource::<GameSetup>().clone() {
        world.resource_mut::<Settings>().remember_server(&address);
        // The recovery code and the accepted fingerprint are cleared after one login.
        world.insert_resource(GameSetup::Join(Login { address, password, ..default() }));
    }
    world.trigger(SessionEvent::Started { hosting, migrated, recovered });
}

pub(super) fn save_on_exit(world: &mut World) {
    if let Err(error) = disconnect(world) {
        eprintln!("hollow-spiral: {error}");
        world.write_message(AppExit::from_code(error.exit_status()));
    }
}
