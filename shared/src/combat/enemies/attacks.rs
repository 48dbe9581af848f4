//! What each kind of enemy does when its wind-up ends.

use glam::Vec2;

use super::{Enemies, Enemy, Surroundings};
use crate::{
    combat::{
        ActorId, CueKind,
        context::Context,
        hit::{Hit, Side},
        objects::{Flight, Shot},
    },
    content::{Behaviour, Trigger},
};

/// Farther than any room is wide.
pub(crate) const MISSILE_RANGE: f32 = 14.0;

impl Enemies {
    /// Carries out the attack of the enemy at `index`, whose nearest hero is at `target`.
    pub(super) fn attack(&mut self, index: usize, target: Vec2, around: &mut Surroundings) {
        let enemy = &mut self.list[index];
        match enemy.row.behaviour {
            Behaviour::Chase | Behaviour::Boss => enemy.slam(around),
            Behaviour::Shoot => enemy.shoot(target, around),
            Behaviour::Heal => self.heal_nearby(index, around.cx),
            Behaviour::Hatch => self.hatch(index, around.cx),
            Behaviour::Charge | Behaviour::Stand => {}
        }
    }

    /// Whether the enemy at `index` is a healer with a cast left and someone to heal. Casts are limited so that even
    /// the weakest hero can win in the end.
    pub(super) fn can_heal(&self, index: usize) -> bool {
        let healer = &self.list[index];
        healer.row.behaviour == Behaviour::Heal
            && healer.casts_left > 0
            && self.list.iter().any(|other| needs_healing(other, healer))
    }

    fn heal_nearby(&mut self, index: usize, cx: &mut Context) {
        self.list[index].casts_left = self.list[index].casts_left.saturating_sub(1);
        let healer = self.list[index].clone();
        for patient in self.list.iter_mut().filter(|other| needs_healing(other, &healer)) {
            patient.heal(cx, cx.rules().fight.mend_share, healer.id);
        }
    }

    fn hatch(&mut self, index: usize, cx: &mut Context) {
        if self.free_slots(cx) == 0 {
            return;
        }
        let nest = &mut self.list[index];
        let at = cx.tiles().nearest_floor(nest.position + nest.facing);
        cx.cue(CueKind::Split, nest.id, nest.position, 0.0);
        nest.casts_left -= 1;
        self.spawn(cx, cx.biome().brood, at).remove_reward();
    }
}

impl Enemy {
    /// Restores a share of its full health.
    pub fn heal(&mut self, cx: &mut Context, share: f32, by: ActorId) {
        let healed = (self.max_hp * share).min(self.max_hp - self.hp);
        self.hp = (self.hp + healed).min(self.max_hp);
        // Hits on a healed enemy pay nothing, or healing would let heroes farm shards.
        self.hit_shards = 0;
        cx.cue_by(by, CueKind::Mend, self.id, self.position, healed);
    }

    pub(super) fn hurt_heroes_within(&mut self, reach: f32, around: &mut Surroundings) {
        if let Some(hurt) = around.heroes.hurt_within(around.cx, self.position, reach, &self.hit(self.damage())) {
            self.trigger(around.cx, Trigger::Hit, Some(hurt));
        }
    }

    /// An ordinary attack of this enemy's.
    pub(super) fn hit(&self, damage: f32) -> Hit {
        Hit::attack(self.id, Side::Enemies, damage, self.row.key.as_str())
    }

    fn slam(&mut self, around: &mut Surroundings) {
        let reach = self.row.reach;
        around.cx.cue(CueKind::Slam, self.id, self.position, reach);
        self.hurt_heroes_within(reach, around);
    }

    /// A straight missile goes the way that the wind-up showed. An arcing one goes to where the hero is now.
    fn shoot(&self, target: Vec2, around: &mut Surroundings) {
        let Some(missile) = self.row.missile else { return };
        let hit = self.hit(self.damage()).snaring(missile.snare);
        let line = [self.position, self.position + self.facing];
        let radius = self.rules.enemies.missile_radius;
        let shot = Shot::straight(hit, missile.look, line, missile.speed * self.haste, radius, MISSILE_RANGE);
        around.fire(missile.burst.map_or(shot, |burst| Shot { flight: Flight::Arc { burst }, at: target, ..shot }));
    }
}

/// Healers heal neither one another nor a boss, so that every fight can be won.
fn needs_healing(enemy: &Enemy, healer: &Enemy) -> bool {
    !matches!(enemy.row.behaviour, Behaviour::Heal | Behaviour::Boss)
        && enemy.hp < enemy.max_hp
        && enemy.position.distance(healer.position) <= healer.row.reach
}
