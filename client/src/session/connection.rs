//! The connection to a world, which sends the player's intent and receives notices and cues on every frame.

use bevy::prelude::*;
use bevy_renet::RenetClient;
use hollow_net::client::{Failure, Session, SessionState};
use hollow_shared::{combat::Input, protocol::Request, replica::View};

use super::{
    autoplay::Autoplay,
    host::Host,
    intent::Intent,
    messages::{CueReceived, NoticeReceived, SagaCueReceived},
    spectating::Spectating,
};

/// How old a saga's cue may be, in ticks, and still be shown. The limit is lower when the clock runs fast, so that
/// effects do not pile up.
const MAX_CUE_AGE_TICKS: f64 = 24.0;

/// The connection to a world. The resource exists only while there is one.
#[derive(Resource)]
pub struct Connection {
    // Declared before `host`, so that it is dropped, and disconnects, before the embedded server stops.
    pub session: Session,
    pub host: Option<Host>,
}

impl Connection {
    pub fn view(&self) -> Option<&View> {
        self.session.replica().view()
    }

    /// Players on the embedded server, other than this one.
    pub fn guests(&self) -> usize {
        self.host.as_ref().map_or(0, |host| host.players().saturating_sub(1))
    }

    /// Why the connection was lost, while the session is reconnecting.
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

/// Sends a request to the server. Does nothing if there is no connection.
pub fn request(world: &mut World, request: Request) {
    if let Some(mut connection) = world.get_resource_mut::<Connection>() {
        connection.request(request);
    }
}

/// Runs the game's clock on real time, so that a slow frame or a hit-stop does not slow the game.
pub(super) fn exchange(
    mut connection: If<ResMut<Connection>>,
    mut renet: If<ResMut<RenetClient>>,
    time: Res<Time<Real>>,
    mut intent: ResMut<Intent>,
    mut autoplay: Option<ResMut<Autoplay>>,
    watching: Res<Spectating>,
    (mut notices, mut cues, mut saga_cues): (
        MessageWriter<NoticeReceived>,
        MessageWriter<CueReceived>,
        MessageWriter<SagaCueReceived>,
    ),
) {
    let received = connection.session.update(&mut renet, time.delta(), |view: &View| match &mut autoplay {
        _ if watching.0 => Input::default(),
        Some(autoplay) => autoplay.input(view),
        None => intent.input(view),
    });
    notices.write_batch(received.into_iter().map(NoticeReceived));

    // Both queues are emptied, so that the one that is not shown does not grow.
    let own = connection.session.replica_mut().take_cues();
    let saga = connection.session.saga_replica_mut().take_cues();
    if watching.0 {
        let oldest = connection.session.saga_replica().shown()
            - MAX_CUE_AGE_TICKS / f64::from((connection.speed() * f32::from(connection.session.saga_speed())).sqrt());
        saga_cues.write_batch(saga.into_iter().filter(|cue| cue.tick.0 as f64 >= oldest).map(SagaCueReceived));
    } else {
        cues.write_batch(own.into_iter().map(CueReceived));
    }
}
