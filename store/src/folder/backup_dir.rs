//! Finds the folder of a world's backups and journal, which no other world may share.

use std::path::{Path, PathBuf};

use hollow_common::{Error, error::OnFile, files};
use hollow_shared::protocol::login::WorldId;

use super::{config::Config, layout, owner::Owner, world_dir::WorldDir};

/// The folder of a world's backups. It may not exist yet.
#[derive(Clone, Debug)]
pub struct BackupDir {
    path: PathBuf,
    world: PathBuf,
    id: Option<WorldId>,
    /// The configured folder, if it belongs to another world.
    foreign: Option<PathBuf>,
}

impl BackupDir {
    /// The folder that the world's settings name, or the default one if they cannot be read.
    pub fn of(world: &Path) -> BackupDir {
        BackupDir::configured(world, &Config::read(world).unwrap_or_default())
    }

    /// The folder that these settings name.
    pub fn configured(world: &Path, config: &Config) -> BackupDir {
        let named = world.join(if config.backup_dir.is_empty() { layout::BACKUPS } else { &config.backup_dir });
        let id = WorldDir::manifest(world).ok().map(|manifest| manifest.id);
        // If the configured folder belongs to another world, as it does for a copied world, use a subfolder of it.
        let hash = blake3::hash(world.canonicalize().unwrap_or_default().as_os_str().as_encoded_bytes());
        let inner = named.join(format!("world-{}", &hash.to_hex()[..8]));
        let is_foreign = inner.exists() || Owner::of(&named, world).is_some_and(|owner| !owner.matches(world, id));
        let (path, foreign) = if is_foreign { (inner, Some(named)) } else { (named, None) };
        BackupDir { path, world: world.into(), id, foreign }
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The configured folder, if it is not used because it belongs to another world.
    pub(crate) fn foreign(&self) -> Option<&Path> {
        self.foreign.as_deref()
    }

    /// Whether it is outside the world's folder, and its owner file names that folder.
    pub(crate) fn is_owned_by_this_world(&self) -> bool {
        Owner::of(&self.path, &self.world).is_some_and(|owner| owner.is_at(&self.world))
    }

    /// Creates the folder if it is missing, and records this world as its owner.
    pub fn create(&self) -> Result<&Path, Error> {
        if !self.path.is_dir() {
            layout::create_folder(&self.path)?;
            files::sync_folder(files::folder_of(&self.path)).cannot("write", &self.path)?;
        }
        if let Some(id) = self.id {
            Owner::write(&self.path, &self.world, id)?;
        }
        Ok(&self.path)
    }
}
