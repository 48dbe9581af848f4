//! An account's key, and the codes that people copy by hand.

use data_encoding::Specification;
use hollow_shared::{Name, protocol::login::Credentials};
use renetcode::generate_random_bytes;
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};

/// Crockford's base 32, which has no letters that are easily mistaken for digits.
const SYMBOLS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const KEY_CONTEXT: &str = "Hollow Spiral account key, version 1";

/// The secret that an account's Ed25519 key is derived from. It never leaves the player's machine.
#[derive(Clone, PartialEq, Eq)]
pub struct AccountKey([u8; 20]);

/// A code that a player typed. Its length tells which kind it is.
pub enum Code {
    /// A recovery code, which is the account's key.
    Recovery(AccountKey),
    /// An admin's one-use code.
    Reset([u8; 10]),
}

impl AccountKey {
    /// A new key, from the system's source of randomness.
    pub fn random() -> AccountKey {
        AccountKey(generate_random_bytes())
    }

    /// The key in the form that a player can copy.
    pub fn recovery_code(&self) -> String {
        format_code(&self.0)
    }

    /// A signed request to log in as `name`. It is valid only on the TLS connection that has this channel `binding`.
    pub fn sign_credentials(&self, name: Name, binding: &[u8]) -> Credentials {
        let pair = self.pair();
        let public_key = pair.public_key().as_ref().try_into().expect("an Ed25519 public key has 32 bytes");
        Credentials::new(name, public_key, pair.sign(binding).as_ref().into())
    }

    /// The hash of its public key, which is what a server stores.
    pub(crate) fn public_hash(&self) -> [u8; 32] {
        blake3::hash(self.pair().public_key().as_ref()).into()
    }

    fn pair(&self) -> Ed25519KeyPair {
        Ed25519KeyPair::from_seed_unchecked(&blake3::derive_key(KEY_CONTEXT, &self.0)).expect("any 32 bytes are a seed")
    }
}

/// Whether a claim has a valid signature of this connection's channel `binding`.
pub fn is_signed(credentials: &Credentials, binding: &[u8]) -> bool {
    UnparsedPublicKey::new(&ED25519, credentials.public_key).verify(binding, &credentials.signature).is_ok()
}

impl Code {
    /// Parses a code in any case and with any separators.
    pub fn parse(typed: &str) -> Option<Code> {
        let symbols = typed.chars().filter(|c| c.is_alphanumeric()).map(|c| match c.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            symbol => symbol,
        });
        let bytes = encoding().decode(symbols.collect::<String>().as_bytes()).ok()?;
        let key = bytes.as_slice().try_into().map(|bytes| Code::Recovery(AccountKey(bytes)));
        key.or_else(|_| bytes.as_slice().try_into().map(Code::Reset)).ok()
    }
}

/// Formats bytes as a code, in groups of four symbols.
pub fn format_code(bytes: &[u8]) -> String {
    let symbols: Vec<char> = encoding().encode(bytes).chars().collect();
    symbols.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
}

fn encoding() -> data_encoding::Encoding {
    let mut specification = Specification::new();
    specification.symbols.push_str(SYMBOLS);
    specification.encoding().expect("there are 32 distinct symbols")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_was_copied() {
        let key = AccountKey(std::array::from_fn(|index| index as u8));
        let sloppy =
            format!(" {}\n", key.recovery_code().to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l"));

        assert!(matches!(Code::parse(&sloppy), Some(Code::Recovery(read)) if read == key));
        assert!(matches!(Code::parse(&format_code(&[7; 10])), Some(Code::Reset([7, ..]))));
        assert!(Code::parse(&key.recovery_code()[1..]).is_none());
    }

    #[test]
    fn a_signature_is_valid_only_on_its_own_connection_and_for_its_own_key() {
        let credentials = |key: AccountKey| key.sign_credentials("Ada".parse().unwrap(), b"this connection");
        let honest = credentials(AccountKey([1; 20]));
        let mut forged = credentials(AccountKey([2; 20]));
        forged.public_key = honest.public_key;

        assert!(is_signed(&honest, b"this connection"));
        assert!(!is_signed(&honest, b"another connection"));
        assert!(!is_signed(&forged, b"this connection"));
    }
}
