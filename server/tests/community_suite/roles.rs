//! Who may do what from inside the game.

use hollow_shared::protocol::moderation::{Role, Verb};

use super::*;

#[test]
fn a_player_cannot_run_a_moderators_command() {
    let world = World::default();
    let server = world.serve(&["--speed", "16"]);
    let _bram = world.join(&server, "Bram");

    // A player for each, since chat has a rate limit.
    for verb in Verb::all().filter(|verb| verb.role() > Role::Player) {
        let mut player = world.join(&server, &format!("Try {}", verb.word()));
        let expected =
            if verb.role() == Role::Moderator { CommandError::ModeratorsOnly } else { CommandError::AdminOnly };
        let cell = if verb == Verb::Teleport { "1,0,0" } else { "" };
        assert_eq!(player.command(&format!("/{} Bram {cell}", verb.word())), Err(expected), "{verb:?}");
    }

    let bram = &world.admin(&["player", "Bram"])[0];
    assert_eq!([&bram["online"], &bram["cell"]], [&json!(true), &json!([0, 0, 0])]);
    assert!(["ban", "mute", "moderator"].iter().all(|list| bram[list].is_null()), "{bram}");
    let audit = world.admin(&["audit"]);
    assert!(audit.len() == 10 && audit.iter().all(|entry| entry["ok"] == false && entry["role"] == "player"));
}

#[test]
fn a_moderator_can_do_nothing_to_the_admins_orders_another_moderator_or_the_server() {
    let world = World::default();
    let server = world.serve(&[]);
    let [mut ada, _bram, _cleo] = ["Ada", "Bram", "Cleo"].map(|name| world.join(&server, name));
    for order in [["op", "Ada"], ["op", "Bram"], ["mute", "Cleo"]] {
        world.admin(&order);
    }

    for line in ["/stop", "/reload", "/op Cleo", "/deop Bram", "/delete Cleo", "/give Ada"] {
        assert_eq!(ada.command(line), Err(CommandError::AdminOnly), "{line}");
    }
    assert_eq!(ada.command("/ban Bram"), Err(CommandError::Protected("Bram".parse().unwrap())));
    assert_eq!(ada.command("/unmute Cleo"), Err(CommandError::SetByAdmin("Cleo".parse().unwrap())));
    assert_eq!(ada.command("/ban 127.0.0.1"), Err(CommandError::NoSuchName(None)));
    assert_eq!(world.admin(&["players"]).len(), 3);
}

#[test]
fn a_moderator_moves_and_kicks_until_the_moment_the_role_is_taken_away() {
    let world = World::default();
    let server = world.serve(&["--peaceful"]);
    let [mut ada, mut bram] = ["Ada", "Bram"].map(|name| world.join(&server, name));
    world.admin(&["op", "Ada"]);

    assert_eq!(ada.command("/teleport bram 2,0,0"), Ok(()));
    bram.until("the move", |bram| <[i32; 3]>::from(bram.view().room().cell) == [2, 0, 0]);
    assert_eq!(ada.command("/goto Bram"), Ok(()));
    ada.until("her move", |ada| ada.view().room().cell == bram.view().room().cell);
    assert_eq!(ada.command("/kick Bram Last warning"), Ok(()));
    assert_eq!(bram.until_cut(), Failure::Refused(Reason::Kicked));
    assert!(matches!(bram.session.dismissal(), Some(ModerationNews::Dismissed(why)) if why.reason == "Last warning"));

    world.admin(&["deop", "Ada"]);
    // Her client has not yet read that the role is gone.
    assert_eq!(ada.command("/ban Bram"), Err(CommandError::ModeratorsOnly));
    assert_eq!(world.refusal(&server, "Bram"), None);
}

#[test]
fn a_player_mutes_another_for_themself_across_a_restart_and_a_report_reaches_a_moderator() {
    let world = World::default();
    let server = world.serve(&[]);
    let _mallory = world.join(&server, "Mallory");
    assert_eq!(world.join(&server, "Bram").command("/ignore Mallory"), Ok(()));
    drop(server);
    let server = world.serve(&[]);
    let [mut ada, mut bram, mut mallory] = ["Ada", "Bram", "Mallory"].map(|name| world.join(&server, name));
    world.admin(&["op", "Ada"]);

    mallory.say("you are all bad");
    bram.say("quiet here");
    assert_eq!(bram.command("/report Mallory Insults"), Ok(()));
    let report = ada.news(|news| matches!(news, ModerationNews::Reported { .. }));

    assert_eq!([&ada, &bram].map(|player| player.has_heard("you are all bad")), [true, false]);
    let [by, name] = ["Bram", "Mallory"].map(|name| name.parse().unwrap());
    assert_eq!(report, ModerationNews::Reported { by, name, reason: "Insults".into() });
    assert_eq!(world.admin(&["audit", "--order", "report"])[0]["chat"], json!(["you are all bad"]));
}
