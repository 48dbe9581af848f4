//! Every boss move, checked against its own row, and the four that the room answers.

use std::collections::BTreeSet;

use glam::Vec2;

use super::fixture::{Fixture, NORTH, assert_near};
use crate::{
    combat::{ActorKind, CueKind, Input, Pose},
    content::{Content, Pack, Shape},
    world::{Biome, RoomKind, Spot, Tile},
};

/// A boss that never walks and has only this move, against a sturdy hero in the middle of a room of the first depths.
fn facing_move(key: &str, boss_at: Vec2) -> Fixture {
    let rows =
        format!("[[enemy]]\nkey = 'bone-king'\nspeed = 0\nmoves = ['{key}']\n[[move]]\nkey = '{key}'\nphases = [1]\n");
    let content = Content::load(Pack::default().with_file("test.toml", &rows)).unwrap();
    let boss = content.enemy_named("bone-king").unwrap();
    let mut fight = Fixture::with_content(content, Biome::Ember, RoomKind::Boss, 3).against(boss, boss_at).unpinned();
    fight.sheet_mut().progress.vitality = 50;
    fight.sheet_mut().hp = 100.0;
    fight
}

#[test]
fn every_move_warns_and_then_does_what_its_row_says() {
    for (number, row) in (0..).zip(&Content::default().moves) {
        println!("{}", row.key);
        let mut fight = facing_move(row.key.as_str(), NORTH * 1.35);
        let began = fight.next(CueKind::Move(number)).tick;
        assert_eq!((fight.enemy().pose, fight.enemy().power), (Pose::WindUp, Some(number)));
        if let Shape::Summon { enemy, count } | Shape::Tether { enemy, count, .. } = row.shape {
            fight.until(|fight| fight.count(enemy) > 0);
            assert_eq!(fight.count(enemy), usize::from(count));
        } else {
            assert_near(fight.next(CueKind::Hurt).amount, row.impact.damage);
            let statuses = fight.actor(fight.hero).statuses;
            assert!(statuses.iter().eq(row.impact.status.map(|status| status.0)), "{statuses:?}");
        }
        assert!(fight.arena.now().since(began).seconds() >= row.warning - 0.02);
    }
}

#[test]
fn each_outer_boss_has_five_moves_of_its_own_and_makes_none_twice_running() {
    let content = Content::default();
    let mut all = BTreeSet::new();
    for &biome in &Biome::ALL[1..] {
        let boss = content.biome(biome).boss;
        let moves = &content.enemy(boss).moves;
        assert!(moves.len() >= 5 && moves.iter().all(|&number| all.insert(number)), "{biome:?}");
        let mut fight = Fixture::wild(biome, RoomKind::Boss, 6, 1).against(boss, NORTH * 3.0);
        fight.sheet_mut().progress.vitality = 10_000;
        fight.sheet_mut().hp = 20_000.0;

        fight.wait(90 * 60);

        let made =
            fight.cues.iter().filter_map(|cue| if let CueKind::Move(number) = cue.kind { Some(number) } else { None });
        let made: Vec<u8> = made.collect();
        assert!(made.len() > 8 && made[0] == moves[0] && made.windows(2).all(|pair| pair[0] != pair[1]), "{made:?}");
    }
}

#[test]
fn hero_in_the_gap_of_the_wall_of_bones_is_not_hurt() {
    let mut fight = facing_move("bone-wall", Vec2::new(-4.5, -3.5));
    fight.until(|fight| !fight.all(ActorKind::Missile).is_empty());
    let bones = fight.all(ActorKind::Missile);
    let across = bones[0].facing.perp();
    let clearance =
        |place: &f32| bones.iter().map(|bone| (bone.position.dot(across) - place).abs()).fold(9.0, f32::min);
    let gap = (-4..=4).map(|place| place as f32).max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap();
    fight.put(fight.hero, across * gap);

    fight.until(|fight| fight.all(ActorKind::Missile).iter().all(|bone| bones.iter().all(|first| first.id != bone.id)));

    assert_eq!(fight.cued(CueKind::Hurt), []);
}

#[test]
fn pillar_stops_the_surge() {
    let mut fight = facing_move("surge", NORTH * 3.0);
    fight.arena.tiles_mut().set(Spot::new(6, 4), Tile::Pillar);
    fight.next(CueKind::Blast);
    assert_eq!(fight.cued(CueKind::Hurt), []);
}

#[test]
fn charge_that_is_baited_into_a_wall_stuns_the_boss() {
    let mut fight = facing_move("rampage", Vec2::ZERO);
    fight.put(fight.hero, NORTH * 3.5);
    fight.until(|fight| fight.enemy().pose == Pose::WindUp);
    fight.hold(Input::moving(Vec2::X), 40);

    fight.next(CueKind::Stun);

    assert_eq!((fight.enemy().pose, fight.cued(CueKind::Hurt)), (Pose::Hurt, vec![]));
}

#[test]
fn tethered_boss_takes_nothing_until_her_egg_sacs_are_broken() {
    let mut fight = facing_move("tether", NORTH * 1.5);
    fight.until(|fight| fight.enemy().shielded);
    let full = fight.enemy().hp;
    fight.arena.hit_enemy(fight.hero, 0, 1.0, Vec2::ZERO);
    assert_eq!(fight.enemy().hp, full);

    (0..2).for_each(|_| fight.arena.hit_enemy(fight.hero, 1, 100.0, Vec2::ZERO));
    fight.next(CueKind::Stun);
    fight.arena.hit_enemy(fight.hero, 0, 1.0, Vec2::ZERO);

    assert_near(full - fight.enemy().hp, 1.3);
}
