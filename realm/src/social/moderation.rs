//! Tells players what moderators and the admin have done. A released client gets it as a line of chat in English.

use hollow_shared::{
    protocol::{
        Notice, chat_line,
        moderation::{Explanation, ModerationNews, Role},
    },
    roads::UnixMillis,
};

use super::chat;
use crate::players::{Connection, Permissions};

/// The news in a form that this connection's client can show. A released client skips what has no such form.
pub(crate) fn notice_for(connection: &Connection, news: ModerationNews) -> Notice {
    let text = if connection.knows_revision_2() { None } else { plain_text(&news) };
    text.as_deref().and_then(chat_line).map_or_else(|| news.into(), chat::server_message)
}

/// Tells a new connection its role, and whom it ignores. The player learns of a mute when they try to talk.
pub(crate) fn greet(connection: &mut Connection, permissions: Permissions) {
    connection.send(ModerationNews::Role(permissions.role).into());
    for name in &permissions.ignored {
        connection.send(ModerationNews::Ignoring(name.clone(), true).into());
    }
    connection.permissions = permissions;
}

/// Replaces a connection's permissions, and tells it what has changed.
pub(crate) fn update(connection: &mut Connection, new: Permissions, now: UnixMillis) {
    let old = std::mem::replace(&mut connection.permissions, new.clone());
    let role = (old.role != new.role).then_some(ModerationNews::Role(new.role));
    let mute = match new.explain_mute(now) {
        Some(explanation) => (old.mute != new.mute).then_some(ModerationNews::Muted(explanation)),
        None => old.explain_mute(now).map(|_| ModerationNews::Unmuted),
    };
    let ignoring = old.ignored.symmetric_difference(&new.ignored);
    let ignoring = ignoring.map(|name| ModerationNews::Ignoring(name.clone(), new.ignored.contains(name)));
    for news in role.into_iter().chain(mute).chain(ignoring) {
        connection.send(notice_for(connection, news));
    }
}

fn plain_text(news: &ModerationNews) -> Option<String> {
    let explained = |what: &str, preposition: &str, Explanation { reason, seconds_left }: &Explanation| {
        let span = seconds_left.map(|seconds| format!(" {preposition} {}", span_text(seconds))).unwrap_or_default();
        if reason.is_empty() { format!("{what}{span}.") } else { format!("{what}{span}: {reason}") }
    };
    Some(match news {
        ModerationNews::Role(Role::Moderator) => "You are now a moderator. Update the game to use the commands.".into(),
        ModerationNews::Muted(mute) => explained("You are muted", "for", mute),
        ModerationNews::Unmuted => "You can talk again.".into(),
        ModerationNews::Dismissed(why) if *why != Explanation::default() => explained("You were removed", "for", why),
        ModerationNews::Reported { by, name, reason } => format!("{by} reports {name}: {reason}"),
        ModerationNews::Stopping(stop) => explained("The server stops", "in", stop),
        ModerationNews::StopCancelled => "The stop is cancelled.".into(),
        ModerationNews::Gift(..) => "The admin has given you a gift.".into(),
        ModerationNews::Renamed(name) => format!("The admin has renamed you to {name}."),
        ModerationNews::TurnedBack => "The admin has turned your hero back to an earlier time.".into(),
        _ => return None,
    })
}

fn span_text(seconds: u64) -> String {
    match seconds {
        ..60 => format!("{seconds} s"),
        60..7200 => format!("{} min", seconds.div_ceil(60)),
        7200..172_800 => format!("{} h", seconds.div_ceil(3600)),
        _ => format!("{} days", seconds.div_ceil(86_400)),
    }
}
