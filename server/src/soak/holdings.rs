//! What a hero owns, in a form that is quick to compare, and what a request may do to it.
//!
//! The sums here are done afresh, so that they hold the rules to account and do not merely agree with them.

use hollow_shared::{
    progress::{Card, Deal, Item, Pile, Progress, Sheet},
    protocol::{Request, Status},
    world::{Cell, Depth},
};

const PURSE: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Holdings {
    pub run: u32,
    pub cell: Cell,
    pub is_fallen: bool,
    pub cards: Cards,
    pub best_clear: Depth,
    /// The checkpoint, and the cards that it keeps.
    pub checkpoint: (Cell, Cards),
    pub shards: i64,
    pub bank: i64,
    pub pile: Option<Pile>,
    /// How many things are carried or worn.
    pub goods: i64,
    pub worn: [Option<Item>; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cards {
    pub upgrades: [u32; 3],
    pub owed: i64,
}

impl Cards {
    fn of(progress: &Progress) -> Cards {
        Cards { upgrades: [progress.blades, progress.vitality, progress.strides], owed: progress.owed.len() as i64 }
    }
}

impl Holdings {
    pub fn of(sheet: &Sheet) -> Holdings {
        let kit = &sheet.kit;
        let things = kit.pack.len() + kit.worn.iter().flatten().count();
        Holdings {
            run: sheet.run,
            cell: sheet.cell,
            is_fallen: sheet.is_fallen(),
            cards: Cards::of(&sheet.progress),
            best_clear: sheet.progress.best_clear,
            checkpoint: (sheet.checkpoint.cell, Cards::of(&sheet.checkpoint.progress)),
            shards: sheet.shards.0 as i64,
            bank: kit.bank.0 as i64,
            pile: sheet.pile,
            goods: things as i64 + i64::from(sheet.rations) + i64::from(kit.keys),
            worn: kit.worn,
        }
    }

    pub fn in_pile(&self) -> i64 {
        self.pile.map_or(0, |pile| pile.shards.0 as i64)
    }

    /// Every shard of theirs, wherever it lies.
    pub fn wealth(&self) -> i64 {
        self.shards + self.bank + self.in_pile()
    }

    /// Whether granting a request, once, turns these holdings into `after`.
    pub fn lead_to(mut self, after: &Holdings, request: &Request) -> bool {
        match *request {
            Request::Pick { card, .. } => {
                self.cards.owed -= 1;
                match card {
                    Card::Blade => self.cards.upgrades[0] += 1,
                    Card::Vitality => self.cards.upgrades[1] += 1,
                    Card::Stride => self.cards.upgrades[2] += 1,
                    Card::Purse => self.shards += PURSE,
                    // A hero may have all the rations that they can carry.
                    Card::Ration if after.goods > self.goods => self.goods += 1,
                    _ => {}
                }
            }
            Request::Deal(Deal::Buy(item)) => self.trade(-(item.price().0 as i64), 1),
            Request::Deal(Deal::Sell(item)) => self.trade(item.resale().0 as i64, -1),
            Request::Deal(Deal::Deposit(sum)) => self.deposit(sum.0 as i64),
            Request::Deal(Deal::Withdraw(sum)) => self.deposit(-(sum.0 as i64)),
            Request::Deal(Deal::Equip(item)) => match item.slot() {
                Some(slot) => self.worn[slot as usize] = Some(item),
                None => return false,
            },
            Request::Deal(Deal::Unequip(slot)) if self.worn[slot as usize].is_some() => self.worn[slot as usize] = None,
            Request::Eat | Request::Deal(Deal::Eat(_) | Deal::Drop(_)) => self.goods -= 1,
            _ => return false,
        }
        self == *after
    }

    fn trade(&mut self, shards: i64, goods: i64) {
        (self.shards, self.goods) = (self.shards + shards, self.goods + goods);
    }

    fn deposit(&mut self, sum: i64) {
        (self.shards, self.bank) = (self.shards - sum, self.bank + sum);
    }
}

/// The part of a hero's status that must be on disk before they are told it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estate {
    run: u32,
    is_fallen: bool,
    damage: f32,
    max_hp: f32,
    owed: usize,
    checkpoint: Cell,
    bank: u64,
    worn: [Option<Item>; 3],
}

impl Estate {
    pub fn of(sheet: &Sheet) -> Estate {
        let stats = sheet.progress.stats();
        Estate {
            run: sheet.run,
            is_fallen: sheet.is_fallen(),
            damage: stats.damage,
            max_hp: stats.max_hp,
            owed: sheet.progress.owed.len(),
            checkpoint: sheet.checkpoint.cell,
            bank: sheet.kit.bank.0,
            worn: sheet.kit.worn,
        }
    }

    pub fn told(status: &Status) -> Estate {
        Estate {
            run: status.run,
            is_fallen: status.is_fallen(),
            damage: status.base_damage,
            max_hp: status.stats.max_hp,
            owed: status.owed as usize,
            checkpoint: status.checkpoint,
            bank: status.kit.bank.0,
            worn: status.kit.worn,
        }
    }
}
