//! The chat log, and the latest list of players.

use std::collections::VecDeque;

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{Denial, Notice, Scope},
    world::Cell,
};

use super::toasts;
use crate::{
    assets::{I18n, Palette},
    scene::SceneState,
    session::{NoticeReceived, WorldMap},
    state::{PlaySound, Screen, Step},
    ui::toolkit::{
        context::UiContext,
        element::{Element, column, row},
        page_stack::{Page, Pages},
    },
};

const MAX_LINES: usize = 8;
/// About this many characters fit in a row.
const ROW_CHARS: usize = 40;
const ROWS_IN_A_FIGHT: usize = 2;
const LINE_SECONDS: f64 = 12.0;

/// Who a line of the log comes from, which gives it its colour.
#[derive(Clone, Copy, PartialEq)]
enum Sender {
    Room,
    Party,
    World,
    Server,
    Game,
    Overlord,
}

/// The latest chat lines, and the latest list of players.
#[derive(Resource, Default)]
pub struct ChatLog {
    /// Each line, and the real time at which it came.
    lines: VecDeque<(Sender, String, f64)>,
    /// How many are playing, and as many of them as the server listed.
    pub players: (usize, Vec<(Name, Cell)>),
}

impl ChatLog {
    /// Adds a line that only this player sees.
    pub fn note(&mut self, text: String, now: f64) {
        self.add(Sender::Game, text, now);
    }

    /// Adds a line that the whole world is told.
    pub fn announce(&mut self, text: String, now: f64) {
        self.add(Sender::Server, text, now);
    }

    fn add(&mut self, sender: Sender, text: String, now: f64) {
        self.lines.push_back((sender, text.replace(char::is_control, " "), now));
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<ChatLog>().add_systems(Update, listen.in_set(Step::React));
    app.add_systems(OnExit(Screen::Playing), |mut chat_log: ResMut<ChatLog>| *chat_log = ChatLog::default());
}

fn listen(
    mut notices: MessageReader<NoticeReceived>,
    mut chat_log: ResMut<ChatLog>,
    (i18n, world_map, scene): (Res<I18n>, Res<WorldMap>, Res<SceneState>),
    mut members: Local<Vec<Name>>,
    time: Res<Time<Real>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let now = time.elapsed_secs_f64();
    for NoticeReceived(notice) in notices.read() {
        match notice {
            Notice::Said { from, scope, text } => {
                let (sender, line) = match (from, scope) {
                    (None, _) => (Sender::Server, i18n.tr_with("chat-from-server", &[("text", text)])),
                    (Some(name), Scope::Room) => (Sender::Room, format!("{name}: {text}")),
                    (Some(name), Scope::Party) => {
                        (Sender::Party, i18n.tr_with("chat-from-party", &[("name", name), ("text", text)]))
                    }
                    (Some(name), _) => {
                        (Sender::World, i18n.tr_with("chat-from-world", &[("name", name), ("text", text)]))
                    }
                };
                chat_log.add(sender, line, now);
                sounds.write(PlaySound("chat"));
            }
            Notice::Denied(Denial::InFight) => chat_log.note(i18n.tr("chat-held"), now),
            Notice::Denied(Denial::TooSoon) => chat_log.note(i18n.tr("chat-too-soon"), now),
            Notice::Denied(Denial::NoSuchPlayer) => chat_log.note(i18n.tr("party-nobody"), now),
            Notice::Denied(Denial::PartyFull) => chat_log.note(i18n.tr("party-full"), now),
            Notice::Denied(Denial::NoCheckpoint) => chat_log.note(i18n.tr("refusal-no-checkpoint"), now),
            Notice::Denied(Denial::CitadelShut) => {}
            Notice::Prize(shards) => chat_log.note(i18n.tr_with("saga-prize", &[("amount", shards)]), now),
            Notice::Meddled(entry) => {
                if let Some(text) = entry.text(i18n.saga_language()) {
                    chat_log.add(
                        Sender::Overlord,
                        format!("[{}] {text}", entry.speaker.tag(i18n.saga_language())),
                        now,
                    );
                }
            }
            Notice::Denied(_) => chat_log.note(i18n.tr("refusal-no-use"), now),
            Notice::Invited(_) => _ = sounds.write(PlaySound("chat")),
            Notice::Party(party) => {
                for member in party.iter().filter(|member| !members.contains(&member.name)) {
                    chat_log.add(Sender::Party, i18n.tr_with("party-with", &[("name", &member.name)]), now);
                }
                *members = party.iter().map(|member| member.name.clone()).collect();
            }
            Notice::Pinged { from, cell, .. } if *cell != scene.room.cell => {
                let place = i18n.place(*cell, world_map.biome(*cell));
                chat_log.add(Sender::Party, i18n.tr_with("party-calls", &[("name", from), ("place", &place)]), now);
            }
            Notice::Joined(name) => chat_log.note(i18n.tr_with("chat-joined", &[("name", name)]), now),
            Notice::Left(name) => chat_log.note(i18n.tr_with("chat-left", &[("name", name)]), now),
            Notice::Players { total, players } => chat_log.players = (*total as usize, players.clone()),
            _ => {}
        }
    }
}

/// The latest lines, and more of them while the player is typing.
pub fn log() -> Element {
    let lines = |ui: &UiContext| {
        let typing = ui.get::<Pages>().top() == Some(Page::Chat);
        let now = ui.get::<Time<Real>>().elapsed_secs_f64();
        let fresh = ui.get::<ChatLog>().lines.iter().rev().filter(|line| typing || now - line.2 < LINE_SECONDS);
        // A long line counts as several rows, so that the log never reaches the panels above it.
        let mut rows = if ui.canvas.is_compact() && !typing && toasts::is_any_shown(ui) {
            // In a small window they would share one place.
            0
        } else if ui.scene.status.fighting && !typing {
            ROWS_IN_A_FIGHT
        } else {
            ui.by_size(if typing { 12.0 } else { 7.0 }, 6.0) as usize
        };
        let fitting = fresh.take_while(|line| {
            let fits = rows > 0;
            rows = rows.saturating_sub(line.1.chars().count().div_ceil(ROW_CHARS));
            fits
        });
        (typing, fitting.map(|line| (line.0, line.1.clone())).collect::<Vec<_>>())
    };
    column(0.0).rebuild_on(lines, |ui, (typing, lines)| {
        let line = |(sender, text): (Sender, String)| {
            let Palette { cream, leaf, frost, gold, muted, arcane, .. } = *ui.palette;
            let colour = [cream, leaf, frost, gold, muted, arcane.mix(&Color::WHITE, 0.25)][sender as usize];
            let line = row(0.0).padding(8.0, 2.0).fill(ui.palette.panel.with_alpha(0.85));
            let is_long = text.chars().count() > ROW_CHARS;
            let text = ui.plain(text, 13.0).coloured(colour);
            line.child(if is_long { text.wrapped_at(330.0) } else { text })
        };
        let log = column(1.0).style(|node| {
            (node.align_items, node.margin.bottom) = (AlignItems::Start, px(if typing { 54 } else { 0 }))
        });
        log.children(lines.into_iter().rev().map(line))
    })
}
