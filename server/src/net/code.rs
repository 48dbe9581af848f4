//! An account's key, and the codes that people copy by hand.

use data_encoding::Specification;
use hollow_shared::{Name, protocol::login::Claim};
use renetcode::generate_random_bytes;
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};

/// Crockford's base 32, which has no letters that are easily mistaken for digits.
const SYMBOLS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const KEY_CONTEXT: &str = "Hollow Spiral account key, version 1";

/// The secret that an account's Ed25519 key is derived from. It never leaves the player's machine.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Key([u8; 20]);

/// A typed code. Its length tells which kind it is.
pub(crate) enum Code {
    /// The key itself.
    Recovery(Key),
    /// An admin's one-use code.
    Reset([u8; 10]),
}

impl Key {
    pub fn random() -> Key {
        Key(generate_random_bytes())
    }

    /// The recovery code.
    pub fn code(&self) -> String {
        written(&self.0)
    }

    /// A claim to `name` that is good only on the connection that `binding` comes from.
    pub fn claim(&self, name: Name, binding: &[u8]) -> Claim {
        let pair = Ed25519KeyPair::from_seed_unchecked(&blake3::derive_key(KEY_CONTEXT, &self.0));
        let pair = pair.expect("any 32 bytes are a seed");
        let public_key = pair.public_key().as_ref().try_into().expect("an Ed25519 public key has 32 bytes");
        Claim::new(name, public_key, pair.sign(binding).as_ref().into())
    }
}

/// Whether a claim was made by the holder of its key, for this connection.
pub(crate) fn is_signed(claim: &Claim, binding: &[u8]) -> bool {
    UnparsedPublicKey::new(&ED25519, claim.public_key).verify(binding, &claim.signature).is_ok()
}

impl Code {
    /// Reads a code in any case and spacing.
    pub fn read(typed: &str) -> Option<Code> {
        let symbols = typed.chars().filter(|c| c.is_alphanumeric()).map(|c| match c.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            symbol => symbol,
        });
        let bytes = encoding().decode(symbols.collect::<String>().as_bytes()).ok()?;
        let key = bytes.as_slice().try_into().map(|bytes| Code::Recovery(Key(bytes)));
        key.or_else(|_| bytes.as_slice().try_into().map(Code::Reset)).ok()
    }
}

/// Bytes as a code, in groups of four symbols.
pub(crate) fn written(bytes: &[u8]) -> String {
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
        let key = Key(std::array::from_fn(|index| index as u8));
        let sloppy = format!(" {}\n", key.code().to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l"));

        assert!(matches!(Code::read(&sloppy), Some(Code::Recovery(read)) if read == key));
        assert!(matches!(Code::read(&written(&[7; 10])), Some(Code::Reset([7, ..]))));
        assert!(Code::read(&key.code()[1..]).is_none());
    }

    #[test]
    fn a_claim_holds_only_on_its_own_connection_and_for_its_own_key() {
        let claim = |key: Key| key.claim("Ada".parse().unwrap(), b"this connection");
        let (honest, mut forged) = (claim(Key([1; 20])), claim(Key([2; 20])));
        forged.public_key = honest.public_key;

        assert!(is_signed(&honest, b"this connection"));
        assert!(!is_signed(&honest, b"another connection"));
        assert!(!is_signed(&forged, b"this connection"));
    }
}
