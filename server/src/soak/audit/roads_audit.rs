//! Audits the shared game: every wound, payment and reward is stored once, and is told only after that.
//!
//! The arithmetic here is independent of the game's, so that it can catch a mistake there.

use std::collections::{BTreeMap, BTreeSet};

use hollow_shared::{
    Name,
    content::Count,
    protocol::roads::{Event, RoadNews, Sites},
    roads::{Career, Gate, RoadRecord, Roads, Seal},
    world::Cell,
};

use crate::soak::{CheckResult, Counters, ensure};

/// What a seal, an ending and a beaten grave pay, for each depth.
const SEAL_PAY: u64 = 250;
const ENDING_PAY: u64 = 500;
const GIFT: u64 = 40;

/// The records of the shared game that should be on disk.
#[derive(Debug, Default)]
pub(in crate::soak) struct RoadsAudit {
    seals: BTreeMap<Cell, Seal>,
    gates: BTreeMap<Cell, Gate>,
    pub careers: BTreeMap<Name, Career>,
}

impl RoadsAudit {
    pub fn record_count(&self) -> usize {
        self.seals.len() + self.gates.len() + self.careers.len()
    }

    pub fn holds(&self, record: &RoadRecord) -> bool {
        match record {
            RoadRecord::Seal(seal) => self.seals.get(&seal.cell) == Some(seal),
            RoadRecord::Gate(gate) => self.gates.get(&gate.cell) == Some(gate),
            RoadRecord::Career(career) => self.careers.get(&career.name) == Some(career),
        }
    }

    /// Checks that a batch and the disk together hold a hero's career as it is now.
    pub fn check_batch(&self, batch: &[RoadRecord], name: &Name, live: &Roads) -> CheckResult {
        let batched = batch.iter().find_map(|record| match record {
            RoadRecord::Career(career) if career.name == *name => Some(career),
            _ => None,
        });
        ensure!(
            batched.or(self.careers.get(name)) == live.career(name),
            "a commit lacks a change to the career of {name}"
        );
        Ok(())
    }

    /// Applies a committed batch, and checks that all its sums still agree.
    pub fn commit(&mut self, records: &[RoadRecord], counters: &mut Counters) -> CheckResult {
        if records.is_empty() {
            return Ok(());
        }
        let totals = |audit: &RoadsAudit| {
            [Count::Attempts, Count::Shades, Count::Gifts]
                .map(|count| audit.careers.values().map(|career| career.count(count)).sum::<u64>())
        };
        let before = totals(self);
        for record in records {
            match record {
                RoadRecord::Seal(seal) => {
                    let old = self.seals.insert(seal.cell, *seal);
                    let is_onward = old.is_none_or(|old| old.broken_at.is_none() && old.wounds <= seal.wounds);
                    ensure!(is_onward, "a seal went from {old:?} to {seal:?}");
                    counters.add("seals_broken", seal.broken_at.is_some().into());
                }
                RoadRecord::Gate(gate) => {
                    let old = self.gates.insert(gate.cell, *gate);
                    let is_onward = old.is_none_or(|old| old.built_at.is_none() && old.paid < gate.paid);
                    ensure!(is_onward, "a gate went from {old:?} to {gate:?}");
                    counters.add("gate_payments", 1);
                }
                RoadRecord::Career(career) => {
                    let old = self.careers.insert(career.name.clone(), career.clone());
                    check_earnings(&old.unwrap_or_else(|| Career::new(career.name.clone())), career)?;
                }
            }
        }
        let [attempts, shades, gifts] = std::array::from_fn(|index| totals(self)[index] - before[index]);
        ensure!(gifts <= shades, "{shades} beaten shades sent {gifts} gifts");
        counters.add("seal_attempts", attempts);
        counters.add("shades", shades);
        self.check_sums()
    }

    /// Checks news as it leaves the server.
    pub fn check_sent(&self, name: &Name, news: &RoadNews) -> CheckResult {
        let wounds = |cell| self.seals.get(cell).map_or(0, |seal| seal.wounds);
        let paid = |cell| self.gates.get(cell).map_or(0, |gate| gate.paid.0);
        let career = self.careers.get(name);
        let is_stored = match news {
            RoadNews::Sites(Sites { cell, seal, gate, .. }) => {
                seal.as_ref().is_none_or(|seal| (1000 - u64::from(seal.health)) * Seal::HEALTH <= wounds(cell) * 1000)
                    && gate.as_ref().is_none_or(|gate| gate.paid.0 <= paid(cell))
            }
            RoadNews::Happened(Event::SealBroken(cell, _)) => wounds(cell) == Seal::HEALTH,
            RoadNews::Happened(Event::GateBuilt(cell, _)) => {
                self.gates.get(cell).is_some_and(|gate| gate.built_at.is_some())
            }
            RoadNews::Rewarded(shards) => career.is_some_and(|career| career.collected >= *shards),
            RoadNews::PaidGate(shards) => career.is_some_and(|career| career.count(Count::GateShards) >= shards.0),
            _ => true,
        };
        ensure!(is_stored, "{name} was told {news:?} before it was on disk");
        Ok(())
    }

    fn check_sums(&self) -> CheckResult {
        let (mut wounds, mut payments) = (BTreeMap::<Cell, u64>::new(), BTreeMap::<Cell, u64>::new());
        let is_broken = |cell: &Cell| self.seals.get(cell).is_some_and(|seal| seal.wounds == Seal::HEALTH);
        for career in self.careers.values() {
            career.wounds.iter().for_each(|&(cell, share)| *wounds.entry(cell).or_default() += share);
            career.payments.iter().for_each(|&(cell, share)| *payments.entry(cell).or_default() += share);
            let is_paid = |(cell, _): &(Cell, u64)| !is_broken(cell) || career.seals.contains(cell);
            let is_right = career.wounds.iter().all(is_paid) && career.seals.iter().all(is_broken);
            ensure!(is_right, "{} has the pay of {:?} for the wounds {:?}", career.name, career.seals, career.wounds);
        }
        ensure!(
            self.seals.values().map(|seal| (seal.cell, seal.wounds)).eq(wounds),
            "the heroes' wounds are not the seals'"
        );
        ensure!(
            self.gates.values().map(|gate| (gate.cell, gate.paid.0)).eq(payments),
            "the heroes' payments are not the gates'"
        );
        Ok(())
    }
}

/// Checks that a hero has earned just what their new seals, endings and gifts pay, and given only what they had.
fn check_earnings(old: &Career, new: &Career) -> CheckResult {
    let name = &new.name;
    ensure!(new.seals.iter().collect::<BTreeSet<_>>().len() == new.seals.len(), "{name} has the pay of one seal twice");
    let from_piles =
        |career: &Career| career.payments.iter().map(|share| share.1).sum::<u64>() - career.count(Count::GateShards);
    let has_fallen = new.count(Count::Falls) > old.count(Count::Falls);
    ensure!(has_fallen || from_piles(old) == from_piles(new), "{name} gave to a gate what they neither paid nor lost");
    let pay = |career: &Career| {
        let seals = career.seals.iter().map(|cell| SEAL_PAY * u64::from(cell.depth().0));
        seals.chain(career.endings.iter().map(|ending| ENDING_PAY * u64::from(ending.0.0))).sum::<u64>()
    };
    let rest = (new.earned.0 + pay(old)).checked_sub(old.earned.0 + pay(new));
    let has_gifts = new.count(Count::Gifts) > old.count(Count::Gifts);
    let is_right = rest.is_some_and(|gifts| (gifts > 0) == has_gifts && gifts.is_multiple_of(GIFT));
    ensure!(
        is_right && (old.collected..=new.earned).contains(&new.collected),
        "{name} earned wrongly: {old:?} became {new:?}"
    );
    Ok(())
}
