//! The server is killed outright under a swarm, again and again. All that a player was told must still be there.

use std::{
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hollow_shared::{Name, Seed, brain::Pilot, progress::Progress};

use super::SECONDS_A_ROOM;
use crate::{
    bot::Bot,
    crowd::Crowd,
    stored::Stored,
    venue::{Venue, random},
};

/// The longest that a round goes on after its first clear, and that a server is given before a kill as it starts.
const MOST_PLAY: Duration = Duration::from_millis(700);
const MOST_START: Duration = Duration::from_millis(60);
/// Frames in which the bots read what the server sent just before it died.
const LAST_FRAMES: usize = 5;

pub fn play(venue: &mut Venue, players: u32, rounds: u32) -> Result<String> {
    let (tool, mut told) = (venue.tool()?, [0; 3]);
    let names = (1..=players).map(|number| Ok(venue.newcomer(&format!("survivor-{number}"), None)?.name));
    let names: Vec<Name> = names.collect::<Result<_>>()?;
    for round in 1..=rounds {
        venue.start().with_context(|| format!("the world did not open in round {round}"))?;
        let explorer =
            |name: &Name| Ok(Bot::new(venue.dial(name.clone())?, Some(Pilot::exploring(Seed(random().into())))));
        let mut crowd = Crowd::new(names.iter().map(explorer).collect::<Result<Vec<_>>>()?);
        crowd.until("a clear", SECONDS_A_ROOM, |bots| bots.iter().any(|bot| !bot.journal.cleared.is_empty()))?;
        // Every other kill comes the moment that a card is told of, when a save that lagged would be caught out.
        let (ends, picks) = (Instant::now() + within(MOST_PLAY), picked(&crowd.bots));
        let due = |bots: &mut [Bot]| if round % 2 == 0 { picked(bots) > picks } else { Instant::now() >= ends };
        crowd.until("the moment to kill", SECONDS_A_ROOM, due)?;
        venue.kill();
        (0..LAST_FRAMES).for_each(|_| drop(crowd.frame()));
        crowd.bots.iter_mut().for_each(Bot::leave);

        let mut serve = tool.command(&["serve", "--listen", "127.0.0.1:0"])?;
        let mut recovering = serve.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        thread::sleep(within(MOST_START));
        recovering.kill()?;
        recovering.wait()?;

        let kept = tool.run(&["check"]).and_then(|_| Stored::read(&tool)).and_then(|stored| {
            stored.holds_what_was_seen(&crowd.bots)?;
            crowd.bots.iter().try_for_each(|bot| holds_upgrades(&stored, bot))
        });
        kept.with_context(|| format!("after kill {round}"))?;
        for Bot { journal, .. } in &crowd.bots {
            told = [told[0] + journal.rooms.len(), told[1] + journal.cleared.len(), told[2] + journal.picks as usize];
        }
    }
    venue.start()?;
    let [rooms, clears, cards] = told;
    Ok(format!(
        "{rounds} kills in play and {rounds} on starting lost none of {rooms} rooms, {clears} clears and {cards} cards"
    ))
}

/// Checks that a hero is stored with the last upgrade that they were told of, unless a later run has begun.
fn holds_upgrades(stored: &Stored, bot: &Bot) -> Result<()> {
    let Some(status) = &bot.journal.upgraded else { return Ok(()) };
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
    bots.iter().map(|bot| bot.journal.picks).sum()
}

fn within(most: Duration) -> Duration {
    most.mul_f64(f64::from(random()) / f64::from(u32::MAX))
}
