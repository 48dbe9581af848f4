//! Things to carry, wear and eat, from `data/items.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Ground, RULES, Shards};

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/items.toml")).expect("the built-in items are valid"));
static BLANK_ROW: LazyLock<ItemRow> = LazyLock::new(ItemRow::default);

/// Where a piece of gear is worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Slot {
    /// In the hand, in place of the sword.
    Weapon,
    /// On the body.
    Armour,
    /// Round the neck.
    Charm,
}

impl Slot {
    /// All three. `slot as usize` indexes this and [`Kit::worn`](crate::progress::Kit::worn).
    pub const ALL: [Slot; 3] = [Slot::Weapon, Slot::Armour, Slot::Charm];

    /// Its name in text files, such as `charm`.
    pub fn key(self) -> &'static str {
        ["weapon", "armour", "charm"][self as usize]
    }
}

/// A row of the item table. One that only a later server knows is called `unknown`, and does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Item(u8);

impl Item {
    /// Counted on the sheet, and never in the pack.
    pub const RATION: Item = Item(0);
    /// Opens a treasury's chest. Counted in the kit, and never in the pack.
    pub const KEY: Item = Item(1);

    /// Every item that this build knows.
    pub fn all() -> impl Iterator<Item = Item> {
        (0..TABLE.item.len() as u8).map(Item)
    }

    /// The item with that number, if this build knows it.
    pub fn from_number(number: u8) -> Option<Item> {
        (usize::from(number) < TABLE.item.len()).then_some(Item(number))
    }

    /// The item with that key.
    pub fn named(key: &str) -> Option<Item> {
        Item::all().find(|item| item.key() == key)
    }

    /// Its number, which never changes.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its name in tables and text files, such as `eel-charm`.
    pub fn key(self) -> &'static str {
        &self.row().key
    }

    /// Where it is worn, if it is gear.
    pub fn slot(self) -> Option<Slot> {
        self.row().slot
    }

    /// Whether it is eaten or drunk.
    pub fn is_food(self) -> bool {
        let row = self.row();
        row.feeds > 0 || row.heals + row.heals_share > 0.0
    }

    /// What a shop asks for it.
    pub fn price(self) -> Shards {
        Shards(self.row().price)
    }

    /// What a shop gives for it.
    pub fn resale(self) -> Shards {
        Shards((self.row().price as f32 * RULES.trade.resale) as u64)
    }

    pub(crate) fn row(self) -> &'static ItemRow {
        TABLE.item.get(usize::from(self.0)).unwrap_or(&BLANK_ROW)
    }
}

#[derive(Deserialize)]
struct Table {
    item: Vec<ItemRow>,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemRow {
    key: String,
    price: u64,
    pub sold_from: Option<u32>,
    pub feeds: u8,
    pub heals: f32,
    pub heals_share: f32,
    slot: Option<Slot>,
    pub damage: f32,
    pub attack_time: f32,
    pub speed: f32,
    pub shards: f32,
    pub armour: f32,
    pub reach: f32,
    pub cone_cosine: Option<f32>,
    pub crushes: bool,
    pub bolt_speed: Option<f32>,
    pub ward: Option<Ground>,
    pub kill_heal: f32,
}

impl ItemRow {
    /// The row of an empty slot, which for a weapon is the sword.
    pub fn of(item: Option<Item>) -> &'static ItemRow {
        item.map_or(&BLANK_ROW, Item::row)
    }
}

impl Default for ItemRow {
    fn default() -> ItemRow {
        ItemRow {
            key: "unknown".into(),
            price: 0,
            sold_from: None,
            feeds: 0,
            heals: 0.0,
            heals_share: 0.0,
            slot: None,
            damage: 1.0,
            attack_time: 1.0,
            speed: 1.0,
            shards: 1.0,
            armour: 0.0,
            reach: 0.0,
            cone_cosine: None,
            crushes: false,
            bolt_speed: None,
            ward: None,
            kill_heal: 0.0,
        }
    }
}
