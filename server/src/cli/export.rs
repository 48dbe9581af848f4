//! The `export` command: prints a world as JSON Lines.

use std::io::{self, BufWriter, ErrorKind, Write};

use hollow_common::Error;
use hollow_store::export::{Line, WorldLine};

use super::Context;
use crate::read_only::ReadOnlyWorld;

/// Print the whole world as JSON Lines, in a stable order; it may be being served
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server export --world saves/embers > embers.jsonl")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let mut world = ReadOnlyWorld::of(context.world)?;
        let records = world.records().try_fold(0, |count, pair| pair.map(|_| count + 1))?;
        let format = world.manifest.format;
        let first = Line::World(WorldLine::of(&world.manifest, records));
        let mut out = BufWriter::new(io::stdout().lock());
        let mut written = Ok(());
        for line in [Ok(first)].into_iter().chain(world.records().map(|pair| Ok(Line::of(format, &pair?)))) {
            let line = line?;
            if let Line::Unreadable { cause, .. } = &line {
                tracing::warn!("{cause}; its bytes are exported as they are");
            }
            written = line.write(&mut out);
            if written.is_err() {
                break;
            }
        }
        match written.and_then(|()| out.flush()) {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::failed(format!("cannot write: {cause}"))),
            _ => Ok(()),
        }
    }
}
