//! One encounter, kept as its starting state and all that was done to it, to be run again or watched.

mod file;
mod playback;
mod recorder;
mod rerun;
#[cfg(test)]
mod tests;

pub use file::Unreadable;
pub use playback::Playback;
pub use recorder::Recorder;
pub use rerun::Divergence;
use rerun::Rerun;
use serde::{Deserialize, Serialize};

use crate::{
    Name, Seed, Ticks,
    combat::{
        ActorId, Arena, Hero, Input,
        tableau::{Figure, Tableau},
    },
    protocol::encode,
    saga::Overlord,
    world::{Cell, Room},
};

/// A fight that outlasts these is recorded only so far.
const MOST_TICKS: Ticks = Ticks::from_seconds(30.0 * 60.0);
const MOST_EVENT_BYTES: usize = 2 << 20;

/// How a recorded encounter ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The room was cleared.
    Won,
    /// No fighter was left standing.
    Lost,
    /// Everyone left the room.
    Abandoned,
    /// The recording stops while the fight goes on.
    Unfinished,
}

impl Ending {
    /// Its name in results, such as `won`.
    pub fn key(self) -> &'static str {
        ["won", "lost", "abandoned", "unfinished"][self as usize]
    }

    /// What has become of an arena's fight. Its outcomes must not have been taken since its last step.
    fn of(arena: &Arena) -> Ending {
        match (arena.is_fighting(), arena.heroes()) {
            (true, []) => Ending::Abandoned,
            (true, _) => Ending::Unfinished,
            (false, _) if arena.is_just_won() => Ending::Won,
            (false, _) => Ending::Lost,
        }
    }
}

/// Something done to the arena. The order is the file's, so events are only appended.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Event {
    /// The overlord meddles, and the arena steps.
    Step,
    /// An input, which holds how far back its player saw in place of the moment that they saw, since that repeats.
    Act(ActorId, Input),
    /// A hero is here, as from now. Or their sheet has been changed from outside: a card, a deal, a pile.
    Place(Box<Figure>),
    Engage(ActorId),
    Leave(ActorId),
    Mend(Box<Room>),
    Reign(Overlord),
    /// The checksum that the arena has now, heroes apart.
    Check(u32),
    /// The checksum that a hero has now.
    CheckHero(ActorId, u32),
}

/// What a recording says of itself, and the state that it starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Head {
    /// The version of the game that made it, and a checksum of that version's tuning.
    version: String,
    tuning: u32,
    world: Seed,
    room: Room,
    tableau: Tableau,
    heroes: Vec<Name>,
    ticks: Ticks,
    ending: Ending,
}

/// One encounter.
#[derive(Clone, Debug)]
pub struct Recording {
    head: Head,
    /// [`Event`]s, encoded one after another.
    events: Vec<u8>,
}

impl Recording {
    /// The seed of its world.
    pub fn seed(&self) -> Seed {
        self.head.world
    }

    /// Its room.
    pub fn cell(&self) -> Cell {
        self.head.room.cell
    }

    /// Who was in the room during it, in order of arrival.
    pub fn heroes(&self) -> &[Name] {
        &self.head.heroes
    }

    /// How long it is.
    pub fn length(&self) -> Ticks {
        self.head.ticks
    }

    /// How it ended when it was recorded.
    pub fn ending(&self) -> Ending {
        self.head.ending
    }

    /// The version of the game that recorded it.
    pub fn version(&self) -> &str {
        &self.head.version
    }

    /// Whether it was recorded by this version of the game, with the same tuning.
    pub fn is_of_this_build(&self) -> bool {
        self.head.version == env!("CARGO_PKG_VERSION") && self.head.tuning == *file::TUNING
    }

    /// Runs it again on this build's rules, and checks that all goes and ends as it did.
    pub fn rerun(&self) -> Result<(), Divergence> {
        let mut rerun = Rerun::new(self.clone())?;
        while rerun.tick()? {
            rerun.arena.drain_cues().for_each(drop);
        }
        Ok(())
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn hero_checksum(hero: &Hero) -> u32 {
    checksum(&encode(&Figure::of(hero)))
}
