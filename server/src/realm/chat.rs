//! The chat box: what players say, its commands, and the limits on both.

use std::time::Duration;

use hollow_shared::{
    TICKS_PER_SECOND,
    protocol::{Denial, MAX_MESSAGE_BYTES, Notice, Scope, chat_line, encode},
    world::Cell,
};

use super::{PlayerId, Realm, line::LIST_HEAD, travel::Passage};
use crate::net::rate::Rate;

/// With more players than this, joins and leaves would drown the chat, and go unmentioned.
const MOST_MENTIONED: usize = 64;

/// How often one player may use the chat box.
#[derive(Debug)]
pub(super) struct Limits {
    lines: Rate,
    unstuck: Rate,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { lines: Rate::new(Duration::from_secs(2), 5), unstuck: Rate::new(Duration::from_secs(30), 1) }
    }
}

impl Limits {
    /// Counts a line of chat, or anything else that other players or the server must attend to.
    pub fn allows_line(&mut self, now: Duration) -> bool {
        self.lines.allows(now)
    }
}

pub(super) fn world_limit() -> Rate {
    Rate::new(Duration::from_millis(100), 30)
}

impl Realm {
    /// Says a line to everyone, as the server.
    pub fn proclaim(&mut self, text: String) {
        self.tell_world(&Notice::Said { from: None, scope: Scope::World, text });
    }

    /// Tells everyone of a join or a leave.
    pub(super) fn mention(&mut self, notice: &Notice) {
        if self.online() <= MOST_MENTIONED {
            self.tell_world(notice);
        }
    }

    pub(super) fn say(&mut self, id: PlayerId, scope: Scope, text: &str) {
        let now = self.real_time();
        let (Some(player), Some(text)) = (self.players.get_mut(&id), chat_line(text)) else { return };
        let cell =
            player.place.map(|place| place.0).filter(|_| player.line.as_ref().is_some_and(|line| !line.watching));
        if !player.limits.lines.allows(now) || (scope == Scope::World && !self.world_chat.allows(now)) {
            return self.tell(id, Notice::Denied(Denial::TooSoon));
        }
        tracing::info!(player = %player.name, ?scope, text, "said");
        let notice = Notice::Said { from: Some(player.name.clone()), scope, text };
        match (scope, cell) {
            (Scope::Room, Some(cell)) => self.tell_room(cell, &notice),
            // The Citadel's guests and spectators are one room.
            (Scope::Room, None) => {
                let lines = self.players.values_mut().filter_map(|player| player.line.as_mut());
                lines.filter(|line| line.follows_saga).for_each(|line| line.tell(line.gate, notice.clone()));
            }
            _ => self.tell_world(&notice),
        }
    }

    pub(super) fn list_players(&mut self, id: PlayerId) {
        let now = self.real_time();
        let Some(player) = self.players.get_mut(&id) else { return };
        let here = <[i32; 3]>::from(player.place.map_or(Cell::ORIGIN, |place| place.0));
        if !player.limits.lines.allows(now) {
            return self.tell(id, Notice::Denied(Denial::TooSoon));
        }
        let apart = |cell: Cell| -> u64 {
            <[i32; 3]>::from(cell).into_iter().zip(here).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
        };
        let mut nearest: Vec<_> = self.heroes().map(|(_, sheet)| (&sheet.name, sheet.cell)).collect();
        nearest.sort_by_key(|player| apart(player.1));
        let mut bytes = LIST_HEAD;
        let fitting = nearest.iter().take_while(|player| {
            bytes += encode(player).len();
            bytes <= MAX_MESSAGE_BYTES
        });
        let players = fitting.map(|&(name, cell)| (name.clone(), cell)).collect();
        self.tell(id, Notice::Players { total: nearest.len() as u32, players });
    }

    pub(super) fn unstick(&mut self, id: PlayerId) {
        let now = self.real_time();
        let Some(player) = self.players.get_mut(&id) else { return };
        if player.hero(&self.stages).is_none_or(|hero| hero.is_held() || hero.sheet().is_fallen()) {
            self.tell(id, Notice::Denied(Denial::InFight));
        } else if player.limits.unstuck.allows(now) {
            self.send(id, Passage::Unstuck);
        } else {
            self.tell(id, Notice::Denied(Denial::TooSoon));
        }
    }

    /// People type no faster when the clock does.
    pub(super) fn real_time(&self) -> Duration {
        Duration::from_secs(self.now.0) / (TICKS_PER_SECOND * self.terms.speed)
    }
}
