//! The command line.

use std::path::PathBuf;

use bevy::prelude::*;
use clap::Parser;
use hollow_shared::world::Direction;

use super::{language::Language, quality::Quality};

const WINDOW_SIDES: std::ops::RangeInclusive<u32> = 200..=8192;
/// The flags that start a live game, and so cannot go with `--replay`.
const WORLD_FLAGS: [&str; 6] = ["world", "seed", "speed", "connect", "watch", "autoplay"];

/// Hollow Spiral: a persistent co-op dungeon. With no flags it opens the title screen.
#[derive(Parser, Resource, Clone, Debug, Default)]
#[command(
    version,
    after_help = "Examples:
  hollow-spiral --world saves/mine --seed 42
  hollow-spiral --connect example.org --name Ada
  hollow-spiral --watch --connect example.org
  hollow-spiral --replay latest.fight
  hollow-spiral --autoplay --route=north,north,up
  hollow-spiral --screenshot boss.png --when boss --lang ru --size 1920x1080"
)]
pub struct Flags {
    /// Go straight into the solo world in this folder, creating it if need be
    #[arg(long, value_name = "DIR")]
    pub world: Option<PathBuf>,
    /// The seed of a new solo world
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run a solo world's clock N times faster
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    pub speed: Option<u32>,
    /// Go straight into a hosted world
    #[arg(long, value_name = "HOST[:PORT]", conflicts_with_all = ["world", "seed", "speed"])]
    pub connect: Option<String>,
    /// The hero's name
    #[arg(long)]
    pub name: Option<hollow_shared::Name>,
    /// The folder for settings, account keys and solo worlds [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    pub profile: Option<PathBuf>,
    /// Read the server's password from this file
    #[arg(long, value_name = "FILE", requires = "connect")]
    pub password_file: Option<PathBuf>,
    /// The language, for this launch
    #[arg(long, value_enum)]
    pub lang: Option<Language>,
    /// The window's size, for this launch
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The picture's quality, for this launch
    #[arg(long, value_enum)]
    pub quality: Option<Quality>,
    /// Take models, icons, sounds, palette and text from this folder
    #[arg(long, value_name = "DIR")]
    pub pack: Option<PathBuf>,
    /// Watch the Citadel instead of playing, in a solo world or with --connect
    #[arg(long, conflicts_with = "autoplay")]
    pub watch: bool,
    /// Play back a recorded fight, from a bug report or from hollow-server serve --record
    #[arg(long, value_name = "FILE", conflicts_with_all = WORLD_FLAGS)]
    pub replay: Option<PathBuf>,
    /// Let the hero AI play
    #[arg(long)]
    pub autoplay: bool,
    /// The exits for the hero AI to take, such as --route=+x,+x,down
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, requires = "autoplay")]
    pub route: Vec<Direction>,
    /// Save a PNG of the moment given by --when, then exit
    #[arg(long, value_name = "FILE", requires = "when")]
    pub screenshot: Option<PathBuf>,
    /// The moment to save; the hero AI plays until it comes
    #[arg(long, value_enum, value_name = "MOMENT", requires = "screenshot")]
    pub when: Option<Moment>,
    /// Print how long the frames took, as JSON, on leaving; with --route or --replay, leave at its end
    #[arg(long)]
    pub frame_times: bool,
    /// Print what is on screen on every frame, for this crate's tests
    #[arg(long, hide = true)]
    pub trace: bool,
    /// Draw with Bevy's standard material, as a baseline for the frame rate
    #[arg(long, hide = true)]
    pub standard_material: bool,
}

/// A moment of the game that `--screenshot` can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Moment {
    Loading,
    Title,
    Start,
    Fight,
    Boss,
    Clear,
    Death,
    Saga,
    King,
    Ending,
    /// The fullest moment of a --replay, or else the first crowded one
    Busiest,
}

impl Moment {
    pub fn is_in_citadel(self) -> bool {
        matches!(self, Moment::Saga | Moment::King | Moment::Ending)
    }
}

impl Flags {
    pub fn watches(&self) -> bool {
        self.watch || self.when.is_some_and(Moment::is_in_citadel)
    }

    /// Whether the flags ask to go straight into a solo world.
    pub fn opens_own_world(&self) -> bool {
        let names_a_world = self.world.is_some() || self.seed.is_some() || self.speed.is_some() || self.watch;
        (names_a_world || self.is_unattended())
            && self.connect.is_none()
            && self.replay.is_none()
            && !self.stops_before_play()
    }

    /// Whether the screenshot that is asked for comes before any game starts.
    pub fn stops_before_play(&self) -> bool {
        matches!(self.when, Some(Moment::Loading | Moment::Title))
    }

    /// Whether no person is playing, so that a failure must end the program instead of showing a page.
    pub fn is_unattended(&self) -> bool {
        self.autoplay || self.screenshot.is_some()
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| WINDOW_SIDES.contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!(
        "a size is two numbers from {} to {}, such as 1280x720",
        WINDOW_SIDES.start(),
        WINDOW_SIDES.end()
    ))
}

#[cfg(test)]
#[path = "../../../promises/flags.rs"]
mod promises;

#[test]
fn every_released_command_line_still_means_the_same() {
    promises::assert_kept::<Flags>(include_str!("../../../promises/hollow-spiral.txt"));
}

#[test]
fn only_flags_that_lead_into_a_solo_world_need_the_embedded_server() {
    let opens = |line: &str| Flags::parse_from(["game"].into_iter().chain(line.split_whitespace())).opens_own_world();
    for line in ["--world w", "--seed 1", "--speed 2", "--watch", "--autoplay", "--screenshot a.png --when boss"] {
        assert!(opens(line), "{line}");
    }
    for line in [
        "",
        "--replay a.fight",
        "--replay a.fight --screenshot a.png --when busiest",
        "--connect h --watch",
        "--connect h --autoplay",
        "--screenshot a.png --when title",
    ] {
        assert!(!opens(line), "{line}");
    }
}
