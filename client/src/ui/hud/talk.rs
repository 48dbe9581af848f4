//! The chat log, and the latest list of players.

use std::collections::VecDeque;

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{Denial, Notice, Scope},
    world::Cell,
};

use crate::{
    app::{Screen, Step},
    link::Heard,
    palette::Palette,
    sound::Sound,
    ui::{
        Page, Pages,
        element::{El, column, row},
        kit::Kit,
    },
    words::Words,
};

const KEPT_LINES: usize = 8;
const LINE_SECONDS: f64 = 12.0;

/// Who a line of the log comes from, which gives it its colour.
#[derive(Clone, Copy, PartialEq)]
enum Voice {
    Room,
    World,
    Server,
    Game,
    Overlord,
}

/// What has been said, and who is playing.
#[derive(Resource, Default)]
pub struct Talk {
    /// Each line, and the real time at which it came.
    lines: VecDeque<(Voice, String, f64)>,
    /// How many are playing, and as many of them as the server listed.
    pub players: (usize, Vec<(Name, Cell)>),
}

impl Talk {
    /// Adds a line that only this player sees.
    pub fn note(&mut self, text: String, now: f64) {
        self.add(Voice::Game, text, now);
    }

    fn add(&mut self, voice: Voice, text: String, now: f64) {
        self.lines.push_back((voice, text.replace(char::is_control, " "), now));
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Talk>().add_systems(Update, listen.in_set(Step::React));
    app.add_systems(OnExit(Screen::Playing), |mut talk: ResMut<Talk>| *talk = Talk::default());
}

fn listen(
    mut heard: MessageReader<Heard>,
    mut talk: ResMut<Talk>,
    words: Res<Words>,
    time: Res<Time<Real>>,
    mut sounds: MessageWriter<Sound>,
) {
    let now = time.elapsed_secs_f64();
    for Heard(notice) in heard.read() {
        match notice {
            Notice::Said { from, scope, text } => {
                let (voice, line) = match (from, scope) {
                    (None, _) => (Voice::Server, words.tell("chat-from-server", &[("text", text)])),
                    (Some(name), Scope::Room) => (Voice::Room, format!("{name}: {text}")),
                    (Some(name), _) => (Voice::World, words.tell("chat-from-world", &[("name", name), ("text", text)])),
                };
                talk.add(voice, line, now);
                sounds.write(Sound("chat"));
            }
            Notice::Denied(Denial::InFight) => talk.note(words.say("chat-held"), now),
            Notice::Denied(Denial::TooSoon) => talk.note(words.say("chat-too-soon"), now),
            Notice::Denied(Denial::NoSuchPlayer) => talk.note(words.say("party-nobody"), now),
            Notice::Denied(Denial::PartyFull) => talk.note(words.say("party-full"), now),
            Notice::Denied(Denial::NoCheckpoint) => talk.note(words.say("refusal-no-checkpoint"), now),
            Notice::Denied(Denial::CitadelShut) => {}
            Notice::Prize(shards) => talk.note(words.tell("saga-prize", &[("amount", shards)]), now),
            Notice::Meddled(entry) => {
                if let Some(text) = entry.text(words.tongue()) {
                    talk.add(Voice::Overlord, format!("[{}] {text}", entry.speaker.tag(words.tongue())), now);
                }
            }
            Notice::Denied(_) => talk.note(words.say("refusal-no-use"), now),
            Notice::Invited(name) => talk.note(words.tell("party-invited", &[("name", name)]), now),
            Notice::Joined(name) => talk.note(words.tell("chat-joined", &[("name", name)]), now),
            Notice::Left(name) => talk.note(words.tell("chat-left", &[("name", name)]), now),
            Notice::Players { total, players } => talk.players = (*total as usize, players.clone()),
            _ => {}
        }
    }
}

/// The latest lines, and more of them while the player is typing.
pub fn log() -> El {
    let lines = |kit: &Kit| {
        let (typing, now) = (kit.get::<Pages>().top() == Some(Page::Chat), kit.get::<Time<Real>>().elapsed_secs_f64());
        let fresh = kit.get::<Talk>().lines.iter().rev().filter(|line| typing || now - line.2 < LINE_SECONDS);
        // Long lines use up the room of several, so that the log never climbs into the panels above it.
        let mut rows = kit.fit(if typing { 12.0 } else { 7.0 }, 6.0) as usize;
        let fitting = fresh.take_while(|line| {
            let fits = rows > 0;
            rows = rows.saturating_sub(line.1.chars().count().div_ceil(40));
            fits
        });
        (typing, fitting.map(|line| (line.0, line.1.clone())).collect::<Vec<_>>())
    };
    column(0.0).showing(lines, |kit, (typing, lines)| {
        let line = |(voice, text): (Voice, String)| {
            let Palette { cream, frost, gold, muted, arcane, .. } = *kit.palette;
            let colour = [cream, frost, gold, muted, arcane.mix(&Color::WHITE, 0.25)][voice as usize];
            let line = row(0.0).padding(8.0, 2.0).fill(kit.palette.panel.with_alpha(0.85));
            line.child(
                kit.plain(text, 13.0).coloured(colour).wrapped(Justify::Left).style(|node| node.max_width = px(330)),
            )
        };
        let log = column(1.0).style(|node| {
            (node.align_items, node.margin.bottom) = (AlignItems::Start, px(if typing { 54 } else { 0 }))
        });
        log.children(lines.into_iter().rev().map(line))
    })
}
