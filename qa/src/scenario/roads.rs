//! What the scenarios of the shared game have in common: staged heroes, and a reading of the stored records.

pub mod grave;
pub mod seal;
pub mod waygate;

use std::fs;

use anyhow::{Context, Result};
use hollow_shared::{
    brain::Pilot,
    protocol::{
        Request,
        roads::{Foe, RoadNews, RoadRequest, Sites},
    },
};
use serde_json::{Value, json};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, export::Export, test_server::TestServer};

const DAY_MS: u64 = 86_400_000;

/// An export's line for a hero who has won as deep as `depth`, and who is too tough to fall.
fn veteran(name: &str, cell: [i32; 3], depth: u32) -> Value {
    let progress =
        json!({"blades": 7, "vitality": 500, "strides": 0, "owed": [], "best_depth": depth, "best_clear": depth});
    json!({
        "type": "player", "name": name, "cell": cell, "run": 1, "hp": 1005, "max_hp": 1005, "damage": 8, "shards": 0,
        "progress": progress, "checkpoint": [0, 0, 0], "checkpoint_progress": progress,
        "kit": {"hunger": 0, "keys": 0, "bank": 0, "worn": [], "pack": [], "lit": []},
        "standing": {"party": 0, "deepest": depth, "deepest_run": 1},
    })
}

/// Makes the world from these heroes.
fn stage(test_server: &TestServer, heroes: impl IntoIterator<Item = Value>) -> Result<()> {
    let world = json!({"type": "world", "format": 4, "seed": test_server.setup.seed.unwrap_or_default()});
    import(test_server, [world].into_iter().chain(heroes))
}

fn import(test_server: &TestServer, lines: impl Iterator<Item = Value>) -> Result<()> {
    let file = test_server.scratch("staged.jsonl");
    fs::write(&file, lines.map(|line| format!("{line}\n")).collect::<String>())?;
    test_server.cli()?.run(&["import", file.to_str().context("the folder's name is not Unicode")?]).map(drop)
}

/// Makes a stopped world again from its export, with every hero last seen one day earlier.
fn pass_a_day(test_server: &TestServer) -> Result<()> {
    let Records(mut lines) = Records::read(test_server)?;
    for line in lines.iter_mut().filter(|line| line["type"] == "career") {
        line["last_seen"] = json!(number(&line["last_seen"]) - DAY_MS);
    }
    fs::remove_dir_all(test_server.scratch("world"))?;
    import(test_server, lines.into_iter())
}

/// Starts the server if need be. The heroes join, win their rooms if they owe them, and learn what stands there.
fn join(test_server: &mut TestServer, names: &[&str]) -> Result<BotGroup> {
    test_server.start()?;
    let bot = |name: &&str| {
        let mut bot = Bot::new(test_server.dial(name.parse()?)?, Some(Pilot::along([])));
        bot.only_fights = true;
        Ok(bot)
    };
    let mut group = BotGroup::new(names.iter().map(bot).collect::<Result<Vec<_>>>()?);
    group.until("the heroes to be at ease", SECONDS_A_ROOM, |bots| bots.iter().all(is_at_ease))?;
    Ok(group)
}

fn sites(bot: &Bot) -> Option<&Sites> {
    bot.session()?.atlas().roads().sites()
}

fn is_at_ease(bot: &Bot) -> bool {
    bot.view().is_some_and(|view| !view.status().held) && sites(bot).is_some_and(|sites| sites.challenge.is_none())
}

fn is_challenging(bot: &Bot) -> bool {
    sites(bot).is_some_and(|sites| sites.challenge.is_some())
}

/// Has some bots challenge a foe, and waits until they are all in their fights.
fn challenge(group: &mut BotGroup, foe: Foe) -> Result<()> {
    group.bots.iter_mut().for_each(|bot| bot.pilot = None);
    group.bots.iter_mut().for_each(|bot| bot.request(Request::Roads(RoadRequest::Challenge(foe))));
    group.until("the challenges to begin", 60, |bots| bots.iter().all(is_challenging))?;
    group.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::along([])));
    Ok(())
}

fn wait_until_at_ease(group: &mut BotGroup) -> Result<()> {
    group.until("the challenges to end", SECONDS_A_ROOM, |bots| bots.iter().all(is_at_ease))
}

/// Sends a request that must be refused.
fn expect_refusal(group: &mut BotGroup, request: RoadRequest, what: &str) -> Result<()> {
    let before = group.bots[0].log.refused_deals;
    group.bots[0].request(Request::Roads(request));
    group.until(&format!("{what} to be refused"), 0, |bots| bots[0].log.refused_deals > before)
}

fn was_told(bot: &Bot, is_it: impl Fn(&RoadNews) -> bool) -> bool {
    bot.log.road_news.iter().any(is_it)
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_default()
}

/// Every line of the world's export.
struct Records(Vec<Value>);

impl Records {
    fn read(test_server: &TestServer) -> Result<Records> {
        Ok(Records(Export::of(&test_server.cli()?)?.lines()?.collect::<Result<_>>()?))
    }

    fn all(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter(move |line| line["type"] == kind)
    }

    /// The first line of a kind, or null.
    fn first(&self, kind: &str) -> &Value {
        self.all(kind).next().unwrap_or(&Value::Null)
    }

    fn of(&self, kind: &str, name: &str) -> &Value {
        self.all(kind).find(|line| line["name"] == name).unwrap_or(&Value::Null)
    }

    fn bank(&self, name: &str) -> u64 {
        number(&self.of("player", name)["kit"]["bank"])
    }

    /// A hero's `wounds` or `payments`. Each scenario has only one seal or gate.
    fn share(&self, name: &str, list: &str) -> u64 {
        number(&self.of("career", name)[list][0][1])
    }
}
