//! How the overlord interferes in the Spiral's boss fights.

use glam::Vec2;

use super::fixture::{amounts, hero};
use crate::{
    Seed, Ticks,
    combat::{ActorId, Arena, Cue, Encounter},
    saga::{Language, Meddler, Overlord, Sign, TUNING},
    world::{Cell, Room},
};

struct Fight {
    arena: Arena,
    hero: ActorId,
    meddler: Meddler,
}

impl Fight {
    /// A hero whom no blow can hurt, in the fight of a bare room.
    fn at(depth: i32) -> Fight {
        let room = Room::bare(Cell::try_from([depth, 0, 0]).unwrap());
        let mut arena = Arena::new(room.tiles.clone(), Seed(1));
        let hero = arena.enter(self::hero("Ada"), Vec2::ZERO, Vec2::Y);
        arena.engage(hero, Encounter::of(&room).unwrap());
        arena.shield_hero(hero, 1000.0);
        Fight { arena, hero, meddler: Meddler::default() }
    }

    /// Runs to the overlord's first turn and `more` seconds on. Returns the cues, and the lines said.
    fn run(&mut self, overlord: Overlord, more: f32) -> (Vec<Cue>, usize) {
        let mut cues = Vec::new();
        let mut lines = 0;
        for _ in 0..=TUNING.meddling.every.0.0 + Ticks::from_seconds(more).0 {
            if let Some(entry) = self.meddler.meddle(&mut self.arena, overlord) {
                assert!(entry.text(Language::Russian).is_some());
                lines += 1;
            }
            self.arena.step();
            cues.extend(self.arena.drain_cues());
        }
        (cues, lines)
    }

    fn count(&self, key: &str) -> usize {
        self.arena.enemies().filter(|enemy| enemy.kind.key() == key).count()
    }
}

#[test]
fn nobody_meddles_above_depth_six_or_without_a_boss() {
    for depth in [3, 7] {
        for &overlord in Overlord::ALL {
            let (cues, lines) = Fight::at(depth).run(overlord, 1.0);
            assert_eq!((lines, cues.iter().filter_map(|cue| Sign::of(cue.kind)).count()), (0, 0));
        }
    }
}

#[test]
fn vorthak_sends_a_soldier() {
    let mut fight = Fight::at(6);

    assert_eq!((fight.run(Overlord::Vorthak, 0.0).1, fight.count("goblin")), (1, 1));
}

#[test]
fn nyx_withers_a_hero() {
    let mut fight = Fight::at(6);

    let (cues, _) = fight.run(Overlord::Nyx, 3.0);

    assert!(fight.arena.missing_health(fight.hero) > 0.0);
    assert_eq!(fight.arena.missing_health(fight.hero), amounts(&cues, Sign::Wither.kind()).iter().sum::<f32>());
}

#[test]
fn skarn_raises_only_what_has_died() {
    let mut fight = Fight::at(6);
    assert_eq!((fight.run(Overlord::Skarn, 0.0).1, fight.count("skeleton")), (0, 0));
    let victim = fight.arena.enemies().find(|enemy| !enemy.kind.is_boss()).unwrap();

    fight.arena.strike_directly(victim.id, 1e6, fight.hero);

    assert_eq!((fight.run(Overlord::Skarn, 0.0).1, fight.count("skeleton")), (1, 1));
}

#[test]
fn hex_rings_a_hero_with_circles() {
    let circles = |overlord| {
        let mut fight = Fight::at(6);
        fight.run(overlord, 0.0);
        fight.arena.circle_areas().count()
    };

    assert_eq!(circles(Overlord::Hex), circles(Overlord::Nyx) + 5);
}
