//! `--autoplay`: the hero AI takes the player's place at the controls.

use bevy::prelude::*;
use hollow_shared::{
    Seed, Ticks,
    brain::Pilot,
    combat::Input,
    protocol::{Notice, Request},
    replica::View,
    world::Direction,
};

use crate::{
    app::Step,
    flags::Flags,
    link::{Heard, Link},
    screenshot::Moment,
};

/// How long an onlooker gets to read an overlay before the AI answers it.
const READING: Ticks = Ticks::from_seconds(1.2);

/// The hero AI, and the request that it is about to make.
#[derive(Resource)]
pub struct Autoplay {
    pilot: Pilot,
    pending: Option<(Request, Ticks)>,
    /// The screenshot to play towards.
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

    /// While it looks at the cards, the exit that it means to take, if any.
    pub fn choice(&self) -> Option<Option<Direction>> {
        match self.pending {
            Some((Request::Pick { exit, .. }, _)) => Some(exit),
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
    app.add_systems(Update, ask.in_set(Step::React));
}

fn ask(
    mut autoplay: ResMut<Autoplay>,
    mut link: If<ResMut<Link>>,
    mut heard: MessageReader<Heard>,
    mut exit: MessageWriter<AppExit>,
) {
    if heard.read().filter(|notice| matches!(notice.0, Notice::Welcome(_))).count() > 0 {
        autoplay.pilot.rejoin();
        autoplay.pending = None;
    }
    if let Some(blocked) = autoplay.pilot.blocked() {
        eprintln!("hollow-spiral: cannot follow the route: {blocked}");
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
        autoplay.pending.take_if(|(request, waited)| *waited >= READING || *request == Request::Eat)
    {
        link.request(request);
    }
}
