//! The `config` command: validates and prints a world's settings.

use hollow_common::Error;
use hollow_store::{WorldDir, config::Config};

use super::Context;

/// Check the world's server.toml and the HOLLOW_… environment variables, and print the settings that they give
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hollow-server config --world saves/embers\n\nThe password and the webhooks are never printed."
)]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let settings = Config::read(context.world)?.with_password_from_file(context.world)?.to_redacted_map();
        Config::environment_warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        if !context.world.join(hollow_store::config::CONFIG_FILE).exists() && !WorldDir::is_world(context.world) {
            WorldDir::at(context.world)?.existing()?;
        }
        let line = |(key, value): (&String, &serde_json::Value)| {
            if value.is_null() { format!("{key} = \"\"") } else { format!("{key} = {value}") }
        };
        context.output.emit(&settings, settings.iter().map(line).collect::<Vec<_>>().join("\n"));
        Ok(())
    }
}
