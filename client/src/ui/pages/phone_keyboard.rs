//! Typing by touch in a browser. The page's script shows a real text box, which brings up the phone's own keyboard.

use bevy::prelude::*;

use super::game::social;
use crate::{
    input::Device,
    platform::page_script,
    state::Step,
    ui::toolkit::{
        context::UiContext,
        element::{Element, cover},
        fields::{Field, Fields},
        page_stack::{Page, Pages},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (start_chat_with_keyboard, follow_page).chain().in_set(Step::React));
}

/// A gamepad cannot work the phone's keyboard, and gets the game's own.
pub fn is_used(world: &World) -> bool {
    *world.resource::<Device>() == Device::Touch
}

/// What lies behind the text box.
pub fn page(ui: &UiContext) -> Element {
    cover().fill(ui.palette.night.with_alpha(0.5))
}

fn start_chat_with_keyboard(mut pages: ResMut<Pages>, device: Res<Device>, mut was_open: Local<bool>) {
    let is_open = pages.contains(Page::Chat);
    if !std::mem::replace(&mut *was_open, is_open) && is_open && *device == Device::Touch {
        pages.open(Page::Keyboard(Field::Chat));
    }
}

/// Shows the text box while the keyboard's page is on top, and takes its answer.
fn follow_page(world: &mut World, mut asked: Local<Option<Field>>) {
    let wanted = match world.resource::<Pages>().top() {
        Some(Page::Keyboard(field)) if is_used(world) => Some(field),
        _ => None,
    };
    if std::mem::replace(&mut *asked, wanted) != wanted {
        return wanted.map_or_else(page_script::stop_asking, |field| ask(&UiContext::new(world), field));
    }
    let Some((field, answer)) = wanted.zip(page_script::take_answer()) else { return };
    *asked = None;
    world.resource_mut::<Fields>().set(field, &answer.text());
    world.resource_mut::<Pages>().close(Page::Keyboard(field));
    if field == Field::Chat && answer.is_confirmed() {
        social::send(world);
    }
}

fn ask(ui: &UiContext, field: Field) {
    let (label, _, max_length) = field.spec();
    let confirm = ui.tr(if field == Field::Chat { "chat-send" } else { "menu-done" });
    page_script::ask_for_text(&ui.tr(label), ui.get::<Fields>().text(field), max_length, field.is_password(), &confirm);
}
