//! A step in which nothing happens but moving and snapshots allocates nothing.

use hollow_shared::{brain::Pilot, combat::Input, protocol::Notice};

use super::rig::{Rig, TICK};
use crate::{Effect, Output};

#[test]
fn a_steady_step_allocates_nothing() {
    let mut rig = Rig::new();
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

        // Anything that happens in a fight, such as a blow or a spawn, has a cue.
        let room = rig.realm.probe(&"Ada".parse().unwrap()).unwrap().room.unwrap();
        let has_cue = room.cues.back().is_some_and(|cue| room.arena.now().since(cue.tick).0 < 1);
        let is_steady = !(has_cue || was_storing || rig.realm.is_storing()) && output.effects().is_empty();
        assert!(room.arena.is_fighting());
        if is_steady && tick >= 300 {
            steady += 1;
            snapshots += output.snapshots().count();
            allocating.extend((allocations.count_total > 0).then_some((tick, allocations.count_total)));
        }
    }

    assert!(steady > 200 && snapshots > 200, "{steady} steady steps with {snapshots} snapshots");
    assert_eq!(allocating, []);
}
