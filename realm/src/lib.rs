//! Internal to Hollow Spiral: the authority over a world's rooms, players and fights.
//!
//! It has no socket, file or clock. The caller passes in what clients send, calls [`Realm::step`] with a
//! [`Store`] once a tick, and sends the [`Effect`]s that come out.
//!
//! # Layers
//!
//! Each module uses only those above it in this table.
//!
//! | Module | Owns |
//! |---|---|
//! | `workers` | The threads that share a pass over all rooms or all players |
//! | `storage` | The writes that wait for the next batch, and how far the store has come |
//! | `rooms` | The rooms in memory, and the arenas of those with heroes in them |
//! | `players` | Each player's state and connection, all that waits to be sent, and who is in which party |
//! | `roads` | The shared game's records, as they are and as they are on disk, and the challenges being fought |
//! | `actions` | No state. Travel, wins, deals and challenges, which change all of those |
//! | `social`, `citadel` | Chat, parties and the leaderboard; the saga |
//! | `realm` | The order of a tick, and which part handles each request |
//!
//! # Serial and parallel work
//!
//! Whatever is done for every room or every player runs in parallel jobs. The rest of a tick runs on the caller's
//! thread, so it must take time only for what has happened: it finds its players with `Players::unsettled`.
//!
//! # Durable before told
//!
//! An event that must survive a crash sets a *commit barrier*: the number of the batch that will store it. An event of
//! a fight sets the room's barrier. A request sets only the player's own, so that it delays nobody else. Each notice and
//! snapshot is queued with the barrier of that moment, and is sent when that batch is on disk.

mod actions;
mod citadel;
mod config;
mod event;
mod ids;
mod players;
mod rate;
mod realm;
mod roads;
mod rooms;
mod social;
mod storage;
#[cfg(test)]
mod tests;
mod workers;

pub use config::RealmConfig;
pub use event::RealmEvent;
pub use ids::{ConnectionId, PlayerId};
pub use players::{Effect, Mute, Output, Permissions};
pub use rate::Rate;
pub use realm::{HeroProbe, Realm, RoomProbe, RunState, Stats};
pub use storage::{Batch, Chart, Commit, Found, History, Receipt, Renaming, Store};
