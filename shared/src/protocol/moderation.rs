//! The messages of moderation: roles, mutes, bans, reports, and what an admin does to a hero or to the server.
//!
//! This module is for the project's own programs, and its items may change.

use serde::{Deserialize, Serialize};

use super::{chat_line, login::Answer, trailing};
use crate::{Name, progress::Shards};

/// What a player may order from inside the game. Each role has all the rights of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Player,
    Moderator,
    /// The player whose own game runs the server.
    Host,
}

/// Why a player is muted, kicked or banned, or the server stops, and for or in how long.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// Empty if none was given.
    pub reason: String,
    /// None means that there is no end.
    pub seconds_left: Option<u64>,
}

/// The first word of a chat command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Ignore,
    Unignore,
    Report,
    Kick,
    Mute,
    Unmute,
    Ban,
    Unban,
    Teleport,
    Goto,
    Bring,
    Op,
    Deop,
}

impl Verb {
    /// Each verb, its word, and the lowest role that may use it.
    const TABLE: [(Verb, &str, Role); 13] = [
        (Verb::Ignore, "ignore", Role::Player),
        (Verb::Unignore, "unignore", Role::Player),
        (Verb::Report, "report", Role::Player),
        (Verb::Kick, "kick", Role::Moderator),
        (Verb::Mute, "mute", Role::Moderator),
        (Verb::Unmute, "unmute", Role::Moderator),
        (Verb::Ban, "ban", Role::Moderator),
        (Verb::Unban, "unban", Role::Moderator),
        (Verb::Teleport, "teleport", Role::Moderator),
        (Verb::Goto, "goto", Role::Moderator),
        (Verb::Bring, "bring", Role::Moderator),
        (Verb::Op, "op", Role::Host),
        (Verb::Deop, "deop", Role::Host),
    ];

    pub fn all() -> impl Iterator<Item = Verb> {
        Verb::TABLE.iter().map(|row| row.0)
    }

    /// The verb with this word, in any case.
    pub fn named(word: &str) -> Option<Verb> {
        Verb::TABLE.iter().find(|row| row.1.eq_ignore_ascii_case(word)).map(|row| row.0)
    }

    pub fn word(self) -> &'static str {
        Verb::TABLE[self as usize].1
    }

    pub fn role(self) -> Role {
        Verb::TABLE[self as usize].2
    }
}

/// Why a chat command did nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CommandError {
    NoSuchCommand,
    /// Something is missing or wrong after the verb.
    Usage(Verb),
    ModeratorsOnly,
    AdminOnly,
    /// Nobody has that name. Holds the nearest one that somebody has.
    NoSuchName(Option<Name>),
    NotPlaying(Name),
    /// The target is a moderator, the host, or the player themself.
    Protected(Name),
    /// The admin gave that ban or mute, so only the admin can change it.
    SetByAdmin(Name),
    /// The target is not on the list that they were to be taken off.
    NotListed(Name),
    ListFull,
    TooSoon,
    /// The cause is in the server's log.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModerationNews {
    /// The player's role, on joining and when it changes.
    Role(Role),
    /// Whether the player is spared this one's chat, pings and invitations.
    Ignoring(Name, bool),
    /// The player has been muted, or has tried to talk while muted.
    Muted(Explanation),
    Unmuted,
    /// It comes just before the goodbye of a kick or a ban.
    Dismissed(Explanation),
    /// A chat command has been carried out on this player. A mute or a ban that ends has its seconds.
    Done(Verb, Name, Option<u64>),
    Failed(CommandError),
    /// For moderators.
    Reported {
        by: Name,
        name: Name,
        reason: String,
    },
    /// The countdown to a stop.
    Stopping(Explanation),
    StopCancelled,
    /// The admin has given the hero shards, or the item with this key.
    Gift(Shards, Option<String>),
    /// These three come just before the connection is closed.
    Renamed(Name),
    TurnedBack,
    Deleted,
}

impl ModerationNews {
    /// Cleans its text as a line of chat is cleaned.
    pub fn sanitize(&mut self) {
        use ModerationNews::*;
        if let Muted(Explanation { reason, .. })
        | Dismissed(Explanation { reason, .. })
        | Stopping(Explanation { reason, .. })
        | Reported { reason, .. } = self
        {
            *reason = chat_line(reason).unwrap_or_default();
        }
    }
}

/// More about a refused login.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RefusalDetail {
    Ban(Explanation),
    /// The name is a renamed hero's, whose public key has this hash. A profile may hold that key under the old name.
    RenamedKey([u8; 32]),
}

/// A login's answer as it is sent. A released client reads only `answer`, and a released server sends only that.
#[derive(Serialize, Deserialize)]
pub struct DetailedAnswer {
    pub answer: Answer,
    #[serde(with = "trailing", skip_serializing_if = "trailing::is_default")]
    pub detail: Option<RefusalDetail>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{MAX_CHAT_CHARS, MAX_MESSAGE_BYTES, Notice, Reason, decode, encode};

    #[test]
    fn every_verb_is_found_by_its_word() {
        for (verb, word, _) in Verb::TABLE {
            assert_eq!((Verb::named(&word.to_uppercase()), verb.word()), (Some(verb), word));
        }
    }

    #[test]
    fn an_answer_reads_the_same_with_or_without_its_detail() {
        let answer = Answer::Refused(Reason::Banned);
        let detail = Some(RefusalDetail::Ban(Explanation { reason: "spam".into(), seconds_left: Some(60) }));
        let detailed = encode(&DetailedAnswer { answer: answer.clone(), detail: detail.clone() });

        assert!(decode::<Answer>(&detailed) == Some(answer.clone()));
        assert_eq!(decode::<DetailedAnswer>(&detailed).unwrap().detail, detail);
        assert_eq!(decode::<DetailedAnswer>(&encode(&answer)).unwrap().detail, None);
    }

    #[test]
    fn the_longest_report_fits_one_message() {
        let name: Name = "𠀀".repeat(24).parse().unwrap();
        let report = ModerationNews::Reported { by: name.clone(), name, reason: "👋".repeat(MAX_CHAT_CHARS) };

        assert!(encode(&Notice::from(report)).len() <= MAX_MESSAGE_BYTES);
    }
}
