//! Everything drawn flat: the loading screen, the HUD, the pages, and the gate for a phone held upright.

mod canvas;
mod element;
mod fields;
mod glyphs;
mod hud;
mod kit;
mod loading;
mod menu;
mod pages;
#[cfg(test)]
mod tests;
mod widgets;

use bevy::prelude::*;
pub use canvas::Canvas;
pub use hud::Diagnostics;
#[cfg(test)]
pub use kit::Face;
pub use loading::Loading;
pub use menu::{Choice, Page, Pages, work_menu};
pub use pages::Tab;

/// What is drawn over what, lowest first.
#[derive(Clone, Copy)]
enum Layer {
    Unseen,
    Floaters,
    Hud,
    Pages,
    Banner,
    Loading,
    Gate,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((kit::plugin, element::plugin, canvas::plugin, fields::plugin, menu::plugin));
    app.add_plugins((glyphs::plugin, loading::plugin, hud::plugin, pages::plugin));
}
