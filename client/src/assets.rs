//! The game's files: the embedded ones and a pack's, the colours, and the translated text.

mod i18n;
pub mod pack;
mod palette;

use bevy::prelude::*;
pub use i18n::{I18n, TextArgs};
pub use pack::Pack;
pub use palette::{PLAYER_COLOURS, Palette};

pub fn plugin(app: &mut App) {
    app.add_plugins((i18n::plugin, palette::plugin));
}
