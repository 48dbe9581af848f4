//! What each event does to the game.

use glam::Vec2;

use super::fixture::{amounts, monster};
use crate::{
    Seed,
    combat::{CueKind, Input},
    saga::{Class, Event, Figure, Mark, Overlord, PropKind, Saga, TUNING, schemes::Scheme},
    world::{Tile, path},
};

fn lone(class: Class) -> Saga {
    Saga::bare(Overlord::Vorthak, &[class])
}

#[test]
fn a_bard_costs_fifty_gold_heals_with_song_and_leaves() {
    let mut saga = lone(Class::Ranger);
    let ranger = saga.member(0);
    saga.set_hp(ranger, 1.0);
    saga.party.gold = 49;
    assert!(!saga.try_event(Event::Bard));
    saga.party.gold = 120;

    assert!(saga.try_event(Event::Bard));
    assert!(!saga.try_event(Event::Bard), "one is enough");
    saga.run(1.0);

    assert_eq!(saga.party.gold, 70);
    assert_eq!(saga.hp(ranger), 1.0 + Class::Bard.rules().power);
    saga.idle(TUNING.events.bard_stay.0.seconds());
    assert!(saga.party.first_of(Class::Bard).is_none());
}

#[test]
fn a_traitor_leaves_the_monsters_and_fights_them() {
    let mut saga = lone(Class::Bard);
    assert!(!saga.try_event(Event::Traitor), "there is nobody to turn");
    saga.floor.spawn(monster("ghoul"), Vec2::new(3.0, 0.0));
    let goblin = saga.floor.spawn(monster("goblin"), Vec2::new(4.0, 0.0));

    assert!(saga.try_event(Event::Traitor));

    let traitor = saga.party.first_of(Class::Traitor).unwrap().id;
    assert_eq!(saga.awake().iter().map(|enemy| enemy.id).collect::<Vec<_>>(), [goblin]);
    assert_eq!(saga.scene().actors.iter().find_map(Figure::former_kind), Some(monster("ghoul")));
    assert!(saga.run(8.0).iter().any(|cue| (cue.kind, cue.actor, cue.by) == (CueKind::Kill, goblin, traitor)));
}

#[test]
fn an_egg_hatches_a_dragon_that_attacks_and_is_worth_gold() {
    let mut saga = lone(Class::Paladin);

    assert!(saga.try_event(Event::Dragon));
    saga.idle(TUNING.events.hatch.0.seconds() - 0.1);
    assert_eq!((saga.count(Mark::Egg), saga.awake().len()), (1, 0));
    let cues = saga.idle(4.0);

    let dragon = saga.awake()[0];
    let gold = saga.party.gold;
    assert_eq!((saga.count(Mark::Egg), dragon.kind.key()), (0, "dragon"));
    assert!(!amounts(&cues, CueKind::Hurt).is_empty());
    saga.refresh_enemies();
    saga.slay(dragon.id);
    assert!(saga.party.gold >= gold + TUNING.party.hoard_gold);
}

#[test]
fn a_rewind_puts_everyone_back_and_undoes_even_a_wipe() {
    let mut saga = lone(Class::Paladin);
    let paladin = saga.member(0);
    let full = saga.party.members[0].hp;
    let ghoul = saga.floor.spawn(monster("ghoul"), Vec2::new(8.0, 0.0));
    let before = saga.awake()[0];
    saga.save_rewind_point();
    assert!(!saga.try_event(Event::Rewind), "nothing has gone wrong yet");
    saga.run(1.0);
    saga.floor.arena.strike_directly(ghoul, 1.0, paladin);
    saga.floor.arena.add_circle(Vec2::ZERO, 9.0, 0.0, 99.0);
    saga.idle(0.5);
    assert!(saga.party.wiped && saga.party.members[0].at != Vec2::ZERO);

    assert!(saga.try_event(Event::Rewind));

    assert_eq!((saga.party.members[0].at, saga.hp(paladin)), (Vec2::ZERO, full));
    assert_eq!((saga.awake()[0].at, saga.awake()[0].hp), (before.at, before.hp));
    saga.idle(0.1);
    assert!(!saga.party.wiped);
}

#[test]
fn collapses_block_tiles_but_never_a_route_nor_bury_anyone() {
    let mut blocked = 0;
    for seed in 0..25 {
        let mut saga = Saga::new(Seed(seed), 1);
        for _ in 0..12 {
            saga.run(3.0);
            let revision = saga.plan().revision;
            let fell = saga.try_event(Event::Collapse);

            let plan = saga.plan();
            let scene = saga.scene();
            assert_eq!(plan.revision, revision + u32::from(fell));
            assert!(
                scene
                    .actors
                    .iter()
                    .filter(|actor| actor.max_hp > 0.0)
                    .all(|actor| !plan.tiles.under(actor.position).is_solid())
            );
            for hall in &plan.halls {
                let from = plan.tiles.spot_at(saga.party.members[0].at);
                assert!(path::find(&plan.tiles, from, hall.middle, |_, tile| tile.is_safe().then_some(0)).is_some());
            }
        }
        let rubble = saga.plan().props.iter().filter(|prop| prop.0 == PropKind::Rubble);
        blocked += rubble.filter(|prop| saga.plan().tiles.get(prop.1) == Tile::Pillar).count();
    }
    assert!(blocked > 200, "{blocked}");
}

#[test]
fn rubble_stops_a_hero_in_the_arena_too() {
    let mut saga = lone(Class::Paladin);
    assert!(saga.try_event(Event::Collapse));
    let rubble = saga.plan().tiles.centre(saga.plan().props[0].1);
    let paladin = saga.member(0);
    let start = saga.plan().tiles.nearest_floor(rubble);
    saga.place(paladin, start);

    (0..60).for_each(|_| saga.floor.arena.act(paladin, Input::moving(rubble - start)));

    assert!(saga.arena().hero(paladin).unwrap().body().position().distance(start) < 0.5);
}

#[test]
fn a_pedlar_trades_gold_for_health_only_with_the_wounded() {
    let mut saga = lone(Class::Paladin);
    saga.party.gold = TUNING.events.potion_price;
    assert!(!saga.try_event(Event::Pedlar));
    saga.set_hp(saga.member(0), 1.0);

    assert!(saga.try_event(Event::Pedlar));

    assert_eq!((saga.party.gold, saga.hp(saga.member(0))), (0, 1.0 + TUNING.events.potion_heal));
}

#[test]
fn a_cache_adds_gold() {
    let mut saga = lone(Class::Rogue);
    saga.party.gold = 0;

    assert!(saga.try_event(Event::Cache));

    assert!((TUNING.events.cache_gold[0]..=TUNING.events.cache_gold[1]).contains(&saga.party.gold));
}

#[test]
fn a_swarm_of_bats_bites() {
    let mut saga = lone(Class::Paladin);

    assert!(saga.try_event(Event::Swarm));

    assert_eq!(saga.awake().iter().filter(|enemy| enemy.kind.key() == "bat").count(), TUNING.events.bats);
    assert!(!amounts(&saga.idle(4.0), CueKind::Hurt).is_empty());
}

#[test]
fn a_blessing_lifts_curses_and_turns_blows_for_a_time() {
    let mut saga = lone(Class::Paladin);
    saga.floor.spawn(monster("goblin"), Vec2::X);
    saga.scheme(Scheme::Curse);

    assert!(saga.try_event(Event::Blessing));

    assert_eq!(saga.count(Mark::Curse), 0);
    assert!(amounts(&saga.idle(TUNING.events.blessing - 0.1), CueKind::Hurt).is_empty());
    assert!(!amounts(&saga.idle(2.0), CueKind::Hurt).is_empty());
}

#[test]
fn a_brawl_kills_one_sleeper_and_wounds_another() {
    let mut saga = lone(Class::Paladin);
    saga.floor.spawn_asleep(monster("goblin"), Vec2::new(9.0, 9.0));
    assert!(!saga.try_event(Event::Brawl), "it takes two");
    saga.floor.spawn_asleep(monster("goblin"), Vec2::new(10.0, 9.0));

    assert!(saga.try_event(Event::Brawl));

    let left: Vec<f32> =
        saga.floor.sleepers.iter().map(|sleeper| sleeper.enemy().hp / sleeper.enemy().max_hp).collect();
    assert_eq!((left, saga.count(Mark::Bones)), (vec![0.5], 1));
}
