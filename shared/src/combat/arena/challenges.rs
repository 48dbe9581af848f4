//! Starts and ends a [`Challenge`], and casts the boons of a shade.

use super::{Arena, powers::Caster};
use crate::{
    combat::{
        ActorId, Challenge, CueKind,
        fight::Fight,
        hit::{Hit, Side},
    },
    content::{Anchor, Effect, Impact},
};

/// The radius of the circle that warns of what a hero's boon would do at once.
const STRIKE_RADIUS: f32 = 1.1;
/// The most of its health that one boon gives back to a shade, so that the fight can be won.
const MAX_HEAL: f32 = 0.04;

impl Arena {
    /// Locks a hero into a challenge, and starts it unless a fight is already going on.
    #[doc(hidden)]
    pub fn challenge(&mut self, id: ActorId, challenge: &Challenge) {
        let Some(hero) = self.heroes.get_mut(id) else { return };
        hero.join_as_helper(&self.cx);
        if self.fight.is_none() {
            self.fight = Some(Fight::challenge(&mut self.cx, &mut self.enemies, challenge, hero.position()));
        }
    }

    /// Kills the leader of a challenge, so that the next step wins it.
    #[doc(hidden)]
    pub fn end_challenge(&mut self) {
        self.enemies.remove_leader(&mut self.cx);
    }

    pub(super) fn cast_leaders_boon(&mut self) -> Option<()> {
        let fight = self.fight.as_mut()?;
        let number = fight.take_due_boon(&self.cx)?;
        let boon = self.cx.content.tables().power(number)?;
        let leader = self.enemies.leader()?;
        let rules = &self.cx.rules().roads;
        let strength = fight.encounter().might(&self.cx, false);
        let hit = Hit::attack(leader.id(), Side::Enemies, strength, leader.row().key.as_str());
        let caster = Caster::new(boon, hit, 0, leader.position(), leader.facing()).warning_for(rules.shade_warning);
        self.cx.cue(CueKind::Power(number), leader.id(), leader.position(), 0.0);
        for &effect in &boon.effects {
            self.apply(&against_heroes(effect, rules.shade_damage), &caster);
        }
        Some(())
    }
}

/// A hero's effect as an enemy casts it: no stronger than `max_damage`, and never without a warning.
fn against_heroes(mut effect: Effect, max_damage: f32) -> Effect {
    if let Effect::Strike(impact) | Effect::Sentry { impact, .. } = effect {
        effect = Effect::Circle { at: Anchor::Target, radius: STRIKE_RADIUS, delay: 0.0, lasts: 0.0, impact };
    }
    match &mut effect {
        Effect::Circle { impact, .. } | Effect::Missile { impact, .. } => {
            *impact = Impact { damage: impact.damage.min(max_damage), ..*impact };
        }
        Effect::Heal { share, .. } => *share = share.min(MAX_HEAL),
        _ => {}
    }
    effect
}
