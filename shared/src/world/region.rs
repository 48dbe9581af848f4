//! Chooses a new room's biome and kind.

use noise::{NoiseFn, Perlin};

use super::{Biome, Cell, RoomKind};
use crate::{Seed, content::Rules};

/// Up to this depth every room is in the ember halls, with a plain fight and no hazard.
pub(super) const VAULT_DEPTH: u32 = 3;
/// The bands, in the order that one meets them going outward. One turn round the vertical axis crosses all four.
const BANDS: [Biome; 4] = [Biome::Crypt, Biome::Drowned, Biome::Magma, Biome::Hollows];
/// How many depths a band is thick.
const BAND_WIDTH: f64 = 6.0;
/// Bands crossed for each level, besides its depth, which makes the spiral a helix.
const PITCH: f64 = 0.07;
/// Noise units a room, and the bands by which noise bends a border.
const BORDER_GRAIN: f64 = 0.213;
const BORDER_BEND: f64 = 0.6;

#[derive(Clone, Copy)]
enum Salt {
    Band = 16,
    Kind,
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

/// Draws the kind of a room outside the ember halls. Above the Hearth, trap rooms and rest rooms are likelier.
pub(super) fn kind(seed: Seed, cell: Cell, rules: &Rules) -> RoomKind {
    let plain = RoomKind::at(cell.depth());
    if plain != RoomKind::Combat {
        return plain;
    }
    let rules = &rules.rooms;
    let above = if cell.y() > 0 { rules.above } else { 1.0 };
    let weights = [
        (RoomKind::Combat, rules.combat),
        (RoomKind::Siege, rules.siege),
        (RoomKind::Nests, rules.nests),
        (RoomKind::Beacons, rules.beacons),
        (RoomKind::Treasury, rules.treasury),
        (RoomKind::Gauntlet, rules.gauntlet * above),
        (RoomKind::Merchant, rules.merchant * above),
        (RoomKind::Spring, rules.spring * above),
        (RoomKind::Gamble, rules.gamble * above),
        (RoomKind::Puzzle, rules.puzzle * above),
        (RoomKind::Secret, rules.secret * above),
    ];
    seed.at(cell).mix(Salt::Kind as u64).weighted(weights.into_iter()).unwrap_or(plain)
}
