//! Recovery for a program that embeds the server.

use std::path::Path;

use hollow_common::Error;
use hollow_net::wire::tls::Identity;
use hollow_store::tools::backups::{self, RecoverOptions};

/// What a recovery brought back.
#[derive(Clone, Debug)]
pub struct Recovered {
    is_complete: bool,
}

impl Recovered {
    /// Whether every change that players were told of was recovered. If not, the world is consistent, but as of an
    /// earlier moment.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

/// Rebuilds the stopped world in a folder from its backups and its journal, whatever state its database is in.
///
/// The present files are set aside among the backups. If it fails, nothing has changed.
pub fn recover(world: &Path) -> Result<Recovered, Error> {
    let options = RecoverOptions { to: None, dry_run: false, backup_dir: None, is_identity: Identity::is_valid };
    backups::recover(world, &options).map(|report| Recovered { is_complete: report.incomplete_reason.is_none() })
}
