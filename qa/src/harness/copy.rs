//! Copies of a world, made without writing anything in its folder.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
};

use anyhow::{Context, Result};
use hollow_store::tools::record_file::is_packed;

use crate::harness::process::ServerCommand;

/// A world's archives, journal and recordings, the files of a running server, and its private key. A copy needs none of them.
const LEFT_OUT: [&str; 8] =
    ["backups", "journal.position", "owner.json", "recordings", "swap.draft", "lock", "admin.json", "identity.pem"];

/// Copies a world of any format to a new folder, from a folder, a backup or an export.
///
/// One that is being served is asked for a backup, which is restored.
pub fn copy_any_world(original: &ServerCommand, to: &Path) -> Result<()> {
    if original.world.is_file() {
        return unpack(original, &original.world, to);
    }
    // Held until the copy is made, so that no server starts on the world meanwhile.
    let lock = File::open(original.world.join("lock")).ok();
    if !lock.as_ref().is_some_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock))) {
        return copy_world(&original.world, to);
    }
    let temp = tempfile::tempdir()?;
    let archive = temp.path().join("world.tar.gz");
    original.run(&["backup", &archive.to_string_lossy()])?;
    unpack(original, &archive, to)
}

fn unpack(cli: &ServerCommand, file: &Path, to: &Path) -> Result<()> {
    let temp = tempfile::tempdir()?;
    let mut unpacked = cli.clone();
    unpacked.world = temp.path().join("world");
    unpacked.run(&[if is_packed(file) { "restore" } else { "import" }, "--", &file.to_string_lossy()])?;
    copy_world(&unpacked.world, to)
}

/// Copies a world that nothing is using.
pub fn copy_world(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).with_context(|| format!("cannot create {}", to.display()))?;
    for entry in fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if LEFT_OUT.iter().any(|left_out| name == *left_out) {
            continue;
        } else if from.is_dir() && name != "lost+found" {
            copy_world(&from, &to)?;
        } else if from.is_file() {
            // Not `fs::copy`, which would make the copy of a read-only world read-only.
            let copied = File::open(&from).and_then(|mut from| io::copy(&mut from, &mut File::create_new(&to)?));
            copied.with_context(|| format!("cannot copy {}", from.display()))?;
        }
    }
    Ok(())
}
