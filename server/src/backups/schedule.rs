//! Backs a served world up at intervals, on a thread of its own, and thins those backups out.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, SystemTime},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded};

use super::{ARCHIVE, free_name};
use crate::{
    Error, archive,
    config::Config,
    error::OnFile,
    store::{BACKUPS, Database, Folder, Manifest},
};

/// Only archives with this label are ever removed, so those of a migration, a repair or an admin stay.
const LABEL: &str = "scheduled";
/// A backup that is due when the server starts waits this long, so that a server that keeps restarting rotates none out.
const SETTLING: Duration = Duration::from_secs(300);

/// A running schedule. Dropping it abandons any backup under way.
#[derive(Debug)]
pub(crate) struct Schedule {
    stop: Option<Sender<()>>,
    thread: Option<thread::JoinHandle<()>>,
}

struct Job {
    world: PathBuf,
    manifest: Manifest,
    database: Arc<Database>,
    kept: usize,
    stop: Receiver<()>,
}

impl Schedule {
    /// Starts the schedule that `config` asks for, if any. It goes by the game's clock, which runs at `speed`.
    pub fn start(folder: &Folder, database: Arc<Database>, config: &Config, speed: u32) -> Option<Schedule> {
        let every = Duration::from_secs(60) * Some(config.backup_every_minutes).filter(|&minutes| minutes > 0)? / speed;
        let (stop, stopped) = bounded(0);
        let (world, manifest, kept) = (folder.path().into(), folder.manifest().clone(), config.backups_kept as usize);
        let job = Job { world, manifest, database, kept, stop: stopped };
        Some(Schedule { stop: Some(stop), thread: Some(thread::spawn(move || job.run(every, SETTLING / speed))) })
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}

impl Job {
    fn run(&self, every: Duration, settling: Duration) {
        let age = self.files(LABEL, ARCHIVE).last().and_then(|(written, _)| written.elapsed().ok());
        let (mut wait, mut saved) = (every.saturating_sub(age.unwrap_or(every)).max(settling.min(every)), None);
        while self.stop.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            wait = every;
            // A world that nobody plays keeps its older backups.
            let commits = self.database.commits().ok();
            if commits != saved {
                match self.back_up() {
                    Ok(()) => saved = commits,
                    Err(error) => tracing::error!("the scheduled backup failed: {error}"),
                }
            }
        }
    }

    fn back_up(&self) -> Result<(), Error> {
        let folder = self.world.join(BACKUPS);
        fs::create_dir_all(&folder).cannot("create", &folder)?;
        self.files(&format!(".{LABEL}"), "").iter().try_for_each(|(_, draft)| remove(draft))?;
        let path = folder.join(free_name(&self.world, LABEL, ARCHIVE));
        let records = self.database.scan().map(|record| match self.stop.try_recv() {
            Err(TryRecvError::Empty) => record,
            _ => Err(Error::failed("the server is stopping")),
        });
        let contents = archive::write(&path, &self.world, &self.manifest, records)?;
        tracing::info!(file = %path.display(), records = contents.records, "backed up");
        let older = self.files(LABEL, ARCHIVE).into_iter().rev().filter(|(_, other)| *other != path);
        older.skip(self.kept.saturating_sub(1)).try_for_each(|(_, old)| remove(&old))
    }

    /// The files of the backups with this label and ending, oldest first.
    fn files(&self, label: &str, ending: &str) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(self.world.join(BACKUPS)).into_iter().flatten().flatten();
        let named = |name: &str| {
            let stamp = name.strip_prefix(label).and_then(|rest| rest.strip_prefix('-'));
            stamp.is_some_and(|stamp| stamp.starts_with(|c: char| c.is_ascii_digit()) && stamp.ends_with(ending))
        };
        let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(named));
        let mut files: Vec<_> =
            entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
        files.sort();
        files
    }
}

fn remove(path: &Path) -> Result<(), Error> {
    fs::remove_file(path).cannot("remove", path)
}
