//! The Citadel: watching it, and going in.

use hollow_shared::{
    combat::Input,
    protocol::{Inputs, Notice, Request},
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
    rig.clients[ada].honest = false;
    let portal = rig.clients[ada].view().room().portal().unwrap();
    while !is_inside(&rig, ada) {
        let mut inputs = Inputs::default();
        (inputs.visit, inputs.first) = (rig.clients[ada].view().visit(), rig.realm.now().0);
        let towards = portal - rig.sheet(ada).position;
        inputs.inputs = vec![Input::moving(towards * 9.0).interact(towards.length() < 0.3)];
        rig.realm.inputs(rig.clients[ada].connection, &inputs);
        rig.tick();
    }
    (rig, ada)
}

#[test]
fn the_saga_sleeps_while_nobody_watches() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    let clock = |rig: &Rig| rig.realm.citadel.saga.arena().now();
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
    assert_eq!(rig.heroes[&entered.name], entered);
    rig.leave(ada);
    rig.tick();
    let again = rig.join("Ada");

    assert!(!is_inside(&rig, again));
    assert_eq!(rig.sheet(again), &entered);
}

#[test]
fn a_finished_saga_is_stored_sends_its_guests_home_and_gives_way_to_the_next_overlord() {
    let (mut rig, ada) = guest();
    let (entered, first) = (rig.sheet(ada).clone(), rig.realm.citadel.saga.overlord());

    for _ in 0..60 * 60 * 20 {
        rig.tick();
        let told = rig.clients[ada].theatre.ending().is_some();
        assert!(!told || rig.sagas.len() == 1, "the ending was told before it was stored");
        if rig.realm.citadel.saga.number() == 2 {
            break;
        }
    }
    rig.wait(0.5);

    assert_eq!((rig.sagas.len(), is_inside(&rig, ada), rig.sheet(ada).cell), (1, false, Cell::ORIGIN));
    assert_eq!((rig.sheet(ada).hp, &rig.sheet(ada).progress), (entered.hp, &entered.progress));
    assert_ne!(rig.realm.citadel.saga.overlord(), first);
}
