//! Cards, advancing, death and restart. Expected numbers are written out, and never read from the tables.

mod deals;
mod drafts;

use glam::Vec2;

use super::*;
use crate::{
    Ticks,
    world::{Cell, Depth, Room},
};

const UPGRADES: [Card; 3] = [Card::Blade, Card::Vitality, Card::Stride];
const SPOILS: [Card; 3] = [Card::Mend, Card::Purse, Card::Ration];

fn hero() -> Sheet {
    Sheet::new("Ada".parse().unwrap())
}

fn cell(x: i32, y: i32) -> Cell {
    [x, y, 0].try_into().unwrap()
}

fn clear_and_pick(sheet: &mut Sheet, depth: u32, card: Card) {
    sheet.progress.record_clear(Depth(depth));
    assert!(sheet.pick(card), "{card:?} is not on offer");
}

fn after(card: Card, picks: usize) -> Sheet {
    let mut sheet = hero();
    (0..picks).for_each(|_| clear_and_pick(&mut sheet, 1000, card));
    sheet
}

fn numbers(sheet: &Sheet) -> (f32, f32, f32) {
    let stats = sheet.stats();
    (stats.max_hp, stats.damage, (stats.speed * 1000.0).round() / 1000.0)
}

#[test]
fn new_hero_stands_at_the_front_of_the_hearth_in_run_one() {
    let sheet = hero();
    assert_eq!((sheet.cell, sheet.position), (Cell::ORIGIN, Vec2::new(0.0, 3.1)));
    assert_eq!((sheet.run, sheet.hp, sheet.shards, sheet.offer()), (1, 5.0, Shards(0), None));
    assert_eq!(numbers(&sheet), (5.0, 1.0, 3.6));
}

#[test]
fn upgrades_give_one_damage_two_maximum_hp_or_18_percent_speed() {
    assert_eq!(numbers(&after(Card::Blade, 1)), (5.0, 2.0, 3.6));
    assert_eq!(numbers(&after(Card::Vitality, 1)), (7.0, 1.0, 3.6));
    assert_eq!(numbers(&after(Card::Stride, 1)), (5.0, 1.0, 4.248));
    assert_eq!(numbers(&after(Card::Stride, 2)), (5.0, 1.0, 5.013));
}

#[test]
fn vitality_fills_the_health_that_it_adds() {
    let mut sheet = Sheet { hp: 1.5, ..hero() };
    clear_and_pick(&mut sheet, 1, Card::Vitality);
    assert_eq!(sheet.hp, 3.5);
}

#[test]
fn speed_stops_at_twice_the_base_and_further_picks_shorten_the_dash_cooldown() {
    for (picks, speed, cooldown) in [(4, 6.98, 63), (5, 7.2, 63), (6, 7.2, 57), (7, 7.2, 51), (200, 7.2, 36)] {
        let sheet = after(Card::Stride, picks);
        assert_eq!((numbers(&sheet).2, sheet.stats().dash_cooldown), (speed, Ticks(cooldown)), "{picks} picks");
    }
}

#[test]
fn cards_are_upgrades_until_the_hero_holds_the_rooms_depth_plus_three() {
    for (held, depth, cards) in [(0, 1, UPGRADES), (3, 1, UPGRADES), (4, 1, SPOILS), (4, 2, UPGRADES), (5, 2, SPOILS)] {
        let mut sheet = hero();
        (0..held).for_each(|pick| clear_and_pick(&mut sheet, 9, UPGRADES[pick % 3]));
        sheet.progress.record_clear(Depth(depth));
        assert_eq!(sheet.offer().unwrap().cards, cards, "{held} held at depth {depth}");
    }
}

#[test]
fn saving_cards_up_does_not_beat_the_limit_on_upgrades() {
    let mut sheet = hero();
    (0..6).for_each(|_| sheet.progress.record_clear(Depth(1)));
    assert_eq!([(); 6].map(|()| sheet.pick(Card::Blade)), [true, true, true, true, false, false]);
    assert_eq!(sheet.progress.owed.len(), 2);
}

#[test]
fn spoils_are_full_health_a_rooms_pay_or_a_ration() {
    let spoiled = |card, picks| {
        let mut sheet = Sheet { hp: 0.5, ..after(Card::Blade, 4) };
        (0..picks).for_each(|_| clear_and_pick(&mut sheet, 1, card));
        (sheet.hp, sheet.shards.0, sheet.rations)
    };
    assert_eq!(SPOILS.map(|card| spoiled(card, 1)), [(5.0, 0, 0), (0.5, 200, 0), (0.5, 0, 1)]);
    assert_eq!(spoiled(Card::Ration, 12), (0.5, 0, 9));
}

#[test]
fn ration_restores_two_hp_and_is_never_wasted() {
    let mut sheet = Sheet { hp: 2.0, rations: 3, ..hero() };
    let meals = [(); 3].map(|()| (sheet.eat(), sheet.hp, sheet.rations));
    assert_eq!(meals, [(true, 4.0, 2), (true, 5.0, 1), (false, 5.0, 1)]);
    assert!(!Sheet { hp: 2.0, ..hero() }.eat() && !Sheet { hp: 0.0, rations: 1, ..hero() }.eat());
}

#[test]
fn card_that_is_not_on_offer_has_no_effect() {
    let mut owed = hero();
    owed.progress.record_clear(Depth(1));
    let fallen = Sheet { hp: 0.0, ..owed.clone() };
    let paid = after(Card::Blade, 1);
    let refusals = [(&hero(), Card::Blade), (&paid, Card::Blade), (&fallen, Card::Vitality)];
    for (before, card) in refusals.into_iter().chain([Card::Purse, Card::Unknown].map(|card| (&owed, card))) {
        let mut sheet = before.clone();
        assert!(!sheet.pick(card) && sheet == *before, "{card:?}");
    }
}

#[test]
fn only_a_new_best_depth_restores_one_hp() {
    let mut sheet = Sheet { hp: 2.5, ..hero() };
    let health = [cell(1, 0), cell(0, 0), cell(0, 1), cell(1, 1), cell(2, 1), cell(3, 1)].map(|next| {
        sheet.arrive(next);
        sheet.hp
    });
    assert_eq!(health, [3.5, 3.5, 3.5, 4.5, 5.0, 5.0]);
}

#[test]
fn hero_owes_a_room_that_nobody_has_cleared_or_that_is_deeper_than_their_best_clear() {
    let mut sheet = hero();
    sheet.progress.record_clear(Depth(2));
    sheet.progress.record_clear(Depth(1));
    let cleared = |x| Room { cleared_by: vec!["Bo".parse().unwrap()], ..Room::bare(cell(x, 0)) };

    assert_eq!([0, 1, 2, 3].map(|x| sheet.owes(&Room::bare(cell(x, 0)))), [false, true, true, true]);
    assert_eq!([0, 1, 2, 3].map(|x| sheet.owes(&cleared(x))), [false, false, false, true]);
}

/// A new hero's build, but for the seed of its drafts, which each run changes.
fn reseeded(sheet: &Sheet) -> super::Build {
    super::Build { seed: sheet.build.seed, ..Default::default() }
}

#[test]
fn restart_begins_the_next_run_and_leaves_the_shards_where_the_hero_fell() {
    let mut sheet = Sheet { cell: cell(2, 0), position: Vec2::ONE, shards: Shards(70), ..after(Card::Vitality, 2) };
    assert!(!sheet.restart());
    sheet.wound(100.0);

    assert!(sheet.restart());

    let pile = Pile { cell: cell(2, 0), position: Vec2::ONE, shards: Shards(70) };
    assert_eq!(sheet, Sheet { run: 2, pile: Some(pile), build: reseeded(&sheet), ..hero() });
}

#[test]
fn pile_is_recovered_once_by_a_hero_who_stands_at_it() {
    let pile = Some(Pile { cell: cell(2, 0), position: Vec2::ONE, shards: Shards(70) });
    let mut there = Sheet { cell: cell(2, 0), position: Vec2::ONE, shards: Shards(5), pile, ..hero() };
    assert_eq!(Sheet { cell: cell(1, 0), ..there.clone() }.recover_pile(), None);
    assert_eq!(Sheet { position: -Vec2::ONE, ..there.clone() }.recover_pile(), None);
    assert_eq!(Sheet { hp: 0.0, ..there.clone() }.recover_pile(), None);

    assert_eq!([there.recover_pile(), there.recover_pile()], [Some(Shards(70)), None]);
    assert_eq!(there.shards, Shards(75));
}

#[test]
fn second_fall_replaces_the_pile_unless_the_hero_carried_nothing() {
    let pile = Some(Pile { cell: cell(2, 0), position: Vec2::ONE, shards: Shards(70) });
    for (carried, left) in [(0, 70), (5, 5)] {
        let mut sheet = Sheet { hp: 0.0, shards: Shards(carried), pile, ..hero() };
        sheet.restart();
        assert_eq!(sheet.pile.unwrap().shards, Shards(left));
    }
}

#[test]
fn death_restores_the_upgrades_owed_cards_and_best_depth_of_the_checkpoint() {
    let start = Room::bare(Cell::ORIGIN);
    let mut sheet = after(Card::Vitality, 1);
    sheet.progress.record_clear(Depth(2));
    sheet.arrive(cell(2, 0));
    sheet.arrive(Cell::ORIGIN);
    assert!(!sheet.light(&start), "the brazier is out of reach");
    sheet.position = Vec2::ZERO;
    assert!(!sheet.light(&Room::bare(cell(1, 0))) && sheet.light(&start));
    let lit = sheet.progress.clone();

    clear_and_pick(&mut sheet, 4, Card::Blade);
    sheet.arrive(cell(5, 0));
    sheet.wound(100.0);
    sheet.restart();

    assert_eq!((&sheet.progress, sheet.cell, sheet.hp), (&lit, Cell::ORIGIN, 7.0));
}

#[test]
fn hero_begins_afresh_with_base_stats_only_in_the_hearth() {
    let mut sheet = Sheet { position: Vec2::ZERO, ..after(Card::Blade, 2) };
    sheet.light(&Room::bare(Cell::ORIGIN));
    assert!(!Sheet { cell: cell(1, 0), ..sheet.clone() }.begin_afresh());
    assert!(sheet.begin_afresh());
    assert_eq!(sheet, Sheet { run: 2, build: reseeded(&sheet), ..hero() });
}

#[test]
fn retreat_gives_up_what_the_fight_paid_and_keeps_what_it_cost() {
    let before = Sheet { hp: 4.0, shards: Shards(10), rations: 2, ..hero() };
    let during = Sheet { cell: cell(1, 0), hp: 1.5, shards: Shards(95), rations: 1, ..before.clone() };
    assert_eq!(during.retreated(&before), Sheet { hp: 1.5, rations: 1, ..before.clone() });
    assert_eq!(Sheet { hp: 5.0, ..during }.retreated(&before).hp, 4.0);
}

#[test]
fn card_of_a_checkpoint_outlasts_a_death_whenever_it_is_picked_and_later_cards_do_not() {
    let mut sheet = hero();
    sheet.arrive(cell(3, 0));
    sheet.share_win(&Room::bare(cell(3, 0)));
    clear_and_pick(&mut sheet, 4, Card::Vitality);
    assert!(sheet.pick(Card::Blade));
    clear_and_pick(&mut sheet, 3, Card::Stride);

    sheet.wound(100.0);
    sheet.restart();

    assert_eq!((sheet.cell, numbers(&sheet), sheet.offer()), (cell(3, 0), (5.0, 2.0, 3.6), None));
}

#[test]
fn purse_of_a_checkpoint_is_not_offered_again_after_a_death() {
    let mut sheet = after(Card::Blade, 6);
    sheet.share_win(&Room::bare(cell(3, 0)));
    assert!(sheet.pick(Card::Purse));

    sheet.wound(100.0);
    sheet.restart();

    assert_eq!((sheet.offer(), sheet.pile.unwrap().shards), (None, Shards(400)));
}

#[test]
fn only_the_latest_64_chests_wait_and_they_outlast_a_death() {
    let mut sheet = hero();
    for x in 1..=65 {
        sheet.cell = cell(x, 0);
        (0..2).for_each(|_| sheet.keep_chest(RichChest::OnHazard));
    }

    sheet.wound(100.0);
    sheet.restart();

    assert_eq!([1, 2, 65].map(|x| sheet.chests_waiting_in(cell(x, 0)).count()), [0, 1, 1]);
}
