//! A player's profile: a key for each hero in each world, and the certificate pinned for each server address.

use hollow_common::console::printable;
use hollow_shared::{Name, protocol::login::WorldId};

use crate::{client::failure::Failure, wire::code::AccountKey};

/// Where a profile is stored. A method that writes must have stored the value by the time it returns.
pub trait Profile {
    /// The fingerprint pinned for `server`. If there is none, `fingerprint` is stored and returned.
    fn pin_or_insert(&mut self, server: &str, fingerprint: &str) -> Result<String, Failure>;

    /// Pins another fingerprint for `server`.
    fn replace_pin(&mut self, server: &str, fingerprint: &str) -> Result<(), Failure>;

    /// A hero's key. If there is none, a random one is stored and returned. The case of `name` is ignored.
    fn key_or_create(&mut self, world: WorldId, name: &Name) -> Result<AccountKey, Failure>;

    /// Stores a hero's key, and keeps a copy of any key that it replaces.
    fn replace_key(&mut self, world: WorldId, name: &Name, key: &AccountKey) -> Result<(), Failure>;

    /// The recovery codes of all the heroes in a world. A renamed hero's key is among them, under the old name.
    fn recovery_codes(&mut self, _world: WorldId) -> Vec<String> {
        Vec::new()
    }
}

/// Accepts a certificate if it is the first from this address, the pinned one, or the one that the player chose to
/// trust. The accepted certificate is pinned.
pub(super) fn check_pin(
    profile: &mut dyn Profile,
    host: &str,
    port: u16,
    offered: &str,
    trusted: Option<&str>,
) -> Result<(), Failure> {
    let server = format!("{} port {port}", host.to_lowercase());
    let pinned = profile.pin_or_insert(&server, offered)?;
    if is_same_fingerprint(&pinned, offered) {
        Ok(())
    } else if trusted.is_some_and(|trusted| is_same_fingerprint(trusted, offered)) {
        profile.replace_pin(&server, offered)
    } else {
        Err(Failure::CertificateChanged { pinned: printable(&pinned), offered: offered.into() })
    }
}

/// Ignores case, colons and spaces, since people copy fingerprints by hand.
fn is_same_fingerprint(a: &str, b: &str) -> bool {
    let digits = |fingerprint: &str| fingerprint.to_uppercase().replace([':', ' '], "");
    digits(a) == digits(b)
}
