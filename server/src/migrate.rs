//! Brings a world to the current format: back up, build beside it, verify, swap.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use hollow_migrations::{CURRENT, Pair, Upgraded};

use crate::{
    Error, archive, backups, progress,
    store::{Damage, Database, Entry, Folder, Subject},
};

/// What a migration did, or would do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Migration {
    pub from: u32,
    /// The records of the old world, how many of them are rewritten, and how many more the new one has.
    pub records: u64,
    pub changed: u64,
    pub added: u64,
    pub took: Duration,
    /// The free space that it needs in the world's folder.
    pub disk_bytes: u64,
    /// None for a dry run.
    pub backup: Option<PathBuf>,
}

/// Migrates a world, unless it is current. A dry run does everything but keep the backup and swap.
pub(crate) fn migrate(folder: &mut Folder, dry_run: bool) -> Result<Option<Migration>, Error> {
    let (from, started) = (folder.manifest().format, Instant::now());
    if from == CURRENT {
        return Ok(None);
    }
    let mut report = Migration { from, ..Migration::default() };
    let staging = folder.stage(folder.manifest().upgraded())?;
    let (old, backup) = (folder.open_copy(&staging.scratch("copy"))?, staging.scratch("backup"));
    let records = progress::bar("Backing up", None).wrap_iter(old.scan());
    report.records = archive::write(&backup, folder.path(), folder.manifest(), records)?.records;

    let mut filling = staging.fill()?;
    for pair in progress::bar("Migrating", Some(report.records)).wrap_iter(old.scan()) {
        let pair = pair?;
        let Upgraded { record, added, .. } = upgrade(from, &pair)?;
        report.changed += u64::from(record != pair);
        report.added += added.len() as u64;
        for new in added.into_iter().chain([record]) {
            filling.insert(new)?;
        }
    }
    verify(&old, &filling.finish()?, &report)?;
    drop(old);

    report.disk_bytes = staging.size();
    if !dry_run {
        report.backup = Some(backups::keep(&backup, folder.path(), &format!("before-migrate-format-{from}"))?);
        staging.swap_in(None)?;
        folder.reread()?;
    }
    Ok(Some(Migration { took: started.elapsed(), ..report }))
}

/// Upgrades a record, and makes sure that the game can read all that comes of it.
fn upgrade(from: u32, pair: &Pair) -> Result<Upgraded, Error> {
    let stop = |damage: Damage| {
        Error::world(format!(
            "{damage}; nothing was migrated. Run `hollow-server repair` to set it aside, then migrate"
        ))
    };
    let upgraded = hollow_migrations::upgrade(from, pair.clone());
    let upgraded = upgraded.map_err(|cause| stop(Damage::new(&pair.0, &pair.1, cause)))?;
    upgraded
        .added
        .iter()
        .chain([&upgraded.record])
        .try_for_each(|new| Entry::read(CURRENT, new).map(drop))
        .map_err(stop)?;
    Ok(upgraded)
}

/// Checks that the new database, as it reads back from the disk, holds what each old record calls for and nothing else.
fn verify(old: &Database, new: &Database, report: &Migration) -> Result<(), Error> {
    let differs = |what: String| Error::world(format!("the migrated world {what}; the world is unchanged"));
    for pair in progress::bar("Verifying", Some(report.records)).wrap_iter(old.scan()) {
        let Upgraded { record, added, .. } = upgrade(report.from, &pair?)?;
        for (key, value) in added.into_iter().chain([record]) {
            if new.value(&key)? != Some(value) {
                return Err(differs(format!("has the wrong record for {}", Subject::of(&key))));
            }
        }
    }
    match (new.scan().try_fold(0, |count, pair| pair.map(|_| count + 1))?, report.records + report.added) {
        (found, expected) if found != expected => Err(differs(format!("has {found} records in place of {expected}"))),
        _ => Ok(()),
    }
}
