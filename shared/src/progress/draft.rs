//! Drafts: which wins earn a choice of boon, skill or weapon, what each offers, and what taking an option does.

use serde::{Deserialize, Serialize};

use super::{Build, Item, Sheet, Slot};
use crate::{
    Seed,
    content::{Condition, Key, Power, Trigger},
    world::{Biome, Cell, Depth, RoomKind},
};

const OPTIONS: usize = 3;
/// The factor on the weight of what the last run held, or what a reroll has just turned down.
const REPEAT_WEIGHT: f32 = 0.02;

/// What a draft offers. Variants are sent and stored by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DraftKind {
    Boon,
    Skill,
    Weapon,
}

/// A choice that is owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub kind: DraftKind,
    /// The school that its boons come from, or None for any.
    pub school: Option<Biome>,
    /// Rare boons are as likely as they are this many levels below the Hearth.
    pub luck: u8,
    /// Whether it was won together with others.
    pub with_friends: bool,
    /// The depth of the room that it was won in.
    pub depth: Depth,
}

/// A player's answer to a draft. Variants are sent by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    /// Take the option at this index. A hero whose slots are full gives up the boon at the index `replace`.
    Take {
        option: u8,
        replace: Option<u8>,
    },
    Decline,
    /// Spend a reroll on other options.
    Reroll,
}

/// A fight that a hero has won.
#[derive(Clone, Copy)]
pub(crate) struct Win {
    pub cell: Cell,
    pub kind: RoomKind,
    pub biome: Biome,
    pub with_friends: bool,
}

impl Draft {
    /// A boon of the room's own school.
    pub fn boon(cell: Cell, biome: Biome) -> Draft {
        Draft {
            kind: DraftKind::Boon,
            school: biome.status().map(|_| biome),
            luck: cell.levels_down().min(u8::MAX.into()) as u8,
            with_friends: false,
            depth: cell.depth(),
        }
    }
}

impl RoomKind {
    /// Whether a win here, outside the ember halls, offers a boon.
    #[doc(hidden)]
    pub fn offers_boon(self) -> bool {
        matches!(self, RoomKind::Boss | RoomKind::Siege | RoomKind::Nests | RoomKind::Beacons | RoomKind::Gauntlet)
    }
}

impl Sheet {
    /// Answers the next draft, if `serial` names its offer. Returns false, and changes nothing, if that cannot be done.
    #[doc(hidden)]
    pub fn choose(&mut self, choice: Choice, serial: u32) -> bool {
        let Some(&draft) = self.build.drafts.first().filter(|_| serial == self.build.seed && !self.is_fallen()) else {
            return false;
        };
        match choice {
            Choice::Reroll if self.build.rerolls == 0 => return false,
            Choice::Reroll => self.build.rerolls -= 1,
            Choice::Take { option, replace } if self.take(draft.kind, option, replace).is_none() => return false,
            Choice::Take { .. } | Choice::Decline => {
                self.build.drafts.remove(0);
                self.build.options.clear();
            }
        }
        self.draw_options(0);
        true
    }

    /// Owes them what a win earns besides its card.
    pub(crate) fn add_drafts_for(&mut self, win: Win, salt: u64) {
        let boon = Draft { with_friends: win.with_friends, ..Draft::boon(win.cell, win.biome) };
        if win.kind == RoomKind::Boss {
            if self.build.held_skill(self.content).is_none() && self.build.owed(DraftKind::Skill) == 0 {
                self.add_draft(Draft { kind: DraftKind::Skill, ..boon }, salt);
            }
            if !std::mem::replace(&mut self.build.has_had_weapon, true) {
                self.add_draft(Draft { kind: DraftKind::Weapon, ..boon }, salt);
            }
        }
        if win.kind.offers_boon() && boon.school.is_some() {
            self.add_draft(boon, salt);
        }
        if win.cell.y() > 0 && self.build.rerolls < self.content.rules.boons.most_rerolls {
            self.build.rerolls += 1;
        }
    }

    /// Owes them a draft. With too many owed, it takes the place of the latest.
    pub(crate) fn add_draft(&mut self, draft: Draft, salt: u64) {
        self.build.drafts.truncate(Build::MAX_DRAFTS - 1);
        self.build.drafts.push(draft);
        if self.build.drafts.len() == 1 {
            self.draw_options(salt);
        }
    }

    /// Owes them, before any other draft, one of these boons. If they hold them all, it is one of any school.
    #[doc(hidden)]
    pub fn add_draft_of(&mut self, boons: &[Key]) {
        self.build.drafts.truncate(Build::MAX_DRAFTS - 1);
        self.build.drafts.insert(0, Draft::boon(self.cell, Biome::Ember));
        let owed = self.build.drafts.len();
        self.draw_options(0);
        let is_new = |key: &Key| !self.build.boons.contains(key) && self.option_number(DraftKind::Boon, *key).is_some();
        let mut options: Vec<Key> = boons.iter().copied().filter(is_new).collect();
        if !options.is_empty() && self.build.drafts.len() == owed {
            let first = self.build.seed as usize % options.len();
            options.rotate_left(first);
            options.truncate(OPTIONS);
            self.build.options = options;
        }
    }

    /// Draws the options again if any of them is no longer in the content.
    pub(super) fn refresh_options(&mut self) {
        let Some(draft) = self.build.drafts.first() else { return };
        if self.build.options.is_empty()
            || self.build.options.iter().any(|&key| self.option_number(draft.kind, key).is_none())
        {
            self.draw_options(0);
        }
    }

    /// The number of the power or the item that an option names.
    pub(crate) fn option_number(&self, kind: DraftKind, key: Key) -> Option<u8> {
        if kind == DraftKind::Weapon {
            return self.content.item_named(key.as_str()).filter(|&item| self.is_weapon(item)).map(Item::number);
        }
        self.content
            .power_named(key)
            .filter(|found| found.1.is_skill == (kind == DraftKind::Skill))
            .map(|found| found.0.0)
    }

    fn take(&mut self, kind: DraftKind, option: u8, replace: Option<u8>) -> Option<()> {
        let key = *self.build.options.get(usize::from(option))?;
        let number = self.option_number(kind, key)?;
        match kind {
            DraftKind::Skill => self.build.skill = Some(key),
            DraftKind::Weapon => {
                if let Some(old) = self.kit.worn[Slot::Weapon as usize].replace(Item(number))
                    && self.add_item(old).is_err()
                {
                    self.shards += self.content.item(old).resale(&self.content.rules);
                }
            }
            DraftKind::Boon => {
                let held: Vec<Key> = self.build.held_boons(self.content).map(|held| held.1.key).collect();
                if held.len() >= self.content.rules.boons.slots.into() {
                    let old = *held.get(usize::from(replace?))?;
                    self.build.boons.retain(|&boon| boon != old);
                }
                self.build.boons.push(key);
                self.build.boons.drain(..self.build.boons.len().saturating_sub(Build::MAX_KEYS));
            }
        }
        Some(())
    }

    /// Draws the next draft's options. A draft with nothing to offer is dropped.
    pub(super) fn draw_options(&mut self, salt: u64) {
        let seed = self.name.as_str().bytes().fold(Seed(self.build.seed.into()), |seed, byte| seed.mix(byte.into()));
        let seed = seed.mix(salt).mix(self.run.into()).at(self.cell);
        self.build.seed = seed.0 as u32;
        let turned_down = std::mem::take(&mut self.build.options);
        while let Some(&draft) = self.build.drafts.first() {
            let mut pool = self.pool(draft);
            if pool.len() < OPTIONS {
                pool = self.pool(Draft { school: None, ..draft });
            }
            let weight = |&(key, weight): &(Key, f32)| {
                let is_repeat = turned_down.contains(&key) || self.build.last_run.contains(&key);
                if is_repeat { weight * REPEAT_WEIGHT } else { weight }
            };
            let mut options = Vec::new();
            for index in 0..OPTIONS {
                let left = pool.iter().filter(|entry| !options.contains(&entry.0));
                let drawn = seed.mix(index as u64).weighted(left.map(|entry| (entry.0, weight(entry).into())));
                options.extend(drawn);
            }
            self.build.options = options;
            if !self.build.options.is_empty() {
                return;
            }
            self.build.drafts.remove(0);
        }
    }

    /// What a draft could offer, with weights.
    fn pool(&self, draft: Draft) -> Vec<(Key, f32)> {
        let content = self.content.tables();
        if draft.kind == DraftKind::Weapon {
            let weapons = content.items().filter(|&item| {
                self.is_weapon(item) && content.item(item).price.0 > 0 && !self.kit.worn.contains(&Some(item))
            });
            return weapons.map(|item| (content.item(item).key, 1.0)).collect();
        }
        let held: Vec<&Power> = self.build.keys().filter_map(|key| Some(content.power_named(key)?.1)).collect();
        let rules = &content.rules.boons;
        let weight = |power: &Power| {
            let rarity =
                if power.is_rare { rules.rare_weight + rules.rare_per_level * f32::from(draft.luck) } else { 1.0 };
            power.weight * rarity * if power.schools.len() > 1 { rules.duo_weight } else { 1.0 }
        };
        let is_offered = |power: &&Power| {
            power.seals <= self.build.world_seals
                && held.iter().all(|held| held.key != power.key)
                && if draft.kind == DraftKind::Skill { power.is_skill } else { suits(power, draft, &held) }
        };
        content
            .powers
            .iter()
            .filter(is_offered)
            .map(|power| (power.key, weight(power)))
            .filter(|entry| entry.1 > 0.0)
            .collect()
    }

    fn is_weapon(&self, item: Item) -> bool {
        self.content.item(item).slot == Some(Slot::Weapon)
    }
}

/// Whether a boon is of the draft's school, and could go off for a hero who holds these powers.
fn suits(boon: &Power, draft: Draft, held: &[&Power]) -> bool {
    let is_of_school = draft.school.is_none_or(|school| boon.schools.contains(&school));
    let has_school = |school: &Biome| held.iter().any(|power| power.schools.contains(school));
    let is_unlocked = match &boon.schools[..] {
        [] => draft.with_friends,
        [_] => is_of_school,
        both => is_of_school && both.iter().all(has_school),
    };
    // A friend's statuses count as much as the hero's own.
    let can_hold = |condition: &Condition| match *condition {
        Condition::Has(status) => {
            draft.with_friends || held.iter().any(|power| power.statuses().any(|own| own == status))
        }
        _ => true,
    };
    !boon.is_skill
        && is_unlocked
        && boon.conditions.iter().all(can_hold)
        && (boon.trigger != Trigger::Skill || held.iter().any(|power| power.is_skill))
}
