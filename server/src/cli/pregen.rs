//! `pregen`.

use std::{sync::atomic::Ordering, thread};

use clap::value_parser;
use hollow_migrations::format3::room_key;
use hollow_shared::{
    Seed,
    world::{Cell, Generator, Room},
};
use indicatif::ProgressBar;
use serde_json::json;

use super::Context;
use crate::{
    Error, stop_on_signal,
    store::{Change, Claim},
};

/// Each commit costs an fsync, and damage to the log costs whole commits, so they are large only in a large layer.
const COMMITS_A_LAYER: usize = 64;
const LEAST_COMMIT: usize = 512;
/// The world grows by this many of the nearest cells at a time, made in the order of their keys so that sled writes each
/// page once. A signal stops it between layers.
const ROOMS_A_LAYER: u64 = 1 << 17;

/// Grow a world to N rooms, nearest to the start first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server pregen --world saves/big --rooms 10000 --seed 42")]
pub(super) struct Args {
    /// How many rooms the world should have
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    rooms: u64,
    /// The seed of a new world
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let signalled = stop_on_signal();
        let folder = Claim::at(context.world)?.or_create(self.seed.map(Seed))?;
        let database = folder.open()?;
        crate::config::Config::install(folder.path())?;
        let before = database.count_rooms()?;
        let (mut rooms, mut cells) = (before, (0..).flat_map(shell));
        let generator = Generator::new(folder.manifest().seed);
        let bar = ProgressBar::new(self.rooms);
        while rooms < self.rooms && !signalled.load(Ordering::Relaxed) {
            let mut layer: Vec<Cell> = cells.by_ref().take((self.rooms - rooms).min(ROOMS_A_LAYER) as usize).collect();
            layer.sort_by_cached_key(|&cell| room_key(cell.into()));
            draft_ahead(&generator, &layer, |drafts| {
                rooms += database.commit(&Change { drafts, ..Change::default() })?.created;
                bar.set_position(rooms);
                Ok(())
            })?;
        }
        bar.finish_and_clear();
        let created = rooms - before;
        context.output.emit(
            &json!({"event": "pregenerated", "rooms": rooms, "created": created}),
            format_args!("The world has {rooms} rooms, {created} of them new."),
        );
        match rooms < self.rooms {
            true => Err(Error::failed("interrupted; the rooms made so far are saved")),
            false => Ok(()),
        }
    }
}

/// Gives `commit` the drafts of these cells, a commit's worth at a time, while another thread makes the next.
fn draft_ahead(
    generator: &Generator,
    cells: &[Cell],
    commit: impl FnMut(Vec<Room>) -> Result<(), Error>,
) -> Result<(), Error> {
    let size = (cells.len() / COMMITS_A_LAYER).max(LEAST_COMMIT);
    let (sender, drafts) = crossbeam_channel::bounded(1);
    let draft = |cells: &[Cell]| cells.iter().map(|&cell| generator.room(cell, &Default::default())).collect();
    thread::scope(|scope| {
        scope.spawn(move || cells.chunks(size).try_for_each(|cells| sender.send(draft(cells))).ok());
        drafts.into_iter().try_for_each(commit)
    })
}

/// Every cell at one depth. Each has a passage inward, so growing shell by shell leaves no room cut off.
fn shell(depth: i32) -> impl Iterator<Item = Cell> {
    let cells = (-depth..=depth).flat_map(move |y| {
        let flat = depth - y.abs();
        (-flat..=flat).flat_map(move |z| {
            let x = flat - z.abs();
            [[x, y, z], [-x, y, z]].into_iter().take(if x == 0 { 1 } else { 2 })
        })
    });
    cells.filter_map(|parts| parts.try_into().ok())
}
