//! Everyone else: shown smoothly, a little in the past, with each cue once.

use glam::Vec2;

use crate::{
    brain::Pilot,
    combat::{ActorId, Cue, CueKind, Hero, Input},
    progress::Sheet,
    protocol::Notice,
    test_session::{TICK, TestSession},
    world::Direction,
};

/// A friend in the Hearth, at the west end of the open row between the doors.
fn with_friend(latency: u64) -> (TestSession, ActorId) {
    let mut game = TestSession::new(1, latency);
    let friend = game.server.arena.enter(Hero::new(Sheet::new("Bo".parse().unwrap())), Vec2::X * -5.0, Vec2::X);
    game.hold(Input::default(), 30);
    (game, friend)
}

/// Walks the friend east for a tick, and says how far behind they are shown.
fn walk(game: &mut TestSession, friend: ActorId) -> f32 {
    game.server.arena.act(friend, Input::moving(Vec2::X));
    game.hold(Input::default(), 1);
    game.server.arena.hero(friend).unwrap().body().position().x - game.view().others()[0].position.x
}

#[test]
fn friend_moves_evenly_on_every_frame_between_snapshots_even_when_some_are_lost() {
    for loss in [0.0, 0.15] {
        let (mut game, friend) = with_friend(3);
        (0..20).for_each(|_| _ = walk(&mut game, friend));
        game.loss = loss;
        for _ in 0..120 {
            let before = game.view().others()[0].position.x;
            let behind = walk(&mut game, friend);
            let moved = game.view().others()[0].position.x - before;
            assert!((0.045..0.075).contains(&moved), "moved {moved} at {loss} loss");
            // The link's 50 ms and the buffer's 100 ms, at 3.6 tiles a second.
            assert!((0.45..0.65).contains(&behind), "{behind} behind");
        }
    }
}

#[test]
fn friend_is_not_carried_far_when_snapshots_stop_and_is_caught_up_with_afterwards() {
    let (mut game, friend) = with_friend(0);
    (0..30).for_each(|_| _ = walk(&mut game, friend));
    let last_heard = game.server.arena.hero(friend).unwrap().body().position().x;
    game.loss = 1.0;
    (0..100).for_each(|_| _ = walk(&mut game, friend));
    assert!((game.view().others()[0].position.x - last_heard).abs() < 0.2);

    game.loss = 0.0;
    game.hold(Input::default(), 20);

    assert!((game.view().others()[0].position.x - (last_heard + 6.0)).abs() < 0.02);
}

#[test]
fn screen_catches_up_after_the_client_stalls() {
    let (mut game, _) = with_friend(0);
    (0..600).for_each(|_| game.serve());
    game.replica.advance(TICK, |_| Input::default());
    assert!((5.0..10.0).contains(&(game.server.arena.now().0 as f64 - game.view().time())));
}

#[test]
fn friend_has_a_name_until_they_leave() {
    let (mut game, friend) = with_friend(1);
    game.replica.receive(&Notice::Met(friend, "Bo".parse().unwrap()));
    assert_eq!((game.view().others().len(), game.view().name(friend).unwrap().as_str()), (1, "Bo"));

    game.server.arena.leave(friend);
    game.replica.receive(&Notice::Parted(friend));
    game.hold(Input::default(), 15);

    assert_eq!((game.view().others().len(), game.view().name(friend)), (0, None));
}

#[test]
fn every_cue_of_a_fight_is_shown_exactly_once_whatever_the_link() {
    for (latency, loss) in [(0, 0.0), (1, 0.0), (2, 0.0), (5, 0.25)] {
        let mut game = TestSession::new(latency, latency);
        game.loss = loss;
        game.server.travel(Direction::North);
        assert!(game.run_pilot(&mut Pilot::along([]), 120, |_, server| server.clears.len() == 1));
        game.hold(Input::default(), 90);

        let summary = |cues: &[Cue]| {
            let mut summary: Vec<_> = cues.iter().map(|cue| (format!("{:?}", cue.kind), cue.actor, cue.by)).collect();
            summary.sort();
            summary
        };
        assert_eq!(game.cues.iter().filter(|cue| cue.kind == CueKind::Kill).count(), 3);
        assert_eq!(summary(&game.cues), summary(&game.server.cues), "at {latency} ticks");
    }
}
