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
use hollow_store::{
    Change, WorldDir,
    config::Config,
    content,
    tools::pregen::{ROOMS_PER_LAYER, cells_at_depth, rooms_per_commit},
};
use indicatif::ProgressBar;
use serde_json::json;

use super::Context;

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
        // A signal stops the command between layers.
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
    let size = rooms_per_commit(cells.len());
    let (sender, pregenerated) = crossbeam_channel::bounded(1);
    let generate = |cells: &[Cell]| cells.iter().map(|&cell| generator.room(cell, &Default::default())).collect();
    thread::scope(|scope| {
        scope.spawn(move || cells.chunks(size).try_for_each(|cells| sender.send(generate(cells))).ok());
        pregenerated.into_iter().try_for_each(commit)
    })
}
