//! The keyboard, read by physical key, so that WASD stays in place on every layout.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use super::{Action, Device, Intent, Nav, Stroke, Strokes};
use crate::{app::Step, settings::Settings};

const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Step::Read));
}

fn read(
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    mut strokes: ResMut<Strokes>,
    mut intent: ResMut<Intent>,
    mut device: ResMut<Device>,
    mut commanding: Local<bool>,
) {
    for event in events.read() {
        if COMMAND_KEYS.contains(&event.key_code) {
            *commanding = event.state.is_pressed();
        }
        if !event.state.is_pressed() {
            continue;
        }
        *device = Device::Keyboard;
        let action = settings.keys.action(event.key_code);
        let nav = match event.key_code {
            KeyCode::KeyV if *commanding => Some(Nav::Paste),
            KeyCode::Enter | KeyCode::NumpadEnter if !event.repeat => Some(Nav::Accept),
            KeyCode::Escape if !event.repeat => Some(Nav::Back),
            KeyCode::Backspace => Some(Nav::Erase),
            KeyCode::Tab if !event.repeat => Some(Nav::Next),
            _ => action.map(Action::heading).filter(|heading| *heading != Vec2::ZERO && !event.repeat).map(Nav::Step),
        };
        let text = event.text.as_ref().filter(|text| nav != Some(Nav::Paste) && !text.contains(char::is_control));
        strokes.push_back(Stroke {
            action: action.filter(|_| !event.repeat),
            nav,
            key: (!event.repeat).then_some(event.key_code),
            text: text.map(ToString::to_string),
        });
    }
    *commanding = keys.any_pressed(COMMAND_KEYS);

    // A key that went down and up within one slow frame still counts for that frame.
    let down = keys.get_pressed().chain(keys.get_just_pressed());
    let mut held: Vec<Action> = down.filter_map(|&key| settings.keys.action(key)).collect();
    held.sort_unstable();
    held.dedup();
    intent.stick += held.iter().map(|action| action.heading()).sum::<Vec2>();
    intent.attack_held |= keys.pressed(settings.keys.key(Action::Attack));
}
