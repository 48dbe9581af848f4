//! What one player has been told of the shared game, and the goal that follows from it.

use crate::{
    content::{Content, Count, Remark},
    protocol::roads::{CareerView, Overview, RoadNews, Sites},
    world::{Cell, Depth, Direction},
};

#[derive(Clone, Debug, Default)]
pub struct KnownRoads {
    /// None until the server has said, which one of 0.1.0 never does.
    pub overview: Option<Overview>,
    /// The built waygates, deepest first.
    pub gates: Vec<Cell>,
    pub career: CareerView,
    sites: Option<Sites>,
}

impl KnownRoads {
    pub fn receive(&mut self, news: &RoadNews) {
        match news {
            RoadNews::Overview(overview) => self.overview = Some(overview.clone()),
            RoadNews::Gates(gates) => {
                self.gates = gates.iter().filter_map(|&(road, depth)| Cell::on_road(road, depth)).collect();
            }
            RoadNews::Sites(sites) => self.sites = Some(sites.clone()),
            RoadNews::Career(career) => self.career = career.clone(),
            _ => {}
        }
    }

    /// Call it on entering a room. The server then tells of that room's sites.
    pub fn forget_sites(&mut self) {
        self.sites = None;
    }

    /// What stands in the hero's room, once the server has said.
    pub fn sites(&self) -> Option<&Sites> {
        self.sites.as_ref()
    }

    pub fn count(&self, count: Count) -> u64 {
        self.career.counts.get(count as usize).copied().unwrap_or_default()
    }

    /// Each road's first unbroken seal, with its health in percent.
    pub fn next_seals(&self) -> impl Iterator<Item = (Cell, u8)> {
        let roads = self.overview.iter().flat_map(|overview| Direction::ALL.into_iter().zip(overview.roads));
        roads.filter_map(|(road, view)| Some((Cell::on_road(road, view.next)?, view.health)))
    }

    /// Where a hero in `from` should go: the Hearth for a last fight, or else the nearest seal of the innermost ring
    /// that has one left. A hero with no seal to their name is sent to the first ring, where there may be only echoes.
    pub fn goal(&self, from: Cell, content: Content) -> Option<Cell> {
        if self.career.last_fight.is_some() {
            return Some(Cell::ORIGIN);
        }
        let (seal, _) = self.next_seals().min_by_key(|&(cell, health)| {
            (cell.depth(), from.distance(cell), health, cell.road() != Some(Direction::North))
        })?;
        let first_ring = Depth(content.rules.roads.seal_every);
        if self.count(Count::Seals) > 0 || seal.depth() <= first_ring {
            return Some(seal);
        }
        Cell::on_road(if from == Cell::ORIGIN { seal } else { from }.nearest_road().0, first_ring)
    }

    /// The keeper's latest remark about the hero, and her latest about the world.
    pub fn remarks(&self, content: Content) -> impl Iterator<Item = &'static Remark> {
        [false, true].into_iter().filter_map(move |of_world| {
            let mut remarks = content.tables().story.remarks.iter();
            remarks.rfind(|remark| remark.count.is_of_world() == of_world && self.count(remark.count) >= remark.goal)
        })
    }
}
