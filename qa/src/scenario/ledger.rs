//! The server is killed among purchases, deposits and deaths. Nothing is lost, and nothing is doubled.

use std::fs;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Seed,
    progress::{Deal, Item, Shards},
    protocol::Request,
};
use rand::RngExt;
use serde_json::{Value, json};

use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

const FORTUNE: u64 = 1_000_000;
const DEPOSIT: u64 = 7;
/// Deals sent and not yet confirmed, so that a kill always lands among some.
const IN_FLIGHT: usize = 4;

pub fn play(venue: &mut Venue, rounds: u32) -> Result<String> {
    let (tool, seed, file) = (venue.tool()?, venue.setup.seed.unwrap_or_default(), venue.scratch("rich.jsonl"));
    let hero = |name: String| json!({"type": "player", "name": name, "cell": [0, 0, 0], "run": 1, "hp": 0.5, "max_hp": 5, "damage": 1, "shards": FORTUNE});
    let heroes = (0..rounds).flat_map(|round| [format!("trader-{round}"), format!("doomed-{round}")]).map(hero);
    let lines = [json!({"type": "world", "format": 1, "seed": seed})].into_iter().chain(heroes);
    fs::write(&file, lines.map(|line| format!("{line}\n")).collect::<String>())?;
    tool.run(&["import", file.to_str().context("the folder's name is not Unicode")?])?;

    let (mut rng, mut confirmed) = (Seed(seed).rng(), 0);
    for round in 0..rounds {
        venue.start()?;
        let bot = |role| Ok(Bot::new(venue.dial(format!("{role}-{round}").parse()?)?, None));
        let mut crowd = Crowd::new(["trader", "doomed"].map(bot).into_iter().collect::<Result<Vec<_>>>()?);
        crowd.finish("the players to join", 0)?;
        crowd.during(|| tool.run(&["admin", "teleport", &format!("doomed-{round}"), "3,0,0"]))?;
        let (mut sent, mut frames_left) = (0, rng.random_range(0..6));
        crowd.until("a death", super::SECONDS_A_ROOM, |bots| {
            while sent < bots[0].journal.deals + IN_FLIGHT {
                bots[0].request(Request::Deal(nth_deal(sent)));
                sent += 1;
            }
            if bots[1].journal.deaths > 0 {
                bots[1].request(Request::Restart);
                frames_left -= 1;
            }
            frames_left < 0
        })?;
        venue.kill();

        let stored = Stored::read(&tool)?;
        let line = |bot: &Bot| stored.players.get(bot.name.as_str()).with_context(|| format!("{} is gone", bot.name));
        let (trader, doomed) = (line(&crowd.bots[0])?, line(&crowd.bots[1])?);
        let told = crowd.bots[0].journal.deals;
        ensure!((told..=sent).any(|deals| holdings(trader) == after(deals)), "after {told} to {sent} deals: {trader}");
        let restarted = doomed["run"] == 2;
        let shards = (&doomed["shards"], &doomed["pile"]["shards"]);
        let whole =
            if restarted { shards == (&json!(0), &json!(FORTUNE)) } else { shards == (&json!(FORTUNE), &Value::Null) };
        ensure!(whole && (restarted || doomed["hp"] == 0.0), "after a death: {doomed}");
        ensure!(
            restarted || crowd.bots[1].view().is_none_or(|view| view.status().run == 1),
            "a restart was lost: {doomed}"
        );
        confirmed += told;
    }
    Ok(format!(
        "{rounds} kills, each just after a death and among deals, kept all {confirmed} confirmed deals and every shard"
    ))
}

fn nth_deal(number: usize) -> Deal {
    [Deal::Deposit(Shards(DEPOSIT)), Deal::Buy(Item::RATION), Deal::Drop(Item::RATION)][number % 3]
}

/// Shards carried, shards banked and rations after that many deals.
fn after(deals: usize) -> [Option<u64>; 3] {
    let [deposits, purchases, drops] = [2, 1, 0].map(|lead| (deals as u64 + lead) / 3);
    [FORTUNE - deposits * DEPOSIT - purchases * Item::RATION.price().0, deposits * DEPOSIT, purchases - drops].map(Some)
}

fn holdings(player: &Value) -> [Option<u64>; 3] {
    [&player["shards"], &player["kit"]["bank"], &player["rations"]].map(Value::as_u64)
}
