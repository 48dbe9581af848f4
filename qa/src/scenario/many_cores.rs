//! Enough players for the server to use its threads: they change no result, and every player is served.

use anyhow::{Result, ensure};
use hollow_shared::{Seed, TICKS_PER_SECOND};

use crate::harness::{bot::Bot, recorded_play::RecordedPlay, swarm::Swarm, test_server::TestServer, veterans};

/// More players, and in more rooms, than the realm steps on one thread.
const PLAYERS: u32 = 320;
const MIN_SNAPSHOTS: u64 = 40;
const RECORDED_TICKS: u32 = 5 * TICKS_PER_SECOND;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let seed = Seed(test_server.setup.seed.unwrap_or_default());
    let recording = RecordedPlay::record(seed, PLAYERS, RECORDED_TICKS)?;
    for threads in [2, 8] {
        let mut playback = recording.play_back(threads)?;
        playback.advance(RECORDED_TICKS)?;
        ensure!(playback.fights > 0, "the recorded players never fought");
        ensure!(playback.checksum() == recording.checksum, "the same inputs ended differently on {threads} threads");
    }

    test_server.setup.speed = Some(1);
    let heroes = veterans::in_fours(seed, PLAYERS)?;
    veterans::stage(test_server, [veterans::change(&heroes)])?;
    test_server.start_with(&["--max-players", "16384"])?;
    let mut swarm = Swarm::of_heroes(test_server, &heroes)?;
    swarm.group.until("everyone to join", PLAYERS.into(), |bots| bots.iter().all(|bot| bot.log.joins > 0))?;
    let snapshots = |bot: &Bot| bot.replica().map_or(0, |replica| replica.accuracy().snapshots);
    swarm.group.until("everyone to get snapshots, and a quarter of them to win a fight", 120, |bots| {
        let winners = bots.iter().filter(|bot| !bot.log.cleared.is_empty()).count();
        bots.iter().all(|bot| snapshots(bot) >= MIN_SNAPSHOTS) && winners * 4 >= bots.len()
    })?;

    let cli = test_server.cli()?;
    let online = swarm.group.during(|| cli.status("players"))?;
    ensure!(online == u64::from(PLAYERS), "{online} of {PLAYERS} players were still connected");
    Ok(format!("{PLAYERS} players' inputs ended alike on 1, 2 and 8 threads, and as many played at once over UDP"))
}
