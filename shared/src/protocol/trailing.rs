//! For the last field of a struct, if a released peer does not send it. The field is left out while it has its default.
//!
//! Use `#[serde(with = "trailing", skip_serializing_if = "trailing::is_default")]`. It is length-prefixed, so its type
//! can grow. When another field is added after it, it must no longer be skipped.

use serde::{Deserializer, de::DeserializeOwned};

pub(super) use super::growable::serialize;

pub(super) fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(from: D) -> Result<T, D::Error> {
    Ok(super::growable::deserialize(from).unwrap_or_default())
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
