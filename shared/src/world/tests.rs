//! What is true of every world, and of the values that describe one.

mod discovery;
mod landmarks;
mod pinned;
mod regions;
mod templates;
mod values;
