//! Leaving and coming back.

use hollow_shared::{
    combat::ActorKind,
    progress::{Card, Pile, Shards},
    protocol::{Notice, Reason, Request},
    world::{Cell, Direction},
};

use super::rig::Rig;

/// Ada, in the middle of her first fight, which has already paid her some shards.
fn mid_fight() -> (Rig, usize) {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.sheet(ada).shards > Shards(0));
    (rig, ada)
}

#[test]
fn a_hero_who_is_back_in_time_goes_on_with_the_fight() {
    let (mut rig, ada) = mid_fight();
    let shards = rig.sheet(ada).shards;
    rig.leave(ada);
    rig.wait(2.0);

    let again = rig.join("Ada");

    assert!(rig.clients[again].view().status().held);
    assert_eq!(rig.sheet(again).shards, shards);
}

#[test]
fn after_ten_seconds_the_fight_goes_and_the_hero_returns_to_the_last_safe_room_without_its_pay() {
    let mut rig = Rig::new();
    let mut tough = hollow_shared::progress::Sheet::new("Ada".parse().unwrap());
    tough.progress.vitality = 50;
    tough.hp = 105.0;
    rig.store.heroes.insert(tough.name.clone(), tough);
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.sheet(ada).shards > Shards(0));

    rig.leave(ada);
    rig.wait(9.9);
    assert_eq!(rig.realm.fights(), 1);
    rig.wait(0.2);
    assert_eq!(rig.realm.fights(), 0);

    let again = rig.join("Ada");
    assert_eq!((rig.sheet(again).cell, rig.sheet(again).shards), (Cell::ORIGIN, Shards(0)));
    assert!(rig.sheet(again).hp < 105.0, "leaving must not heal");
}

#[test]
fn a_second_login_takes_over_the_one_hero_and_its_one_card() {
    let mut rig = Rig::new();
    let first = rig.join("Ada");
    rig.play(first, "+x", |rig| rig.clients[first].view().status().offer.is_some());

    let second = rig.join("Ada");
    for client in [first, second, second] {
        rig.request(client, rig.clients[client].view().pick(Card::Blade, None));
    }
    rig.wait(0.5);

    assert_eq!(rig.clients[first].closed, Some(Reason::Replaced));
    assert_eq!((rig.realm.heroes().count(), rig.sheet(second).progress.blades), (1, 1));
    assert!(rig.clients[second].view().others().iter().all(|actor| actor.kind != ActorKind::Hero));
}

#[test]
fn rejoining_a_cleared_room_pays_nothing_again() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.finish(ada, "+x");
    let left = rig.sheet(ada).clone();

    rig.leave(ada);
    rig.tick();
    let again = rig.join("Ada");
    rig.finish(again, "");

    assert_eq!((rig.sheet(again).shards, &rig.sheet(again).progress), (left.shards, &left.progress));
}

#[test]
fn a_hero_who_left_dead_comes_back_to_the_restart_choice() {
    let (mut rig, ada) = mid_fight();
    rig.until(|rig| rig.clients[ada].view().status().is_fallen());
    let carried = rig.sheet(ada).shards;
    rig.leave(ada);
    rig.wait(1.0);

    let again = rig.join("Ada");
    assert!(rig.clients[again].view().status().is_fallen() && rig.realm.fights() == 0);
    rig.request(again, Request::Restart);
    rig.wait(0.5);

    let sheet = rig.sheet(again);
    assert_eq!((sheet.run, sheet.cell, sheet.hp, sheet.pile.unwrap().shards), (2, Cell::ORIGIN, 5.0, carried));
}

#[test]
fn a_hero_who_leaves_their_piles_room_takes_it_along_and_no_other() {
    for (cell, taken) in [("0,0,0", 70), ("0,0,5", 0)] {
        let mut rig = Rig::new();
        let mut pile = Pile::default();
        (pile.cell, pile.position, pile.shards) = (cell.parse().unwrap(), glam::Vec2::new(-5.0, -3.0), Shards(70));
        rig.store_strong_hero("Ada", |sheet| sheet.pile = Some(pile));
        let ada = rig.join("Ada");
        let room = rig.clients[ada].view().room();
        let door = room.tiles.centre(room.aperture(Direction::East).unwrap());
        assert_eq!(rig.sheet(ada).pile, Some(pile));

        rig.walk(ada, door, false, |rig| rig.clients[ada].view().room().cell != Cell::ORIGIN);
        rig.wait(0.2);
        let told = rig.clients[ada].count(|notice| matches!(notice, Notice::Recovered(Shards(70))));

        let stored = &rig.store.heroes[&rig.sheet(ada).name];
        assert_eq!((stored.shards, stored.pile.is_none(), told), (Shards(taken), taken > 0, usize::from(taken > 0)));
    }
}

#[test]
fn one_players_leaving_neither_restarts_anothers_view_nor_keeps_their_doors_shut() {
    let (mut rig, ada) = mid_fight();
    let bram = rig.join("Bram");
    rig.play(bram, "+x", |rig| rig.clients[bram].view().status().held);
    let visit = rig.clients[bram].view().visit();

    rig.leave(ada);
    rig.finish(bram, "");

    assert_eq!(rig.clients[bram].view().visit(), visit);
    assert!(!rig.clients[bram].view().status().held);
    assert_eq!(rig.clients[bram].count(|notice| matches!(notice, Notice::Left(_))), 1);
}

#[test]
fn only_a_solo_world_can_be_paused() {
    for solo in [true, false] {
        let (mut rig, ada) = mid_fight();
        rig.realm.config_mut().solo = solo;

        rig.request(ada, Request::Pause(true));
        rig.wait(60.0);

        assert_eq!((rig.clients[ada].replica.is_paused(), rig.sheet(ada).is_fallen()), (solo, !solo));
    }
}
