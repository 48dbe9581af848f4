//! The game's colours, read from `palette.toml`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use hollow_shared::{
    content::{Content, EnemyRow, StatusEffect},
    saga::{Class, Overlord},
    world::Biome,
};

use super::pack::{self, Pack};

const FILE: &str = "palette.toml";
/// How many colours there are for players.
pub const PLAYER_COLOURS: usize = 8;

/// Colours by `section.key`.
type Table = BTreeMap<String, Color>;

/// The colours that are used everywhere, and a table of those that vary by biome, enemy or player.
#[derive(Resource, Clone)]
pub struct Palette {
    pub night: Color,
    pub panel: Color,
    pub gold: Color,
    pub trim: Color,
    pub cream: Color,
    pub muted: Color,
    pub ember: Color,
    pub blood: Color,
    /// Marks everything that hurts, and nothing else.
    pub danger: Color,
    pub teal: Color,
    pub frost: Color,
    pub arcane: Color,
    pub leaf: Color,
    table: Table,
    statuses: [Color; StatusEffect::ALL.len()],
}

impl Palette {
    /// One of a biome's colours, such as `floor`.
    pub fn of(&self, biome: Biome, key: &str) -> Color {
        self.colour(biome.key(), key)
    }

    /// A colour from any section. If the section lacks it, the ember biome's colour of that name is used.
    pub fn colour(&self, section: &str, key: &str) -> Color {
        let own = self.table.get(&format!("{section}.{key}"));
        own.or_else(|| self.table.get(&format!("ember.{key}"))).copied().unwrap_or(self.muted)
    }

    pub fn class(&self, class: Class) -> Color {
        self.colour("citadel", class.key())
    }

    pub fn overlord(&self, overlord: Overlord) -> Color {
        self.colour("citadel", overlord.key())
    }

    /// The colours of an enemy's body and aura. Those that a world's content has changed win over the palette's.
    pub fn enemy(&self, row: &EnemyRow) -> (Color, Color) {
        let built_in = Content::default().enemy_named(row.key.as_str());
        let colour = |suffix, own: [u8; 3], usual: Option<[u8; 3]>| {
            let listed = self.table.get(&format!("enemies.{}{suffix}", row.key)).filter(|_| usual == Some(own));
            listed.copied().unwrap_or(Color::srgb_u8(own[0], own[1], own[2]))
        };
        (
            colour("", row.colour, built_in.map(|kind| kind.colour())),
            colour("-aura", row.aura, built_in.map(|kind| kind.aura())),
        )
    }

    /// The colour of a status, and of the powers that belong to it. A power with none is gold.
    pub fn element(&self, status: Option<StatusEffect>) -> Color {
        status.map_or(self.gold, |status| self.statuses[status as usize])
    }

    pub fn player(&self, index: usize) -> Color {
        self.table[&format!("players.{}", index % PLAYER_COLOURS + 1)]
    }
}

pub fn plugin(app: &mut App) {
    let mut table = pack::built_in(FILE).and_then(|bytes| parse(bytes).ok()).expect("the built-in palette is valid");
    let replacements = app.world_mut().resource_mut::<Pack>().parse(FILE, |bytes| {
        let replacements = parse(bytes)?;
        let is_known = |key: &str| match key.split_once('.') {
            Some(("enemies", _)) => true,
            Some((section, key)) if Biome::ALL.iter().any(|biome| biome.key() == section) => {
                table.contains_key(&format!("ember.{key}"))
            }
            _ => table.contains_key(key),
        };
        match replacements.keys().find(|key| !is_known(key)) {
            Some(key) => Err(format!("the game has no colour called {key}")),
            None => Ok(replacements),
        }
    });
    table.extend(replacements.unwrap_or_default());
    let game = |key: &str| table[&format!("game.{key}")];
    let palette = Palette {
        night: game("night"),
        panel: game("panel"),
        gold: game("gold"),
        trim: game("trim"),
        cream: game("cream"),
        muted: game("muted"),
        ember: game("ember"),
        blood: game("blood"),
        danger: game("danger"),
        teal: game("teal"),
        frost: game("frost"),
        arcane: game("arcane"),
        leaf: game("leaf"),
        statuses: StatusEffect::ALL.map(|status| table[&format!("statuses.{}", status.key())]),
        table,
    };

    app.insert_resource(ClearColor(palette.night)).insert_resource(palette);
}

fn parse(bytes: &[u8]) -> Result<Table, String> {
    let sections: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(pack::text(bytes)?).map_err(|error| error.message().to_owned())?;
    let mut table = Table::new();
    for (section, colours) in sections {
        for (key, hex) in colours {
            let colour =
                Srgba::hex(&hex).map_err(|_| format!("{section}.{key} is not a colour such as \"#ff8a2a\""))?;
            table.insert(format!("{section}.{key}"), colour.into());
        }
    }
    Ok(table)
}
