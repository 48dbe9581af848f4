//! The actors that are neither heroes nor enemies: beacons, chests, circles, missiles, sentries, traps, and
//! what stands in a room that is no fight.

mod beacons;
mod chests;
mod circles;
mod missiles;
mod rest_room;
mod sentries;
mod traps;

pub(super) use beacons::Beacons;
pub(super) use chests::Chests;
pub(crate) use circles::ahead;
pub(super) use circles::{CircleSpec, Circles};
pub use circles::{Glow, has_sight};
pub(crate) use missiles::look;
pub(super) use missiles::{Contact, Flight, Missiles, Shot};
pub(super) use rest_room::RestRoom;
pub(super) use sentries::Sentries;
pub(super) use traps::Traps;
