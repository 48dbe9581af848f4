//! The hero AI. It sees only what a player sees, and acts only through inputs and requests.

mod fight;
mod journey;
mod pilot;
mod sight;
#[cfg(test)]
mod tests;

pub use journey::Blocked;
pub use pilot::Pilot;
