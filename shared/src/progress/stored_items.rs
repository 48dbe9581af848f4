//! A hero's items by key, as saves name them.

use super::{Kit, Sheet};
use crate::content::{Content, Key};

/// An item that is worn or is in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredItem {
    pub key: Key,
    pub is_worn: bool,
}

#[doc(hidden)]
impl Sheet {
    /// The content that their items and numbers come from.
    pub fn content(&self) -> Content {
        self.content
    }

    /// Moves them to a world's content. A sheet that has just been made or read has the built-in one.
    pub fn set_content(&mut self, content: Content) {
        let items = self.stored_items();
        self.content = content;
        self.set_items(items);
        self.hp = self.hp.min(self.stats().max_hp);
        self.refresh_options();
    }

    /// All their gear and their pack, with the items that the content lacks.
    pub fn stored_items(&self) -> Vec<StoredItem> {
        let stored = |&item, is_worn| StoredItem { key: self.content.item(item).key, is_worn };
        let worn = self.kit.worn.iter().flatten().map(|item| stored(item, true));
        worn.chain(self.kit.pack.iter().map(|item| stored(item, false)))
            .chain(self.unknown_items.iter().copied())
            .collect()
    }

    /// Replaces their gear and their pack. An item that the content lacks, or that finds no room, is kept aside.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = StoredItem>) {
        self.kit.worn = Default::default();
        self.kit.pack.clear();
        self.unknown_items.clear();
        for stored in items {
            let item = self.content.item_named(stored.key.as_str());
            let slot =
                self.content.gear(item).slot.filter(|&slot| stored.is_worn && self.kit.worn[slot as usize].is_none());
            match (item, slot) {
                (Some(_), Some(slot)) => self.kit.worn[slot as usize] = item,
                (Some(item), None) if self.kit.pack.len() < Kit::PACK => self.kit.pack.push(item),
                _ => self.unknown_items.push(stored),
            }
        }
    }
}
