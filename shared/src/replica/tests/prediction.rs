//! The own hero: predicted at once, in step with the server, and reconciled when they differ.

use std::time::Duration;

use glam::Vec2;
use rand::RngExt;

use crate::{
    Seed,
    brain::Pilot,
    combat::{CueKind, Input, Motion},
    progress::Item,
    protocol::{Inputs, Notice},
    test_session::{TICK, TestSession},
    world::{Direction, Spot, Tile},
};

const EAST: Vec2 = Vec2::X;

/// Moves the hero on the server alone.
fn shove(game: &mut TestSession, ticks: u32) {
    (0..ticks).for_each(|_| game.server.arena.act(game.server.id, Input::moving(Vec2::NEG_Y)));
}

#[test]
fn hero_moves_at_once_before_the_server_hears() {
    let mut game = TestSession::new(1, 12);
    game.hold(Input::moving(EAST), 10);
    assert!((game.view().body().position().x - 0.6).abs() < 1e-4);
    assert_eq!(game.server.hero().body().position().x, 0.0);
}

#[test]
fn prediction_is_exactly_what_the_server_computes_whatever_the_link() {
    for (seed, (latency, loss)) in (0..).zip([(0, 0.0), (3, 0.0), (9, 0.0), (2, 0.3), (8, 0.2)]) {
        let mut game = TestSession::new(seed, latency);
        let mut rng = Seed(seed).rng();
        game.loss = loss;
        // A second arena takes each input the moment that it is pressed.
        let mut truth = game.server.arena.clone();
        for _ in 0..100 {
            // Towards the north-west corner when near a door, so as to meet walls and pillars and never leave.
            let here = game.view().body().position();
            let stick = Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
            let stick = if here.max_element() > -1.5 { Vec2::NEG_ONE } else { stick };
            let dashes = here.max_element() < -1.0 && stick.max_element() < 0.0;
            let input = Input::moving(stick).attack(rng.random_bool(0.3)).dash(dashes);
            for _ in 0..6 {
                game.tick(|_| input);
                truth.act(game.server.id, input);
                assert_eq!(game.view().body(), truth.hero(game.server.id).unwrap().body(), "seed {seed}");
            }
        }
        game.hold(Input::default(), 120);
        assert_eq!(game.view().body(), game.server.hero().body());
        assert!(game.server.cues.iter().any(|cue| cue.kind == CueKind::Dash));
    }
}

#[test]
fn server_wins_a_disagreement_and_inputs_in_flight_are_replayed() {
    let mut game = TestSession::new(1, 6);
    shove(&mut game, 40);
    game.hold(Input::moving(EAST), 20);

    assert!(game.view().body().position().distance(Vec2::new(1.2, 0.7)) < 1e-3, "{}", game.view().body().position());
    assert!(game.server.hero().body().position().x < 1.0);
}

#[test]
fn small_correction_is_eased_and_a_large_one_is_a_jump() {
    for (ticks, longest_move) in [(10, 0.0..0.15), (60, 3.59..3.61)] {
        let mut game = TestSession::new(1, 3);
        shove(&mut game, ticks);
        let moves = (0..90).map(|_| {
            let before = game.view().hero().position;
            game.hold(Input::default(), 1);
            game.view().hero().position.distance(before)
        });
        let longest = moves.fold(0.0, f32::max);
        assert!(longest_move.contains(&longest), "{longest}");
        assert!(game.view().hero().position.distance(game.server.sheet().position) < 1e-3);
    }
}

#[test]
fn shut_door_is_predicted_as_shut() {
    let mut game = TestSession::new(1, 10);
    game.server.travel(Direction::North);
    game.hold(Input::default(), 12);
    for _ in 0..50 {
        game.hold(Input::moving(Vec2::Y), 1);
        assert!(game.view().body().position().y < 4.201);
    }
    assert!(game.view().body().position().y > 4.199);
}

#[test]
fn press_meant_for_the_last_room_is_not_repeated_in_the_next() {
    let mut game = TestSession::new(1, 8);
    let visit = game.view().visit();
    game.server.travel(Direction::Up);
    game.hold(Input::default().interact(true), 7);
    assert_eq!(game.view().visit(), visit);
    game.hold(Input::default(), 3);
    game.replica.advance(TICK * 2, |_| Input::default());

    let repeated = game.replica.take_inputs().unwrap().inputs;

    assert_eq!(game.view().room().cell.y(), 1);
    assert!(repeated.len() > 12 && repeated.iter().all(|input| !input.interacts()));
}

#[test]
fn hero_is_predicted_with_the_servers_numbers() {
    let mut game = TestSession::new(1, 0);
    let mut welcome = game.replica.welcome().unwrap().clone();
    welcome.motion = Motion { dash_distance: 1.0, ..welcome.motion };
    game.replica.receive(&Notice::Welcome(welcome));
    game.server.travel(Direction::North);
    game.hold(Input::default(), 6);

    game.replica.advance(TICK * 12, |_| Input::default().dash(true));

    assert!((game.view().body().position().y - 2.1).abs() < 1e-3);
}

#[test]
fn slow_frame_runs_every_tick_and_a_fast_one_waits() {
    let mut game = TestSession::new(1, 0);
    for (frames, millis) in [(2, 500), (1000, 1)] {
        let mut ticks = 0;
        for _ in 0..frames {
            game.replica.advance(Duration::from_millis(millis), |_| {
                ticks += 1;
                Input::default()
            });
        }
        assert_eq!(ticks, 60);
    }
}

#[test]
fn paused_world_takes_no_inputs() {
    let mut game = TestSession::new(1, 0);
    for (paused, x) in [(true, 0.0), (false, 0.6)] {
        game.replica.receive(&Notice::Paused(paused));
        game.hold(Input::moving(EAST), 10);
        assert!((game.view().body().position().x - x).abs() < 1e-3);
    }
}

#[test]
fn inputs_go_out_thirty_times_a_second_and_repeat_until_acknowledged() {
    let mut game = TestSession::new(1, 0);
    let packets: Vec<Inputs> = (0..120)
        .filter_map(|_| {
            game.replica.advance(TICK, |_| Input::default());
            game.replica.take_inputs()
        })
        .collect();

    assert_eq!(packets.len(), 60);
    assert_eq!((packets[10].first, packets[10].inputs.len()), (packets[0].first, packets[0].inputs.len() + 20));
    assert!(packets[0].inputs.len() < 8 && packets[59].inputs.len() == 60);
}

#[test]
fn wading_falling_and_a_weapons_pace_are_predicted_exactly() {
    let mut game = TestSession::new(1, 6);
    let mut room = game.view().room().clone();
    for (column, tile) in [(7, Tile::Water), (8, Tile::DeepWater), (10, Tile::Chasm)] {
        room.tiles.set(Spot::new(column, 8), tile);
    }
    room.tiles.set(Spot::new(9, 8), Tile::Floor);
    game.server.arena.set_tiles(room.tiles.clone());
    game.replica.receive(&Notice::Mended(room.into()));
    game.server.sheet_mut().kit.worn = ["daggers", "plate", "fang-charm"].map(Item::named);
    game.hold(Input::default(), 30);

    let mut truth = game.server.arena.clone();
    for input in [Input::moving(EAST).attack(true); 130] {
        game.tick(|_| input);
        truth.act(game.server.id, input);
        assert_eq!(game.view().body(), truth.hero(game.server.id).unwrap().body());
    }
    assert!(game.server.cues.iter().any(|cue| cue.kind == CueKind::Plunge));
}

#[test]
fn on_a_slow_lossy_line_hits_show_at_once_land_as_shown_and_show_only_once() {
    let mut landed = 0;
    let mut looked_right = 0;
    for seed in 0..6 {
        let mut session = TestSession::new(seed, 5);
        session.loss = 0.05;

        assert!(session.run_pilot(&mut Pilot::along([Direction::East; 2]), 120, |pilot, _| pilot.is_finished()));

        let accuracy = session.replica.accuracy();
        landed += accuracy.hits_landed;
        looked_right = looked_right + accuracy.hits_landed + accuracy.hits_missed;
        let kills: Vec<_> = session.cues.iter().filter(|cue| cue.kind == CueKind::Kill).collect();
        assert_eq!(kills.len(), 3 + 4);
        assert!(
            kills.iter().filter(|cue| cue.tick.0 == 0).count() >= 5,
            "most kills are shown before the server's word"
        );
    }
    assert!(landed * 100 >= looked_right * 95, "{landed} of {looked_right}");
}

#[test]
fn a_skill_and_a_boon_show_on_the_tick_of_their_input_and_only_once() {
    let mut session = TestSession::new(1, 8);
    let build = &mut session.server.sheet_mut().build;
    build.skill = "whirlwind".parse().ok();
    build.boons.push("riptide".parse().unwrap());
    session.server.travel(Direction::North);
    session.hold(Input::default(), 40);
    let shown = |session: &TestSession| {
        session.cues.iter().filter(|cue| matches!(cue.kind, CueKind::Power(_) | CueKind::Burst(_))).count()
    };

    session.hold(Input::default().skill(true).dash(true), 1);
    session.hold(Input::default(), 1);
    assert_eq!(shown(&session), 4);

    session.hold(Input::default(), 60);
    assert_eq!(session.server.cues.iter().filter(|cue| matches!(cue.kind, CueKind::Power(_))).count(), 2);
    assert_eq!(shown(&session), 4);
}
