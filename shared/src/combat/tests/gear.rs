//! How weapons, armour and charms change a fight.

use glam::Vec2;

use super::fixture::*;
use crate::{
    combat::{CueKind, EnemyKind, Input, Pose},
    progress::Shards,
};

#[test]
fn each_weapon_reaches_its_own_ground() {
    let places = [NORTH * 1.2, NORTH * 1.5, NORTH * 2.4, NORTH * 4.0, Vec2::new(0.9, -0.6), -NORTH * 1.2];
    let reaches = [
        ("spear", [true, true, true, false, false, false]),
        ("hammer", [true, true, false, false, true, true]),
        ("daggers", [true, false, false, false, true, false]),
        ("crossbow", [true, true, true, true, false, false]),
    ];
    for (weapon, expected) in reaches {
        let hits = places.map(|at| {
            let mut duel = Fixture::duel(EnemyKind::NEST, at).wearing(weapon);
            duel.strike();
            duel.wait(30);
            duel.enemy().hp < 7.0
        });
        assert_eq!(hits, expected, "{weapon}");
    }
}

#[test]
fn each_weapon_has_its_own_pace() {
    let swings = ["daggers", "spear", "crossbow", "hammer"].map(|weapon| {
        let mut fixture = Fixture::quiet(1).wearing(weapon);
        fixture.hold(Input::default().attack(true), 600);
        fixture.cued(CueKind::Swing).len()
    });
    assert_eq!(swings, [50, 28, 20, 16]);
}

#[test]
fn hammer_breaks_the_wind_up_of_all_but_a_boss() {
    for (kind, pose) in [(EnemyKind::ELITE, Pose::Hurt), (EnemyKind::ASH_KEEPER, Pose::WindUp)] {
        let mut duel = Fixture::duel(kind, NORTH * 0.8).wearing("hammer");
        duel.until(|duel| duel.enemy().pose == Pose::WindUp);
        duel.strike();
        assert_eq!(duel.enemy().pose, pose);
    }
}

#[test]
fn armour_stops_its_share_of_a_blow() {
    for (armour, damage) in [("leather", 0.88), ("mail", 0.75), ("plate", 0.6)] {
        assert_near(Fixture::duel(EnemyKind::ELITE, NORTH * 0.8).wearing(armour).next(CueKind::Hurt).amount, damage);
    }
}

#[test]
fn fang_charm_heals_on_a_kill_and_miser_charm_pays_a_quarter_more() {
    for (charm, hp, shards) in [("fang-charm", 1.1, 25), ("miser-charm", 1.0, 31)] {
        let mut duel = Fixture::duel(EnemyKind::GRUNT, NORTH).wearing(charm);
        duel.sheet_mut().hp = 1.0;
        duel.sheet_mut().progress.blades = 1;
        duel.strike();
        assert_eq!((duel.sheet().hp, duel.sheet().shards), (hp, Shards(shards)));
    }
}
