//! A solo world waits for its player.

use super::rig::Rig;

#[test]
fn a_solo_fight_waits_for_a_client_that_stops_and_times_out() {
    let mut rig = Rig::new();
    rig.realm.config_mut().solo = true;
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().held);

    rig.clients[ada].sends_own_inputs = false;
    rig.wait(15.0);
    rig.leave(ada);
    rig.wait(60.0);
    let ada = rig.join("Ada");

    let status = rig.clients[ada].view().status();
    assert!(status.held && status.hp == status.stats.max_hp, "{status:?}");
    rig.until(|rig| rig.sheet(ada).is_fallen());
}
