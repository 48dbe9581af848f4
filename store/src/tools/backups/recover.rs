//! `recover`: rebuilds a world from its newest sound backup and its journal, without reading its database.

use std::path::{Path, PathBuf};

use hollow_common::{Error, timestamp::Timestamp};
use hollow_migrations::{CURRENT, format4::HERO};

use super::{
    access::Access,
    candidates::candidates,
    catalog::Catalog,
    completeness::incomplete_reason,
    replay::{Replayed, replay},
    unused_name,
};
use crate::{
    folder::{BackupDir, IDENTITY_FILE, Staging, TargetDir, config::Config, content},
    journal::{JOURNAL_DIR, Position},
    paths::shell_quote,
};

/// How [`recover`] is to run.
#[derive(Clone, Debug)]
pub struct RecoverOptions {
    /// The moment to go back to. The default is the last commit.
    pub to: Option<Timestamp>,
    /// Do everything except the swap.
    pub dry_run: bool,
    /// The folder of backups, in place of the one that the world's settings give.
    pub backup_dir: Option<PathBuf>,
    /// Tests whether the bytes of an identity file are a valid certificate and key.
    pub is_identity: fn(&[u8]) -> bool,
}

/// What a recovery brought back.
#[derive(Clone, Debug)]
pub struct RecoverReport {
    /// The backup that it started from.
    pub backup: PathBuf,
    /// The save format of the recovered world.
    pub format: u32,
    /// How many commits were replayed from the journal.
    pub commits: u64,
    /// The time of the last of them, or else of the backup.
    pub time: Timestamp,
    /// How many rooms the world now has.
    pub rooms: u64,
    /// How many heroes it has.
    pub heroes: u64,
    /// What is wrong with each backup that was skipped.
    pub skipped: Vec<String>,
    /// Why later changes may be missing. None if the recovery is complete.
    pub incomplete_reason: Option<String>,
    /// Where the previous world's files were set aside.
    pub set_aside: Option<PathBuf>,
}

/// Rebuilds a stopped world, and sets its present files aside. If it fails, nothing has changed.
pub fn recover(world: &Path, options: &RecoverOptions) -> Result<RecoverReport, Error> {
    let target = TargetDir::lock(world, true, "")?;
    let folder = match &options.backup_dir {
        Some(folder) => folder.clone(),
        None => BackupDir::configured(world, &Config::read(world)?).path().into(),
    };
    let catalog = Catalog::read(&folder)?;
    if let Some(format) = catalog.segments.last().map(|last| last.header.format)
        && format > CURRENT
    {
        return Err(Error::world(format!(
            "the journal in {} is of format {format}; use a newer build",
            folder.display()
        )));
    }
    let mut skipped = Vec::new();
    for route in candidates(&catalog, world, options.to) {
        let Some(manifest) = &route.backup.manifest else {
            skipped.push(format!("{} is damaged at its start", route.backup.path.display()));
            continue;
        };
        let is_vacant = target.is_vacant();
        let staging = target.stage(manifest.clone())?;
        staging.keep_journal_position();
        let builder = staging.build_database()?;
        let replayed = match replay(&route, options.to, builder.database(), |_| true) {
            // Status 2 means a bad input file: this backup is unusable, and an older one may work.
            Err(error) if error.exit_status() == 2 => {
                skipped.push(error.to_string().trim_end_matches("; use another backup").into());
                continue;
            }
            replayed => replayed?,
        };
        let mut lost_access = None;
        if options.to.is_some() {
            let (access, warning) = Access::current(world, &folder, &staging)?;
            access.copy_into(builder.database(), manifest)?;
            lost_access = warning.or(access.lost_in(manifest.format)).map(|lost| format!("it lacks {lost}"));
        }
        stage_missing_files(world, &replayed, &staging, options.is_identity)?;

        let database = builder.finish()?;
        let mut report = RecoverReport {
            backup: route.backup.path.clone(),
            format: manifest.format,
            commits: replayed.commits,
            time: replayed.time,
            rooms: database.count_rooms()?,
            heroes: database.with_prefix(&[HERO]).count() as u64,
            skipped,
            incomplete_reason: incomplete_reason(&catalog, &route, &replayed, Position::read(world), options.to)
                .or(lost_access),
            set_aside: None,
        };
        drop(database);
        if options.dry_run {
            staging.ensure_swappable()?;
        } else {
            // A world that is still there has no pack only if its admin removed it.
            for (_, pack) in replayed.files.iter().filter(|(name, _)| *name == content::ARCHIVED_PACK && is_vacant) {
                content::unpack_if_missing(world, pack)?;
            }
            let set_aside_as = (!is_vacant).then(|| unused_name(world, "replaced", ""));
            report.set_aside = staging.swap_in(set_aside_as.as_deref())?;
        }
        return Ok(report);
    }
    Err(nothing_to_recover(&catalog, world, &folder, options.to, &skipped))
}

/// Takes the settings and the identity from the backup only if the world has lost its own, which are newer.
fn stage_missing_files(
    world: &Path,
    replayed: &Replayed,
    staging: &Staging,
    is_identity: fn(&[u8]) -> bool,
) -> Result<(), Error> {
    let is_lost = |name: &str| match std::fs::read(world.join(name)) {
        Ok(bytes) => bytes.is_empty() || (name == IDENTITY_FILE && !is_identity(&bytes)),
        Err(cause) => cause.kind() != std::io::ErrorKind::PermissionDenied,
    };
    let mut lost = replayed.files.iter().filter(|(name, _)| *name != content::ARCHIVED_PACK && is_lost(name));
    lost.try_for_each(|(name, bytes)| staging.put_file(name, bytes))
}

fn nothing_to_recover(
    catalog: &Catalog,
    world: &Path,
    folder: &Path,
    until: Option<Timestamp>,
    skipped: &[String],
) -> Error {
    let subfolders = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let with_journal = subfolders.filter(|path| path.join(JOURNAL_DIR).is_dir()).min();
    let folder = folder.display();
    let has_database = world.join("database/db").exists();
    let salvage = if has_database { "; the last resort is `hollow-server repair --accept-loss`" } else { "" };
    let earliest = candidates(catalog, world, None).iter().map(|route| route.backup.time).min();
    Error::failed(match (skipped.first(), until.zip(earliest)) {
        (Some(fault), _) => format!(
            "no backup in {folder} is sound ({fault}); nothing was changed. Restore one from elsewhere{salvage}"
        ),
        (None, Some((until, earliest))) => {
            format!(
                "{until} is before the earliest backup, of {earliest}; `hollow-server backups` lists the times that can be reached"
            )
        }
        (None, None) if !catalog.backups.is_empty() => format!(
            "{folder} has no backup of this world, only of another; to bring that one back, move {} away and run this again",
            world.display()
        ),
        (None, None) => match with_journal {
            Some(inner) => format!("{folder} has no backup of this world; try --backup-dir {}", shell_quote(&inner)),
            None => format!(
                "{folder} has no backup of this world; if they are elsewhere, give --backup-dir or use `restore`{salvage}"
            ),
        },
    })
}
