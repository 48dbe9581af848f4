//! What a run keeps and shows: a boss's checkpoint, waiting chests, revival, exits' previews and the run's summary.

use glam::Vec2;
use hollow_shared::{
    combat::{Actor, ActorKind},
    progress::{Card, Item, Shards},
    protocol::{Notice, Request},
    world::{Cell, Depth, Direction, Generator, RoomKind, Spot, Tile},
};

use super::{durability::assert_held_until_stored, rig::Rig};

const FIRST_ROOM: &str = "1,0,0";

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn shut_chests(rig: &Rig, client: usize) -> Vec<Actor> {
    let view = rig.clients[client].view();
    view.others().iter().filter(|actor| actor.kind == ActorKind::Chest && view.can_open(actor)).copied().collect()
}

/// Ada has lost the first room's fight, and Bram, who does not owe it, has just revived her.
fn revived() -> (Rig, usize) {
    let mut rig = Rig::new();
    rig.realm.start_recording();
    let [ada, bram] = ["Ada", "Bram"].map(|name| rig.join(name));
    rig.finish(bram, "+x");
    rig.play(ada, "+x", |rig| rig.sheet(ada).shards > Shards(0));
    rig.until(|rig| rig.clients[ada].view().status().is_fallen());
    rig.walk(bram, rig.sheet(ada).position, false, |rig| !rig.clients[ada].view().status().is_fallen());
    (rig, ada)
}

#[test]
fn a_boss_lights_its_checkpoint_once_that_is_stored_and_its_card_outlasts_a_crash_and_a_death() {
    let mut rig = Rig::new();
    rig.store_strong_hero("Ada", |_| {});
    let ada = rig.join("Ada");
    rig.teleport(ada, "3,0,0");
    rig.play(ada, "", |rig| rig.realm.fights() == 0);

    assert_held_until_stored(&mut rig, |_| {}, |notice| *notice == Notice::Lit(cell("3,0,0")));
    rig.request(ada, rig.clients[ada].view().pick(Card::Blade, None));
    rig.teleport(ada, "12,0,0");
    rig.until(|rig| rig.clients[ada].view().status().is_fallen());
    rig.restart();
    let ada = rig.join("Ada");
    rig.request(ada, Request::Restart);
    rig.wait(0.5);

    let sheet = rig.sheet(ada);
    assert_eq!((sheet.run, sheet.cell, sheet.progress.blades, sheet.offer()), (2, cell("3,0,0"), 1, None));
}

#[test]
fn rich_chests_are_still_there_after_leaving_and_after_a_restart_and_pay_once() {
    let mut rig = Rig::new();
    let mut room = Generator::new(rig.realm.config().seed).room(cell(FIRST_ROOM), &Default::default());
    room.kind = RoomKind::Treasury;
    room.tiles.set(Spot::new(7, 5), Tile::Lava);
    rig.store.rooms.insert(room.cell, room);
    rig.store_strong_hero("Ada", |sheet| sheet.kit.worn[2] = None);
    let ada = rig.join("Ada");
    rig.teleport(ada, FIRST_ROOM);
    rig.win(&[ada]);
    rig.wait(0.5);
    assert_eq!(shut_chests(&rig, ada).len(), 2);

    rig.teleport(ada, "0,0,0");
    rig.teleport(ada, FIRST_ROOM);
    rig.wait(1.0);
    assert_eq!(shut_chests(&rig, ada).len(), 2);

    rig.restart();
    let kit = &mut rig.store.heroes.values_mut().next().unwrap().kit;
    kit.keys = 2;
    kit.worn[2] = Item::named("cinder-charm");
    let before = rig.store.heroes.values().next().unwrap().shards;
    let ada = rig.join("Ada");
    rig.finish(ada, "");
    assert_eq!((rig.sheet(ada).shards.0 - before.0, rig.sheet(ada).kit.keys), (160 + 240, 1));

    rig.wait(1.0);
    rig.restart();
    let ada = rig.join("Ada");
    rig.wait(0.5);
    assert_eq!((shut_chests(&rig, ada), rig.sheet(ada).shards.0 - before.0), (Vec::new(), 160 + 240));
}

#[test]
fn a_hero_who_is_revived_after_a_lost_fight_must_still_win_it_in_the_same_run() {
    let (mut rig, ada) = revived();
    assert!(rig.clients[ada].view().status().held && rig.sheet(ada).offer().is_none());

    rig.win(&[ada]);

    assert_eq!((rig.sheet(ada).run, &rig.sheet(ada).progress.owed), (1, &vec![Depth(1)]));
    assert!(rig.realm.take_recordings().iter().map(|fight| fight.rerun()).eq([Ok(()); 3]));
}

#[test]
fn a_revived_hero_who_quits_keeps_what_they_had_when_they_fell() {
    let (mut rig, ada) = revived();
    let shards = rig.sheet(ada).shards;

    rig.restart();
    let ada = rig.join("Ada");

    assert_eq!((rig.sheet(ada).cell, rig.sheet(ada).shards, rig.sheet(ada).hp), (Cell::ORIGIN, shards, 2.0));
}

#[test]
fn a_player_who_quit_a_fight_is_told_so_once_and_one_who_is_back_in_time_is_not() {
    let mut rig = Rig::new();
    rig.store_strong_hero("Ada", |sheet| sheet.hp = 1e3);
    let mut ada = rig.join("Ada");
    rig.teleport(ada, FIRST_ROOM);

    let told = [1.0, 11.0, 1.0].map(|seconds_away| {
        rig.leave(ada);
        rig.wait(seconds_away);
        ada = rig.join("Ada");
        rig.clients[ada].count(|notice| *notice == Notice::Retreated(cell(FIRST_ROOM)))
    });

    assert_eq!((told, rig.sheet(ada).cell), ([0, 1, 0], Cell::ORIGIN));
}

#[test]
fn each_exit_shows_the_room_beyond_it_and_who_is_there() {
    let mut rig = Rig::new();
    let [ada, bram] = ["Ada", "Bram"].map(|name| rig.join(name));
    let old = rig.join_as_released_client("Old");

    rig.teleport(bram, FIRST_ROOM);
    rig.wait(0.6);

    let view = rig.clients[ada].view();
    let heroes = Direction::ALL.map(|way| view.beyond(way).unwrap().heroes);
    let east = view.beyond(Direction::East).unwrap();
    assert_eq!(heroes, [1, 0, 0, 0, 0, 0]);
    assert_eq!((east.kind, east.first_hero.as_ref()), (RoomKind::Combat, Some(&rig.sheet(bram).name)));
    assert_eq!(rig.clients[old].count(|notice| matches!(notice, Notice::Exits(_) | Notice::Run(_))), 0);
}

#[test]
fn a_run_that_ends_shows_its_killer_its_kills_and_its_time_without_the_hearth_or_a_pause() {
    let mut rig = Rig::new();
    rig.realm.config_mut().solo = true;
    let ada = rig.join("Ada");
    rig.wait(30.0);
    rig.teleport(ada, FIRST_ROOM);
    let began = rig.realm.now();
    rig.win(&[ada]);
    rig.request(ada, Request::Pause(true));
    rig.wait(30.0);
    rig.request(ada, Request::Pause(false));
    rig.teleport(ada, "2,0,0");
    rig.until(|rig| rig.sheet(ada).is_fallen());
    let played = rig.realm.now().since(began).seconds() - 30.0;

    rig.wait(30.0);

    let run = rig.clients[ada].view().run();
    assert_eq!((run.killer.as_deref(), run.kills, run.deepest), (Some("grunt"), 3, Depth(1)));
    assert!((run.seconds as f32 - played).abs() <= 1.0, "{} s, and not {played}", run.seconds);
    rig.request(ada, Request::Restart);
    rig.wait(0.5);
    let run = rig.clients[ada].view().run();
    assert_eq!((&run.killer, run.kills, run.seconds), (&None, 0, 0));
}

#[test]
fn a_player_who_reconnects_in_a_fight_is_shown_their_upgrades() {
    let mut rig = Rig::new();
    rig.store_strong_hero("Ada", |sheet| sheet.progress.blades = 2);
    let ada = rig.join("Ada");
    rig.teleport(ada, FIRST_ROOM);

    let ada = rig.join("Ada");
    rig.wait(0.6);

    let view = rig.clients[ada].view();
    assert_eq!((view.status().held, view.run().upgrades.blades), (true, 2));
}

#[test]
fn seven_heroes_who_come_by_one_door_stand_apart_on_safe_ground() {
    let mut rig = Rig::new();
    let clients = ["A", "B", "C", "D", "E", "F", "G"].map(|name| rig.join(name));

    let places: [Vec2; 7] = clients.map(|client| rig.sheet(client).position);

    assert_eq!(places[0], Vec2::new(0.0, 3.1));
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.distance(*place) > 0.79), "{places:?}");
        assert!(rig.clients[0].view().room().tiles.under(*place).is_safe(), "{places:?}");
    }
}
