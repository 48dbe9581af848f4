//! Where a command's bots play: a server of its own, or one that is already running.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::value_parser;
use hollow_server::net::Dial;
use hollow_shared::{Name, brain::Pilot};
use tempfile::TempDir;

use crate::harness::{
    bot::Bot,
    copy::copy_any_world,
    event_log::EventLog,
    fatal::Fatal,
    login::{BotLogin, Transport},
    process::{ServerCommand, ServerProcess},
    relay::Relay,
};

/// The flags that say where to play.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Where to play")]
pub struct Setup {
    /// Join this server, in place of starting one
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["seed", "peaceful", "speed"])]
    pub connect: Option<String>,
    /// Serve this world, in place of a temporary one; with --connect, the folder of that server's world
    #[arg(long, value_name = "DIR")]
    pub world: Option<PathBuf>,
    /// The seed of a new world
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Turn fights off
    #[arg(long)]
    pub peaceful: bool,
    /// Run the clock N times faster [default: 1 for bot and swarm, 8 for scenarios]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    pub speed: Option<u32>,
    /// How the bots connect
    #[arg(long, value_enum, default_value_t)]
    pub transport: Transport,
    /// The folder for the bots' keys and pinned certificates [default: one in your data folder, or a temporary one with a temporary world]
    #[arg(long, value_name = "DIR")]
    pub profile: Option<PathBuf>,
    /// A file whose first line is the server's password
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<PathBuf>,
    /// Accept a changed certificate that has this fingerprint
    #[arg(long, value_name = "FINGERPRINT")]
    pub trust: Option<String>,
    /// Where a failure keeps its world and logs [default: the temporary folder]
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
    /// The hollow-server program to run [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    pub server: Option<PathBuf>,
}

pub struct TestServer {
    pub setup: Setup,
    /// The address that bots dial.
    pub address: String,
    pub events: EventLog,
    /// Whether its own server records the fights of a temporary world.
    pub records_fights: bool,
    /// Declared before the folder, so that it is gone before the folder is removed.
    server: Option<ServerProcess>,
    /// Holds the log, and the world unless one was named.
    scratch: TempDir,
    /// Whether the world in that folder was brought from elsewhere.
    is_copied_world: bool,
}

impl TestServer {
    /// Makes the temporary folder. No process is started yet.
    pub fn new(mut setup: Setup) -> Result<TestServer> {
        let parent = setup.report.clone().unwrap_or_else(std::env::temp_dir);
        let scratch = fs::create_dir_all(&parent).and_then(|()| TempDir::with_prefix_in("hollow-qa-", &parent));
        let scratch =
            scratch.map_err(|cause| Fatal::usage(format!("cannot write in {}: {cause}", parent.display())))?;
        if setup.connect.is_none() && setup.world.is_none() {
            setup.seed.get_or_insert_with(|| random().into());
        }
        Ok(TestServer {
            address: setup.connect.clone().unwrap_or_default(),
            setup,
            events: EventLog::default(),
            records_fights: false,
            server: None,
            scratch,
            is_copied_world: false,
        })
    }

    /// Notes that a copy of some world takes the place of the temporary one.
    pub fn use_copied_world(&mut self) {
        self.is_copied_world = true;
    }

    /// Puts a copy of a world's folder, a backup or an export in the place of the temporary world.
    pub fn use_copy_of(&mut self, original: &Path) -> Result<()> {
        self.use_copied_world();
        copy_any_world(&ServerCommand::new(self.setup.server.clone(), original.into()), &self.cli()?.world)
    }

    /// Whether this program starts and stops the server. False with `--connect`.
    pub fn is_own(&self) -> bool {
        self.setup.connect.is_none()
    }

    /// A path for a file that is kept if the scenario fails.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// `hollow-server`, pointed at the world.
    pub fn cli(&self) -> Result<ServerCommand> {
        let world = self.setup.world.clone().or_else(|| self.is_own().then(|| self.scratch("world")));
        let world =
            world.ok_or_else(|| Fatal::usage("with --connect, this also needs the server's folder as --world"))?;
        Ok(ServerCommand::new(self.setup.server.clone(), world))
    }

    /// Starts its own server, on the same port as before if it has run before.
    pub fn start(&mut self) -> Result<()> {
        self.start_with(&[])
    }

    /// The same, with more of `serve`'s flags.
    pub fn start_with(&mut self, more: &[&str]) -> Result<()> {
        if !self.is_own() || self.server.is_some() {
            return Ok(());
        }
        let (seed, speed) = (self.setup.seed.map(|seed| seed.to_string()), self.setup.speed.unwrap_or(1).to_string());
        let listen = if self.address.is_empty() { "127.0.0.1:0" } else { &self.address };
        let mut flags = [&["--listen", listen, "--speed", &speed], more].concat();
        flags.extend(seed.iter().filter(|_| !self.is_copied_world).flat_map(|seed| ["--seed", seed]));
        flags.extend(self.setup.peaceful.then_some("--peaceful"));
        flags.extend(
            (self.records_fights && self.setup.world.is_none() && !more.contains(&"--record")).then_some("--record"),
        );
        let server = self.cli()?.serve(&flags, &self.scratch("server.log"))?;
        self.address = self.server.insert(server).address.to_string();
        self.note("started");
        Ok(())
    }

    /// The process of its own server.
    pub fn pid(&self) -> Result<u32> {
        self.server.as_ref().map(ServerProcess::pid).context("the server is not running")
    }

    /// Has its own server save and stop.
    pub fn stop(&mut self) -> Result<()> {
        self.note("stopped");
        self.server.take().map_or(Ok(()), ServerProcess::stop)
    }

    /// Waits for its own server to end by itself, as at the end of a countdown.
    pub fn wait_for_exit(&mut self) -> Result<()> {
        self.server.take().map_or(Ok(()), ServerProcess::wait_for_exit)
    }

    /// Kills its own server outright, as `kill -9` does.
    pub fn kill(&mut self) {
        self.note("killed");
        self.server = None;
    }

    fn note(&self, event: &'static str) {
        if self.server.is_some() {
            self.events.add(event, None, format!("was {event}"), serde_json::Value::Null);
        }
    }

    /// How a bot of that name logs in here.
    pub fn dial(&self, name: Name) -> Result<BotLogin> {
        // If the world is kept, the hero's key must be kept too.
        let lasting = directories::ProjectDirs::from("", "", "hollow-spiral").filter(|_| self.is_persistent());
        let usual = lasting.map_or_else(|| self.scratch("profile"), |folders| folders.data_dir().join("qa-profile"));
        let mut dial = Dial::new(&self.address, name, self.setup.profile.clone().unwrap_or(usual));
        (dial.local, dial.trust) = (self.is_own(), self.setup.trust.clone());
        if let Some(file) = &self.setup.password_file {
            dial.read_password(file).map_err(Fatal::from)?;
        }
        Ok(BotLogin { dial, transport: self.setup.transport, events: self.events.clone() })
    }

    /// Makes bots that dial a relay's port in place of the server's.
    pub fn through<T>(&mut self, relay: &Relay, make: impl FnOnce(&TestServer) -> T) -> T {
        let direct = std::mem::replace(&mut self.address, relay.address.to_string());
        let made = make(self);
        self.address = direct;
        made
    }

    /// Whether others may have played in the world before.
    pub fn may_have_players(&self) -> bool {
        self.is_persistent() || self.is_copied_world
    }

    /// Whether the world outlives this command.
    fn is_persistent(&self) -> bool {
        self.setup.world.is_some() || !self.is_own()
    }

    /// A bot with a hero who is new to the world.
    pub fn new_bot(&self, role: &str, pilot: Option<Pilot>) -> Result<Bot> {
        let name = if self.may_have_players() { format!("{role}-{:06x}", random() >> 8) } else { role.into() };
        Ok(Bot::new(self.dial(name.parse().context("a bot's name")?)?, pilot))
    }

    /// Stops its own server, leaves the world and the log on disk, and says where.
    pub fn keep(mut self) -> PathBuf {
        self.stop().ok();
        self.scratch.keep()
    }
}

pub fn random() -> u32 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(()) as u32
}
