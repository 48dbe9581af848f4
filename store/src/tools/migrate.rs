//! Brings a world to the current format: back up, build beside it, verify, swap.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use hollow_common::Error;
use hollow_migrations::{CURRENT, Pair, Upgraded};

use crate::{
    folder::Folder,
    records::{Damage, Entry},
    sled::record_hash,
    tools::{archive, backups, progress},
};

/// What a migration did, or would do.
#[derive(Clone, Debug, Default)]
pub struct Migration {
    /// The old format.
    pub from: u32,
    /// How many records the old world has.
    pub records: u64,
    /// How many of them are rewritten.
    pub changed: u64,
    /// How many records are added.
    pub added: u64,
    /// How long it took.
    pub took: Duration,
    /// The free space that it needs in the world's folder.
    pub disk_bytes: u64,
    /// The backup made first. None for a dry run.
    pub backup: Option<PathBuf>,
}

/// Migrates a world. Returns None if it is already current. A dry run does everything except keep the backup and swap.
pub fn migrate(folder: &mut Folder, dry_run: bool) -> Result<Option<Migration>, Error> {
    let from = folder.manifest().format;
    let started = Instant::now();
    if from == CURRENT {
        return Ok(None);
    }
    let mut report = Migration { from, ..Migration::default() };
    let staging = folder.stage(folder.manifest().upgraded())?;
    let old = folder.open_copy(&staging.scratch("copy"))?;
    let backup = staging.scratch("backup");
    let mut builder = staging.build_database()?;
    let mut checksum = 0u64;
    // Reading a large database is slow, so one pass feeds both the backup and the new database.
    let records = progress::bar("Migrating", None).wrap_iter(old.scan()).map(|pair| {
        let pair = pair?;
        let Upgraded { record, added, .. } = upgrade(from, &pair)?;
        report.changed += u64::from(record != pair);
        report.added += added.len() as u64;
        for new in added.into_iter().chain([record]) {
            checksum = checksum.wrapping_add(record_hash(&new.0, &new.1));
            builder.insert(new)?;
        }
        Ok(pair)
    });
    report.records = archive::write(&backup, folder.path(), folder.manifest(), records)?.records;
    drop(old);
    // This sum is of what was read back from the disk.
    if builder.finish()?.checksum() != checksum {
        return Err(Error::world(
            "the migrated world does not hold exactly the migrated records; the world is unchanged",
        ));
    }

    report.disk_bytes = staging.size();
    staging.ensure_swappable()?;
    if !dry_run {
        report.backup =
            Some(backups::move_to_backups(&backup, folder.path(), &format!("before-migrate-format-{from}"))?);
        staging.swap_in(None)?;
        folder.reread()?;
    }
    Ok(Some(Migration { took: started.elapsed(), ..report }))
}

/// Upgrades a record, and checks that every resulting record can be decoded.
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
