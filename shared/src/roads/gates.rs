//! Waygates: built from pooled shards at a road's braziers, and then open to all who have come that deep.

use std::cmp::Reverse;

use super::{
    Gate, RoadRecord, Roads, contributors,
    records::{add_share, capped_sum},
};
use crate::{
    Name,
    content::Count,
    progress::{Pile, Refusal, Shards, Sheet},
    protocol::roads::GateView,
    world::{Cell, Depth, Direction, RoomKind},
};

/// This many fit in one message.
const MAX_LISTED: usize = 180;
/// How many rooms along a road a lost pile looks for gates.
const PILE_REACH: usize = 30;

impl Roads {
    /// The gate in a cell, built or not, if it has one.
    pub fn gate(&self, cell: Cell) -> Option<Gate> {
        let depth = cell.depth();
        let has_gate = cell.road().is_some()
            && RoomKind::at(depth) == RoomKind::Boss
            && depth.0 >= self.content.rules.roads.first_gate;
        self.gates.get(&cell).copied().or(has_gate.then_some(Gate { cell, paid: Shards(0), built_at: None }))
    }

    /// Pays up to `offer` of a hero's shards into the gate of their room. Returns what was paid. Store the sheet with
    /// the changed records.
    pub fn pay_gate(&mut self, sheet: &mut Sheet, offer: Shards) -> Result<Shards, Refusal> {
        let gate = self.gate(sheet.cell).ok_or(Refusal::NoUse)?;
        let sum = Some(offer.min(self.left_to_pay(gate))).filter(|sum| sum.0 > 0).ok_or(Refusal::NoNeed)?;
        sheet.pay(sum)?;
        self.add_payment(&sheet.name, gate, sum);
        self.edit(&sheet.name, |career| career.add(Count::GateShards, sum.0));
        Ok(sum)
    }

    /// Puts a pile that its hero has lost for good into the unbuilt gates of the nearest road, from there outward.
    /// Returns how much they took. A pile from before the first gate is simply lost.
    pub fn give_lost_pile(&mut self, name: &Name, pile: Pile) -> Shards {
        let (road, nearest) = pile.cell.nearest_road();
        let is_deep = pile.cell.depth().0 >= self.content.rules.roads.first_gate;
        let mut left = pile.shards;
        for cell in (nearest.0..)
            .take(if is_deep { PILE_REACH } else { 0 })
            .map_while(|depth| Cell::on_road(road, Depth(depth)))
        {
            let Some(gate) = self.gate(cell) else { continue };
            let sum = left.min(self.left_to_pay(gate));
            if sum.0 > 0 {
                self.add_payment(name, gate, sum);
                left.0 -= sum.0;
            }
        }
        Shards(pile.shards.0 - left.0)
    }

    /// Whether a hero who is in no fight can travel to the gate in a cell. Their run must have cleared its depth, so
    /// that they never arrive in a fight. Every built gate also leads to the Hearth.
    pub fn check_travel(&self, sheet: &Sheet, to: Cell) -> Result<(), Refusal> {
        let is_built = |cell| self.gates.get(&cell).is_some_and(|gate| gate.built_at.is_some());
        if !sheet.is_at_checkpoint() && !is_built(sheet.cell) {
            Err(Refusal::NoCheckpoint)
        } else if to == Cell::ORIGIN && is_built(sheet.cell) {
            Ok(())
        } else if !is_built(to) || to.depth() > sheet.progress.best_clear {
            Err(Refusal::NotLit)
        } else if to == sheet.cell {
            Err(Refusal::NoNeed)
        } else {
            Ok(())
        }
    }

    /// The built gates, deepest first. Past [`MAX_LISTED`], the deepest are left out.
    pub fn built_gates(&self) -> Vec<(Direction, Depth)> {
        let built = self.gates.values().filter(|gate| gate.built_at.is_some());
        let mut gates: Vec<_> = built.map(|gate| gate.cell.nearest_road()).collect();
        gates.sort_by_key(|&(road, depth)| (Reverse(depth), road));
        gates.split_off(gates.len().saturating_sub(MAX_LISTED))
    }

    pub fn gate_view(&self, cell: Cell) -> Option<GateView> {
        let gate = self.gate(cell)?;
        Some(GateView { paid: gate.paid, left: self.left_to_pay(gate), paid_by: contributors(&self.payments, cell) })
    }

    fn add_payment(&mut self, name: &Name, mut gate: Gate, sum: Shards) {
        gate.built_at = (sum == self.left_to_pay(gate)).then(|| self.event_time());
        gate.paid.0 = capped_sum(gate.paid.0, sum.0);
        self.put(RoadRecord::Gate(gate));
        self.edit(name, |career| {
            if add_share(&mut career.payments, gate.cell, sum.0) {
                career.add(Count::Gates, 1);
            }
        });
    }

    /// The price follows the recent players. If it has fallen below what was paid, one more shard builds the gate.
    fn left_to_pay(&self, gate: Gate) -> Shards {
        let depth = gate.cell.depth();
        let alone = self.content.rules.roads.gate_price * u64::from(depth.0);
        // A crowd spreads its shards over many more gates than one hero does, so each of them owes less.
        let price = (alone as f64 * f64::from(self.players_for(depth)).sqrt()) as u64;
        let left = price.saturating_sub(gate.paid.0);
        Shards(if gate.built_at.is_some() { 0 } else { left.max(1) })
    }
}
