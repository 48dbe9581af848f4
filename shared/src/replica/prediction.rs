//! Predicts the player's own hero with the server's rules, and reconciles it with each snapshot.

use std::collections::VecDeque;

use glam::Vec2;

use crate::{
    combat::{Actions, Body, Input, Motion},
    content::Content,
    protocol::{Inputs, Status},
    world::Tiles,
};

/// The share of a correction that is still shown after each tick.
const SMOOTHING: f32 = 0.85;
/// A correction this large is shown at once, with no smoothing.
const SNAP_DISTANCE: f32 = 2.5;

#[derive(Debug, Default)]
pub(super) struct Prediction {
    pub body: Body,
    pub motion: Motion,
    pub content: Content,
    /// The inputs that the server has not applied. The last is numbered `issued`.
    pending: VecDeque<Input>,
    pub issued: u64,
    /// Where the body was one tick ago.
    previous: Vec2,
    /// What is left to show of past corrections.
    offset: Vec2,
}

impl Prediction {
    pub fn step(&mut self, input: Input, tiles: &Tiles, status: &Status) -> Actions {
        self.issued += 1;
        self.pending.push_back(input);
        if self.pending.len() > Inputs::MAX {
            self.pending.pop_front();
        }
        self.previous = self.body.position;
        self.offset *= SMOOTHING;
        self.apply(input, tiles, status)
    }

    /// Starts again from the server's body and replays what it had not yet seen. Returns the distance moved.
    pub fn reconcile(&mut self, body: Body, last_input: u64, tiles: &Tiles, status: &Status) -> f32 {
        let unseen = self.issued.saturating_sub(last_input).min(self.pending.len() as u64) as usize;
        self.pending.drain(..self.pending.len() - unseen);
        let predicted = std::mem::replace(&mut self.body, body).position;
        for index in 0..self.pending.len() {
            self.apply(self.pending[index], tiles, status);
        }
        let error = predicted - self.body.position;
        self.previous -= error;
        self.offset = Some(self.offset + error).filter(|offset| offset.length() < SNAP_DISTANCE).unwrap_or_default();
        error.length()
    }

    /// Carries the unapplied inputs into a new room, where none of them may take a stair.
    pub fn arrive(&mut self, body: Body, last_input: u64, tiles: &Tiles, status: &Status) {
        self.pending.iter_mut().for_each(|input| *input = input.interact(false));
        self.reconcile(body, last_input, tiles, status);
        self.previous = self.body.position;
        self.offset = Vec2::ZERO;
    }

    /// Where to draw the hero, `fraction` of the way through the current tick.
    pub fn shown(&self, fraction: f32) -> Vec2 {
        self.previous.lerp(self.body.position, fraction) + self.offset
    }

    pub fn inputs(&self) -> Inputs {
        let first = self.issued + 1 - self.pending.len() as u64;
        Inputs { first, inputs: self.pending.iter().copied().collect(), ..Inputs::default() }
    }

    fn apply(&mut self, input: Input, tiles: &Tiles, status: &Status) -> Actions {
        if status.is_fallen() {
            Actions::default()
        } else {
            let skill = status.loadout.skill.filter(|_| input.uses_skill()).and_then(|id| self.content.power(id));
            self.body.step(input, tiles, status.held, &status.stats, &self.motion, skill)
        }
    }
}
