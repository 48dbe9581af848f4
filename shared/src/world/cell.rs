//! A room's place in the grid.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Direction;
use crate::Seed;

/// How far the grid reaches along each axis. Three times this still fits a [`Depth`].
const LIMIT: u32 = 1_000_000_000;

/// A place in the grid: +y is up and −z is north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i32; 3]", into = "[i32; 3]")]
pub struct Cell([i32; 3]);

/// Steps from the Hearth, which is also the room's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Depth(pub u32);

/// Some text or numbers do not name a [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is three whole numbers within ±{LIMIT}, such as 1,0,-2")]
#[non_exhaustive]
pub struct CellError;

impl Cell {
    /// The Hearth.
    pub const ORIGIN: Cell = Cell([0; 3]);

    /// `|x| + |y| + |z|`.
    pub fn depth(self) -> Depth {
        Depth(self.0.iter().map(|part| part.unsigned_abs()).sum())
    }

    /// The level: positive above the Hearth.
    pub fn y(self) -> i32 {
        self.0[1]
    }

    /// How many levels below the Hearth it is. Zero above it.
    pub(crate) fn levels_down(self) -> u32 {
        self.y().min(0).unsigned_abs()
    }

    /// How many steps apart two cells are, through walls and floors.
    pub fn distance(self, other: Cell) -> u64 {
        <[i32; 3]>::from(self).into_iter().zip(<[i32; 3]>::from(other)).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
    }

    /// The next cell that way, unless the grid ends here.
    pub fn step(self, direction: Direction) -> Option<Cell> {
        let mut parts = self.0;
        parts[direction.axis()] += direction.sign();
        Cell::try_from(parts).ok()
    }

    /// Whether a step that way leads deeper.
    pub fn is_outward(self, direction: Direction) -> bool {
        self.0[direction.axis()].signum() != -direction.sign()
    }
}

impl Seed {
    /// An unrelated seed for each cell.
    pub fn at(self, cell: Cell) -> Seed {
        <[i32; 3]>::from(cell).into_iter().fold(self, |seed, part| seed.mix(part as u64))
    }
}

impl TryFrom<[i32; 3]> for Cell {
    type Error = CellError;

    fn try_from(parts: [i32; 3]) -> Result<Cell, CellError> {
        parts.iter().all(|part| part.unsigned_abs() <= LIMIT).then_some(Cell(parts)).ok_or(CellError)
    }
}

impl From<Cell> for [i32; 3] {
    fn from(cell: Cell) -> [i32; 3] {
        cell.0
    }
}

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(text: &str) -> Result<Cell, CellError> {
        let parts = text.trim().trim_matches(['[', ']']).split(',').map(|part| part.trim().parse::<i32>());
        let parts: Vec<i32> = parts.collect::<Result<_, _>>().map_err(|_| CellError)?;
        <[i32; 3]>::try_from(parts).map_err(|_| CellError)?.try_into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.0;
        write!(f, "[{x}, {y}, {z}]")
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
