//! A replica given stale, misplaced or damaged messages.

use glam::Vec2;
use rand::RngExt;

use crate::{
    Seed,
    brain::Pilot,
    combat::Input,
    protocol::{Entered, Frame, Notice, Own, Visit, Welcome, decode, encode},
    replica::Replica,
    test_session::{TICK, TestSession},
    world::Direction,
};

fn snapshot(game: &TestSession, visit: Visit) -> Vec<u8> {
    let hero = game.server.hero();
    let arena = &game.server.arena;
    Own::of(hero, arena, visit, u64::MAX).snapshot(&Frame::of(&arena.scene()), None, game.server.cues.iter().rev())
}

#[test]
fn snapshot_that_is_stale_or_of_another_visit_is_skipped() {
    let mut game = TestSession::new(1, 0);
    let visit = game.view().visit();
    let stale = snapshot(&game, visit);
    game.hold(Input::moving(Vec2::X), 10);
    game.hold(Input::default(), 10);
    game.server.arena.act(game.server.id, Input::moving(Vec2::X));
    game.server.arena.step();

    for (bytes, x) in [(stale, 0.6), (snapshot(&game, visit.next()), 0.6), (snapshot(&game, visit), 0.66)] {
        game.replica.receive_snapshot(&bytes);
        assert!((game.view().body().position().x - x).abs() < 1e-3);
    }
}

#[test]
fn nothing_is_played_before_a_sane_welcome_and_a_room() {
    let game = TestSession::new(1, 0);
    let mut replica = Replica::default();
    replica.receive_snapshot(&snapshot(&game, Visit::default()));
    for speed in [f32::NAN, f32::INFINITY, 0.0, -1.0] {
        replica.receive(&Notice::Welcome(Welcome::new("Ada".parse().unwrap(), Seed(1), speed)));
    }
    replica.advance(TICK * 10, |_| panic!("asked for an input"));
    assert!(replica.welcome().is_none() && replica.view().is_none() && replica.take_inputs().is_none());
}

#[test]
fn truncated_and_mutated_messages_never_panic_the_replica_or_the_hero_ai() {
    let mut game = TestSession::new(1, 0);
    assert!(
        game.run_pilot(&mut Pilot::along([Direction::North; 3]), 300, |_, server| server.sheet().cell.depth().0 == 3)
    );
    game.hold(Input::default().attack(true), 200);
    let entered = Entered::new(Visit::default(), game.server.hero(), &game.server.arena, game.view().room().clone());
    let welcome = Notice::Welcome(game.replica.welcome().unwrap().clone());
    let intact = [encode(&welcome), encode(&Notice::Entered(entered.into())), snapshot(&game, Visit::default())];

    let mut rng = Seed(1).rng();
    let mut played = 0;
    for _ in 0..12_000 {
        let mut messages = intact.clone();
        let bytes = &mut messages[rng.random_range(0..3)];
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            match rng.random_range(0..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at..].iter_mut().take(9).for_each(|byte| *byte = 0xff),
                2 => bytes[at] = 0x7f,
                _ => bytes[at] = rng.random(),
            }
        }
        let mut replica = Replica::default();
        let mut pilot = Pilot::exploring(Seed(1));
        messages[..2].iter().filter_map(|bytes| decode(bytes)).for_each(|notice| replica.receive(&notice));
        replica.receive_snapshot(&messages[2]);
        replica.advance(TICK * 2, |view| pilot.input(view).dash(true));
        replica.take_cues();
        played += u32::from(replica.take_inputs().is_some_and(|inputs| inputs.snapshot.0 > 0));
    }
    assert!((2000..11_000).contains(&played), "{played} were read and played");
}
