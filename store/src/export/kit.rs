//! A hero's belongings within their line, with items by name.

use hollow_shared::{
    content::Key,
    progress::{Item, Kit, Shards, Sheet, Slot, StoredItem},
    world::Cell,
};
use serde::{Deserialize, Serialize};

/// Enough for the gear and packs of many removed content packs.
const MAX_CONTENT_ITEMS: usize = 120;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct KitFields {
    hunger: u8,
    keys: u8,
    bank: Shards,
    worn: Vec<String>,
    pack: Vec<String>,
    lit: Vec<Cell>,
    /// The items of a content pack. They are apart, so that a misspelt name in `worn` or `pack` is still refused.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    content_items: Vec<ContentItem>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ContentItem {
    key: Key,
    worn: bool,
}

impl KitFields {
    /// `sheet` must have the built-in content, as one that has just been read does.
    pub fn of(sheet: &Sheet) -> KitFields {
        let Kit { hunger, keys, bank, .. } = sheet.kit;
        let named = |item: &Item| item.key().into();
        let worn: Vec<_> = sheet.kit.worn.iter().flatten().map(named).collect();
        let pack: Vec<_> = sheet.kit.pack.iter().map(named).collect();
        let others = sheet.stored_items().into_iter().skip(worn.len() + pack.len());
        let content_items = others.map(|item| ContentItem { key: item.key, worn: item.is_worn }).collect();
        KitFields { hunger, keys, bank, worn, pack, lit: sheet.kit.lit.clone(), content_items }
    }

    pub fn apply_to(self, sheet: &mut Sheet) -> Result<(), String> {
        if self.hunger > 100 || self.pack.len() > Kit::PACK || self.lit.len() > Kit::LIT {
            return Err(format!("a `kit` has at most 100 `hunger`, {} in `pack` and {} `lit`", Kit::PACK, Kit::LIT));
        }
        if self.content_items.len() > MAX_CONTENT_ITEMS {
            return Err(format!("there are over {MAX_CONTENT_ITEMS} `content_items`"));
        }
        let item = |key: &String| Item::named(key).ok_or_else(|| format!("{key:.40} is no item"));
        let kit = &mut sheet.kit;
        kit.hunger = self.hunger;
        kit.keys = self.keys;
        kit.bank = self.bank;
        kit.lit = self.lit;
        kit.pack = self.pack.iter().map(item).collect::<Result<_, _>>()?;
        for key in &self.worn {
            let gear = item(key)?;
            let free = gear.slot().map(|slot: Slot| &mut kit.worn[slot as usize]).filter(|slot| slot.is_none());
            *free.ok_or_else(|| format!("{key} cannot be `worn`, or not with the rest"))? = Some(gear);
        }
        let others = self.content_items.into_iter().map(|item| StoredItem { key: item.key, is_worn: item.worn });
        sheet.set_items(sheet.stored_items().into_iter().chain(others));
        Ok(())
    }
}
