//! A page's choices, and what an input event from any device does to them.

use std::sync::Arc;

use bevy::{
    input_focus::{
        InputFocus,
        tab_navigation::{NavAction, TabIndex},
    },
    prelude::*,
    ui::{
        auto_directional_navigation::AutoDirectionalNavigation,
        picking_backend::{UiPickingCamera, UiPickingSettings},
    },
};

use super::{
    element::Element,
    fields::{Field, Fields},
    focus,
    page_stack::{Page, Pages},
    text_input,
};
use crate::{
    config::{Action, Settings},
    input::{Device, InputEvent, LastAttack, Nav},
    session,
    state::{PlaySound, Step},
};

/// How long the player must have stopped attacking before a guarded page takes clicks.
const CALM_SECONDS: f64 = 0.7;
/// The keys that a focused field leaves to its page.
const PAGE_KEYS: [KeyCode; 6] =
    [KeyCode::Tab, KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Escape, KeyCode::ArrowUp, KeyCode::ArrowDown];

/// A button or a field on a page, which can be pressed and usually focused.
#[derive(Component, Clone)]
#[require(Pickable)]
pub struct Choice {
    pub id: String,
    press: Arc<dyn Fn(&mut World) + Send + Sync>,
    /// What left and right do to it, instead of moving the focus.
    adjust: Option<fn(&mut World, i32)>,
    field: Option<Field>,
    hotkey: Option<KeyCode>,
    preferred: bool,
    focusable: bool,
}

impl Choice {
    pub fn new(id: impl Into<String>, press: impl Fn(&mut World) + Send + Sync + 'static) -> Choice {
        Choice {
            id: id.into(),
            press: Arc::new(press),
            adjust: None,
            field: None,
            hotkey: None,
            preferred: false,
            focusable: true,
        }
    }

    pub fn adjustable(id: &str, adjust: fn(&mut World, i32)) -> Choice {
        Choice { adjust: Some(adjust), ..Choice::new(id, move |world| adjust(world, 1)) }
    }

    pub fn editing(self, field: Field) -> Choice {
        Choice { field: Some(field), ..self }
    }

    pub fn hotkey(self, key: KeyCode) -> Choice {
        Choice { hotkey: Some(key), ..self }
    }

    /// Gives it the focus when its page opens, even if it is not the first choice.
    pub fn preferred(self) -> Choice {
        Choice { preferred: true, ..self }
    }

    pub fn pointer_only(self) -> Choice {
        Choice { focusable: false, ..self }
    }

    pub(super) fn is_field(&self) -> bool {
        self.field.is_some()
    }

    pub(super) fn is_preferred(&self) -> bool {
        self.preferred
    }
}

impl Element {
    /// Makes it a choice of its page.
    pub fn choice(self, choice: Choice) -> Element {
        if choice.focusable {
            self.with((choice, TabIndex(0), AutoDirectionalNavigation::default()))
        } else {
            self.with(choice)
        }
    }
}

pub fn plugin(app: &mut App) {
    // Only choices and HUD buttons are hit, so that no layout node swallows a click on the room.
    app.insert_resource(UiPickingSettings { require_markers: true });
    app.register_required_components::<Camera3d, UiPickingCamera>();
    app.init_resource::<Pages>().add_systems(Update, lift_guard.in_set(Step::Inspect));
}

fn lift_guard(mut pages: ResMut<Pages>, last_attack: Res<LastAttack>, time: Res<Time<Real>>) {
    if pages.is_guarded() && time.elapsed_secs_f64() - last_attack.0 > CALM_SECONDS {
        pages.lift_guard();
    }
}

/// Applies one input event to the top page.
pub fn handle_menu_input(world: &mut World, event: InputEvent) {
    let pages = world.resource::<Pages>();
    if pages.is_guarded() && (event.action == Some(Action::Attack) || matches!(event.nav, Some(Nav::Point(_)))) {
        return;
    }
    match (pages.top(), event.key, event.button) {
        (Some(page @ Page::Rebind(action)), Some(key), _) => {
            world.resource_mut::<Settings>().keys.bind(action, key);
            return world.resource_mut::<Pages>().close(page);
        }
        (Some(page @ Page::RebindButton(action)), _, Some(button)) => {
            world.resource_mut::<Settings>().buttons.bind(action, button);
            return world.resource_mut::<Pages>().close(page);
        }
        _ => {}
    }
    let focused = world.resource::<InputFocus>().get().and_then(|entity| world.get::<Choice>(entity)).cloned();
    let field = focused.as_ref().and_then(|choice| choice.field);
    let has_keys = *world.resource::<Device>() == Device::Keyboard;
    if let Some(keystroke) = event.keystroke.filter(|key| field.is_some() && !PAGE_KEYS.contains(&key.input.key_code)) {
        return text_input::press_key(world, keystroke);
    }
    let mut choices = world.query::<&Choice>();
    if let Some(choice) = choices.iter(world).find(|choice| choice.hotkey.is_some() && choice.hotkey == event.key) {
        return press(world, &choice.clone(), true);
    }
    match (event.nav, focused) {
        (Some(Nav::Back), _) => back(world),
        (Some(Nav::Point(node)), _) => match world.get::<Choice>(node).cloned() {
            Some(choice) if choice.is_field() && has_keys => focus::give(world, &choice.id),
            Some(choice) => press(world, &choice, has_keys),
            None => {}
        },
        (Some(Nav::Accept), Some(choice)) => press(world, &choice, has_keys),
        (Some(Nav::Erase), _) => field.into_iter().for_each(|field| world.resource_mut::<Fields>().erase(field)),
        (Some(Nav::Next), _) => focus::tab(world, NavAction::Next),
        (Some(Nav::Previous), _) => focus::tab(world, NavAction::Previous),
        (Some(Nav::Step(way)), Some(Choice { adjust: Some(adjust), id, .. })) if way.x != 0.0 => {
            focus::give(world, &id);
            adjust(world, way.x as i32);
            after_press(world);
        }
        (Some(Nav::Step(way)), Some(_)) => focus::step(world, way),
        _ => {}
    }
}

fn press(world: &mut World, choice: &Choice, has_keys: bool) {
    focus::give(world, &choice.id);
    match choice.field {
        Some(field) if !has_keys => world.resource_mut::<Pages>().open(Page::Keyboard(field)),
        _ => (choice.press)(world),
    }
    after_press(world);
}

fn after_press(world: &mut World) {
    world.resource_mut::<Pages>().rebuild();
    world.write_message(PlaySound("ui-press"));
}

/// Goes back from the top page, as Esc does.
pub fn back(world: &mut World) {
    let mut pages = world.resource_mut::<Pages>();
    match pages.top() {
        None | Some(Page::Title) => {}
        Some(Page::Fallen) => pages.open(Page::Pause),
        Some(Page::Connecting) => session::leave(world),
        Some(page) => pages.close(page),
    }
}
