//! The game's content as one validated value: rules, enemies, items, biomes, powers, boss moves, rooms and the story.
//!
//! [`Content`] is the built-in files of `data/`, with a [`Pack`] laid over them. `docs/content.md` describes the files.
//! This module is for the project's own programs, and its items may change.

mod biomes;
mod document;
mod effects;
mod enemies;
mod hazards;
mod items;
mod key;
mod moves;
mod pack;
mod powers;
mod reader;
mod roads;
mod rules;
mod shards;
mod tables;
mod templates;
#[cfg(test)]
mod tests;
mod text;

use std::{
    fmt,
    ops::Deref,
    sync::{LazyLock, Mutex, PoisonError},
};

pub use biomes::{Biome, BiomeRow, Twist};
pub use effects::{Aim, Anchor, Effect, Impact, StatusEffect, Statuses};
pub use enemies::{Behaviour, EnemyKind, EnemyRow};
pub use hazards::{Ground, Hazard};
pub use items::{Item, ItemRow, Slot};
pub use key::Key;
pub use moves::{Move, MoveAim, Shape};
pub use pack::{Difficulty, Pack};
pub use powers::{Condition, Facts, Power, PowerId, SOUNDS, Trigger};
pub use reader::Fault;
use reader::Strictness;
pub use roads::{Count, Crest, Feat, OverlordRow, Remark, Story};
pub use rules::{Motion, PhaseRules, Rules};
pub use shards::Shards;
pub use tables::Tables;
pub use templates::{Mark, Template, TemplateKind};
pub use text::Text;

/// How many different packs one process may load. See [`Content`].
const MAX_LOADED_PACKS: usize = 256;

static BUILT_IN: LazyLock<Tables> = LazyLock::new(|| own_tables(Pack::default()));
static RELEASE: LazyLock<Tables> = LazyLock::new(|| own_tables(Pack::of_release()));
static LOADED: Mutex<Vec<&'static Tables>> = Mutex::new(Vec::new());

/// A handle to validated content. The default is the built-in content.
///
/// Loaded tables are never freed, and loading the same pack again returns the same ones. So the handle is `Copy`, and
/// rooms on different threads share no reference count.
#[derive(Clone, Copy)]
pub struct Content(&'static Tables);

impl Content {
    /// The built-in content with a pack laid over it.
    pub fn load(pack: Pack) -> Result<Content, Vec<Fault>> {
        Content::load_with(pack, Strictness::RefuseUnknownKeys)
    }

    /// Like [`Content::load`], for a pack that a later version may have written. Unknown keys are skipped.
    pub fn load_received(pack: Pack) -> Result<Content, Vec<Fault>> {
        Content::load_with(pack, Strictness::SkipUnknownKeys)
    }

    /// The content of 0.1.0, for the fights that it recorded.
    pub(crate) fn release() -> Content {
        Content(&RELEASE)
    }

    /// The tables, for longer than the handle is borrowed.
    pub fn tables(self) -> &'static Tables {
        self.0
    }

    fn load_with(pack: Pack, strictness: Strictness) -> Result<Content, Vec<Fault>> {
        if pack.is_empty() {
            return Ok(Content::default());
        }
        let tables = Tables::read(pack, strictness)?;
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) = loaded.iter().find(|known| known.pack == tables.pack) {
            return Ok(Content(same));
        }
        if loaded.len() >= MAX_LOADED_PACKS {
            let problem = format!("this program has loaded {MAX_LOADED_PACKS} different packs; restart it");
            return Err(vec![Fault::of_pack(problem)]);
        }
        Ok(Content(loaded.push_mut(Box::leak(Box::new(tables)))))
    }
}

fn own_tables(pack: Pack) -> Tables {
    Tables::read(pack, Strictness::RefuseUnknownKeys)
        .unwrap_or_else(|faults| panic!("bad built-in content: {faults:#?}"))
}

impl Default for Content {
    fn default() -> Content {
        Content(&BUILT_IN)
    }
}

impl Deref for Content {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        self.0
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Content) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.pack.files().map(|(name, _)| name)).finish()
    }
}
