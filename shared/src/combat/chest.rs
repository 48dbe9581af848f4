//! A fight's chests, which each of its fighters claims once.

use glam::Vec2;
use rand::RngExt;

use super::{Actor, ActorId, ActorKind, Arena, Cue, CueKind, Encounter, rules::RULES};
use crate::{
    Name,
    progress::{Shards, Sheet},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Chests {
    chests: Vec<(ActorId, Vec2)>,
    shards: Shards,
    /// Kept by name and run, so that leaving and coming back pays nothing twice.
    claims: Vec<Claim>,
}

#[derive(Clone, Debug)]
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
        (0..).zip(&self.chests).map(|(variant, &(id, position))| Actor {
            id,
            kind: ActorKind::Chest,
            position,
            variant,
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
        self.chests.shards = encounter.reward(RULES.chests.shards);
        while self.chests.chests.len() < count as usize {
            let chest = (self.next_id(), self.free_spot());
            self.chests.chests.push(chest);
        }
    }

    pub(super) fn claim_chests(&mut self, index: usize) {
        let (rules, now, hero) = (&RULES.chests, self.now, &mut self.heroes[index]);
        let Some(claim) = self.chests.claims.iter_mut().find(|claim| claim.is_for(&hero.sheet)) else { return };
        for (bit, &(id, at)) in self.chests.chests.iter().enumerate() {
            if claim.unopened & 1 << bit == 0 || at.distance(hero.body.position) > rules.reach {
                continue;
            }
            claim.unopened &= !(1 << bit);
            self.cues.push(Cue::new(now, CueKind::Chest, id, at, 0.0).by(hero.id));
            // A chest never wastes itself on a hero at full health.
            let healed = if self.rng.random_bool(rules.heal_chance) { hero.sheet.heal(rules.heal) } else { 0.0 };
            self.cues.push(match healed > 0.0 {
                true => Cue::new(now, CueKind::Heal, hero.id, at, healed).by(id),
                false => hero.pay(self.chests.shards, at, now).by(id),
            });
        }
    }
}
