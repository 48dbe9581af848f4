//! The line to a world: starting the embedded server, joining, passing intent and news, and leaving.

use std::{
    net::{Ipv6Addr, SocketAddr},
    path::PathBuf,
    thread,
};

use bevy::prelude::*;
use bevy_renet::{RenetClient, RenetClientPlugin};
use crossbeam_channel::Receiver;
use hollow_server::{
    Host, HostOptions,
    net::{Dial, Failure, Session, SessionState, connection_config},
};
use hollow_shared::{
    combat::{Cue, Input},
    protocol::{Notice, Request},
    replica::{Replica, View},
};

use crate::{
    app::{Screen, Step},
    autoplay::Autoplay,
    citadel::Watching,
    flags::Flags,
    input::Intent,
    journal::Journal,
    replay::Replay,
    scene::Director,
    settings::Settings,
    ui::{Page, Pages},
};

/// How old a saga's cue may be, in ticks, and still be shown. It is less where the clock runs fast, or effects would pile up.
const FRESH_TICKS: f64 = 24.0;

/// A game to start. The latest one stays as a resource, so that it can be tried again.
#[derive(Resource, Clone)]
pub enum Plan {
    Solo { world: PathBuf, seed: Option<u64>, speed: u32 },
    Host { world: PathBuf, seed: Option<u64>, port: Option<u16>, password: Option<String> },
    Join(Login),
}

/// Where to join, and with what.
#[derive(Clone, Default)]
pub struct Login {
    pub address: String,
    pub password: Option<String>,
    pub recovery_code: Option<String>,
    /// The fingerprint of a changed certificate that the player has accepted.
    pub trust: Option<String>,
}

/// Why the latest game ended, or never began.
#[derive(Resource)]
pub enum Trouble {
    Link(Failure),
    World(hollow_server::Error),
}

/// The connection, while there is one.
#[derive(Resource)]
pub struct Link {
    // Declared first, so that it says goodbye before the host stops.
    pub session: Session,
    pub host: Option<Host>,
}

impl Link {
    pub fn view(&self) -> Option<&View> {
        self.session.replica().view()
    }

    /// Players on the embedded server, other than this one.
    pub fn guests(&self) -> usize {
        self.host.as_ref().map_or(0, |host| host.players().saturating_sub(1))
    }

    /// Why the line is down, while the session tries to get it back.
    pub fn outage(&self) -> Option<&Failure> {
        match self.session.state() {
            SessionState::Reconnecting(failure) => Some(failure),
            _ => None,
        }
    }

    /// How many times faster than real time the world's clock runs.
    pub fn speed(&self) -> f32 {
        self.session.replica().welcome().map_or(1.0, |welcome| welcome.speed)
    }

    pub fn request(&mut self, request: Request) {
        self.session.replica_mut().request(request);
    }
}

/// Something that the server said this frame.
#[derive(Message, Deref)]
pub struct Heard(pub Notice);

/// Something that happened on screen this frame.
#[derive(Message, Deref)]
pub struct Cued(pub Cue);

/// The embedded server, while it opens its world on another thread.
#[derive(Resource)]
struct Opening(Receiver<Result<Host, hollow_server::Error>>);

pub fn plugin(app: &mut App) {
    app.add_plugins(RenetClientPlugin).add_message::<Heard>().add_message::<Cued>();
    let frame = (finish_opening.run_if(resource_exists::<Opening>), exchange, follow_session).chain();
    app.add_systems(Update, frame.in_set(Step::Link));
    app.add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

/// The embedded server that a plan needs, if it needs one.
pub fn host_options(plan: &Plan) -> Option<HostOptions> {
    let (Plan::Solo { world, seed, .. } | Plan::Host { world, seed, .. }) = plan else { return None };
    let mut options = HostOptions::new(world.clone());
    options.seed = *seed;
    options.migrate = true;
    if let Plan::Solo { speed, .. } = plan {
        (options.solo, options.speed) = (true, *speed);
    }
    if let Plan::Host { port, password, .. } = plan {
        options.listen = port.map(|port| SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)));
        options.password.clone_from(password);
    }
    Some(options)
}

/// Starts a game, without blocking.
pub fn begin(world: &mut World, plan: Plan) {
    let Some(options) = host_options(&plan) else { return join(world, plan, None) };
    let (done, opening) = crossbeam_channel::bounded(1);
    thread::spawn(move || done.send(Host::start(options)).is_ok());
    world.insert_resource(Opening(opening));
    world.insert_resource(plan);
    world.resource_mut::<Pages>().open(Page::Connecting);
}

/// Dials the world of a plan, whose embedded server is already running.
pub fn join(world: &mut World, plan: Plan, host: Option<Host>) {
    let settings = world.resource::<Settings>();
    let (name, profile) = (settings.name().clone(), settings.profile().to_owned());
    let dial = match (&plan, &host) {
        (Plan::Join(Login { address, password, recovery_code, trust }), _) => {
            let mut dial = Dial::new(address, name, profile);
            (dial.password, dial.recovery_code, dial.trust) = (password.clone(), recovery_code.clone(), trust.clone());
            dial
        }
        (_, Some(host)) => host.dial(name, profile),
        (_, None) => return,
    };
    world.insert_resource(RenetClient::new(connection_config()));
    let mut session = Session::open(dial);
    if world.resource::<Watching>().0 {
        session.watch(true);
    }
    world.insert_resource(Link { session, host });
    world.insert_resource(plan);
    world.resource_mut::<Pages>().open(Page::Connecting);
}

/// The game on show, whether it is live or recorded.
pub fn replica(world: &World) -> Option<&Replica> {
    let live = world.get_resource::<Link>().map(|link| link.session.replica());
    live.or_else(|| world.get_resource().map(Replay::replica))
}

/// Asks the server for something, if there is one to ask.
pub fn request(world: &mut World, request: Request) {
    if let Some(mut link) = world.get_resource_mut::<Link>() {
        link.request(request);
    }
}

/// Ends the game, or the attempt at one, and goes back to the menus.
pub fn leave(world: &mut World) {
    let saved = hang_up(world);
    if *world.resource::<State<Screen>>() == Screen::Playing {
        world.resource_mut::<NextState<Screen>>().set(Screen::Title);
        world.resource_mut::<Pages>().only(Page::Title);
    }
    world.resource_mut::<Pages>().close(Page::Connecting);
    if let Err(error) = saved {
        fail(world, Trouble::World(error));
    }
}

fn hang_up(world: &mut World) -> Result<(), hollow_server::Error> {
    world.remove_resource::<Opening>();
    world.remove_resource::<Replay>();
    world.remove_resource::<RenetClient>();
    let Some(Link { session, host }) = world.remove_resource::<Link>() else { return Ok(()) };
    drop(session);
    host.map_or(Ok(()), Host::stop)
}

fn fail(world: &mut World, trouble: Trouble) {
    let (reason, status) = match &trouble {
        Trouble::Link(failure @ Failure::BadAddress) => (failure.to_string(), 2),
        Trouble::Link(failure) => (failure.to_string(), 1),
        Trouble::World(error) => (error.to_string(), error.exit_status()),
    };
    world.resource::<Journal>().note(&reason);
    if world.resource::<Flags>().is_unattended() {
        eprintln!("hollow-spiral: {reason}");
        world.write_message(AppExit::from_code(status));
    }
    world.insert_resource(trouble);
    leave(world);
    world.resource_mut::<Pages>().open(Page::Trouble);
}

fn finish_opening(world: &mut World) {
    let Ok(opened) = world.resource::<Opening>().0.try_recv() else { return };
    world.remove_resource::<Opening>();
    match opened {
        Ok(host) => join(world, world.resource::<Plan>().clone(), Some(host)),
        Err(error) => fail(world, Trouble::World(error)),
    }
}

/// Runs the game's clock on real time, which no slow frame or hit-stop bends.
fn exchange(
    mut link: If<ResMut<Link>>,
    mut renet: If<ResMut<RenetClient>>,
    time: Res<Time<Real>>,
    mut intent: ResMut<Intent>,
    mut autoplay: Option<ResMut<Autoplay>>,
    (watching, director): (Res<Watching>, Res<Director>),
    (mut heard, mut cued): (MessageWriter<Heard>, MessageWriter<Cued>),
) {
    let notices = link.session.update(&mut renet, time.delta(), |view: &View| match &mut autoplay {
        _ if watching.0 => Input::default(),
        Some(autoplay) => autoplay.input(view),
        None => intent.input(view),
    });
    heard.write_batch(notices.into_iter().map(Heard));
    let (own, saga) = (link.session.replica_mut().take_cues(), link.session.theatre_mut().take_cues());
    let oldest = link.session.theatre().shown() - FRESH_TICKS / f64::from(link.speed().sqrt());
    let saga = saga.into_iter().filter(|cue| director.shows_the_front() && cue.tick.0 as f64 >= oldest);
    cued.write_batch(if watching.0 { saga.collect() } else { own }.into_iter().map(Cued));
}

fn follow_session(world: &mut World) {
    let Some(link) = world.get_resource::<Link>() else { return };
    if let SessionState::Ended(failure) = link.session.state() {
        return fail(world, Trouble::Link(failure.clone()));
    }
    if link.host.as_ref().is_some_and(Host::has_stopped) {
        return leave(world);
    }
    if link.view().is_none() || *world.resource::<State<Screen>>() == Screen::Playing {
        return;
    }
    let migrated = link.host.as_ref().is_some_and(|host| host.migrated().is_some());
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    world.resource_mut::<Pages>().clear();
    match world.resource::<Plan>().clone() {
        Plan::Host { .. } => world.resource_mut::<Pages>().open(Page::Share),
        Plan::Join(Login { address, password, .. }) => {
            world.resource_mut::<Settings>().remember_server(&address);
            // A code and a leave to trust are each good for one login.
            world.insert_resource(Plan::Join(Login { address, password, ..default() }));
        }
        Plan::Solo { .. } => {}
    }
    if migrated && !world.resource::<Flags>().is_unattended() {
        world.resource_mut::<Pages>().open(Page::Migrated);
    }
}

fn save_on_exit(world: &mut World) {
    if let Err(error) = hang_up(world) {
        eprintln!("hollow-spiral: {error}");
        world.write_message(AppExit::from_code(error.exit_status()));
    }
}
