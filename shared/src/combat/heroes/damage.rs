//! How a hero loses and regains health, their statuses, and the shields that protect them.

use glam::Vec2;

use super::Hero;
use crate::{
    Tick, Ticks,
    combat::{CueKind, Outcome, context::Context, hit::Hit},
    content::{StatusEffect, Trigger},
    world::Tile,
};

const HURT_POSE: Ticks = Ticks::from_seconds(0.25);
/// A drain leaves a hero at least this much health.
const MIN_HP_AFTER_DRAIN: f32 = 0.5;

impl Hero {
    /// Whether an enemy's attack would hurt them now.
    pub(crate) fn is_vulnerable(&self, now: Tick) -> bool {
        self.is_target() && now >= self.shielded_until
    }

    /// Protects them from attacks for that long, unless they already have a longer shield.
    pub(crate) fn shield(&mut self, now: Tick, seconds: f32) {
        self.shielded_until = self.shielded_until.max(now + Ticks::from_seconds(seconds));
    }

    /// Applies a hit that comes from the point `source`, if they are vulnerable. Returns true if it took health.
    pub(crate) fn take_hit(&mut self, cx: &mut Context, hit: &Hit, source: Vec2) -> bool {
        if !self.is_vulnerable(cx.now) {
            self.note_miss(cx);
            return false;
        }
        let rules = self.rules();
        let hurts = hit.impact.damage > 0.0;
        if hurts {
            self.shield(cx.now, rules.hero.hurt_shield);
        }
        if hurts && self.statuses.spend_shield() {
            cx.cue(CueKind::Shield, self.id, self.position(), 0.0);
            return false;
        }
        let factor = |status, factor| if self.statuses.has(status) { factor } else { 1.0 };
        let damage = hit.damage() * factor(StatusEffect::Brittle, rules.statuses.brittle_damage);
        let push = (rules.hero.recoil + hit.impact.push) * factor(StatusEffect::Soak, rules.statuses.soak_push);
        if let Some((status, seconds)) = hit.impact.status {
            self.add_status(cx, status, seconds);
        }
        if hurts {
            self.body.recoil = Some((self.position() - source).normalize_or(-self.body.facing()) * push);
            self.lose_health(cx, hit.cause, damage * (1.0 - self.stats().armour));
            self.trigger(cx, Trigger::Hurt);
        }
        hurts
    }

    /// Notes that an attack has passed through them. The first one in each dash is a dodge.
    pub(crate) fn note_miss(&mut self, cx: &mut Context) {
        if cx.now < std::mem::take(&mut self.dodging_until) {
            self.trigger(cx, Trigger::Dodge);
        }
    }

    /// Gives them a shield that stops one hit.
    pub(crate) fn raise_shield(&mut self, seconds: f32) {
        self.statuses.raise_shield(seconds);
    }

    /// A web is kept in the body, since the client predicts its slowness. The soaked do not catch fire.
    fn add_status(&mut self, cx: &mut Context, status: StatusEffect, seconds: f32) {
        match status {
            StatusEffect::Web => {
                self.body.snared = Ticks::from_seconds(seconds);
                cx.cue(CueKind::Snare, self.id, self.position(), seconds);
            }
            StatusEffect::Burn if self.statuses.has(StatusEffect::Soak) => {}
            _ => self.statuses.add(status, seconds),
        }
    }

    /// Water soaks them. A soak or a dash puts out a burn, which otherwise wounds them but never fells them.
    pub(super) fn step_statuses(&mut self, cx: &mut Context) {
        let rules = &self.rules().statuses;
        self.statuses.count_down();
        if cx.is_deep() && matches!(cx.tiles().under(self.position()), Tile::Water | Tile::DeepWater) {
            self.statuses.add(StatusEffect::Soak, rules.ground_seconds);
        }
        if self.statuses.has(StatusEffect::Soak) || cx.now < self.dodging_until || !self.is_target() {
            self.statuses.remove(StatusEffect::Burn);
        }
        if self.statuses.has(StatusEffect::Burn) && cx.is_status_tick() {
            self.drain(cx, self.stats().max_hp * rules.hero_burn, CueKind::Burn);
        }
    }

    /// Restores up to `amount` of health, with a cue if any was restored.
    pub(crate) fn heal(&mut self, cx: &mut Context, amount: f32) {
        let healed = self.sheet.heal(amount);
        if healed > 0.0 {
            cx.cue(CueKind::Heal, self.id, self.position(), healed);
        }
    }

    /// Takes health through any shield, but never enough to fell them.
    pub(crate) fn drain(&mut self, cx: &mut Context, amount: f32, cue: CueKind) {
        let drained = amount.min(self.sheet.hp - MIN_HP_AFTER_DRAIN);
        if drained > 0.0 {
            self.sheet.hp -= drained;
            cx.cue(cue, self.id, self.position(), drained);
        }
    }

    /// Takes health from a standing hero. One who falls is moved to safe ground, so that their pile can be reached.
    pub(super) fn lose_health(&mut self, cx: &mut Context, cause: &str, damage: f32) {
        let at = self.position();
        self.sheet.wound(damage);
        self.hurt_until = cx.now + HURT_POSE;
        cx.cue(CueKind::Hurt, self.id, at, damage);
        if self.sheet.is_fallen() {
            let at = if cx.tiles().under(at).is_safe() { at } else { cx.tiles().nearest_floor(at) };
            self.place(at, self.body.facing());
            self.sheet.log.killer = Some(cause.into());
            cx.cue(CueKind::Fall, self.id, at, 0.0);
            cx.events.push_outcome(Outcome::Fell(self.id));
        }
    }
}
