//! One player asks for something that must be stored on every tick, and another in the room counts snapshots.

use anyhow::{Context, Result, ensure};
use hollow_shared::{TICKS_PER_SECOND, protocol::Request};

use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

/// How long the bystander counts, in ticks of the room's clock.
const TICKS: f64 = 300.0;
const MIN_SNAPSHOTS_PER_SECOND: f64 = 18.0;
/// Fewer new runs than this would mean that the requests were not granted.
const MIN_RUNS: u32 = 20;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    // At this speed a bot's frame is one tick.
    test_server.setup.speed = Some(1);
    test_server.start()?;
    let cli = test_server.cli()?;
    let mut group = BotGroup::new([test_server.new_bot("restless", None)?, test_server.new_bot("bystander", None)?]);
    group.until("both to see the room", 0, |bots| bots.iter().all(|bot| bot.view().is_some_and(|v| v.is_live())))?;

    let (first_tick, first_count) = progress(&group.bots[1]).context("the bystander dropped out")?;
    group.until("the bystander to see time pass", 0, |bots| {
        bots[0].request(Request::BeginAfresh);
        progress(&bots[1]).is_some_and(|(tick, _)| tick >= first_tick + TICKS)
    })?;
    let (last_tick, last_count) = progress(&group.bots[1]).context("the bystander dropped out")?;
    group.until("the new runs to be confirmed", 0, |bots| bots[0].view().is_some_and(|v| v.status().run > MIN_RUNS))?;

    // An overloaded server thins snapshots on purpose, so none are owed for those ticks.
    let strained = group.during(|| cli.status("strained_ticks"))? as f64;
    let seconds = |ticks: f64| ticks / f64::from(TICKS_PER_SECOND);
    let snapshots = (last_count - first_count) as f64;
    let rate = snapshots / seconds(last_tick - first_tick);
    let owed = MIN_SNAPSHOTS_PER_SECOND * seconds(last_tick - first_tick - strained);
    ensure!(snapshots >= owed, "the bystander got only {rate:.1} snapshots a second");
    Ok(format!("while one player began afresh on every tick, another got {rate:.1} snapshots a second"))
}

/// The tick that a bot sees, and how many snapshots it has had.
fn progress(bot: &Bot) -> Option<(f64, u64)> {
    Some((bot.view()?.time(), bot.replica()?.accuracy().snapshots))
}
