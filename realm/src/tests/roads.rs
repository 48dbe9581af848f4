//! The shared game in a running realm: who fights whom, what a win or a fall changes, and what players are told.

use hollow_shared::{
    combat::{Actor, ActorKind},
    progress::{Item, Shards},
    protocol::{
        Notice, Request, decode, encode,
        roads::{Foe, RoadNews, RoadRequest, Sites},
    },
    roads::{RoadRecord, Seal},
    saga::{Overlord, Record, Side},
    world::{Cell, Depth, Direction, Generator},
};

use super::rig::Rig;

const SEAL: &str = "12,0,0";

/// Stores a tough hero in a room that has been won already.
fn store_veteran(rig: &mut Rig, name: &str, cell: &str) {
    let cell: Cell = cell.parse().unwrap();
    let mut room = Generator::new(rig.realm.config().seed).room(cell, &Default::default());
    room.cleared_by.extend((cell != Cell::ORIGIN).then(|| name.parse().unwrap()));
    rig.store.rooms.insert(cell, room);
    rig.store_strong_hero(name, |sheet| {
        (sheet.progress.blades, sheet.progress.vitality) = (20, 300);
        (sheet.progress.best_depth, sheet.progress.best_clear, sheet.standing.deepest) =
            (Depth(12), Depth(12), Depth(12));
        (sheet.cell, sheet.hp) = (cell, sheet.stats().max_hp);
    });
}

fn join_veteran(rig: &mut Rig, name: &str, cell: &str) -> usize {
    store_veteran(rig, name, cell);
    let client = rig.join(name);
    rig.until(|rig| sites(rig, client).is_some());
    client
}

fn sites(rig: &Rig, client: usize) -> Option<&Sites> {
    rig.clients[client].atlas.roads().sites()
}

fn enemies(rig: &Rig, client: usize) -> Vec<Actor> {
    rig.clients[client]
        .view()
        .others()
        .iter()
        .filter(|actor| matches!(actor.kind, ActorKind::Enemy(_)))
        .copied()
        .collect()
}

fn challenge(rig: &mut Rig, client: usize, foe: Foe) {
    rig.request(client, Request::Roads(RoadRequest::Challenge(foe)));
    rig.until(|rig| {
        sites(rig, client).is_some_and(|sites| sites.challenge == Some(foe)) && !enemies(rig, client).is_empty()
    });
}

fn fight_to_the_end(rig: &mut Rig, client: usize) {
    rig.play(client, "", |rig| sites(rig, client).is_some_and(|sites| sites.challenge.is_none()));
    rig.wait(1.0);
}

fn news(rig: &Rig, client: usize) -> Vec<RoadNews> {
    let news = rig.clients[client]
        .notices
        .iter()
        .filter_map(|notice| if let Notice::Roads(news) = notice { Some(news) } else { None });
    news.filter(|news| !news.is_view()).map(|news| (**news).clone()).collect()
}

/// All that a hero has been paid. Their bank may hold less, since the hero AI gives to the room's waygate.
fn pay(rig: &Rig, client: usize) -> u64 {
    news(rig, client).iter().map(|news| if let RoadNews::Rewarded(Shards(pay)) = news { *pay } else { 0 }).sum()
}

fn wounds(rig: &Rig) -> u64 {
    rig.realm.roads().seal(SEAL.parse().unwrap()).unwrap().wounds
}

#[test]
fn one_hero_breaks_a_seal_in_three_wins_and_no_room_changes() {
    let mut rig = Rig::new();
    let ada = join_veteran(&mut rig, "Ada", SEAL);
    let room = rig.store.rooms[&SEAL.parse().unwrap()].clone();

    for left in [600, 200, 0] {
        challenge(&mut rig, ada, Foe::Lieutenant);
        fight_to_the_end(&mut rig, ada);
        assert!(sites(&rig, ada).unwrap().seal.as_ref().unwrap().health.abs_diff(left) <= 1);
    }

    assert_eq!((pay(&rig, ada), rig.sheet(ada).build.world_seals), (3000, 1));
    assert_eq!(
        news(&rig, ada).into_iter().filter(|news| matches!(news, RoadNews::Taunt(..))).collect::<Vec<_>>(),
        [0, 1, 2].map(|taunt| RoadNews::Taunt(0, taunt))
    );
    assert_eq!(rig.store.rooms[&room.cell], room);
}

#[test]
fn a_stranger_is_left_out_of_a_challenge_and_a_member_of_the_party_can_join_it() {
    let mut rig = Rig::new();
    let [ada, bram, stranger] = ["Ada", "Bram", "Cleo"].map(|name| join_veteran(&mut rig, name, SEAL));
    rig.form_party(ada, bram);

    challenge(&mut rig, ada, Foe::Lieutenant);
    rig.wait(1.0);
    assert_eq!(
        [bram, stranger].map(|client| sites(&rig, client).unwrap().party_challenge),
        [Some(Foe::Lieutenant), None]
    );
    assert!(enemies(&rig, stranger).is_empty() && !rig.clients[stranger].view().status().fighting);
    challenge(&mut rig, bram, Foe::Lieutenant);
    challenge(&mut rig, stranger, Foe::Lieutenant);
    rig.wait(1.0);

    let company =
        |client: usize| rig.clients[client].view().others().iter().filter(|it| it.kind == ActorKind::Hero).count();
    assert_eq!([ada, bram, stranger].map(company), [1, 1, 0]);
}

#[test]
fn wounds_outlast_a_retreat_and_the_blow_that_breaks_a_seal_ends_every_fight_for_it() {
    let mut rig = Rig::new();
    let cell = SEAL.parse().unwrap();
    rig.store.roads.push(RoadRecord::Seal(Seal { cell, wounds: Seal::HEALTH / 10 * 8, broken_at: None }));
    rig.restart();
    let [ada, bram, idle] = ["Ada", "Bram", "Cleo"].map(|name| join_veteran(&mut rig, name, SEAL));
    challenge(&mut rig, ada, Foe::Lieutenant);
    rig.play(ada, "", |rig| wounds(rig) > Seal::HEALTH / 10 * 8);
    rig.leave(ada);
    rig.wait(60.0);

    challenge(&mut rig, idle, Foe::Lieutenant);
    while wounds(&rig) < Seal::HEALTH {
        challenge(&mut rig, bram, Foe::Lieutenant);
        fight_to_the_end(&mut rig, bram);
    }
    let ada = rig.join("Ada");
    rig.wait(3.0);

    assert!(!rig.clients[idle].view().status().fighting);
    assert_eq!([ada, bram, idle].map(|client| pay(&rig, client)), [3000, 3000, 0]);
}

#[test]
fn nobody_is_told_of_wounds_that_are_not_on_disk() {
    let mut rig = Rig::new();
    let ada = join_veteran(&mut rig, "Ada", SEAL);
    challenge(&mut rig, ada, Foe::Lieutenant);
    rig.wait(0.5);
    rig.store.stalled = true;

    rig.play(ada, "", |rig| wounds(rig) > 0);
    rig.wait(2.0);
    assert_eq!(sites(&rig, ada).unwrap().seal.as_ref().unwrap().health, 1000);
    rig.store.stalled = false;
    rig.until(|rig| sites(rig, ada).is_some_and(|sites| sites.seal.as_ref().unwrap().health < 1000));
}

#[test]
fn the_citadels_last_saga_sets_how_hard_a_lieutenant_hits() {
    let first_hit = |winner: Option<Side>| {
        let mut rig = Rig::new();
        rig.store
            .sagas
            .extend(winner.map(|winner| decode::<Record>(&encode(&(1u64, Overlord::Nyx, winner, [0u8; 10]))).unwrap()));
        rig.restart();
        let ada = join_veteran(&mut rig, "Ada", SEAL);
        let full = rig.sheet(ada).hp;
        challenge(&mut rig, ada, Foe::Lieutenant);
        rig.until(|rig| rig.sheet(ada).hp < full);
        full - rig.sheet(ada).hp
    };
    let [usual, won, lost] = [None, Some(Side::Heroes), Some(Side::Overlord)].map(first_hit);

    assert!((won / usual - 0.8).abs() < 0.01 && (lost / usual - 1.25).abs() < 0.01, "{usual} {won} {lost}");
}

#[test]
fn six_broken_seals_call_the_king_and_his_fall_is_an_ending_that_comes_once() {
    let mut rig = Rig::new();
    let ada = join_veteran(&mut rig, "Ada", "0,0,0");
    rig.request(ada, Request::Roads(RoadRequest::Challenge(Foe::LastBoss)));
    for road in Direction::ALL {
        rig.teleport(
            ada,
            &Cell::on_road(road, Depth(12)).map(<[i32; 3]>::from).map(|[x, y, z]| format!("{x},{y},{z}")).unwrap(),
        );
        rig.finish(ada, "");
        for _ in 0..3 {
            challenge(&mut rig, ada, Foe::Lieutenant);
            fight_to_the_end(&mut rig, ada);
        }
    }
    rig.teleport(ada, "0,0,0");

    challenge(&mut rig, ada, Foe::LastBoss);
    fight_to_the_end(&mut rig, ada);
    rig.request(ada, Request::Roads(RoadRequest::Challenge(Foe::LastBoss)));
    rig.wait(1.0);

    let told = news(&rig, ada);
    assert!(told.contains(&RoadNews::Ending { ring: Depth(12), heroes: 1 }));
    assert!(told.contains(&RoadNews::Credits(vec!["Ada".parse().unwrap()])));
    assert!(enemies(&rig, ada).is_empty() && rig.clients[ada].atlas.roads().career.last_fight.is_none());
}

#[test]
fn a_feats_weapon_is_given_once_in_the_hearth_and_its_crest_is_seen_by_others() {
    let mut rig = Rig::new();
    let [ada, bram] = ["Ada", "Bram"].map(|name| join_veteran(&mut rig, name, "0,0,0"));
    let feat = |key: &str| hollow_shared::content::Content::default().story.feat_number(key.parse().unwrap()).unwrap();

    for key in ["sealbreaker", "roadwarden", "roadwarden"] {
        rig.request(ada, Request::Roads(RoadRequest::TakeWeapon(feat(key))));
        rig.wait(0.5);
    }
    rig.request(bram, Request::Roads(RoadRequest::Wear(None)));
    rig.wait(12.0);

    let kit = &rig.sheet(ada).kit;
    assert_eq!((kit.worn[0], &kit.pack[..]), (Item::named("road-pike"), &[Item::named("spear").unwrap()][..]));
    let crest_seen_by =
        |client: usize| rig.clients[client].view().others().iter().find(|it| it.kind == ActorKind::Hero).unwrap().power;
    assert_eq!([bram, ada].map(crest_seen_by), [Some(feat("outer-halls")), None]);
}

#[test]
fn a_released_client_walks_past_a_seal_and_is_sent_nothing_of_it() {
    let mut rig = Rig::new();
    store_veteran(&mut rig, "Ada", "11,0,0");
    let ada = rig.join_as_released_client("Ada");

    rig.finish(ada, "+x +x");

    assert_eq!(rig.sheet(ada).cell.depth(), Depth(13));
    assert_eq!(rig.clients[ada].count(|notice| matches!(notice, Notice::Roads(_))), 0);
}
