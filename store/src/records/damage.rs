//! A record that cannot be decoded.

use std::fmt;

use super::keys::RecordKey;

/// The file in a world's folder that keeps each unreadable record that was replaced, as a line of an export.
pub const SET_ASIDE_FILE: &str = "set-aside.jsonl";

/// A stored record that cannot be decoded, with its original bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the record of {} cannot be read: {cause}", self.record_key())]
pub struct Damage {
    /// Its key.
    pub key: Vec<u8>,
    /// Its value.
    pub value: Vec<u8>,
    /// Why it cannot be decoded.
    pub cause: String,
}

impl Damage {
    pub(crate) fn new(key: &[u8], value: &[u8], cause: impl fmt::Display) -> Damage {
        Damage { key: key.into(), value: value.into(), cause: cause.to_string() }
    }

    /// Which record it is.
    pub fn record_key(&self) -> RecordKey {
        RecordKey::parse(&self.key)
    }
}
