//! What the player has chosen: the command line, the saved settings and the key bindings.

mod bindings;
mod buttons;
mod flags;
mod history;
mod language;
mod quality;
mod settings;

pub use bindings::{Action, Bindings, key_name};
pub use buttons::ButtonBindings;
pub use flags::{Flags, Moment};
pub use history::{Destination, LastGame};
pub use language::Language;
pub use quality::Quality;
pub use settings::{Settings, UI_SCALES, plugin};
