//! Glowing floor circles, which hit the opponents inside them when their warning time ends. Some then stay for a while.

use glam::Vec2;

use crate::{
    Tick, Ticks,
    combat::{
        Actor, ActorId, ActorKind, CueKind,
        context::Context,
        hit::{Hit, Side},
    },
    world::{Tiles, path},
};

/// The limit for the heroes' circles, and for the others. More would push other actors out of a snapshot.
const MAX_CIRCLES: usize = 14;
const AHEAD_STRIDE: f32 = 0.2;

/// A circle's look, sent as its actor's `variant`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glow {
    Purple,
    Orange,
    Pulse,
    /// It hits only those whom its centre can see.
    Wave,
    /// It has gone off, and hurts for as long as it stays.
    Lingering,
}

/// Describes a circle to cast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CircleSpec {
    pub glow: Glow,
    pub centre: Vec2,
    pub radius: f32,
    pub warning: Ticks,
    /// How long it stays after it has gone off.
    pub lasts: Ticks,
    pub hit: Hit,
}

impl CircleSpec {
    /// An enemy's circle that only deals damage, after `seconds`.
    pub fn new(glow: Glow, centre: Vec2, radius: f32, seconds: f32, damage: f32) -> CircleSpec {
        let hit = Hit::attack(ActorId::default(), Side::Enemies, damage, "circle");
        CircleSpec { glow, centre, radius, warning: Ticks::from_seconds(seconds), lasts: Ticks::ZERO, hit }
    }

    /// The circle of a power or a move.
    pub fn of_effect(hit: Hit, centre: Vec2, radius: f32, delay: f32, lasts: f32) -> CircleSpec {
        let (warning, lasts) = (Ticks::from_seconds(delay), Ticks::from_seconds(lasts));
        CircleSpec { glow: Glow::Purple, centre, radius, warning, lasts, hit }
    }

    /// Sets the cause of death that is reported for a hero whom it fells.
    pub fn caused_by(self, cause: &'static str) -> CircleSpec {
        CircleSpec { hit: Hit { cause, ..self.hit }, ..self }
    }

    /// Whether it hits a body at `at` that has this much `margin` round its centre.
    pub fn covers(&self, tiles: &Tiles, at: Vec2, margin: f32) -> bool {
        at.distance(self.centre) <= self.radius + margin
            && (self.glow != Glow::Wave || has_sight(tiles, self.centre, at))
    }

    fn is_friendly(&self) -> bool {
        self.hit.side == Side::Heroes
    }
}

/// Whether no wall or pillar stands between two points.
pub fn has_sight(tiles: &Tiles, from: Vec2, to: Vec2) -> bool {
    path::is_straight(tiles, from, to, 0.0, |_, tile| !tile.is_solid())
}

/// The point `distance` along `heading`, or the last one before a wall or a pillar.
pub(crate) fn ahead(tiles: &Tiles, from: Vec2, heading: Vec2, distance: f32) -> Vec2 {
    let strides = (distance / AHEAD_STRIDE).ceil() as u32;
    let points = (1..=strides).map(|stride| from + heading * distance * stride as f32 / strides as f32);
    points.take_while(|&point| !tiles.under(point).is_solid()).last().unwrap_or(from)
}

#[derive(Clone, Debug)]
struct Circle {
    id: ActorId,
    since: Tick,
    /// When it next hits.
    due: Tick,
    spec: CircleSpec,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Circles {
    list: Vec<Circle>,
}

impl Circles {
    pub fn prefetch(&self) {
        crate::prefetch(&self.list[..]);
    }

    /// Casts a circle. That of an effect is left out if its side has too many.
    pub fn cast(&mut self, cx: &mut Context, spec: CircleSpec) {
        let same_side = self.list.iter().filter(|circle| circle.spec.is_friendly() == spec.is_friendly());
        if spec.hit.is_attack() || same_side.count() < MAX_CIRCLES {
            self.list.push(Circle { id: cx.ids.allocate(), since: cx.now, due: cx.now + spec.warning, spec });
        }
    }

    /// Sets off the circles that are due, oldest first. `hit` deals the damage of each.
    pub fn step(&mut self, cx: &mut Context, mut hit: impl FnMut(&mut Context, &CircleSpec)) {
        self.list.retain_mut(|circle| {
            let spec = &mut circle.spec;
            if cx.now >= circle.due {
                match spec.glow {
                    Glow::Lingering => {}
                    _ if spec.is_friendly() => {
                        cx.cue_by(spec.hit.by, CueKind::Burst(spec.hit.element), circle.id, spec.centre, spec.radius)
                    }
                    _ => cx.cue(CueKind::Blast, circle.id, spec.centre, spec.radius),
                }
                hit(cx, spec);
                if std::mem::replace(&mut spec.glow, Glow::Lingering) != Glow::Lingering {
                    circle.since = cx.now;
                }
                circle.due = cx.now + Ticks::from_seconds(cx.rules().statuses.every);
            }
            spec.glow != Glow::Lingering || cx.now < circle.since + spec.lasts
        });
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// The circles that hurt heroes.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().filter(|circle| !circle.spec.is_friendly()).map(|circle| circle.actor(ActorKind::Circle))
    }

    /// The heroes' circles, other than those that go off at once.
    pub fn zones(&self) -> impl Iterator<Item = Actor> {
        let zones = self.list.iter().filter(|circle| circle.spec.is_friendly());
        zones.map(|circle| circle.actor(ActorKind::Zone)).filter(|zone| zone.span > Ticks::ZERO)
    }
}

impl Circle {
    fn actor(&self, kind: ActorKind) -> Actor {
        let spec = &self.spec;
        Actor {
            id: self.id,
            kind,
            position: spec.centre,
            radius: spec.radius,
            since: self.since,
            span: if spec.glow == Glow::Lingering { spec.lasts } else { spec.warning },
            variant: spec.glow as u8,
            statuses: spec.hit.element.into_iter().collect(),
            ..Actor::default()
        }
    }
}
