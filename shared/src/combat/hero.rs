//! A hero in an arena: their sheet, their body and their part in the fight.

use glam::Vec2;

use super::{Actor, ActorId, ActorKind, Arena, Body, Cue, CueKind, Outcome, Pose, rules::RULES};
use crate::{
    Tick, Ticks,
    progress::{Shards, Sheet, Stats},
};

const HURT_POSE: Ticks = Ticks::from_seconds(0.25);

/// A hero's part in the arena's fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let at = hero.body.position;
        hero.sheet.wound(damage);
        hero.shield(now, RULES.hero.hurt_shield);
        hero.hurt_until = now + HURT_POSE;
        hero.body.recoil = Some((at - source).normalize_or(-hero.body.facing()) * RULES.hero.recoil);
        self.cues.push(Cue::new(now, CueKind::Hurt, hero.id, at, damage));
        if hero.sheet.is_fallen() {
            hero.body.place(at, hero.body.facing());
            self.cues.push(Cue::new(now, CueKind::Fall, hero.id, at, 0.0));
            self.outcomes.push(Outcome::Fell(hero.id));
        }
    }
}
