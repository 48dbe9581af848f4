//! The real `hollow-server` program, run as a child process.

use std::{
    env::{consts::EXE_SUFFIX, current_exe},
    fs::File,
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::harness::fatal::Fatal;

/// The argument that makes this program act as `hollow-server`, for when it is installed alone.
pub const EMBEDDED: &str = "server";

/// A server that takes longer than this has hung.
const MAX_START: Duration = Duration::from_secs(600);
const MAX_STOP: Duration = Duration::from_secs(120);

/// `hollow-server`, pointed at one world.
#[derive(Clone, Debug)]
pub struct ServerCommand {
    /// None for the copy within this program.
    program: Option<PathBuf>,
    pub world: PathBuf,
}

/// A running `serve`. Dropping it kills it.
#[derive(Debug)]
pub struct ServerProcess {
    pub address: SocketAddr,
    child: Child,
    cli: ServerCommand,
}

impl ServerCommand {
    /// Uses `program`, or else the `hollow-server` beside this program, or else the copy within it.
    pub fn new(program: Option<PathBuf>, world: PathBuf) -> ServerCommand {
        let beside = current_exe().map(|own| own.with_file_name(format!("hollow-server{EXE_SUFFIX}")));
        ServerCommand { program: program.or(beside.ok().filter(|path| path.is_file())), world }
    }

    /// The command for these arguments, with `--json` and the world.
    pub fn command(&self, arguments: &[&str]) -> Result<Command> {
        let mut command = Command::new(self.program.clone().map_or_else(current_exe, Ok)?);
        command.args(self.program.is_none().then_some(EMBEDDED));
        // The settings of a real server, such as its webhooks or its folder of backups, must not reach a test.
        for (name, _) in std::env::vars_os().filter(|variable| variable.0.to_string_lossy().starts_with("HOLLOW_")) {
            command.env_remove(name);
        }
        command.arg("--json").arg("--world").arg(&self.world).args(arguments).stdin(Stdio::null());
        Ok(command)
    }

    /// Runs a command that must succeed, and gives its results.
    pub fn run(&self, arguments: &[&str]) -> Result<Vec<Value>> {
        let output = self.command(arguments)?.output().context("cannot run hollow-server")?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`hollow-server {}` failed: {}", arguments.join(" "), last_line(&said));
        output.stdout.lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
    }

    /// The first line of its `--version`. It refuses a program that cannot be run, or is not a server.
    pub fn version(&self) -> Result<String> {
        let mut command = self.command(&["--version"])?;
        let program = command.get_program().display().to_string();
        let ended = command.output().map_err(|cause| Fatal::usage(format!("cannot run {program}: {cause}")))?;
        let said = String::from_utf8_lossy(&ended.stdout);
        let version = said.lines().next().filter(|line| line.starts_with("hollow-server "));
        let version =
            version.ok_or_else(|| Fatal::usage(format!("{program} is not hollow-server, by its --version")))?;
        Ok(format!("{version} ({program})"))
    }

    /// A number from `admin status`.
    pub fn status(&self, field: &str) -> Result<u64> {
        let status = self.run(&["admin", "status"])?;
        status.first().and_then(|status| status[field].as_u64()).with_context(|| format!("the status has no {field}"))
    }

    /// Starts `serve` with these flags, and waits until it listens. Its log is appended to `log`.
    pub fn serve(&self, flags: &[&str], log: &Path) -> Result<ServerProcess> {
        let log_file = File::options().create(true).append(true).open(log)?;
        let mut command = self.command(&["serve"])?;
        command.args(flags).stdout(Stdio::piped()).stderr(log_file);
        let mut child = command.spawn().context("cannot run hollow-server")?;
        let (said, (sender, line)) = (child.stdout.take().context("no pipe to the server")?, mpsc::channel());
        thread::spawn(move || {
            sender.send(BufReader::new(said).lines().next().and_then(Result::ok).unwrap_or_default())
        });
        let Ok(first) = line.recv_timeout(MAX_START) else {
            child.kill().and_then(|()| child.wait())?;
            bail!("the server was not listening after {} s", MAX_START.as_secs());
        };
        let address =
            serde_json::from_str::<Value>(&first).ok().and_then(|line| line["address"].as_str()?.parse().ok());
        let Some(address) = address else {
            let status = child.wait()?.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1);
            return Err(Fatal { status, reason: last_line(&std::fs::read_to_string(log)?).into() }.into());
        };
        Ok(ServerProcess { address, child, cli: self.clone() })
    }
}

impl ServerProcess {
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Has it save and stop, as an admin would.
    pub fn stop(self) -> Result<()> {
        let asked = self.cli.run(&["admin", "stop"]);
        // Ctrl-C reaches the server as well, and then it is already on its way out.
        if asked.is_err() && !hollow_server::stop_on_signal().load(std::sync::atomic::Ordering::Relaxed) {
            return asked.map(drop);
        }
        self.wait_for_exit()
    }

    /// Waits until a server that has been told to stop has done so, cleanly.
    pub fn wait_for_exit(mut self) -> Result<()> {
        let asked_at = Instant::now();
        while self.child.try_wait()?.is_none() {
            ensure!(asked_at.elapsed() < MAX_STOP, "the server had not stopped after {} s", MAX_STOP.as_secs());
            thread::sleep(Duration::from_millis(5));
        }
        let status = self.child.wait()?;
        ensure!(status.success(), "the server ended with {status}");
        Ok(())
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn last_line(text: &str) -> &str {
    text.lines().next_back().unwrap_or("it gave no reason").trim_start_matches("error: ")
}
