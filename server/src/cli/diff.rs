//! The `diff` command: compares two worlds, backups or exports.

use std::path::PathBuf;

use hollow_common::Error;

use super::Context;
use crate::diff::{Side, compare};

/// Compare two worlds, backups or exports field by field, of any formats; a world may be being served
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hollow-server diff before.tar.gz saves/embers
  hollow-server diff monday.jsonl tuesday.jsonl --json

Exits with 1 if they differ. Settings and content packs are not compared.")]
pub(super) struct Args {
    /// The earlier one
    a: PathBuf,
    /// The later one
    b: PathBuf,
}

impl Args {
    pub fn run(self, Context { output, .. }: Context) -> Result<(), Error> {
        let mut differences = 0u64;
        let same = compare(Side::open(&self.a)?, Side::open(&self.b)?, |difference| {
            differences += 1;
            output.emit(&difference, &difference);
        })?;
        if differences > 0 {
            return Err(Error::failed(format!("records that differ: {differences}; that are the same: {same}")));
        }
        if !output.is_json() {
            output.emit(&(), format_args!("No differences in {same} records."));
        }
        Ok(())
    }
}
