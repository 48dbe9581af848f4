//! Records the operations on an arena during one fight.

use super::{
    Ending, Event, Header, MAX_EVENT_BYTES, MAX_TICKS, Recording, checksum, file::TUNING_CHECKSUM, hero_checksum,
    replay::with_relative_lag,
};
use crate::{
    Seed, TICKS_PER_SECOND, Ticks,
    combat::{ActorId, Arena, ArenaState, Challenge, Encounter, Hero, HeroExtras, HeroState, Input, RulesVersion},
    progress::RichChest,
    protocol::encode,
    saga::Overlord,
    world::Room,
};

/// The header lists at most this many names. The events still hold every hero.
const MAX_HERO_NAMES: usize = 64;

/// Records a fight. While it runs, change the arena through its methods.
///
/// It detects new heroes and changed sheets by comparison, so those need no call.
#[derive(Clone, Debug)]
pub struct Recorder {
    recording: Recording,
    overlord: Option<Overlord>,
    /// Each hero as a replay will have them between ticks.
    heroes: Vec<Hero>,
}

impl Recorder {
    /// Starts on an arena that has no fight, and whose [`Meddler`](crate::saga::Meddler) is new.
    pub fn new(world: Seed, room: &Room, arena: &Arena) -> Recorder {
        let header = Header {
            version: env!("CARGO_PKG_VERSION").into(),
            tuning: *TUNING_CHECKSUM,
            world,
            room: room.clone(),
            arena_state: ArenaState::of(arena),
            heroes: Vec::new(),
            ticks: Ticks::ZERO,
            ending: Ending::Unfinished,
        };
        let pack = arena.content().compressed_pack.clone();
        let recording = Recording { rules: RulesVersion::CURRENT, header, pack, events: Vec::new() };
        Recorder { recording, overlord: None, heroes: Vec::new() }
    }

    /// How long the fight has lasted.
    pub fn length(&self) -> Ticks {
        self.recording.length()
    }

    /// Calls [`Arena::engage`], and records it.
    pub fn engage(&mut self, arena: &mut Arena, hero: ActorId, encounter: Encounter) {
        self.record_hero_changes(arena);
        self.record(&Event::Engage(hero));
        arena.engage(hero, encounter);
        self.copy_heroes(arena);
    }

    /// Calls [`Arena::challenge`], and records it.
    #[doc(hidden)]
    pub fn challenge(&mut self, arena: &mut Arena, hero: ActorId, challenge: &Challenge) {
        self.record_hero_changes(arena);
        self.record(&Event::Challenge(hero, Box::new(challenge.clone())));
        arena.challenge(hero, challenge);
        self.copy_heroes(arena);
    }

    /// Calls [`Arena::end_challenge`], and records it.
    #[doc(hidden)]
    pub fn end_challenge(&mut self, arena: &mut Arena) {
        self.record(&Event::EndChallenge);
        arena.end_challenge();
    }

    /// Calls [`Arena::restore_chest`], and records it.
    pub fn restore_chest(&mut self, arena: &mut Arena, hero: ActorId, encounter: Encounter, chest: RichChest) {
        self.record_hero_changes(arena);
        self.record(&Event::RestoreChest(hero, chest));
        arena.restore_chest(hero, encounter, chest);
    }

    /// Calls [`Arena::leave`], and records it.
    pub fn leave(&mut self, arena: &mut Arena, hero: ActorId) -> Option<Hero> {
        self.record_hero_changes(arena);
        let gone = arena.leave(hero)?;
        self.record(&Event::CheckHero(hero, hero_checksum(&gone)));
        self.record(&Event::Leave(hero));
        self.heroes.retain(|known| known.id() != hero);
        Some(gone)
    }

    /// Calls [`Arena::set_tiles`] with a repaired room's tiles, and records it.
    pub fn repair(&mut self, arena: &mut Arena, room: &Room) {
        self.record_hero_changes(arena);
        self.record(&Event::Repair(Box::new(room.clone())));
        arena.set_tiles(room.tiles.clone());
        self.copy_heroes(arena);
    }

    /// The name of [`Recorder::repair`] in 0.1.0.
    pub fn mend(&mut self, arena: &mut Arena, room: &Room) {
        self.repair(arena, room);
    }

    /// Call it before that overlord's meddling and [`Arena::step`].
    pub fn begin_tick(&mut self, arena: &Arena, overlord: Overlord) {
        self.record_hero_changes(arena);
        if self.overlord.replace(overlord) != Some(overlord) {
            self.record(&Event::SetOverlord(overlord));
        }
        self.record(&Event::Step);
        self.recording.header.ticks.0 += 1;
    }

    /// Calls [`Arena::act`], and records it.
    pub fn act(&mut self, arena: &mut Arena, hero: ActorId, input: Input) {
        self.record(&Event::Act(hero, with_relative_lag(input, arena)));
        arena.act(hero, input);
    }

    /// Call it after a tick's last input, before its outcomes are taken. Returns false if there is no more to record.
    pub fn end_tick(&mut self, arena: &Arena) -> bool {
        self.copy_heroes(arena);
        let Recording { header, events, .. } = &self.recording;
        let continues = arena.is_fighting() && header.ticks < MAX_TICKS && events.len() < MAX_EVENT_BYTES;
        if header.ticks.0.is_multiple_of(TICKS_PER_SECOND) {
            self.record(&Event::Check(checksum(&arena.fingerprint())));
        }
        continues
    }

    /// Ends the recording. Call it between ticks, or right after [`Recorder::end_tick`].
    pub fn finish(mut self, arena: &Arena) -> Recording {
        self.record_hero_changes(arena);
        for hero in arena.heroes() {
            self.record(&Event::CheckHero(hero.id(), hero_checksum(hero)));
        }
        self.record(&Event::Check(checksum(&arena.fingerprint())));
        self.recording.header.ending = Ending::of(arena);
        self.recording
    }

    /// Records the heroes who have arrived, and the sheets that have changed.
    fn record_hero_changes(&mut self, arena: &Arena) {
        // Heroes are in order of arrival, so those who are known come first.
        for (index, hero) in arena.heroes().iter().enumerate() {
            match self.heroes.get_mut(index) {
                Some(known) if known.sheet() == hero.sheet() => continue,
                Some(known) => {
                    let before = hero_checksum(&std::mem::replace(known, hero.clone()));
                    self.record(&Event::CheckHero(hero.id(), before));
                }
                None => {
                    self.heroes.push(hero.clone());
                    let names = &mut self.recording.header.heroes;
                    let name = &hero.sheet().name;
                    if names.len() < MAX_HERO_NAMES && !names.contains(name) {
                        names.push(name.clone());
                    }
                }
            }
            self.record(&Event::Place(Box::new(HeroState::of(hero))));
            self.record(&Event::PlaceExtras(hero.id(), Box::new(HeroExtras::of(hero))));
        }
    }

    fn copy_heroes(&mut self, arena: &Arena) {
        self.heroes.clear();
        self.heroes.extend_from_slice(arena.heroes());
    }

    fn record(&mut self, event: &Event) {
        self.recording.events.extend(encode(event));
    }
}
