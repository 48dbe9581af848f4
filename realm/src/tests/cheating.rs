//! A modified client gains nothing.

use glam::Vec2;
use hollow_shared::{
    Tick,
    combat::{ActorKind, CueKind, Input},
    progress::Card,
    protocol::{Inputs, Request, decode},
    world::{Cell, Direction},
};

use super::rig::Rig;

/// Sends a full packet of new inputs, numbered for this tick.
fn flood(rig: &mut Rig, client: usize, input: Input) {
    let mut inputs = Inputs::default();
    inputs.visit = rig.clients[client].view().visit();
    inputs.first = 1000 * rig.realm.now().0;
    inputs.inputs = vec![input; 500];
    rig.realm.inputs(rig.clients[client].connection, &inputs);
    rig.tick();
}

#[test]
fn more_inputs_and_a_longer_stick_move_a_hero_no_faster() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.clients[ada].sends_own_inputs = false;
    // Uses up the input credit that was saved while joining.
    (0..60).for_each(|_| flood(&mut rig, ada, Input::default()));
    let overtilted: Input = decode(&[0x80, 0x80, 0, 0]).unwrap();

    let mut walked = 0.0;
    for input in [Input::moving(Vec2::NEG_Y * 1e9), overtilted, Input::moving(Vec2::NAN)] {
        for _ in 0..60 {
            let before = rig.sheet(ada).position;
            flood(&mut rig, ada, input);
            let step = rig.sheet(ada).position.distance(before);
            assert!(step <= 3.6 / 60.0 + 1e-4, "{step}");
            walked += step;
        }
    }
    assert!(walked > 3.6);
}

#[test]
fn forged_timing_strikes_no_farther_and_no_more_often() {
    let mut rig = Rig::new();
    let (ada, watcher) = (rig.join("Ada"), rig.join("Watcher"));
    for name in ["Ada", "Watcher"] {
        rig.realm.teleport(&name.parse().unwrap(), "2,0,0".parse().unwrap());
    }
    rig.until(|rig| rig.clients[ada].view().status().held);
    rig.clients[ada].sends_own_inputs = false;
    (0..60).for_each(|_| flood(&mut rig, ada, Input::default()));

    let (mut swings, mut hits) = (0, 0);
    for tick in 0..300 {
        flood(&mut rig, ada, Input::default().attack(true).seeing(Tick(tick * 37)));
        for cue in rig.clients[watcher].replica.take_cues() {
            swings += u32::from(cue.kind == CueKind::Swing);
            if matches!(cue.kind, CueKind::Hit | CueKind::Kill) {
                hits += 1;
                // The sword's reach, plus a grunt's knockback in the 200 ms of lag compensation, plus the hero's
                // recoil.
                assert!(cue.position.distance(rig.sheet(ada).position) < 1.58 + 0.55 + 0.3);
            }
        }
    }
    assert!(hits > 0 && (10..=15).contains(&swings), "{hits} hits, {swings} swings");
}

#[test]
fn requests_that_the_rules_do_not_allow_change_nothing() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().offer.is_some());
    rig.wait(0.5);
    let before = rig.sheet(ada).clone();

    let not_on_offer = rig.clients[ada].view().pick(Card::Purse, Some(Direction::East));
    for request in [not_on_offer, Request::Restart, Request::BeginAfresh, Request::Eat] {
        rig.request(ada, request);
        rig.wait(0.2);
    }

    assert_eq!(rig.sheet(ada), &before);
}

#[test]
fn no_card_passes_a_wall_or_a_door_that_holds_the_hero() {
    let mut rig = Rig::new();
    let mut owed = hollow_shared::progress::Sheet::new("Ada".parse().unwrap());
    owed.progress.owed = vec![hollow_shared::world::Depth(1); 2];
    rig.store.heroes.insert(owed.name.clone(), owed);
    let ada = rig.join("Ada");
    let cell = "1,0,0".parse::<Cell>().unwrap();
    rig.realm.teleport(&"Ada".parse().unwrap(), cell);
    rig.until(|rig| rig.clients[ada].view().others().iter().any(|actor| matches!(actor.kind, ActorKind::Enemy(_))));

    rig.request(ada, rig.clients[ada].view().pick(Card::Blade, Some(Direction::West)));
    rig.play(ada, "", |rig| rig.realm.fights() == 0);
    let wall = Direction::ALL.into_iter().find(|&way| !rig.store.rooms[&cell].sockets.contains(way));
    rig.request(ada, rig.clients[ada].view().pick(Card::Blade, Some(wall.unwrap())));
    rig.wait(0.5);

    assert_eq!((rig.sheet(ada).cell, rig.sheet(ada).progress.blades), (cell, 2));
}
