//! No player is told of a lasting change before it is stored.

use hollow_shared::{progress::Card, protocol::Notice, world::Cell};

use super::rig::Rig;

/// Stalls the store, runs `action`, and checks that nobody in the room hears of it until the store answers.
pub fn assert_held_until_stored(rig: &mut Rig, action: impl FnOnce(&mut Rig), is_expected: impl Fn(&Notice) -> bool) {
    rig.store.stalled = true;
    action(rig);
    let heard =
        |rig: &Rig| rig.clients.iter().map(|client| (client.notices.len(), client.snapshots)).collect::<Vec<_>>();
    let before = heard(rig);
    assert_eq!(rig.clients[0].count(&is_expected), 0);

    rig.wait(1.0);
    assert_eq!(heard(rig), before, "something was sent while the store was stalled");

    rig.store.stalled = false;
    rig.until(|rig| rig.clients[0].count(&is_expected) == 1);
}

#[test]
fn a_clear_is_stored_before_anyone_in_the_room_hears_of_it() {
    let mut rig = Rig::new();
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.realm.teleport(&"Bram".parse().unwrap(), "1,0,0".parse().unwrap());
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().held);

    let clear = |rig: &mut Rig| rig.play(ada, "", |rig| rig.realm.fights() == 0);
    assert_held_until_stored(&mut rig, clear, |notice| matches!(notice, Notice::Cleared(..)));

    assert_eq!(rig.store.rooms[&rig.sheet(bram).cell].cleared_by.len(), 2);
    assert_eq!(rig.store.heroes[&rig.sheet(ada).name].progress.owed.len(), 1);
}

#[test]
fn a_card_is_stored_before_it_is_confirmed() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().offer.is_some());

    let pick = |rig: &mut Rig| rig.request(ada, rig.clients[ada].view().pick(Card::Blade, None));
    assert_held_until_stored(&mut rig, pick, |notice| matches!(notice, Notice::Picked(_)));

    assert_eq!(rig.store.heroes[&rig.sheet(ada).name].progress.blades, 1);
}

#[test]
fn a_death_is_stored_before_it_is_shown() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().held);

    assert_held_until_stored(
        &mut rig,
        |rig| rig.until(|rig| rig.sheet(ada).is_fallen()),
        |notice| matches!(notice, Notice::Fell(_)),
    );

    assert!(rig.store.heroes[&rig.sheet(ada).name].is_fallen());
}

#[test]
fn a_new_room_is_not_entered_until_it_is_stored() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    let far = "9,9,9".parse::<Cell>().unwrap();
    rig.store.stalled = true;
    rig.realm.teleport(&"Ada".parse().unwrap(), far);

    rig.wait(1.0);
    assert_eq!(rig.clients[ada].view().room().cell, Cell::ORIGIN);

    rig.store.stalled = false;
    rig.until(|rig| rig.clients[ada].view().room().cell == far);
    assert_eq!(rig.clients[ada].view().room(), &rig.store.rooms[&far]);
}

#[test]
fn only_rooms_next_to_a_player_are_made_and_those_left_behind_are_unloaded() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");

    rig.finish(ada, "+x +x");
    rig.wait(1.0);

    let walked = ["0,0,0", "1,0,0", "2,0,0"].map(|cell| &rig.store.rooms[&cell.parse().unwrap()]);
    let is_frontier =
        |cell: &Cell| walked.iter().any(|room| room.sockets.iter().any(|way| room.cell.step(way) == Some(*cell)));
    assert!(rig.store.rooms.keys().all(is_frontier));
    assert_eq!(rig.realm.rooms_loaded(), 1 + walked[2].sockets.iter().count());
    assert_eq!(&rig.store.heroes[&rig.sheet(ada).name], rig.sheet(ada));
}
