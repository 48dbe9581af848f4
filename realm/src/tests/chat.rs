//! Chat, its commands, and pings.

use glam::Vec2;
use hollow_shared::{
    protocol::{Denial, MAX_MESSAGE_BYTES, Notice, Request, Scope, encode},
    world::Cell,
};

use super::rig::Rig;

fn say(rig: &mut Rig, client: usize, scope: Scope) {
    rig.request(client, Request::Say { scope, text: "hello".into() });
    rig.tick();
}

fn lines(rig: &Rig, client: usize) -> usize {
    rig.clients[client].count(|notice| matches!(notice, Notice::Said { .. }))
}

fn denials(rig: &Rig, client: usize, denial: Denial) -> usize {
    rig.clients[client].count(|notice| *notice == Notice::Denied(denial))
}

#[test]
fn the_room_hears_a_room_line_and_everyone_a_world_line() {
    let mut rig = Rig::new();
    let [ada, near, far] = ["Ada", "Near", "Far"].map(|name| rig.join(name));
    rig.finish(far, "-z");

    say(&mut rig, ada, Scope::Room);
    say(&mut rig, ada, Scope::World);

    assert_eq!([ada, near, far].map(|client| lines(&rig, client)), [2, 2, 1]);
    assert_eq!(rig.clients[ada].count(|notice| matches!(notice, Notice::Joined(_))), 2);
}

#[test]
fn five_lines_pass_at_once_and_then_one_every_two_seconds() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");

    (0..8).for_each(|_| say(&mut rig, ada, Scope::Room));
    rig.wait(2.0);
    (0..2).for_each(|_| say(&mut rig, ada, Scope::Room));

    assert_eq!((lines(&rig, ada), denials(&rig, ada, Denial::TooSoon)), (6, 4));
}

#[test]
fn the_player_list_counts_everyone_and_fits_one_message() {
    let mut rig = Rig::new();
    for number in 0..40 {
        rig.join(&format!("{}{number}", "Ж".repeat(20)));
    }

    rig.request(0, Request::Who);
    rig.wait(0.1);

    let list = rig.clients[0].notices.iter().find(|notice| matches!(notice, Notice::Players { .. })).unwrap();
    assert!(matches!(list, Notice::Players { total: 40, players } if players.len() > 15));
    assert!(encode(list).len() <= MAX_MESSAGE_BYTES);
}

#[test]
fn unstuck_goes_to_the_checkpoint_with_nothing_lost_but_not_out_of_a_fight() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    rig.play(ada, "+x", |rig| rig.clients[ada].view().status().held);

    rig.request(ada, Request::Unstuck);
    rig.finish(ada, "");
    let won = rig.sheet(ada).clone();
    assert_eq!((denials(&rig, ada, Denial::InFight), won.cell.depth().0), (1, 1));

    rig.request(ada, Request::Unstuck);
    rig.wait(0.5);
    let sheet = rig.sheet(ada);
    assert_eq!((sheet.cell, sheet.run, sheet.shards, &sheet.progress), (Cell::ORIGIN, 1, won.shards, &won.progress));
}

#[test]
fn a_party_line_reaches_the_members_in_any_room_and_a_released_client_as_a_room_line() {
    let mut rig = Rig::new();
    let [ada, far, stranger] = ["Ada", "Far", "Stranger"].map(|name| rig.join(name));
    let old = rig.join_as_released_client("Old");
    [far, old].into_iter().for_each(|member| rig.form_party(ada, member));
    rig.teleport(far, "1,0,0");
    rig.teleport(old, "-1,0,0");

    say(&mut rig, ada, Scope::Party);
    rig.wait(0.1);

    let scopes = |client: usize| {
        let scope = |notice: &Notice| if let Notice::Said { scope, .. } = notice { Some(*scope) } else { None };
        rig.clients[client].notices.iter().filter_map(scope).collect::<Vec<_>>()
    };
    assert_eq!([ada, far, old, stranger].map(scopes), [&[Scope::Party][..], &[Scope::Party], &[Scope::Room], &[]]);
}

#[test]
fn pings_reach_the_room_and_the_party_three_at_once_and_never_point_outside_the_walls() {
    let mut rig = Rig::new();
    let [ada, near, member, far] = ["Ada", "Near", "Member", "Far"].map(|name| rig.join(name));
    rig.form_party(ada, member);
    [member, far].into_iter().for_each(|client| rig.teleport(client, "1,0,0"));

    rig.request(ada, Request::Ping(Vec2::NAN));
    (0..5).for_each(|_| rig.request(ada, Request::Ping(Vec2::new(1e9, 2.0))));
    rig.wait(0.1);

    let ping = Notice::Pinged { from: rig.sheet(ada).name.clone(), cell: Cell::ORIGIN, position: Vec2::new(6.5, 2.0) };
    assert_eq!(
        [ada, near, member, far].map(|client| rig.clients[client].count(|notice| *notice == ping)),
        [3, 3, 3, 0]
    );
}
