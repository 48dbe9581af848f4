//! What each class does in a fight, about glyphs, and for the wounded.

use glam::Vec2;

use crate::{
    Seed,
    combat::{ActorId, EnemyInfo, Input},
    saga::{Class, Mark, Saga, Sign, Speaker, TUNING, floor::PlacedMark},
};

/// A stick tilt that turns a hero without making them run.
const TURN_TILT: f32 = 0.09;
/// Those who fight from afar step back from a monster this near.
const TOO_CLOSE: f32 = 2.2;
const PRAYER_RANGE: f32 = 5.0;
const DISARM_RANGE: f32 = 1.6;
/// Nobody tries to revive a hero while a monster is this near to them.
const RESCUE_CLEARANCE: f32 = 2.0;

fn min_by_key<T>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    items.min_by(|a, b| key(a).total_cmp(&key(b)))
}

impl Saga {
    pub(in crate::saga) fn fight(&mut self, index: usize) {
        let now = self.now();
        let member = &self.party.members[index];
        let class = member.class;
        let rules = member.class.rules();
        let at = member.at;
        let ready = now >= member.attack_at;
        let Some(nearest) = min_by_key(self.enemies.iter().copied(), |enemy| enemy.at.distance(at)) else { return };
        if matches!(class, Class::Paladin | Class::Rogue | Class::Traitor) {
            return self.melee(index, nearest);
        }
        let in_range = self.enemies.iter().copied().filter(|enemy| enemy.at.distance(at) <= rules.range);
        let crowd = |enemy: &EnemyInfo| {
            self.enemies.iter().filter(|other| other.at.distance(enemy.at) <= TUNING.party.fireball_radius).count()
        };
        let target = match class {
            Class::Wizard => min_by_key(in_range, |enemy| enemy.at.distance(at) * 0.1 - crowd(enemy) as f32),
            _ => min_by_key(in_range.filter(|enemy| self.floor.sees(at, enemy.at)), |enemy| enemy.hp),
        };
        let id = member.id;
        let power = self.power(class);
        match target {
            None => self.walk(index, nearest.at, 0.0, rules.pace),
            Some(target) if ready && class == Class::Wizard => self.throw_fireball(index, target.at),
            Some(target) if ready && class == Class::Ranger => {
                self.floor.arena.shoot_arrow(id, target.at, power);
                self.cast(index, target.at);
            }
            // A bard with a monster in melee range attacks it.
            Some(_) if ready && nearest.at.distance(at) <= Class::Paladin.rules().range => self.swing(index, nearest),
            Some(_) if nearest.at.distance(at) < TOO_CLOSE => self.flee(index, nearest.at),
            Some(_) => {}
        }
    }

    fn melee(&mut self, index: usize, nearest: EnemyInfo) {
        let now = self.now();
        let member = &self.party.members[index];
        let id = member.id;
        let class = member.class;
        let rules = member.class.rules();
        let at = member.at;
        let reach = rules.range + nearest.radius - 0.3;
        if now >= member.attack_at && at.distance(nearest.at) <= reach + 0.2 {
            if class == Class::Rogue && nearest.facing.dot(at - nearest.at) < 0.0 {
                self.floor.arena.strike_directly(nearest.id, self.power(class), id);
            }
            return self.swing(index, nearest);
        }
        let back = nearest.at - nearest.facing * (reach - 0.2);
        if class == Class::Rogue && self.floor.plan.tiles.under(back).is_safe() {
            self.walk(index, back, 0.3, rules.pace)
        } else {
            self.walk(index, nearest.at, reach, rules.pace)
        }
    }

    fn power(&self, class: Class) -> f32 {
        class.rules().power * (1.0 + TUNING.party.damage_per_floor * f32::from(self.floor.plan.floor))
    }

    fn swing(&mut self, index: usize, enemy: EnemyInfo) {
        let now = self.now();
        let member = &mut self.party.members[index];
        member.order = Some(Input::moving((enemy.at - member.at).normalize_or(Vec2::Y) * TURN_TILT).attack(true));
        member.attack_at = now + member.class.rules().attack_every.0;
    }

    fn cast(&mut self, index: usize, target: Vec2) {
        let now = self.now();
        let member = &mut self.party.members[index];
        member.order = Some(Input::moving((target - member.at).normalize_or(Vec2::Y) * TURN_TILT));
        member.attack_at = now + member.class.rules().attack_every.0;
        member.cast_at = Some(now);
    }

    /// Throws a fireball, which will burn any glyph where it lands.
    fn throw_fireball(&mut self, index: usize, target: Vec2) {
        let now = self.now();
        let radius = TUNING.party.fireball_radius;
        let power = self.power(Class::Wizard);
        let flight = self.floor.arena.throw_fireball(self.party.members[index].id, target, radius, power);
        self.cast(index, target);
        let under = |placed: &&mut PlacedMark| placed.mark == Mark::Glyph && placed.at.distance(target) <= radius;
        self.floor.marks.iter_mut().filter(under).for_each(|glyph| (glyph.since, glyph.span) = (now, flight));
    }

    /// Steps away from a point, by the most open way.
    fn flee(&mut self, index: usize, danger: Vec2) {
        let at = self.party.members[index].at;
        let away = (at - danger).normalize_or(Vec2::from_angle(index as f32 * 2.0));
        let ways = [0.0, 0.8, -0.8, 1.6, -1.6, 3.1].map(|turn| at + Vec2::from_angle(turn).rotate(away) * 1.3);
        let clear = |to: &Vec2| {
            self.floor.sees(at, *to)
                && !self.floor.marks_of(Mark::Glyph).any(|glyph| glyph.flagged && glyph.at.distance(*to) < 1.0)
        };
        if let Some(to) = ways.into_iter().find(clear) {
            self.walk(index, to, 0.0, self.party.members[index].class.rules().pace);
        }
    }

    /// Moves a member out of a circle that they have noticed. Returns true if they are dodging.
    pub(in crate::saga) fn dodge(&mut self, index: usize) -> bool {
        let member = &self.party.members[index];
        let noticed =
            |circle: ActorId| Seed(circle.0.into()).mix(member.id.0.into()).fraction() < member.class.rules().reflex;
        let danger = self
            .floor
            .arena
            .circle_areas()
            .find(|&(id, at, radius)| at.distance(member.at) < radius + 0.3 && noticed(id));
        danger.map(|(_, centre, _)| self.flee(index, centre)).is_some()
    }

    /// Sends the nearest member to revive a fallen hero who has no monster nearby. Returns that member.
    pub(in crate::saga) fn send_rescuer(&mut self, standing: &[usize]) -> Option<usize> {
        let open = |body: &Vec2| self.enemies.iter().all(|enemy| enemy.at.distance(*body) > RESCUE_CLEARANCE);
        let body =
            self.floor.arena.fallen_positions().find(open).filter(|_| self.enemies.is_empty() || standing.len() > 1)?;
        let index = min_by_key(standing.iter().copied(), |&index| self.party.members[index].at.distance(body))?;
        self.walk(index, body, 0.6, self.party.members[index].class.rules().pace);
        Some(index)
    }

    /// Uses a healing skill: a paladin heals the most wounded hero, and a bard heals everyone.
    pub(in crate::saga) fn heal_wounded(&mut self, index: usize) {
        let now = self.now();
        let member = &self.party.members[index];
        let id = member.id;
        let class = member.class;
        let at = member.at;
        if now < member.skill_at || !matches!(class, Class::Paladin | Class::Bard) {
            return;
        }
        let power = self.power(class);
        if class == Class::Bard {
            self.push_sign(Sign::Song, id, at, 0.0);
            self.heal_all(power);
        } else {
            let near = self.floor.arena.standing_fighters().filter(|(_, there)| there.distance(at) <= PRAYER_RANGE);
            let needy =
                near.map(|(id, there)| (id, there, self.floor.arena.missing_health(id))).filter(|hero| hero.2 >= power);
            let Some((patient, there, _)) = min_by_key(needy, |hero| -hero.2) else { return };
            self.floor.marks.retain(|placed| placed.mark != Mark::Curse || placed.victim != patient);
            self.push_sign(Sign::Bless, patient, there, 0.0);
            self.heal(patient, power);
        }
        let member = &mut self.party.members[index];
        member.skill_at = now + class.rules().skill_every.0;
        member.cast_at = Some(now);
    }

    /// Looks for glyphs. A rogue disarms a known one at arm's length, and an idle wizard burns one from afar.
    pub(in crate::saga) fn handle_glyphs(&mut self, index: usize) {
        let now = self.now();
        let member = &self.party.members[index];
        let class = member.class;
        let rules = member.class.rules();
        let at = member.at;
        let glyphs = || {
            self.floor.marks.iter().enumerate().filter(|(_, placed)| placed.mark == Mark::Glyph && placed.span.0 == 0)
        };
        let plain = |glyph: &PlacedMark| {
            glyph.subtlety < rules.eye && glyph.at.distance(at) <= rules.sight && self.floor.sees(at, glyph.at)
        };
        if let Some((place, _)) = glyphs().find(|(_, glyph)| !glyph.flagged && plain(glyph)) {
            self.floor.marks[place].flagged = true;
            return self.party.forget_routes();
        }
        let range = match class {
            Class::Rogue if now >= member.skill_at => DISARM_RANGE,
            Class::Wizard if now >= member.attack_at && self.enemies.is_empty() => rules.range,
            _ => return,
        };
        let Some((place, &glyph)) = glyphs().find(|(_, glyph)| glyph.flagged && glyph.at.distance(at) <= range) else {
            return;
        };
        let hero = [("hero", member.word())];
        if class == Class::Rogue {
            self.floor.marks.remove(place);
            self.party.members[index].skill_at = now + rules.skill_every.0;
            self.push_sign(Sign::Unglyph, glyph.id, glyph.at, 0.0);
            self.party.forget_routes();
            self.mention(Speaker::Heroes, "disarm", &hero);
        } else {
            self.throw_fireball(index, glyph.at);
            self.mention(Speaker::Heroes, "burn", &hero);
        }
        self.provoke("unglyph", &hero);
    }
}
