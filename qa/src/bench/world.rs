//! What a large world costs to make, open, check, back up and migrate.

use std::{fs, path::Path, time::Instant};

use anyhow::{Context, Result};
use hollow_migrations::{Record, format1};

use super::{
    BenchConfig, MAX_RESIDENT, Measurement, Report, Target,
    process_meter::{Cost, cost},
};
use crate::harness::test_server::TestServer;

const OLDEST_SAVE: &[u8] = include_bytes!("../../../saves/golden/format-1.tar.gz");
/// Time counts as linear while a room takes no more than this many times as long as in a world a tenth the size.
const LINEAR: Target = Target::AtMost(1.25);
/// The side of each level of the old world.
const SIDE: u64 = 100;

pub fn pregen(test_server: &TestServer, rooms: u64) -> Result<Cost> {
    let seed = test_server.setup.seed.unwrap_or_default().to_string();
    cost(test_server.cli()?.command(&["pregen", "--rooms", &rooms.to_string(), "--seed", &seed])?)
}

pub fn commands(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (mut test_server, rooms) = (config.test_server()?, config.rooms as f64);
    let folder = test_server.scratch("bare").to_string_lossy().into_owned();
    let bare_sled = |records: u64| cost(super::baseline(&["sled", &folder, &records.to_string()])?);
    let (bare, ours) = (bare_sled(config.rooms)?, pregen(&test_server, config.rooms)?);
    let bytes = |folder: &Path| Ok::<_, std::io::Error>(size(folder)? as f64 / rooms);
    report.add([
        Measurement::new("pregen.bare_sled.rate", rooms / bare.seconds, "a second"),
        Measurement::new("pregen.bare_sled.resident", bare.peak, "MiB"),
        Measurement::new("pregen.bare_sled.disk", bytes(folder.as_ref())?, "bytes a record"),
        Measurement::new("pregen.rate", rooms / ours.seconds, "a second"),
        Measurement::new("pregen.rate_ratio", bare.seconds / ours.seconds, "x bare sled").target(Target::AtLeast(3.0)),
        Measurement::new("pregen.resident", ours.peak, "MiB").target(MAX_RESIDENT),
        Measurement::new("pregen.disk", bytes(&test_server.cli()?.world)?, "bytes a room")
            .target(Target::AtMost(400.0)),
    ]);

    // sled replays all that was written since it was last opened, so the first opening is the slow one.
    for time in ["first", "second"] {
        let (bare, started) = (bare_sled(0)?.seconds, Instant::now());
        test_server.start()?;
        let seconds = started.elapsed().as_secs_f64();
        test_server.stop()?;
        report.add([
            Measurement::new(format!("start.{time}.bare_sled"), bare, "s"),
            Measurement::new(format!("start.{time}.listening"), seconds, "s"),
            Measurement::new(format!("start.{time}.ratio"), seconds / bare, "x bare sled").target(Target::AtMost(2.0)),
        ]);
    }

    let (mut small, tenth) = (config.test_server()?, config.rooms.div_ceil(10));
    pregen(&small, tenth)?;
    small.start()?;
    small.stop()?;
    let check = |test_server: &TestServer| cost(test_server.cli()?.command(&["check"])?);
    report.add(scaling("check", check(&test_server)?, check(&small)?));
    let backup = |test_server: &TestServer| {
        cost(test_server.cli()?.command(&["backup", &test_server.scratch("backup").to_string_lossy()])?)
    };
    report.add(scaling("backup", backup(&test_server)?, backup(&small)?));
    drop((test_server, small));
    let migrate = |rooms| {
        let test_server = config.test_server()?;
        old_world(&test_server, rooms)?;
        cost(test_server.cli()?.command(&["migrate"])?)
    };
    report.add(scaling("migrate", migrate(config.rooms)?, migrate(tenth)?));
    Ok(())
}

fn scaling(command: &str, large: Cost, small: Cost) -> [Measurement; 3] {
    [
        Measurement::new(format!("{command}.time"), large.seconds, "s"),
        Measurement::new(format!("{command}.time_each_ratio"), large.seconds / small.seconds / 10.0, "x a tenth")
            .target(LINEAR),
        Measurement::new(format!("{command}.resident"), large.peak, "MiB").target(MAX_RESIDENT),
    ]
}

/// Gives the test server the golden save of format 1, with that many copies of its own rooms stacked above it.
fn old_world(test_server: &TestServer, rooms: u64) -> Result<()> {
    tar::Archive::new(flate2::read::GzDecoder::new(OLDEST_SAVE)).unpack(test_server.scratch(""))?;
    let config = sled::Config::new().path(test_server.cli()?.world.join("database")).cache_capacity(16 << 20);
    let database = config.open()?;
    let read = |(key, value): (sled::IVec, sled::IVec)| format1::Room::open(&key, &value).context("a golden room");
    let real: Vec<_> = database.scan_prefix([format1::ROOM]).map(|pair| read(pair?)).collect::<Result<_>>()?;
    for (number, room) in (0..rooms).zip(real.iter().cycle()) {
        let cell = [number % SIDE, SIDE + number / SIDE / SIDE, number / SIDE % SIDE].map(|part| part as i32);
        let key = format1::room_key(cell);
        database.insert(&key, room.seal(&key))?;
    }
    database.flush()?;
    Ok(())
}

fn size(path: &Path) -> std::io::Result<u64> {
    if path.is_dir() { fs::read_dir(path)?.map(|entry| size(&entry?.path())).sum() } else { Ok(path.metadata()?.len()) }
}
