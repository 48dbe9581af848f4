//! Turns the keyboard, the mouse, touches and gamepads into a queue of input events and the player's held [`Intent`].
//! It acts on neither: the UI reads the events, and the session reads the intent.

mod gamepad;
mod keyboard;
mod pointer;
#[cfg(all(test, feature = "host"))]
mod tests;

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
pub use pointer::{ActionButton, Joystick, PointedFloor};

use crate::{config::Action, session::Intent, state::Step};

/// The device that the player used last, so that hints can name its controls.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// What an input event means in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    /// Move the focus that way on screen, where +y is down.
    Step(Vec2),
    Next,
    Previous,
    Accept,
    Back,
    Erase,
    /// A click or a tap on this node.
    Point(Entity),
}

/// One press of a key, a button or the screen, with every meaning that it can have. The UI picks one, by the page that
/// is open when it handles the event.
#[derive(Clone, Debug, Default)]
pub struct InputEvent {
    pub action: Option<Action>,
    pub nav: Option<Nav>,
    pub key: Option<KeyCode>,
    pub button: Option<GamepadButton>,
    pub keystroke: Option<Keystroke>,
}

/// A key press as a text field needs it, with the modifiers that were down at that moment.
#[derive(Clone, Debug)]
pub struct Keystroke {
    pub input: KeyboardInput,
    pub modifiers: Vec<Key>,
}

impl InputEvent {
    /// What it would type into a field.
    pub fn typed(&self) -> Option<&str> {
        self.keystroke.as_ref()?.input.text.as_deref().filter(|text| !text.contains(char::is_control))
    }

    pub fn types_text(&self) -> bool {
        self.typed().is_some()
    }
}

/// The real time at which the player last clicked, tapped or held anything that attacks in a fight.
#[derive(Resource, Default)]
pub struct LastAttack(pub f64);

/// Input events that the UI has not handled yet. None is dropped, however slow the frame is.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct InputQueue(VecDeque<InputEvent>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Device>().init_resource::<InputQueue>().init_resource::<LastAttack>();
    app.add_plugins((keyboard::plugin, gamepad::plugin, pointer::plugin));
    app.add_systems(Update, clear_held_input.in_set(Step::Prepare));
}

fn clear_held_input(mut intent: ResMut<Intent>) {
    intent.stick = Vec2::ZERO;
    intent.attack_held = false;
    if !intent.attack {
        intent.aim = None;
    }
}
