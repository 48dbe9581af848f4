//! Graves. A hero has at most one and a room has at most one, so their number is limited.

use super::{Grave, Roads};
use crate::{
    Name,
    content::Count,
    progress::{Shards, Sheet},
    protocol::roads::GraveView,
    world::{Cell, Depth},
};

/// The rooms that a grave tries in turn, as steps from the nearest one. If all are taken, the oldest grave gives way.
const STEPS: [i32; 5] = [0, -1, 1, -2, 2];

impl Roads {
    /// The grave in a cell, and its owner.
    pub fn grave(&self, cell: Cell) -> Option<(&Name, &Grave)> {
        let owner = self.graves.get(&cell)?;
        Some((owner, self.career(owner)?.grave.as_ref()?))
    }

    /// Counts the fall that has ended a hero's run, and leaves their grave if they held a boon. It replaces their last.
    pub fn bury(&mut self, sheet: &Sheet) {
        let rules = &self.content.tables().rules.roads;
        let boons: Vec<_> = sheet.build.held_boons(self.content).map(|held| held.1.key).collect();
        let depth = sheet.cell.depth();
        let leaves_grave = !boons.is_empty() && depth.0 >= rules.first_grave && rules.grave_wins > 0;
        let dug_at = self.event_time();
        let cell = self.place_for_grave(sheet).filter(|_| leaves_grave);
        if let Some(other) = cell.and_then(|cell| self.graves.get(&cell)).filter(|&other| *other != sheet.name) {
            self.edit(&other.clone(), |career| {
                career.grave.iter_mut().for_each(|grave| grave.rested_at = Some(dug_at))
            });
        }
        self.edit(&sheet.name, |career| {
            career.add(Count::Falls, 1);
            if let Some(cell) = cell {
                career.grave = Some(Grave { cell, depth, dug_at, boons, beaten_by: Vec::new(), rested_at: None });
            }
        });
    }

    /// Counts a hero's win over the shade of a grave, and sends its owner the gift. The grave may have gone since the
    /// fight began.
    pub fn beat_shade(&mut self, hero: &Name, owner: &Name, fought: &Grave) {
        let max_wins = self.content.rules.roads.grave_wins;
        let gift = self.gift_for(fought);
        let at = self.event_time();
        self.edit(hero, |career| career.add(Count::Shades, 1));
        // The owner may have been deleted during the fight.
        if self.career(owner).is_none() {
            return;
        }
        self.edit(owner, |career| {
            if hero != owner {
                career.add(Count::Gifts, 1);
                career.earn(gift);
            }
            let is_same = |grave: &&mut Grave| grave.dug_at == fought.dug_at && grave.rested_at.is_none();
            if let Some(grave) = career.grave.as_mut().filter(is_same) {
                grave.beaten_by.push((hero.clone(), at));
                grave.rested_at = (grave.beaten_by.len() >= max_wins).then_some(at);
            }
        });
    }

    pub fn grave_view(&self, name: &Name, cell: Cell) -> Option<GraveView> {
        let (owner, grave) = self.grave(cell)?;
        Some(GraveView {
            owner: owner.clone(),
            depth: grave.depth,
            boons: grave.boons.iter().filter_map(|&key| Some(self.content.power_named(key)?.0)).collect(),
            is_beaten: grave.beaten_by.iter().any(|win| win.0 == *name),
        })
    }

    pub(super) fn gift_for(&self, grave: &Grave) -> Shards {
        Shards(self.content.rules.roads.gift * u64::from(grave.cell.depth().0))
    }

    fn place_for_grave(&self, sheet: &Sheet) -> Option<Cell> {
        let first = self.content.rules.roads.first_grave;
        let (road, nearest) = sheet.cell.nearest_road();
        let depths = STEPS.iter().map(|&step| nearest.0.max(first).saturating_add_signed(step));
        let cells = depths.filter(|&depth| depth >= first).filter_map(|depth| Cell::on_road(road, Depth(depth)));
        cells.min_by_key(|&cell| self.grave(cell).filter(|other| *other.0 != sheet.name).map(|other| other.1.dug_at))
    }
}
