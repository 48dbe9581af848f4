//! The wire: what is written is read back, and what cannot be read is skipped.

mod messages;
mod recorded;
mod samples;
mod snapshots;
