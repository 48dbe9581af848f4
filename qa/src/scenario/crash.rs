//! The server is killed outright under a swarm, again and again. All that a player was told must still be there.

use std::{
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hollow_shared::{Name, Seed, brain::Pilot, progress::Progress};

use super::SECONDS_A_ROOM;
use crate::harness::{
    bot::Bot,
    bot_group::BotGroup,
    stored::Stored,
    test_server::{TestServer, random},
};

/// The longest that a round goes on after its first clear, and that a server is given before a kill as it starts.
const MAX_PLAY: Duration = Duration::from_millis(700);
const MAX_START: Duration = Duration::from_millis(60);
/// Frames in which the bots read what the server sent just before it died.
const LAST_FRAMES: usize = 5;

pub fn play(test_server: &mut TestServer, players: u32, rounds: u32) -> Result<String> {
    let (cli, mut told) = (test_server.cli()?, [0; 3]);
    let names = (1..=players).map(|number| Ok(test_server.new_bot(&format!("survivor-{number}"), None)?.name));
    let names: Vec<Name> = names.collect::<Result<_>>()?;
    for round in 1..=rounds {
        test_server.start().with_context(|| format!("the world did not open in round {round}"))?;
        let mut group = BotGroup::new(explorers(test_server, &names)?);
        play_and_kill(test_server, &mut group, round % 2 == 0, |_| {})?;

        let mut serve = cli.command(&["serve", "--listen", "127.0.0.1:0"])?;
        let mut recovering = serve.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        thread::sleep(within(MAX_START));
        recovering.kill()?;
        recovering.wait()?;

        let kept = cli.run(&["check"]).and_then(|_| Stored::read(&cli)).and_then(|stored| {
            stored.holds_what_was_seen(&group.bots)?;
            group.bots.iter().try_for_each(|bot| holds_upgrades(&stored, bot))
        });
        kept.with_context(|| format!("after kill {round}"))?;
        for Bot { log, .. } in &group.bots {
            told = [told[0] + log.rooms.len(), told[1] + log.cleared.len(), told[2] + log.picks as usize];
        }
    }
    test_server.start()?;
    let [rooms, clears, cards] = told;
    Ok(format!(
        "{rounds} kills in play and {rounds} on starting lost none of {rooms} rooms, {clears} clears and {cards} cards"
    ))
}

pub(super) fn explorers(test_server: &TestServer, names: &[Name]) -> Result<Vec<Bot>> {
    let explorer =
        |name: &Name| Ok(Bot::new(test_server.dial(name.clone())?, Some(Pilot::exploring(Seed(random().into())))));
    names.iter().map(explorer).collect()
}

/// Plays past a clear, and kills the server: at random, or the moment that a card is told of, when a save that lagged
/// would be caught out.
pub(super) fn play_and_kill(
    test_server: &mut TestServer,
    group: &mut BotGroup,
    on_a_card: bool,
    mut each_frame: impl FnMut(&mut [Bot]),
) -> Result<()> {
    group.until("a clear", SECONDS_A_ROOM, |bots| {
        each_frame(bots);
        bots.iter().any(|bot| !bot.log.cleared.is_empty())
    })?;
    let (ends, picks) = (Instant::now() + within(MAX_PLAY), picked(&group.bots));
    group.until("the moment to kill", SECONDS_A_ROOM, |bots| {
        each_frame(bots);
        if on_a_card { picked(bots) > picks } else { Instant::now() >= ends }
    })?;
    test_server.kill();
    (0..LAST_FRAMES).for_each(|_| drop(group.frame()));
    group.bots.iter_mut().for_each(Bot::leave);
    Ok(())
}

/// Checks that a hero is stored with the last upgrade that they were told of, unless a later run has begun.
pub(super) fn holds_upgrades(stored: &Stored, bot: &Bot) -> Result<()> {
    let Some(status) = &bot.log.upgraded else { return Ok(()) };
    let (run, told) = (status.run, status.stats);
    let line = stored.players.get(bot.name.as_str()).with_context(|| format!("{} is not stored", bot.name))?;
    let number = |path: &str| line.pointer(path).and_then(|value| value.as_f64()).unwrap_or_default();
    let mut strides = Progress::default();
    strides.strides = number("/progress/strides") as u32;
    let as_strong = number("/max_hp") as f32 >= told.max_hp
        && number("/damage") as f32 >= status.base_damage
        && strides.stats().speed >= told.speed;
    let stored_run = number("/run") as u32;
    ensure!(
        stored_run > run || (stored_run == run && as_strong),
        "{} was told of {told:?} in run {run}, and is stored as {line}",
        bot.name
    );
    Ok(())
}

fn picked(bots: &[Bot]) -> u32 {
    bots.iter().map(|bot| bot.log.picks).sum()
}

pub(super) fn within(most: Duration) -> Duration {
    most.mul_f64(f64::from(random()) / f64::from(u32::MAX))
}
