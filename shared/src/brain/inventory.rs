//! What the hero AI eats, wears, buys, sells and banks.

use super::perception::Perception;
use crate::{
    content::Content,
    progress::{Appetite, Deal, Item, Kit, Shards, Slot, fare_with, stock_with},
    protocol::Status,
    world::Tile,
};

/// The share of health below which it eats to heal, in a fight and between fights.
const EAT_BELOW_IN_FIGHT: f32 = 0.35;
const EAT_BELOW: f32 = 0.5;
/// How many of each item it buys before it buys gear.
const SUPPLIES: [(&str, usize); 4] = [("bread", 1), ("ration", 2), ("potion", 1), ("key", 1)];
/// How many it buys with what is left after gear.
const SPARES: [(&str, usize); 2] = [("potion", 2), ("stew", 1)];

/// What to eat now, if anything.
pub(super) fn next_meal(status: &Status, content: Content) -> Option<Item> {
    let carried = status.kit.pack.iter().copied().chain((status.rations > 0).then_some(Item::RATION));
    let heals = |item: &Item| content.item(*item).heals + content.item(*item).heals_share * status.stats.max_hp;
    if status.hp < status.stats.max_hp * if status.held { EAT_BELOW_IN_FIGHT } else { EAT_BELOW } {
        let cures = carried.clone().filter(|item| heals(item) > 0.0);
        // The item that heals most is saved for a fight.
        let cure = if status.held {
            cures.max_by(|a, b| heals(a).total_cmp(&heals(b)))
        } else {
            cures.filter(|item| content.item(*item).feeds > 0).min_by_key(|item| content.item(*item).price)
        };
        if cure.is_some() {
            return cure;
        }
    }
    let is_hungry = !status.held && status.kit.appetite_with(&content.rules) > Appetite::Fed;
    carried
        .filter(|item| is_hungry && content.item(*item).feeds > 0)
        .max_by_key(|item| (heals(item) == 0.0, content.item(*item).feeds))
}

/// What to equip: a charm that gives access to a chest here, or else the most expensive gear for each slot.
pub(super) fn next_equip(perception: &Perception) -> Option<Deal> {
    let content = perception.content;
    let kit = &perception.status.kit;
    let grounds: Vec<Tile> =
        perception.chests.iter().map(|chest| perception.room.tiles.under(chest.position)).collect();
    let opens = |item: Item| content.item(item).ward.is_some_and(|ward| grounds.iter().any(|&tile| ward.covers(tile)));
    let score = |item: Item| (opens(item), content.item(item).price);
    let is_better = |&item: &Item| {
        content.item(item).slot.is_some_and(|slot| Some(score(item)) > kit.worn[slot as usize].map(score))
    };
    kit.pack.iter().copied().filter(is_better).max_by_key(|&item| score(item)).map(Deal::Equip)
}

/// The next deal at a checkpoint. An exploring hero also pays to travel to their deepest checkpoint.
pub(super) fn trade(perception: &Perception, is_exploring: bool) -> Option<Deal> {
    let status = perception.status;
    let kit = &perception.status.kit;
    let content = perception.content;
    let here = perception.room.cell;
    let is_junk = |&item: &Item| {
        content.item(item).slot.is_some() && (content.item(item).ward.is_none() || count(status, item) > 1)
    };
    if let Some(junk) = kit.pack.iter().copied().find(is_junk) {
        return Some(Deal::Sell(junk));
    }

    let short_of = |list: &'static [(&str, usize)]| {
        list.iter().filter_map(|&(key, wanted)| content.item_named(key).filter(|&item| count(status, item) < wanted))
    };
    let best_for = |slot: Slot| {
        let worn = kit.worn[slot as usize].map(|item| content.item(item).price);
        let wealth = status.shards.0.saturating_add(kit.bank.0);
        let fits = |item: &Item| {
            content.item(*item).slot == Some(slot)
                && Some(content.item(*item).price) > worn
                && content.item(*item).price.0 <= wealth
        };
        stock_with(perception.room, content).filter(fits).max_by_key(|item| content.item(*item).price)
    };
    let gear = [Slot::Armour, Slot::Weapon, Slot::Charm].into_iter().filter_map(best_for);
    let preferences = short_of(&SUPPLIES).chain(gear).chain(short_of(&SPARES));
    let purchases = preferences
        .filter(|&item| kit.pack.len() < Kit::PACK && stock_with(perception.room, content).any(|sold| sold == item))
        .map(|item| (Deal::Buy(item), content.item(item).price));
    let onward = kit
        .checkpoints()
        .max_by_key(|cell| cell.depth())
        .filter(|cell| is_exploring && perception.room.brazier().is_some() && cell.depth() > here.depth());
    let mut deals =
        onward.map(|cell| (Deal::Travel(cell), fare_with(here, cell, &content.rules))).into_iter().chain(purchases);

    match deals.find(|(_, price)| price.0 <= status.shards.0.saturating_add(kit.bank.0)) {
        Some((_, price)) if price > status.shards => Some(Deal::Withdraw(Shards(price.0 - status.shards.0))),
        Some((deal, _)) => Some(deal),
        None => (status.shards > Shards(0)).then_some(Deal::Deposit(status.shards)),
    }
}

fn count(status: &Status, item: Item) -> usize {
    match item {
        Item::RATION => status.rations as usize,
        Item::KEY => status.kit.keys.into(),
        _ => status.kit.pack.iter().chain(status.kit.worn.iter().flatten()).filter(|&&owned| owned == item).count(),
    }
}
