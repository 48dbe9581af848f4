//! The thread that decides when a served world's [`Maintenance`] is done.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use hollow_common::Error;

use super::Maintenance;
use crate::folder::config::Config;

/// A backup that is due at startup waits this long, so that a server in a restart loop does not push out good backups.
const STARTUP_DELAY: Duration = Duration::from_secs(300);
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// The wait after a failed backup doubles up to this.
const MAX_RETRY_WAIT: Duration = Duration::from_secs(300);
const REMIND_EVERY: Duration = Duration::from_secs(600);
/// With no scheduled backups, a new base is made after this much journal, so that the old can be removed.
const MAX_JOURNAL_BYTES: u64 = 256 << 20;

/// The running thread. Dropping this cancels any backup in progress.
#[derive(Debug)]
pub struct Schedule {
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Schedule {
    /// Starts the thread. Intervals follow the game's clock, which runs at `speed`. With `is_continued`, the journal's
    /// files are from an earlier run, and are verified first.
    pub fn start(mut maintenance: Maintenance, config: &Config, speed: u32, is_continued: bool) -> Schedule {
        let interval =
            (config.backup_every_minutes > 0).then(|| Duration::from_secs(60) * config.backup_every_minutes / speed);
        let stop = maintenance.stop.clone();
        let thread = thread::spawn(move || {
            let work = || {
                if is_continued {
                    maintenance.verify_route();
                }
                run(&mut maintenance, interval, STARTUP_DELAY / speed);
            };
            if catch_unwind(AssertUnwindSafe(work)).is_err() {
                maintenance.database.fail(Error::panicked("backup"));
            }
        });
        Schedule { stop, thread: Some(thread) }
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            thread.join().ok();
        }
    }
}

/// The thread's loop. `interval` is the time between scheduled backups, if there are any.
fn run(maintenance: &mut Maintenance, interval: Option<Duration>, startup_delay: Duration) {
    let database = maintenance.database.clone();
    let last_backup_age = database.health().last_backup().and_then(|time| time.elapsed());
    let mut timer = BackupTimer::new(interval, last_backup_age, startup_delay);
    let mut last_reminder = Instant::now();
    loop {
        thread::park_timeout(timer.time_to_sleep());
        if maintenance.stop.load(Ordering::Relaxed) {
            return;
        }
        database.check_files();
        maintenance.check_route();
        if last_reminder.elapsed() >= REMIND_EVERY {
            last_reminder = Instant::now();
            database.health().log_problems();
        }
        timer.back_up_if_needed(maintenance);
    }
}

/// When the next backup is due, and how long to wait before another attempt.
struct BackupTimer {
    interval: Option<Duration>,
    /// When the next scheduled backup is due.
    due: Option<Instant>,
    /// The database's commit count at the last scheduled backup.
    saved_commits: Option<u64>,
    /// No backup of either kind starts before this.
    next_try: Instant,
    retry_wait: Duration,
}

impl BackupTimer {
    fn new(interval: Option<Duration>, last_backup_age: Option<Duration>, startup_delay: Duration) -> BackupTimer {
        let now = Instant::now();
        let due = interval.map(|interval| {
            let remaining = last_backup_age.map_or(Duration::ZERO, |age| interval.saturating_sub(age));
            now + remaining.max(startup_delay.min(interval))
        });
        BackupTimer { interval, due, saved_commits: None, next_try: now, retry_wait: CHECK_EVERY }
    }

    fn time_to_sleep(&self) -> Duration {
        let until_due = self.due.map(|due| due.max(self.next_try).saturating_duration_since(Instant::now()));
        until_due.map_or(CHECK_EVERY, |wait| wait.min(CHECK_EVERY))
    }

    fn back_up_if_needed(&mut self, maintenance: &mut Maintenance) {
        let now = Instant::now();
        if now < self.next_try {
            return;
        }
        let is_due = self.due.is_some_and(|due| now >= due);
        let is_journal_too_long = || self.interval.is_none() && maintenance.journal_bytes() > MAX_JOURNAL_BYTES;
        let makes_base = maintenance.needs_base() || is_journal_too_long();
        let succeeded = if makes_base {
            maintenance.make_base()
        } else if is_due {
            self.make_scheduled(maintenance)
        } else {
            return;
        };

        if succeeded && !makes_base {
            self.retry_wait = CHECK_EVERY;
            self.next_try = Instant::now();
        } else {
            // The wait also grows after a base that succeeds, unless it is the first for a long time. Otherwise a
            // journal that always fails at once would cause a new base every second.
            let is_first_for_long = succeeded && now > self.next_try + MAX_RETRY_WAIT;
            self.retry_wait = if is_first_for_long { CHECK_EVERY } else { (self.retry_wait * 2).min(MAX_RETRY_WAIT) };
            self.next_try = Instant::now() + self.retry_wait;
        }
    }

    fn make_scheduled(&mut self, maintenance: &mut Maintenance) -> bool {
        let commits = maintenance.database.commits().ok();
        // An unchanged world gets no new backup, which would only push out an older one.
        let succeeded = commits == self.saved_commits || maintenance.make_scheduled();
        if succeeded {
            self.saved_commits = commits;
            self.due = self.interval.map(|interval| Instant::now() + interval);
        }
        succeeded
    }
}
