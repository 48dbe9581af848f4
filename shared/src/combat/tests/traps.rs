//! Every trap and elite trait, checked against its own row.

use glam::Vec2;

use super::{
    boons::{against_dummies, content_with},
    fixture::{FAR, Fixture, NORTH, assert_near},
};
use crate::{
    combat::{ActorKind, CueKind, EnemyKind, Pose},
    content::{Aim, Effect, Power, Trigger},
    world::{Biome, RoomKind},
};

/// The factor on damage at depth 4 of the ember halls.
const MIGHT: f32 = 1.05;

/// Checks that the hero's next wound is that of the power's first effect.
fn assert_hurts_as_its_row_says(fight: &mut Fixture, row: &Power) {
    let impact = row.effects[0].impact().unwrap();
    assert_near(fight.next(CueKind::Hurt).amount, impact.damage * MIGHT);
    assert!(fight.actor(fight.hero).statuses.iter().eq(impact.status.map(|status| status.0)));
}

#[test]
fn every_trap_shows_before_it_hurts_a_hero_as_its_row_says() {
    let content = content_with("");
    assert!(content.traps.len() >= 6);
    for (number, row) in (0..).zip(&content.traps) {
        println!("{}", row.key);
        let mut fight = against_dummies(content, &[FAR]);
        fight.arena.set_trap(Vec2::ZERO, number);
        fight.until(|fight| fight.all(ActorKind::Trap)[0].pose == Pose::WindUp);
        let shown = fight.arena.now();
        assert!(fight.all(ActorKind::Circle).len() + fight.all(ActorKind::Missile).len() > 0);

        assert_hurts_as_its_row_says(&mut fight, row);

        assert!(fight.arena.now().since(shown).seconds() >= row.warning - 0.02);
    }
}

#[test]
fn every_trap_hurts_an_enemy_too_and_one_that_needs_a_step_waits_for_it() {
    let content = content_with("");
    for (number, row) in (0..).zip(&content.traps) {
        let mut fight = against_dummies(content, &[Vec2::new(3.0, 1.0)]);
        fight.put(fight.hero, FAR);
        fight.arena.set_trap(Vec2::ZERO, number);
        fight.wait(300);
        assert_eq!(fight.cued(CueKind::Trap(number)).is_empty(), row.trigger == Trigger::Step, "{}", row.key);

        fight.arena.enemies_mut()[0].set_position(Vec2::ZERO);
        let max_hp = fight.enemy().max_hp;

        let share = row.effects[0].impact().unwrap().damage * content.rules.traps.enemy_share;
        assert_near(fight.next(CueKind::Harm).amount / max_hp, share);
    }
}

#[test]
fn every_trait_does_what_its_row_says() {
    let content = content_with("");
    for (number, row) in (0..).zip(&content.traits) {
        println!("{}", row.key);
        // Missiles that fly all round pass to either side of where the enemy faces.
        let is_all_round = matches!(row.effects[0], Effect::Missile { aim: Aim::Around, .. });
        let mut fight = against_dummies(content, &[if is_all_round { Vec2::X * 0.8 } else { NORTH * 0.8 }, FAR]);
        if row.trigger == Trigger::Hit {
            fight = fight.against(EnemyKind::GRUNT, NORTH * 0.7);
            fight.arena.enemies_mut()[0].set_hp(0.1);
        }
        fight.arena.give_trait(fight.enemy().id, number);
        match row.trigger {
            Trigger::Die => fight.arena.hit_enemy(fight.hero, 0, 1e6, Vec2::ZERO),
            Trigger::Hurt => fight.arena.hit_enemy(fight.hero, 0, 1.0, Vec2::ZERO),
            _ => {}
        }

        fight.next(CueKind::Trait(number));

        match row.effects[0] {
            Effect::Shield { .. } => assert_eq!((fight.strike(), fight.strike() > 0.0), (0.0, true)),
            Effect::Heal { share, .. } => {
                assert_near(fight.cued(CueKind::Mend)[0].amount, share * fight.enemy().max_hp)
            }
            Effect::Summon { enemy, count } => assert_eq!(fight.count(enemy), usize::from(count)),
            _ => assert_hurts_as_its_row_says(&mut fight, row),
        }
    }
}

#[test]
fn first_three_fights_have_no_trap_and_no_trait_and_deeper_ones_have_both() {
    let found = |depth| {
        let fights: Vec<Fixture> =
            (0..40).map(|seed| Fixture::wild(Biome::Ember, RoomKind::Combat, depth, seed)).collect();
        let traps = fights.iter().any(|fight| !fight.all(ActorKind::Trap).is_empty());
        (traps, fights.iter().flat_map(Fixture::enemies).any(|enemy| enemy.power.is_some()))
    };
    assert_eq!([1, 2, 3, 4].map(found), [(false, false), (false, false), (false, false), (true, true)]);
}

#[test]
fn levels_below_the_hearth_have_more_elites() {
    let elites = |level| {
        let count = |seed| {
            let room = crate::world::Room::bare([4, level, 0].try_into().unwrap());
            let mut fight = Fixture::in_room(room, crate::Seed(seed), Vec2::ZERO, Default::default());
            fight.engage(fight.hero);
            fight.enemies().iter().filter(|enemy| enemy.power.is_some()).count()
        };
        (0..100).map(count).sum::<usize>()
    };
    assert!(elites(-6) > 2 * elites(6));
}
