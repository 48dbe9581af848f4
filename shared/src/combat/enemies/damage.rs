//! What a hero's hit does to an enemy, and what it earns the hero.

use glam::Vec2;

use super::{Enemies, Enemy};
use crate::{
    combat::{CueKind, EnemyKind, Hero, context::Context},
    progress::Slot,
};

/// Health at or below this is a rounding error, and counts as zero.
const MIN_HP: f32 = 1e-3;
/// How many enemies a splitter becomes.
const SPLIT_COUNT: usize = 2;

impl Enemies {
    /// Deals a hero's damage, which comes from the point `from`, to the enemy at `index`. One that dies is removed.
    pub fn take_hit(&mut self, cx: &mut Context, index: usize, hero: &mut Hero, damage: f32, from: Vec2) {
        let plays_every_phase = self.plays_every_phase(cx);
        let enemy = &mut self.list[index];
        let away = (enemy.position - from).normalize_or(hero.body().facing());
        let crushes = hero.sheet().kit.gear(Slot::Weapon).crushes;
        if enemy.is_immune() || (enemy.blocks(away) && !crushes) {
            return cx.cue_by(hero.id(), CueKind::Block, enemy.id, enemy.position, 0.0);
        }
        let floor = enemy.boss_phase.as_ref().filter(|_| plays_every_phase).map(|phase| phase.floor() * enemy.max_hp);
        let damage = floor.filter(|&floor| floor > 0.0).map_or(damage, |floor| damage.min(enemy.hp - floor).max(0.0));
        enemy.hp -= damage;
        enemy.recoil(away, cx.now);
        if crushes && !enemy.kind.is_boss() {
            enemy.stagger(cx.now);
        }
        let survives = enemy.hp > MIN_HP;
        let (cue, shards) =
            if survives { (CueKind::Hit, enemy.hit_shards) } else { (CueKind::Kill, enemy.kill_shards) };
        cx.cue_by(hero.id(), cue, enemy.id, enemy.position, damage);
        if shards > 0 {
            hero.pay(cx, self.encounter.reward(shards), enemy.id, enemy.position);
        }
        if survives {
            return;
        }
        if shards > 0 {
            hero.heal(cx, hero.sheet().kit.gear(Slot::Charm).kill_heal);
        }
        let dead = self.list.remove(index);
        let log = &mut hero.sheet_mut().log;
        log.kills = log.kills.saturating_add(1);
        self.killed = self.killed.saturating_add(1);
        self.split(cx, &dead);
    }

    /// Spawns the smaller enemies that a splitter leaves when it dies.
    fn split(&mut self, cx: &mut Context, dead: &Enemy) {
        let Some(kind) = dead.kind.row().splits_into.as_deref().and_then(EnemyKind::named) else { return };
        cx.cue(CueKind::Split, dead.id, dead.position, 0.0);
        for _ in 0..SPLIT_COUNT.min(self.free_slots()) {
            let half = self.spawn(cx, kind, dead.position);
            if dead.kill_shards == 0 {
                half.remove_reward();
            }
        }
    }
}
