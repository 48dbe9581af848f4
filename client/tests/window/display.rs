//! Runs the real game on a virtual display, and drives it with real key and mouse events.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::Receiver;
use serde_json::Value;
use tempfile::TempDir;

/// How long anything may take on a slow, busy machine that draws in software.
pub const TIMEOUT: Duration = Duration::from_secs(240);

/// Software rendering uses every core, so only one test runs at a time.
static DISPLAY_LOCK: Mutex<()> = Mutex::new(());

/// A child process that is killed when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server of the test's own, and a folder for its files.
pub struct VirtualDisplay {
    display: String,
    folder: TempDir,
    _server: Process,
    _lock: MutexGuard<'static, ()>,
}

impl VirtualDisplay {
    pub fn new() -> VirtualDisplay {
        let lock = DISPLAY_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        VirtualDisplay {
            display: format!(":{}", number.trim()),
            folder: tempfile::tempdir().unwrap(),
            _server: server,
            _lock: lock,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The game, run from a folder that holds none of its files.
    pub fn command(&self, flags: &[&str]) -> Command {
        let mut game = Command::new(env!("CARGO_BIN_EXE_hollow-spiral"));
        game.current_dir(self.folder.path()).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").args(flags);
        for (flag, usual) in [("--profile", "profile"), ("--lang", "en"), ("--size", "844x390"), ("--quality", "low")] {
            if !flags.contains(&flag) {
                game.args([flag, usual]);
            }
        }
        game
    }

    /// Runs the game until it exits by itself.
    pub fn run(&self, game: &mut Command) -> Output {
        let mut game = Process(game.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let mut pipe = game.0.stderr.take().unwrap();
        let (done, ended) = crossbeam_channel::bounded(1);
        thread::spawn(move || {
            let mut stderr = Vec::new();
            let _ = pipe.read_to_end(&mut stderr);
            let _ = done.send(stderr);
        });
        let stderr = ended.recv_timeout(TIMEOUT).expect("the game exits");
        let mut stdout = Vec::new();
        game.0.stdout.take().unwrap().read_to_end(&mut stdout).unwrap();
        Output { status: game.0.wait().unwrap(), stdout, stderr }
    }

    pub fn start(&self, flags: &[&str]) -> Game<'_> {
        let mut process = Process(self.command(flags).arg("--trace").stdout(Stdio::piped()).spawn().unwrap());
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let (seen, frames) = crossbeam_channel::unbounded();
        thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| seen.send(serde_json::from_str(&line).unwrap()).ok())
        });
        Game { display: self, process, frames, frame: Value::Null }
    }

    pub fn xdotool(&self, words: &[impl AsRef<OsStr>]) -> String {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.display).args(words).output().expect("xdotool is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

/// The running game, and the latest frame that it described.
pub struct Game<'a> {
    display: &'a VirtualDisplay,
    process: Process,
    frames: Receiver<Value>,
    pub frame: Value,
}

impl Game<'_> {
    /// Waits for a frame drawn after this call.
    pub fn next_frame(&mut self) -> &Value {
        self.frames.try_iter().count();
        self.frame = self.frames.recv_timeout(TIMEOUT).expect("the game is still drawing");
        &self.frame
    }

    pub fn wait(&mut self, what: &str, holds: impl Fn(&Value) -> bool) {
        let start = Instant::now();
        while !holds(self.next_frame()) {
            assert!(start.elapsed() < TIMEOUT, "never saw {what}; the last frame was {}", self.frame);
        }
    }

    pub fn wait_for_page(&mut self, page: &str) {
        self.wait(page, |frame| {
            frame["page"].as_str().is_some_and(|open| open.starts_with(page)) && frame["focus"] != ""
        });
    }

    pub fn wait_for_text(&mut self, text: &str) {
        self.wait(text, |frame| shows(frame, text));
    }

    pub fn wait_for_play(&mut self) {
        self.wait("play", |frame| frame["screen"] == "Playing" && frame["page"].is_null());
    }

    /// Gives the window the keyboard, as a window manager would.
    pub fn focus(&mut self) {
        self.wait("the first screen", |frame| frame["screen"] != "Loading");
        let window = self.display.xdotool(&["search", "--sync", "--pid", &self.process.0.id().to_string()]);
        self.display.xdotool(&[
            "windowmove",
            &window,
            "0",
            "0",
            "windowraise",
            &window,
            "windowfocus",
            "--sync",
            &window,
        ]);
        self.wait("the focus", |frame| frame["focused"] == true);
    }

    pub fn press(&self, key: &str) {
        self.display.xdotool(&["key", key]);
    }

    pub fn write(&self, text: &str) {
        self.display.xdotool(&["type", "--", text]);
    }

    pub fn click(&mut self, button: &str) {
        self.wait(button, |frame| frame["buttons"][button].is_array());
        let [x, y] = point(&self.frame["buttons"][button]).map(|part| (part as i32).to_string());
        self.display.xdotool(&["mousemove", &x, &y, "click", "1"]);
    }

    /// Sends SIGTERM, and gives the exit status.
    pub fn terminate(&mut self) -> Option<i32> {
        assert!(Command::new("sh").args(["-c", &format!("kill {}", self.process.0.id())]).status().unwrap().success());
        self.exit_status()
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        let start = Instant::now();
        while self.frames.recv_timeout(TIMEOUT).is_ok() {
            assert!(start.elapsed() < TIMEOUT, "the game did not exit");
        }
        self.process.0.wait().unwrap().code()
    }
}

pub fn shows(frame: &Value, text: &str) -> bool {
    frame["texts"]
        .as_array()
        .into_iter()
        .flatten()
        .any(|shown| shown.as_str().is_some_and(|shown| shown.contains(text)))
}

pub fn point(pair: &Value) -> [f64; 2] {
    [0, 1].map(|index| pair[index].as_f64().unwrap())
}

/// A PNG's size, and the share of its pixels that are warm and bright, as torchlight and gold are.
pub fn measure_png(file: &Path) -> ([u32; 2], f32) {
    let picture = image::open(file).unwrap().to_rgb8();
    let warm =
        picture.pixels().filter(|pixel| pixel[0] > 110 && u16::from(pixel[0]) > u16::from(pixel[2]) + 40).count();
    (picture.dimensions().into(), warm as f32 / picture.pixels().len() as f32)
}
