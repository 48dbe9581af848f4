//! Decides which automatic backups have expired, and which segments are removed with them.

use std::{collections::BTreeSet, path::PathBuf};

use hollow_common::timestamp::Timestamp;

use super::{Catalog, SCHEDULED, catalog::Backup};
use crate::folder::config::Config;

/// Segments whose backup has gone are kept this long, in case an admin has only moved it.
const ORPHAN_DAYS: i64 = 28;

/// How many backups of each kind are kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Retention {
    recent: usize,
    days: i64,
    weeks: i64,
}

impl Retention {
    pub fn of(config: &Config) -> Retention {
        Retention {
            recent: config.backups_kept as usize,
            days: config.backups_daily.into(),
            weeks: config.backups_weekly.into(),
        }
    }

    /// The files to remove, segments before their backups. `newest` is the backup just made, which always stays.
    pub fn expired(self, catalog: &Catalog, newest: &std::path::Path, now: Timestamp) -> Vec<PathBuf> {
        let automatic: Vec<&Backup> = catalog.backups.iter().rev().filter(|backup| backup.label.is_some()).collect();
        let kept = self.kept(&automatic, newest, now);
        let is_expired = |backup: &Backup| backup.label.is_some() && !kept.contains(&backup.path);
        let mut expired = Vec::new();
        let mut first_needed = u64::MAX;
        for (index, segment) in catalog.segments.iter().enumerate().rev() {
            let is_needed = match catalog.routes_to(index).next() {
                Some(route) => !is_expired(route.backup),
                None => now.day() - segment.header.time.day() < ORPHAN_DAYS,
            };
            if is_needed {
                first_needed = segment.number;
            } else {
                expired.push(segment.path.clone());
            }
        }
        let unreadable = catalog.unreadable_segments.iter().filter(|(number, _)| *number < first_needed);
        expired.extend(unreadable.map(|(_, path)| path.clone()));
        expired.extend(automatic.into_iter().filter(|backup| is_expired(backup)).map(|backup| backup.path.clone()));
        expired
    }

    /// `backups` is in order of time, latest first.
    fn kept(self, backups: &[&Backup], newest: &std::path::Path, now: Timestamp) -> BTreeSet<PathBuf> {
        // A backup dated in the future means that a clock was wrong. Its age is unknown, so it is kept, and not
        // counted.
        let (future, past): (Vec<&Backup>, Vec<&Backup>) =
            backups.iter().partition(|backup| backup.time > now || backup.path == newest);
        let is_newest_scheduled = backups.iter().any(|backup| backup.path == newest && backup.label == Some(SCHEDULED));
        // A backup that cannot be read must not push out one that can.
        let readable = || past.iter().copied().filter(|backup| backup.manifest.is_some());
        let mut kept = future;
        kept.extend(readable().take(self.recent - 1));
        // Count scheduled backups separately too, so that repeated base backups do not push them out.
        let scheduled = readable().filter(|backup| backup.label == Some(SCHEDULED));
        kept.extend(scheduled.take(self.recent - usize::from(is_newest_scheduled)));
        // The last of each earlier day and week. 1970 began on a Thursday, and a week begins on a Monday.
        for (days, count) in [(1, self.days), (7, self.weeks)] {
            let period = |time: Timestamp| (time.day() + 3).div_euclid(days);
            let last_of = |ago: i64| readable().find(|backup| period(backup.time) == period(now) - ago);
            kept.extend((1..=count).filter_map(last_of));
        }
        kept.into_iter().map(|backup| backup.path.clone()).chain([newest.into()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use hollow_shared::Seed;
    use rand::RngExt;

    use super::*;
    use crate::{folder::Manifest, tools::backups::BASE};

    const HOUR: i64 = 3_600_000;
    /// A Wednesday.
    const START: &str = "2026-03-04T03:00:00Z";

    /// Adds a backup and removes the expired ones, as a server does. Returns the hour of each that is left.
    fn back_up(catalog: &mut Catalog, retention: Retention, label: &'static str, hour: i64) -> Vec<i64> {
        let start: Timestamp = START.parse().unwrap();
        let time = Timestamp(start.0 + hour * HOUR);
        let path =
            PathBuf::from(format!("{hour} {}", catalog.backups.iter().map(|backup| backup.bytes).max().unwrap_or(0)));
        let bytes = catalog.backups.iter().map(|backup| backup.bytes).max().unwrap_or(0) + 1;
        let manifest = Some(Manifest::new(None));
        catalog.backups.push(Backup { path: path.clone(), time, bytes, manifest, label: Some(label), segment: None });
        catalog.backups.sort_by_key(|backup| backup.time);
        let expired = retention.expired(catalog, &path, time);
        catalog.backups.retain(|backup| !expired.contains(&backup.path));
        assert!(catalog.backups.iter().any(|backup| backup.path == path), "the newest was removed");
        catalog.backups.iter().map(|backup| (backup.time.0 - start.0) / HOUR).collect()
    }

    #[test]
    fn the_newest_backups_stay_and_so_does_the_last_of_each_recent_day_and_week() {
        let mut catalog = Catalog::default();
        let retention = Retention { recent: 3, days: 2, weeks: 2 };

        // Four a day, until 03:00 on the Friday of the fifth week.
        let left = (0..=120).map(|n| back_up(&mut catalog, retention, SCHEDULED, n * 6)).last().unwrap();

        let at_21 = |day: i64| day * 24 + 18;
        assert_eq!(left, [at_21(18), at_21(25), at_21(28), 708, at_21(29), 720]);
    }

    #[test]
    fn bases_push_out_no_scheduled_backup() {
        let mut catalog = Catalog::default();
        let retention = Retention { recent: 2, days: 0, weeks: 0 };
        (0..3).for_each(|hour| drop(back_up(&mut catalog, retention, SCHEDULED, hour)));

        let left = (3..9).map(|hour| back_up(&mut catalog, retention, BASE, hour)).last().unwrap();

        assert_eq!(left, [1, 2, 7, 8]);
    }

    #[test]
    fn whatever_the_clock_does_the_newest_stays_and_going_back_removes_nothing_later() {
        let mut rng = Seed(1).rng();
        for _ in 0..50 {
            let mut catalog = Catalog::default();
            let mut hour = 0;
            let mut left = Vec::new();
            let retention = Retention { recent: rng.random_range(1..5), days: 7, weeks: 4 };
            for _ in 0..60 {
                hour += if rng.random_bool(0.1) { rng.random_range(-90_000..90_000) } else { 6 };
                let later: Vec<i64> = left.iter().copied().filter(|&other| other > hour).collect();
                left = back_up(&mut catalog, retention, SCHEDULED, hour);
                assert!(left.ends_with(&later) && left.len() - later.len() <= retention.recent + 11);
            }
        }
    }
}
