//! What the player wants their hero to do, and how that becomes the input of each tick.

use bevy::prelude::*;
use hollow_shared::{Ticks, combat::Input, replica::View};

/// A stick tilt of this length turns the hero without moving them.
const TURN_ONLY: f32 = 0.09;

/// What the player wants their hero to do. Input and the UI write it, and each tick reads it.
#[derive(Resource, Default)]
pub struct Intent {
    pub stick: Vec2,
    /// The point on the floor to attack towards.
    pub aim: Option<Vec2>,
    pub attack_held: bool,
    /// This and the next three are presses that no tick has used yet.
    pub attack: bool,
    pub dash: bool,
    pub skill: bool,
    pub interact: bool,
}

impl Intent {
    /// The input for one tick.
    pub fn input(&mut self, view: &View) -> Input {
        let ready = view.body().attack_wait() <= Ticks(1);
        // An aimed attack waits until the hero can strike, because the stick on that tick sets the direction.
        let pressed = (ready || self.aim.is_none()) && std::mem::take(&mut self.attack);
        let attack = pressed || self.attack_held && ready;
        let aim =
            self.aim.take_if(|_| attack).map(|aim| (aim - view.body().position()).normalize_or_zero() * TURN_ONLY);
        Input::moving(aim.unwrap_or(self.stick))
            .attack(attack)
            .dash(aim.is_none() && std::mem::take(&mut self.dash))
            .skill(std::mem::take(&mut self.skill))
            .interact(std::mem::take(&mut self.interact))
    }
}
