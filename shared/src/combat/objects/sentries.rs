//! What heroes summon: sentries, which stand still and shoot at the nearest enemy.

use glam::Vec2;

use super::{Shot, has_sight, look};
use crate::{
    Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, context::Context, hit::Hit},
};

/// One more replaces the oldest.
const MAX_SENTRIES: usize = 5;
const SHOT_SPEED: f32 = 10.0;
const RADIUS: f32 = 0.25;

#[derive(Clone, Debug)]
struct Sentry {
    id: ActorId,
    position: Vec2,
    facing: Vec2,
    since: Tick,
    lasts: Ticks,
    ready_at: Tick,
    hit: Hit,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sentries {
    list: Vec<Sentry>,
}

impl Sentries {
    pub fn summon(&mut self, cx: &mut Context, hit: Hit, position: Vec2, seconds: f32) {
        if self.list.len() == MAX_SENTRIES {
            self.list.remove(0);
        }
        let lasts = Ticks::from_seconds(seconds);
        let id = cx.ids.allocate();
        self.list.push(Sentry { id, position, facing: Vec2::Y, since: cx.now, lasts, ready_at: cx.now, hit });
    }

    /// Removes those whose time is up. Returns the shots of the others, at the nearest of `enemies` that each can see.
    pub fn step(&mut self, cx: &Context, enemies: impl Iterator<Item = Vec2> + Clone) -> Vec<Shot> {
        let rules = &cx.rules().boons;
        self.list.retain(|sentry| cx.now < sentry.since + sentry.lasts);
        let shoot = |sentry: &mut Sentry| {
            let from = sentry.position;
            let near = enemies.clone().filter(|at| at.distance(from) < rules.missile_range);
            let seen = near.filter(|&at| has_sight(cx.tiles(), from, at));
            let at = seen.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))?;
            sentry.facing = (at - from).normalize_or(sentry.facing);
            sentry.ready_at = cx.now + Ticks::from_seconds(rules.sentry_every);
            Some(Shot::straight(
                sentry.hit,
                look::BOLT,
                [from, at],
                SHOT_SPEED,
                rules.missile_radius,
                rules.missile_range,
            ))
        };
        self.list.iter_mut().filter(|sentry| cx.now >= sentry.ready_at).filter_map(shoot).collect()
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().map(|sentry| Actor {
            id: sentry.id,
            kind: ActorKind::Sentry,
            position: sentry.position,
            facing: sentry.facing,
            radius: RADIUS,
            since: sentry.since,
            span: sentry.lasts,
            statuses: sentry.hit.element.into_iter().collect(),
            ..Actor::default()
        })
    }
}
