//! What the session tells the layers above it.

use bevy::prelude::*;
use hollow_shared::{combat::Cue, protocol::Notice};

/// A notice that came from the server this frame.
#[derive(Message, Deref)]
pub struct NoticeReceived(pub Notice);

/// A cue to show this frame, such as a hit or a dash.
#[derive(Message, Deref)]
pub struct CueReceived(pub Cue);

/// A cue of the saga that a spectator watches. The scene decides whether it is in view.
#[derive(Message)]
pub struct SagaCueReceived(pub Cue);

/// A change in the life of the session. It goes to observers, so they have all run before the session goes on.
#[derive(Event)]
pub enum SessionEvent {
    /// A world is being opened or dialled.
    Connecting,
    /// The login to another server has begun.
    Dialling { address: String },
    /// The first room has arrived, and the game is on screen.
    Started {
        /// Whether others can join this player's world.
        hosting: bool,
        /// Whether the world was upgraded to the current save format as it opened.
        migrated: bool,
        /// Whether the world was recovered from damage as it opened.
        recovered: bool,
    },
    /// The game, or the attempt to start one, is over.
    Ended { was_playing: bool },
    /// It ended with an error, which is kept as a resource. This follows [`SessionEvent::Ended`].
    Failed { reason: String },
}
