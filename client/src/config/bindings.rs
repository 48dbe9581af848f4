//! The things that a player can do, and the physical key for each.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Something that a player can do, on any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    North,
    South,
    West,
    East,
    Attack,
    Dash,
    Skill,
    Interact,
    Eat,
    Potion,
    Hero,
    Boons,
    /// Accepts an invitation, or else invites the nearest hero.
    Party,
    Ping,
    Cards,
    Pack,
    Map,
    Chat,
    Players,
    ZoomIn,
    ZoomOut,
    Pause,
    Diagnostics,
    Report,
}

/// Each action that can be rebound, with its default key and the message that names it.
const DEFAULT_KEYS: [(Action, KeyCode, &str); 22] = [
    (Action::North, KeyCode::KeyW, "action-north"),
    (Action::South, KeyCode::KeyS, "action-south"),
    (Action::West, KeyCode::KeyA, "action-west"),
    (Action::East, KeyCode::KeyD, "action-east"),
    (Action::Attack, KeyCode::Space, "action-attack"),
    (Action::Dash, KeyCode::KeyE, "action-dash"),
    (Action::Interact, KeyCode::KeyF, "action-interact"),
    (Action::Eat, KeyCode::KeyQ, "action-eat"),
    (Action::Cards, KeyCode::KeyC, "action-cards"),
    (Action::Pack, KeyCode::KeyI, "trade-pack"),
    (Action::Map, KeyCode::KeyM, "map-title"),
    (Action::Chat, KeyCode::KeyT, "action-chat"),
    (Action::Players, KeyCode::Tab, "action-players"),
    (Action::ZoomIn, KeyCode::Equal, "action-zoom-in"),
    (Action::ZoomOut, KeyCode::Minus, "action-zoom-out"),
    (Action::Report, KeyCode::F8, "report-save"),
    // Where a profile has already bound one of these keys, the action above keeps it.
    (Action::Potion, KeyCode::KeyR, "action-potion"),
    (Action::Hero, KeyCode::KeyH, "hero-title"),
    (Action::Party, KeyCode::KeyG, "action-party"),
    (Action::Ping, KeyCode::KeyX, "action-ping"),
    (Action::Skill, KeyCode::KeyV, "action-skill"),
    (Action::Boons, KeyCode::KeyB, "boon-title"),
];
const RESERVED_KEYS: [(Action, KeyCode); 2] = [(Action::Pause, KeyCode::Escape), (Action::Diagnostics, KeyCode::F3)];
/// Extra keys for walking, which work unless they are bound to another action.
const FALLBACK_KEYS: [(Action, KeyCode); 4] = [
    (Action::North, KeyCode::ArrowUp),
    (Action::South, KeyCode::ArrowDown),
    (Action::West, KeyCode::ArrowLeft),
    (Action::East, KeyCode::ArrowRight),
];

impl Action {
    /// The actions that can be rebound, each with the message that names it.
    pub fn rebindable() -> impl Iterator<Item = (Action, &'static str)> {
        DEFAULT_KEYS.into_iter().map(|(action, _, name)| (action, name))
    }

    /// The direction that the action walks in, as (x, z). Zero for other actions.
    pub fn heading(self) -> Vec2 {
        match self {
            Action::North => Vec2::NEG_Y,
            Action::South => Vec2::Y,
            Action::West => Vec2::NEG_X,
            Action::East => Vec2::X,
            _ => Vec2::ZERO,
        }
    }
}

/// The keys that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, KeyCode>);

impl Bindings {
    pub fn key(&self, action: Action) -> KeyCode {
        match DEFAULT_KEYS.iter().find(|entry| entry.0 == action) {
            Some(entry) => self.0.get(&action).copied().unwrap_or(entry.1),
            None => RESERVED_KEYS
                .iter()
                .find(|reserved| reserved.0 == action)
                .map_or(KeyCode::Escape, |reserved| reserved.1),
        }
    }

    pub fn action(&self, key: KeyCode) -> Option<Action> {
        let bound = Action::rebindable().map(|(action, _)| (action, self.key(action)));
        RESERVED_KEYS
            .into_iter()
            .chain(bound)
            .chain(FALLBACK_KEYS)
            .find(|binding| binding.1 == key)
            .map(|binding| binding.0)
    }

    /// Binds a key to an action. If another action had that key, the two swap, so that every action keeps a key.
    pub fn bind(&mut self, action: Action, key: KeyCode) {
        if matches!(key, KeyCode::Unidentified(_)) || RESERVED_KEYS.iter().any(|reserved| reserved.1 == key) {
            return;
        }
        if let Some((other, _)) = Action::rebindable().find(|(other, _)| self.key(*other) == key) {
            self.0.insert(other, self.key(action));
        }
        self.0.insert(action, key);
    }
}

/// The label of a key on a US keyboard.
pub fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let short = match key {
        KeyCode::ArrowUp => "↑",
        KeyCode::ArrowDown => "↓",
        KeyCode::ArrowLeft => "←",
        KeyCode::ArrowRight => "→",
        KeyCode::Equal => "=",
        KeyCode::Minus => "-",
        KeyCode::Escape => "Esc",
        _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
    };
    short.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_taken_key_swaps_the_two_and_escape_stays_the_pause() {
        let mut keys = Bindings::default();

        keys.bind(Action::Dash, KeyCode::Space);
        keys.bind(Action::Eat, KeyCode::Escape);

        let actions = [KeyCode::Space, KeyCode::KeyE, KeyCode::Escape, KeyCode::KeyQ].map(|key| keys.action(key));
        assert_eq!(actions, [Action::Dash, Action::Attack, Action::Pause, Action::Eat].map(Some));
    }
}
