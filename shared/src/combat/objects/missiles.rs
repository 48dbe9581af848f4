//! Missiles of both sides. One flies straight until it hits something, or arcs over obstacles and bursts at a point.

use glam::Vec2;

use super::{CircleSpec, Circles, Glow};
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    combat::{
        Actor, ActorId, ActorKind, CueKind,
        context::Context,
        hit::{Hit, Side},
    },
};

/// The limit for each side. More would push other actors out of a snapshot, so further shots are not fired.
const MAX_MISSILES: usize = 16;
/// Boons stop firing sooner, which leaves room for a crossbow's bolts.
const MAX_BOON_MISSILES: usize = 12;
/// An arc takes at least this long, so that heroes have time to leave its circle.
const MIN_ARC_SECONDS: f32 = 0.9;

/// The missile looks that code refers to. The rest are in the enemy table.
pub(crate) mod look {
    pub const ARROW: u8 = 0;
    pub const WEB: u8 = 2;
    pub const BONE: u8 = 3;
    pub const FIREBALL: u8 = 4;
    pub const BOLT: u8 = 5;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flight {
    /// Through the point aimed at, until it hits an opponent or a wall, or has flown `range`.
    Straight { range: f32 },
    /// Onto the point aimed at, hurting every opponent within `burst`. For an enemy's shot, a circle marks the area.
    Arc { burst: f32 },
}

/// Describes a missile to fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    pub hit: Hit,
    /// Sent as its actor's `variant`.
    pub look: u8,
    pub from: Vec2,
    pub at: Vec2,
    /// Tiles a second.
    pub speed: f32,
    pub radius: f32,
    pub flight: Flight,
    /// How long it hangs in the air, harmless, before it flies.
    pub delay: Ticks,
    /// Whether a straight one flies on through those whom it hits.
    pub pierces: bool,
    /// An actor that it passes through, such as the one that it starts from.
    pub spares: Option<ActorId>,
}

impl Shot {
    /// A missile that flies at once from `from` through `at`, and stops at the first opponent.
    pub fn straight(hit: Hit, look: u8, [from, at]: [Vec2; 2], speed: f32, radius: f32, range: f32) -> Shot {
        let flight = Flight::Straight { range };
        Shot { hit, look, from, at, speed, radius, flight, delay: Ticks::ZERO, pierces: false, spares: None }
    }

    /// How long it flies if it hits nothing.
    pub fn span(&self) -> Ticks {
        let seconds = match self.flight {
            Flight::Straight { range } => range / self.speed,
            Flight::Arc { .. } => (self.from.distance(self.at) / self.speed).max(MIN_ARC_SECONDS),
        };
        Ticks::from_seconds(seconds).max(Ticks(1))
    }

    /// Whether the missile, when it is at `at`, touches a body with that centre and radius.
    pub fn touches(&self, at: Vec2, centre: Vec2, radius: f32) -> bool {
        centre.distance(at) <= radius + self.radius
    }

    /// The point that a hit at `at` comes from, which sets the direction of the knockback.
    pub fn source(&self, at: Vec2) -> Vec2 {
        at - self.heading()
    }

    fn heading(&self) -> Vec2 {
        (self.at - self.from).normalize_or(Vec2::Y)
    }
}

/// Where a missile can hurt someone during one tick.
#[derive(Debug)]
pub(crate) enum Contact<'a> {
    /// A straight missile has reached this point. It hits none of `struck` again.
    Passing { at: Vec2, struck: &'a mut Vec<ActorId> },
    /// An arcing missile has landed on the point that it was aimed at.
    Burst { radius: f32 },
}

#[derive(Clone, Debug)]
struct Missile {
    id: ActorId,
    shot: Shot,
    position: Vec2,
    /// When it starts to fly.
    since: Tick,
    struck: Vec<ActorId>,
}

impl Missile {
    /// Moves it by one tick. Returns true if its flight is over.
    fn fly(&mut self, cx: &mut Context, hit: &mut impl FnMut(&mut Context, &Shot, Contact) -> bool) -> bool {
        let shot = &self.shot;
        let age = cx.now.since(self.since);
        let is_expired = age >= shot.span();
        match shot.flight {
            _ if cx.now < self.since => false,
            Flight::Straight { .. } => {
                self.position += shot.heading() * shot.speed / TICKS_PER_SECOND as f32;
                let at = self.position;
                let contact = Contact::Passing { at, struck: &mut self.struck };
                cx.tiles().under(at).is_solid() || (hit(cx, shot, contact) && !shot.pierces) || is_expired
            }
            Flight::Arc { burst } => {
                self.position = shot.from.lerp(shot.at, age.0 as f32 / shot.span().0 as f32);
                if is_expired {
                    hit(cx, shot, Contact::Burst { radius: burst });
                }
                is_expired
            }
        }
    }

    fn actor(&self) -> Actor {
        Actor {
            id: self.id,
            kind: ActorKind::Missile,
            position: self.position,
            facing: self.shot.heading(),
            radius: self.shot.radius,
            since: self.since,
            span: self.shot.span(),
            variant: self.shot.look,
            statuses: self.shot.hit.element.into_iter().collect(),
            shielded: matches!(self.shot.flight, Flight::Arc { .. }),
            ..Actor::default()
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Missiles {
    list: Vec<Missile>,
}

impl Missiles {
    pub fn prefetch(&self) {
        crate::prefetch(&self.list[..]);
    }

    /// Fires a shot, unless its side has too many in flight. An enemy's arcing shot also casts a circle where it lands.
    pub fn fire(&mut self, cx: &mut Context, circles: &mut Circles, shot: Shot) {
        let is_friendly = |shot: &Shot| shot.hit.side == Side::Heroes;
        let limit = if is_friendly(&shot) && !shot.hit.is_attack() { MAX_BOON_MISSILES } else { MAX_MISSILES };
        if self.list.iter().filter(|missile| is_friendly(&missile.shot) == is_friendly(&shot)).count() >= limit {
            return;
        }
        if let (Side::Enemies, Flight::Arc { burst }) = (shot.hit.side, shot.flight) {
            let circle = CircleSpec::new(Glow::Orange, shot.at, burst, shot.span().seconds(), shot.hit.damage());
            circles.cast(cx, circle.caused_by(shot.hit.cause));
        }
        let id = cx.ids.allocate();
        // An effect has one cue of its own, however many missiles it fires.
        if shot.hit.is_attack() {
            cx.cue_by(shot.hit.by, CueKind::Shoot, id, shot.from, shot.look.into());
        }
        let struck = shot.spares.into_iter().collect();
        self.list.push(Missile { id, shot, position: shot.from, since: cx.now + shot.delay, struck });
    }

    /// Moves every missile by one tick. `hit` deals the damage of a contact, and returns true if a straight
    /// missile has hit.
    pub fn step(&mut self, cx: &mut Context, mut hit: impl FnMut(&mut Context, &Shot, Contact) -> bool) {
        self.list.retain_mut(|missile| {
            let has_ended = missile.fly(cx, &mut hit);
            if has_ended && missile.shot.hit.is_attack() {
                cx.cue_by(missile.shot.hit.by, CueKind::Impact, missile.id, missile.position, missile.shot.look.into());
            }
            !has_ended
        });
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().map(Missile::actor)
    }
}
