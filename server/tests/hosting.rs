//! Accounts, the admin's orders, chat and metrics, against the real program.

pub mod harness;

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use harness::{Player, World};
use hollow_server::{Host, HostOptions, net::Failure};
use hollow_shared::{
    brain::Pilot,
    protocol::{Notice, Reason, Request, Scope},
    world::Direction,
};
use serde_json::{Value, json};

fn refusal(dial: hollow_server::net::Dial) -> Option<Reason> {
    match Player::join(dial) {
        Ok(_) => None,
        Err(Failure::Refused(reason)) => Some(reason),
        Err(other) => panic!("{other:?}"),
    }
}

fn has_received_chat(player: &Player, expected: &str) -> bool {
    player.notices.iter().any(|notice| matches!(notice, Notice::Said { text, .. } if text == expected))
}

#[test]
fn a_name_and_its_look_alikes_belong_to_the_first_profile_across_restarts() {
    let world = World::default();
    drop(world.join(&world.serve(&[]), "Ada"));
    let server = world.serve(&[]);

    for name in ["Ada", "ADA", "Аdа"] {
        assert_eq!(refusal(world.dial(&server, name, "stranger")), Some(Reason::NameTaken), "{name}");
    }
    assert_eq!(refusal(world.dial(&server, "Bram", "stranger")), None);
    assert_eq!(world.join(&server, "aDa").session.replica().welcome().unwrap().name.as_str(), "Ada");
}

#[test]
fn a_reset_code_works_once_voids_the_old_key_and_keeps_the_hero() {
    let world = World::default();
    let server = world.serve(&["--peaceful", "--speed", "4"]);
    let mut ada = world.join(&server, "Ada");
    ada.fly(Pilot::along([Direction::North]));
    let code = world.json(&["admin", "reset-key", "Ada"])[0]["code"].as_str().unwrap().to_owned();
    let with_code = |profile| {
        let mut dial = world.dial(&server, "Ada", profile);
        dial.recovery_code = Some(code.clone());
        dial
    };

    assert_eq!(ada.until_cut(), Failure::Refused(Reason::Kicked));
    assert_eq!(refusal(world.dial(&server, "Ada", "profile")), Some(Reason::NameTaken));
    assert_eq!(Player::join(with_code("new")).unwrap().view().room().cell, ada.view().room().cell);
    assert_eq!(refusal(with_code("thief")), Some(Reason::WrongCode));
    assert_eq!(refusal(world.dial(&server, "Ada", "new")), None);
    assert!(!world.log().contains(&code));
}

#[test]
fn a_refused_login_reserves_no_name() {
    let world = World::with_config("password = 'открой'\nmax_players = 1");
    let server = world.serve(&[]);
    let dial = |name, profile, password: &str| {
        let mut dial = world.dial(&server, name, profile);
        dial.password = Some(password.into());
        dial
    };

    assert_eq!(refusal(dial("Ada", "guesser", "open")), Some(Reason::WrongPassword));
    let _ada = Player::join(dial("Ada", "owner", "открой")).unwrap();
    assert_eq!(refusal(dial("Bram", "late", "открой")), Some(Reason::Full));
    world.run(&["admin", "reset-key", "Bram"]).refused(1, "nobody in this world is called Bram");
}

#[test]
fn the_allow_list_and_bans_hold_across_a_restart_and_can_be_lifted() {
    let world = World::with_config("allow_list = true");
    let server = world.serve(&[]);
    for order in [["allow", "Ada"], ["allow", "Bram"], ["ban", "bram"]] {
        world.json(&[&["admin"], &order[..]].concat());
    }
    drop(server);
    let server = world.serve(&[]);
    let refusals = || ["Ada", "Bram", "Cleo"].map(|name| refusal(world.dial(&server, name, "profile")));

    assert_eq!(refusals(), [None, Some(Reason::Banned), Some(Reason::NotAllowed)]);
    let mut ada = world.join(&server, "Ada");
    world.json(&["admin", "ban", "127.0.0.1"]);
    assert_eq!(ada.until_cut(), Failure::Refused(Reason::Banned));
    assert_eq!(refusals(), [Some(Reason::Banned); 3]);
    for order in [&["unban", "127.0.0.1"][..], &["unban", "Bram"], &["allow", "Ada", "--remove"]] {
        world.json(&[&["admin"], order].concat());
    }
    assert_eq!(refusals(), [Some(Reason::NotAllowed), None, Some(Reason::NotAllowed)]);
}

#[test]
fn an_order_that_could_mean_a_name_or_an_address_is_refused_until_the_admin_says_which() {
    let world = World::default();
    let server = world.serve(&[]);
    let admin = |order: &[&str]| world.run(&[&["admin"], order].concat());
    let refusals = || ["127.0.0.1", "Ada"].map(|name| refusal(world.dial(&server, name, "profile")));
    assert_eq!(refusals(), [None, None]);

    for order in ["ban", "unban"] {
        admin(&[order, "127.0.0.1"]).refused(1, "--name or --address");
    }
    for mistyped in ["192.0.2", "192.0.2.256", "192.0.2.1-9", " 192.0.2.7"] {
        admin(&["ban", mistyped]).refused(1, "--name");
    }
    admin(&["allow", "192.0.2.7"]).refused(1, "--name");
    assert_eq!(refusals(), [None, None]);

    admin(&["ban", "--name", "127.0.0.1"]).ok();
    assert_eq!(refusals(), [Some(Reason::Banned), None]);
    admin(&["ban", "--address", "127.0.0.1"]).ok();
    admin(&["unban", "--name", "127.0.0.1"]).ok();
    assert_eq!(refusals(), [Some(Reason::Banned); 2]);
    admin(&["unban", "127.0.0.1/32"]).ok();
    assert_eq!(refusals(), [None, None]);
    assert_eq!(world.json(&["admin", "allow", "--name", "192.0.2.7"])[0]["player"], "192.0.2.7");
}

#[test]
fn a_ban_takes_an_address_or_a_range_and_explains_a_slip() {
    let world = World::default();
    let server = world.serve(&[]);

    assert_eq!(world.json(&["admin", "ban", "2001:db8::/64"])[0]["address"], "2001:db8::");
    assert_eq!(world.json(&["admin", "unban", "2001:db8::7"])[0]["event"], "unbanned");
    for bad in ["192.0.2.0/2", "2001:db8::/8", "2001:db8::7/128", "192.0.2.7:5000", "[::1]:5000", "192.0.2.*"] {
        world.run(&["admin", "ban", bad]).refused(2, "address");
    }
    world.run(&["admin", "ban", "--address", "Ada"]).refused(2, "not an address");
    for (range, outcome) in [("127.0.1.0/24", None), ("127.0.0.9/24", Some(Reason::Banned))] {
        world.json(&["admin", "ban", range]);
        assert_eq!(refusal(world.dial(&server, "Ada", "profile")), outcome, "{range}");
    }
    world.run(&["admin", "unban", "127.0.0.1"]).refused(1, "the ban is of 127.0.0.0/24");
    world.json(&["admin", "unban", "127.0.0.0/24"]);
    assert_eq!(refusal(world.dial(&server, "Ada", "profile")), None);
}

#[test]
fn logins_from_one_address_are_limited() {
    let world = World::with_config("logins_per_minute = 1\nlimit_loopback = true");
    let server = world.serve(&[]);

    let refusals = ["Ada", "Bram"].map(|name| refusal(world.dial(&server, name, "profile")));

    assert_eq!(refusals, [None, Some(Reason::TooManyLogins)]);
}

#[test]
fn logins_left_half_open_or_full_of_junk_do_not_keep_a_player_out() {
    let world = World::default();
    let server = world.serve(&[]);

    let mut idle_streams: Vec<_> = (0..100).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    idle_streams.iter_mut().step_by(2).for_each(|stream| drop(stream.write_all(&[0x16; 3000])));

    assert_eq!(refusal(world.dial(&server, "Ada", "profile")), None);
}

#[test]
fn a_server_is_reached_by_host_name_and_over_ipv6() {
    let world = World::default();
    let server = world.serve(&[]);
    let mut dial = world.dial(&server, "Ada", "profile");
    dial.address = dial.address.replace("127.0.0.1", "localhost");
    assert_eq!(refusal(dial), None);
    drop(server);

    if std::net::UdpSocket::bind("[::1]:0").is_err() {
        return eprintln!("this machine has no IPv6 loopback");
    }
    let server = world.serve(&["--listen", "[::1]:0"]);
    assert!(server.address.starts_with("[::1]:"));
    assert_eq!(refusal(world.dial(&server, "Ada", "profile")), None);
}

#[test]
fn an_order_without_the_folders_token_is_not_carried_out() {
    let world = World::default();
    let server = world.serve(&[]);
    let admin_file: Value = serde_json::from_slice(&fs::read(world.path.join("admin.json")).unwrap()).unwrap();
    let call = |address: &str, token: &Value| {
        let mut stream = TcpStream::connect(address).unwrap();
        let mut answer = Vec::new();
        writeln!(stream, "{}", json!({"token": token, "order": {"ban": [{"name": "Ada"}, true]}})).ok();
        stream.read_to_end(&mut answer).ok();
        refusal(world.dial(&server, "Ada", "profile"))
    };
    let channel = admin_file["address"].as_str().unwrap();

    assert!(channel.starts_with("127.0.0.1:"));
    assert_eq!([json!(""), json!("0".repeat(64)), Value::Null].map(|token| call(channel, &token)), [None; 3]);
    assert_eq!(call(&server.address, &admin_file["token"]), None, "the game's port takes no orders");
    assert_eq!(call(channel, &admin_file["token"]), Some(Reason::Banned));
}

#[test]
fn chat_reaches_players_and_the_log_with_no_control_characters() {
    let world = World::with_config("motd = 'Welcome, wanderer'");
    let server = world.serve(&[]);
    let mut ada = world.join(&server, "Ада");

    ada.request(Request::Say { scope: Scope::World, text: "hi\u{1b}[2J\nforged line\u{9b}".into() });
    ada.until("her own line", |ada| has_received_chat(ada, "hi[2J forged line"));
    world.json(&["admin", "say", "Restarting", "soon"]);
    ada.until("the admin's line", |ada| has_received_chat(ada, "Restarting soon"));

    assert!(has_received_chat(&ada, "Welcome, wanderer"));
    assert_eq!(world.json(&["admin", "players"])[0]["name"], "Ада");
    ada.until("the log", |_| world.log().contains("forged line\""));
    let said = world
        .log()
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .find(|line| line["message"] == "said");
    assert_eq!(said.unwrap()["text"], "hi[2J forged line");
}

#[cfg(unix)]
#[test]
fn secrets_are_owner_only_and_never_printed() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::with_config("password = 'hunter2'");
    fs::set_permissions(world.path.join("server.toml"), PermissionsExt::from_mode(0o644)).unwrap();
    let server = world.serve(&[]);
    let mut dial = world.dial(&server, "Ada", "profile");
    dial.password = Some("hunter2".into());
    let ada = Player::join(dial).unwrap();

    let secret_files = ["server.toml", "identity.pem", "admin.json"].map(|name| world.path.join(name));
    for path in
        secret_files.into_iter().chain(harness::contents(&world.beside("profile")).into_iter().map(|file| file.0))
    {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    let commands = [&["config"][..], &["config", "--json"], &["admin", "status"], &["admin", "players"]];
    let printed = commands.map(|command| world.run(command).ok().out).concat() + &world.log();
    for secret in ["hunter2", "PRIVATE KEY", ada.session.recovery_code().unwrap()] {
        assert!(!printed.contains(secret), "{secret}");
    }
}

#[test]
fn metrics_and_health_are_served_once_configured() {
    let world = World::with_config("metrics = '127.0.0.1:0'");
    let mut server = world.serve(&[]);
    let address = std::iter::repeat_with(|| server.line()).take(2).find(|line| line["event"] == "metrics").unwrap();
    let get = |path: &str| {
        let mut stream = TcpStream::connect(address["address"].as_str().unwrap()).unwrap();
        let mut answer = String::new();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    let _ada = world.join(&server, "Ada");

    assert!(get("/health").starts_with("HTTP/1.1 200"));
    assert!(get("/admin").starts_with("HTTP/1.1 404"));
    for line in ["\nhollow_players 1\n", "\nhollow_logins_total 1\n", "\nhollow_tick_seconds_count "] {
        assert!(get("/metrics").contains(line), "{line}");
    }
}

#[test]
fn a_solo_world_lets_in_its_host_from_any_profile_and_nobody_else() {
    let world = World::default();
    let mut options = HostOptions::new(world.path.clone());
    options.solo = true;
    let host = Host::start(options).unwrap();
    let name = || "Ada".parse().unwrap();

    assert!(host.address().ip().is_loopback());
    assert_eq!(["old", "new"].map(|profile| refusal(host.dial(name(), world.beside(profile)))), [None; 2]);
    let intruder = hollow_server::net::Dial::new(&host.address().to_string(), name(), world.beside("old"));
    assert_eq!(refusal(intruder), Some(Reason::WrongPassword));
}

#[test]
fn a_log_that_nobody_reads_stops_neither_the_game_nor_the_server_from_stopping() {
    let world = World::default();
    let (_unread, log) = std::io::pipe().unwrap();
    let mut filler = log.try_clone().unwrap();
    std::thread::spawn(move || while filler.write_all(b"\n").is_ok() {});
    let mut server = world.serve_logging_to(log, &["--peaceful", "--speed", "4"]);

    world.join(&server, "Ada").fly(Pilot::along([Direction::North]));
    world.json(&["admin", "stop"]);

    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    let rest: Vec<Value> = std::iter::repeat_with(|| server.line()["event"].clone()).take(3).collect();
    assert_eq!(rest, [json!("certificate"), json!("stopped"), Value::Null]);
}
