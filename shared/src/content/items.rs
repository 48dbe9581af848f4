//! Things to carry, wear and eat.

use serde::{Deserialize, Serialize};

use super::{
    Content, Ground, Key, Rules, Shards, Text,
    reader::Row,
    text::{MAX_NAME_CHARS, MAX_TEXT_CHARS, placeholders},
};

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

/// The number of a row of the item table.
///
/// Its methods read the built-in table. Any other item, such as one of a world's pack, is called `unknown` there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Item(pub(crate) u8);

impl Item {
    /// Counted on the sheet, and never in the pack.
    pub const RATION: Item = Item(0);
    /// Opens a treasury's chest. Counted in the kit, and never in the pack.
    pub const KEY: Item = Item(1);

    /// Every item that this build knows.
    pub fn all() -> impl Iterator<Item = Item> {
        Content::default().items()
    }

    /// The item with that number, if this build knows it.
    pub fn from_number(number: u8) -> Option<Item> {
        Item::all().nth(number.into())
    }

    /// The item with that key.
    pub fn named(key: &str) -> Option<Item> {
        Content::default().item_named(key)
    }

    /// Its number, which for a built-in item never changes.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its name in tables and text files, such as `eel-charm`.
    pub fn key(self) -> &'static str {
        self.built_in().key.as_str()
    }

    /// Where it is worn, if it is gear.
    pub fn slot(self) -> Option<Slot> {
        self.built_in().slot
    }

    /// Whether it is eaten or drunk.
    pub fn is_food(self) -> bool {
        self.built_in().is_food()
    }

    /// What a shop asks for it.
    pub fn price(self) -> Shards {
        self.built_in().price
    }

    /// What a shop gives for it.
    pub fn resale(self) -> Shards {
        self.built_in().resale(&Content::default().rules)
    }

    fn built_in(self) -> &'static ItemRow {
        Content::default().tables().item(self)
    }
}

#[derive(Debug)]
pub struct ItemRow {
    pub key: Key,
    /// These two are None where the client has its own messages.
    pub name: Option<Text>,
    pub text: Option<Text>,
    /// The key of the built-in item whose icon and model it has.
    pub look: Key,
    pub price: Shards,
    pub sold_from: Option<u32>,
    pub feeds: u8,
    pub heals: f32,
    pub heals_share: f32,
    pub slot: Option<Slot>,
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
    pub(super) fn read(key: Key, row: &Row, looks: &[Key]) -> ItemRow {
        let slot = row.get("slot");
        if let Some(slot) = slot.as_ref().filter(|_| ["ration", "key"].contains(&key.as_str())) {
            slot.fault("rations and keys are counted, and cannot be worn");
        }
        ItemRow {
            key,
            name: Text::unless_built_in(row, "name", MAX_NAME_CHARS, &[]),
            text: Text::unless_built_in(row, "text", MAX_TEXT_CHARS, &placeholders(row, &[])),
            look: row.look(looks),
            price: Shards(row.need("price").number(0..=1_000_000_000)),
            sold_from: row.get("sold_from").map(|depth| depth.number(0..=1000)),
            feeds: row.number_or("feeds", 0..=100, 0),
            heals: row.number_or("heals", 0.0..=1000.0, 0.0),
            heals_share: row.number_or("heals_share", 0.0..=1.0, 0.0),
            slot: slot.map(|slot| slot.choice(&Slot::ALL.map(|slot| (slot.key(), slot)))),
            damage: row.number_or("damage", 0.1..=10.0, 1.0),
            attack_time: row.number_or("attack_time", 0.3..=5.0, 1.0),
            speed: row.number_or("speed", 0.5..=1.5, 1.0),
            shards: row.number_or("shards", 0.0..=10.0, 1.0),
            armour: row.number_or("armour", 0.0..=0.9, 0.0),
            reach: row.number_or("reach", -0.5..=3.0, 0.0),
            cone_cosine: row.get("cone_cosine").map(|cosine| cosine.number(-1.0..=0.99)),
            crushes: row.flag("crushes"),
            bolt_speed: row.get("bolt_speed").map(|speed| speed.number(2.0..=20.0)),
            ward: row.get("ward").map(|ground| ground.choice(&Ground::KEYS)),
            kill_heal: row.number_or("kill_heal", 0.0..=100.0, 0.0),
        }
    }

    pub fn is_food(&self) -> bool {
        self.feeds > 0 || self.heals + self.heals_share > 0.0
    }

    /// What a shop gives for it.
    pub fn resale(&self, rules: &Rules) -> Shards {
        Shards((self.price.0 as f32 * rules.trade.resale) as u64)
    }
}

impl Default for ItemRow {
    fn default() -> ItemRow {
        ItemRow {
            key: Key::UNKNOWN,
            name: None,
            text: None,
            look: Key::UNKNOWN,
            price: Shards(0),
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
