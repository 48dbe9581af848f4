//! The settings of a realm.

use hollow_shared::{Seed, content::Content};

/// How a realm is run.
#[derive(Clone, Debug)]
pub struct RealmConfig {
    /// The server's name.
    pub name: String,
    /// The message that each player gets on joining.
    pub motd: String,
    /// The world's seed.
    pub seed: Seed,
    /// The world's rules, enemies, boons and rooms.
    pub content: Content,
    /// How many times faster than real time the caller steps the realm.
    pub speed: u32,
    /// Turns fights off.
    pub peaceful: bool,
    /// Lets a player who is alone pause the game.
    pub solo: bool,
}
