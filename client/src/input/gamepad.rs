//! Reads gamepads, in the standard layout.

use bevy::{input::gamepad::GamepadButtonStateChangedEvent, prelude::*};

use super::{Device, InputEvent, InputQueue, LastAttack, Nav};
use crate::{
    config::{Action, Settings},
    session::Intent,
    state::Step,
};

const DEAD_ZONE: f32 = 0.2;
/// How far the stick must tilt to move a menu's focus.
const MENU_TILT: f32 = 0.6;

/// What a button means in a menu. This cannot be rebound, so no binding can lock a player out of the settings.
fn menu_meaning(button: GamepadButton) -> Option<Nav> {
    Some(match button {
        GamepadButton::West => Nav::Erase,
        GamepadButton::East | GamepadButton::Start => Nav::Back,
        GamepadButton::South => Nav::Accept,
        GamepadButton::DPadUp => Nav::Step(Vec2::NEG_Y),
        GamepadButton::DPadDown => Nav::Step(Vec2::Y),
        GamepadButton::DPadLeft => Nav::Step(Vec2::NEG_X),
        GamepadButton::DPadRight => Nav::Step(Vec2::X),
        _ => return None,
    })
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Step::ReadInput));
}

fn read(
    mut events: MessageReader<GamepadButtonStateChangedEvent>,
    gamepads: Query<&Gamepad>,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    (mut queue, mut last_attack): (ResMut<InputQueue>, ResMut<LastAttack>),
    mut intent: ResMut<Intent>,
    mut device: ResMut<Device>,
    mut flicked: Local<bool>,
) {
    let mut is_attacking = false;
    for event in events.read().filter(|event| event.state.is_pressed()) {
        *device = Device::Gamepad;
        let action = settings.buttons.action(event.button);
        is_attacking |= action == Some(Action::Attack);
        queue.push_back(InputEvent {
            action,
            nav: menu_meaning(event.button),
            button: Some(event.button),
            ..default()
        });
    }
    let sticks = gamepads.iter().map(|gamepad| gamepad.left_stick() * Vec2::new(1.0, -1.0));
    let stick: Vec2 = sticks.filter(|stick| stick.length() > DEAD_ZONE).sum();
    if stick != Vec2::ZERO {
        *device = Device::Gamepad;
    }
    if stick.length() > MENU_TILT && !*flicked {
        let way = if stick.x.abs() > stick.y.abs() { stick.with_y(0.0) } else { stick.with_x(0.0) };
        queue.push_back(InputEvent { nav: Some(Nav::Step(way.normalize())), ..default() });
    }
    *flicked = stick.length() > if *flicked { DEAD_ZONE } else { MENU_TILT };
    intent.stick += stick;
    let is_held = gamepads.iter().any(|gamepad| gamepad.any_pressed(settings.buttons.buttons(Action::Attack)));
    intent.attack_held |= is_held;
    if is_attacking || is_held {
        last_attack.0 = time.elapsed_secs_f64();
    }
}
