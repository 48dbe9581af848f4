//! The part of a room that matters to a fight: its tiles, biome, kind and level.

use glam::Vec2;
use rand::{Rng, seq::SliceRandom};

use crate::{
    content::RULES,
    world::{Biome, Room, RoomKind, Tile, Tiles},
};

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    tiles: Tiles,
    /// Where the torches and the brazier stand. They block nobody, but nothing spawns on them.
    fixtures: Vec<Vec2>,
    biome: Biome,
    kind: RoomKind,
    /// The room's y coordinate.
    level: i32,
}

impl Terrain {
    pub fn of(room: &Room) -> Terrain {
        let fixtures = room.torches.iter().map(|&torch| room.tiles.centre(torch)).chain(room.brazier()).collect();
        Terrain { tiles: room.tiles.clone(), fixtures, biome: room.biome, kind: room.kind, level: room.cell.y() }
    }

    /// An ordinary room of the ember halls, with these tiles and no fixtures.
    pub fn plain(tiles: Tiles) -> Terrain {
        Terrain { tiles, fixtures: Vec::new(), biome: Biome::Ember, kind: RoomKind::Combat, level: 0 }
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
    pub fn pressure(&self) -> u8 {
        let rules = &RULES.hazards;
        let below = self.level.min(0).unsigned_abs() as f32;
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
    pub fn set_level(&mut self, level: i32) {
        self.level = level;
    }
}
