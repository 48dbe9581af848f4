//! The rooms that each bot has passed through, in order, and their picture on the world's map.

use std::{io::Write, path::Path};

use anyhow::Result;
use hollow_shared::world::Cell;
use serde_json::{Value, json};

use crate::harness::{bot::Bot, bot_group::BotGroup, process::ServerCommand};

#[derive(Default)]
pub struct Trails {
    /// Each bot's room and number of deaths, when it was last looked at.
    latest: Vec<(Option<Cell>, u32)>,
    /// As `hollow-server map --trails` reads them.
    events: Vec<Value>,
}

impl Trails {
    /// Notes where the bots are. Call it on every frame.
    pub fn follow(&mut self, bots: &[Bot]) {
        self.latest.resize(bots.len(), (None, 0));
        for (bot, (cell, deaths)) in bots.iter().zip(&mut self.latest) {
            if std::mem::replace(deaths, bot.log.deaths) < bot.log.deaths {
                self.events.extend(cell.map(|cell| json!({"event": "died", "player": bot.name, "cell": cell})));
            }
            if let Some(now) = bot.cell().filter(|&now| cell.replace(now) != Some(now)) {
                self.events.push(json!({"event": "entered", "player": bot.name, "cell": now}));
            }
        }
    }

    /// As [`BotGroup::finish`], following the bots.
    pub fn finish(&mut self, group: &mut BotGroup, what: &str, game_seconds: u64) -> Result<()> {
        group.until(what, game_seconds, |bots| {
            self.follow(bots);
            bots.iter().all(Bot::is_done)
        })
    }

    /// Writes the world's map page, with the trails on it.
    pub fn draw(&self, cli: &ServerCommand, page: &Path) -> Result<()> {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(self.events.iter().map(|event| format!("{event}\n")).collect::<String>().as_bytes())?;
        let (out, trails) = (format!("--out={}", page.display()), format!("--trails={}", file.path().display()));
        cli.run(&["map", &out, &trails]).map(drop)
    }
}
