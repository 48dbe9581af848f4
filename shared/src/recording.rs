//! Recordings of fights. Each holds a starting state and every input, so that it can be replayed or watched.

mod file;
mod playback;
mod recorder;
mod replay;
#[cfg(test)]
mod tests;

pub use file::Unreadable;
pub use playback::Playback;
pub use recorder::Recorder;
pub use replay::Divergence;
use replay::Replay;
use serde::{Deserialize, Serialize};

use crate::{
    Name, Seed, Ticks,
    combat::{ActorId, Arena, ArenaState, Challenge, Hero, HeroExtras, HeroState, Input, RulesVersion},
    content::{Content, Pack},
    progress::RichChest,
    protocol::encode,
    saga::Overlord,
    world::{Cell, Room},
};

/// Recording stops when a fight passes either limit.
const MAX_TICKS: Ticks = Ticks::from_seconds(30.0 * 60.0);
const MAX_EVENT_BYTES: usize = 2 << 20;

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

    /// How an arena's fight stands now. Call this before taking the outcomes of its last step.
    fn of(arena: &Arena) -> Ending {
        match (arena.is_fighting(), arena.heroes()) {
            (true, []) => Ending::Abandoned,
            (true, _) => Ending::Unfinished,
            (false, _) if arena.is_just_won() => Ending::Won,
            (false, _) => Ending::Lost,
        }
    }
}

/// One recorded operation on the arena. Variants are stored by index, so add new ones at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Event {
    /// The overlord meddles, and the arena steps.
    Step,
    /// An input. It stores the player's lag instead of the tick that they saw, because the lag repeats and compresses
    /// well.
    Act(ActorId, Input),
    /// A hero has arrived, or their sheet was changed outside the arena by a card, a deal or a pile.
    Place(Box<HeroState>),
    Engage(ActorId),
    Leave(ActorId),
    Repair(Box<Room>),
    SetOverlord(Overlord),
    /// The arena's checksum at this point, without the heroes' sheets.
    Check(u32),
    /// The checksum that a hero has now.
    CheckHero(ActorId, u32),
    /// A hero came back to a chest that they had left shut.
    RestoreChest(ActorId, RichChest),
    /// It follows each [`Event::Place`].
    PlaceExtras(ActorId, Box<HeroExtras>),
    Challenge(ActorId, Box<Challenge>),
    EndChallenge,
}

/// A recording's metadata, and the state that it starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    /// The version of the game that made it, and a checksum of that version's tuning.
    version: String,
    tuning: u32,
    world: Seed,
    room: Room,
    arena_state: ArenaState,
    heroes: Vec<Name>,
    ticks: Ticks,
    ending: Ending,
}

/// The recording of one fight.
#[derive(Clone, Debug)]
pub struct Recording {
    rules: RulesVersion,
    header: Header,
    /// The world's pack, compressed. It is empty for the built-in content.
    pack: Vec<u8>,
    /// [`Event`]s, encoded one after another.
    events: Vec<u8>,
}

impl Recording {
    /// The seed of its world.
    pub fn seed(&self) -> Seed {
        self.header.world
    }

    /// Its room.
    pub fn cell(&self) -> Cell {
        self.header.room.cell
    }

    /// Who was in the room during it, in order of arrival.
    pub fn heroes(&self) -> &[Name] {
        &self.header.heroes
    }

    /// How long it is.
    pub fn length(&self) -> Ticks {
        self.header.ticks
    }

    /// How it ended when it was recorded.
    pub fn ending(&self) -> Ending {
        self.header.ending
    }

    /// The version of the game that recorded it.
    pub fn version(&self) -> &str {
        &self.header.version
    }

    /// Whether it was recorded by this version of the game, with the same rules and tuning.
    pub fn is_of_this_build(&self) -> bool {
        self.rules == RulesVersion::CURRENT
            && self.header.version == env!("CARGO_PKG_VERSION")
            && self.header.tuning == *file::TUNING_CHECKSUM
    }

    /// Replays it with the rules that it names, and checks every checksum and the ending.
    pub fn rerun(&self) -> Result<(), Divergence> {
        let mut replay = Replay::new(self.clone())?;
        while replay.tick()? {
            replay.arena.drain_cues().for_each(drop);
        }
        Ok(())
    }

    /// The content that it was played with. None if its pack cannot be read.
    fn content(&self) -> Option<Content> {
        match self.rules {
            RulesVersion::V1 => Some(Content::release()),
            _ if self.pack.is_empty() => Some(Content::default()),
            _ => Content::load_received(Pack::decompress(&self.pack)?).ok(),
        }
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn hero_checksum(hero: &Hero) -> u32 {
    hero_checksum_in(RulesVersion::CURRENT, hero)
}

fn hero_checksum_in(rules: RulesVersion, hero: &Hero) -> u32 {
    match rules {
        RulesVersion::V1 => checksum(&encode(&HeroState::of(hero))),
        RulesVersion::V2 => checksum(&encode(&(HeroState::of(hero), HeroExtras::of(hero)))),
    }
}
