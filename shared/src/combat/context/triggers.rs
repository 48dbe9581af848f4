//! A trigger that has happened. Any part of an arena can queue one, and the arena then runs the powers that it sets off.

use glam::Vec2;

use crate::{
    combat::ActorId,
    content::{Facts, Power, Trigger},
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Owner {
    Hero(ActorId),
    /// An enemy may be dead by the time that its trait runs, so this holds all that the trait needs.
    Enemy {
        id: ActorId,
        power: &'static Power,
        at: Vec2,
        facing: Vec2,
        strength: f32,
        cause: &'static str,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub id: ActorId,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triggered {
    pub trigger: Trigger,
    pub owner: Owner,
    pub target: Option<Target>,
    /// What is known of the target and the attack. The facts about the owner are added when it runs.
    pub facts: Facts,
    /// How many effects led to it.
    pub link: u8,
}

impl Triggered {
    pub fn new(trigger: Trigger, owner: Owner) -> Triggered {
        Triggered { trigger, owner, target: None, facts: Facts::default(), link: 0 }
    }
}
