//! The hero AI. It sees only what a player sees, and acts only through inputs and requests.

mod fight;
mod journey;
mod pilot;
mod sight;
mod steward;
#[cfg(test)]
mod tests;
mod threat;
mod trial;

pub use journey::Blocked;
pub use pilot::Pilot;
pub use trial::{Policy, Report, Trial};
