//! `config`.

use super::Context;
use crate::{Error, config::Config, store::Claim};

/// Check the world's server.toml, and print the settings that it gives
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server config --world saves/embers\n\nThe password is never printed.")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let settings = Config::read(context.world)?.shown();
        if !context.world.join(crate::config::CONFIG_FILE).exists() && !Claim::is_world(context.world) {
            Claim::at(context.world)?.existing()?;
        }
        let line = |(key, value): (&String, &serde_json::Value)| match value.is_null() {
            true => format!("{key} = \"\""),
            false => format!("{key} = {value}"),
        };
        context.output.emit(&settings, settings.iter().map(line).collect::<Vec<_>>().join("\n"));
        Ok(())
    }
}
