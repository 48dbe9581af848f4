//! Seals, their echoes, and the last fight of each ring of six.

use std::collections::BTreeMap;

use super::{RoadRecord, Roads, Seal, contributors, ranked, records::add_share};
use crate::{
    Name,
    content::{Count, OverlordRow},
    progress::Shards,
    protocol::roads::{RoadView, SealView},
    world::{Cell, Depth, Direction},
};

/// A seal with less than this part of one lieutenant left breaks, so that rounding never costs an attempt.
const ROUNDING_MARGIN: u64 = 200;

impl Roads {
    /// The seal in a cell, if it has one.
    pub fn seal(&self, cell: Cell) -> Option<Seal> {
        let has_seal = cell.road().is_some() && cell.depth().0.is_multiple_of(self.content.rules.roads.seal_every);
        has_seal.then(|| self.seals.get(&cell).copied().unwrap_or(Seal { cell, wounds: 0, broken_at: None }))
    }

    pub fn broken_seals(&self) -> u32 {
        self.broken_seals
    }

    /// The number and the row of the overlord who holds the seal in a cell.
    pub fn overlord(&self, cell: Cell) -> (u8, &'static OverlordRow) {
        let overlords = &self.content.tables().story.overlords;
        let ring = cell.depth().0 / self.content.rules.roads.seal_every;
        let number = (cell.nearest_road().0 as usize + ring.saturating_sub(1) as usize) % overlords.len();
        (number as u8, &overlords[number])
    }

    /// The wounds that a seal takes when one hero kills its lieutenant, if they begin now.
    pub fn lieutenant_worth(&self, cell: Cell) -> u64 {
        let lieutenants = self.content.rules.roads.lieutenants_per_player * f64::from(self.players_for(cell.depth()));
        (Seal::HEALTH as f64 / lieutenants).ceil() as u64
    }

    /// Counts a hero's attempt on a seal or its echo. Returns the numbers of its overlord, and of the taunt to say.
    pub fn begin_attempt(&mut self, name: &Name, cell: Cell) -> (u8, u8) {
        let (number, overlord) = self.overlord(cell);
        let heard = self.career(name).and_then(|career| career.taunts.get(&overlord.key).copied()).unwrap_or(0);
        self.edit(name, |career| {
            career.add(Count::Attempts, 1);
            career.taunts.insert(overlord.key, heard.wrapping_add(1));
        });
        (number, (heard as usize % overlord.taunts.len()) as u8)
    }

    /// Wounds a seal by a share of a lieutenant that is `worth` so much. Returns true if this breaks it, and then all
    /// who have wounded it have earned its pay.
    pub fn wound(&mut self, name: &Name, cell: Cell, share: f32, worth: u64) -> bool {
        let Some(mut seal) = self.seal(cell).filter(|seal| seal.broken_at.is_none()) else { return false };
        let left = Seal::HEALTH - seal.wounds;
        let dealt = (f64::from(share) * worth as f64).ceil() as u64;
        let dealt = if left <= dealt.saturating_add(worth / ROUNDING_MARGIN) { left } else { dealt };
        seal.wounds += dealt;
        seal.broken_at = (dealt == left).then(|| self.event_time());
        self.put(RoadRecord::Seal(seal));
        self.edit(name, |career| _ = add_share(&mut career.wounds, cell, dealt));
        if seal.broken_at.is_some() {
            let heroes: Vec<Name> = self.wounds[&cell].keys().cloned().collect();
            heroes.iter().for_each(|hero| self.reward_for_seal(hero, cell));
        }
        seal.broken_at.is_some()
    }

    pub fn is_rewarded_for(&self, name: &Name, cell: Cell) -> bool {
        self.career(name).is_some_and(|career| career.seals.contains(&cell))
    }

    /// Gives a hero a broken seal's pay, unless they have had it.
    pub fn reward_for_seal(&mut self, name: &Name, cell: Cell) {
        let pay = Shards(self.content.rules.roads.seal_pay * u64::from(cell.depth().0));
        if !self.is_rewarded_for(name, cell) {
            self.edit(name, |career| {
                career.seals.push(cell);
                career.add(Count::Seals, 1);
                career.earn(pay);
            });
        }
    }

    /// The first ring whose seals are all broken, and whose last fight a hero has come deep enough for and not won.
    pub fn last_fight_for(&self, name: &Name) -> Option<Depth> {
        let career = self.career(name)?;
        let every = self.content.rules.roads.seal_every;
        let first_unbroken = self.road_views().into_iter().map(|road| road.next.0).min()?;
        let mut rings = (every..first_unbroken).step_by(every as usize).map(Depth);
        let ring = rings.find(|&ring| career.endings.iter().all(|ending| ending.0 != ring))?;
        (career.count(Count::Depth) >= ring.0.into()).then_some(ring)
    }

    /// Gives a hero a ring's ending and its pay, unless they have had them.
    pub fn end_ring(&mut self, name: &Name, ring: Depth) {
        let pay = Shards(self.content.rules.roads.ending_pay * u64::from(ring.0));
        let at = self.event_time();
        self.edit(name, |career| {
            if career.endings.iter().all(|ending| ending.0 != ring) {
                career.endings.push((ring, at));
                career.add(Count::Endings, 1);
                career.earn(pay);
            }
        });
    }

    /// All who wounded a seal of a ring, those who did most first.
    pub fn credits(&self, ring: Depth) -> Vec<Name> {
        let seals = Direction::ALL.into_iter().filter_map(|road| self.wounds.get(&Cell::on_road(road, ring)?));
        let mut totals: BTreeMap<&Name, u64> = BTreeMap::new();
        for (name, wounds) in seals.flatten() {
            *totals.entry(name).or_default() += wounds;
        }
        ranked(totals.iter().map(|(&name, total)| (name, total))).into_iter().cloned().collect()
    }

    /// Each road's first unbroken seal, in the order of [`Direction::ALL`].
    pub fn road_views(&self) -> [RoadView; 6] {
        let every = self.content.rules.roads.seal_every;
        Direction::ALL.map(|road| {
            let mut seals = (1..).map_while(|ring| self.seal(Cell::on_road(road, Depth(ring * every))?));
            let next = seals.find(|seal| seal.broken_at.is_none());
            next.map(|seal| RoadView { next: seal.cell.depth(), health: health(seal, 100) as u8 }).unwrap_or_default()
        })
    }

    pub fn seal_view(&self, name: &Name, cell: Cell) -> Option<SealView> {
        Some(SealView {
            health: health(self.seal(cell)?, 1000) as u16,
            overlord: self.overlord(cell).0,
            players: self.players_for(cell.depth()),
            wounded_by: contributors(&self.wounds, cell),
            is_rewarded: self.is_rewarded_for(name, cell),
        })
    }
}

/// A seal's health out of `scale`. It is rounded up, so that only a broken seal has none.
fn health(seal: Seal, scale: u64) -> u64 {
    ((Seal::HEALTH - seal.wounds) * scale).div_ceil(Seal::HEALTH)
}
