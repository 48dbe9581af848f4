//! Lets a command that runs as root act as the world's owner, so that the owner's server can write the files that it
//! creates.

use std::path::Path;

/// While this lives, the whole process reads and writes files as that user.
#[must_use]
pub(crate) struct ActingUser {
    #[cfg(unix)]
    root_groups: Option<(nix::unistd::Gid, Vec<nix::unistd::Gid>)>,
}

#[cfg(not(unix))]
pub(crate) fn act_as_owner_of(_world: &Path) -> ActingUser {
    ActingUser {}
}

#[cfg(not(unix))]
pub(crate) fn give_to_owner_of(_world: &Path, _file: &Path) {}

#[cfg(unix)]
pub(crate) use unix::{act_as_owner_of, give_to_owner_of};

#[cfg(unix)]
mod unix {
    use std::{os::unix::fs::MetadataExt, path::PathBuf};

    use hollow_common::files;
    use nix::unistd::{Gid, Uid, getegid, geteuid, setegid, seteuid};

    use super::{ActingUser, Path};

    /// The owner of a world, or of the folder that a new world would be created in, and that folder. None unless this
    /// process is root and the owner is not.
    fn other_owner(world: &Path) -> Option<(Uid, Gid, PathBuf)> {
        let exists = |folder: &&Path| folder.exists();
        let folder = world.ancestors().find(exists).unwrap_or(files::folder_of(Path::new("")));
        let found = std::fs::metadata(world.join("world.toml")).or_else(|_| std::fs::metadata(folder)).ok()?;
        (geteuid().is_root() && found.uid() != 0).then(|| (found.uid().into(), found.gid().into(), folder.into()))
    }

    /// Switches to the world's owner. Stays root if that user cannot write in the folder, since their server cannot be
    /// using it.
    pub(crate) fn act_as_owner_of(world: &Path) -> ActingUser {
        let Some((user, group, folder)) = other_owner(world) else { return ActingUser { root_groups: None } };
        let acting = ActingUser { root_groups: Some((getegid(), groups::get())) };
        groups::set(&groups::of(user, group));
        let works = setegid(group).and_then(|()| seteuid(user)).is_ok() && tempfile::tempfile_in(folder).is_ok();
        if works { acting } else { ActingUser { root_groups: None } }
    }

    /// Changes the owner of a file that root has just written to the world's owner.
    pub(crate) fn give_to_owner_of(world: &Path, file: &Path) {
        if let Some((user, group, _)) = other_owner(world) {
            std::os::unix::fs::lchown(file, Some(user.as_raw()), Some(group.as_raw())).ok();
        }
    }

    impl Drop for ActingUser {
        fn drop(&mut self) {
            if let Some((group, others)) = &self.root_groups {
                seteuid(Uid::from_raw(0)).and_then(|()| setegid(*group)).ok();
                groups::set(others);
            }
        }
    }

    /// Supplementary groups, through which a user may reach a disk.
    #[cfg(target_os = "linux")]
    mod groups {
        use nix::unistd::{self, Gid, Uid, User};

        pub fn get() -> Vec<Gid> {
            unistd::getgroups().unwrap_or_default()
        }

        pub fn set(groups: &[Gid]) {
            unistd::setgroups(groups).ok();
        }

        pub fn of(user: Uid, group: Gid) -> Vec<Gid> {
            let name = User::from_uid(user).ok().flatten().and_then(|user| std::ffi::CString::new(user.name).ok());
            name.and_then(|name| unistd::getgrouplist(&name, group).ok()).unwrap_or_default()
        }
    }

    #[cfg(not(target_os = "linux"))]
    mod groups {
        use nix::unistd::{Gid, Uid};

        pub fn get() -> Vec<Gid> {
            Vec::new()
        }

        pub fn set(_groups: &[Gid]) {}

        pub fn of(_user: Uid, _group: Gid) -> Vec<Gid> {
            Vec::new()
        }
    }
}
