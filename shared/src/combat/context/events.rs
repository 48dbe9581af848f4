//! An arena's output queues: cues for players to see and hear, and outcomes for the caller to act on.

use crate::{
    Tick,
    combat::{ActorId, Cue},
    progress::{Find, Item},
    world::Direction,
};

/// Something that happened in an arena and that the world outside it must act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// A hero walked into a door or chose a stair. They stay here until [`Arena::leave`] takes them out.
    Exit(ActorId, Direction),
    /// A hero pressed interact away from any stair.
    Interacted(ActorId),
    /// A hero fell.
    Fell(ActorId),
    /// A fallen hero stood up.
    Revived(ActorId),
    /// The fight was won. Lists the heroes who owed it, whose sheets now hold its card.
    Cleared(Vec<ActorId>),
    /// A hero spent a key on a treasury's chest, which held this.
    Looted(ActorId, Item),
    /// The death of a boss made this room a fighter's checkpoint. It follows the [`Outcome::Cleared`].
    Lit(ActorId),
    /// A hero used the spring, the altar or the chest of a room that is no fight.
    Found(ActorId, Find),
    /// A hero took this share of the health that a challenge's leader has against one hero.
    #[doc(hidden)]
    Wounded(ActorId, f32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Events {
    cues: Vec<Cue>,
    /// How many of the cues belong to a tick that has been stepped.
    stepped_cues: usize,
    outcomes: Vec<Outcome>,
}

impl Events {
    pub fn push_cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    pub fn push_outcome(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    /// Moves the cues queued since the last step to the new tick. A snapshot of the last tick may already have been
    /// sent, and a client accepts only cues that are newer than its latest snapshot.
    pub fn begin_tick(&mut self, now: Tick) {
        for cue in &mut self.cues[self.stepped_cues..] {
            cue.tick = now;
        }
    }

    /// Lets [`Events::drain_cues`] take every cue queued so far.
    pub fn end_tick(&mut self) {
        self.stepped_cues = self.cues.len();
    }

    pub fn drain_cues(&mut self) -> impl Iterator<Item = Cue> + '_ {
        self.cues.drain(..std::mem::take(&mut self.stepped_cues))
    }

    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }
}
