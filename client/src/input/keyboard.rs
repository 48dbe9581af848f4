//! Reads the keyboard by physical key, so that WASD stays in place on every layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{Device, InputEvent, InputQueue, Keystroke, LastAttack, Nav};
use crate::{
    config::{Action, Settings},
    session::Intent,
    state::Step,
};

const MODIFIERS: [Key; 4] = [Key::Control, Key::Shift, Key::Alt, Key::Super];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Step::ReadInput));
}

/// `modifiers` follows the events one by one, because a whole chord can go down and up within one slow frame.
fn read(
    mut events: MessageReader<KeyboardInput>,
    (keys, logical_keys): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<Key>>),
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    (mut queue, mut last_attack): (ResMut<InputQueue>, ResMut<LastAttack>),
    mut intent: ResMut<Intent>,
    mut device: ResMut<Device>,
    mut modifiers: Local<Vec<Key>>,
) {
    for event in events.read() {
        if MODIFIERS.contains(&event.logical_key) {
            modifiers.retain(|held| *held != event.logical_key);
            modifiers.extend(event.state.is_pressed().then(|| event.logical_key.clone()));
        }
        if !event.state.is_pressed() {
            continue;
        }
        *device = Device::Keyboard;
        let action = settings.keys.action(event.key_code);
        let nav = match event.key_code {
            _ if event.repeat => None,
            KeyCode::Enter | KeyCode::NumpadEnter => Some(Nav::Accept),
            KeyCode::Escape => Some(Nav::Back),
            KeyCode::Tab if modifiers.contains(&Key::Shift) => Some(Nav::Previous),
            KeyCode::Tab => Some(Nav::Next),
            _ => action.map(Action::heading).filter(|heading| *heading != Vec2::ZERO).map(Nav::Step),
        };
        queue.push_back(InputEvent {
            action: action.filter(|_| !event.repeat),
            nav,
            key: (!event.repeat).then_some(event.key_code),
            keystroke: Some(Keystroke { input: event.clone(), modifiers: modifiers.clone() }),
            button: None,
        });
    }
    modifiers.retain(|held| logical_keys.pressed(held.clone()));

    // A key that went down and up within one slow frame still counts for that frame.
    let down = keys.get_pressed().chain(keys.get_just_pressed());
    let mut held: Vec<Action> = down.filter_map(|&key| settings.keys.action(key)).collect();
    held.sort_unstable();
    held.dedup();
    intent.stick += held.iter().map(|action| action.heading()).sum::<Vec2>();
    intent.attack_held |= keys.pressed(settings.keys.key(Action::Attack));
    if held.contains(&Action::Attack) {
        last_attack.0 = time.elapsed_secs_f64();
    }
}
