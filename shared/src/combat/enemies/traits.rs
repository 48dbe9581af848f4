//! Elites: enemies with a trait, which is a power of their own.

use rand::RngExt;

use super::Enemy;
use crate::{
    Seed, Tick, Ticks,
    combat::{
        CueKind, EnemyKind, Pose,
        context::{Context, Owner, Target, Triggered},
    },
    content::{Power, Trigger},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Trait {
    pub number: u8,
    power: &'static Power,
    ready_at: Tick,
}

impl Enemy {
    /// Draws whether it is an elite, and with which trait. Deeper and lower rooms have more of them.
    pub(super) fn draw_trait(&mut self, cx: &mut Context) {
        if !cx.is_deep() || self.row.is_boss() || self.row.is_rooted() {
            return;
        }
        let rules = &cx.rules().elites;
        let cell = cx.terrain.cell();
        let chance = rules.chance
            + rules.chance_per_depth * f64::from(cell.depth().0)
            + rules.chance_per_level * f64::from(cell.levels_down());
        let is_elite_kind = self.kind == EnemyKind::ELITE;
        if !is_elite_kind && !cx.rng.random_bool(chance.min(rules.most_chance)) {
            return;
        }
        let traits = (0..).zip(&cx.content.tables().traits).map(|(number, row)| (number, row.weight.into()));
        if let Some(number) = Seed(cx.rng.random()).weighted(traits) {
            self.give_trait(cx, number);
            self.scale_health(if is_elite_kind { 1.0 } else { rules.health });
            self.kill_shards *= rules.shards;
        }
    }

    pub fn give_trait(&mut self, cx: &Context, number: u8) {
        let power = &cx.content.tables().traits[usize::from(number)];
        self.elite = Some(Trait { number, power, ready_at: cx.now });
    }

    /// Queues its trait, if this trigger sets it off and it is ready.
    pub fn trigger(&mut self, cx: &mut Context, trigger: Trigger, target: Option<Target>) {
        let is_awake = trigger != Trigger::Timer || self.pose != Pose::Spawning;
        let is_due = |elite: &&mut Trait| elite.power.trigger == trigger && cx.now >= elite.ready_at && is_awake;
        let Some(elite) = self.elite.as_mut().filter(is_due) else { return };
        elite.ready_at = cx.now + Ticks::from_seconds(elite.power.cooldown);
        cx.cue(CueKind::Trait(elite.number), self.id, self.position, 0.0);
        let owner = Owner::Enemy {
            id: self.id,
            power: elite.power,
            at: self.position,
            facing: self.facing,
            strength: self.might,
            cause: self.row.key.as_str(),
        };
        cx.triggered.push(Triggered { target, ..Triggered::new(trigger, owner) });
    }
}
