//! Play goes on when the server sends less, and when the disk is slow.

use hollow_shared::{protocol::Notice, world::Direction};

use super::rig::Rig;

#[test]
fn with_a_quarter_of_the_snapshots_a_hero_still_clears_rooms_at_full_speed() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.realm.set_snapshot_every(12);
    rig.wait(1.0);
    let before = rig.clients[ada].snapshots;

    rig.wait(2.0);
    assert_eq!(rig.clients[ada].snapshots - before, 10);

    rig.finish(ada, "+x +x");
    assert_eq!(rig.clients[ada].count(|notice| matches!(notice, Notice::Cleared(..))), 2);
}

#[test]
fn a_clear_that_waits_on_the_disk_holds_up_nobody_next_door_and_is_not_given_away() {
    let mut rig = Rig::new();
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().held);
    let knows = |rig: &Rig| rig.clients[bram].view().status().explored.contains(Direction::East);

    rig.store.stalled = true;
    rig.play(ada, "", |rig| rig.realm.fights() == 0);
    let before = rig.clients[bram].snapshots;
    rig.wait(2.0);

    assert_eq!(rig.clients[bram].snapshots - before, 40);
    assert!(!knows(&rig));
    rig.store.stalled = false;
    rig.until(knows);
}

#[test]
fn an_exit_counts_as_waited_for_only_if_its_room_was_not_ready() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.realm.config_mut().peaceful = true;
    rig.wait(0.5);

    rig.store.stalled = true;
    rig.play(ada, "+x +x", |rig| rig.realm.stats().exits == 2);

    assert_eq!(rig.realm.stats().exits_waited, 1);
}
