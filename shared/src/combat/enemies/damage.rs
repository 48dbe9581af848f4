//! What a hit does to an enemy, and what it earns the hero who has the credit.

use glam::Vec2;

use super::{Enemies, Enemy};
use crate::{
    combat::{
        CueKind, Hero, Outcome,
        context::{Context, Owner, Target, Triggered},
        hit::{Hit, Side},
    },
    content::{Facts, StatusEffect, Trigger},
    progress::Slot,
};

/// Health at or below this is a rounding error, and counts as zero.
const MIN_HP: f32 = 1e-3;

impl Enemies {
    /// Applies a hit, which comes from the point `from`, to the enemy at `index`. One that dies is removed.
    pub fn take_hit(&mut self, cx: &mut Context, index: usize, hero: &mut Hero, hit: &Hit, from: Vec2) {
        let plays_every_phase = self.plays_every_phase(cx);
        let enemy = &mut self.list[index];
        let away = (enemy.position - from).normalize_or(hero.body().facing());
        let crushes = hit.is_attack() && hero.sheet().gear(Slot::Weapon).crushes;
        if enemy.stops(cx, hero, hit, (hit.is_attack() && !crushes).then_some(away)) {
            return;
        }
        let facts = Facts {
            target_statuses: enemy.statuses.shown(),
            is_target_unhurt: enemy.hp >= enemy.max_hp,
            is_third: hit.is_kick(),
            ..Facts::default()
        };
        let target = Some(Target { id: enemy.id, at: enemy.position });
        let owner = Owner::Hero(hero.id());
        let triggered = |trigger| Triggered { trigger, owner, target, facts, link: hit.link() };

        let floor = enemy.boss_phase.as_ref().filter(|_| plays_every_phase).map(|phase| phase.floor() * enemy.max_hp);
        let damage = enemy.damage_from(hit);
        let damage = floor.filter(|&floor| floor > 0.0).map_or(damage, |floor| damage.min(enemy.hp - floor).max(0.0));
        if self.leader == Some(enemy.id) && damage > 0.0 {
            let share = damage.min(enemy.hp) / enemy.max_hp * self.health_factor;
            cx.events.push_outcome(Outcome::Wounded(hero.id(), share));
        }
        enemy.hp -= damage;
        enemy.last_attacker = hero.id();
        if hit.is_attack() {
            enemy.recoil(cx, away, hit);
            if crushes && !enemy.row.is_boss() {
                enemy.stagger(cx.now);
            }
            hero.queue(cx, triggered(Trigger::Hit));
            if hit.is_kick() {
                hero.queue(cx, triggered(Trigger::Kick));
            }
        } else {
            enemy.take_effect(hit, from);
        }

        let survives = enemy.hp > MIN_HP;
        let Enemy { id, position, hit_shards, kill_shards, .. } = *enemy;
        if !hit.is_attack() && damage > 0.0 {
            cx.cue_by(hero.id(), CueKind::Harm, id, position, damage);
        }
        // Only a weapon's wounds pay, or a burn would be a way to farm shards.
        let (cue, shards) = match (survives, hit.is_attack()) {
            (true, false) => return,
            (true, true) => (CueKind::Hit, hit_shards),
            (false, _) => (CueKind::Kill, kill_shards),
        };
        cx.cue_by(hero.id(), cue, id, position, if hit.is_attack() { damage } else { 0.0 });
        if shards > 0 {
            hero.pay(cx, self.encounter.reward(cx.rules(), shards), id, position);
        }
        if survives {
            return enemy.trigger(cx, Trigger::Hurt, None);
        }
        if shards > 0 {
            hero.heal(cx, hero.sheet().gear(Slot::Charm).kill_heal);
        }
        hero.queue(cx, triggered(Trigger::Kill));
        let log = &mut hero.sheet_mut().log;
        log.kills = log.kills.saturating_add(1);
        self.killed = self.killed.saturating_add(1);
        let mut dead = self.list.remove(index);
        if !dead.is_over_chasm(cx.tiles()) {
            dead.trigger(cx, Trigger::Die, None);
            self.split(cx, &dead);
        }
    }

    /// Spawns the smaller enemies that a splitter leaves when it dies.
    fn split(&mut self, cx: &mut Context, dead: &Enemy) {
        let Some(kind) = dead.row.splits_into else { return };
        cx.cue(CueKind::Split, dead.id, dead.position, 0.0);
        for _ in 0..cx.rules().enemies.splits.min(self.free_slots(cx)) {
            let half = self.spawn(cx, kind, dead.position);
            if dead.kill_shards == 0 {
                half.remove_reward();
            }
        }
    }
}

impl Enemy {
    /// Whether it takes nothing from a hit. A guard stops only one that travels along `guarded_against`.
    fn stops(&mut self, cx: &mut Context, hero: &Hero, hit: &Hit, guarded_against: Option<Vec2>) -> bool {
        if self.is_immune() || guarded_against.is_some_and(|direction| self.blocks(direction)) {
            if hit.is_attack() {
                cx.cue_by(hero.id(), CueKind::Block, self.id, self.position, 0.0);
            }
            return true;
        }
        let is_shielded = hit.side == Side::Heroes && hit.impact.damage > 0.0 && self.statuses.spend_shield();
        if is_shielded {
            cx.cue_by(hero.id(), CueKind::Shield, self.id, self.position, 0.0);
        }
        is_shielded
    }

    /// The room's damage is a share of full health, so that a trap matters at any depth.
    fn damage_from(&self, hit: &Hit) -> f32 {
        let damage = if hit.side == Side::Room { hit.damage() * self.max_hp } else { hit.damage() };
        if self.statuses.has(StatusEffect::Brittle) { damage * self.rules.statuses.brittle_damage } else { damage }
    }
}
