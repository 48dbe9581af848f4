//! What statuses and hazardous ground do to enemies.

use glam::Vec2;

use super::{Enemies, Enemy};
use crate::{
    combat::{
        ActorId, CueKind,
        context::Context,
        heroes::Heroes,
        hit::{Hit, Origin, Side},
    },
    content::{Impact, StatusEffect},
    world::{Tile, Tiles},
};

impl Enemies {
    /// Applies the ground under each enemy, and the damage of each burn.
    pub fn step_statuses(&mut self, cx: &mut Context, heroes: &mut Heroes) {
        // Backwards, since an enemy that dies is removed.
        for index in (0..self.list.len()).rev() {
            let enemy = &mut self.list[index];
            enemy.statuses.count_down();
            let ground = if cx.is_deep() { enemy.stand_on_ground(cx) } else { None };
            let burn = enemy.burn.filter(|_| enemy.statuses.has(StatusEffect::Burn) && cx.is_status_tick());
            let at = enemy.position;
            if let Some(hit) = ground.or(burn)
                && let Some(hero) = heroes.credited(if hit.side == Side::Heroes { hit.by } else { enemy.last_attacker })
            {
                self.take_hit(cx, index, hero, &hit, at);
            }
        }
    }
}

impl Enemy {
    /// Applies the status and the push of an effect that comes from the point `from`.
    pub(super) fn take_effect(&mut self, hit: &Hit, from: Vec2) {
        if let Some((status, seconds)) = hit.impact.status {
            self.statuses.add(status, seconds);
            if status == StatusEffect::Burn {
                let impact = Impact { damage: self.rules.statuses.burn_damage, ..Impact::default() };
                self.burn = Some(Hit { impact, ..*hit });
            }
        }
        if hit.impact.push != 0.0 {
            let offset = self.position - from;
            // A pull ends at its centre.
            self.push(offset.normalize_or_zero() * hit.impact.push.max(-offset.length()), hit);
        }
    }

    pub fn raise_shield(&mut self, seconds: f32) {
        self.statuses.raise_shield(seconds);
    }

    /// The factor on its walk for its statuses.
    pub(super) fn status_pace(&self) -> f32 {
        let webbed = if self.row.is_boss() { self.rules.statuses.web_boss_pace } else { 0.0 };
        if self.statuses.has(StatusEffect::Web) { webbed } else { self.soak_pace() }
    }

    /// A swimmer does not mind a soak.
    pub(super) fn soak_pace(&self) -> f32 {
        let is_slowed = self.statuses.has(StatusEffect::Soak) && !self.row.swims_in(Tile::Water);
        if is_slowed { self.rules.statuses.soak_pace } else { 1.0 }
    }

    pub(super) fn is_over_chasm(&self, tiles: &Tiles) -> bool {
        self.is_stranded && tiles.under(self.position) == Tile::Chasm
    }

    /// Gives it the status of the ground that it stands on. Returns that ground's damage, if any is due.
    fn stand_on_ground(&mut self, cx: &mut Context) -> Option<Hit> {
        let rules = cx.rules();
        let tile = cx.tiles().under(self.position);
        // A boss is only ever over a hazard in the middle of a jump.
        self.is_stranded = !self.row.can_stand_on(tile) && !self.row.is_boss();
        if matches!(tile, Tile::Water | Tile::DeepWater) {
            self.statuses.add(StatusEffect::Soak, rules.statuses.ground_seconds);
        }
        let (share, status) = match tile {
            _ if !self.is_stranded => return None,
            Tile::Chasm => {
                cx.cue(CueKind::Plunge, self.id, self.position, 0.0);
                (1.0, None)
            }
            Tile::Lava if cx.is_status_tick() => {
                (rules.hazards.enemy_share, Some((StatusEffect::Burn, rules.statuses.ground_seconds)))
            }
            Tile::DeepWater if cx.is_status_tick() => (rules.hazards.enemy_share, None),
            _ => return None,
        };
        Some(Hit {
            origin: Origin::Effect { link: 0 },
            impact: Impact { damage: 1.0, status, push: 0.0 },
            ..Hit::attack(ActorId::default(), Side::Room, share, "")
        })
    }
}
