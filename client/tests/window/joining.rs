//! Joining a hosted world: refusals, recovery, a changed certificate, chat, and a restart of the server.

use std::net::SocketAddr;

use hollow_server::{Host, HostOptions};

use crate::display::{VirtualDisplay, shows};

fn serve(
    display: &VirtualDisplay,
    world: &str,
    listen: Option<SocketAddr>,
    change: impl FnOnce(&mut HostOptions),
) -> Host {
    let mut options = HostOptions::new(display.path(world));
    options.listen = listen.or("127.0.0.1:0".parse().ok());
    change(&mut options);
    Host::start(options).unwrap()
}

#[test]
fn a_typed_address_a_password_and_a_recovery_code_bring_a_hero_to_a_new_profile() {
    let display = VirtualDisplay::new();
    let host = serve(&display, "world", None, |options| options.password = Some("open sesame".into()));
    let address = host.address().to_string();
    let mut first = display.start(&["--name", "Ada"]);
    first.focus();

    first.click("title-join");
    first.wait_for_page("Join");
    first.write(&address);
    first.press("Return");
    first.wait_for_text("A password is needed");
    first.wait_for_page("Trouble");
    first.write("guess");
    first.press("Return");
    first.wait_for_text("Wrong password");
    first.wait_for_page("Trouble");
    first.press("ctrl+a");
    first.write("open sesame");
    first.wait_for_text("•••••••••••");
    first.press("Return");
    first.wait_for_play();
    first.press("Escape");
    first.click("account-title");
    first.wait_for_page("Account");
    let texts = |frame: &serde_json::Value| -> Vec<String> { serde_json::from_value(frame["texts"].clone()).unwrap() };
    let hidden = texts(&first.frame);
    first.click("account-show");
    first.wait("the code", |frame| !shows(frame, "•"));
    let code = texts(&first.frame).into_iter().find(|text| text.len() > 20 && !hidden.contains(text)).unwrap();

    std::fs::write(display.path("password.txt"), "open sesame\r\n").unwrap();
    let mut second =
        display.start(&["--name", "Ada", "--profile", "new", "--connect", &address, "--password-file", "password.txt"]);
    second.focus();
    second.wait_for_text("That name is taken");
    second.click("join-recover");
    second.wait_for_page("Recover");
    second.write(&code);
    second.press("Return");

    second.wait_for_play();
    first.wait_for_text("You joined from elsewhere");
}

#[test]
fn a_changed_certificate_shows_both_fingerprints_and_can_be_trusted() {
    let display = VirtualDisplay::new();
    let old = serve(&display, "old", None, |_| {});
    let address = old.address();
    let pinned = old.fingerprint().to_owned();
    let mut game = display.start(&["--connect", &address.to_string()]);
    game.focus();
    game.wait_for_play();

    old.stop().unwrap();
    let new = serve(&display, "new", Some(address), |_| {});

    game.wait_for_text("identity has changed");
    assert!(shows(&game.frame, &pinned[..47]) && shows(&game.frame, &new.fingerprint()[48..]));
    assert_eq!(new.players(), 0);
    game.click("trouble-trust");
    game.wait_for_play();
}

#[test]
fn two_players_come_back_by_themselves_after_a_restart_and_can_talk() {
    let display = VirtualDisplay::new();
    let host = serve(&display, "world", None, |_| {});
    let address = host.address();
    let join = |name| {
        display.start(&["--connect", &address.to_string(), "--name", name, "--profile", name, "--size", "640x300"])
    };
    let mut games = [join("Ada"), join("Борис")];
    games[0].wait_for_text("Борис");
    games[1].wait_for_text("Ada");

    host.stop().unwrap();
    for game in &mut games {
        game.wait("the banner", |frame| shows(frame, "Reconnecting") && shows(frame, "shutting down"));
    }
    let host = serve(&display, "world", Some(address), |_| {});

    for game in &mut games {
        game.wait("the game again", |frame| frame["screen"] == "Playing" && !shows(frame, "Reconnecting"));
    }
    assert_eq!(host.players(), 2);
    let [ada, boris] = &mut games;
    ada.focus();
    ada.write("t/world well met");
    ada.press("Return");
    boris.wait_for_text("[World] Ada: well met");
    ada.press("Tab");
    ada.wait_for_text("Playing now: 2");
}

#[test]
fn an_unattended_game_that_is_refused_says_why_and_exits() {
    let display = VirtualDisplay::new();
    let host = serve(&display, "world", None, |options| options.password = Some("secret".into()));

    let output = display.run(&mut display.command(&["--connect", &host.address().to_string(), "--autoplay"]));

    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("password"));
}

#[test]
fn a_friend_is_invited_from_the_player_list_and_then_shows_in_the_party() {
    let display = VirtualDisplay::new();
    let host = serve(&display, "world", None, |options| options.peaceful = true);
    let address = host.address().to_string();
    let join = |name| display.start(&["--connect", &address, "--name", name, "--profile", name, "--size", "640x300"]);
    // The first to arrive stands in line with the north door.
    let mut boris = join("Boris");
    boris.wait_for_play();
    let mut ada = join("Ada");
    ada.wait_for_text("Boris");

    ada.focus();
    ada.press("Tab");
    ada.click("player Boris");
    boris.wait_for_text("Ada invites you");
    boris.focus();
    boris.press("Tab");
    boris.click("party-accept");
    boris.wait_for_play();
    display.xdotool(&["keydown", "w"]);
    boris.wait("the next room", |frame| frame["cell"][2] != 0);
    display.xdotool(&["keyup", "w"]);

    ada.focus();
    ada.press("Tab");
    ada.wait("Boris in the party", |frame| shows(frame, "TRAVEL") && shows(frame, "Leave party"));
}
