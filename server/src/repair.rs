//! Mends a stopped world: back up, mend a new copy with the code that mends a served one, check that, swap.

use std::{fs, path::PathBuf};

use hollow_shared::world::Cell;

use crate::{
    Error, archive, backups,
    error::OnFile,
    progress,
    store::{Account, BACKUPS, Change, Damage, Database, Entry, Folder, Loss, Manifest, SET_ASIDE_FILE, Subject},
    survey::{Finding, Sighting, survey},
};

const MENDS_A_COMMIT: usize = 512;

/// What a repair did, or would do.
#[derive(Debug, Default)]
pub(crate) struct Repair {
    /// Faults mended.
    pub mended: u64,
    /// Faults in rooms of an older layout, which can only be mended after a migration.
    pub left: u64,
    pub loss: Option<Loss>,
    /// None for a dry run, or if nothing was wrong.
    pub backup: Option<PathBuf>,
    /// Where the files of a database that had lost something are kept.
    pub damaged_files: Option<PathBuf>,
}

#[derive(Default)]
struct Faults {
    rooms: Vec<Cell>,
    unreadable: Vec<Damage>,
}

/// Repairs a world, and tells `mended` of each fault. If nothing is wrong, nothing is written.
pub(crate) fn repair(
    folder: &Folder,
    dry_run: bool,
    accept_loss: bool,
    mut mended: impl FnMut(Finding),
) -> Result<Repair, Error> {
    let (world, manifest, mut report) = (folder.path(), folder.manifest(), Repair::default());
    let staging = folder.stage(manifest.clone())?;
    let old;
    (old, report.loss) = match accept_loss {
        true => folder.salvage(&staging.scratch("copy"))?,
        false => (folder.open_copy(&staging.scratch("copy"))?, None),
    };
    let mut faults = find(manifest, &old)?;
    if !manifest.has_current_rooms() {
        report.left = std::mem::take(&mut faults.rooms).len() as u64;
    }
    if faults.rooms.is_empty() && faults.unreadable.is_empty() && report.loss.is_none() {
        return Ok(report);
    }

    let backup = staging.scratch("backup");
    let records =
        archive::write(&backup, world, manifest, progress::bar("Backing up", None).wrap_iter(old.scan()))?.records;
    let mut filling = staging.fill()?;
    for pair in progress::bar("Copying", Some(records)).wrap_iter(old.scan()) {
        filling.insert(pair?)?;
    }
    drop(old);
    let aside = world.join(SET_ASIDE_FILE);
    if aside.exists() {
        staging.put_file(SET_ASIDE_FILE, &fs::read(&aside).cannot("read", &aside)?)?;
    }

    let new = filling.finish()?;
    for change in changes(manifest, faults) {
        let committed = new.commit(&change)?;
        let rooms =
            committed.mended.iter().flat_map(|(room, faults)| faults.iter().map(|f| Finding::of_room(room.cell, f)));
        for finding in committed.set_aside.iter().map(Finding::of_damage).chain(rooms) {
            report.mended += 1;
            mended(finding);
        }
    }
    let remaining = find(manifest, &new)?;
    if !remaining.unreadable.is_empty() || (manifest.has_current_rooms() && !remaining.rooms.is_empty()) {
        return Err(Error::failed("the mended world still had faults, so the world is unchanged; restore a backup"));
    }
    drop(new);

    if !dry_run {
        report.backup = Some(backups::keep(&backup, world, "before-repair")?);
        let keep_as = report.loss.map(|_| backups::free_name(world, "damaged", ""));
        staging.swap_in(keep_as.as_deref())?;
        report.damaged_files = keep_as.map(|name| world.join(BACKUPS).join(name));
    }
    Ok(report)
}

fn find(manifest: &Manifest, database: &Database) -> Result<Faults, Error> {
    let mut found = Faults::default();
    survey(manifest, progress::bar("Checking", None).wrap_iter(database.scan()), |sighting| {
        match sighting {
            Sighting::Room(room, faults) if !faults.is_empty() => found.rooms.push(room.cell),
            Sighting::Unreadable(damage) => found.unreadable.push(damage),
            _ => {}
        }
        Ok(())
    })?;
    Ok(found)
}

/// The commits that mend some faults.
fn changes(manifest: &Manifest, Faults { mut rooms, unreadable }: Faults) -> Vec<Change> {
    let mut first = Change::default();
    for damage in unreadable {
        match damage.subject() {
            Subject::Room(cell) if manifest.has_current_rooms() => {
                rooms.push(cell);
                continue;
            }
            // Nobody may claim the hero until an admin gives out a code, so it waits for one that nobody has.
            Subject::Account(name) if manifest.format > 1 => {
                let locked = Account { reset_hash: Some(renetcode::generate_random_bytes()), ..Account::default() };
                first.entries.push(Entry::Account(name, locked));
            }
            Subject::Ban(address) if manifest.format > 1 => first.entries.push(Entry::Ban(address)),
            _ => {}
        }
        first.discards.push(damage);
    }
    let mends = rooms.chunks(MENDS_A_COMMIT).map(|cells| Change { wanted_rooms: cells.into(), ..Change::default() });
    [first].into_iter().chain(mends).collect()
}
