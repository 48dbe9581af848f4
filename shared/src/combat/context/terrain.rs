//! The part of a room that matters to an arena: its tiles, biome, kind and place, and the marks of its template.

use glam::Vec2;
use rand::{Rng, seq::SliceRandom};

use super::RulesVersion;
use crate::{
    content::{Content, Rules},
    world::{Biome, Cell, Marks, Room, RoomKind, Tile, Tiles},
};

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    tiles: Tiles,
    /// Where the torches, the brazier and the traps stand. They block nobody, but nothing spawns on them.
    fixtures: Vec<Vec2>,
    marks: Marks,
    biome: Biome,
    kind: RoomKind,
    cell: Cell,
    is_deep: bool,
}

impl Terrain {
    pub fn of(room: &Room, content: Content, version: RulesVersion) -> Terrain {
        let is_deep = version >= RulesVersion::V2 && room.cell.depth().0 > content.rules.fight.unscaled_depth;
        let mut marks = Marks::of(room, content);
        marks.traps.retain(|_| is_deep);
        let torches = room.torches.iter().map(|&torch| room.tiles.centre(torch));
        let fixtures = torches.chain(room.brazier()).chain(marks.traps.iter().map(|trap| trap.0)).collect();
        let Room { biome, kind, cell, .. } = *room;
        Terrain { tiles: room.tiles.clone(), fixtures, marks, biome, kind, cell, is_deep }
    }

    /// An ordinary room of the ember halls, with these tiles and no fixtures.
    pub fn plain(tiles: Tiles) -> Terrain {
        Terrain {
            tiles,
            fixtures: Vec::new(),
            marks: Marks::default(),
            biome: Biome::Ember,
            kind: RoomKind::Combat,
            cell: Cell::ORIGIN,
            is_deep: false,
        }
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn is_deep(&self) -> bool {
        self.is_deep
    }

    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    pub fn tiles_mut(&mut self) -> &mut Tiles {
        &mut self.tiles
    }

    pub fn biome(&self) -> Biome {
        self.biome
    }

    pub fn kind(&self) -> RoomKind {
        self.kind
    }

    /// How fast deep water takes breath here, in percent. It grows with each level below the Hearth.
    pub fn pressure(&self, rules: &Rules) -> u8 {
        let rules = &rules.hazards;
        let below = self.cell.levels_down() as f32;
        ((1.0 + rules.pressure_per_level * below).min(rules.most_pressure) * 100.0).round() as u8
    }

    /// The centre of each floor tile that has no fixture, in random order.
    pub fn shuffled_floor(&self, rng: &mut impl Rng) -> Vec<Vec2> {
        let floors = self.tiles.iter().filter(|&(_, tile)| tile == Tile::Floor);
        let mut spots: Vec<Vec2> = floors.map(|(spot, _)| self.tiles.centre(spot)).collect();
        spots.shuffle(rng);
        spots.retain(|spot| !self.fixtures.contains(spot));
        spots
    }

    #[cfg(test)]
    pub fn marks_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }

    #[cfg(test)]
    pub fn set_level(&mut self, level: i32) {
        self.cell = [0, level, 0].try_into().unwrap();
    }
}
