//! The endless grid of rooms: where they are, how they join and what stands in them.

mod biome;
mod cell;
mod direction;
mod edge;
mod generate;
mod hazard;
mod integrity;
pub(crate) mod path;
mod region;
mod room;
#[cfg(test)]
mod tests;
mod tiles;

pub use biome::Biome;
pub(crate) use biome::Twist;
pub use cell::{Cell, CellError, Depth};
pub use direction::{Direction, DirectionError, Sockets};
pub use generate::Generator;
pub(crate) use hazard::Ground;
pub use hazard::Hazard;
pub use integrity::{Fault, FaultKind};
pub use room::{Room, RoomKind};
pub use tiles::{Spot, Tile, Tiles, TilesError};
