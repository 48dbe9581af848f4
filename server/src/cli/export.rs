//! `export`.

use std::io::{self, BufWriter, ErrorKind, Write};

use super::Context;
use crate::{Error, export::Line, store::Claim};

/// Print the whole world as JSON Lines, in a stable order
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server export --world saves/embers > embers.jsonl")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let folder = Claim::at(context.world)?.existing()?;
        let database = folder.open_copy()?;
        let mut out = BufWriter::new(io::stdout().lock());
        let mut written = Ok(());
        for line in [Ok(Line::from(folder.manifest()))].into_iter().chain(database.entries().map(|e| e.map(Line::from)))
        {
            written = serde_json::to_writer(&mut out, &line?).map_err(io::Error::from).and_then(|()| writeln!(out));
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
