//! The gamepad button for each action.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Action;

/// Each button that can be bound, with its label and the action that it has by default.
const BUTTONS: [(GamepadButton, &str, Action); 15] = [
    (GamepadButton::West, "X", Action::Attack),
    (GamepadButton::East, "B", Action::Dash),
    (GamepadButton::South, "A", Action::Interact),
    (GamepadButton::North, "Y", Action::Cards),
    (GamepadButton::RightTrigger2, "RT", Action::Attack),
    (GamepadButton::RightTrigger, "RB", Action::Skill),
    (GamepadButton::LeftTrigger, "LB", Action::Eat),
    (GamepadButton::LeftTrigger2, "LT", Action::Chat),
    (GamepadButton::Select, "Back", Action::Players),
    (GamepadButton::DPadUp, "↑", Action::ZoomIn),
    (GamepadButton::DPadDown, "↓", Action::ZoomOut),
    (GamepadButton::DPadLeft, "←", Action::Pack),
    (GamepadButton::DPadRight, "→", Action::Map),
    (GamepadButton::LeftThumb, "LS", Action::Party),
    (GamepadButton::RightThumb, "RS", Action::Potion),
];

/// The buttons that the player has changed, by label. Start always pauses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ButtonBindings(BTreeMap<String, Action>);

impl ButtonBindings {
    pub fn action(&self, button: GamepadButton) -> Option<Action> {
        let pause = (button == GamepadButton::Start).then_some(Action::Pause);
        self.all().find(|bound| bound.0 == button).map(|bound| bound.2).or(pause)
    }

    /// The buttons that perform an action.
    pub fn buttons(&self, action: Action) -> impl Iterator<Item = GamepadButton> {
        self.all().filter(move |bound| bound.2 == action).map(|bound| bound.0)
    }

    /// The label of an action's first button, or a dash if it has none.
    pub fn label(&self, action: Action) -> &'static str {
        let fixed = if action == Action::Pause { "Start" } else { "—" };
        self.all().find(|bound| bound.2 == action).map_or(fixed, |bound| bound.1)
    }

    /// Binds a button to an action. The action's old buttons take over what that button did.
    pub fn bind(&mut self, action: Action, button: GamepadButton) {
        let Some((_, label, displaced)) = self.all().find(|bound| bound.0 == button) else { return };
        let old: Vec<_> = self.all().filter(|bound| bound.2 == action).map(|bound| bound.1).collect();
        self.0.extend(old.into_iter().map(|label| (label.to_owned(), displaced)));
        self.0.insert(label.to_owned(), action);
    }

    fn all(&self) -> impl Iterator<Item = (GamepadButton, &'static str, Action)> {
        BUTTONS.into_iter().map(|(button, label, usual)| (button, label, self.0.get(label).copied().unwrap_or(usual)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_button_swaps_it_with_the_old_one_and_start_stays_the_pause() {
        let mut buttons = ButtonBindings::default();

        buttons.bind(Action::Eat, GamepadButton::North);
        buttons.bind(Action::Dash, GamepadButton::Start);

        let actions = [GamepadButton::North, GamepadButton::LeftTrigger, GamepadButton::Start, GamepadButton::East];
        let expected = [Action::Eat, Action::Cards, Action::Pause, Action::Dash];
        assert_eq!(actions.map(|button| buttons.action(button)), expected.map(Some));
    }
}
