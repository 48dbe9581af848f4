//! A player's profile: a key for each hero in each world, and the certificate pinned for each address.
//!
//! Each is a small file of its own, so any number of clients can share the folder. File names are hashes or hex, never
//! a player's or a server's own text.

use std::{
    fmt::Display,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use data_encoding::HEXLOWER;
use hollow_shared::{Name, protocol::login::WorldId};

use super::{
    Failure,
    code::{Code, Key},
};
use crate::{console::printable, files};

pub(super) struct Profile<'a>(&'a Path);

impl Profile<'_> {
    pub fn new(folder: &Path) -> Profile<'_> {
        Profile(folder)
    }

    /// Pins a certificate on first use, or when it is the one that the player chose to trust. Refuses any other.
    pub fn check_pin(&self, host: &str, port: u16, offered: &str, trust: Option<&str>) -> Result<(), Failure> {
        let address = format!("{} port {port}", host.to_lowercase());
        let path = self.0.join("servers").join(short_hash(&address)).with_extension("pin");
        let pinned = read_or_create(&path, offered, &address)?;
        let digits = |fingerprint: &str| fingerprint.to_uppercase().replace([':', ' '], "");
        if digits(&pinned) == digits(offered) {
            return Ok(());
        }
        if trust.is_none_or(|trusted| digits(trusted) != digits(offered)) {
            return Err(Failure::CertificateChanged { pinned: printable(&pinned), offered: offered.into() });
        }
        files::write_private(&path, contents(offered, &address).as_bytes()).map_err(|cause| failure(&path, cause))
    }

    /// The key for a hero, made and saved now if there is none.
    pub fn key(&self, world: WorldId, name: &Name) -> Result<Key, Failure> {
        let path = self.key_path(world, name);
        match Code::read(&read_or_create(&path, &Key::random().code(), name)?) {
            Some(Code::Recovery(key)) => Ok(key),
            _ => Err(failure(&path, "it is damaged; enter the hero's recovery code, or ask the admin for a new one")),
        }
    }

    /// Stores a hero's key. One that it replaces is kept beside it.
    pub fn replace_key(&self, world: WorldId, name: &Name, key: &Key) -> Result<(), Failure> {
        let path = self.key_path(world, name);
        if read_or_create(&path, &key.code(), name).is_ok_and(|code| code == key.code()) {
            return Ok(());
        }
        fs::copy(&path, path.with_extension(format!("{}.old", short_hash(&key.code()))))
            .and_then(|_| files::write_private(&path, contents(&key.code(), name).as_bytes()))
            .map_err(|cause| failure(&path, cause))
    }

    /// A name typed in another case finds the same key.
    fn key_path(&self, world: WorldId, name: &Name) -> PathBuf {
        let file = short_hash(&name.as_str().to_lowercase());
        self.0.join("worlds").join(HEXLOWER.encode(&world.0)).join(file).with_extension("key")
    }
}

/// The first line of a file, which is made with `value` if it is missing.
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

    /// What the server stored for this hero, when the profile in `promises/profile` logged in.
    const KEY_HASH: &str = "2f6a90f72039638a6f608f78301ba943bcc0e3f59cb8983f131abced1512073c";
    const WORLD: &str = "55a461552d19fa5b86f7d26dff001507";

    #[test]
    fn a_released_profile_still_owns_its_hero_and_knows_its_server() {
        let (copy, released) =
            (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../promises/profile"));
        for folder in ["servers".into(), format!("worlds/{WORLD}")] {
            fs::create_dir_all(copy.path().join(&folder)).unwrap();
            for file in fs::read_dir(released.join(&folder)).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), copy.path().join(&folder).join(file.file_name())).unwrap();
            }
        }
        let (profile, name) = (Profile::new(copy.path()), "БОРИС".parse().unwrap());
        let world = WorldId(HEXLOWER.decode(WORLD.as_bytes()).unwrap().try_into().unwrap());

        let claim = profile.key(world, &name).unwrap().claim(name, b"");
        let impostor = profile.check_pin("localhost", 27460, "00", None);

        assert_eq!(blake3::hash(&claim.public_key).to_hex().as_str(), KEY_HASH);
        assert!(matches!(impostor, Err(Failure::CertificateChanged { pinned, .. }) if pinned.starts_with("E8:4B:67")));
    }
}
