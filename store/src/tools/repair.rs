//! Repairs a stopped world: backs it up, repairs a copy with the same code as a running server, checks it, and swaps it
//! in.

use std::{fs, path::PathBuf};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::CURRENT;
use hollow_shared::world::{Cell, Generator};

use super::{
    archive, backups,
    check::{CheckedRecord, Finding, check_records},
    progress,
    salvage::{Loss, salvage},
};
use crate::{
    folder::{Folder, Manifest},
    records::{Account, Change, Damage, Entry, Listing, RecordKey, SET_ASIDE_FILE},
    sled::Database,
};

const REPAIRS_PER_COMMIT: usize = 512;

/// What a repair did, or would do.
#[derive(Debug, Default)]
pub struct Repair {
    /// How many faults were repaired.
    pub repaired: u64,
    /// How many faulty rooms have an older layout, and so can only be repaired after a migration.
    pub unrepaired: u64,
    /// What is left of the database, if it had to be salvaged.
    pub loss: Option<Loss>,
    /// The backup made first. None for a dry run, or if nothing was wrong.
    pub backup: Option<PathBuf>,
    /// Where the original files were set aside, after a salvage.
    pub damaged_files: Option<PathBuf>,
}

#[derive(Default)]
struct FaultyRecords {
    rooms: Vec<Cell>,
    unreadable: Vec<Damage>,
}

/// Repairs a world, and calls `repaired` for each fault. If nothing is wrong, nothing is written.
pub fn repair(
    folder: &Folder,
    dry_run: bool,
    accept_loss: bool,
    mut repaired: impl FnMut(Finding),
) -> Result<Repair, Error> {
    let world = folder.path();
    let manifest = folder.manifest();
    let mut report = Repair::default();
    let staging = folder.stage(manifest.clone())?;
    let (old, loss) = if accept_loss {
        salvage(folder, &staging.scratch("copy"))?
    } else {
        (folder.open_copy(&staging.scratch("copy"))?, None)
    };
    report.loss = loss;
    let mut faults = find_faults(manifest, &old)?;
    if !manifest.has_current_rooms() {
        report.unrepaired = std::mem::take(&mut faults.rooms).len() as u64;
    }
    if faults.rooms.is_empty() && faults.unreadable.is_empty() && report.loss.is_none() {
        return Ok(report);
    }

    let backup = staging.scratch("backup");
    let records =
        archive::write(&backup, world, manifest, progress::bar("Backing up", None).wrap_iter(old.scan()))?.records;
    let mut builder = staging.build_database()?;
    for pair in progress::bar("Copying", Some(records)).wrap_iter(old.scan()) {
        builder.insert(pair?)?;
    }
    drop(old);
    let set_aside_file = world.join(SET_ASIDE_FILE);
    if set_aside_file.exists() {
        staging.put_file(SET_ASIDE_FILE, &fs::read(&set_aside_file).cannot("read", &set_aside_file)?)?;
    }

    let mut new = builder.finish()?;
    if manifest.format < CURRENT {
        new = new.with_generator(Generator::without_templates(manifest.seed));
    }
    for change in repair_commits(manifest, faults) {
        let committed = new.commit(&change)?;
        let rooms =
            committed.repaired.iter().flat_map(|(room, faults)| faults.iter().map(|f| Finding::of_room(room.cell, f)));
        for finding in committed.set_aside.iter().map(Finding::of_damage).chain(rooms) {
            report.repaired += 1;
            repaired(finding);
        }
    }
    let remaining = find_faults(manifest, &new)?;
    if !remaining.unreadable.is_empty() || (manifest.has_current_rooms() && !remaining.rooms.is_empty()) {
        return Err(Error::failed(
            "the mended world still had faults, so the world is unchanged; run `hollow-server recover`, or restore a backup",
        ));
    }
    drop(new);

    // The journal may hold records that the repair lost, so `recover` must still prefer it to the new backup.
    staging.keep_journal_position();
    staging.ensure_swappable()?;
    if !dry_run {
        report.backup = Some(backups::move_to_backups(&backup, world, "before-repair")?);
        let set_aside_as = report.loss.as_ref().map(|_| backups::unused_name(world, "damaged", ""));
        report.damaged_files = staging.swap_in(set_aside_as.as_deref())?;
    }
    Ok(report)
}

fn find_faults(manifest: &Manifest, database: &Database) -> Result<FaultyRecords, Error> {
    let mut found = FaultyRecords::default();
    check_records(manifest, progress::bar("Checking", None).wrap_iter(database.scan()), |checked| {
        match checked {
            CheckedRecord::Room(room, faults) if !faults.is_empty() => found.rooms.push(room.cell),
            CheckedRecord::Unreadable(damage) => found.unreadable.push(damage),
            _ => {}
        }
        Ok(())
    })?;
    Ok(found)
}

/// The commits that repair these records.
fn repair_commits(manifest: &Manifest, FaultyRecords { mut rooms, unreadable }: FaultyRecords) -> Vec<Change> {
    let mut first = Change::default();
    for damage in unreadable {
        match damage.record_key() {
            RecordKey::Room(cell) if manifest.has_current_rooms() => {
                rooms.push(cell);
                continue;
            }
            // Lock the account with a random reset code, so that nobody can take the hero until an admin issues a new
            // code.
            RecordKey::Account(name) if manifest.format > 1 => {
                let locked = Account { reset_hash: Some(renetcode::generate_random_bytes()), ..Account::default() };
                first.entries.push(Entry::Account(name, locked));
            }
            RecordKey::Ban(address) if manifest.format > 1 => {
                first.entries.push(Entry::Ban(address, Listing::default()))
            }
            _ => {}
        }
        first.to_set_aside.push(damage);
    }
    let repairs =
        rooms.chunks(REPAIRS_PER_COMMIT).map(|cells| Change { wanted_rooms: cells.into(), ..Change::default() });
    [first].into_iter().chain(repairs).collect()
}
