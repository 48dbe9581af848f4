//! Sockets, file limits and signals, against the real program.
#![cfg(target_os = "linux")]

pub mod harness;

use std::{
    fs,
    io::BufReader,
    net::{TcpStream, UdpSocket},
    process::{Command, Stdio},
};

use harness::{Player, Server, World};
use hollow_shared::{brain::Pilot, world::Direction};

/// A command that runs `hollow-server` on this world, after the `shell` prefix. That ends with `exec` or a wrapper.
fn command_in_shell(shell: &str, world: &World, arguments: &[&str]) -> Command {
    let inner = world.command(arguments);
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{shell} \"$@\"")).arg("sh").arg(inner.get_program()).args(inner.get_args());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn serve_in_shell(shell: &str, world: &World) -> Server {
    let flags = ["serve", "--json", "--listen", "127.0.0.1:0", "--peaceful", "--speed", "4"];
    let mut child = command_in_shell(shell, world, &flags).spawn().unwrap();
    let mut server = Server { address: String::new(), out: BufReader::new(child.stdout.take().unwrap()), child };
    server.address = server.line()["address"].as_str().unwrap().into();
    server
}

fn send_sighup(pid: u32) {
    assert!(Command::new("sh").arg("-c").arg(format!("kill -HUP {pid}")).status().unwrap().success());
}

#[test]
fn replies_leave_from_the_address_that_was_dialled() {
    let has_ipv6 = UdpSocket::bind("[::1]:0").is_ok();
    for listen in ["0.0.0.0:0", "[::]:0"] {
        let world = World::default();
        let server = world.serve(&["--listen", listen]);
        let port = server.address.rsplit_once(':').unwrap().1;
        let ipv6 = (has_ipv6 && listen == "[::]:0").then_some("[::1]");

        for host in ["127.0.0.2", "127.0.0.1"].into_iter().chain(ipv6) {
            let mut dial = world.dial(&server, "Ada", "profile");
            dial.address = format!("{host}:{port}");
            assert_eq!(Player::join(dial).err(), None, "{host} on {listen}");
        }
    }
}

#[test]
fn idle_logins_under_a_low_file_limit_stop_neither_play_nor_the_admin() {
    let world = World::default();
    let server = serve_in_shell("ulimit -n 128; exec", &world);
    let mut ada = world.join(&server, "Ada");

    let _idle_streams: Vec<_> = (0..200).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    ada.fly(Pilot::along([Direction::North, Direction::North]));

    assert!(fs::read_dir(format!("/proc/{}/fd", server.child.id())).unwrap().count() <= 128 - 64);
    assert_eq!(world.json(&["admin", "players"])[0]["name"], "Ada");
}

#[test]
fn a_low_soft_file_limit_is_raised() {
    let world = World::default();
    let server = serve_in_shell("ulimit -S -n 128; ulimit -H -n 1024; exec", &world);

    let _idle_streams: Vec<_> = (0..130).map(|_| TcpStream::connect(&server.address).unwrap()).collect();

    assert_eq!(Player::join(world.dial(&server, "Ada", "profile")).err(), None);
}

#[test]
fn sighup_does_not_stop_a_server_with_or_without_nohup() {
    for shell in ["exec", "exec nohup"] {
        let world = World::default();
        let mut server = serve_in_shell(shell, &world);
        let mut ada = world.join(&server, "Ada");

        send_sighup(server.child.id());
        ada.fly(Pilot::along([Direction::North]));

        assert_eq!(world.json(&["admin", "players"])[0]["name"], "Ada", "{shell}");
        assert_eq!(server.signal("TERM"), Some(0));
    }
}

#[test]
fn sighup_stops_another_command_cleanly_unless_it_runs_under_nohup() {
    // `env` undoes a `nohup` that the tests themselves may run under.
    for (shell, rooms, status) in [("exec env --default-signal=HUP", "100000000", 1), ("exec nohup", "20000", 0)] {
        let world = World::default();
        let mut child = command_in_shell(shell, &world, &["pregen", "--rooms", rooms]).spawn().unwrap();
        while !world.path.join("server.toml").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }

        send_sighup(child.id());

        assert_eq!(child.wait().unwrap().code(), Some(status), "{shell}");
    }
}
