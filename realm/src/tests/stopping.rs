//! How a realm stops: on request, or because its store has failed.

use hollow_shared::{
    progress::{Deal, Shards, Sheet},
    protocol::{Notice, Reason, Request},
};

use super::{memory_store::Broken, rig::Rig};
use crate::RunState;

/// Ada has made two deposits of one shard. The first is in a stalled batch, and the second waits for the next.
fn two_unsaved_deposits() -> (Rig, usize) {
    let mut rig = Rig::new();
    let mut sheet = Sheet::new("Ada".parse().unwrap());
    sheet.shards = Shards(10);
    rig.store.heroes.insert(sheet.name.clone(), sheet);
    let ada = rig.join("Ada");
    rig.wait(1.0);
    rig.store.stalled = true;
    for _ in 0..2 {
        rig.request(ada, Request::Deal(Deal::Deposit(Shards(1))));
        rig.tick();
    }
    (rig, ada)
}

fn stored_bank(rig: &Rig) -> Shards {
    rig.store.heroes[&"Ada".parse().unwrap()].kit.bank
}

#[test]
fn a_shutdown_runs_no_more_ticks_and_is_over_only_when_everything_is_stored() {
    let (mut rig, ada) = two_unsaved_deposits();
    let now = rig.realm.now();

    rig.realm.shut_down();
    assert_eq!([rig.step(), rig.step()], [Ok(RunState::Saving), Ok(RunState::Saving)]);
    rig.store.stalled = false;
    assert_eq!((rig.step(), stored_bank(&rig)), (Ok(RunState::Saving), Shards(1)));
    assert_eq!((rig.step(), stored_bank(&rig)), (Ok(RunState::Stopped), Shards(2)));

    assert_eq!((rig.realm.now(), rig.clients[ada].closed), (now, Some(Reason::ShuttingDown)));
}

#[test]
fn when_the_store_fails_players_are_told_why_and_nothing_more_is_confirmed_or_stored() {
    let (mut rig, ada) = two_unsaved_deposits();

    rig.store.broken = true;
    assert_eq!(rig.step(), Err(Broken));
    rig.store.broken = false;
    rig.store.stalled = false;
    assert_eq!(rig.step(), Ok(RunState::Stopped));

    assert_eq!(rig.clients[ada].closed, Some(Reason::StorageFailed));
    assert_eq!(rig.clients[ada].count(|notice| matches!(notice, Notice::Dealt(_))), 0);
    assert_eq!(stored_bank(&rig), Shards(0));
}
