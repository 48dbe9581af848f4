//! Takes down what is done to an arena during one fight.

use super::{
    Ending, Event, Head, MOST_EVENT_BYTES, MOST_TICKS, Recording, checksum, file::TUNING, hero_checksum,
    rerun::mirrored,
};
use crate::{
    Seed, TICKS_PER_SECOND, Ticks,
    combat::{
        ActorId, Arena, Encounter, Hero, Input,
        tableau::{Figure, Tableau},
    },
    protocol::encode,
    saga::Overlord,
    world::Room,
};

/// A recording names at most this many heroes, though it holds them all.
const MOST_NAMED: usize = 64;

/// A recording in the making. Its caller works the arena through it.
///
/// A hero's arrival and a change to their sheet need no telling: they are found by comparison.
#[derive(Clone, Debug)]
pub struct Recorder {
    recording: Recording,
    overlord: Option<Overlord>,
    /// Each hero as a rerun will have them, outside a tick.
    heroes: Vec<Hero>,
}

impl Recorder {
    /// Starts on an arena that has no fight, and whose [`Meddler`](crate::saga::Meddler) is new.
    pub fn new(world: Seed, room: &Room, arena: &Arena) -> Recorder {
        let head = Head {
            version: env!("CARGO_PKG_VERSION").into(),
            tuning: *TUNING,
            world,
            room: room.clone(),
            tableau: Tableau::of(arena),
            heroes: Vec::new(),
            ticks: Ticks::ZERO,
            ending: Ending::Unfinished,
        };
        Recorder { recording: Recording { head, events: Vec::new() }, overlord: None, heroes: Vec::new() }
    }

    /// How long the fight has lasted.
    pub fn length(&self) -> Ticks {
        self.recording.length()
    }

    /// Does [`Arena::engage`].
    pub fn engage(&mut self, arena: &mut Arena, hero: ActorId, encounter: Encounter) {
        self.catch_up(arena);
        self.note(&Event::Engage(hero));
        arena.engage(hero, encounter);
        self.remember(arena);
    }

    /// Does [`Arena::leave`].
    pub fn leave(&mut self, arena: &mut Arena, hero: ActorId) -> Option<Hero> {
        self.catch_up(arena);
        let gone = arena.leave(hero)?;
        self.note(&Event::CheckHero(hero, hero_checksum(&gone)));
        self.note(&Event::Leave(hero));
        self.heroes.retain(|known| known.id() != hero);
        Some(gone)
    }

    /// Does [`Arena::set_tiles`].
    pub fn mend(&mut self, arena: &mut Arena, room: &Room) {
        self.catch_up(arena);
        self.note(&Event::Mend(Box::new(room.clone())));
        arena.set_tiles(room.tiles.clone());
        self.remember(arena);
    }

    /// Call it before that overlord's meddling and [`Arena::step`].
    pub fn begin_tick(&mut self, arena: &Arena, overlord: Overlord) {
        self.catch_up(arena);
        if self.overlord.replace(overlord) != Some(overlord) {
            self.note(&Event::Reign(overlord));
        }
        self.note(&Event::Step);
        self.recording.head.ticks.0 += 1;
    }

    /// Does [`Arena::act`].
    pub fn act(&mut self, arena: &mut Arena, hero: ActorId, input: Input) {
        self.note(&Event::Act(hero, mirrored(input, arena)));
        arena.act(hero, input);
    }

    /// Call it after a tick's last input, before its outcomes are taken. False if there is no more to record.
    pub fn end_tick(&mut self, arena: &Arena) -> bool {
        self.remember(arena);
        let Recording { head, events } = &self.recording;
        let goes_on = arena.is_fighting() && head.ticks < MOST_TICKS && events.len() < MOST_EVENT_BYTES;
        if head.ticks.0.is_multiple_of(TICKS_PER_SECOND) {
            self.note(&Event::Check(checksum(&arena.likeness())));
        }
        goes_on
    }

    /// The recording up to now, which is between ticks or right after [`Recorder::end_tick`].
    pub fn finish(mut self, arena: &Arena) -> Recording {
        self.catch_up(arena);
        for hero in arena.heroes() {
            self.note(&Event::CheckHero(hero.id(), hero_checksum(hero)));
        }
        self.note(&Event::Check(checksum(&arena.likeness())));
        self.recording.head.ending = Ending::of(arena);
        self.recording
    }

    /// Notes the heroes who have come in, and the sheets that have been changed.
    fn catch_up(&mut self, arena: &Arena) {
        // Heroes are in order of arrival, so those who are known come first.
        for (index, hero) in arena.heroes().iter().enumerate() {
            match self.heroes.get_mut(index) {
                Some(known) if known.sheet() == hero.sheet() => continue,
                Some(known) => {
                    let before = hero_checksum(&std::mem::replace(known, hero.clone()));
                    self.note(&Event::CheckHero(hero.id(), before));
                }
                None => {
                    self.heroes.push(hero.clone());
                    let (names, name) = (&mut self.recording.head.heroes, &hero.sheet().name);
                    if names.len() < MOST_NAMED && !names.contains(name) {
                        names.push(name.clone());
                    }
                }
            }
            self.note(&Event::Place(Box::new(Figure::of(hero))));
        }
    }

    fn remember(&mut self, arena: &Arena) {
        self.heroes.clear();
        self.heroes.extend_from_slice(arena.heroes());
    }

    fn note(&mut self, event: &Event) {
        self.recording.events.extend(encode(event));
    }
}
