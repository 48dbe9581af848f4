//! The soak's database, with a real journal and real backups in a temporary folder. It is sometimes rebuilt from them.

use std::sync::Arc;

use hollow_common::{Error, error::OnFile};
use hollow_migrations::CURRENT;
use hollow_shared::Seed;
use hollow_store::{
    Database, Entry, Manifest,
    config::Config,
    tools::backups::{Catalog, Maintenance, replay},
};
use tempfile::TempDir;

use super::{CheckResult, audit::Audit, ensure};

pub(super) struct JournalledDatabase {
    pub current: Arc<Database>,
    manifest: Manifest,
    maintenance: Maintenance,
    restarts: u64,
    folder: TempDir,
}

impl JournalledDatabase {
    pub fn new(seed: Seed) -> Result<JournalledDatabase, Error> {
        let folder = TempDir::with_prefix("hollow-").cannot("write in", &std::env::temp_dir())?;
        let database = Arc::new(Database::volatile_in(folder.path(), seed)?);
        let manifest = Manifest::new(Some(seed));
        let maintenance = start_journal(&folder, &manifest, &database).map_err(Error::world)?;
        Ok(JournalledDatabase { current: database, manifest, maintenance, restarts: 0, folder })
    }

    /// Runs while the server is down. Every second outage loses the database, and every third is followed by a backup.
    pub fn restart(&mut self, audit: &mut Audit) -> CheckResult {
        self.restarts += 1;
        if self.restarts % 2 == 1 {
            self.current = Arc::new(self.recover(audit).map_err(|error| format!("the recovery failed: {error}"))?);
            audit.counters.add("recoveries", 1);
        }
        let segment = self.current.journal_segment();
        self.maintenance = start_journal(&self.folder, &self.manifest, &self.current)?;
        ensure!(self.current.journal_segment() != segment, "the journal could not be continued after a restart");
        ensure!(!self.restarts.is_multiple_of(3) || self.maintenance.make_scheduled(), "a scheduled backup failed");
        Ok(())
    }

    /// Rebuilds the database from a backup and the journal. The journal may miss heroes' last positions, so the audit
    /// takes those from the result. Nothing else may differ.
    fn recover(&self, audit: &mut Audit) -> Result<Database, Error> {
        let catalog = Catalog::read(self.maintenance.folder())?;
        let database = Database::volatile_in(self.folder.path(), self.manifest.seed)?;
        let routes = catalog.routes();
        replay(routes.first().ok_or_else(|| Error::failed("there is no backup"))?, None, &database, |_| true)?;
        database.finish_loading()?;
        for pair in database.scan() {
            if let Ok(Entry::Hero(sheet)) = Entry::read(CURRENT, &pair?)
                && let Some(stored) = audit.expected.heroes.get_mut(&sheet.name)
            {
                stored.position = sheet.position;
            }
        }
        Ok(database)
    }
}

/// Starts the journal as a server does.
fn start_journal(folder: &TempDir, manifest: &Manifest, database: &Arc<Database>) -> Result<Maintenance, String> {
    let config = Config { backups_kept: 2, ..Config::default() };
    let mut maintenance = Maintenance::new(folder.path(), manifest, database.clone(), &config).without_sync();
    maintenance.continue_journal();
    ensure!(!maintenance.needs_base() || maintenance.make_base(), "{}", database.health().problems().join("; "));
    Ok(maintenance)
}
