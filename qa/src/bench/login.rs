//! How long other players wait for their commits while a hero with a very large map logs in.

use std::time::{Duration, Instant};

use anyhow::Result;
use hollow_shared::{progress::Sheet, protocol::Request};
use hollow_store::{Change, Entry, tools::pregen::cells_at_depth};

use super::{BenchConfig, Measurement, Report, Target};
use crate::harness::{bot::Bot, bot_group::BotGroup, veterans};

/// How many times each of the two heroes logs in.
const LOGINS: usize = 9;
/// How long the waits are watched after a hero has joined. Reading the map takes far less.
const WATCH: Duration = Duration::from_millis(500);
const ENTRIES_PER_COMMIT: usize = 4096;

pub fn login(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let mut test_server = config.test_server()?;
    let rooms = config.rooms.div_ceil(10);
    super::world::pregen(&test_server, rooms)?;
    let [traveller, newcomer] = ["traveller", "newcomer"].map(|name| name.parse().map(Sheet::new));
    let heroes = [traveller?, newcomer?];
    let cells = (0..).flat_map(cells_at_depth).take(rooms as usize);
    let map: Vec<_> = cells.map(|cell| Entry::Charted(heroes[0].name.clone(), cell)).collect();
    let changes = map.chunks(ENTRIES_PER_COMMIT).map(|entries| Change { entries: entries.into(), ..Change::default() });
    veterans::stage(&test_server, changes.chain([veterans::change(&heroes)]))?;
    test_server.start()?;

    let mut group = BotGroup::new([test_server.new_bot("waiter", None)?]);
    group.finish("the waiter to join", 0)?;
    let mut longest = [Vec::new(), Vec::new()];
    for _ in 0..LOGINS {
        for (hero, longest) in heroes.iter().zip(&mut longest) {
            let visitor = Bot::new(test_server.dial(hero.name.clone())?, None);
            longest.push(longest_wait(&mut group, visitor)?);
        }
    }
    let [large, empty] = longest.map(|mut waits| {
        waits.sort();
        1000.0 * waits[LOGINS / 2].as_secs_f64()
    });
    report.add([
        Measurement::new("login.large_map.longest_wait", large, "ms"),
        Measurement::new("login.empty_map.longest_wait", empty, "ms"),
        Measurement::new("login.wait_ratio", large / empty, "x an empty map").target(Target::AtMost(1.2)),
    ]);
    drop(group);
    test_server.stop()
}

/// While `visitor` logs in, the first bot starts one new run after another, each of which waits for a commit.
fn longest_wait(group: &mut BotGroup, mut visitor: Bot) -> Result<Duration> {
    visitor.connect();
    group.bots.truncate(1);
    group.bots.push(visitor);
    let mut asked: Option<(u32, Instant)> = None;
    let mut joined_at = None;
    let mut longest = Duration::ZERO;
    group.until("a login to pass", 0, |bots| {
        let Some(run) = bots[0].view().map(|view| view.status().run) else { return false };
        if let Some((_, at)) = asked.take_if(|(before, _)| *before != run) {
            longest = longest.max(at.elapsed());
        }
        joined_at = joined_at.or(bots[1].view().map(|_| Instant::now()));
        if asked.is_none() {
            if joined_at.is_some_and(|at| at.elapsed() > WATCH) {
                return true;
            }
            bots[0].request(Request::BeginAfresh);
            asked = Some((run, Instant::now()));
        }
        false
    })?;
    Ok(longest)
}
