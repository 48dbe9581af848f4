//! One layer between every device and the game: devices give strokes and a stick, and the rest reads only those.

mod bindings;
mod gamepad;
mod keyboard;
mod pointer;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use bindings::{Action, Bindings, key_name};
use hollow_shared::{Ticks, combat::Input, protocol::Request, replica::View};
pub use pointer::{Joystick, Performs};

use crate::{
    app::{Screen, Step},
    link,
    replay::Replay,
    report,
    scene::{Director, Stage, Zoom},
    ui::{self, Canvas, Page, Pages, Tab},
};

/// A stick this short turns the hero without walking.
const TURN_ONLY: f32 = 0.09;

/// What the player touched last, so that hints can name its controls.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// What a press means to a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    /// Move the focus that way on screen, where +y is down.
    Step(Vec2),
    Next,
    Accept,
    Back,
    Erase,
    Paste,
    /// A click or tap, in physical pixels.
    Point(Vec2),
}

/// One press, with all that it could mean. What is open when its turn comes decides which it does mean.
#[derive(Clone, Debug, Default)]
pub struct Stroke {
    pub action: Option<Action>,
    pub nav: Option<Nav>,
    pub key: Option<KeyCode>,
    pub text: Option<String>,
}

/// Presses that have not had their turn. However slow the frame, none is dropped.
#[derive(Resource, Default, Deref, DerefMut)]
struct Strokes(VecDeque<Stroke>);

/// What the player wants of their hero.
#[derive(Resource, Default)]
pub struct Intent {
    stick: Vec2,
    /// The place on the floor to strike towards.
    aim: Option<Vec2>,
    attack_held: bool,
    /// Presses that no tick has taken yet.
    attack: bool,
    dash: bool,
    interact: bool,
}

impl Intent {
    pub fn stick(&self) -> Vec2 {
        self.stick
    }

    /// The input for one tick.
    pub fn input(&mut self, view: &View) -> Input {
        let ready = view.body().attack_wait() <= Ticks(1);
        // An aimed press waits for the tick on which it strikes, since that tick's stick sets its direction.
        let pressed = (ready || self.aim.is_none()) && std::mem::take(&mut self.attack);
        let attack = pressed || self.attack_held && ready;
        let aim =
            self.aim.take_if(|_| attack).map(|aim| (aim - view.body().position()).normalize_or_zero() * TURN_ONLY);
        Input::moving(aim.unwrap_or(self.stick))
            .attack(attack)
            .dash(aim.is_none() && std::mem::take(&mut self.dash))
            .interact(std::mem::take(&mut self.interact))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Device>().init_resource::<Strokes>().init_resource::<Intent>();
    app.add_plugins((keyboard::plugin, gamepad::plugin, pointer::plugin));
    app.add_systems(Update, (release.before(Step::Read), dispatch.in_set(Step::Act)));
}

fn release(mut intent: ResMut<Intent>) {
    (intent.stick, intent.attack_held) = (Vec2::ZERO, false);
    if !intent.attack {
        intent.aim = None;
    }
}

fn dispatch(world: &mut World) {
    let gated = world.resource::<Canvas>().is_portrait();
    let revision = world.resource::<Pages>().revision();
    // A page that has just changed has no layout yet, so the strokes after that one wait a frame.
    while world.resource::<Pages>().revision() == revision
        && let Some(stroke) = world.resource_mut::<Strokes>().pop_front()
    {
        let playing = *world.resource::<State<Screen>>() == Screen::Playing;
        match (world.resource::<Pages>().top(), stroke.action) {
            _ if gated => {}
            (_, Some(Action::Diagnostics)) => world.resource_mut::<ui::Diagnostics>().shown ^= true,
            // A page keeps a key that it is waiting for, or that would type a letter.
            (Some(page), Some(Action::Report)) if stroke.text.is_some() || matches!(page, Page::Rebind(_)) => {
                ui::work_menu(world, stroke)
            }
            (_, Some(Action::Report)) => report::save(world),
            (Some(Page::Cards | Page::Fallen), Some(action @ (Action::Chat | Action::Players))) => {
                perform(world, action)
            }
            (Some(_), _) => ui::work_menu(world, stroke),
            (None, Some(action)) if playing => perform(world, action),
            (None, _) => {}
        }
    }
    if gated || world.resource::<Pages>().top().is_some() {
        let mut intent = world.resource_mut::<Intent>();
        *intent = Intent { interact: intent.interact, ..default() };
    }
}

fn perform(world: &mut World, action: Action) {
    if world.get_resource_mut::<Replay>().is_some_and(|mut replay| replay.obey(action)) {
        return;
    }
    let storey = world.resource::<Stage>().storey;
    if storey.is_some_and(|storey| world.resource_mut::<Director>().obey(action, storey.watched)) {
        return;
    }
    match action {
        Action::Cards if storey.is_some() => world.resource_mut::<Pages>().open(Page::Sagas),
        // Food, the pack and the map are of the Spiral, and wait there for a guest.
        Action::Eat | Action::Pack | Action::Map if storey.is_some() => {}
        Action::Attack => world.resource_mut::<Intent>().attack = true,
        Action::Dash => world.resource_mut::<Intent>().dash = true,
        Action::Interact => {
            // At a brazier that is lit already, this also makes it the checkpoint again.
            if world.resource::<Stage>().is_at_counter() {
                world.resource_mut::<Pages>().open(Page::Trade(Tab::Shop));
            }
            world.resource_mut::<Intent>().interact = true;
        }
        Action::Pack => world.resource_mut::<Pages>().open(Page::Trade(Tab::Pack)),
        Action::Map => world.resource_mut::<Pages>().open(Page::Map),
        Action::Eat => link::request(world, Request::Eat),
        Action::Cards => world.resource_mut::<Pages>().open(Page::Cards),
        Action::Chat => world.resource_mut::<Pages>().open(Page::Chat),
        Action::Players => world.resource_mut::<Pages>().open(Page::Players),
        Action::Pause => world.resource_mut::<Pages>().open(Page::Pause),
        Action::ZoomIn => world.resource_mut::<Zoom>().step(1.0),
        Action::ZoomOut => world.resource_mut::<Zoom>().step(-1.0),
        Action::North | Action::South | Action::West | Action::East | Action::Diagnostics | Action::Report => {}
    }
}
