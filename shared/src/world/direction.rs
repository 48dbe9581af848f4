//! The six ways out of a room, and sets of them.

use std::{fmt, str::FromStr};

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of the six ways out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Direction {
    /// +x.
    #[serde(rename = "+x")]
    East,
    /// −x.
    #[serde(rename = "-x")]
    West,
    /// +y.
    #[serde(rename = "+y")]
    Up,
    /// −y.
    #[serde(rename = "-y")]
    Down,
    /// +z.
    #[serde(rename = "+z")]
    South,
    /// −z.
    #[serde(rename = "-z")]
    North,
}

/// Some text does not name a [`Direction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a direction is one of +x -x +y -y +z -z, or east west up down south north")]
#[non_exhaustive]
pub struct DirectionError;

const SPELLINGS: [(&str, &str); 6] =
    [("+x", "east"), ("-x", "west"), ("+y", "up"), ("-y", "down"), ("+z", "south"), ("-z", "north")];

impl Direction {
    /// All six, in the order `+x -x +y -y +z -z`. `direction as usize` indexes it.
    pub const ALL: [Direction; 6] = [Self::East, Self::West, Self::Up, Self::Down, Self::South, Self::North];

    /// The way back.
    pub fn opposite(self) -> Direction {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether this way is a stair.
    pub fn is_vertical(self) -> bool {
        self.axis() == 1
    }

    /// The unit vector on the floor, as (x, z). Zero for a stair.
    pub fn heading(self) -> Vec2 {
        [Vec2::X, Vec2::ZERO, Vec2::Y][self.axis()] * self.sign() as f32
    }

    /// The lower-case English word, such as `north`.
    pub fn word(self) -> &'static str {
        SPELLINGS[self as usize].1
    }

    pub(super) fn axis(self) -> usize {
        self as usize / 2
    }

    pub(super) fn sign(self) -> i32 {
        [1, -1][self as usize % 2]
    }
}

impl FromStr for Direction {
    type Err = DirectionError;

    fn from_str(text: &str) -> Result<Direction, DirectionError> {
        let text = text.trim().to_lowercase().replace('−', "-");
        let index = SPELLINGS.iter().position(|&(axis, word)| text == axis || text == word);
        index.map(|index| Self::ALL[index]).ok_or(DirectionError)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SPELLINGS[*self as usize].0)
    }
}

/// A set of directions, such as a room's open sockets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sockets(u8);

impl Sockets {
    /// The set whose bit `n` stands for `Direction::ALL[n]`.
    pub fn from_bits(bits: u8) -> Sockets {
        Sockets(bits & 0b11_1111)
    }

    /// The inverse of [`Sockets::from_bits`].
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether the set holds that direction.
    pub fn contains(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u8 != 0
    }

    /// Adds a direction.
    pub fn insert(&mut self, direction: Direction) {
        self.0 |= 1 << direction as u8;
    }

    /// The directions, in the order of [`Direction::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for Sockets {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Sockets {
        Sockets(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}
