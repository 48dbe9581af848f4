//! For `#[serde(with = "growable")]`: length-prefixes a field, so that its type can gain fields in later versions.

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
};

use super::{decode, encode};

/// A field up to this long needs no allocation. All those of a snapshot fit.
const STACK_BYTES: usize = 128;

pub(super) fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    match postcard::to_slice(value, &mut [0; STACK_BYTES]) {
        Ok(bytes) => serializer.serialize_bytes(bytes),
        Err(_) => serializer.serialize_bytes(&encode(value)),
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    decode(<&[u8]>::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("unreadable field"))
}
