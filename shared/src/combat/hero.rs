//! A hero in an arena: their sheet, their body and their part in the fight.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Actor, ActorId, ActorKind, Arena, Body, Cue, CueKind, Outcome, Pose, peril::Exposure, rules::RULES};
use crate::{
    Tick, Ticks,
    progress::{Deal, Refusal, Shards, Sheet, Slot, Stats},
    world::Room,
};

const HURT_POSE: Ticks = Ticks::from_seconds(0.25);

/// A hero's part in the arena's fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    /// Passing through: not held, not targeted.
    Free,
    /// Finished a fight here during this visit, and so is never held again.
    Finished,
    /// Owes the fight, and earns a card from it.
    Owing,
    /// Joined by striking.
    Helping,
    /// Joined by striking, having finished here: targeted, but free to leave.
    HelpingAgain,
}

/// A hero, as an arena holds one.
#[derive(Clone, Debug)]
pub struct Hero {
    pub(super) id: ActorId,
    pub(super) sheet: Sheet,
    pub(super) body: Body,
    pub(super) role: Role,
    pub(super) shielded_until: Tick,
    pub(super) hurt_until: Tick,
    pub(super) last_input: Tick,
    /// How long a friend has stood by this fallen hero.
    pub(super) revival: Ticks,
    pub(super) exposure: Exposure,
    /// What last wounded them: an enemy's key, `circle`, `lava`, `drowning` or `chasm`.
    pub(crate) wounded_by: Option<&'static str>,
}

impl Hero {
    /// The hero that a sheet describes, in no arena yet.
    pub fn new(sheet: Sheet) -> Hero {
        Hero {
            id: ActorId::default(),
            sheet,
            body: Body::default(),
            role: Role::Free,
            shielded_until: Tick::default(),
            hurt_until: Tick::default(),
            last_input: Tick::default(),
            revival: Ticks::ZERO,
            exposure: Exposure::default(),
            wounded_by: None,
        }
    }

    /// Their number in the arena.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// All that is saved of them.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Their sheet, to change.
    pub fn sheet_mut(&mut self) -> &mut Sheet {
        &mut self.sheet
    }

    /// Their position and cooldowns.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Makes a deal in the room that they stand in: all of it, or else nothing.
    pub fn deal(&mut self, deal: Deal, room: &Room) -> Result<(), Refusal> {
        self.sheet = self.sheet.after(deal, room, self.is_held())?;
        Ok(())
    }

    /// What [`Hero::deal`] would answer.
    pub fn may_deal(&self, deal: Deal, room: &Room) -> Result<(), Refusal> {
        self.sheet.after(deal, room, self.is_held()).map(drop)
    }

    /// Whether the doors are shut to them.
    pub fn is_held(&self) -> bool {
        matches!(self.role, Role::Owing | Role::Helping)
    }

    /// Whether they take part in a fight that is still going. A fallen fighter can be revived.
    pub fn is_fighter(&self) -> bool {
        self.is_held() || self.role == Role::HelpingAgain
    }

    /// Whether enemies chase them and circles hurt them.
    pub(super) fn is_target(&self) -> bool {
        self.is_fighter() && !self.sheet.is_fallen()
    }

    pub(super) fn stats(&self) -> Stats {
        self.sheet.stats()
    }

    pub(super) fn shield(&mut self, now: Tick, seconds: f32) {
        self.shielded_until = self.shielded_until.max(now + Ticks::from_seconds(seconds));
    }

    pub(super) fn pay(&mut self, shards: Shards, at: Vec2, now: Tick) -> Cue {
        let shards = Shards((shards.0 as f64 * f64::from(self.sheet.kit.gear(Slot::Charm).shards)).round() as u64);
        self.sheet.shards += shards;
        Cue::new(now, CueKind::Shards, self.id, at, shards.0 as f32)
    }

    pub(super) fn actor(&self, now: Tick) -> Actor {
        let pose = match self.body.pose() {
            _ if self.sheet.is_fallen() => Pose::Fallen,
            Pose::Idle | Pose::Run if now < self.hurt_until => Pose::Hurt,
            pose => pose,
        };
        Actor {
            id: self.id,
            kind: ActorKind::Hero,
            position: self.body.position,
            facing: self.body.facing(),
            radius: RULES.motion.radius,
            hp: self.sheet.hp,
            max_hp: self.stats().max_hp,
            pose,
            variant: (self.revival.seconds() / RULES.hero.revive_time * 100.0) as u8,
            shielded: now < self.shielded_until,
            weapon: self.sheet.kit.worn[Slot::Weapon as usize],
            armour: self.sheet.kit.worn[Slot::Armour as usize],
            ..Actor::default()
        }
    }
}

impl Arena {
    /// Deals damage that came from `source` to the hero at `index`, unless they are shielded or not in the fight.
    pub(super) fn hurt_hero(&mut self, index: usize, damage: f32, source: Vec2) {
        let (now, hero) = (self.now, &mut self.heroes[index]);
        if !hero.is_target() || now < hero.shielded_until {
            return;
        }
        hero.shield(now, RULES.hero.hurt_shield);
        hero.body.recoil = Some((hero.body.position - source).normalize_or(-hero.body.facing()) * RULES.hero.recoil);
        let damage = damage * (1.0 - hero.stats().armour);
        self.wound_hero(index, damage);
    }

    /// The same, noting what did it.
    pub(super) fn hurt_hero_by(&mut self, cause: &'static str, index: usize, damage: f32, source: Vec2) {
        let before = self.heroes[index].sheet.hp;
        self.hurt_hero(index, damage, source);
        if self.heroes[index].sheet.hp < before {
            self.heroes[index].wounded_by = Some(cause);
        }
    }

    /// Takes health from the standing hero at `index`. One who falls does so on safe ground, where their shards can lie.
    pub(super) fn wound_hero(&mut self, index: usize, damage: f32) {
        let (now, hero) = (self.now, &mut self.heroes[index]);
        let at = hero.body.position;
        hero.sheet.wound(damage);
        hero.hurt_until = now + HURT_POSE;
        self.cues.push(Cue::new(now, CueKind::Hurt, hero.id, at, damage));
        if hero.sheet.is_fallen() {
            let at = if self.tiles.under(at).is_safe() { at } else { self.tiles.nearest_floor(at) };
            hero.body.place(at, hero.body.facing());
            hero.sheet.position = at;
            self.cues.push(Cue::new(now, CueKind::Fall, hero.id, at, 0.0));
            self.outcomes.push(Outcome::Fell(hero.id));
        }
    }
}
