//! The engine behind boons, skills, elite traits and traps: it turns the queued triggers into effects.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Arena;
use crate::{
    Ticks,
    combat::{
        ActorId, CueKind, Hero, Pose,
        context::{Owner, Target, Triggered},
        enemies::MISSILE_RANGE,
        hit::{Hit, Origin, Side},
        objects::{CircleSpec, Shot, ahead, look},
    },
    content::{Aim, Anchor, Effect, Facts, Impact, Power, StatusEffect, Trigger},
};

/// An effect can set off another, and that a third. There the chain stops.
const MAX_LINKS: u8 = 3;
/// The most triggers that one input or one step runs. The rest are dropped.
const MAX_TRIGGERS: usize = 256;
/// How often heroes' timers are looked at.
const TIMER_EVERY: u64 = 6;

/// The owner of a power, at the moment when it goes off.
#[derive(Clone, Copy)]
pub(super) struct Caster {
    /// A hit of the owner's, whose impact each effect replaces.
    hit: Hit,
    at: Vec2,
    facing: Vec2,
    target: Option<Target>,
    /// Seconds that are added to each effect's delay.
    warning: f32,
}

impl Caster {
    pub fn new(power: &Power, hit: Hit, link: u8, at: Vec2, facing: Vec2) -> Caster {
        let hit = Hit { origin: Origin::Effect { link: link + 1 }, element: power.element(), ..hit };
        Caster { hit, at, facing, target: None, warning: power.warning }
    }

    pub fn warning_for(self, seconds: f32) -> Caster {
        Caster { warning: seconds, ..self }
    }

    fn hit(&self, impact: Impact) -> Hit {
        Hit { impact, element: impact.status.map(|status| status.0).or(self.hit.element), ..self.hit }
    }

    fn is_hero(&self) -> bool {
        self.hit.side == Side::Heroes
    }
}

impl Arena {
    /// Springs the traps that are due, and queues the heroes' timers.
    pub(super) fn step_timers(&mut self) {
        let Arena { cx, heroes, enemies, traps, .. } = self;
        if cx.now.0.is_multiple_of(TIMER_EVERY) && enemies.count() > 0 {
            heroes.targets().for_each(|hero| hero.trigger(cx, Trigger::Timer));
        }
        let Some(fight) = &self.fight else { return };
        let walking = heroes.targets().filter(|hero| hero.body().pose() != Pose::Dash).map(Hero::position);
        let feet = walking.chain(enemies.all().iter().filter(|enemy| enemy.treads()).map(|enemy| enemy.position()));
        let strength = fight.encounter().might(cx, false);
        for trap in traps.step(cx, feet) {
            let hit = Hit::attack(trap.id, Side::Room, strength, trap.row.key.as_str());
            self.cast(trap.row, Caster::new(trap.row, hit, 0, trap.position, trap.facing));
        }
    }

    /// Runs the queued triggers in order, and those that their effects queue.
    pub(super) fn run_triggers(&mut self) {
        let mut next = 0;
        while let Some(&triggered) = self.cx.triggered.get(next).filter(|_| next < MAX_TRIGGERS && self.is_fighting()) {
            next += 1;
            match triggered.owner {
                _ if triggered.link >= MAX_LINKS => {}
                Owner::Hero(id) => _ = self.run_boons(id, triggered),
                Owner::Enemy { id, power, at, facing, strength, cause } => {
                    let caster = Caster::new(power, Hit::attack(id, Side::Enemies, strength, cause), 0, at, facing);
                    self.cast(power, Caster { target: triggered.target, ..caster });
                }
            }
        }
        self.cx.triggered.clear();
    }

    fn run_boons(&mut self, id: ActorId, Triggered { trigger, target, facts, link, .. }: Triggered) -> Option<()> {
        let hero = self.heroes.get(id).filter(|hero| hero.is_target())?;
        let (at, facing, stats) = (hero.position(), hero.body().facing(), hero.stats());
        let facts = Facts {
            is_health_low: hero.sheet().hp <= stats.max_hp * hero.rules().boons.low_health,
            is_friend_near: self.heroes_near(at).nth(1).is_some(),
            ..facts
        };
        for (number, power) in self.heroes.get_mut(id)?.take_ready_powers(self.cx.now, trigger, &facts) {
            self.cx.cue(CueKind::Power(number), id, target.map_or(at, |target| target.at), 0.0);
            let caster = Caster::new(power, Hit::attack(id, Side::Heroes, stats.damage, ""), link, at, facing);
            self.cast(power, Caster { target, ..caster });
        }
        Some(())
    }

    fn cast(&mut self, power: &Power, caster: Caster) {
        for effect in &power.effects {
            match *effect {
                Effect::Haste { .. } | Effect::ReadyDash | Effect::ReadySkill | Effect::Leap { .. } => {
                    // The body has applied a skill's already, as the client has.
                    let hero = self.heroes.get_mut(caster.hit.by).filter(|_| !power.is_skill);
                    hero.into_iter().for_each(|hero| hero.apply_to_body(effect));
                }
                _ => _ = self.apply(effect, &caster),
            }
        }
    }

    /// Returns `None` if the effect needs a target, and there is none.
    pub(super) fn apply(&mut self, effect: &Effect, caster: &Caster) -> Option<()> {
        match *effect {
            Effect::Strike(impact) => {
                let target = self.target_of(caster)?;
                if caster.is_hero() {
                    self.targets().hit_enemy(target.id, &caster.hit(impact), caster.at);
                } else {
                    self.targets().hit_hero(target.id, &caster.hit(impact), caster.at);
                }
            }
            Effect::Circle { at, radius, delay, lasts, impact } => {
                let centre = self.place_of(at, caster)?;
                let circle = CircleSpec::of_effect(caster.hit(impact), centre, radius, delay + caster.warning, lasts);
                self.circles.cast(&mut self.cx, circle);
            }
            Effect::Missile { at, aim, count, spread, speed, delay, pierces, impact } => {
                let from = self.place_of(at, caster)?;
                let spares = caster.target.filter(|_| at == Anchor::Target).map(|target| target.id);
                let delay = Ticks::from_seconds(delay + caster.warning);
                let shot = Shot { delay, pierces, spares, ..self.missile(caster.hit(impact), from, speed) };
                for heading in self.headings(caster, &shot, aim, count, spread)? {
                    self.fire(Shot { at: from + heading, ..shot });
                }
            }
            Effect::Shield { seconds, friends } => {
                for id in self.helped_by(caster, friends) {
                    self.heroes.get_mut(id).into_iter().for_each(|hero| hero.raise_shield(seconds));
                    self.enemies.get_mut(id).into_iter().for_each(|enemy| enemy.raise_shield(seconds));
                }
            }
            Effect::Heal { share, friends } => {
                for id in self.helped_by(caster, friends) {
                    let cx = &mut self.cx;
                    self.heroes.get_mut(id).into_iter().for_each(|hero| hero.heal(cx, hero.stats().max_hp * share));
                    self.enemies.get_mut(id).into_iter().for_each(|enemy| enemy.heal(cx, share, id));
                }
            }
            Effect::Sentry { lasts, impact } => {
                let at =
                    self.cx.tiles().nearest_floor(caster.target.map_or(caster.at - caster.facing, |target| target.at));
                self.sentries.summon(&mut self.cx, caster.hit(impact), at, lasts);
            }
            Effect::Summon { enemy, count } => {
                let at = self.cx.tiles().nearest_floor(caster.at);
                for _ in 0..self.enemies.free_slots(&self.cx).min(count.into()) {
                    self.enemies.spawn(&mut self.cx, enemy, at);
                    self.enemies.remove_newest_reward();
                }
            }
            Effect::Haste { .. } | Effect::ReadyDash | Effect::ReadySkill | Effect::Leap { .. } => {}
        }
        Some(())
    }

    /// A hero's missile is always a bolt, since released clients take any other look for an enemy's.
    fn missile(&self, hit: Hit, from: Vec2, speed: f32) -> Shot {
        let rules = self.cx.rules();
        if hit.side == Side::Heroes {
            return Shot::straight(
                hit,
                look::BOLT,
                [from; 2],
                speed,
                rules.boons.missile_radius,
                rules.boons.missile_range,
            );
        }
        let look = match hit.element {
            Some(StatusEffect::Web) => look::WEB,
            Some(StatusEffect::Brittle) => look::BONE,
            Some(StatusEffect::Burn) => look::FIREBALL,
            Some(StatusEffect::Soak) | None => look::ARROW,
        };
        Shot::straight(hit, look, [from; 2], speed, rules.enemies.missile_radius, MISSILE_RANGE)
    }

    fn headings(&self, caster: &Caster, shot: &Shot, aim: Aim, count: u8, spread: f32) -> Option<Vec<Vec2>> {
        let towards = |target: Target| (target.at - shot.from).normalize_or(caster.facing);
        let (middle, step) = match aim {
            Aim::Facing => (caster.facing, spread),
            Aim::Target => (towards(self.target_of(caster)?), spread),
            Aim::Around => (caster.facing, TAU / f32::from(count)),
            Aim::Nearest => {
                let others =
                    self.opponents(caster, shot.from).into_iter().filter(|other| Some(other.id) != shot.spares);
                return Some(others.take(count.into()).map(towards).collect());
            }
        };
        let angle = |missile: u8| (f32::from(missile) - f32::from(count - 1) / 2.0) * step;
        Some((0..count).map(|missile| Vec2::from_angle(angle(missile)).rotate(middle)).collect())
    }

    fn place_of(&self, anchor: Anchor, caster: &Caster) -> Option<Vec2> {
        match anchor {
            Anchor::Owner => Some(caster.at),
            Anchor::Target => Some(self.target_of(caster)?.at),
            Anchor::Ahead(distance) => Some(ahead(self.cx.tiles(), caster.at, caster.facing, distance)),
        }
    }

    fn target_of(&self, caster: &Caster) -> Option<Target> {
        caster.target.or_else(|| self.opponents(caster, caster.at).first().copied())
    }

    /// The caster's opponents, the nearest to a point first.
    fn opponents(&self, caster: &Caster, from: Vec2) -> Vec<Target> {
        let mut found: Vec<Target> = if caster.is_hero() {
            self.enemies.all().iter().map(|enemy| Target { id: enemy.id(), at: enemy.position() }).collect()
        } else {
            self.heroes.targets().map(|hero| Target { id: hero.id(), at: hero.position() }).collect()
        };
        found.sort_by(|a, b| a.at.distance_squared(from).total_cmp(&b.at.distance_squared(from)));
        found
    }

    fn heroes_near(&self, at: Vec2) -> impl Iterator<Item = ActorId> {
        let range = self.cx.rules().boons.friend_range;
        self.heroes.targets().filter(move |hero| hero.position().distance(at) <= range).map(Hero::id)
    }

    /// Who gets a shield or a heal: the owner alone, or everyone of their side who is near.
    fn helped_by(&self, caster: &Caster, friends: bool) -> Vec<ActorId> {
        let range = self.cx.rules().boons.friend_range;
        let minions = self.enemies.all().iter().filter(|enemy| !enemy.row().is_boss());
        if !friends {
            vec![caster.hit.by]
        } else if caster.is_hero() {
            self.heroes_near(caster.at).collect()
        } else {
            minions.filter(|enemy| enemy.position().distance(caster.at) <= range).map(|enemy| enemy.id()).collect()
        }
    }
}
