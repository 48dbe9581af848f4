//! What a server does to keep its world recoverable: continues the journal, makes backups, and removes old ones.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hollow_common::{Error, error::OnFile, timestamp::Timestamp};

use super::{ARCHIVE_EXTENSION, BASE, Catalog, SCHEDULED, catalog::Route, retention::Retention, unused_name_in};
use crate::{
    folder::{BackupDir, Manifest, config::Config},
    health::ProblemKind,
    journal::{JOURNAL_DIR, JournalConfig, JournalOffset},
    sled::Database,
    tools::archive,
};

/// The backups and the journal of one running server. [`Schedule`](super::Schedule) decides when its work is done.
#[derive(Debug)]
pub struct Maintenance {
    pub(super) database: Arc<Database>,
    world: PathBuf,
    manifest: Manifest,
    folder: BackupDir,
    /// None if the journal is turned off.
    journal: Option<JournalConfig>,
    retention: Retention,
    /// As of the last [`Maintenance::check_route`].
    route: Option<RouteFiles>,
    /// Set to cancel the current work.
    pub(super) stop: Arc<AtomicBool>,
}

/// The files that `recover` needs to reach the segment that is being written.
#[derive(Debug)]
struct RouteFiles {
    segment_id: u64,
    files: Vec<PathBuf>,
}

impl Maintenance {
    /// Finds the folder of backups. It writes nothing yet.
    pub fn new(world: &Path, manifest: &Manifest, database: Arc<Database>, config: &Config) -> Maintenance {
        let folder = BackupDir::configured(world, config);
        if let Some(foreign) = folder.foreign() {
            tracing::warn!(
                "{} is another world's, so this one's backups go to {}",
                foreign.display(),
                folder.path().display()
            );
        }

        let journal_config = || JournalConfig {
            world: world.into(),
            folder: folder.path().join(JOURNAL_DIR),
            format: manifest.format,
            world_id: manifest.id.0,
            is_synced: true,
        };
        let journal = config.journal.then(journal_config);
        database.health().set_last_backup(Catalog::read(folder.path()).unwrap_or_default().last_backup());
        Maintenance {
            database,
            world: world.into(),
            manifest: manifest.clone(),
            folder,
            journal,
            retention: Retention::of(config),
            route: None,
            stop: Arc::default(),
        }
    }

    /// Turns off the journal's fsync after each commit. For simulations only.
    pub fn without_sync(mut self) -> Maintenance {
        self.journal.iter_mut().for_each(|config| config.is_synced = false);
        self
    }

    /// The folder of the backups and the journal.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Continues the journal, if it ends where the database is. Call this before any commit.
    pub fn continue_journal(&self) {
        if let Some(config) = &self.journal
            && let Some(end) = self.database.journal_end()
            && self.sync_journal_up_to(end)
        {
            self.database.continue_journal(config, end);
        }
    }

    /// Syncs the segment that `end` is in. Returns false unless it follows a backup and is intact up to `end`.
    fn sync_journal_up_to(&self, end: JournalOffset) -> bool {
        let Ok(catalog) = self.folder.create().and_then(Catalog::read) else { return false };
        let Some(last) = catalog.route_to(end.segment).and_then(|route| route.segments.last().copied()) else {
            return false;
        };
        // After a kill, the last commit may be only in the operating system's cache.
        let is_synced = fs::File::options().write(true).open(&last.path).and_then(|file| file.sync_all()).is_ok();
        is_synced && last.check(Some(end.bytes)).is_intact
    }

    /// Whether the journal is turned on but not running, so that it needs a base backup.
    pub fn needs_base(&self) -> bool {
        self.journal.is_some() && self.database.journal_segment().is_none()
    }

    /// Makes a backup for the journal to start from. Returns false if that fails, which makes the server unhealthy.
    pub fn make_base(&mut self) -> bool {
        self.back_up(BASE)
    }

    /// Makes a scheduled backup. Returns false if that fails, which makes the server unhealthy.
    pub fn make_scheduled(&mut self) -> bool {
        self.back_up(SCHEDULED)
    }

    /// Stops the journal if a backup or a segment that it depends on is missing. A new base backup then follows.
    pub(super) fn check_route(&mut self) {
        let Some(segment_id) = self.database.journal_segment() else { return };
        if self.route.as_ref().is_none_or(|route| route.segment_id != segment_id) {
            let catalog = Catalog::read(self.folder()).unwrap_or_default();
            self.route = catalog.route_to(segment_id).map(|route| RouteFiles { segment_id, files: route.files() });
        }
        let is_complete = self.route.as_ref().is_some_and(|route| route.files.iter().all(|file| file.exists()));
        if !is_complete {
            self.database.fail_journal(&format!("a backup or a segment has gone from {}", self.folder().display()));
        }
    }

    /// Stops the journal if a backup or a segment that it depends on is damaged. This reads all of them in full.
    pub(super) fn verify_route(&self) {
        let catalog = Catalog::read(self.folder.path()).unwrap_or_default();
        let Some(route) = self.database.journal_segment().and_then(|segment| catalog.route_to(segment)) else { return };
        // Stopping also interrupts the reading, and that is not damage.
        if let Some(path) = self.first_damaged_file(&route)
            && !self.is_stopping()
        {
            self.database.fail_journal(&format!("{} is damaged", path.display()));
        }
    }

    fn first_damaged_file<'a>(&self, route: &Route<'a>) -> Option<&'a Path> {
        if archive::read_as_written(&route.backup.path, |_| self.ensure_running()).is_err() {
            return Some(&route.backup.path);
        }
        // The last segment has no limit, and is skipped because it is still being written.
        let finished = route.segment_limits().filter(|(_, limit)| limit.is_some());
        let damaged =
            finished.take_while(|_| !self.is_stopping()).find(|(segment, limit)| !segment.check(*limit).is_intact);
        damaged.map(|(segment, _)| segment.path.as_path())
    }

    /// The bytes of the segments that follow the latest backup, as of the last [`Maintenance::check_route`].
    pub(super) fn journal_bytes(&self) -> u64 {
        let files = self.route.iter().flat_map(|route| &route.files);
        let segments = files.filter(|file| !file.to_string_lossy().ends_with(ARCHIVE_EXTENSION));
        segments.filter_map(|file| fs::metadata(file).ok()).map(|file| file.len()).sum()
    }

    fn back_up(&mut self, label: &str) -> bool {
        let health = self.database.health().clone();
        let starts_journal = self.needs_base();
        let path = match self.write_backup(label) {
            Ok(path) => path,
            Err(cause) => {
                if starts_journal {
                    self.database.fail_journal("it needs a new base backup");
                }
                if !self.is_stopping() {
                    health.report(ProblemKind::Backup, format!("the {label} backup failed: {cause}"));
                }
                return false;
            }
        };
        health.set_last_backup(Some(Timestamp::now()));
        health.resolve(ProblemKind::Backup);
        if !self.needs_base() {
            health.resolve(ProblemKind::Journal);
        }
        if let Err(cause) = self.remove_expired(&path) {
            tracing::warn!("old backups are left: {cause}");
        }
        !self.needs_base()
    }

    fn remove_expired(&self, newest: &Path) -> Result<(), Error> {
        let catalog = Catalog::read(self.folder())?;
        let expired = self.retention.expired(&catalog, newest, Timestamp::now());
        expired.iter().try_for_each(|file| fs::remove_file(file).cannot("remove", file))
    }

    fn write_backup(&self, label: &str) -> Result<PathBuf, Error> {
        let folder = self.folder.create()?;
        remove_unfinished_backups(folder)?;
        let name = unused_name_in(&[folder], label, ARCHIVE_EXTENSION);
        let records = self.database.scan_for_backup(&name, self.journal.as_ref());
        let records = records.map(|record| self.ensure_running().and(record));
        let path = folder.join(name);
        let records = archive::write(&path, &self.world, &self.manifest, records)?.records;
        let file = path.display();
        if label == BASE {
            tracing::info!(%file, records, "made the journal's base backup");
        } else {
            tracing::info!(%file, records, "backed up");
        }
        Ok(path)
    }

    fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn ensure_running(&self) -> Result<(), Error> {
        if self.is_stopping() { Err(Error::failed("the server is stopping")) } else { Ok(()) }
    }
}

/// Removes the temporary files that a server left if it was killed during a backup.
fn remove_unfinished_backups(folder: &Path) -> Result<(), Error> {
    // Such a name is a dot, the label, and then the date, whose year starts with 2.
    let prefixes = [SCHEDULED, BASE].map(|label| format!(".{label}-2"));
    for entry in fs::read_dir(folder).cannot("read", folder)?.flatten() {
        if prefixes.iter().any(|prefix| entry.file_name().to_string_lossy().starts_with(prefix)) {
            fs::remove_file(entry.path()).ok();
        }
    }
    Ok(())
}
