//! `check`.

use super::Context;
use crate::{
    Error,
    backups::shell_word,
    progress,
    reading::Reading,
    survey::{Sighting, survey},
};

/// List a world's faults, one a line, and change nothing; it may be being served
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server check --world saves/embers\n\nExits with 1 if there are faults.")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let mut reading = Reading::of(context.world)?;
        let (manifest, bar) = (reading.manifest.clone(), progress::bar("Checking", None));
        let (mut rooms, mut others, mut faults) = (0, 0, 0);
        survey(&manifest, bar.wrap_iter(reading.records()), |sighting| {
            *(if matches!(sighting, Sighting::Room(..)) { &mut rooms } else { &mut others }) += 1;
            for finding in sighting.findings() {
                faults += 1;
                bar.suspend(|| context.output.emit(&finding, &finding));
            }
            Ok(())
        })?;
        if faults > 0 {
            let world = shell_word(context.world);
            return Err(Error::failed(format!(
                "faults found: {faults}; `hollow-server repair --world {world}` mends them"
            )));
        }
        // In JSON every line is a fault, so a clean world prints nothing.
        if !context.output.is_json() {
            context.output.emit(&(), format_args!("No faults in {rooms} rooms and {others} other records."));
        }
        Ok(())
    }
}
