//! A profile stored as a folder.
//!
//! Each key and each pin is a small file of its own, so any number of clients can share the folder. File names are
//! hashes or hex, never text from a player or a server.

use std::{
    fmt::Display,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use data_encoding::HEXLOWER;
use hollow_common::{console::printable, files};
use hollow_shared::{Name, protocol::login::WorldId};

use crate::{
    client::{failure::Failure, profile::Profile},
    wire::code::{AccountKey, Code},
};

pub(super) struct ProfileDir<'a>(&'a Path);

impl ProfileDir<'_> {
    pub fn new(folder: &Path) -> ProfileDir<'_> {
        ProfileDir(folder)
    }

    fn pin_path(&self, server: &str) -> PathBuf {
        self.0.join("servers").join(short_hash(server)).with_extension("pin")
    }

    fn key_path(&self, world: WorldId, name: &Name) -> PathBuf {
        let file = short_hash(&name.as_str().to_lowercase());
        self.world_path(world).join(file).with_extension("key")
    }

    fn world_path(&self, world: WorldId) -> PathBuf {
        self.0.join("worlds").join(HEXLOWER.encode(&world.0))
    }
}

impl Profile for ProfileDir<'_> {
    fn pin_or_insert(&mut self, server: &str, fingerprint: &str) -> Result<String, Failure> {
        read_or_create(&self.pin_path(server), fingerprint, server)
    }

    fn replace_pin(&mut self, server: &str, fingerprint: &str) -> Result<(), Failure> {
        let path = self.pin_path(server);
        files::write_private(&path, contents(fingerprint, server).as_bytes()).map_err(|cause| failure(&path, cause))
    }

    fn key_or_create(&mut self, world: WorldId, name: &Name) -> Result<AccountKey, Failure> {
        let path = self.key_path(world, name);
        match Code::parse(&read_or_create(&path, &AccountKey::random().recovery_code(), name)?) {
            Some(Code::Recovery(key)) => Ok(key),
            _ => Err(failure(&path, "it is damaged; enter the hero's recovery code, or ask the admin for a new one")),
        }
    }

    fn recovery_codes(&mut self, world: WorldId) -> Vec<String> {
        let files = fs::read_dir(self.world_path(world)).into_iter().flatten().flatten();
        files.filter_map(|file| files::read_secret(&file.path()).ok()).collect()
    }

    fn replace_key(&mut self, world: WorldId, name: &Name, key: &AccountKey) -> Result<(), Failure> {
        let path = self.key_path(world, name);
        let code = key.recovery_code();
        if read_or_create(&path, &code, name).is_ok_and(|stored| stored == code) {
            return Ok(());
        }
        fs::copy(&path, path.with_extension(format!("{}.old", short_hash(&code))))
            .and_then(|_| files::write_private(&path, contents(&code, name).as_bytes()))
            .map_err(|cause| failure(&path, cause))
    }
}

/// The first line of a file that is not blank. A missing file is first created with `value`.
fn read_or_create(path: &Path, value: &str, label: impl Display) -> Result<String, Failure> {
    let text = match files::read_text(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => fs::create_dir_all(files::folder_of(path))
            .and_then(|()| files::create_private(path, contents(value, label).as_bytes()))
            .and_then(|()| files::read_text(path)),
        read => read,
    };
    let text = text.map_err(|cause| failure(path, cause))?;
    Ok(text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default().into())
}

/// The second line tells a person what the file is for.
fn contents(value: &str, label: impl Display) -> String {
    format!("{value}\n{label}\n")
}

fn short_hash(text: &str) -> String {
    HEXLOWER.encode(&blake3::hash(text.as_bytes()).as_bytes()[..12])
}

fn failure(path: &Path, cause: impl Display) -> Failure {
    Failure::Profile(printable(&format!("cannot use the profile's file {}: {cause}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::profile::check_pin;

    /// What the server stored for this hero, when the profile in `promises/profile` logged in.
    const KEY_HASH: &str = "2f6a90f72039638a6f608f78301ba943bcc0e3f59cb8983f131abced1512073c";
    const WORLD: &str = "55a461552d19fa5b86f7d26dff001507";

    #[test]
    fn a_released_profile_still_owns_its_hero_and_knows_its_server() {
        let copy = tempfile::tempdir().unwrap();
        let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../promises/profile");
        for folder in ["servers".into(), format!("worlds/{WORLD}")] {
            fs::create_dir_all(copy.path().join(&folder)).unwrap();
            for file in fs::read_dir(released.join(&folder)).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), copy.path().join(&folder).join(file.file_name())).unwrap();
            }
        }
        let mut profile = ProfileDir::new(copy.path());
        let name = "БОРИС".parse().unwrap();
        let world = WorldId(HEXLOWER.decode(WORLD.as_bytes()).unwrap().try_into().unwrap());

        let credentials = profile.key_or_create(world, &name).unwrap().sign_credentials(name, b"");
        let impostor = check_pin(&mut profile, "localhost", 27460, "00", None);

        assert_eq!(blake3::hash(&credentials.public_key).to_hex().as_str(), KEY_HASH);
        assert!(matches!(impostor, Err(Failure::CertificateChanged { pinned, .. }) if pinned.starts_with("E8:4B:67")));
    }
}
