//! Chooses a new room's biome, objective and hazardous ground.

use noise::{NoiseFn, Perlin};

use super::{Biome, Cell, Hazard, Room, RoomKind, Spot, Tile, edge::STAIR_SPOTS};
use crate::Seed;

/// Up to this depth every room is in the ember halls, with a plain fight and no hazard.
const VAULT_DEPTH: u32 = 3;
/// The bands, in the order that one meets them going outward. One turn round the vertical axis crosses all four.
const BANDS: [Biome; 4] = [Biome::Crypt, Biome::Drowned, Biome::Magma, Biome::Hollows];
/// How many depths a band is thick.
const BAND_WIDTH: f64 = 6.0;
/// Bands crossed for each level, besides its depth, which makes the spiral a helix.
const PITCH: f64 = 0.07;
/// Noise units a room, and the bands by which noise bends a border.
const BORDER_GRAIN: f64 = 0.213;
const BORDER_BEND: f64 = 0.6;

/// The share of ordinary rooms that have each other kind.
const KINDS: [(RoomKind, f64); 4] =
    [(RoomKind::Siege, 0.13), (RoomKind::Nests, 0.13), (RoomKind::Beacons, 0.13), (RoomKind::Treasury, 0.12)];
const HAZARD_CHANCE: f64 = 0.6;
/// Tiles of hazard in a room, and in a boss room.
const FLOOD: usize = 22;
const BOSS_FLOOD: usize = 12;
/// Tiles of shallows round an ocean.
const SHORE: usize = 12;
/// Noise units a tile. Lower makes larger pools.
const POOL_GRAIN: f64 = 0.27;

#[derive(Clone, Copy)]
enum Salt {
    Band = 16,
    Kind,
    Chance,
    Hazard,
    Pool,
}

pub(super) fn biome(seed: Seed, noise: &Perlin, cell: Cell) -> Biome {
    let Some(beyond) = cell.depth().0.checked_sub(VAULT_DEPTH + 1) else { return Biome::Ember };
    let [x, y, z] = <[i32; 3]>::from(cell).map(f64::from);
    // The angle in quarter turns, measured on a diamond, because `atan2` is not the same on every machine.
    let side = x / (x.abs() + z.abs()).max(1.0);
    let angle = if z >= 0.0 { 1.0 - side } else { 3.0 + side };
    let bend = noise.get([x, y, z].map(|part| part * BORDER_GRAIN)) * BORDER_BEND;
    let start = seed.mix(Salt::Band as u64).fraction() * BANDS.len() as f64;
    let band = start + f64::from(beyond) / BAND_WIDTH + angle + y * PITCH + bend;
    BANDS[(band.floor() as i64).rem_euclid(BANDS.len() as i64) as usize]
}

/// Gives a carved and furnished room its objective and its hazard.
pub(super) fn add_objective_and_hazard(room: &mut Room, seed: Seed, noise: &Perlin) {
    if room.biome == Biome::Ember {
        return;
    }
    let draw = |draw: Salt| seed.at(room.cell).mix(draw as u64);
    let hazards = &room.biome.row().hazards;
    let pool = draw(Salt::Pool);
    let hazard = hazards.get((draw(Salt::Hazard).fraction() * hazards.len() as f64) as usize);
    let hazard = hazard.filter(|_| draw(Salt::Chance).fraction() < HAZARD_CHANCE);
    if room.kind == RoomKind::Combat {
        let mut roll = draw(Salt::Kind).fraction();
        let drawn = KINDS.into_iter().find(|(_, share)| {
            roll -= share;
            roll < 0.0
        });
        room.kind = drawn.map_or(room.kind, |(kind, _)| kind);
    }
    if let Some(&hazard) = hazard {
        flood(room, hazard, pool, noise);
    }
}

/// Fills the floor from where the noise is lowest, but never a tile whose loss would cut the safe ground in two.
fn flood(room: &mut Room, hazard: Hazard, seed: Seed, noise: &Perlin) {
    let [x, y, z] = [1, 2, 3].map(|axis| seed.mix(axis).fraction() * 256.0);
    // A shaft opens in the middle of its room; pools lie anywhere.
    let dish = if hazard == Hazard::Chasm { 0.25 } else { 0.04 };
    let height = |spot: Spot| {
        let rough = noise.get([x + f64::from(spot.column) * POOL_GRAIN, y, z + f64::from(spot.row) * POOL_GRAIN]);
        rough + dish * f64::from(room.tiles.centre(spot).length())
    };
    let free = room.tiles.iter().filter(|&(spot, tile)| tile == Tile::Floor && !must_stay_floor(room, spot));
    let mut lowest: Vec<_> = free.map(|(spot, _)| (height(spot), spot)).collect();
    lowest.sort_by(|a, b| a.0.total_cmp(&b.0));

    let size = if room.kind == RoomKind::Boss { BOSS_FLOOD } else { FLOOD };
    let (size, shore) = if hazard == Hazard::Ocean { (size * 3 / 4, SHORE) } else { (size, 0) };
    let mut safe = room.tiles.iter().filter(|(_, tile)| tile.is_safe()).fold(0, |safe, (spot, _)| safe | bit(spot));
    for tile in std::iter::repeat_n(hazard.tile(), size).chain(std::iter::repeat_n(Tile::Water, shore)) {
        let Some(index) = lowest.iter().position(|&(_, spot)| is_joined(safe & !bit(spot))) else { return };
        let (_, spot) = lowest.remove(index);
        safe &= !bit(spot);
        room.tiles.set(spot, tile);
    }
}

/// Whether a tile stays floor: for a torch, the brazier, or a door or stair that the room has or a repair may give it.
fn must_stay_floor(room: &Room, spot: Spot) -> bool {
    let at = room.tiles.centre(spot).abs();
    room.torches.contains(&spot)
        || STAIR_SPOTS.as_flattened().contains(&spot)
        || (at.x == 0.0 && at.y >= 2.0)
        || (at.y == 0.0 && at.x >= 3.0)
        || (room.kind == RoomKind::Boss && at.max_element() <= 1.0)
}

/// Bits from one row of floor to the next. A row is a bit wider than the floor, so that no step wraps round.
const ROW: i16 = Room::WIDTH as i16 - 1;

/// The bit of a tile inside the walls, or none.
fn bit(spot: Spot) -> u128 {
    let is_inside = (1..ROW).contains(&spot.column) && (1..i16::from(Room::HEIGHT) - 1).contains(&spot.row);
    if is_inside { 1 << ((spot.row - 1) * ROW + spot.column - 1) } else { 0 }
}

/// Whether one walk, with no diagonals, joins all of these tiles.
fn is_joined(tiles: u128) -> bool {
    let mut reached = tiles & tiles.wrapping_neg();
    loop {
        let grown = (reached | reached << 1 | reached >> 1 | reached << ROW | reached >> ROW) & tiles;
        if grown == reached {
            return reached == tiles;
        }
        reached = grown;
    }
}
