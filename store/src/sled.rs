//! The database of a world on disk. Only this module uses the sled crate.

mod counter;
mod database;
mod digest;
mod errors;
mod files;
pub(crate) mod log_reader;
mod open;
mod scan;
mod sync;

pub use self::database::{Audit, Database, store};
pub(crate) use self::{
    counter::CommitCounter,
    digest::{Digest, record_hash},
    errors::{LOSS_ADVICE, RECOVER_ADVICE, records_lost},
    files::{BLOBS, database_files},
};
