//! Enough players for the server to use its threads: they change no result, and every player is served.

use anyhow::{Result, ensure};
use hollow_shared::{Seed, TICKS_PER_SECOND};

use crate::harness::{bot::Bot, recorded_play::RecordedPlay, swarm::Swarm, test_server::TestServer, veterans};

/// More than one network thread takes, in more rooms than the realm steps on one thread.
const PLAYERS: u32 = 320;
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
    // A slow machine is overloaded by this many, and then refuses logins. So they stand still until all are in.
    test_server.start_with(&["--max-players", "16384"])?;
    let mut swarm = Swarm::of_heroes(test_server, &heroes)?;
    let pilots: Vec<_> = swarm.group.bots.iter_mut().map(|bot| bot.pilot.take()).collect();
    swarm.group.finish("everyone to join", PLAYERS.into())?;
    swarm.group.bots.iter_mut().zip(pilots).for_each(|(bot, pilot)| bot.pilot = pilot);
    let has_played = |bot: &Bot| bot.log.arrivals > 1 || bot.replica().is_some_and(|it| it.accuracy().hits_landed > 0);
    swarm.group.until("every hero to land a hit or to move on", 120, |bots| bots.iter().all(has_played))?;

    let cli = test_server.cli()?;
    let online = swarm.group.during(|| cli.status("players"))?;
    ensure!(online == u64::from(PLAYERS), "{online} of {PLAYERS} players were still connected");
    Ok(format!("{PLAYERS} players' inputs ended alike on 1, 2 and 8 threads, and as many played at once over UDP"))
}
