//! A hero's side of their boons and skill: queueing triggers, and finding the powers that are ready.

use super::Hero;
use crate::{
    Tick, Ticks,
    combat::context::{Context, Owner, Triggered},
    content::{Facts, Power, PowerId, Trigger},
};

impl Hero {
    /// Queues a trigger that has no target.
    pub(crate) fn trigger(&self, cx: &mut Context, trigger: Trigger) {
        self.queue(cx, Triggered::new(trigger, Owner::Hero(self.id)));
    }

    /// Powers work only for a standing fighter.
    pub(crate) fn queue(&self, cx: &mut Context, triggered: Triggered) {
        if self.is_target() && self.sheet.build.keys().next().is_some() {
            cx.triggered.push(triggered);
        }
    }

    /// Takes the powers that a trigger sets off now, and starts their cooldowns. The body keeps the skill's.
    pub(crate) fn take_ready_powers(
        &mut self,
        now: Tick,
        trigger: Trigger,
        facts: &Facts,
    ) -> Vec<(PowerId, &'static Power)> {
        let content = self.sheet.content().tables();
        let held = self.sheet.build.keys().filter_map(|key| content.power_named(key));
        let mut powers: Vec<_> = held.filter(|(_, power)| power.trigger == trigger && power.applies(facts)).collect();
        self.cooldowns.retain(|&(_, ready_at)| now < ready_at);
        powers.retain(|(id, _)| self.cooldowns.iter().all(|cooling| cooling.0 != *id));
        let boons = powers.iter().filter(|(_, power)| !power.is_skill && power.cooldown > 0.0);
        self.cooldowns.extend(boons.map(|&(id, power)| (id, now + Ticks::from_seconds(power.cooldown))));
        powers
    }
}
