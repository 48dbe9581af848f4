//! Gamepads, in the usual layout.

use bevy::{input::gamepad::GamepadButtonStateChangedEvent, prelude::*};

use super::{Action, Device, Intent, Nav, Stroke, Strokes};
use crate::app::Step;

const DEAD_ZONE: f32 = 0.2;
/// How far the stick must tilt to move a menu's focus.
const FLICK: f32 = 0.6;

/// Each button, what it does in play and in a menu, and what is printed on it.
const LAYOUT: [(GamepadButton, Option<Action>, Option<Nav>, &str); 14] = [
    (GamepadButton::West, Some(Action::Attack), Some(Nav::Erase), "X"),
    (GamepadButton::East, Some(Action::Dash), Some(Nav::Back), "B"),
    (GamepadButton::South, Some(Action::Interact), Some(Nav::Accept), "A"),
    (GamepadButton::North, Some(Action::Cards), None, "Y"),
    (GamepadButton::RightTrigger2, Some(Action::Attack), None, "RT"),
    (GamepadButton::RightTrigger, Some(Action::Dash), None, "RB"),
    (GamepadButton::LeftTrigger, Some(Action::Eat), None, "LB"),
    (GamepadButton::LeftTrigger2, Some(Action::Chat), None, "LT"),
    (GamepadButton::Select, Some(Action::Players), None, "Back"),
    (GamepadButton::Start, Some(Action::Pause), Some(Nav::Back), "Start"),
    (GamepadButton::DPadUp, Some(Action::ZoomIn), Some(Nav::Step(Vec2::NEG_Y)), "↑"),
    (GamepadButton::DPadDown, Some(Action::ZoomOut), Some(Nav::Step(Vec2::Y)), "↓"),
    (GamepadButton::DPadLeft, Some(Action::Pack), Some(Nav::Step(Vec2::NEG_X)), "←"),
    (GamepadButton::DPadRight, Some(Action::Map), Some(Nav::Step(Vec2::X)), "→"),
];

impl Action {
    /// What is printed on its gamepad button.
    pub fn button_name(self) -> &'static str {
        LAYOUT.iter().find(|button| button.1 == Some(self)).map_or("", |button| button.3)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Step::Read));
}

fn read(
    mut events: MessageReader<GamepadButtonStateChangedEvent>,
    gamepads: Query<&Gamepad>,
    mut strokes: ResMut<Strokes>,
    mut intent: ResMut<Intent>,
    mut device: ResMut<Device>,
    mut flicked: Local<bool>,
) {
    for event in events.read().filter(|event| event.state.is_pressed()) {
        *device = Device::Gamepad;
        let meaning = LAYOUT.iter().find(|button| button.0 == event.button);
        strokes.extend(meaning.map(|&(_, action, nav, _)| Stroke { action, nav, ..default() }));
    }
    let sticks = gamepads.iter().map(|gamepad| gamepad.left_stick() * Vec2::new(1.0, -1.0));
    let stick: Vec2 = sticks.filter(|stick| stick.length() > DEAD_ZONE).sum();
    if stick != Vec2::ZERO {
        *device = Device::Gamepad;
    }
    if stick.length() > FLICK && !*flicked {
        let way = if stick.x.abs() > stick.y.abs() { stick.with_y(0.0) } else { stick.with_x(0.0) };
        strokes.push_back(Stroke { nav: Some(Nav::Step(way.normalize())), ..default() });
    }
    *flicked = stick.length() > if *flicked { DEAD_ZONE } else { FLICK };
    intent.stick += stick;
    let attack_buttons = || LAYOUT.iter().filter(|button| button.1 == Some(Action::Attack)).map(|button| button.0);
    intent.attack_held |= gamepads.iter().any(|gamepad| gamepad.any_pressed(attack_buttons()));
}
