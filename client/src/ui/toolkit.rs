//! What the HUD and the pages are built from: elements, widgets, text fields, the page stack and menu navigation.

pub mod canvas;
pub mod context;
pub mod element;
pub mod fields;
pub mod focus;
pub mod glyphs;
pub mod menu;
pub mod page_stack;
pub mod text_input;
pub mod updates;
pub mod widgets;

use bevy::prelude::*;

/// The layers of the UI, from the bottom to the top.
#[derive(Clone, Copy)]
pub enum Layer {
    Hidden,
    Hud,
    Pages,
    Banner,
    Loading,
    RotatePrompt,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((context::plugin, updates::plugin, canvas::plugin, glyphs::plugin));
    app.add_plugins((fields::plugin, text_input::plugin, focus::plugin, menu::plugin));
}
