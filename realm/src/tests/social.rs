//! Parties, checkpoints, deals and the leaderboard.

use hollow_shared::{
    Name,
    progress::{Deal, Item, Refusal, Shards, Sheet},
    protocol::{Denial, Notice, PartyRequest, Request},
    world::{Cell, Depth, Direction, Room},
};

use super::{durability::assert_held_until_stored, rig::Rig};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn boss_room() -> Cell {
    "3,0,0".parse().unwrap()
}

/// Ada stands in the Hearth with 1,000 shards, having lit the first boss room's brazier.
fn veteran() -> (Rig, usize) {
    let mut rig = Rig::new();
    let mut sheet = Sheet::new(name("Ada"));
    sheet.shards = Shards(1000);
    sheet.kit.lit = vec![boss_room()];
    sheet.checkpoint.cell = boss_room();
    sheet.progress.best_clear = Depth(3);
    rig.store.heroes.insert(name("Ada"), sheet);
    rig.store.rooms.entry(boss_room()).or_insert(Room::bare(boss_room())).cleared_by = vec![name("Ada")];
    let ada = rig.join("Ada");
    (rig, ada)
}

fn ask(rig: &mut Rig, client: usize, request: PartyRequest) {
    rig.request(client, Request::Party(request));
    rig.wait(0.5);
}

#[test]
fn a_purchase_is_stored_whole_before_it_is_confirmed() {
    let (mut rig, ada) = veteran();
    let buy = |rig: &mut Rig| rig.request(ada, Request::Deal(Deal::Buy(Item::RATION)));

    assert_held_until_stored(&mut rig, buy, |notice| matches!(notice, Notice::Dealt(_)));

    let stored = &rig.store.heroes[&name("Ada")];
    assert_eq!((stored.rations, stored.shards.0), (1, 1000 - Item::RATION.price().0));
}

#[test]
fn the_same_shards_cannot_be_deposited_twice() {
    let (mut rig, ada) = veteran();

    (0..2).for_each(|_| rig.request(ada, Request::Deal(Deal::Deposit(Shards(700)))));
    rig.wait(0.5);

    assert_eq!((rig.sheet(ada).shards, rig.sheet(ada).kit.bank), (Shards(300), Shards(700)));
    assert_eq!(rig.clients[ada].count(|notice| *notice == Notice::DealRefused(Refusal::TooPoor)), 1);
}

#[test]
fn no_commit_holds_a_fare_without_its_journey() {
    let (mut rig, ada) = veteran();

    (0..2).for_each(|_| rig.request(ada, Request::Deal(Deal::Travel(boss_room()))));
    rig.until(|rig| {
        let stored = &rig.store.heroes[&name("Ada")];
        assert_eq!(stored.shards < Shards(1000), stored.cell == boss_room());
        rig.clients[ada].view().room().cell == boss_room()
    });

    let fare = hollow_shared::progress::fare(Cell::ORIGIN, boss_room());
    assert_eq!(rig.store.heroes[&name("Ada")].shards.0, 1000 - fare.0);
}

#[test]
fn a_party_needs_an_invitation_outlasts_a_disconnect_and_shows_the_exit_taken() {
    let (mut rig, ada) = veteran();
    let bram = rig.join("Bram");
    ask(&mut rig, bram, PartyRequest::Accept(name("Ada")));
    assert!(rig.clients[ada].atlas.party().is_empty());

    ask(&mut rig, ada, PartyRequest::Invite(name("bram")));
    assert_eq!(rig.clients[bram].atlas.invitation(), Some(&name("Ada")));
    ask(&mut rig, bram, PartyRequest::Accept(name("Ada")));
    rig.leave(bram);
    rig.wait(1.0);
    assert!(rig.clients[ada].atlas.party().is_empty());
    let bram = rig.join("Bram");
    rig.play(ada, "-y", |rig| rig.sheet(ada).cell != Cell::ORIGIN);
    rig.wait(0.5);

    assert_eq!(rig.clients[bram].atlas.party()[0].exit_from(Cell::ORIGIN), Some(Direction::Down));
    ask(&mut rig, bram, PartyRequest::Leave);
    assert!(rig.clients[ada].atlas.party().is_empty() && rig.clients[bram].atlas.party().is_empty());
}

#[test]
fn only_a_member_at_a_checkpoint_travels_free_to_anothers() {
    let (mut rig, ada) = veteran();
    let [bram, cleo] = ["Bram", "Cleo"].map(|name| rig.join(name));
    ask(&mut rig, bram, PartyRequest::TravelTo(name("Ada")));
    assert_eq!(rig.sheet(bram).cell, Cell::ORIGIN);
    for (client, friend) in [(bram, "Bram"), (cleo, "Cleo")] {
        ask(&mut rig, ada, PartyRequest::Invite(name(friend)));
        ask(&mut rig, client, PartyRequest::Accept(name("Ada")));
    }
    rig.finish(cleo, "-x");

    [bram, cleo].into_iter().for_each(|client| ask(&mut rig, client, PartyRequest::TravelTo(name("Ada"))));

    assert_eq!((rig.sheet(bram).cell, rig.sheet(bram).shards), (boss_room(), Shards(0)));
    assert_eq!(rig.clients[cleo].count(|notice| *notice == Notice::Denied(Denial::NoCheckpoint)), 1);
}

#[test]
fn the_table_of_deepest_runs_has_one_row_a_hero_and_reaches_everyone() {
    let mut rig = Rig::new();
    let [ada, bram] = ["Ada", "Bram"].map(|name| rig.join(name));

    rig.finish(ada, "+z");
    rig.finish(bram, "-z -z");
    let late = rig.join("Cleo");

    for client in [ada, late] {
        let rows = rig.clients[client].atlas.deepest().iter().map(|row| (row.name.as_str(), row.depth.0));
        assert_eq!(rows.collect::<Vec<_>>(), [("Bram", 2), ("Ada", 1)]);
    }
}
