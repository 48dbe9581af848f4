//! `export`.

use std::io::{self, BufWriter, ErrorKind, Write};

use super::Context;
use crate::{Error, export::Line, reading::Reading};

/// Print the whole world as JSON Lines, in a stable order; it may be being served
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server export --world saves/embers > embers.jsonl")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let mut reading = Reading::of(context.world)?;
        let (format, first) = (reading.manifest.format, Line::from(&reading.manifest));
        let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
        for line in [Ok(first)].into_iter().chain(reading.records().map(|pair| Ok(Line::of(format, &pair?)))) {
            let line = line?;
            if let Line::Unreadable { cause, .. } = &line {
                tracing::warn!("{cause}; its bytes are exported as they are");
            }
            written = serde_json::to_writer(&mut out, &line).map_err(io::Error::from).and_then(|()| writeln!(out));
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
