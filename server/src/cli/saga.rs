//! The `saga` command: plays the Citadel's sagas in the terminal.

use std::{
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use clap::value_parser;
use hollow_common::Error;
use hollow_shared::{
    Seed, TICKS_PER_SECOND,
    saga::{Entry, Language, Record, Saga},
};
use hollow_store::Manifest;
use serde_json::json;

use super::Context;

/// Play sagas of the Citadel, with no world and no window
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hollow-server saga
  hollow-server saga --seed 1 --runs 200 --json

In a terminal the chronicle is in colour, at the game's pace, and goes on for ever. Otherwise one saga runs at full speed.")]
pub(super) struct Args {
    /// The seed, which with a world's seed gives that world's sagas [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many sagas, one after another
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// In a terminal, run N times faster than the game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    speed: u32,
    /// The chronicle's language [default: the system's]
    #[arg(long, value_parser = ["en", "ru"])]
    lang: Option<String>,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        match self.play(context.output.is_json(), &mut io::stdout().lock()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::failed(format!("cannot write: {cause}")))
            }
            _ => Ok(()),
        }
    }

    fn play(self, json: bool, out: &mut (impl Write + IsTerminal)) -> io::Result<()> {
        let seed = Manifest::new(self.seed.map(Seed)).seed;
        let live = !json && out.is_terminal();
        let setting = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = self.lang.or_else(|| ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(setting));
        let language = locale.and_then(|name| Language::of(&name)).unwrap_or_default();
        let coloured = setting("NO_COLOR").is_none();
        for number in 1..=self.runs.unwrap_or(if live { u64::MAX } else { 1 }) {
            let mut saga = Saga::new(seed, number);
            let mut ticks = 0;
            while !saga.is_over() {
                saga.step();
                for line in
                    saga.said().iter().filter(|_| !json).filter_map(|entry| line(entry, language, live && coloured))
                {
                    writeln!(out, "{line}")?;
                }
                ticks += 1;
                if live && ticks % TICKS_PER_SECOND == 0 {
                    thread::sleep(Duration::from_secs(1) / self.speed);
                }
            }
            match saga.ending() {
                Some(record) if json => writeln!(out, "{}", result(seed, record))?,
                _ => writeln!(out)?,
            }
            out.flush()?;
        }
        Ok(())
    }
}

fn line(entry: &Entry, language: Language, coloured: bool) -> Option<String> {
    let text = entry.text(language)?;
    let tag = entry.speaker.tag(language);
    let [red, green, blue] = entry.speaker.colour();
    let clock = format!("{:02}:{:02}", entry.second / 60, entry.second % 60);
    Some(if coloured {
        format!("\x1b[2m{clock}\x1b[0m \x1b[1;38;2;{red};{green};{blue}m[{tag}]\x1b[22m {text}\x1b[0m")
    } else {
        format!("{clock} [{tag}] {text}")
    })
}

fn result(seed: Seed, record: &Record) -> serde_json::Value {
    json!({
        "overlord": Language::default().name("overlord", record.overlord.key()), "winner": record.winner,
        "waves": record.waves, "seconds": record.seconds,
        "longest_stall_seconds": (f64::from(record.longest_stall) * 10.0).round() / 10.0,
        "floor": record.floor, "heroes_lost": record.heroes_lost, "monsters_slain": record.monsters_slain,
        "seed": seed.0, "number": record.number,
    })
}
