//! `restore`: replaces a folder's world with the one in a backup, or in another world's folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile};

use super::{
    access::{self, ACCESS_FILES, Access},
    unused_name,
};
use crate::{
    folder::{
        BackupDir, Folder, Manifest, Staging, TargetDir, WorldDir,
        content::{self, ARCHIVED_PACK},
    },
    records::SET_ASIDE_FILE,
    sled::Database,
    tools::{
        archive::{self, ArchiveItem},
        progress,
    },
};

/// What is to be restored, open and checked.
pub enum RestoreSource {
    /// A backup.
    Archive(archive::VerifiedArchive),
    /// A world's folder, such as one that was set aside. Its files are copied as they are, even if they are damaged.
    World(Folder),
}

/// What a restore did.
#[derive(Debug)]
pub struct Restored {
    /// The save format of the restored world.
    pub format: u32,
    /// How many records were restored. None if the source is a damaged world's folder.
    pub records: Option<u64>,
    /// Where the previous world was set aside.
    pub set_aside: Option<PathBuf>,
    /// A line for each kind of setting, key or ban that the restore reverted.
    pub reverted: Vec<String>,
}

impl RestoreSource {
    /// Opens a backup or a world's folder.
    pub fn open(path: &Path) -> Result<RestoreSource, Error> {
        if WorldDir::is_world(path) && WorldDir::unpacked_backup(path).is_none() {
            return WorldDir::at(path)?.existing().map(RestoreSource::World);
        }
        archive::VerifiedArchive::open(path).map(RestoreSource::Archive)
    }

    fn manifest(&self) -> &Manifest {
        match self {
            RestoreSource::Archive(archive) => &archive.contents().manifest,
            RestoreSource::World(folder) => folder.manifest(),
        }
    }
}

/// Restores `source` into the folder `world`. With `keep_access`, the settings, identity, accounts and bans of the
/// existing world are kept.
pub fn restore(source: &RestoreSource, world: &Path, replace: bool, keep_access: bool) -> Result<Restored, Error> {
    let target = TargetDir::lock(world, replace, "give --replace to set it aside, or choose a new folder")?;
    let manifest = source.manifest();
    let is_vacant = target.is_vacant();
    let staging = target.stage(manifest.clone())?;
    let current = (!is_vacant).then(|| Access::current(world, BackupDir::of(world).path(), &staging));
    let kept_access = match &current {
        Some(Ok((access, _))) if keep_access => Some(access),
        Some(Err(cause)) if keep_access => {
            return Err(Error::world(format!(
                "the present keys and bans cannot be read, so leave out --keep-access: {cause}"
            )));
        }
        _ => None,
    };
    let put_file = |name: &str, bytes: &[u8]| {
        // In a vacant folder, keep the settings that the admin has prepared there.
        let stays = (keep_access || is_vacant) && ACCESS_FILES.contains(&name) && world.join(name).exists();
        if stays { Ok(()) } else { staging.put_file(name, bytes) }
    };
    let mut pack = None;
    let database = match source {
        RestoreSource::Archive(archive) => {
            let mut builder = staging.build_database()?;
            let bar = progress::bar("Restoring", Some(archive.contents().records));
            archive.read(|item| match item {
                ArchiveItem::File(ARCHIVED_PACK, bytes) => {
                    pack = Some(bytes.to_vec());
                    Ok(())
                }
                ArchiveItem::File(name, bytes) => put_file(name, bytes),
                ArchiveItem::Record(pair) => builder.insert(pair).map(|_| bar.inc(1)),
            })?;
            kept_access.map_or(Ok(()), |kept_access| kept_access.copy_into(builder.database(), manifest))?;
            Some(builder.finish()?)
        }
        RestoreSource::World(folder) => {
            for name in
                ACCESS_FILES.into_iter().chain([SET_ASIDE_FILE]).filter(|name| folder.path().join(name).exists())
            {
                put_file(name, &fs::read(folder.path().join(name)).cannot("read", &folder.path().join(name))?)?;
            }
            pack = content::archived(folder.path());
            stage_folder(folder, &staging, kept_access)?
        }
    };

    let mut reverted = access::file_changes(world, staging.files());
    match (&current, database.as_ref().map(Access::of).transpose()?) {
        (Some(Ok((current, lost))), Some(restored)) => {
            if !keep_access {
                reverted.extend(current.changes_to(&restored));
            }
            reverted.extend(current.lost_in(manifest.format).filter(|_| keep_access));
            reverted.extend(lost.clone());
        }
        (Some(Err(_)), Some(_)) => reverted.push("any keys and bans since the backup, which cannot be read".into()),
        _ => {}
    }
    let records = match source {
        RestoreSource::Archive(archive) => Some(archive.contents().records),
        RestoreSource::World(_) => database.as_ref().map(|database| database.scan().count() as u64),
    };
    drop(database);
    staging.ensure_swappable()?;
    pack.map_or(Ok(()), |pack| content::unpack_if_missing(world, &pack))?;
    let set_aside = staging.swap_in((!is_vacant).then(|| unused_name(world, "replaced", "")).as_deref())?;
    Ok(Restored { format: manifest.format, records, set_aside, reverted })
}

/// Stages another world's database. Returns it or a copy of it for reading, or None if it is damaged.
fn stage_folder(folder: &Folder, staging: &Staging, kept_access: Option<&Access>) -> Result<Option<Database>, Error> {
    let copy = folder.open_copy(&staging.scratch("source"));
    let Some(kept_access) = kept_access else { return staging.copy_database_of(folder.path()).map(|()| copy.ok()) };
    let mut builder = staging.build_database()?;
    copy?.scan().try_for_each(|pair| builder.insert(pair?).map(drop))?;
    kept_access.copy_into(builder.database(), folder.manifest())?;
    builder.finish().map(Some)
}
