//! What the server has said of moderation: the player's role, whom they ignore, a coming stop, and the words for each.

use std::collections::BTreeSet;

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{
        Notice,
        moderation::{CommandError, Explanation, ModerationNews, Role},
    },
};

use super::hud::ChatLog;
use crate::{
    assets::I18n,
    scene::SceneState,
    session::NoticeReceived,
    state::{PlaySound, Screen, Step},
};

#[derive(Resource, Default)]
pub struct Moderation {
    /// None on a server that takes no commands.
    pub role: Option<Role>,
    pub ignored: BTreeSet<Name>,
    /// The real time at which the server stops.
    pub stops_at: Option<f64>,
    /// Whether the connection was closed so that the admin could change the hero.
    pub is_hero_changing: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Moderation>().add_systems(Update, listen.in_set(Step::React));
    app.add_systems(OnExit(Screen::Playing), |mut moderation: ResMut<Moderation>| *moderation = default());
}

fn listen(
    mut notices: MessageReader<NoticeReceived>,
    (mut moderation, mut chat_log): (ResMut<Moderation>, ResMut<ChatLog>),
    (i18n, scene, time): (Res<I18n>, Res<SceneState>, Res<Time<Real>>),
    mut sounds: MessageWriter<PlaySound>,
) {
    let now = time.elapsed_secs_f64();
    for NoticeReceived(notice) in notices.read() {
        let news = match notice {
            Notice::Moderation(news) => &**news,
            Notice::Welcome(_) => {
                *moderation = default();
                continue;
            }
            _ => continue,
        };
        let mut text = news_text(&i18n, &scene, news);
        match news {
            ModerationNews::Role(role) => {
                let old = moderation.role.replace(*role).unwrap_or_default();
                text = text.filter(|_| old != *role);
            }
            ModerationNews::Ignoring(name, true) => _ = moderation.ignored.insert(name.clone()),
            ModerationNews::Ignoring(name, false) => _ = moderation.ignored.remove(name),
            ModerationNews::Stopping(stop) => moderation.stops_at = stop.seconds_left.map(|left| now + left as f64),
            ModerationNews::StopCancelled => moderation.stops_at = None,
            ModerationNews::Renamed(_) | ModerationNews::TurnedBack => moderation.is_hero_changing = true,
            _ => {}
        }
        if let Some(text) = text {
            chat_log.announce(text, now);
            sounds.write(PlaySound("chat"));
        }
    }
}

/// The line for the chat log, if the news has one.
fn news_text(i18n: &I18n, scene: &SceneState, news: &ModerationNews) -> Option<String> {
    Some(match news {
        ModerationNews::Role(Role::Moderator) => i18n.tr("moderation-promoted"),
        ModerationNews::Role(Role::Player) => i18n.tr("moderation-demoted"),
        ModerationNews::Muted(mute) => explained(i18n, "moderation-muted-for", "moderation-muted", mute),
        ModerationNews::Unmuted => i18n.tr("moderation-unmuted"),
        ModerationNews::Done(verb, name, seconds) => {
            let span = seconds.map_or_else(|| i18n.tr("moderation-no-end"), |seconds| span_text(i18n, seconds));
            i18n.tr_with(&format!("moderation-done-{}", verb.word()), &[("name", name), ("span", &span)])
        }
        ModerationNews::Failed(error) => error_text(i18n, error),
        ModerationNews::Reported { by, name, reason } => {
            with_reason(i18n, i18n.tr_with("moderation-reported", &[("by", by), ("name", name)]), reason)
        }
        ModerationNews::Stopping(stop) => explained(i18n, "moderation-stops-in", "trouble-stopping", stop),
        ModerationNews::StopCancelled => i18n.tr("moderation-stop-cancelled"),
        ModerationNews::Gift(shards, item) => {
            let shards = (shards.0 > 0).then(|| i18n.tr_with("moderation-gift-shards", &[("count", shards)]));
            let item = item.as_deref().and_then(|key| scene.content.item_named(key));
            let gifts: Vec<String> =
                shards.into_iter().chain(item.map(|item| i18n.item(scene.content.item(item)))).collect();
            i18n.tr_with("moderation-gift", &[("gift", &gifts.join(", "))])
        }
        ModerationNews::Renamed(name) => i18n.tr_with("moderation-renamed", &[("name", name)]),
        ModerationNews::TurnedBack => i18n.tr("moderation-turned-back"),
        // The error page shows a dismissal and a deletion.
        _ => return None,
    })
}

fn error_text(i18n: &I18n, error: &CommandError) -> String {
    let about = |key, name: &Name| i18n.tr_with(key, &[("name", name)]);
    match error {
        CommandError::NoSuchCommand => i18n.tr("moderation-unknown"),
        CommandError::Usage(verb) => i18n.tr(&format!("moderation-usage-{}", verb.word())),
        CommandError::ModeratorsOnly => i18n.tr("moderation-moderators-only"),
        CommandError::AdminOnly => i18n.tr("moderation-admin-only"),
        CommandError::NoSuchName(None) => i18n.tr("party-nobody"),
        CommandError::NoSuchName(Some(name)) => about("moderation-nearest", name),
        CommandError::NotPlaying(name) => about("moderation-not-playing", name),
        CommandError::Protected(name) => about("moderation-protected", name),
        CommandError::SetByAdmin(name) => about("moderation-set-by-admin", name),
        CommandError::NotListed(name) => about("moderation-not-listed", name),
        CommandError::ListFull => i18n.tr("moderation-list-full"),
        CommandError::TooSoon => i18n.tr("chat-too-soon"),
        CommandError::Failed => i18n.tr("moderation-failed"),
    }
}

/// The message `timed` with the span that is left, or `endless` if there is none, and then the reason.
pub fn explained(i18n: &I18n, timed: &str, endless: &str, explanation: &Explanation) -> String {
    let text = match explanation.seconds_left {
        Some(seconds) => i18n.tr_with(timed, &[("span", &span_text(i18n, seconds))]),
        None => i18n.tr(endless),
    };
    with_reason(i18n, text, &explanation.reason)
}

pub fn with_reason(i18n: &I18n, text: String, reason: &str) -> String {
    if reason.is_empty() {
        text
    } else {
        format!("{text} {}", i18n.tr_with("moderation-reason", &[("reason", &reason)]))
    }
}

/// In at most two units, rounded up, so that a player who waits this long is not too early.
pub fn span_text(i18n: &I18n, seconds: u64) -> String {
    let minutes = seconds.div_ceil(60);
    let hours = minutes.div_ceil(60);
    let parts = match seconds {
        ..60 => return i18n.tr_with("unit-seconds", &[("seconds", &seconds)]),
        60..86_400 => [("unit-hours", minutes / 60), ("unit-minutes", minutes % 60)],
        _ => [("unit-days", hours / 24), ("unit-hours", hours % 24)],
    };
    let parts = parts.into_iter().filter(|part| part.1 > 0).map(|(key, count)| i18n.tr_with(key, &[("count", &count)]));
    parts.collect::<Vec<_>>().join(" ")
}
