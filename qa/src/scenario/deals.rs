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

use crate::harness::{bot::Bot, bot_group::BotGroup, stored::Stored, test_server::TestServer};

const FORTUNE: u64 = 1_000_000;
const DEPOSIT: u64 = 7;
/// Deals sent and not yet confirmed, so that a kill always lands among some.
const IN_FLIGHT: usize = 4;

pub fn play(test_server: &mut TestServer, rounds: u32) -> Result<String> {
    let (cli, seed) = (test_server.cli()?, test_server.setup.seed.unwrap_or_default());
    import_rich_heroes(
        test_server,
        (0..rounds).flat_map(|round| [format!("trader-{round}"), format!("doomed-{round}")]),
    )?;

    let (mut rng, mut confirmed) = (Seed(seed).rng(), 0);
    for round in 0..rounds {
        test_server.start()?;
        let bot = |role| Ok(Bot::new(test_server.dial(format!("{role}-{round}").parse()?)?, None));
        let mut group = BotGroup::new(["trader", "doomed"].map(bot).into_iter().collect::<Result<Vec<_>>>()?);
        group.finish("the players to join", 0)?;
        group.during(|| cli.run(&["admin", "teleport", &format!("doomed-{round}"), "3,0,0"]))?;
        let (mut sent, mut frames_left) = (0, rng.random_range(0..6));
        group.until("a death", super::SECONDS_A_ROOM, |bots| {
            keep_dealing(&mut bots[0], &mut sent);
            if bots[1].log.deaths > 0 {
                bots[1].request(Request::Restart);
                frames_left -= 1;
            }
            frames_left < 0
        })?;
        test_server.kill();

        let stored = Stored::read(&cli)?;
        let line = |bot: &Bot| stored.players.get(bot.name.as_str()).with_context(|| format!("{} is gone", bot.name));
        holds_deals(&stored, &group.bots[0], sent)?;
        let (doomed, told) = (line(&group.bots[1])?, group.bots[0].log.deals);
        let restarted = doomed["run"] == 2;
        let shards = (&doomed["shards"], &doomed["pile"]["shards"]);
        let whole =
            if restarted { shards == (&json!(0), &json!(FORTUNE)) } else { shards == (&json!(FORTUNE), &Value::Null) };
        ensure!(whole && (restarted || doomed["hp"] == 0.0), "after a death: {doomed}");
        ensure!(
            restarted || group.bots[1].view().is_none_or(|view| view.status().run == 1),
            "a restart was lost: {doomed}"
        );
        confirmed += told;
    }
    Ok(format!(
        "{rounds} kills, each just after a death and among deals, kept all {confirmed} confirmed deals and every shard"
    ))
}

/// Makes the test server's world, with heroes of these names who carry a fortune and are nearly dead.
pub(super) fn import_rich_heroes(test_server: &TestServer, names: impl Iterator<Item = String>) -> Result<()> {
    let (seed, file) = (test_server.setup.seed.unwrap_or_default(), test_server.scratch("rich.jsonl"));
    let hero = |name: String| json!({"type": "player", "name": name, "cell": [0, 0, 0], "run": 1, "hp": 0.5, "max_hp": 5, "damage": 1, "shards": FORTUNE});
    let lines = [json!({"type": "world", "format": 1, "seed": seed})].into_iter().chain(names.map(hero));
    fs::write(&file, lines.map(|line| format!("{line}\n")).collect::<String>())?;
    test_server.cli()?.run(&["import", file.to_str().context("the folder's name is not Unicode")?]).map(drop)
}

/// Has a rich hero send their next deals. `sent` counts them.
pub(super) fn keep_dealing(trader: &mut Bot, sent: &mut usize) {
    while trader.view().is_some() && *sent < trader.log.deals + IN_FLIGHT {
        trader.request(Request::Deal(nth_deal(*sent)));
        *sent += 1;
    }
}

/// Checks that a trader is stored with every deal that was confirmed, and with none that was not sent.
pub(super) fn holds_deals(stored: &Stored, trader: &Bot, sent: usize) -> Result<()> {
    let line = stored.players.get(trader.name.as_str()).with_context(|| format!("{} is gone", trader.name))?;
    let told = trader.log.deals;
    ensure!((told..=sent).any(|deals| holdings(line) == after(deals)), "after {told} to {sent} deals: {line}");
    Ok(())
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
