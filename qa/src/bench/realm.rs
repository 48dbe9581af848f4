//! The realm alone: ten times the players' recorded inputs, with no sockets and no disk, on one thread and on several.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use hollow_shared::{
    Seed, TICKS_PER_SECOND,
    protocol::{decode, encode},
};

use super::{BenchConfig, Measurement, Report, Target, process_meter::cost};
use crate::harness::recorded_play::RecordedPlay;

const MAX_SECONDS: u64 = 15;
/// The playbacks take turns of this many ticks, so that a machine whose speed drifts favours none.
const TURN_TICKS: u32 = 30;
const MAX_THREADS: usize = 8;
const CHECKSUM_EXTENSION: &str = "checksum";

pub fn realm(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let seed = Seed(config.setup.seed.unwrap_or_default());
    let ticks = config.play.as_secs().min(MAX_SECONDS) as u32 * TICKS_PER_SECOND;
    let players = 10 * config.players;
    let many = RecordedPlay::record(seed, players, ticks)?;
    let tenth = RecordedPlay::record(seed, config.players, ticks)?;

    let mut playbacks = [many.play_back(1)?, many.play_back(2)?, tenth.play_back(1)?];
    for _ in 0..ticks.div_ceil(TURN_TICKS) {
        playbacks.iter_mut().try_for_each(|playback| playback.advance(TURN_TICKS))?;
    }
    let [one, two, few] = playbacks.each_ref().map(|playback| 1000.0 * playback.busy.as_secs_f64() / f64::from(ticks));
    let fights = playbacks[0].fights as f64 / f64::from(ticks);
    let checksums = [playbacks[0].checksum(), playbacks[1].checksum()];
    drop(playbacks);

    // Memory is measured in a process that holds nothing else.
    let scratch = config.test_server()?;
    let file = scratch.scratch("inputs");
    fs::write(&file, encode(&many))?;
    let alone = cost(super::baseline(&["realm", &file.to_string_lossy()])?)?;
    let last = fs::read_to_string(file.with_extension(CHECKSUM_EXTENSION))?.parse()?;
    let differing = checksums.into_iter().chain([last]).filter(|&checksum| checksum != many.checksum).count();
    report.add([
        Measurement::new("realm.players", players.into(), "players"),
        Measurement::new("realm.fights", fights, "fights"),
        Measurement::new("realm.one_thread.mean_tick", one, "ms"),
        Measurement::new("realm.two_threads.mean_tick", two, "ms"),
        Measurement::new("realm.speed_ratio", one / two, "x one thread").target(Target::AtLeast(1.7)),
        Measurement::new("realm.checksums_that_differ", differing as f64, "of 1, 2, 8 threads")
            .target(Target::AtMost(0.0)),
        Measurement::new("realm.resident", alone.peak, "MiB").target(Target::AtMost(2048.0)),
        Measurement::new("realm.tenth.mean_tick", few, "ms"),
        Measurement::new("realm.cpu_each_ratio", one / few / 10.0, "x a tenth").target(Target::AtMost(1.2)),
    ]);
    Ok(())
}

/// Plays the recording in a file on the most threads, and writes its checksum beside it.
pub fn play_file(file: &Path) -> Result<()> {
    let recording: RecordedPlay = decode(&fs::read(file)?).context("the recording is damaged")?;
    let mut playback = recording.play_back(MAX_THREADS)?;
    playback.advance(u32::MAX)?;
    Ok(fs::write(file.with_extension(CHECKSUM_EXTENSION), playback.checksum().to_string())?)
}
