//! A run's boons and skill, and the choices of them that are still owed.

use serde::{Deserialize, Serialize};

use super::{Draft, DraftKind, Shards};
use crate::{
    content::{Content, Key, Power, PowerId},
    world::Cell,
};

/// Powers are named by key. A key that the content lacks is kept, takes no slot and does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Build {
    pub boons: Vec<Key>,
    pub skill: Option<Key>,
    /// A boon that a trial forces on the hero. It takes no slot, and is never saved.
    #[serde(skip)]
    pub granted: Option<Key>,
    /// The choices that are owed, the next first.
    pub drafts: Vec<Draft>,
    /// What the next of them offers.
    pub options: Vec<Key>,
    /// What the options were drawn from. It changes with every draw, so it also names the offer.
    pub seed: u32,
    pub rerolls: u8,
    /// How many boons the next run drafts, and whether it drafts a skill.
    pub kept_boons: u8,
    pub keeps_skill: bool,
    /// The last run's boons and skill, which this run is seldom offered.
    pub last_run: Vec<Key>,
    /// Whether a boss has offered the hero a weapon.
    pub has_had_weapon: bool,
    /// The rooms whose shrines this run has used, oldest first.
    pub used_shrines: Vec<Cell>,
    /// How many of the world's seals the hero knows to be broken. Some boons are offered only after that many.
    pub world_seals: u32,
}

/// What a shrine gave. Variants are sent by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Find {
    /// Full health, and no hunger.
    Rest,
    /// A draft.
    Boon,
    Shards(Shards),
    Nothing,
}

impl Build {
    /// The limit on each list of keys.
    pub const MAX_KEYS: usize = 32;
    pub const MAX_DRAFTS: usize = 12;
    /// Past this many, the oldest shrine can be used again.
    pub const MAX_SHRINES: usize = 128;

    /// Whether every list is within its limit.
    pub fn is_valid(&self) -> bool {
        [&self.boons, &self.options, &self.last_run].iter().all(|keys| keys.len() <= Build::MAX_KEYS)
            && self.drafts.len() <= Build::MAX_DRAFTS
            && self.used_shrines.len() <= Build::MAX_SHRINES
    }

    /// The keys of all the hero's powers.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.boons.iter().copied().chain(self.granted).chain(self.skill)
    }

    /// The boons that take a slot.
    pub fn held_boons(&self, content: Content) -> impl Iterator<Item = (PowerId, &'static Power)> {
        self.boons.iter().filter_map(move |&key| content.tables().power_named(key)).filter(|held| !held.1.is_skill)
    }

    pub fn held_skill(&self, content: Content) -> Option<(PowerId, &'static Power)> {
        content.tables().power_named(self.skill?).filter(|held| held.1.is_skill)
    }

    pub(super) fn owed(&self, kind: DraftKind) -> usize {
        self.drafts.iter().filter(|draft| draft.kind == kind).count()
    }

    pub(crate) fn note_shrine(&mut self, cell: Cell) {
        self.used_shrines.push(cell);
        self.used_shrines.drain(..self.used_shrines.len().saturating_sub(Build::MAX_SHRINES));
    }

    /// Makes the next run as strong as this one is, with what it has yet to choose.
    pub(super) fn keep(&mut self, content: Content) {
        let boons = self.held_boons(content).count() + self.owed(DraftKind::Boon);
        self.kept_boons = boons.min(content.rules.boons.slots.into()) as u8;
        self.keeps_skill = self.skill.is_some() || self.owed(DraftKind::Skill) > 0;
    }

    /// Gives up the boons and the skill, and owes a draft from any school for each that the checkpoint held.
    pub(super) fn begin_run(&mut self, checkpoint: Cell) {
        self.last_run = std::mem::take(&mut self.boons);
        self.last_run.extend(self.skill.take());
        self.last_run.truncate(Build::MAX_KEYS);
        self.used_shrines.clear();
        self.options.clear();
        self.drafts.retain(|draft| draft.kind == DraftKind::Weapon);
        let boon = Draft { school: None, ..Draft::boon(checkpoint, crate::world::Biome::Ember) };
        self.drafts.extend(self.keeps_skill.then_some(Draft { kind: DraftKind::Skill, ..boon }));
        self.drafts.extend(std::iter::repeat_n(boon, self.kept_boons.into()));
        self.drafts.truncate(Build::MAX_DRAFTS);
    }
}
