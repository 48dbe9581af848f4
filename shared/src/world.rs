//! The endless grid of rooms: where they are, how they join and what stands in them.

mod cell;
mod direction;
mod edge;
mod generate;
mod landmarks;
#[doc(hidden)]
mod layout;
mod marks;
pub(crate) mod path;
mod region;
mod repair;
mod road;
mod room;
#[cfg(test)]
mod tests;
mod tiles;

pub use cell::{Cell, CellError, Depth};
pub use direction::{Direction, DirectionError, Sockets};
pub use generate::Generator;
#[doc(hidden)]
pub use layout::Placement;
pub(crate) use marks::Marks;
pub use repair::{Fault, FaultKind};
pub use room::{Room, RoomKind};
pub use tiles::{Spot, Tile, Tiles, TilesError};

pub use crate::content::{Biome, Hazard};
