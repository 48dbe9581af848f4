//! What a hero owns, in a form that is quick to compare, and how each request may change it.
//!
//! The arithmetic here is independent of the game's, so that it can catch a mistake there.

use hollow_shared::{
    content::Count,
    progress::{Card, Choice, Deal, DraftKind, Item, Pile, Progress, Sheet},
    protocol::{Request, Status, roads::RoadRequest},
    roads::Career,
    world::{Cell, Depth},
};

/// A purse holds this many shards, and as many again for each depth.
const PURSE_SHARDS: i64 = 100;
const RATION_PRICE: i64 = 150;
const MAX_RATIONS: i64 = 9;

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
    /// How many items are carried or worn.
    pub items: i64,
    pub worn: [Option<Item>; 3],
    /// How many rich chests wait for them.
    pub waiting_chests: usize,
    pub rations: i64,
    /// The depth of the card on offer.
    pub card_depth: i64,
    pub powers: Powers,
}

/// All the shards that have moved between a hero and the shared game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Transfers {
    collected: i64,
    paid: i64,
}

impl Transfers {
    pub fn of(career: Option<&Career>) -> Transfers {
        let of = |career: &Career| Transfers {
            collected: career.collected.0 as i64,
            paid: career.count(Count::GateShards) as i64,
        };
        career.map(of).unwrap_or_default()
    }
}

/// How many boons and skills a hero has, and what they are still owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Powers {
    pub boons: usize,
    pub has_skill: bool,
    pub drafts: usize,
    pub next_draft: Option<DraftKind>,
    pub serial: u32,
    pub rerolls: u8,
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

    fn take(&mut self, card: Card) {
        self.owed -= 1;
        if let Some(kind) = [Card::Blade, Card::Vitality, Card::Stride].iter().position(|&upgrade| upgrade == card) {
            self.upgrades[kind] += 1;
        }
    }
}

impl Holdings {
    pub fn of(sheet: &Sheet) -> Holdings {
        let kit = &sheet.kit;
        let gear = kit.pack.len() + kit.worn.iter().flatten().count();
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
            items: gear as i64 + i64::from(sheet.rations) + i64::from(kit.keys),
            worn: kit.worn,
            waiting_chests: sheet.waiting_chests.len(),
            rations: sheet.rations.into(),
            card_depth: sheet.progress.owed.last().map_or(0, |depth| depth.0.into()),
            powers: Powers {
                boons: sheet.build.boons.len(),
                has_skill: sheet.build.skill.is_some(),
                drafts: sheet.build.drafts.len(),
                next_draft: sheet.build.drafts.first().map(|draft| draft.kind),
                serial: sheet.build.seed,
                rerolls: sheet.build.rerolls,
            },
        }
    }

    pub fn shards_in_pile(&self) -> i64 {
        self.pile.map_or(0, |pile| pile.shards.0 as i64)
    }

    /// All their shards: in hand, in the bank and in their pile.
    pub fn wealth(&self) -> i64 {
        self.shards + self.bank + self.shards_in_pile()
    }

    /// Banks what has been collected between two moments, and pays what has been paid.
    pub fn transfer(&mut self, before: Transfers, after: Transfers) {
        self.bank += after.collected - before.collected;
        self.pay(after.paid - before.paid);
    }

    /// Whether granting a request, once, turns these holdings into `after`.
    pub fn becomes(mut self, after: &Holdings, request: &Request) -> bool {
        match *request {
            Request::Pick { card, .. } => {
                // The checkpoint holds this card too, unless the card was won since.
                if self.checkpoint.1.owed == self.cards.owed {
                    self.checkpoint.1.take(card);
                }
                self.cards.take(card);
                let purse = PURSE_SHARDS * (1 + self.card_depth);
                match card {
                    Card::Purse => self.shards += purse,
                    Card::Ration => self.items += (purse / RATION_PRICE).min(MAX_RATIONS - self.rations),
                    _ => {}
                }
            }
            Request::Draft { choice, serial, .. } if serial == self.powers.serial && self.powers.drafts > 0 => {
                self.draft(choice, after)
            }
            Request::Deal(Deal::Buy(item)) => {
                self.pay(item.price().0 as i64);
                self.items += 1;
                if let Some(slot) = item.slot() {
                    self.worn[slot as usize].get_or_insert(item);
                }
            }
            Request::Deal(Deal::Sell(item)) => self.trade(item.resale().0 as i64, -1),
            Request::Deal(Deal::Deposit(sum)) => self.deposit(sum.0 as i64),
            Request::Deal(Deal::Withdraw(sum)) => self.deposit(-(sum.0 as i64)),
            Request::Deal(Deal::Equip(item)) => match item.slot() {
                Some(slot) => self.worn[slot as usize] = Some(item),
                None => return false,
            },
            Request::Deal(Deal::Unequip(slot)) if self.worn[slot as usize].is_some() => self.worn[slot as usize] = None,
            Request::Roads(RoadRequest::TakeWeapon(_)) if after.worn[0].is_some_and(|weapon| weapon.price().0 == 0) => {
                self.worn[0] = after.worn[0];
                self.items += 1;
            }
            Request::Eat | Request::Deal(Deal::Eat(_) | Deal::Drop(_)) => self.items -= 1,
            _ => return false,
        }
        Holdings { rations: after.rations, card_depth: after.card_depth, ..self } == *after
    }

    fn draft(&mut self, choice: Choice, after: &Holdings) {
        let powers = &mut self.powers;
        match (choice, powers.next_draft) {
            (Choice::Reroll, _) => powers.rerolls = powers.rerolls.wrapping_sub(1),
            (Choice::Decline, _) | (_, None) => {}
            (Choice::Take { replace, .. }, Some(DraftKind::Boon)) => powers.boons += usize::from(replace.is_none()),
            (_, Some(DraftKind::Skill)) => powers.has_skill = true,
            (_, Some(DraftKind::Weapon)) => {
                // The old weapon goes into the pack, or is sold if that is full.
                match std::mem::replace(&mut self.worn[0], after.worn[0]) {
                    Some(old) if after.items == self.items => self.shards += old.resale().0 as i64,
                    _ => self.items += 1,
                }
            }
        }
        powers.drafts -= usize::from(choice != Choice::Reroll);
        powers.next_draft = after.powers.next_draft;
        powers.serial = after.powers.serial;
    }

    fn pay(&mut self, price: i64) {
        self.deposit((self.shards - price).min(0));
        self.shards -= price;
    }

    fn trade(&mut self, shards: i64, items: i64) {
        self.shards += shards;
        self.items += items;
    }

    fn deposit(&mut self, sum: i64) {
        self.shards -= sum;
        self.bank += sum;
    }
}

/// The part of a hero's status that must be on disk before they are told it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DurableStatus {
    run: u32,
    is_fallen: bool,
    damage: f32,
    max_hp: f32,
    owed: usize,
    checkpoint: Cell,
    bank: u64,
    worn: [Option<Item>; 3],
    /// How many boons they hold, and how many drafts they are owed.
    powers: (usize, usize),
}

impl DurableStatus {
    pub fn of(sheet: &Sheet) -> DurableStatus {
        let stats = sheet.progress.stats();
        DurableStatus {
            run: sheet.run,
            is_fallen: sheet.is_fallen(),
            damage: stats.damage,
            max_hp: stats.max_hp,
            owed: sheet.progress.owed.len(),
            checkpoint: sheet.checkpoint.cell,
            bank: sheet.kit.bank.0,
            worn: sheet.kit.worn,
            powers: (sheet.build.boons.len(), sheet.build.drafts.len()),
        }
    }

    pub fn from_status(status: &Status) -> DurableStatus {
        DurableStatus {
            run: status.run,
            is_fallen: status.is_fallen(),
            damage: status.base_damage,
            max_hp: status.stats.max_hp,
            owed: status.owed as usize,
            checkpoint: status.checkpoint,
            bank: status.kit.bank.0,
            worn: status.kit.worn,
            powers: (status.loadout.boons.len(), status.loadout.drafts.into()),
        }
    }
}
