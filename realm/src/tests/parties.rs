//! A party stays together: its size, its shared wins, and the exits that wait.

use hollow_shared::{
    Name,
    progress::Card,
    protocol::{Denial, Notice, PartyRequest, Request},
    world::{Cell, Depth, Direction},
};

use super::rig::Rig;

const FIRST_ROOM: &str = "1,0,0";

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn depth(rig: &Rig, client: usize) -> u32 {
    rig.sheet(client).cell.depth().0
}

fn is_held(rig: &Rig, client: usize) -> bool {
    rig.clients[client].view().status().held
}

/// Ada and Bram, a party in the Hearth. Both have cleared that depth before.
fn party(best_clear: u32) -> (Rig, usize, usize) {
    let mut rig = Rig::new();
    let [ada, bram] = ["Ada", "Bram"].map(|name| {
        rig.store_strong_hero(name, |sheet| sheet.progress.best_clear = Depth(best_clear));
        rig.join(name)
    });
    rig.form_party(ada, bram);
    (rig, ada, bram)
}

/// Ada has just won a room, while Bram stood in the Hearth.
fn ada_has_won(cell: &str, best_clear: u32) -> (Rig, usize, usize) {
    let (mut rig, ada, bram) = party(best_clear);
    rig.teleport(ada, cell);
    rig.win(&[ada]);
    (rig, ada, bram)
}

fn pick_and_go_east(rig: &mut Rig, client: usize) {
    rig.request(client, rig.clients[client].view().pick(Card::Blade, Some(Direction::East)));
}

/// Both have won the first room. Ada has just picked her card and an exit, and Bram is still choosing.
fn ada_waits() -> (Rig, usize, usize) {
    let (mut rig, ada, bram) = party(0);
    [ada, bram].into_iter().for_each(|client| rig.teleport(client, FIRST_ROOM));
    rig.win(&[ada, bram]);
    pick_and_go_east(&mut rig, ada);
    (rig, ada, bram)
}

#[test]
fn a_party_of_six_is_full_while_some_are_away_and_after_a_restart() {
    let mut rig = Rig::new();
    let ada = rig.join("Ada");
    for member in ["B", "C", "D", "E", "F"] {
        let member = rig.join(member);
        rig.form_party(ada, member);
        rig.leave(member);
    }
    rig.wait(1.0);
    rig.restart();
    let [ada, seventh] = ["Ada", "G"].map(|name| rig.join(name));

    rig.form_party(ada, seventh);

    assert!(rig.clients[ada].notices.contains(&Notice::Denied(Denial::PartyFull)));
    assert_eq!(rig.clients[ada].atlas.absent(), ["B", "C", "D", "E", "F"].map(name));
    assert_eq!(rig.sheet(seventh).standing.party, 0);

    let leaver = rig.join("B");
    rig.request(leaver, Request::Party(PartyRequest::Leave));
    rig.form_party(ada, seventh);
    assert_eq!((rig.clients[ada].atlas.party().len(), rig.clients[ada].atlas.absent().len()), (1, 4));
}

#[test]
fn two_who_invite_each_other_form_a_party_but_nobody_leaves_a_party_by_inviting() {
    let mut rig = Rig::new();
    let [ada, bram, cleo] = ["Ada", "Bram", "Cleo"].map(|name| rig.join(name));

    for (from, to) in [(ada, "Bram"), (bram, "Ada"), (cleo, "Ada"), (ada, "Cleo")] {
        rig.request(from, Request::Party(PartyRequest::Invite(name(to))));
    }
    rig.wait(0.5);

    let [of_ada, of_bram, of_cleo] = [ada, bram, cleo].map(|client| rig.sheet(client).standing.party);
    assert!(of_ada != 0 && of_bram == of_ada && of_cleo == 0);
    assert_eq!(rig.clients[cleo].atlas.invitation(), Some(&name("Ada")));
}

#[test]
fn a_member_who_arrives_within_20_seconds_of_a_win_gets_its_card_and_no_fight() {
    for (seconds, shares) in [(19.0, true), (20.5, false)] {
        let (mut rig, _, bram) = ada_has_won(FIRST_ROOM, 0);
        rig.wait(seconds);

        rig.teleport(bram, FIRST_ROOM);

        assert_eq!((rig.sheet(bram).offer().is_some(), is_held(&rig, bram)), (shares, !shares));
        assert_eq!(rig.clients[bram].count(|notice| matches!(notice, Notice::SharedWin(_))), usize::from(shares));
    }
}

#[test]
fn a_first_clear_is_shared_once_even_at_a_depth_that_the_latecomer_has_cleared() {
    let (mut rig, ada, bram) = ada_has_won(FIRST_ROOM, 5);

    for client in [bram, bram, ada] {
        rig.teleport(client, FIRST_ROOM);
    }

    assert_eq!([ada, bram].map(|client| rig.sheet(client).progress.owed.len()), [1, 1]);
}

#[test]
fn a_stranger_shares_no_win_and_a_winner_who_joins_the_party_gets_no_second_card() {
    let (mut rig, ada, _) = ada_has_won(FIRST_ROOM, 0);
    rig.store_strong_hero("Cleo", |sheet| sheet.progress.blades = 9);
    let cleo = rig.join("Cleo");
    let won_at = rig.realm.now();
    rig.teleport(cleo, FIRST_ROOM);
    assert!(is_held(&rig, cleo));
    rig.win(&[cleo]);

    rig.form_party(ada, cleo);
    rig.teleport(cleo, FIRST_ROOM);

    assert!(rig.realm.now().since(won_at).seconds() < 19.0);
    assert_eq!(rig.sheet(cleo).progress.owed.len(), 1);
}

#[test]
fn a_shared_boss_is_stored_with_its_checkpoint_before_the_latecomer_hears_of_it() {
    let boss_room: Cell = "3,0,0".parse().unwrap();
    let (mut rig, _, bram) = ada_has_won("3,0,0", 0);
    rig.store.stalled = true;

    rig.realm.teleport(&name("Bram"), boss_room);
    rig.wait(1.0);
    assert_eq!((rig.sheet(bram).cell, rig.clients[bram].view().status().offer), (boss_room, None));
    rig.store.stalled = false;
    rig.until(|rig| rig.clients[bram].view().status().offer.is_some());

    let stored = &rig.store.heroes[&name("Bram")];
    assert_eq!((stored.checkpoint.cell, stored.standing.deepest), (boss_room, Depth(3)));
    assert_eq!(stored.checkpoint.progress.owed, [Depth(3)]);
    assert!(rig.clients[bram].notices.contains(&Notice::Lit(boss_room)));
}

#[test]
fn a_member_who_fell_before_the_party_won_gets_the_card_on_being_revived() {
    let (mut rig, ada, bram) = party(0);
    rig.teleport(bram, FIRST_ROOM);
    rig.until(|rig| rig.clients[bram].view().status().is_fallen());
    rig.leave(bram);
    rig.teleport(ada, FIRST_ROOM);
    rig.win(&[ada]);
    let bram = rig.join("Bram");
    assert!(rig.sheet(bram).is_fallen() && rig.sheet(bram).offer().is_none());

    rig.walk(ada, rig.sheet(bram).position, false, |rig| !rig.clients[bram].view().status().is_fallen());

    assert_eq!((rig.realm.fights(), &rig.store.heroes[&name("Bram")].progress.owed), (0, &vec![Depth(1)]));
}

#[test]
fn an_exit_waits_until_all_have_picked_and_they_arrive_together_side_by_side() {
    let (mut rig, ada, bram) = ada_waits();
    rig.wait(2.9);
    let [of_ada, of_bram] = [ada, bram].map(|client| rig.clients[client].view().hero().id);
    for client in [ada, bram] {
        let wait = rig.clients[client].view().waiting();
        assert_eq!((&wait.choosing, &wait.leaving), (&vec![of_bram], &vec![(of_ada, Direction::East)]));
        assert_eq!((wait.seconds_left, depth(&rig, client)), (8, 1));
    }

    pick_and_go_east(&mut rig, bram);
    rig.tick();

    assert_eq!((depth(&rig, ada), depth(&rig, bram), rig.realm.fights()), (2, 2, 1));
    assert_eq!((rig.sheet(ada).position - rig.sheet(bram).position).abs().to_array(), [0.0, 1.0]);
    rig.wait(0.5);
    assert_eq!(rig.clients[ada].view().waiting(), &Default::default());
}

#[test]
fn an_exit_waits_for_at_most_ten_seconds() {
    let (mut rig, ada, bram) = ada_waits();

    rig.wait(9.9);
    assert_eq!(depth(&rig, ada), 1);
    rig.wait(0.2);

    assert_eq!((depth(&rig, ada), depth(&rig, bram)), (2, 1));
}

#[test]
fn a_hero_who_waits_can_go_at_once_or_stay() {
    for (leave, seconds, reached) in [(true, 0.1, 2), (false, 11.0, 1)] {
        let (mut rig, ada, _) = ada_waits();

        rig.request(ada, Request::StopWaiting { leave });
        rig.wait(seconds);

        assert_eq!(depth(&rig, ada), reached);
    }
}

#[test]
fn nobody_waits_for_a_member_who_has_disconnected() {
    let (mut rig, ada, bram) = ada_waits();

    rig.leave(bram);
    rig.tick();

    assert_eq!(depth(&rig, ada), 2);
}

#[test]
fn a_wait_sends_no_hero_into_a_fight_while_their_player_is_away() {
    let ways_to_be_away: [fn(&mut Rig, usize); 2] =
        [|rig, ada| rig.leave(ada), |rig, ada| rig.request(ada, Request::Watch(true))];
    for go_away in ways_to_be_away {
        let (mut rig, ada, bram) = ada_waits();

        go_away(&mut rig, ada);
        rig.request(bram, rig.clients[bram].view().pick(Card::Blade, None));
        rig.wait(1.0);

        assert_eq!((rig.realm.fights(), rig.store.heroes[&name("Ada")].cell.depth()), (0, Depth(1)));
    }
}

#[test]
fn a_released_client_takes_its_exit_at_once_since_it_could_not_show_a_wait() {
    let (mut rig, ada, bram) = party(0);
    [ada, bram].into_iter().for_each(|client| rig.teleport(client, FIRST_ROOM));
    rig.win(&[ada, bram]);
    let ada = rig.join_as_released_client("Ada");

    pick_and_go_east(&mut rig, ada);
    rig.tick();

    assert_eq!(depth(&rig, ada), 2);
}
