//! Glowing floor circles, which hurt whoever is inside when their telegraph ends.

use glam::Vec2;

use super::{Actor, ActorId, ActorKind, Arena, Cue, CueKind};
use crate::{Tick, Ticks};

/// A circle's look, sent as its actor's `variant`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glow {
    Purple,
    Orange,
    Pulse,
}

#[derive(Clone, Debug)]
pub(super) struct Circle {
    id: ActorId,
    glow: Glow,
    centre: Vec2,
    radius: f32,
    since: Tick,
    span: Ticks,
    damage: f32,
    cause: &'static str,
}

impl Circle {
    pub fn actor(&self) -> Actor {
        Actor {
            id: self.id,
            kind: ActorKind::Circle,
            position: self.centre,
            radius: self.radius,
            since: self.since,
            span: self.span,
            variant: self.glow as u8,
            ..Actor::default()
        }
    }
}

impl Arena {
    pub(super) fn cast_circle(&mut self, glow: Glow, centre: Vec2, radius: f32, seconds: f32, damage: f32) {
        self.cast_circle_of("circle", glow, centre, radius, seconds, damage);
    }

    pub(super) fn cast_circle_of(
        &mut self,
        cause: &'static str,
        glow: Glow,
        centre: Vec2,
        radius: f32,
        seconds: f32,
        damage: f32,
    ) {
        let id = self.next_id();
        self.circles.push(Circle {
            id,
            glow,
            centre,
            radius,
            since: self.now,
            span: Ticks::from_seconds(seconds),
            damage,
            cause,
        });
    }

    pub(super) fn step_circles(&mut self) {
        while let Some(index) = self.circles.iter().position(|circle| self.now >= circle.since + circle.span) {
            let circle = self.circles.remove(index);
            self.cues.push(Cue::new(self.now, CueKind::Blast, circle.id, circle.centre, circle.radius));
            for hero in 0..self.heroes.len() {
                if self.heroes[hero].body.position.distance(circle.centre) <= circle.radius {
                    self.hurt_hero_by(circle.cause, hero, circle.damage, circle.centre);
                }
            }
        }
    }
}
