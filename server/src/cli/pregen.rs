//! The `pregen` command: generates rooms ahead of play.

use std::{sync::atomic::Ordering, thread};

use clap::value_parser;
use hollow_common::{Error, stop_on_signal};
use hollow_migrations::format4::room_key;
use hollow_shared::{
    Seed,
    content::Difficulty,
    world::{Cell, Generator, Room},
};
use hollow_store::{Change, WorldDir, config::Config, content};
use indicatif::ProgressBar;
use serde_json::json;

use super::Context;

/// Large commits save fsyncs, but damage to sled's log loses whole commits. So commits are large only in a large layer.
const COMMITS_PER_LAYER: usize = 64;
const MIN_ROOMS_PER_COMMIT: usize = 512;
/// The world grows in layers of this many cells. A layer is written in key order, so that sled writes each page once. A
/// signal stops the command between layers.
const ROOMS_PER_LAYER: u64 = 1 << 17;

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
        let world_dir = WorldDir::at(context.world)?;
        // No difficulty changes a room.
        let content = content::of_world(context.world, Difficulty::Normal)?;
        let folder = world_dir.or_create(self.seed.map(Seed))?;
        let generator = Generator::with_content(folder.manifest().seed, content);
        let database = folder.open()?.with_generator(generator.clone());
        Config::install(folder.path())?;
        let before = database.count_rooms()?;
        if before < self.rooms {
            folder.detach_journal()?;
        }
        let mut rooms = before;
        let mut cells = (0..).flat_map(cells_at_depth);

        let bar = ProgressBar::new(self.rooms);
        while rooms < self.rooms && !signalled.load(Ordering::Relaxed) {
            let mut layer: Vec<Cell> =
                cells.by_ref().take((self.rooms - rooms).min(ROOMS_PER_LAYER) as usize).collect();
            layer.sort_by_cached_key(|&cell| room_key(cell.into()));
            generate_ahead(&generator, &layer, |pregenerated| {
                rooms += database.commit(&Change { pregenerated, ..Change::default() })?.created;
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
        if rooms < self.rooms { Err(Error::failed("interrupted; the rooms made so far are saved")) } else { Ok(()) }
    }
}

/// Calls `commit` with the rooms of these cells, one batch at a time, while another thread generates the next batch.
fn generate_ahead(
    generator: &Generator,
    cells: &[Cell],
    commit: impl FnMut(Vec<Room>) -> Result<(), Error>,
) -> Result<(), Error> {
    let size = (cells.len() / COMMITS_PER_LAYER).max(MIN_ROOMS_PER_COMMIT);
    let (sender, pregenerated) = crossbeam_channel::bounded(1);
    let generate = |cells: &[Cell]| cells.iter().map(|&cell| generator.room(cell, &Default::default())).collect();
    thread::scope(|scope| {
        scope.spawn(move || cells.chunks(size).try_for_each(|cells| sender.send(generate(cells))).ok());
        pregenerated.into_iter().try_for_each(commit)
    })
}

/// Every cell at one depth. Each has a passage inward, so growing one depth at a time leaves no room cut off.
fn cells_at_depth(depth: i32) -> impl Iterator<Item = Cell> {
    let cells = (-depth..=depth).flat_map(move |y| {
        let flat = depth - y.abs();
        (-flat..=flat).flat_map(move |z| {
            let x = flat - z.abs();
            [[x, y, z], [-x, y, z]].into_iter().take(if x == 0 { 1 } else { 2 })
        })
    });
    cells.filter_map(|parts| parts.try_into().ok())
}
