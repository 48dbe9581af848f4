//! The realm with real replicas, in simulated time and with a store in memory.

mod cheating;
mod citadel;
mod company;
mod durability;
mod presence;
mod recording;
mod rig;
mod strain;
mod talking;
