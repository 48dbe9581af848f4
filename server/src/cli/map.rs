//! The `map` command: draws a level in the terminal, or the whole world as a web page.

use std::path::PathBuf;

use hollow_common::Error;
use hollow_shared::world::Cell;
use hollow_store::config::Config;
use serde_json::json;

use super::Context;
use crate::{map, map::Level, read_only::ReadOnlyWorld};

/// Draw a level in the terminal, or write a page with all of them; the world may be being served, or be a backup
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server map --level -1\n  hollow-server map --near 120,3,-40\n  hollow-server map --out embers.html"
)]
pub(super) struct Args {
    /// The level to draw, or to open the page at [default: 0]
    #[arg(long, value_name = "Y", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-1_000_000_000..=1_000_000_000))]
    level: Option<i32>,
    /// Centre on this cell, on its level
    #[arg(long, value_name = "CELL", conflicts_with = "level")]
    near: Option<Cell>,
    /// Write one self-contained page; it may replace an earlier map, and no other file
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
    /// Draw players' trails on the page, from what `hollow-qa bot --json` or `swarm --json` printed
    #[arg(long, value_name = "FILE", requires = "out")]
    trails: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let centre = self.near.map_or([0, self.level.unwrap_or(0), 0], Into::into);
        let Some(out) = self.out else {
            let level = Level::read(&mut ReadOnlyWorld::of(context.world)?, centre)?;
            if context.output.is_json() {
                level.records().for_each(|record| context.output.emit(&record, ""));
            } else {
                context.output.emit(&(), &level);
            }
            return Ok(());
        };
        super::ensure_writable(&out, context.world, "a map", map::is_page)?;
        let trails = self.trails.as_deref().map(map::read_trails).transpose()?.unwrap_or_default();
        let name = Config::read(context.world).unwrap_or_default().name;
        let rooms = map::write_page(&out, &mut ReadOnlyWorld::of(context.world)?, &name, centre, &trails)?;
        super::give_to_world_owner(&out, context.world);
        context.output.emit(
            &json!({"event": "mapped", "file": out.to_string_lossy(), "rooms": rooms}),
            format_args!("Wrote {rooms} rooms to {}.", out.display()),
        );
        Ok(())
    }
}
