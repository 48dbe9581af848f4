//! The real `hollow-server` program on a temporary world, and real clients for it, all on loopback.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use hollow_server::net::{Dial, Failure, Session, SessionState, connection_config};
use hollow_shared::{
    brain::Pilot,
    combat::Input,
    protocol::{Notice, Request},
    replica::View,
};
use renet::RenetClient;
use serde_json::Value;
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(120);

/// A place for a world, with a name that is not ASCII.
pub struct World {
    /// The world's folder, which does not exist at first.
    pub path: PathBuf,
    temp: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    /// Its exit status.
    pub status: i32,
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
}

/// A running `serve`. Dropping it kills it.
pub struct Server {
    /// Where it listens.
    pub address: String,
    /// Its process.
    pub child: Child,
    /// The rest of its standard output.
    pub out: BufReader<ChildStdout>,
}

/// A real client.
pub struct Player {
    /// Its connection.
    pub session: Session,
    /// Who plays it. With none, the hero does as `held` says.
    pub pilot: Option<Pilot>,
    /// The keys that are held down while there is no pilot.
    pub held: Input,
    /// All that it has been told.
    pub notices: Vec<Notice>,
    end: RenetClient,
    updated: Instant,
}

impl Default for World {
    fn default() -> World {
        let temp = tempfile::tempdir().unwrap();
        World { path: temp.path().join("мой мир"), temp }
    }
}

impl World {
    /// A world of one room, with these settings.
    pub fn with_config(config: impl AsRef<[u8]>) -> World {
        let world = World::default();
        world.run(&["pregen", "--rooms", "1", "--seed", "42"]).ok();
        fs::write(world.path.join("server.toml"), config).unwrap();
        world
    }

    /// A path beside the world's folder.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.temp.path().join(name)
    }

    /// `hollow-server` with these arguments, on this world.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hollow-server"));
        command.args(arguments).arg("--world").arg(&self.path).stdin(Stdio::null());
        command
    }

    /// Runs a command to its end.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs a command under strace, which kills it as it enters the `nth` of these system calls. False if it ended first.
    #[cfg(unix)]
    pub fn run_and_kill_at(&self, arguments: &[&str], calls: &str, nth: usize) -> bool {
        use std::os::unix::process::ExitStatusExt;

        let command = self.command(arguments);
        let mut strace = Command::new("strace");
        strace.args(["-qq", "-e", &format!("trace={calls}"), "-e", &format!("inject={calls}:signal=KILL:when={nth}")]);
        strace.arg(command.get_program()).args(command.get_args()).stdout(Stdio::null()).stderr(Stdio::null());
        let status = strace.status().expect("this test needs strace");
        assert!(status.success() || status.signal() == Some(9), "{status}");
        !status.success()
    }

    /// Runs a command that must succeed, with `--json`.
    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        let ran = self.run(&[arguments, &["--json"]].concat()).ok();
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Serves it, on a free loopback port unless the flags name one.
    pub fn serve(&self, flags: &[&str]) -> Server {
        self.serve_logging_to(File::options().create(true).append(true).open(self.beside("log")).unwrap(), flags)
    }

    /// The same, with its standard error going there.
    pub fn serve_logging_to(&self, log: impl Into<Stdio>, flags: &[&str]) -> Server {
        let listen: &[&str] = if flags.contains(&"--listen") { &[] } else { &["--listen", "127.0.0.1:0"] };
        let mut command = self.command(&[&["serve", "--json"], listen, flags].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut server = Server { address: String::new(), out: BufReader::new(child.stdout.take().unwrap()), child };
        server.address = server.line()["address"].as_str().unwrap_or_else(|| panic!("{}", self.log())).into();
        server
    }

    /// What its servers have logged.
    pub fn log(&self) -> String {
        fs::read_to_string(self.beside("log")).unwrap()
    }

    /// How `name` logs in to a server from the profile of that name.
    pub fn dial(&self, server: &Server, name: &str, profile: &str) -> Dial {
        Dial::new(&server.address, name.parse().unwrap(), self.beside(profile))
    }

    /// A player who has joined from the usual profile.
    pub fn join(&self, server: &Server, name: &str) -> Player {
        Player::join(self.dial(server, name, "profile")).unwrap()
    }
}

impl Ran {
    /// Checks that it succeeded.
    #[track_caller]
    pub fn ok(self) -> Ran {
        assert_eq!(self.status, 0, "{self:?}");
        self
    }

    /// Checks that it failed with that status, and with one line that holds `cause`.
    #[track_caller]
    pub fn refused(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause) && self.err.lines().count() == 1, "{self:?}");
    }
}

impl Server {
    /// Its next line of results, or null at their end.
    pub fn line(&mut self) -> Value {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_default()
    }

    /// Sends it a signal such as `TERM`, and gives its exit status.
    pub fn signal(&mut self, signal: &str) -> Option<i32> {
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", self.child.id())).status().unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Player {
    /// Logs in, and waits until the hero is in a room.
    pub fn join(dial: Dial) -> Result<Player, Failure> {
        let (session, end) = (Session::open(dial), RenetClient::new(connection_config()));
        let mut player =
            Player { session, pilot: None, held: Input::default(), notices: Vec::new(), end, updated: Instant::now() };
        player.until("an answer", |player| *player.session.state() != SessionState::Connecting);
        match player.session.state().clone() {
            SessionState::Ended(failure) => Err(failure),
            _ => Ok(player),
        }
    }

    /// What it sees.
    pub fn view(&self) -> &View {
        self.session.replica().view().unwrap()
    }

    /// Asks something of the server.
    pub fn request(&mut self, request: Request) {
        self.session.replica_mut().request(request);
    }

    /// Plays one frame.
    pub fn frame(&mut self) {
        thread::sleep(Duration::from_millis(3));
        let elapsed = std::mem::replace(&mut self.updated, Instant::now()).elapsed();
        self.end.update(elapsed);
        let controls = |view: &View| self.pilot.as_mut().map(|pilot| pilot.input(view)).unwrap_or(self.held);
        self.notices.extend(self.session.update(&mut self.end, elapsed, controls));
        if let Some(request) = self.pilot.as_mut().and_then(Pilot::take_request) {
            self.request(request);
        }
    }

    /// Plays until something is so.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&Player) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed() < TIMEOUT, "timed out waiting for {what}: {:?}", self.session.state());
            self.frame();
        }
    }

    /// Lets a pilot play to the end of its journey.
    #[track_caller]
    pub fn fly(&mut self, pilot: Pilot) {
        self.pilot = Some(pilot);
        self.until("the journey's end", |player| player.pilot.as_ref().unwrap().is_finished());
    }

    /// Plays until the game is cut, and says why it was.
    #[track_caller]
    pub fn until_cut(&mut self) -> Failure {
        self.until("the game to be cut", |player| *player.session.state() != SessionState::Playing);
        match self.session.state() {
            SessionState::Ended(failure) | SessionState::Reconnecting(failure) => failure.clone(),
            state => panic!("{state:?}"),
        }
    }
}

/// Every file under a folder, with its bytes.
pub fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read =
        |path: PathBuf| if path.is_dir() { contents(&path) } else { vec![(path.clone(), fs::read(path).unwrap())] };
    paths.into_iter().flat_map(read).collect()
}
