//! What scenarios and benchmarks are built from: bots, a server to test, a relay, and ways to read the stored world.

pub mod bot;
pub mod bot_group;
pub mod copy;
pub mod event_log;
pub mod export;
pub mod fatal;
pub mod login;
pub mod process;
pub mod recorded_play;
pub mod recording;
pub mod relay;
pub mod stored;
pub mod swarm;
pub mod test_server;
pub mod trails;
pub mod veterans;
