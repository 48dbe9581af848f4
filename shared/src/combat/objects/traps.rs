//! A fight's traps. Each is in plain view, and winds up before it goes off.

use glam::Vec2;

use super::ahead;
use crate::{
    Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, CueKind, Pose, context::Context},
    content::{Power, Trigger},
};

/// Farther than any room is wide.
const MAX_LANE: f32 = 14.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trap {
    pub id: ActorId,
    pub row: &'static Power,
    pub position: Vec2,
    /// Along the longest open line.
    pub facing: Vec2,
    number: u8,
    reach: f32,
    pose: Pose,
    since: Tick,
    span: Ticks,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traps {
    list: Vec<Trap>,
}

impl Traps {
    pub fn prefetch(&self) {
        crate::prefetch(&self.list[..]);
    }

    /// Sets the traps of the room. Those on timers start out of step, and none before the heroes can have seen it.
    pub fn place(&mut self, cx: &mut Context) {
        for (index, (position, number)) in cx.terrain.marks().traps.clone().into_iter().enumerate() {
            let Some(row) = cx.content.tables().traps.get(usize::from(number)) else { continue };
            let lane = |heading: &Vec2| ahead(cx.tiles(), position, *heading, MAX_LANE).distance(position);
            let headings = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter();
            let facing = headings.max_by(|a, b| lane(a).total_cmp(&lane(b))).unwrap_or(Vec2::X);
            let offset = if row.trigger == Trigger::Timer { row.cooldown * (index % 3) as f32 / 3.0 } else { 0.0 };
            self.list.push(Trap {
                id: cx.ids.allocate(),
                row,
                position,
                facing,
                number,
                reach: cx.rules().traps.reach,
                pose: Pose::Idle,
                since: cx.now,
                span: Ticks::from_seconds(cx.rules().hero.arrival_shield + offset),
            });
        }
    }

    /// Returns the traps that start to wind up on this tick. `feet` is where anyone who can set one off stands.
    pub fn step(&mut self, cx: &mut Context, feet: impl Iterator<Item = Vec2> + Clone) -> Vec<Trap> {
        let mut sprung = Vec::new();
        let now = cx.now;
        for trap in self.list.iter_mut().filter(|trap| now >= trap.since + trap.span) {
            let is_stepped_on = || feet.clone().any(|at| at.distance(trap.position) <= trap.reach);
            let (pose, seconds) = match trap.pose {
                Pose::WindUp => (Pose::Recover, trap.row.cooldown),
                Pose::Recover => (Pose::Idle, 0.0),
                _ if trap.row.trigger == Trigger::Timer || is_stepped_on() => (Pose::WindUp, trap.row.warning),
                _ => continue,
            };
            trap.pose = pose;
            trap.since = now;
            trap.span = Ticks::from_seconds(seconds);
            match pose {
                Pose::WindUp => sprung.push(*trap),
                Pose::Recover => cx.cue(CueKind::Trap(trap.number), trap.id, trap.position, 0.0),
                _ => {}
            }
        }
        sprung
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().map(|trap| Actor {
            id: trap.id,
            kind: ActorKind::Trap,
            position: trap.position,
            facing: trap.facing,
            radius: trap.reach,
            pose: trap.pose,
            since: trap.since,
            span: trap.span,
            variant: trap.number,
            ..Actor::default()
        })
    }
}
