//! What a connected player may do and wants to hear. The host keeps this, and gives the realm a copy.

use std::collections::BTreeSet;

use hollow_shared::{
    Name,
    protocol::{
        Notice,
        moderation::{Explanation, Role},
    },
    roads::UnixMillis,
};

/// A player's role, their mute, and whom they ignore.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Permissions {
    /// The realm only shows it. The host checks each command.
    pub role: Role,
    /// While it lasts, they cannot chat.
    pub mute: Option<Mute>,
    /// They get no chat, pings or invitations from these players.
    pub ignored: BTreeSet<Name>,
}

/// Why a player cannot chat, and until when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mute {
    /// Empty if none was given.
    pub reason: String,
    /// None means until it is lifted.
    pub until: Option<UnixMillis>,
}

impl Permissions {
    /// None unless they are muted now.
    pub(crate) fn explain_mute(&self, now: UnixMillis) -> Option<Explanation> {
        let mute = self.mute.as_ref().filter(|mute| mute.until.is_none_or(|until| until > now))?;
        let seconds_left = mute.until.map(|until| (until - now).div_ceil(1000));
        Some(Explanation { reason: mute.reason.clone(), seconds_left })
    }

    pub(super) fn ignores(&self, notice: &Notice) -> bool {
        match notice {
            Notice::Said { from: Some(from), .. } | Notice::Pinged { from, .. } | Notice::Invited(from) => {
                self.ignored.contains(from)
            }
            _ => false,
        }
    }
}
