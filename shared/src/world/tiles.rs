//! A grid of tiles, of any size, and its mapping to positions.
//!
//! A position is `(x, z)` in units of one tile, with the origin at the middle of the grid.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::content::{Ground, Hazard};

/// What one square of the floor plan is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `O`
    Pillar,
    /// `D`
    Door,
    /// `<`
    StairUp,
    /// `>`
    StairDown,
    /// `~`
    Water,
    /// `W`
    DeepWater,
    /// `L`
    Lava,
    /// `_`
    Chasm,
}

/// A tile's place here is its code in saves and on the wire, so this list only grows.
const LEGEND: [(Tile, char); 10] = [
    (Tile::Floor, '.'),
    (Tile::Wall, '#'),
    (Tile::Pillar, 'O'),
    (Tile::Door, 'D'),
    (Tile::StairUp, '<'),
    (Tile::StairDown, '>'),
    (Tile::Water, '~'),
    (Tile::DeepWater, 'W'),
    (Tile::Lava, 'L'),
    (Tile::Chasm, '_'),
];

impl Tile {
    /// Whether a hero can stand here unharmed.
    pub fn is_safe(self) -> bool {
        matches!(self, Tile::Floor | Tile::Door | Tile::StairUp | Tile::StairDown)
    }

    /// Whether it blocks everyone.
    pub fn is_solid(self) -> bool {
        matches!(self, Tile::Wall | Tile::Pillar)
    }

    /// Its character in an export.
    pub(crate) fn symbol(self) -> char {
        LEGEND[self as usize].1
    }
}

impl Hazard {
    pub(crate) fn tile(self) -> Tile {
        [Tile::Water, Tile::DeepWater, Tile::Lava, Tile::Chasm][self as usize]
    }
}

impl Ground {
    /// Whether a tile is of this ground.
    pub fn covers(self, tile: Tile) -> bool {
        matches!(
            (self, tile),
            (Ground::Water, Tile::Water | Tile::DeepWater) | (Ground::Lava, Tile::Lava) | (Ground::Chasm, Tile::Chasm)
        )
    }
}

/// The column and row of a tile. Column 0 is at −x and row 0 at −z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Spot {
    /// From the west.
    pub column: i16,
    /// From the north.
    pub row: i16,
}

impl Spot {
    /// The spot at that column and row.
    pub const fn new(column: i16, row: i16) -> Spot {
        Spot { column, row }
    }

    /// The spot that many columns and rows away.
    pub fn offset(self, columns: i16, rows: i16) -> Spot {
        Spot::new(self.column.saturating_add(columns), self.row.saturating_add(rows))
    }

    /// Steps to `other` for a king on a chessboard.
    pub(crate) fn chebyshev_distance(self, other: Spot) -> u16 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

/// Some rows or bytes do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TilesError {
    /// The rows are uneven, missing or too long.
    #[error("tiles must be 1 to 255 rows of one length, itself 1 to 255")]
    Shape,
    /// A character that is in no legend.
    #[error("{0:?} is not a tile")]
    Symbol(char),
    /// A code that is in no legend.
    #[error("{0} is not a tile's code")]
    Code(u8),
}

/// A rectangle of tiles. Everything outside it counts as wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(u8, u8, Vec<u8>)", into = "(u8, u8, Vec<u8>)")]
pub struct Tiles {
    width: u8,
    height: u8,
    tiles: Vec<Tile>,
}

impl Tiles {
    pub(crate) fn prefetch(&self) {
        crate::prefetch(&self.tiles[..]);
    }

    /// Bare floor inside a ring of wall.
    pub(crate) fn walled(width: u8, height: u8) -> Tiles {
        let (columns, rows) = (usize::from(width), usize::from(height));
        let mut tiles = vec![Tile::Wall; columns * rows];
        for row in (1..rows.saturating_sub(1)).filter(|_| columns > 2) {
            tiles[row * columns + 1..(row + 1) * columns - 1].fill(Tile::Floor);
        }
        Tiles { width, height, tiles }
    }

    /// Reads the rows of an export.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Tiles, TilesError> {
        let size = |count: usize| u8::try_from(count).ok().filter(|&count| count > 0).ok_or(TilesError::Shape);
        let height = size(rows.len())?;
        let width = size(rows[0].as_ref().chars().count())?;
        if rows.iter().any(|row| row.as_ref().chars().count() != usize::from(width)) {
            return Err(TilesError::Shape);
        }
        let read = |symbol| {
            LEGEND.iter().find(|entry| entry.1 == symbol).map(|entry| entry.0).ok_or(TilesError::Symbol(symbol))
        };
        let tiles = rows.iter().flat_map(|row| row.as_ref().chars()).map(read).collect::<Result<_, _>>()?;
        Ok(Tiles { width, height, tiles })
    }

    /// The rows as an export writes them.
    pub fn rows(&self) -> Vec<String> {
        self.tiles.chunks(self.width.max(1).into()).map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect()
    }

    /// Reads what [`Tiles::packed`] wrote.
    pub fn from_packed(width: u8, height: u8, bytes: &[u8]) -> Result<Tiles, TilesError> {
        let count = usize::from(width) * usize::from(height);
        if count == 0 || bytes.len() != count.div_ceil(2) {
            return Err(TilesError::Shape);
        }
        let mut tiles = vec![Tile::Floor; count];
        for (index, tile) in tiles.iter_mut().enumerate() {
            let code = bytes[index / 2] >> (index % 2 * 4) & 0xf;
            *tile = LEGEND.get(usize::from(code)).ok_or(TilesError::Code(code))?.0;
        }
        Ok(Tiles { width, height, tiles })
    }

    /// Row after row at two tiles a byte, the first in the low half.
    pub fn packed(&self) -> Vec<u8> {
        self.tiles.chunks(2).map(|pair| pair[0] as u8 | pair.get(1).map_or(0, |&tile| (tile as u8) << 4)).collect()
    }

    /// Columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// The tile at a spot.
    pub fn get(&self, spot: Spot) -> Tile {
        self.index(spot).map_or(Tile::Wall, |index| self.tiles[index])
    }

    /// Replaces a tile. A spot outside the grid is left as wall.
    pub fn set(&mut self, spot: Spot, tile: Tile) {
        if let Some(index) = self.index(spot) {
            self.tiles[index] = tile;
        }
    }

    /// Every tile, row after row.
    pub fn iter(&self) -> impl Iterator<Item = (Spot, Tile)> + '_ {
        let mut next = Spot::new(0, 0);
        self.tiles.iter().map(move |&tile| {
            let after =
                if next.column + 1 < self.width.into() { next.offset(1, 0) } else { Spot::new(0, next.row + 1) };
            (std::mem::replace(&mut next, after), tile)
        })
    }

    /// The first spot that holds `wanted`.
    pub fn find(&self, wanted: Tile) -> Option<Spot> {
        self.iter().find(|&(_, tile)| tile == wanted).map(|(spot, _)| spot)
    }

    /// The position of a tile's middle.
    pub fn centre(&self, spot: Spot) -> Vec2 {
        Vec2::new(spot.column.into(), spot.row.into()) - self.middle()
    }

    /// The tile that a position lies in.
    pub fn spot_at(&self, position: Vec2) -> Spot {
        let at = position + self.middle() + 0.5;
        // `floor` is a library call on the baseline x86-64, and this is the hottest line of the game.
        let floor = |part: f32| (part as i16).saturating_sub(i16::from(f32::from(part as i16) > part));
        Spot::new(floor(at.x), floor(at.y))
    }

    /// The tile under a position.
    pub fn under(&self, position: Vec2) -> Tile {
        self.get(self.spot_at(position))
    }

    /// The middle of the floor tile nearest to a position.
    pub(crate) fn nearest_floor(&self, position: Vec2) -> Vec2 {
        let floors = self.iter().filter(|&(_, tile)| tile == Tile::Floor).map(|(spot, _)| self.centre(spot));
        floors.min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position))).unwrap_or_default()
    }

    fn middle(&self) -> Vec2 {
        (Vec2::new(self.width.into(), self.height.into()) - 1.0) / 2.0
    }

    pub(crate) fn index(&self, spot: Spot) -> Option<usize> {
        let inside = (0..self.width.into()).contains(&spot.column) && (0..self.height.into()).contains(&spot.row);
        inside.then(|| spot.row as usize * usize::from(self.width) + spot.column as usize)
    }
}

impl TryFrom<(u8, u8, Vec<u8>)> for Tiles {
    type Error = TilesError;

    fn try_from((width, height, bytes): (u8, u8, Vec<u8>)) -> Result<Tiles, TilesError> {
        Tiles::from_packed(width, height, &bytes)
    }
}

impl From<Tiles> for (u8, u8, Vec<u8>) {
    fn from(tiles: Tiles) -> Self {
        (tiles.width, tiles.height, tiles.packed())
    }
}
