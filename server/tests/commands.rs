//! `serve`, `pregen`, `export` and `config`, as an admin runs them.

pub mod harness;

use std::{fs, net::TcpListener, process::Stdio};

use harness::{World, contents};
use hollow_shared::{brain::Pilot, world::Direction};
use serde_json::json;

#[test]
fn pregen_grows_a_world_nearest_first_and_the_same_in_steps_as_at_once() {
    let stepwise = World::default();
    let at_once = World::default();
    stepwise.json(&["pregen", "--rooms", "5", "--seed", "9"]);
    let second = stepwise.json(&["pregen", "--rooms", "25"]);
    at_once.json(&["pregen", "--rooms", "25", "--seed", "9"]);

    let rooms = &stepwise.json(&["export"])[1..];

    assert_eq!((&second[0]["rooms"], &second[0]["created"]), (&json!(25), &json!(20)));
    assert_eq!(rooms, &at_once.json(&["export"])[1..]);
    let at_depth = |depth: u32| rooms.iter().filter(|room| room["depth"] == depth).count();
    assert_eq!([0, 1, 2].map(at_depth), [1, 6, 18]);
}

#[test]
fn export_changes_nothing_and_a_closed_pipe_is_no_error() {
    let world = World::default();
    world.json(&["pregen", "--rooms", "900"]);
    let before = contents(&world.path);

    let mut export = world.command(&["export"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(export.stdout.take());
    let ended = export.wait_with_output().unwrap();

    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    assert!(contents(&world.path) == before);
}

#[test]
fn bad_flags_and_a_taken_port_get_one_line_and_make_no_world() {
    let world = World::default();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();

    world.run(&["serve", "--speed", "0"]).refused(2, "--speed");
    world.run(&["serve", "--listen", "nowhere"]).refused(2, "--listen");
    world.run(&["pregen", "--room", "5"]).refused(2, "--rooms");
    world.run(&["serve", "--listen", &taken.local_addr().unwrap().to_string()]).refused(2, "in use");
    world.run(&["export"]).refused(3, "no world");
    world.run(&["admin", "status"]).refused(1, "no server is running");

    assert!(!world.path.exists());
}

#[test]
fn a_folder_that_holds_something_else_is_left_alone() {
    let world = World::default();
    fs::create_dir(&world.path).unwrap();
    fs::write(world.path.join("thesis.txt"), "years of work").unwrap();
    let before = contents(&world.path);

    world.run(&["serve", "--listen", "127.0.0.1:0"]).refused(3, "not a world");
    world.run(&["pregen", "--rooms", "5"]).refused(3, "not a world");

    assert_eq!(contents(&world.path), before);
}

#[test]
fn a_world_in_use_or_of_another_seed_is_refused() {
    let world = World::default();
    let server = world.serve(&["--seed", "1"]);

    world.run(&["serve", "--listen", &server.address]).refused(3, "in use by another program");
    world.run(&["pregen", "--rooms", "5"]).refused(3, "in use by another program");
    drop(server);
    world.run(&["pregen", "--rooms", "5", "--seed", "2"]).refused(2, "already has seed 1");
}

#[cfg(unix)]
#[test]
fn a_world_is_free_as_soon_as_admin_stop_returns() {
    let world = World::default();
    let _server = world.serve(&[]);
    assert_eq!(world.run(&["admin", "players"]).ok().out, "Nobody is playing.\n");
    assert!(world.json(&["admin", "players"]).is_empty());

    world.run(&["admin", "stop"]).ok();

    world.run(&["migrate"]).ok();
}

#[cfg(target_os = "linux")]
#[test]
fn admin_stop_is_answered_however_slow_the_answer_is_to_leave() {
    let world = World::default();
    let serve = world.command(&["serve", "--listen", "127.0.0.1:0"]);
    let mut strace = std::process::Command::new("strace");
    strace.args(["-f", "-qq", "-o", "/dev/null", "-e", "trace=sendto", "-e", "inject=sendto:delay_enter=500000"]);
    let mut server = strace.arg(serve.get_program()).args(serve.get_args()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(server.stdout.as_mut().unwrap(), &mut [0]).unwrap();

    let stopped = world.run(&["admin", "stop"]);

    assert_eq!((server.wait().unwrap().code(), stopped.status), (Some(0), 0), "{stopped:?}");
}

#[test]
fn a_signal_saves_the_heroes_and_then_exits() {
    for signal in ["INT", "TERM"] {
        let world = World::default();
        let mut server = world.serve(&["--peaceful", "--speed", "4"]);
        let mut ada = world.join(&server, "Ada");
        ada.fly(Pilot::along([Direction::West]));

        assert_eq!(server.signal(signal), Some(0));

        let export = world.json(&["export"]);
        assert_eq!(export.iter().find(|line| line["type"] == "player").unwrap()["cell"], json!([-1, 0, 0]));
    }
}

#[test]
fn a_config_reads_the_same_however_an_editor_saved_it() {
    let clean = "name = \"Угли\"\nmotd = \"\"\"one\ntwo\"\"\"\nmax_players = 7\n";
    let windows = format!("\u{feff}\r\n{}\r\n\r\n", clean.replace('\n', "  \r\n").replace("one  ", "one"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = World::with_config(clean).json(&["config"]);

    assert_eq!((&expected[0]["name"], &expected[0]["max_players"]), (&json!("Угли"), &json!(7)));
    for saved in [windows.into_bytes(), utf16, clean.trim_end().replace('\n', "\r").into_bytes()] {
        assert_eq!(World::with_config(saved).json(&["config"]), expected);
    }
    for latin_1 in [&b"name = 'caf\xe9'"[..], b"\xef\xbb\xbfname = 'caf\xe9'"] {
        World::with_config(latin_1).run(&["config"]).refused(2, "save it as UTF-8");
    }
}

#[test]
fn a_mistyped_key_stops_the_server_with_its_line_and_the_nearest_key() {
    let world = World::with_config("name = 'x'\r\n\r\npasword = 'hunter2'\r\n");

    for command in [&["config"][..], &["serve", "--listen", "127.0.0.1:0"]] {
        world.run(command).refused(2, "line 3: unknown key `pasword`; the nearest is `password`");
    }
}

#[test]
fn a_config_that_is_huge_or_deeply_nested_is_refused() {
    World::with_config("#".repeat(2 << 20)).run(&["config"]).refused(2, "limit of 1 MiB");
    World::with_config(format!("name = {}", "[".repeat(100_000))).run(&["config"]).refused(2, "line 1");
}

#[test]
fn saga_repeats_for_a_seed_in_either_language_and_makes_no_world() {
    let world = World::default();
    let chronicle = |language| world.run(&["saga", "--seed", "5", "--lang", language]).ok().out;

    let results = world.json(&["saga", "--seed", "5", "--runs", "2"]);

    assert_eq!(
        (&results[0]["overlord"], &results[1]["overlord"]),
        (&json!("Vorthak the Eternal"), &json!("Nyx of the Veil"))
    );
    assert!(results.iter().all(|result| result["winner"] == "heroes" || result["waves"] == 12), "{results:?}");
    let english = chronicle("en");
    assert!(
        ["[VORTHAK]", "[HEROES]", "[CHRONICLE]"].iter().all(|tag| english.contains(tag)) && !english.contains('\x1b')
    );
    assert_eq!(chronicle("en"), english);
    assert!(chronicle("ru") != english && chronicle("ru").lines().count() == english.lines().count());
    assert!(!world.path.exists());
}

#[cfg(unix)]
#[test]
fn another_users_world_is_not_changed() {
    let world = World::with_config("");
    let archive = world.beside("w.tar.gz").display().to_string();
    let manifest = world.path.join("world.toml");
    world.run(&["backup", &archive]).ok();
    let mut commands = vec![vec!["restore", &archive, "--replace"]];
    // Only root can change a file's owner. Other users borrow a file of root's, and then only `restore` can be tested.
    if std::os::unix::fs::chown(&manifest, Some(65534), None).is_ok() {
        world.run(&["check"]).ok();
        commands.extend([vec!["repair"], vec!["pregen", "--rooms", "9"], vec!["serve", "--listen", "127.0.0.1:0"]]);
    } else {
        fs::remove_file(&manifest).and_then(|()| std::os::unix::fs::symlink("/bin/sh", &manifest)).unwrap();
    }
    let before = contents(&world.path);

    commands.iter().for_each(|command| world.run(command).refused(3, "belongs to another user"));

    assert!(contents(&world.path) == before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_service_manager_is_told_once_the_server_takes_orders() {
    let world = World::default();
    let manager = std::os::unix::net::UnixDatagram::bind(world.beside("notify")).unwrap();
    manager.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
    let mut serve = world.command(&["serve", "--listen", "127.0.0.1:0"]);
    let mut server = serve.env("NOTIFY_SOCKET", world.beside("notify")).stdout(Stdio::null()).spawn().unwrap();

    let mut message = [0; 8];
    let heard = manager.recv(&mut message);
    let stopped = world.run(&["admin", "stop"]);

    server.wait().unwrap();
    assert_eq!((heard.ok(), &message, stopped.status), (Some(8), b"READY=1\n", 0));
}
