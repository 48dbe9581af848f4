//! Every refusal and disconnect, from a real server process to a real bot process.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// A running program that prints JSON Lines. Dropping it kills it.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(arguments: &[&str]) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hollow-qa"));
        let mut child =
            command.args(arguments).arg("--json").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        Running(child, out)
    }

    #[track_caller]
    fn event(&mut self, wanted: &str) -> Value {
        let mut lines = (&mut self.1).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        lines.find(|line| line["event"] == wanted).unwrap_or_else(|| panic!("it ended with no {wanted} event"))
    }

    /// Checks that it ends with that event, those words and status 1. Gives the whole reason.
    #[track_caller]
    fn ends(mut self, event: &str, words: &str) -> String {
        let reason = self.event(event)["reason"].as_str().unwrap().to_owned();
        assert!(reason.contains(words), "{reason}");
        assert_eq!(self.0.wait().unwrap().code(), Some(1));
        reason
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Hosted {
    server: Option<Running>,
    address: String,
    temp: TempDir,
}

impl Hosted {
    fn new(config: &str) -> Hosted {
        let mut hosted = Hosted { server: None, address: "127.0.0.1:0".into(), temp: tempfile::tempdir().unwrap() };
        hosted.tool(&["pregen", "--rooms", "1"]).0.wait().unwrap();
        fs::write(hosted.path("world/server.toml"), config).unwrap();
        hosted.serve();
        hosted
    }

    fn serve(&mut self) {
        self.server = None;
        let mut server = self.tool(&["serve", "--listen", &self.address]);
        self.address = server.event("listening")["address"].as_str().unwrap().into();
        self.server = Some(server);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.temp.path().join(name)
    }

    fn tool(&self, arguments: &[&str]) -> Running {
        Running::start(&[&["server", "--world", self.path("world").to_str().unwrap()], arguments].concat())
    }

    fn admin(&self, order: &[&str]) {
        assert!(self.tool(&[&["admin"], order].concat()).0.wait().unwrap().success());
    }

    fn bot(&self, name: &str, profile: &str, flags: &[&str]) -> Running {
        let profile = self.path(profile);
        let usual = ["bot", "--connect", &self.address, "--name", name, "--profile", profile.to_str().unwrap()];
        Running::start(&[&usual, flags].concat())
    }

    fn resident(&self, name: &str) -> Running {
        let mut bot = self.bot(name, "home", &["--stay", "--reconnect", "0"]);
        bot.event("joined");
        bot
    }
}

#[test]
fn a_wrong_password_is_refused_and_the_right_one_is_read_from_a_file_as_notepad_saves_it() {
    let hosted = Hosted::new("password = 'сезам, open'");
    let (wrong, right) = (hosted.path("wrong"), hosted.path("пароль.txt"));
    fs::write(&wrong, "sesame").unwrap();
    fs::write(&right, "\u{feff}\r\nсезам, open\r\n\r\n").unwrap();

    hosted.bot("Ada", "home", &[]).ends("refused", "wrong password");
    hosted.bot("Ada", "home", &["--password-file", wrong.to_str().unwrap()]).ends("refused", "wrong password");
    hosted.bot("Ada", "home", &["--password-file", right.to_str().unwrap()]).event("joined");
}

#[test]
fn a_taken_name_a_full_server_and_a_second_login_each_say_so() {
    let hosted = Hosted::new("max_players = 1");
    let ada = hosted.resident("Ada");

    hosted.bot("Ada", "elsewhere", &[]).ends("refused", "name is taken");
    hosted.bot("Bram", "home", &[]).ends("refused", "full");
    let _again = hosted.resident("Ada");
    ada.ends("disconnected", "logged in from somewhere else");
}

#[test]
fn a_client_of_another_version_is_told_which_side_to_upgrade() {
    let hosted = Hosted::new("");

    hosted.bot("Ada", "home", &["--protocol", "0"]).ends("refused", "too old");
    hosted.bot("Ada", "home", &["--protocol", "999"]).ends("refused", "newer than the server");
}

#[test]
fn a_kick_a_ban_and_a_shutdown_each_say_so() {
    let hosted = Hosted::new("");
    let [ada, bram, cleo] = ["Ada", "Bram", "Cleo"].map(|name| hosted.resident(name));

    hosted.admin(&["kick", "Ada"]);
    ada.ends("disconnected", "kicked");
    hosted.admin(&["ban", "Bram"]);
    bram.ends("disconnected", "banned");
    hosted.bot("Bram", "home", &[]).ends("refused", "banned");
    hosted.bot("Ada", "home", &[]).event("joined");
    hosted.admin(&["stop"]);
    cleo.ends("disconnected", "shutting down");
}

#[test]
fn a_changed_certificate_shows_both_fingerprints_and_only_the_new_one_can_be_trusted() {
    let mut hosted = Hosted::new("");
    let fingerprint = |hosted: &mut Hosted| {
        hosted.server.as_mut().unwrap().event("certificate")["fingerprint"].as_str().unwrap().to_owned()
    };
    let old = fingerprint(&mut hosted);
    drop(hosted.resident("Ada"));
    fs::remove_file(hosted.path("world/identity.pem")).unwrap();
    hosted.serve();
    let new = fingerprint(&mut hosted);

    hosted.bot("Ada", "home", &[]).ends("refused", &format!("changed from {old} to {new}"));
    hosted.bot("Ada", "home", &["--trust", &old]).ends("refused", "certificate changed");
    hosted.bot("Ada", "home", &["--trust", &new]).event("joined");
    hosted.bot("Ada", "home", &[]).event("joined");
}

#[test]
fn a_killed_server_is_noticed_and_a_staying_bot_comes_back_when_it_does() {
    let mut hosted = Hosted::new("");
    let mut ada = hosted.bot("Ada", "home", &["--stay", "--reconnect", "120"]);
    ada.event("joined");

    hosted.server = None;
    assert!(ada.event("disconnected")["reason"].as_str().unwrap().contains("lost"));
    hosted.bot("Bram", "home", &[]).ends("refused", "no server answers");
    hosted.serve();

    ada.event("joined");
}

#[test]
fn a_route_into_a_wall_fails_and_names_the_room() {
    let route = ["bot", "--peaceful", "--speed", "16", "--seed", "42", "--route=+x,+y,+y,+y,+y,+y,+y,+y,+y"];

    let ran = Command::new(env!("CARGO_BIN_EXE_hollow-qa")).args(route).output().unwrap();

    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8(ran.stderr).unwrap().contains("has no exit +y"));
}
