//! `--autoplay`: the hero AI plays instead of the player.

use bevy::prelude::*;
use hollow_shared::{
    Seed, Ticks,
    brain::Pilot,
    combat::Input,
    protocol::{Notice, Request},
    replica::View,
    world::Direction,
};

use super::{connection::Connection, messages::NoticeReceived};
use crate::{
    config::{Flags, Moment},
    platform,
    state::Step,
};

/// How long the AI waits before it answers an overlay, so that a viewer can read it.
const ANSWER_DELAY: Ticks = Ticks::from_seconds(1.2);

/// The hero AI, and the request that it is waiting to send.
#[derive(Resource)]
pub struct Autoplay {
    pilot: Pilot,
    pending: Option<(Request, Ticks)>,
    /// The moment that `--screenshot` is waiting for.
    goal: Option<Moment>,
}

impl Autoplay {
    pub fn new(pilot: Pilot, goal: Option<Moment>) -> Autoplay {
        Autoplay { pilot, pending: None, goal }
    }

    pub fn input(&mut self, view: &View) -> Input {
        if let Some((_, waited)) = &mut self.pending {
            waited.0 += 1;
            return Input::default();
        }
        let status = view.status();
        if self.goal == Some(Moment::Start) || self.goal == Some(Moment::Death) && (status.held || status.is_fallen()) {
            return Input::default();
        }
        let input = self.pilot.input(view);
        self.pending = self.pilot.take_request().map(|request| (request, Ticks::ZERO));
        input
    }

    pub fn is_finished(&self) -> bool {
        self.pilot.is_finished()
    }

    /// `Some` while the AI waits to pick a card or a boon. It holds the exit that the AI will take, if any.
    pub fn choice(&self) -> Option<Option<Direction>> {
        match self.pending {
            Some((Request::Pick { exit, .. } | Request::Draft { exit, .. }, _)) => Some(exit),
            _ => None,
        }
    }
}

pub fn plugin(app: &mut App) {
    let flags = app.world().resource::<Flags>();
    if !flags.is_unattended() || flags.watches() {
        return;
    }
    let pilot = match flags.route.as_slice() {
        [] => Pilot::exploring(Seed(flags.seed.unwrap_or_default())),
        route => Pilot::along(route.iter().copied()),
    };
    app.insert_resource(Autoplay::new(pilot, flags.when));
    app.add_systems(Update, send_requests.in_set(Step::React));
}

fn send_requests(
    mut autoplay: ResMut<Autoplay>,
    mut connection: If<ResMut<Connection>>,
    mut notices: MessageReader<NoticeReceived>,
    mut exit: MessageWriter<AppExit>,
) {
    if notices.read().filter(|notice| matches!(notice.0, Notice::Welcome(_))).count() > 0 {
        autoplay.pilot.rejoin();
        autoplay.pending = None;
    }
    if let Some(blocked) = autoplay.pilot.blocked() {
        platform::report_fatal(&format!("cannot follow the route: {blocked}"));
        exit.write(AppExit::error());
    }
    if autoplay.is_finished() && autoplay.goal.is_some_and(|goal| goal != Moment::Start) {
        eprintln!("hollow-spiral: the route ended before the moment for the screenshot came");
        exit.write(AppExit::error());
    }
    if autoplay.goal == Some(Moment::Clear) && autoplay.choice().is_some() {
        return;
    }
    if let Some((request, _)) =
        autoplay.pending.take_if(|(request, waited)| *waited >= ANSWER_DELAY || *request == Request::Eat)
    {
        connection.request(request);
    }
}
