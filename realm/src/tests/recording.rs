//! What the realm records of its fights.

use hollow_shared::{
    recording::Ending,
    world::{Cell, Direction, Spot, Tile},
};

use super::rig::Rig;

#[test]
fn nothing_is_recorded_unless_asked_for() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");

    rig.play(ada, "+x", |rig| rig.realm.fights() == 1);
    assert!(rig.realm.recording_so_far().is_none());
    rig.finish(ada, "");

    assert!(rig.realm.take_recordings().is_empty());
}

#[test]
fn recording_changes_nothing_in_the_game() {
    let [plain, recorded] = [false, true].map(|records| {
        let mut rig = Rig::new();
        if records {
            rig.realm.start_recording();
        }
        let ada = rig.join("Ada");
        rig.finish(ada, "+x +x");
        (rig.sheet(ada).clone(), rig.realm.now())
    });

    assert_eq!(plain, recorded);
}

#[test]
fn a_fight_with_a_latecomer_and_a_repair_runs_again_while_it_lasts_and_once_it_is_won() {
    let mut rig = Rig::new();
    rig.realm.start_recording();
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    let cell = Cell::ORIGIN.step(Direction::East).unwrap();
    rig.play(ada, "+x", |rig| rig.realm.fights() == 1);
    rig.wait(1.0);
    rig.realm.teleport(&"Bram".parse().unwrap(), cell);
    rig.wait(0.5);
    let mut room = rig.store.rooms[&cell].clone();
    let underfoot: Spot = room.tiles.spot_at(rig.sheet(bram).position);
    room.tiles.set(underfoot, Tile::Pillar);
    rig.realm.apply_repair(room);

    let so_far = rig.realm.recording_so_far().unwrap();
    assert_eq!((so_far.ending(), so_far.rerun()), (Ending::Unfinished, Ok(())));
    rig.finish(ada, "");

    let whole = &rig.realm.take_recordings()[0];
    assert_eq!((whole.cell(), whole.heroes().len(), whole.ending(), whole.rerun()), (cell, 2, Ending::Won, Ok(())));
}

#[test]
fn a_fight_that_a_stop_cuts_short_is_kept() {
    let mut rig = Rig::new();
    rig.realm.start_recording();
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.realm.fights() == 1);
    rig.wait(1.0);

    rig.realm.shut_down();

    let endings: Vec<_> = rig.realm.take_recordings().iter().map(|it| (it.ending(), it.rerun())).collect();
    assert_eq!(endings, [(Ending::Abandoned, Ok(()))]);
}
