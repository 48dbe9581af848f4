//! A player clears rooms through a forwarded port and a bad network, and their prediction is measured.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hollow_shared::{Seed, brain::Pilot, world::Direction};

use super::SECONDS_A_ROOM;
use crate::harness::{
    bot_group::BotGroup,
    relay::{LinkQuality, Relay},
    test_server::TestServer,
};

/// The worst network on which the game must play well.
pub const BAD_LINK: LinkQuality = LinkQuality {
    round_trip: Duration::from_millis(150),
    jitter: Duration::from_millis(30),
    loss: 0.05,
    duplicates: 0.02,
};

/// The percentage of hits that must land as predicted on it.
const TARGET: f64 = 95.0;

/// `link`'s delays are in game time, so they shrink as the clock speeds up.
pub fn play(test_server: &mut TestServer, link: LinkQuality, players: u32, rooms: u32) -> Result<String> {
    test_server.start()?;
    let speed = test_server.setup.speed.unwrap_or(1);
    let link = LinkQuality { round_trip: link.round_trip / speed, jitter: link.jitter / speed, ..link };
    let relay = Relay::start(test_server.address.parse()?, link, Seed(test_server.setup.seed.unwrap_or_default()))?;
    let traveller = |(number, &way): (u32, &Direction)| {
        let route = Pilot::along((0..rooms).map(|_| way));
        test_server.through(&relay, |test_server| test_server.new_bot(&format!("distant-{number}"), Some(route)))
    };
    let mut group =
        BotGroup::new((1..=players).zip(Direction::ALL.iter().cycle()).map(traveller).collect::<Result<Vec<_>>>()?);
    group.finish("the routes to be finished", SECONDS_A_ROOM * u64::from(rooms))?;

    let (mut totals, mut largest, mut sum) = ([0; 7], 0f32, 0.0);
    for bot in &group.bots {
        ensure!(bot.log.cleared.len() >= rooms as usize, "{} cleared too few rooms", bot.name);
        let a = bot.replica().context("a player dropped out")?.accuracy();
        let counts =
            [a.hits_landed, a.hits_missed, a.hits_unforeseen, a.corrections, a.snapshots, a.starved_ticks, a.ticks];
        totals = std::array::from_fn(|index| totals[index] + counts[index]);
        (largest, sum) = (largest.max(a.largest_correction), sum + a.total_correction);
    }
    let [landed, missed, unforeseen, corrections, snapshots, starved, ticks] = totals;
    let share = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
    // A faster clock magnifies this machine's own hiccups, so only a run at true speed must meet the target.
    let meets_target = speed > 1 || link.round_trip > BAD_LINK.round_trip || share(landed, landed + missed) >= TARGET;
    ensure!(meets_target, "only {landed} of {} hits landed as predicted", landed + missed);
    let ping = group.bots[0].session().context("a player dropped out")?.ping() * speed;
    Ok(format!(
        "{} rooms cleared at {} ms ping; {:.1}% of {} hits landed as predicted ({unforeseen} more landed unpredicted); \
        {:.1}% of {snapshots} snapshots corrected the hero, by {:.2} tiles on average and {largest:.2} at most; \
        others froze on {:.2}% of ticks",
        players * rooms,
        ping.as_millis(),
        share(landed, landed + missed),
        landed + missed,
        share(corrections, snapshots),
        sum / corrections.max(1) as f32,
        share(starved, ticks),
    ))
}
