//! A fight's chests, which each of its fighters claims once.

use glam::Vec2;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{Actor, ActorId, ActorKind, Arena, Cue, CueKind, Encounter, Outcome, Pose, rules::RULES};
use crate::{
    Name,
    progress::{Item, Shards, Sheet},
    world::{RoomKind, Tile},
};

/// The radius that marks a rich chest's actor.
const RICH: f32 = 0.5;

/// What it takes to open a chest, besides walking up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Lid {
    Plain,
    /// Standing on this hazardous ground.
    Perilous(#[serde(with = "super::tableau::TilePage")] Tile),
    /// A key, once the fight is over. A key spent in a fight would be lost with the pay of one abandoned.
    Locked,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Chests {
    chests: Vec<(ActorId, Vec2, Lid)>,
    shards: Shards,
    /// Kept by name and run, so that leaving and coming back pays nothing twice.
    claims: Vec<Claim>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Claim {
    name: Name,
    run: u32,
    /// One bit for each chest that this hero has yet to open.
    unopened: u16,
    /// What `unopened` was before the doors last held them, if they had a claim by then.
    before: Option<u16>,
}

impl Claim {
    fn is_for(&self, sheet: &Sheet) -> bool {
        self.run == sheet.run && self.name == sheet.name
    }
}

impl Chests {
    /// Lets a hero whom the doors now hold open the chests that they have not opened yet.
    pub fn admit(&mut self, sheet: &Sheet) {
        match self.claims.iter_mut().find(|claim| claim.is_for(sheet)) {
            Some(claim) => claim.before = Some(claim.unopened),
            None => self.claims.push(Claim {
                name: sheet.name.clone(),
                run: sheet.run,
                unopened: (1 << self.chests.len()) - 1,
                before: None,
            }),
        }
    }

    /// Undoes the last [`Chests::admit`] and all that the hero has opened since.
    pub fn forfeit(&mut self, sheet: &Sheet) {
        self.claims.retain(|claim| !claim.is_for(sheet) || claim.before.is_some());
        for claim in self.claims.iter_mut().filter(|claim| claim.is_for(sheet)) {
            claim.unopened = claim.before.unwrap_or_default();
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.chests.iter().map(|chest| chest.1)
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> + '_ {
        (0..).zip(&self.chests).map(|(variant, &(id, position, lid))| Actor {
            id,
            kind: ActorKind::Chest,
            position,
            variant,
            radius: if lid == Lid::Plain { 0.0 } else { RICH },
            shielded: lid == Lid::Locked,
            ..Actor::default()
        })
    }
}

impl Arena {
    /// One bit for each chest, by its `variant`, that a hero can still open.
    pub fn unopened_chests(&self, id: ActorId) -> u16 {
        let claim = self.hero(id).and_then(|hero| self.chests.claims.iter().find(|claim| claim.is_for(&hero.sheet)));
        claim.map_or(0, |claim| claim.unopened)
    }

    /// Sets out the chests, unless those of an earlier fight still stand.
    pub(super) fn lay_chests(&mut self, encounter: Encounter) {
        let count = encounter.depth.0.saturating_add(RULES.chests.extra).min(RULES.chests.most);
        let shards = RULES.chests.shards as f32 * self.setting.biome.row().shards;
        self.chests.shards = encounter.reward(shards.round() as u64);
        if !self.chests.chests.is_empty() {
            return;
        }
        let locked = (self.setting.kind == RoomKind::Treasury).then_some(Lid::Locked);
        for lid in std::iter::repeat_n(Lid::Plain, count as usize).chain(locked) {
            let chest = (self.next_id(), self.free_spot(), lid);
            self.chests.chests.push(chest);
        }
        let tiles = &self.tiles;
        let perils = tiles.iter().filter(|(_, tile)| matches!(tile, Tile::DeepWater | Tile::Lava | Tile::Chasm));
        let seclusion = |at: Vec2| tiles.nearest_floor(at).distance_squared(at) as u32;
        let farthest = perils.map(|(spot, tile)| (tiles.centre(spot), tile)).max_by_key(|&(at, _)| seclusion(at));
        if let Some((at, tile)) = farthest {
            let chest = (self.next_id(), at, Lid::Perilous(tile));
            self.chests.chests.push(chest);
        }
    }

    pub(super) fn claim_chests(&mut self, index: usize) {
        let (rules, now, hero) = (&RULES.chests, self.now, &mut self.heroes[index]);
        let Some(claim) = self.chests.claims.iter_mut().find(|claim| claim.is_for(&hero.sheet)) else { return };
        let (biome, shards) = (self.setting.biome.row(), self.chests.shards.0);
        for (bit, &(id, at, lid)) in self.chests.chests.iter().enumerate() {
            let gives = match lid {
                Lid::Plain => true,
                Lid::Perilous(tile) => self.tiles.under(hero.body.position) == tile && hero.body.pose() != Pose::Dash,
                Lid::Locked => hero.sheet.kit.keys > 0 && !hero.is_held(),
            };
            if !gives || claim.unopened & 1 << bit == 0 || at.distance(hero.body.position) > rules.reach {
                continue;
            }
            claim.unopened &= !(1 << bit);
            self.cues.push(Cue::new(now, CueKind::Chest, id, at, 0.0).by(hero.id));
            // A chest never wastes itself on a hero at full health.
            let heals = lid == Lid::Plain && self.rng.random_bool(rules.heal_chance);
            let healed = if heals { hero.sheet.heal(rules.heal) } else { 0.0 };
            let (times, items) = match lid {
                Lid::Plain if biome.finds.is_empty() || !self.rng.random_bool(rules.find_chance) => (1, &[][..]),
                Lid::Plain => (1, &biome.finds[..]),
                Lid::Perilous(_) => (rules.perilous, &biome.finds[..]),
                Lid::Locked => (rules.locked, &biome.wares[..]),
            };
            self.cues.push(match healed > 0.0 {
                true => Cue::new(now, CueKind::Heal, hero.id, at, healed).by(id),
                false => hero.pay(Shards(shards.saturating_mul(times)), at, now).by(id),
            });
            let found = items.choose(&mut self.rng).map(|item| item.0);
            if lid == Lid::Locked {
                hero.sheet.kit.keys -= 1;
            }
            let Some(item) = found.or((lid == Lid::Locked).then_some(Item::RATION)) else { continue };
            // What cannot be carried is paid for, so that nothing is lost to a full pack.
            self.cues.push(match hero.sheet.stow(item) {
                Ok(()) => Cue::new(now, CueKind::Loot, hero.id, at, item.number().into()).by(id),
                Err(_) => hero.pay(item.resale(), at, now).by(id),
            });
            if lid == Lid::Locked {
                self.outcomes.push(Outcome::Looted(hero.id, item));
            }
        }
    }
}
