//! Reads records from sled's log without sled, which gives up at the first damage.

mod cursor;
mod log;
mod page;
mod replay;

pub(crate) use log::Log;
pub(crate) use replay::replay;
