//! What each kind of enemy does when its wind-up ends.

use glam::Vec2;

use super::{Enemies, Enemy, Surroundings};
use crate::{
    combat::{
        CueKind,
        context::Context,
        objects::{Flight, Shot, Side},
    },
    content::{Behaviour, RULES},
};

pub(super) const MISSILE_RADIUS: f32 = 0.15;
/// Farther than any room is wide.
pub(super) const MISSILE_RANGE: f32 = 14.0;

impl Enemies {
    /// Carries out the attack of the enemy at `index`, whose nearest hero is at `target`.
    pub(super) fn attack(&mut self, index: usize, target: Vec2, around: &mut Surroundings) {
        let enemy = &self.list[index];
        match enemy.kind.row().behaviour {
            Behaviour::Chase | Behaviour::Boss => enemy.slam(around),
            Behaviour::Shoot => enemy.shoot(target, around),
            Behaviour::Heal => self.heal_nearby(index, around.cx),
            Behaviour::Hatch => self.hatch(index, around.cx),
            Behaviour::Charge => {}
        }
    }

    /// Whether the enemy at `index` is a healer with a cast left and someone to heal. Casts are limited so that even
    /// the weakest hero can win in the end.
    pub(super) fn can_heal(&self, index: usize) -> bool {
        let healer = &self.list[index];
        healer.kind.row().behaviour == Behaviour::Heal
            && healer.casts_left > 0
            && self.list.iter().any(|other| needs_healing(other, healer))
    }

    fn heal_nearby(&mut self, index: usize, cx: &mut Context) {
        self.list[index].casts_left = self.list[index].casts_left.saturating_sub(1);
        let healer = self.list[index].clone();
        for patient in self.list.iter_mut().filter(|other| needs_healing(other, &healer)) {
            let healed = (patient.max_hp * RULES.fight.mend_share).min(patient.max_hp - patient.hp);
            patient.hp = (patient.hp + healed).min(patient.max_hp);
            // Hits on a healed enemy pay nothing, or a healer would let heroes farm shards.
            patient.hit_shards = 0;
            cx.cue_by(healer.id, CueKind::Mend, patient.id, patient.position, healed);
        }
    }

    fn hatch(&mut self, index: usize, cx: &mut Context) {
        if self.free_slots() == 0 {
            return;
        }
        let nest = &mut self.list[index];
        let at = cx.tiles().nearest_floor(nest.position + nest.facing);
        cx.cue(CueKind::Split, nest.id, nest.position, 0.0);
        nest.casts_left -= 1;
        self.spawn(cx, cx.terrain.biome().row().brood.0, at).remove_reward();
    }
}

impl Enemy {
    pub(super) fn hurt_heroes_within(&self, reach: f32, around: &mut Surroundings) {
        around.heroes.hurt_within(around.cx, self.position, reach, self.kind.key(), self.damage());
    }

    fn slam(&self, around: &mut Surroundings) {
        let reach = self.kind.row().reach;
        around.cx.cue(CueKind::Slam, self.id, self.position, reach);
        self.hurt_heroes_within(reach, around);
    }

    /// A straight missile goes the way that the wind-up showed. An arcing one goes to where the hero is now.
    fn shoot(&self, target: Vec2, around: &mut Surroundings) {
        let Some(missile) = self.kind.row().missile else { return };
        let (flight, at) = match missile.burst {
            Some(burst) => (Flight::Arc { burst }, target),
            None => (Flight::Straight { range: MISSILE_RANGE }, self.position + self.facing),
        };
        around.fire(Shot {
            by: self.id,
            side: Side::Enemies,
            look: missile.look,
            from: self.position,
            at,
            speed: missile.speed * self.haste,
            radius: MISSILE_RADIUS,
            damage: self.damage(),
            flight,
            snare: missile.snare,
            cause: self.kind.key(),
        });
    }
}

/// Healers heal neither one another nor a boss, so that every fight can be won.
fn needs_healing(enemy: &Enemy, healer: &Enemy) -> bool {
    !matches!(enemy.kind.row().behaviour, Behaviour::Heal | Behaviour::Boss)
        && enemy.hp < enemy.max_hp
        && enemy.position.distance(healer.position) <= healer.kind.row().reach
}
