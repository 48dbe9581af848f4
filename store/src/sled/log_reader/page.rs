//! Parses the two things that sled logs about a page of its tree: the whole node, or a change to one key.

use std::iter;

use super::cursor::Cursor;

/// A page that holds the keys from `low` up to `high`. Each key is stored without `prefix`.
pub(super) struct Node<'a> {
    /// The page that begins at `high`, or zero.
    pub next: u64,
    /// It is being merged into the page before it, which then holds its keys.
    pub is_merging: bool,
    pub prefix: &'a [u8],
    pub low: &'a [u8],
    /// Empty for the last page.
    pub high: &'a [u8],
    pub children: Children<'a>,
}

pub(super) enum Children<'a> {
    /// Each key without the prefix, and its value.
    Records(Vec<(&'a [u8], &'a [u8])>),
    /// Each child page's lowest key without the prefix, and that page's id.
    Pages(Vec<(&'a [u8], u64)>),
}

/// A change to the key that is a page's prefix and then `suffix`.
pub(super) enum KeyChange<'a> {
    Set { suffix: &'a [u8], value: &'a [u8] },
    Delete { suffix: &'a [u8] },
}

impl<'a> Node<'a> {
    /// For a damaged node, this returns the children up to the first that cannot be parsed.
    pub fn parse(body: &'a [u8]) -> Option<Node<'a>> {
        let mut cursor = Cursor(body);
        let next = cursor.number()?;
        let _merging_child = cursor.number()?;
        let is_merging = cursor.byte()? != 0;
        let prefix_length = cursor.byte()?;
        let low = cursor.bytes()?;
        let high = cursor.bytes()?;
        let is_leaf = cursor.byte()? == 0;
        let count = cursor.number()?;
        let keys = (0..count).map(|_| cursor.bytes()).collect::<Option<Vec<_>>>()?.into_iter();
        let children = if is_leaf {
            Children::Records(keys.zip(iter::from_fn(|| cursor.bytes())).collect())
        } else {
            Children::Pages(keys.zip(iter::from_fn(|| cursor.number())).collect())
        };
        Some(Node { next, is_merging, prefix: low.get(..prefix_length.into())?, low, high, children })
    }
}

impl<'a> KeyChange<'a> {
    /// None for the messages that only coordinate a merge of pages.
    pub fn parse(body: &'a [u8]) -> Option<KeyChange<'a>> {
        let mut cursor = Cursor(body);
        match cursor.byte()? {
            0 => Some(KeyChange::Set { suffix: cursor.bytes()?, value: cursor.bytes()? }),
            1 => Some(KeyChange::Delete { suffix: cursor.bytes()? }),
            _ => None,
        }
    }
}
