//! How a hero loses and regains health, and the shield that protects them.

use glam::Vec2;

use super::Hero;
use crate::{
    Tick, Ticks,
    combat::{CueKind, Outcome, context::Context},
    content::RULES,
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

    /// Applies an attack that comes from the point `source`, if they are vulnerable. Armour reduces it.
    pub(crate) fn hurt(&mut self, cx: &mut Context, cause: &'static str, damage: f32, source: Vec2) {
        if !self.is_vulnerable(cx.now) {
            return;
        }
        self.shield(cx.now, RULES.hero.hurt_shield);
        self.body.recoil = Some((self.position() - source).normalize_or(-self.body.facing()) * RULES.hero.recoil);
        self.lose_health(cx, cause, damage * (1.0 - self.stats().armour));
    }

    /// Slows them for that long, as a web does.
    pub(crate) fn snare(&mut self, cx: &mut Context, seconds: f32) {
        self.body.snared = Ticks::from_seconds(seconds);
        cx.cue(CueKind::Snare, self.id, self.position(), seconds);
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
