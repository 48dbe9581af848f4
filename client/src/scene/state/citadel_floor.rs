//! Which floor of the Citadel is shown, and the biome and colours that each theme uses.

use hollow_shared::{saga::Theme, world::Biome};

/// The floor of the Citadel that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CitadelFloor {
    pub floor: u8,
    pub theme: Theme,
    /// Whether the player is a spectator, with no hero on it.
    pub watched: bool,
}

/// The biome whose sounds and small props a theme uses.
pub fn biome(theme: Theme) -> Biome {
    match theme {
        Theme::Crypt => Biome::Drowned,
        Theme::Ossuary => Biome::Crypt,
        Theme::Webs => Biome::Hollows,
        Theme::Inferno => Biome::Magma,
        _ => Biome::Ember,
    }
}

/// A theme's section of the palette.
pub fn section(theme: Theme) -> &'static str {
    if theme == Theme::Flesh { theme.key() } else { biome(theme).key() }
}
