//! The endless grid of rooms: where they are, how they join and what stands in them.

mod cell;
mod direction;
mod edge;
mod generate;
mod integrity;
pub(crate) mod path;
mod room;
#[cfg(test)]
mod tests;
mod tiles;

pub use cell::{Cell, CellError, Depth};
pub use direction::{Direction, DirectionError, Sockets};
pub use generate::Generator;
pub use integrity::{Fault, FaultKind};
pub use room::{Biome, Room, RoomKind};
pub use tiles::{Spot, Tile, Tiles, TilesError};
