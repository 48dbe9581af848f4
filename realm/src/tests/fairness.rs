//! No player can delay another, whatever they ask for and however slow the disk is.

use hollow_shared::{
    Name,
    combat::{Actor, ActorKind},
    progress::{Card, Deal, Item, Shards, Sheet, Slot},
    protocol::{Notice, PartyRequest, Request, Scope},
    world::{Cell, Depth, Room},
};

use super::rig::Rig;

const ADA: usize = 0;
const BRAM: usize = 1;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn spear() -> Item {
    Item::named("spear").unwrap()
}

fn boss_room() -> Cell {
    "3,0,0".parse().unwrap()
}

/// Ada and Bram are a party in the Hearth. Ada is rich enough for most requests to succeed many times.
fn two_players() -> Rig {
    let mut rig = Rig::new();
    let mut ada = Sheet::new(name("Ada"));
    ada.shards = Shards(1_000_000);
    ada.hp = 1.0;
    ada.kit.lit = vec![boss_room()];
    ada.kit.pack = vec![spear()];
    ada.progress.best_clear = Depth(3);
    ada.progress.owed = vec![Depth(500); 200];
    for mut sheet in [ada, Sheet::new(name("Bram"))] {
        sheet.standing.party = 7;
        rig.store.heroes.insert(sheet.name.clone(), sheet);
    }
    rig.store.rooms.entry(boss_room()).or_insert(Room::bare(boss_room())).cleared_by = vec![name("Ada")];
    assert_eq!([rig.join("Ada"), rig.join("Bram")], [ADA, BRAM]);
    rig.wait(1.0);
    rig
}

/// Every kind of request, in lists that are sent in a loop. The flag says whether the list must cause commits.
fn every_request(rig: &Rig) -> Vec<(Vec<Request>, bool)> {
    let deals = |deals: &[Deal]| deals.iter().copied().map(Request::Deal).collect::<Vec<_>>();
    let party = |request| vec![Request::Party(request)];
    let buy = Deal::Buy(Item::RATION);
    vec![
        (vec![Request::BeginAfresh], true),
        (vec![rig.clients[ADA].view().pick(Card::Vitality, None)], true),
        (deals(&[Deal::Equip(spear()), Deal::Unequip(Slot::Weapon)]), true),
        (deals(&[Deal::Deposit(Shards(2)), Deal::Withdraw(Shards(1))]), true),
        (deals(&[buy, Deal::Sell(Item::RATION)]), true),
        (deals(&[buy, Deal::Drop(Item::RATION)]), true),
        (deals(&[buy, Deal::Eat(Item::RATION)]), true),
        (deals(&[Deal::Travel(boss_room()), Deal::Travel(Cell::ORIGIN)]), true),
        (vec![Request::Deal(buy), Request::Eat], true),
        (vec![Request::Restart], false),
        (vec![Request::Unstuck], false),
        (vec![Request::Who], false),
        (vec![Request::Pause(true)], false),
        (vec![Request::Watch(true), Request::Watch(false)], false),
        ([Scope::Room, Scope::World].map(|scope| Request::Say { scope, text: "hi".into() }).into(), false),
        (party(PartyRequest::Invite(name("Bram"))), false),
        (party(PartyRequest::Accept(name("Bram"))), false),
        (party(PartyRequest::TravelTo(name("Bram"))), false),
        (party(PartyRequest::Leave), false),
    ]
}

/// Ada sends one of `requests` on each tick. Returns how many usable snapshots Ada and Bram received.
fn send_on_every_tick(rig: &mut Rig, requests: &[Request], ticks: usize) -> [u64; 2] {
    let snapshots = |rig: &Rig, client: usize| rig.clients[client].replica.accuracy().snapshots;
    let before = [ADA, BRAM].map(|client| snapshots(rig, client));
    for request in requests.iter().cycle().take(ticks) {
        rig.request(ADA, request.clone());
        rig.tick();
    }
    [ADA, BRAM].map(|client| snapshots(rig, client) - before[client])
}

#[test]
fn no_request_sent_on_every_tick_costs_a_bystander_a_snapshot_even_if_the_disk_stalls() {
    for (requests, is_stored) in every_request(&two_players()) {
        for (commit_ticks, stalled) in [(1, false), (3, false), (1, true)] {
            let mut rig = two_players();
            let before = rig.store.heroes[&name("Ada")].clone();
            rig.store.commit_ticks = commit_ticks;
            rig.store.stalled = stalled;

            let snapshots = send_on_every_tick(&mut rig, &requests, 120);

            assert_eq!(snapshots[BRAM], 40, "{requests:?}, {commit_ticks} ticks a commit, stalled: {stalled}");
            let confirmed = rig.clients[ADA].count(|notice| matches!(notice, Notice::Dealt(_) | Notice::Picked(_)))
                as u32
                + (rig.clients[ADA].view().status().run - before.run);
            if stalled {
                assert_eq!(confirmed, 0, "{requests:?} was confirmed before it was stored");
            } else if is_stored {
                // Eating is granted least often, since a hero is soon full.
                assert!(confirmed >= 10, "{requests:?} was granted only {confirmed} times");
            }
        }
    }
}

#[test]
fn a_player_who_swaps_gear_on_every_tick_is_still_sent_each_snapshot_once_it_is_stored() {
    let mut rig = two_players();
    rig.store.commit_ticks = 6;
    let swap = [Deal::Equip(spear()), Deal::Unequip(Slot::Weapon)].map(Request::Deal);
    send_on_every_tick(&mut rig, &swap, 60);

    assert_eq!(send_on_every_tick(&mut rig, &swap, 120), [40, 40]);
}

#[test]
fn after_a_long_stall_a_player_is_sent_the_newest_snapshots_and_not_all() {
    let mut rig = two_players();
    rig.store.stalled = true;
    rig.request(ADA, Request::Deal(Deal::Equip(spear())));
    rig.wait(10.0);
    let before = rig.clients[ADA].snapshots;

    rig.store.stalled = false;
    rig.wait(0.1);

    assert!((1..=10).contains(&(rig.clients[ADA].snapshots - before)));
    let [ada, bram] = [ADA, BRAM].map(|client| rig.clients[client].view().time());
    assert!((ada - bram).abs() <= 3.0, "Ada sees tick {ada}, and Bram {bram}");
}

#[test]
fn others_see_new_gear_and_a_card_only_once_they_are_stored() {
    let mut rig = two_players();
    let ada_as_seen = |rig: &Rig| -> Actor {
        *rig.clients[BRAM].view().others().iter().find(|actor| actor.kind == ActorKind::Hero).unwrap()
    };
    let party_news = |rig: &Rig| rig.clients[BRAM].count(|notice| matches!(notice, Notice::Party(_)));
    let max_hp = ada_as_seen(&rig).max_hp;
    let news = party_news(&rig);

    rig.store.stalled = true;
    rig.request(ADA, Request::Deal(Deal::Equip(spear())));
    rig.request(ADA, rig.clients[ADA].view().pick(Card::Vitality, None));
    rig.wait(1.0);
    assert_eq!((ada_as_seen(&rig).weapon, ada_as_seen(&rig).max_hp, party_news(&rig)), (None, max_hp, news));

    rig.store.stalled = false;
    rig.wait(1.0);
    assert_eq!(ada_as_seen(&rig).weapon, Some(spear()));
    assert!(ada_as_seen(&rig).max_hp > max_hp && party_news(&rig) > news);
}

#[test]
fn logging_in_again_does_not_reveal_a_deal_that_is_not_yet_stored() {
    let mut rig = two_players();
    rig.store.stalled = true;
    rig.request(ADA, Request::Deal(Deal::Equip(spear())));
    let entered = |rig: &Rig| rig.clients[ADA].count(|notice| matches!(notice, Notice::Entered(_)));

    rig.realm.join(rig.clients[ADA].connection, name("Ada"));
    rig.wait(1.0);
    assert_eq!(entered(&rig), 1);

    rig.store.stalled = false;
    rig.until(|rig| entered(rig) == 2);
}
