//! A hero's belongings within their line, with items by name.

use hollow_shared::{
    progress::{Item, Kit, Shards, Slot},
    world::Cell,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct KitFields {
    hunger: u8,
    keys: u8,
    bank: Shards,
    worn: Vec<String>,
    pack: Vec<String>,
    lit: Vec<Cell>,
}

impl From<Kit> for KitFields {
    fn from(Kit { hunger, keys, bank, worn, pack, lit, .. }: Kit) -> KitFields {
        let named = |item: Item| item.key().into();
        let worn = worn.into_iter().flatten().map(named).collect();
        let pack = pack.into_iter().map(named).collect();
        KitFields { hunger, keys, bank, worn, pack, lit }
    }
}

impl TryFrom<KitFields> for Kit {
    type Error = String;

    fn try_from(fields: KitFields) -> Result<Kit, String> {
        if fields.hunger > 100 || fields.pack.len() > Kit::PACK || fields.lit.len() > Kit::LIT {
            return Err(format!("a `kit` has at most 100 `hunger`, {} in `pack` and {} `lit`", Kit::PACK, Kit::LIT));
        }
        let item =
            |key: &String| Item::all().find(|item| item.key() == key).ok_or_else(|| format!("{key:.40} is no item"));
        let mut kit = Kit::default();
        kit.hunger = fields.hunger;
        kit.keys = fields.keys;
        kit.bank = fields.bank;
        kit.lit = fields.lit;
        kit.pack = fields.pack.iter().map(item).collect::<Result<_, _>>()?;
        for key in &fields.worn {
            let gear = item(key)?;
            let free = gear.slot().map(|slot: Slot| &mut kit.worn[slot as usize]).filter(|slot| slot.is_none());
            *free.ok_or_else(|| format!("{key} cannot be `worn`, or not with the rest"))? = Some(gear);
        }
        Ok(kit)
    }
}
