//! The Citadel: watching it, and going in.

use hollow_shared::{
    protocol::{Notice, Request},
    world::Cell,
};

use super::rig::Rig;

fn is_inside(rig: &Rig, client: usize) -> bool {
    let mut notices = rig.clients[client].notices.iter().rev();
    notices.find_map(|notice| if let Notice::Entered(entered) = notice { Some(entered.citadel) } else { None }).unwrap()
}

/// Ada, with a room's loot, who has just stepped through the portal.
fn guest() -> (Rig, usize) {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.finish(ada, "-z +z");
    let arch = rig.clients[ada].view().room().portal_arch().unwrap();
    rig.walk(ada, arch, true, |rig| is_inside(rig, ada));
    (rig, ada)
}

#[test]
fn the_saga_sleeps_while_nobody_watches() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    let clock = |rig: &Rig| rig.realm.saga().arena().now();
    let start = clock(&rig);

    rig.wait(5.0);
    assert_eq!(clock(&rig), start);
    rig.request(ada, Request::Watch(true));
    rig.wait(5.0);
    rig.request(ada, Request::Watch(false));
    rig.wait(5.0);

    assert_eq!(clock(&rig).since(start).0, 300);
}

#[test]
fn a_guest_who_drops_out_is_saved_as_they_went_in() {
    let (mut rig, ada) = guest();
    let entered = rig.sheet(ada).clone();

    rig.wait(120.0);
    assert_eq!(rig.store.heroes[&entered.name], entered);
    rig.leave(ada);
    rig.tick();
    let again = rig.join("Ada");

    assert!(!is_inside(&rig, again));
    assert_eq!(rig.sheet(again), &entered);
}

#[test]
fn a_finished_saga_is_stored_sends_its_guests_home_and_gives_way_to_the_next_overlord() {
    let (mut rig, ada) = guest();
    let entered = rig.sheet(ada).clone();
    let first = rig.realm.saga().overlord();

    for _ in 0..60 * 60 * 20 {
        rig.tick();
        let told = rig.clients[ada].saga_replica.ending().is_some();
        assert!(!told || rig.store.sagas.len() == 1, "the ending was told before it was stored");
        if rig.realm.saga().number() == 2 {
            break;
        }
    }
    rig.wait(0.5);

    assert_eq!((rig.store.sagas.len(), is_inside(&rig, ada), rig.sheet(ada).cell), (1, false, Cell::ORIGIN));
    assert_eq!((rig.sheet(ada).hp, &rig.sheet(ada).progress), (entered.hp, &entered.progress));
    assert_ne!(rig.realm.saga().overlord(), first);
}

#[test]
fn a_released_client_goes_in_where_it_draws_the_portal() {
    let mut rig = Rig::new();
    let ada = rig.join_as_released_client("Ada");
    let room = rig.clients[ada].view().room();
    let portal = room.portal().unwrap();
    assert!(!room.is_at_portal_arch(portal));

    rig.walk(ada, portal, true, |rig| is_inside(rig, ada));

    assert_eq!(rig.realm.saga().board().guests.len(), 1);
}

#[test]
fn only_a_spectator_who_is_alone_in_a_solo_world_speeds_the_saga_up() {
    for (solo, has_company, asked, speed) in
        [(true, false, 4, 4), (true, false, 99, 8), (true, true, 4, 1), (false, false, 4, 1)]
    {
        let mut rig = Rig::new();
        rig.realm.config_mut().solo = solo;
        let ada = rig.join("Ada");
        let start = rig.realm.saga().arena().now();
        if has_company {
            rig.join("Bram");
        }

        rig.request(ada, Request::Watch(true));
        rig.request(ada, Request::SagaSpeed(asked));
        rig.wait(1.0);

        assert_eq!(rig.realm.saga().arena().now().since(start).0, 60 * u32::from(speed));
        assert_eq!(rig.clients[ada].notices.contains(&Notice::SagaSpeed(speed)), speed > 1);
    }
}

#[test]
fn a_fast_saga_slows_down_when_a_friend_joins() {
    let mut rig = Rig::new();
    rig.realm.config_mut().solo = true;
    let ada = rig.join("Ada");
    rig.request(ada, Request::Watch(true));
    rig.request(ada, Request::SagaSpeed(8));
    rig.tick();

    rig.join("Bram");

    let start = rig.realm.saga().arena().now();
    rig.wait(1.0);
    assert_eq!(rig.realm.saga().arena().now().since(start).0, 60);
    assert!(rig.clients[ada].notices.contains(&Notice::SagaSpeed(1)));
}
