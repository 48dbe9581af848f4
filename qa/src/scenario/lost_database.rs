//! The server is killed under a swarm and its database is destroyed, again and again. `recover` must bring back all that
//! a player was told.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use hollow_shared::{Name, Seed};
use rand::{Rng, RngExt};
use serde_json::Value;

use super::{crash, deals};
use crate::harness::{bot::Bot, bot_group::BotGroup, process::ServerCommand, stored::Stored, test_server::TestServer};

/// What happens to a file.
#[derive(Clone, Copy, Debug)]
enum Damage {
    Deleted,
    Zeroed,
    Cut,
    Flipped,
}

const DAMAGES: [Damage; 4] = [Damage::Deleted, Damage::Zeroed, Damage::Cut, Damage::Flipped];

pub fn play(test_server: &mut TestServer, players: u32, rounds: u32) -> Result<String> {
    let (cli, mut rng) = (test_server.cli()?, Seed(test_server.setup.seed.unwrap_or_default()).rng());
    deals::import_rich_heroes(test_server, (0..rounds).map(|round| format!("trader-{round}")))?;
    let names: Vec<Name> =
        (1..=players).map(|number| format!("survivor-{number}").parse()).collect::<Result<_, _>>()?;
    let (mut earlier, mut told, mut damaged_tails, mut kills) = (Stored::default(), [0; 4], 0, 0);
    for round in 0..rounds {
        test_server.start().with_context(|| format!("the world did not open in round {round}"))?;
        let (trader, mut sent) = (Bot::new(test_server.dial(format!("trader-{round}").parse()?)?, None), 0);
        let mut group = BotGroup::new([trader].into_iter().chain(crash::explorers(test_server, &names)?));
        crash::play_and_kill(test_server, &mut group, rng.random(), |bots| {
            deals::keep_dealing(&mut bots[0], &mut sent)
        })?;
        let harm = DAMAGES[round as usize % DAMAGES.len()];
        if round % 3 == 2 {
            // A server that starts and is killed continues the journal in a new segment.
            test_server.start()?;
            test_server.kill();
        }
        harm_database(&cli, harm, &mut rng)?;
        let trial = match round % 3 {
            0 => recover_with_damaged_tail(&cli, &mut rng).map(|was_damaged| damaged_tails += u32::from(was_damaged)),
            1 => kill_a_recovery(&cli).map(|was_killed| kills += u32::from(was_killed)),
            _ => Ok(()),
        };
        trial.with_context(|| format!("in round {round}"))?;
        if round % 3 != 2 {
            harm_database(&cli, harm, &mut rng)?;
        }

        let stored = recover(&cli).and_then(|report| {
            ensure!(report["complete"] == true, "the journal is whole, and `recover` said {report}");
            let stored = cli.run(&["check"]).and_then(|_| Stored::read(&cli))?;
            stored.keeps_the_rooms_of(&earlier)?;
            stored.holds_what_was_seen(&group.bots)?;
            group.bots.iter().try_for_each(|bot| crash::holds_upgrades(&stored, bot))?;
            deals::holds_deals(&stored, &group.bots[0], sent).map(|()| stored)
        });
        earlier = stored.with_context(|| format!("in round {round}, with the database {harm:?}").to_lowercase())?;
        for Bot { log, .. } in &group.bots {
            let counts = [log.rooms.len(), log.cleared.len(), log.picks as usize, log.deals];
            told.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
    }
    test_server.start()?;
    let [rooms, clears, cards, deals] = told;
    Ok(format!(
        "{rounds} destroyed databases, {damaged_tails} damaged journals and {kills} kills of `recover` lost none of \
        {rooms} rooms, {clears} clears, {cards} cards and {deals} deals"
    ))
}

/// Runs `recover`, and throws away what it sets aside.
fn recover(cli: &ServerCommand) -> Result<Value> {
    let report = cli.run(&["recover"])?.pop().context("`recover` printed nothing")?;
    fs::remove_dir_all(report["set_aside"].as_str().context("`recover` set nothing aside")?)?;
    Ok(report)
}

fn harm_database(cli: &ServerCommand, harm: Damage, rng: &mut impl Rng) -> Result<()> {
    let (folder, log) = (cli.world.join("database"), cli.world.join("database/db"));
    match (harm, fs::read(&log)) {
        (Damage::Deleted, _) if folder.exists() => Ok(fs::remove_dir_all(folder)?),
        (_, Ok(bytes)) if !bytes.is_empty() => {
            let at = if matches!(harm, Damage::Zeroed) && rng.random() { 0 } else { rng.random_range(0..bytes.len()) };
            harm_file(&log, bytes, harm, at)
        }
        _ => Ok(()),
    }
}

fn harm_file(path: &Path, mut bytes: Vec<u8>, harm: Damage, at: usize) -> Result<()> {
    match harm {
        Damage::Deleted => return Ok(fs::remove_file(path)?),
        Damage::Zeroed => bytes[at..].fill(0),
        Damage::Cut => bytes.truncate(at),
        Damage::Flipped => bytes[at] ^= 1 << (at % 8),
    }
    Ok(fs::write(path, bytes)?)
}

/// Damages one of the journal's last commits. `recover` must give the one before, and say so. The journal is then put
/// back as it was. Returns false if it has too few commits.
fn recover_with_damaged_tail(cli: &ServerCommand, rng: &mut impl Rng) -> Result<bool> {
    let whole = cli.run(&["recover", "--dry-run"])?.pop().unwrap_or_default();
    let segments = fs::read_dir(cli.world.join("backups/journal"))?.map(|entry| Ok(entry?.path()));
    let last: PathBuf = segments.collect::<Result<Vec<_>>>()?.into_iter().max().context("there is no journal")?;
    let bytes = fs::read(&last)?;
    // Where each whole frame ends. The first is the header.
    let end_of = |start: usize| {
        let length = u32::from_le_bytes(*bytes.get(start..)?.first_chunk()?) as usize;
        Some(start + 8 + length).filter(|&end| end <= bytes.len())
    };
    let ends: Vec<usize> = std::iter::successors(end_of(0), |&end| end_of(end)).collect();
    if ends.len() < 3 {
        return Ok(false);
    }
    // The very last may never have been synced, and then its loss is none.
    let lost = rng.random_range(2..ends.len().min(12));
    let (start, end) = (ends[ends.len() - lost - 1], ends[ends.len() - lost]);
    let harm = DAMAGES[rng.random_range(1..DAMAGES.len())];
    let at = if matches!(harm, Damage::Zeroed) || rng.random_bool(0.25) { start } else { rng.random_range(start..end) };
    harm_file(&last, bytes.clone(), harm, at)?;

    let report = recover(cli)?;
    let expected = whole["commits"].as_u64().map(|commits| commits - lost as u64);
    ensure!(
        report["commits"].as_u64() == expected,
        "the last {lost} commits of {whole} were {harm:?}, and gave {report}"
    );
    let says_so =
        report["complete"] == false && report["warning"].as_str().is_some_and(|text| text.contains("damaged"));
    ensure!(says_so, "the journal was {harm:?}, and `recover` did not say so: {report}");
    cli.run(&["check"])?;
    fs::write(last, bytes)?;
    Ok(true)
}

/// Kills a `recover` at a random moment. The world must then be as damaged as it was, or recovered whole. Returns false
/// if the recovery was over first.
fn kill_a_recovery(cli: &ServerCommand) -> Result<bool> {
    let export = || -> Result<Option<Vec<u8>>> {
        let ran = cli.command(&["export"])?.output()?;
        let said = String::from_utf8_lossy(&ran.stderr);
        ensure!(
            ran.status.success() || said.contains("`hollow-server recover`"),
            "the refusal does not name `recover`: {said}"
        );
        Ok(ran.status.success().then_some(ran.stdout))
    };
    let (before, started) = (export()?, Instant::now());
    cli.run(&["recover", "--dry-run"])?;
    let wait = crash::within(started.elapsed() * 2);
    let mut recovering = cli.command(&["recover"])?.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    thread::sleep(wait);
    recovering.kill()?;
    let was_killed = !recovering.wait()?.success();

    let found = export()?;
    recover(cli)?;
    ensure!(found == before || found == export()?, "a kill of `recover` left neither the old world nor the new");
    Ok(was_killed)
}

/// Deletes the database of a stopped world, and rebuilds it from its backups and journal.
pub(super) fn delete_and_recover(cli: &ServerCommand) -> Result<()> {
    harm_database(cli, Damage::Deleted, &mut Seed(0).rng())?;
    recover(cli).map(drop)
}
