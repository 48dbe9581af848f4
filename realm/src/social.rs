//! What players share outside a fight: chat, parties and the leaderboard.

pub(crate) mod chat;
pub(crate) mod leaderboard;
pub(crate) mod moderation;
pub(crate) mod party;
pub(crate) mod party_updates;
