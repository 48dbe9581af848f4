//! The actors that are neither heroes nor enemies: beacons, chests, circles and missiles.

mod beacons;
mod chests;
mod circles;
mod missiles;

pub(super) use beacons::Beacons;
pub(super) use chests::Chests;
pub(super) use circles::{CircleSpec, Circles, Glow};
pub(crate) use missiles::look;
pub(super) use missiles::{Contact, Flight, Missiles, Shot, Side};
