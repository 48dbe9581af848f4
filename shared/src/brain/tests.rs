//! The hero AI plays whole runs, seeing only what a client sees.

use glam::Vec2;

use super::{Blocked, Pilot, Policy, Trial, fight::fight, perception::Perception};
use crate::{
    Seed,
    combat::{Actor, ActorKind, Arena, CueKind, Encounter, EnemyKind, Hero, Input},
    progress::{Deal, Item, Shards, Sheet, Slot},
    protocol::Status,
    test_session::{TestServer, TestSession},
    world::{Cell, Depth, Direction, Generator, Room, Tile},
};

fn is_finished(pilot: &Pilot, _: &TestServer) -> bool {
    pilot.is_finished()
}

fn axis(way: Direction, rooms: usize) -> Vec<Cell> {
    std::iter::successors(Cell::ORIGIN.step(way), |cell| cell.step(way)).take(rooms).collect()
}

/// The rooms of [`axis`] that have a fight in the world of that seed.
fn fights_on_axis(seed: u64, way: Direction, rooms: usize) -> Vec<Cell> {
    let is_fight = |cell: &Cell| Generator::new(Seed(seed)).room(*cell, &Default::default()).kind.is_fight();
    axis(way, rooms).into_iter().filter(is_fight).collect()
}

/// In how many of `runs` worlds a new hero gets through that many rooms without a fall.
fn wins(rooms: usize, runs: u64, latency: u64, loss: f64) -> usize {
    let is_won = |&seed: &u64| {
        let mut game = TestSession::new(seed, latency);
        game.loss = loss;
        let way = Direction::ALL[seed as usize % 6];
        let mut pilot = Pilot::along(vec![way; rooms]);
        let ended = game.run_pilot(&mut pilot, 600, |pilot, server| pilot.is_finished() || !server.falls.is_empty());
        assert!(ended, "seed {seed}: stuck in {} at {}", game.server.sheet().cell, game.server.sheet().position);
        game.server.falls.is_empty() && game.server.clears == fights_on_axis(seed, way, rooms)
    };
    let wins = (0..runs).filter(is_won).count();
    println!("{wins} of {runs} runs of {rooms} rooms won, at {latency} ticks each way and {loss} loss");
    wins
}

#[test]
fn beats_the_first_ash_keeper_in_most_runs() {
    assert!(wins(3, 60, 1, 0.0) >= 54);
}

#[test]
fn beats_the_first_ash_keeper_in_most_runs_over_a_slow_and_lossy_link() {
    assert!(wins(3, 30, 6, 0.1) >= 20);
}

#[test]
fn leaves_nearly_every_circle_before_it_goes_off() {
    let mut blasts = 0;
    let mut wounds = 0;
    for seed in 0..20 {
        let mut game = TestSession::new(seed, 2);
        assert!(game.run_pilot(&mut Pilot::along([Direction::North; 3]), 600, |_, server| server.clears.len() == 3));
        let cued = |kind| game.server.cues.iter().filter(move |cue| cue.kind == kind).map(|cue| cue.tick);
        blasts += cued(CueKind::Blast).count();
        wounds += cued(CueKind::Hurt).filter(|&hurt| cued(CueKind::Blast).any(|blast| blast == hurt)).count();
    }
    assert!(blasts > 60 && wounds * 20 < blasts, "{wounds} wounds from {blasts} circles");
}

#[test]
fn hero_who_stands_still_in_the_first_room_dies() {
    let mut game = TestSession::new(1, 1);
    game.server.travel(Direction::North);
    game.hold(Input::default(), 30 * 60);
    assert!(game.view().status().is_fallen() && game.server.clears.is_empty());
}

#[test]
fn fights_through_six_rooms_and_two_bosses_in_each_of_six_directions() {
    for (seed, way) in (100..).zip(Direction::ALL) {
        let mut game = TestSession::new(seed, 2);
        assert!(game.run_pilot(&mut Pilot::along([way; 6]), 900, is_finished), "{way}");
        let fights = fights_on_axis(seed, way, 6);
        assert_eq!(
            (&game.server.clears, game.server.sheet().progress.upgrades() as usize),
            (&fights, fights.len()),
            "{way}"
        );
    }
}

#[test]
fn loots_every_chest_before_it_is_finished() {
    for seed in 0..6 {
        let mut game = TestSession::new(seed, 1);
        assert!(game.run_pilot(&mut Pilot::along([Direction::East]), 120, is_finished));
        assert_eq!((game.server.arena.unopened_chests(game.server.id), game.server.sheet().offer()), (0, None));
    }
}

#[test]
fn walks_out_and_home_again_through_every_exit() {
    let route = Direction::ALL.into_iter().flat_map(|way| [way, way.opposite()]);
    let mut game = TestSession::new(3, 4);
    assert!(game.run_pilot(&mut Pilot::along(route), 600, is_finished));
    assert_eq!(game.server.clears, Direction::ALL.map(|way| axis(way, 1)[0]));
    assert_eq!(game.server.sheet().cell, Cell::ORIGIN);
}

#[test]
fn finds_its_own_way_to_a_cell_off_the_axes() {
    for seed in 0..6 {
        let mut game = TestSession::new(seed, 1);
        let goal = "1,-1,2".parse().unwrap();
        assert!(game.run_pilot(&mut Pilot::towards(goal), 1800, is_finished), "seed {seed}");
        assert_eq!(game.server.sheet().cell, goal);
    }
}

#[test]
fn explorer_goes_ever_deeper() {
    let mut game = TestSession::new(5, 1);
    assert!(game.run_pilot(&mut Pilot::exploring(Seed(5)), 1200, |_, server| server.clears.len() == 12));
    assert!(game.server.clears.is_sorted_by(|a, b| a.depth() < b.depth()), "{:?}", game.server.clears);
}

#[test]
fn route_through_a_wall_is_reported() {
    let cell = axis(Direction::East, 1)[0];
    let direction = Direction::Up;
    let seed = (0..).find(|&seed| !Generator::new(Seed(seed)).is_open(cell, direction)).unwrap();
    let mut pilot = Pilot::along([Direction::East, direction]);
    assert!(!TestSession::new(seed, 1).run_pilot(&mut pilot, 60, is_finished));
    assert_eq!(pilot.blocked(), Some(Blocked { cell, direction }));
}

#[test]
fn restarts_after_a_fall_recovers_its_shards_and_finishes_the_route() {
    let mut game = TestSession::new(2, 2);
    let mut pilot = Pilot::along([Direction::Down; 2]);
    assert!(game.run_pilot(&mut pilot, 120, |_, server| server.sheet().cell.depth().0 == 2));
    let sheet = game.server.sheet_mut();
    sheet.hp = 0.0;
    sheet.shards = Shards(10_000);

    assert!(game.run_pilot(&mut pilot, 240, is_finished));

    let sheet = game.server.sheet();
    assert_eq!((sheet.run, sheet.cell, sheet.pile), (2, axis(Direction::Down, 2)[1], None));
    assert!(sheet.shards > Shards(10_000));
}

#[test]
fn raises_a_fallen_friend_while_the_fight_goes_on() {
    let mut game = TestSession::new(4, 1);
    game.server.travel(Direction::North);
    game.hold(Input::default(), 6);
    let room = game.view().room().clone();
    let beside = game.server.sheet().position + glam::Vec2::X * 1.5;
    let fallen = Hero::new(Sheet { hp: 0.0, ..Sheet::new("Bo".parse().unwrap()) });
    let friend = game.server.arena.enter(fallen, beside, beside);
    game.server.arena.engage(friend, Encounter::of(&room).unwrap());

    assert!(
        game.run_pilot(&mut Pilot::along([]), 60, |_, server| !server.arena.hero(friend).unwrap().sheet().is_fallen())
    );

    assert!(game.server.arena.is_fighting());
}

#[test]
fn clears_six_rooms_without_a_fall_in_nearly_every_run() {
    assert!(wins(6, 48, 2, 0.0) >= 45);
}

#[test]
fn explorer_lights_braziers_and_buys_wears_eats_and_banks_with_no_deal_refused() {
    let mut deals = Vec::new();
    for seed in 5..9 {
        let mut game = TestSession::new(seed, 2);
        assert!(
            game.run_pilot(&mut Pilot::exploring(Seed(seed)), 1800, |_, server| server.sheet().cell.depth().0 == 13)
        );
        let kit = &game.server.sheet().kit;
        assert!(kit.lit.iter().map(|cell| cell.depth().0).eq([3, 6, 9, 12]) && kit.worn.iter().any(Option::is_some));
        deals.append(&mut game.server.deals);
    }
    assert!(deals.iter().all(|(_, answer)| answer.is_ok()), "{deals:?}");
    for wanted in [Deal::Buy(Item::KEY), Deal::Eat(Item::named("bread").unwrap())] {
        assert!(deals.contains(&(wanted, Ok(()))), "{deals:?}");
    }
    assert!(deals.iter().any(|(deal, _)| matches!(deal, Deal::Deposit(_))));
}

#[test]
fn explorer_draws_on_the_bank_to_travel_to_its_deepest_checkpoint() {
    let mut game = TestSession::new(1, 2);
    let deepest = axis(Direction::East, 6)[5];
    let kit = &mut game.server.sheet_mut().kit;
    kit.bank = Shards(100);
    kit.lit = vec![deepest, axis(Direction::Up, 3)[2]];
    game.hold(Input::default(), 10);

    assert!(game.run_pilot(&mut Pilot::exploring(Seed(1)), 5, |_, server| server.sheet().cell == deepest));

    assert_eq!(game.server.deals, [Deal::Withdraw(Shards(90)), Deal::Travel(deepest)].map(|deal| (deal, Ok(()))));
}

#[test]
fn trial_is_the_same_for_the_same_seed_and_ends_at_its_limit() {
    let play = |seed| Trial::new(Policy::Mix).to_depth(Depth(3)).play(Seed(seed));
    assert!(play(1) == play(1) && play(1) != play(2));
    assert_eq!((play(1).depth, play(1).bosses, play(1).cause), (Depth(3), 1, None));
}

#[test]
fn most_trials_beat_the_first_boss_and_end_between_depths_7_and_20_and_none_is_stuck() {
    let mut reports: Vec<_> = (0..200).map(|seed| Trial::new(Policy::Mix).play(Seed(seed))).collect();
    reports.sort_by_key(|report| report.depth);
    assert!(reports.iter().all(|report| !report.stuck && (report.cause.is_some() || report.depth == Depth(40))));
    assert!(reports[30].bosses > 0 && (7..=20).contains(&reports[100].depth.0), "{:?}", reports[100]);
}

#[test]
fn hero_who_never_sharpens_their_blade_outlasts_a_healer_that_tends_a_nest() {
    let report = Trial::new(Policy::Vitality).play(Seed(158));

    assert!(!report.stuck && report.depth >= Depth(11), "{report:?}");
}

#[test]
fn hero_who_floats_over_a_chasm_comes_off_it_to_bait_a_shield_bearer() {
    let step_from = |ground| {
        let mut room = Room::bare([4, 0, 0].try_into().unwrap());
        room.tiles.set(room.tiles.spot_at(Vec2::ZERO), ground);
        let mut sheet = Sheet::new("Ada".parse().unwrap());
        sheet.kit.worn[Slot::Charm as usize] = Item::named("feather-charm");
        let mut arena = Arena::with_content(&room, Seed(1), Default::default());
        let id = arena.enter(Hero::new(sheet), Vec2::ZERO, Vec2::X);
        let hero = arena.hero(id).unwrap();
        let kind = ActorKind::Enemy(EnemyKind::named("shield-bearer").unwrap());
        let bearer = Actor { kind, position: Vec2::X, facing: Vec2::NEG_X, shielded: true, ..arena.scene().actors[0] };
        let (status, others) = (&Status::of(hero, &arena), &[bearer]);
        let (content, body) = (arena.content(), hero.body());
        fight(&Perception { content, room: &room, status, body, others, chests: vec![], threats: vec![] }).stick()
    };

    assert!(step_from(Tile::Chasm).x > 0.5 && step_from(Tile::Floor).length() < 0.2);
}
