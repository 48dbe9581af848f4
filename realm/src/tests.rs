//! Tests of the realm with real replicas, in simulated time and with a store in memory.

mod allocations;
mod chat;
mod cheating;
mod citadel;
mod durability;
mod fairness;
mod memory_store;
mod overload;
mod parties;
mod presence;
mod recording;
mod rig;
mod roads;
mod runs;
mod social;
mod solo;
mod stopping;
