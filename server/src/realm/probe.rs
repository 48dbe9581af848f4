//! A view of one hero from inside the realm, for the soak's audit. It changes nothing.

use std::collections::VecDeque;

use hollow_shared::{
    Name,
    combat::{Arena, Cue, Hero},
    progress::Sheet,
    saga::Record,
};

use super::Realm;

/// A hero whose sheet is in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen<'a> {
    pub sheet: &'a Sheet,
    pub connected: bool,
    /// Whether they are in the Citadel.
    pub guest: bool,
    pub stand: Option<Stand<'a>>,
}

/// A hero in a room of the Spiral.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stand<'a> {
    pub hero: &'a Hero,
    pub arena: &'a Arena,
    /// The room's latest cues, oldest first.
    pub cues: &'a VecDeque<Cue>,
}

impl Realm {
    pub fn probe(&self, name: &Name) -> Option<Seen<'_>> {
        let player = self.players.get(self.by_name.get(name)?)?;
        let stand = player.place.and_then(|(cell, actor)| {
            let stage = self.stages.get(&cell)?;
            Some(Stand { hero: stage.arena.hero(actor)?, arena: &stage.arena, cues: &stage.cues })
        });
        let sheet = stand.map(|stand| stand.hero.sheet()).or_else(|| player.sheet(&self.stages))?;
        Some(Seen { sheet, connected: player.line.is_some(), guest: player.guest.is_some(), stand })
    }

    /// How the saga ended, while its end screen lasts.
    pub fn saga_ending(&self) -> Option<&Record> {
        self.citadel.saga.ending()
    }
}
