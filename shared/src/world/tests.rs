//! What is true of every world, and of the values that describe one.

mod discovery;
mod pinned;
mod regions;
mod values;
