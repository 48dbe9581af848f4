//! What can be seen of an arena: its actors at one tick, and the cues that mark what just happened.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::EnemyKind;
use crate::{
    Tick, Ticks,
    content::{PowerId, StatusEffect, Statuses},
    progress::Item,
};

/// An actor's number, never reused within one arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub(crate) u32);

/// What an actor is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActorKind {
    /// Something that only a later version knows.
    #[default]
    Unknown,
    /// A player. While fallen, `variant` is how far their revival has come, in percent.
    Hero,
    /// An enemy. For a boss, `variant` is the phase, from 1. One whose guard is up is `shielded`, and so is a boss
    /// that cannot be hurt until it has played its phase.
    Enemy(EnemyKind),
    /// A chest. `variant` is its number within the fight. A rich one has a radius, and a locked one is `shielded`.
    Chest,
    /// A floor circle that hurts at `since + span`. `variant` is 0 for purple, 1 for orange, 2 for a phase's pulse,
    /// 3 for one that pillars and walls stop, and 4 for one that hurts all the time until then.
    Circle,
    /// Something that only the Citadel has. The saga gives the number its meaning.
    Citadel(u8),
    /// Something in flight. `variant` is its look: 0 arrow, 1 bomb, 2 web, 3 bone, 4 fireball, 5 bolt. One that is
    /// `shielded` arcs over everything, and lands at `since + span`.
    Missile,
    /// A brazier that is lit by standing within its radius. `variant` is how far that has come, in percent.
    Beacon,
    /// A hero's circle, which hurts only enemies. `variant` is as for a circle.
    Zone,
    /// A hero's summon, which stands and shoots until `since + span`.
    Sentry,
    /// A trap. `variant` is its number in the content. It winds up before it goes off, and recovers after.
    Trap,
    /// The spring, the altar or the chest of a room that is no fight. It is `shielded` while it is out of reach.
    Shrine,
    /// A puzzle's floor plate. `variant` is 1 while it is lit.
    Plate,
    /// A cracked wall. `hp` is the hits that it still takes.
    CrackedWall,
}

/// What an actor is doing. Variants are sent by index, so poses are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pose {
    /// Standing.
    #[default]
    Idle,
    /// Moving.
    Run,
    /// The first hit of the combo.
    Right,
    /// The second.
    Left,
    /// The third.
    Kick,
    /// Dashing.
    Dash,
    /// Recoiling from a hit.
    Hurt,
    /// Down.
    Fallen,
    /// Rising out of the floor, for `span`.
    Spawning,
    /// About to attack, after `span`.
    WindUp,
    /// Just attacked.
    Recover,
    /// Running in a straight line, and hurting whoever is in the way.
    Charge,
}

impl Pose {
    pub(crate) const ALL: [Pose; 12] = [
        Pose::Idle,
        Pose::Run,
        Pose::Right,
        Pose::Left,
        Pose::Kick,
        Pose::Dash,
        Pose::Hurt,
        Pose::Fallen,
        Pose::Spawning,
        Pose::WindUp,
        Pose::Recover,
        Pose::Charge,
    ];
}

/// One visible thing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Which one it is.
    pub id: ActorId,
    /// What it is.
    pub kind: ActorKind,
    /// Where it is, as (x, z).
    pub position: Vec2,
    /// The unit vector it faces.
    pub facing: Vec2,
    /// Its radius.
    pub radius: f32,
    /// Its health.
    pub hp: f32,
    /// Its full health.
    pub max_hp: f32,
    /// What it is doing.
    pub pose: Pose,
    /// When a timed pose or a circle began.
    pub since: Tick,
    /// How long that lasts.
    pub span: Ticks,
    /// A small number whose meaning depends on the [`ActorKind`].
    pub variant: u8,
    /// Whether it cannot be hurt just now.
    pub shielded: bool,
    /// What a hero wields in place of the sword.
    pub weapon: Option<Item>,
    /// What a hero wears.
    pub armour: Option<Item>,
    /// A hero's or an enemy's statuses. For a circle, a missile or a sentry, the one whose colour it has.
    #[doc(hidden)]
    pub statuses: Statuses,
    /// The number of an elite's trait, of the move that a boss is making, or of the feat whose crest a hero wears.
    #[doc(hidden)]
    pub power: Option<u8>,
}

/// Everything visible in an arena at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The moment shown.
    pub tick: Tick,
    /// Its actors.
    pub actors: Vec<Actor>,
}

/// What a [`Cue`] marks. Variants are sent by index, so kinds are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CueKind {
    /// A hero attacked. `amount` is the step of the combo, from 0.
    Swing,
    /// A hero dashed.
    Dash,
    /// An enemy took `amount` from the hero `by`, and lives.
    Hit,
    /// An enemy took `amount` from the hero `by`, and died. `amount` is zero after a [`CueKind::Harm`].
    Kill,
    /// A hero took `amount`.
    Hurt,
    /// A hero fell.
    Fall,
    /// A hero stood up again.
    Revive,
    /// A hero earned `amount` shards.
    Shards,
    /// A hero regained `amount`.
    Heal,
    /// The hero `by` opened a chest.
    Chest,
    /// A circle of radius `amount` went off.
    Blast,
    /// The boss began phase `amount`.
    Phase,
    /// More enemies came.
    Wave,
    /// An enemy's attack came down, on a hero or on nothing.
    Slam,
    /// Something that happens only in the Citadel. The saga gives the number its meaning.
    Citadel(u8),
    /// A missile was fired. `amount` is its look.
    Shoot,
    /// A missile came to its end. `amount` is its look.
    Impact,
    /// An enemy's guard stopped a hit from the hero `by`.
    Block,
    /// An enemy regained `amount` from the healer `by`.
    Mend,
    /// An enemy split, or a nest hatched.
    Split,
    /// A hero was caught in a web.
    Snare,
    /// A hero found the item whose number is `amount`.
    Loot,
    /// A beacon was lit.
    Kindle,
    /// A hero fell into a chasm here, and is back at its edge.
    Plunge,
    /// Lava burned a hero.
    Burn,
    /// A hero is out of breath under water.
    Choke,
    /// An enemy took `amount` from an effect, a burn or the ground, and the hero `by` has the credit.
    Harm,
    /// A hero's boon or skill went off. `position` is its target's, or else the hero's.
    #[doc(hidden)]
    Power(PowerId),
    /// A circle of the hero `by`, of radius `amount`, went off in the colour of this status.
    #[doc(hidden)]
    Burst(Option<StatusEffect>),
    /// The boss began the move with this number.
    Move(u8),
    /// The trait with this number went off.
    Trait(u8),
    /// The trap with this number went off.
    Trap(u8),
    /// A shield stopped a hit.
    Shield,
    /// A pushed enemy met a wall.
    WallSlam,
    /// A boss is stunned for `amount` seconds.
    Stun,
    /// A plate was stepped on, or a cracked wall was struck. `amount` is 1 if that opened the room's chest.
    Unlock,
}

/// Something to show or to play a sound for. Cues can be lost, so no rule depends on one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The tick at which it happened.
    pub tick: Tick,
    /// What happened.
    pub kind: CueKind,
    /// The actor that it happened to.
    pub actor: ActorId,
    /// The actor that caused it, for the kinds that have one.
    pub by: ActorId,
    /// Where it happened.
    pub position: Vec2,
    /// A number whose meaning depends on the kind.
    pub amount: f32,
}

impl Cue {
    pub(crate) fn new(tick: Tick, kind: CueKind, actor: ActorId, position: Vec2, amount: f32) -> Cue {
        Cue { tick, kind, actor, by: ActorId::default(), position, amount }
    }

    pub(crate) fn by(self, by: ActorId) -> Cue {
        Cue { by, ..self }
    }
}
