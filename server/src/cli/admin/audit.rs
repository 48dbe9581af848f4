//! The `admin audit` command, which reads the audit trail's files. It needs no server.

use hollow_common::{Error, error::OnFile};
use hollow_shared::Name;
use hollow_store::WorldDir;

use crate::{
    admin::audit::{AuditEntry, AuditTrail},
    cli::Context,
};

#[derive(clap::Args)]
pub(super) struct AuditArgs {
    /// Only what this player did, or what was done to them
    #[arg(long, value_name = "NAME")]
    player: Option<Name>,
    /// Only this order, such as ban or report
    #[arg(long, value_name = "ORDER")]
    order: Option<String>,
    /// Only the latest N entries
    #[arg(long, value_name = "N")]
    last: Option<usize>,
}

impl AuditArgs {
    pub fn run(self, Context { world, output }: Context) -> Result<(), Error> {
        if !WorldDir::is_world(world) {
            WorldDir::at(world)?.existing()?;
        }
        let trail = AuditTrail::of(world, WorldDir::manifest(world)?.id);
        let mut entries = trail.read(self.player.as_ref()).cannot("read the audit trail of", world)?;
        entries.retain(|entry| self.order.as_ref().is_none_or(|order| entry.order == *order));
        entries.drain(..entries.len().saturating_sub(self.last.unwrap_or(usize::MAX)));
        entries.iter().for_each(|entry| output.emit(entry, text(entry)));
        if entries.is_empty() && !output.is_json() {
            output.emit(&(), "The audit trail has no such entry.");
        }
        Ok(())
    }
}

fn text(entry: &AuditEntry) -> String {
    let seconds = |time: &str| time.split_once('.').map_or(time.into(), |(whole, _)| format!("{whole}Z"));
    let by = if entry.role == "admin" { entry.by.clone() } else { format!("{} ({})", entry.by, entry.role) };
    let mut text = format!("{}  {by}: {}", seconds(&entry.time), entry.order);
    let until = entry.until.as_deref().map(seconds);
    let parts = [
        (" ", &entry.target),
        (" to ", &entry.new_name),
        (", ", &entry.detail),
        (" until ", &until),
        (": ", &entry.reason),
    ];
    text.extend(parts.into_iter().filter_map(|(before, part)| Some(format!("{before}{}", part.as_ref()?))));
    if !entry.ok {
        text += &format!("  FAILED {}", entry.error.as_deref().unwrap_or_default());
    }
    text.extend(entry.chat.iter().map(|line| format!("\n    > {line}")));
    text
}
