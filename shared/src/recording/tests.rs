//! A recorded fight runs again the same, plays back, and is refused or caught out when it has been changed.

use std::time::Duration;

use glam::Vec2;
use proptest::prelude::*;

use super::{Divergence, Ending, Playback, Recorder, Recording, Unreadable, file};
use crate::{
    Seed, Tick, Ticks,
    combat::{ActorId, ActorKind, Arena, Challenge, Encounter, Hero, Input, RulesVersion},
    progress::{Shards, Sheet},
    protocol::Notice,
    saga::{Meddler, Overlord},
    world::{Cell, Direction, Generator, Room, Spot, Tile},
};

const FRAME: Duration = Duration::from_millis(20);

/// A fight that is recorded as a server would.
struct Take {
    room: Room,
    arena: Arena,
    meddler: Meddler,
    recorder: Recorder,
    meddlings: u32,
    /// Ticks between attacks. Heroes who seldom attack keep a fight going.
    attack_every: u64,
}

impl Take {
    fn in_room(depth: i32, seed: u64) -> Take {
        let mut room = Generator::new(Seed(seed)).room(Cell::try_from([depth, 0, 0]).unwrap(), &Default::default());
        // These heroes walk straight into whatever is in their way.
        room.tiles = Room::bare(room.cell).tiles;
        let arena = Arena::of(&room, Seed(seed));
        let recorder = Recorder::new(Seed(seed), &room, &arena);
        Take { room, arena, meddler: Meddler::default(), recorder, meddlings: 0, attack_every: 1 }
    }

    fn engage(&mut self, name: &str, blades: u32, vitality: u32) -> ActorId {
        let mut sheet = Sheet::new(name.parse().unwrap());
        sheet.progress.blades = blades;
        sheet.progress.vitality = vitality;
        sheet.hp = sheet.stats().max_hp;
        let hero = self.arena.enter(Hero::new(sheet), self.room.arrival(Direction::West), Vec2::X);
        self.recorder.engage(&mut self.arena, hero, Encounter::of(&self.room).unwrap());
        hero
    }

    /// Every hero charges the nearest enemy, for that long or until the fight is over.
    fn fight(&mut self, seconds: u32) {
        for _ in 0..seconds * 60 {
            self.arena.take_outcomes();
            self.recorder.begin_tick(&self.arena, Overlord::Hex);
            self.meddlings += u32::from(self.meddler.meddle(&mut self.arena, Overlord::Hex).is_some());
            self.arena.step();
            let scene = self.arena.scene();
            let seen = Tick(self.arena.now().0.saturating_sub(5));
            for (hero, at) in self.arena.heroes().iter().map(|it| (it.id(), it.body().position())).collect::<Vec<_>>() {
                let enemies = scene.actors.iter().filter(|actor| matches!(actor.kind, ActorKind::Enemy(_)));
                let way = enemies.map(|enemy| enemy.position - at).min_by(|a, b| a.length().total_cmp(&b.length()));
                let input = Input::moving(way.unwrap_or_default())
                    .attack(seen.0.is_multiple_of(self.attack_every))
                    .seeing(seen);
                self.recorder.act(&mut self.arena, hero, input);
            }
            if !self.recorder.end_tick(&self.arena) {
                return;
            }
        }
    }

    fn filed(&self) -> Recording {
        Recording::from_bytes(&self.recorder.clone().finish(&self.arena).to_bytes()).unwrap()
    }
}

fn victory() -> Take {
    let mut take = Take::in_room(1, 3);
    take.engage("Ада", 1, 20);
    take.fight(120);
    take
}

#[test]
fn a_won_fight_runs_again_to_the_same_end_from_a_small_file() {
    let recording = victory().filed();

    assert_eq!((recording.ending(), recording.rerun()), (Ending::Won, Ok(())));
    assert_eq!(recording.heroes(), ["Ада".parse().unwrap()]);
    assert!(recording.to_bytes().len() < 4096);
}

#[test]
fn so_does_one_with_comings_and_goings_deals_repairs_and_an_overlord() {
    let mut take = Take { attack_every: 400, ..Take::in_room(6, 5) };
    let ada = take.engage("Ada", 0, 400);
    take.fight(5);
    let bo = take.engage("Bo", 0, 400);
    take.fight(5);
    take.arena.hero_mut(bo).unwrap().sheet_mut().progress.blades += 1;
    take.room.tiles.set(Spot::new(1, 1), Tile::Pillar);
    take.recorder.repair(&mut take.arena, &take.room.clone());
    take.fight(15);
    take.recorder.leave(&mut take.arena, ada);
    take.fight(5);
    assert!(take.meddlings > 0);
    assert_eq!((take.filed().ending(), take.filed().rerun()), (Ending::Unfinished, Ok(())));

    take.recorder.leave(&mut take.arena, bo);

    assert_eq!((take.filed().ending(), take.filed().rerun()), (Ending::Abandoned, Ok(())));
}

#[test]
fn so_does_a_challenge_that_is_joined_and_then_ended_from_outside() {
    let mut take = Take { attack_every: 400, ..Take::in_room(12, 5) };
    let content = take.arena.content();
    let mut challenge = Challenge::new(content.story.shade, take.room.cell.depth());
    challenge.boons = vec![content.power_named("meteor".parse().unwrap()).unwrap().0];
    for name in ["Ada", "Bo"] {
        let mut sheet = Sheet::new(name.parse().unwrap());
        (sheet.progress.vitality, sheet.hp) = (400, 800.0);
        let hero = take.arena.enter(Hero::new(sheet), Vec2::X, Vec2::X);
        take.recorder.challenge(&mut take.arena, hero, &challenge);
        take.fight(8);
    }

    take.recorder.end_challenge(&mut take.arena);
    take.fight(1);

    assert_eq!((take.filed().ending(), take.filed().rerun()), (Ending::Won, Ok(())));
}

#[test]
fn a_second_fight_in_a_room_starts_from_what_the_first_left_behind() {
    let mut take = victory();
    take.arena.take_outcomes();
    take.recorder = Recorder::new(Seed(3), &take.room, &take.arena);
    take.engage("Bo", 0, 0);
    take.fight(120);

    assert_eq!((take.filed().heroes().len(), take.filed().rerun()), (2, Ok(())));
}

#[test]
fn something_done_in_a_tick_that_the_rules_do_not_do_is_found_within_a_second() {
    let mut take = Take { attack_every: 400, ..Take::in_room(2, 3) };
    let ada = take.engage("Ada", 0, 400);
    take.fight(2);
    take.recorder.begin_tick(&take.arena, Overlord::Hex);
    take.arena.step();
    take.arena.hero_mut(ada).unwrap().sheet_mut().hp -= 1.0;
    take.recorder.end_tick(&take.arena);
    take.fight(3);

    assert_eq!(take.filed().rerun(), Err(Divergence::Differs(Ticks(180))));
}

#[test]
fn a_shard_too_many_at_the_end_is_found() {
    let mut take = Take::in_room(2, 3);
    let ada = take.engage("Ada", 0, 400);
    take.recorder.begin_tick(&take.arena, Overlord::Hex);
    take.arena.step();
    take.arena.hero_mut(ada).unwrap().sheet_mut().shards += Shards(1);
    take.recorder.end_tick(&take.arena);

    assert_eq!(take.filed().rerun(), Err(Divergence::Differs(Ticks(1))));
}

#[test]
fn a_playback_shows_the_fight_to_its_end_through_a_replica() {
    let take = victory();
    let mut playback = Playback::new(take.filed()).unwrap();
    let first = playback.advance(FRAME);
    assert!(matches!(first[..2], [Notice::Welcome(_), Notice::Entered(_)]));

    let mut enemies = 0;
    while playback.verdict().is_none() {
        playback.advance(FRAME);
        let others = playback.replica().view().unwrap().others();
        enemies = enemies.max(others.iter().filter(|actor| matches!(actor.kind, ActorKind::Enemy(_))).count());
    }
    (0..50).for_each(|_| drop(playback.advance(FRAME)));

    let view = playback.replica().view().unwrap();
    let hero = &take.arena.heroes()[0];
    assert_eq!((playback.verdict(), playback.played(), enemies), (Some(Ok(())), take.filed().length(), 3));
    assert_eq!((view.status().shards, view.status().fighting), (hero.sheet().shards, false));
    assert!(view.hero().position.distance(hero.body().position()) < 0.1);
}

#[test]
fn a_file_that_is_not_a_whole_recording_is_refused_with_the_cause() {
    let bytes = victory().filed().to_bytes();
    let cause = |bytes: &[u8]| Recording::from_bytes(bytes).err();
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();

    assert_eq!([cause(b""), cause(b"{\"type\":\"world\"}")], [Some(Unreadable::Foreign); 2]);
    assert_eq!(cause(&changed(24)), Some(Unreadable::Newer(3)));
    for damaged in [&bytes[..24], &bytes[..bytes.len() - 1], &changed(99), &[&bytes[..], b"\n"].concat()] {
        assert_eq!(cause(damaged), Some(Unreadable::Damaged));
    }
    assert_eq!(cause(&[&bytes[..], &vec![0; Recording::MAX_BYTES]].concat()), Some(Unreadable::TooLarge));
    assert_eq!(
        cause(&file::pack(RulesVersion::CURRENT, &vec![0; 2 * Recording::MAX_BYTES])),
        Some(Unreadable::TooLarge)
    );
}

#[test]
fn no_change_to_what_a_file_holds_makes_a_replay_or_a_playback_panic() {
    let mut take = Take::in_room(3, 3);
    take.engage("Ada", 1, 2);
    take.fight(1);
    let (rules, contents) = file::unpack(&take.filed().to_bytes()).unwrap();
    let config = ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(600) };

    proptest!(config, |(changes in prop::collection::vec((0..contents.len().min(300), any::<u8>()), 1..3))| {
        let mut changed = contents.clone();
        changes.into_iter().for_each(|(at, byte)| changed[at] = byte);
        if let Ok(recording) = Recording::from_bytes(&file::pack(rules, &changed)) {
            let replay = recording.rerun();
            let mut playback = Playback::new(recording);
            (0..60).for_each(|_| playback.iter_mut().for_each(|playback| drop(playback.advance(FRAME))));
            prop_assert!(playback.is_err() || playback.is_ok_and(|playback| playback.verdict() == Some(replay)));
        }
    });
}
