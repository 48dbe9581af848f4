//! Glowing floor circles, which hurt the heroes inside them when their warning time ends.

use glam::Vec2;

use crate::{
    Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, CueKind, context::Context, heroes::Heroes},
};

/// A circle's look, sent as its actor's `variant`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glow {
    Purple,
    Orange,
    Pulse,
}

/// Describes a circle to cast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CircleSpec {
    glow: Glow,
    centre: Vec2,
    radius: f32,
    warning: Ticks,
    damage: f32,
    cause: &'static str,
}

impl CircleSpec {
    /// A circle that goes off after `seconds`.
    pub fn new(glow: Glow, centre: Vec2, radius: f32, seconds: f32, damage: f32) -> CircleSpec {
        CircleSpec { glow, centre, radius, warning: Ticks::from_seconds(seconds), damage, cause: "circle" }
    }

    /// Sets the cause of death that is reported for a hero whom it fells.
    pub fn caused_by(self, cause: &'static str) -> CircleSpec {
        CircleSpec { cause, ..self }
    }
}

#[derive(Clone, Debug)]
struct Circle {
    id: ActorId,
    since: Tick,
    spec: CircleSpec,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Circles {
    list: Vec<Circle>,
}

impl Circles {
    pub fn cast(&mut self, cx: &mut Context, spec: CircleSpec) {
        self.list.push(Circle { id: cx.ids.allocate(), since: cx.now, spec });
    }

    /// Sets off the circles that are due, oldest first.
    pub fn step(&mut self, cx: &mut Context, heroes: &mut Heroes) {
        while let Some(index) = self.list.iter().position(|circle| cx.now >= circle.since + circle.spec.warning) {
            let Circle { id, spec, .. } = self.list.remove(index);
            cx.cue(CueKind::Blast, id, spec.centre, spec.radius);
            heroes.hurt_within(cx, spec.centre, spec.radius, spec.cause, spec.damage);
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().map(|circle| Actor {
            id: circle.id,
            kind: ActorKind::Circle,
            position: circle.spec.centre,
            radius: circle.spec.radius,
            since: circle.since,
            span: circle.spec.warning,
            variant: circle.spec.glow as u8,
            ..Actor::default()
        })
    }
}
