//! The content of the shared game: the story, the overlords who hold the seals, the keeper's remarks and the feats.

use serde::{Deserialize, Serialize};

use super::{
    EnemyKind, Item, Key, Text,
    reader::{Field, Row, Rows},
    text::{MAX_NAME_CHARS, MAX_TEXT_CHARS, Placeholders, placeholders},
};

const MAX_ROWS: usize = 60;
const MAX_STORY_LINES: usize = 4;
const MAX_TAUNTS: usize = 100;

/// Something that is counted of a hero or of the world. Variants are sent by index, so counts are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Count {
    WorldSeals,
    WorldGates,
    WorldEndings,
    Rooms,
    Discoveries,
    Bosses,
    Company,
    Falls,
    Depth,
    Height,
    Descent,
    Kills,
    Boons,
    Attempts,
    Seals,
    Endings,
    Gates,
    GateShards,
    Shades,
    Gifts,
}

impl Count {
    /// Each count in order, with its key. `data/feats.toml` says what each means.
    pub const KEYS: [(&str, Count); 20] = [
        ("world-seals", Count::WorldSeals),
        ("world-gates", Count::WorldGates),
        ("world-endings", Count::WorldEndings),
        ("rooms", Count::Rooms),
        ("discoveries", Count::Discoveries),
        ("bosses", Count::Bosses),
        ("company", Count::Company),
        ("falls", Count::Falls),
        ("depth", Count::Depth),
        ("height", Count::Height),
        ("descent", Count::Descent),
        ("kills", Count::Kills),
        ("boons", Count::Boons),
        ("attempts", Count::Attempts),
        ("seals", Count::Seals),
        ("endings", Count::Endings),
        ("gates", Count::Gates),
        ("gate-shards", Count::GateShards),
        ("shades", Count::Shades),
        ("gifts", Count::Gifts),
    ];

    pub fn key(self) -> &'static str {
        Count::KEYS[self as usize].0
    }

    pub fn named(key: &str) -> Option<Count> {
        Count::KEYS.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    pub fn is_of_world(self) -> bool {
        self < Count::Rooms
    }
}

/// What a feat lets a hero wear over their helmet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crest {
    Halo,
    Crown,
    Horns,
    Flame,
}

#[derive(Debug)]
pub struct Feat {
    pub key: Key,
    pub name: Text,
    pub text: Text,
    /// It is earned when this count reaches `goal`.
    pub count: Count,
    pub goal: u64,
    /// The look that it unlocks, and that look's sRGB colour.
    pub crest: Option<(Crest, [u8; 3])>,
    /// The weapon that the keeper then gives for nothing.
    pub weapon: Option<Item>,
}

/// Something that the keeper says once a count has reached `goal`.
#[derive(Debug)]
pub struct Remark {
    pub count: Count,
    pub goal: u64,
    pub text: Text,
}

#[derive(Debug)]
pub struct OverlordRow {
    pub key: Key,
    pub name: Text,
    pub lieutenant: EnemyKind,
    /// A hero hears them in order.
    pub taunts: Vec<Text>,
    /// What they say when one of their seals breaks.
    pub defeat: Text,
}

#[derive(Debug)]
pub struct Story {
    /// What the keeper tells a new hero.
    pub intro: Vec<Text>,
    /// What is told after a ring's last fight.
    pub ending: Vec<Text>,
    pub last_boss: EnemyKind,
    /// What a grave's shade fights as.
    pub shade: EnemyKind,
    /// There is at least one.
    pub overlords: Vec<OverlordRow>,
    pub remarks: Vec<Remark>,
    pub feats: Vec<Feat>,
}

impl Story {
    pub(super) fn read(root: &Row, seal_every: u32, enemies: &Rows, items: &Rows) -> Story {
        let numbers = [("seal_every".to_owned(), seal_every.into())];
        let enemy = |field: Field| EnemyKind(enemies.number_of(&field));
        let rows = |key| root.need(key).rows(MAX_ROWS);
        root.need("story").table(|story| Story {
            intro: read_lines(&story.need("intro"), MAX_STORY_LINES, &numbers),
            ending: read_lines(&story.need("ending"), MAX_STORY_LINES, &numbers),
            last_boss: enemy(story.need("last_boss")),
            shade: enemy(story.need("shade")),
            overlords: rows("overlord").read(|key, row| OverlordRow {
                key,
                name: Text::need(row, "name", MAX_NAME_CHARS, &[]),
                lieutenant: enemy(row.need("lieutenant")),
                taunts: read_lines(&row.need("taunts"), MAX_TAUNTS, &[]),
                defeat: Text::need(row, "defeat", MAX_TEXT_CHARS, &[]),
            }),
            remarks: rows("remark").read(|_, row| Remark {
                count: row.need("count").choice(&Count::KEYS),
                goal: row.need("goal").number(0..=1_000_000_000),
                text: Text::need(row, "text", MAX_TEXT_CHARS, &placeholders(row, &[])),
            }),
            feats: rows("feat").read(|key, row| Feat::read(key, row, items)),
        })
    }

    /// The number of the feat with that key.
    pub fn feat_number(&self, key: Key) -> Option<u8> {
        self.feats.iter().position(|feat| feat.key == key).map(|number| number as u8)
    }
}

impl Feat {
    fn read(key: Key, row: &Row, items: &Rows) -> Feat {
        let crests = [("halo", Crest::Halo), ("crown", Crest::Crown), ("horns", Crest::Horns), ("flame", Crest::Flame)];
        Feat {
            key,
            name: Text::need(row, "name", MAX_NAME_CHARS, &[]),
            text: Text::need(row, "text", MAX_TEXT_CHARS, &placeholders(row, &[])),
            count: row.need("count").choice(&Count::KEYS[Count::Rooms as usize..]),
            goal: row.need("goal").number(1..=1_000_000_000),
            crest: row.get("crest").map(|crest| (crest.choice(&crests), row.need("colour").colour())),
            weapon: row.get("weapon").map(|weapon| Item(items.number_of(&weapon))),
        }
    }
}

fn read_lines(list: &Field, max: usize, numbers: &Placeholders) -> Vec<Text> {
    list.list(1..=max).iter().map(|line| Text::read(line, MAX_TEXT_CHARS, numbers)).collect()
}
