//! A step allocates only for events, such as a blow, a notice, a batch, or an enemy's search for a way round a wall.

use hollow_shared::{
    brain::Pilot,
    combat::Input,
    protocol::{Notice, Status},
    world::{Generator, Tile},
};

use super::rig::{Rig, TICK};
use crate::{Effect, Output};

#[test]
fn a_steady_step_allocates_nothing() {
    let mut rig = Rig::new();
    let mut open_room =
        Generator::new(rig.realm.config().seed).room([30, 0, 0].try_into().unwrap(), &Default::default());
    let tiles = &mut open_room.tiles;
    for (spot, _) in tiles.clone().iter() {
        let is_inside = |place: i16, size: u8| (1..i16::from(size) - 1).contains(&place);
        if is_inside(spot.column, tiles.width()) && is_inside(spot.row, tiles.height()) {
            tiles.set(spot, Tile::Floor);
        }
    }
    rig.store.rooms.insert(open_room.cell, open_room);
    for name in ["Ada", "Bram", "Cleo", "Dov", "Eir", "Finn"] {
        // These deal little damage, so their fights are long.
        rig.store_strong_hero(name, |sheet| {
            sheet.progress.vitality = 200;
            sheet.hp = sheet.stats().max_hp;
            sheet.add_draft_of(&[]);
        });
        rig.join(name);
    }
    (1..4).for_each(|guest| rig.form_party(0, guest));
    (0..4).for_each(|client| rig.teleport(client, "30,0,0"));
    rig.clients[..4].iter_mut().for_each(|client| client.pilot = Some(Pilot::along([])));
    rig.wait(4.0);
    let mut output = Output::default();
    let (mut steady, mut allocating, mut snapshots) = (0, Vec::new(), 0);
    let mut previous = None;

    for tick in 0..900 {
        let mut inputs = Vec::new();
        for client in &mut rig.clients {
            let pace = Input::moving(glam::Vec2::from_angle(tick as f32 / 10.0));
            client.replica.advance(TICK, |view| client.pilot.as_mut().map_or(pace, |pilot| pilot.input(view)));
            inputs.extend(client.replica.take_inputs().map(|packet| (client.connection, packet)));
        }
        let was_storing = rig.realm.is_storing();
        let allocations = allocation_counter::measure(|| {
            rig.realm.inputs_of_many(&inputs);
            rig.realm.step(&mut rig.store).unwrap();
            rig.realm.take_output(&mut output);
        });
        for effect in output.effects() {
            let Effect::Notice(to, notice) = effect else { panic!("{effect:?}") };
            assert!(!matches!(notice, Notice::Cleared(..) | Notice::Fell(_)), "the fight ended too soon");
            rig.clients[to.0 as usize].replica.receive(notice);
        }
        output.snapshots().for_each(|(to, bytes)| rig.clients[to.0 as usize].replica.receive_snapshot(bytes));

        // A blow or a spawn has a cue, which shows on this tick or the next.
        let room = rig.realm.probe(&"Ada".parse().unwrap()).unwrap().room.unwrap();
        let has_cue = room.cues.back().is_some_and(|cue| cue.tick == room.arena.now());
        let is_quiet = !(has_cue || was_storing || rig.realm.is_storing()) && output.effects().is_empty();
        assert!(room.arena.is_fighting());
        let this = (is_quiet && tick >= 300).then(|| (tick, allocations.count_total, output.snapshots().count()));
        if let Some((tick, allocations, sent)) = std::mem::replace(&mut previous, this).filter(|_| !has_cue) {
            steady += 1;
            snapshots += sent;
            allocating.extend((allocations > 0).then_some((tick, allocations)));
        }
    }

    assert!(steady > 200 && snapshots > 200, "{steady} steady steps with {snapshots} snapshots");
    assert_eq!(allocating, []);
}

#[test]
fn the_check_of_a_status_that_allocates_nothing_agrees_with_making_a_new_one() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.clients[ada].pilot = Some(Pilot::exploring(hollow_shared::Seed(1)));
    let mut old = Status::default();
    let mut loadouts = 0;

    for _ in 0..60 * 120 {
        rig.tick();
        let room = rig.realm.probe(&"Ada".parse().unwrap()).unwrap().room.unwrap();
        let new = Status::of(room.hero, room.arena);
        assert_eq!(old.describes(room.hero, room.arena), old == new);
        loadouts += usize::from(old.loadout != new.loadout);
        old = new;
    }

    assert!(loadouts > 4 && !old.loadout.boons.is_empty());
}
