//! What a large world costs to make, open, check, back up and migrate.

use std::{fs, path::Path, time::Instant};

use anyhow::{Context, Result};
use hollow_migrations::{Record, format1};

use super::{
    Figure, MOST_RESIDENT, Plan, Report, Target,
    gauge::{Cost, cost},
};
use crate::venue::Venue;

const OLDEST_SAVE: &[u8] = include_bytes!("../../../saves/golden/format-1.tar.gz");
/// Time counts as linear while a room takes no more than this many times as long as in a world a tenth the size.
const LINEAR: Target = Target::AtMost(1.25);
/// The side of each level of the old world.
const SIDE: u64 = 100;

pub fn pregen(venue: &Venue, rooms: u64) -> Result<Cost> {
    let seed = venue.setup.seed.unwrap_or_default().to_string();
    cost(venue.tool()?.command(&["pregen", "--rooms", &rooms.to_string(), "--seed", &seed])?)
}

pub fn commands(plan: &Plan, report: &mut Report) -> Result<()> {
    let (mut venue, rooms) = (plan.venue()?, plan.rooms as f64);
    let folder = venue.scratch("bare").to_string_lossy().into_owned();
    let bare_sled = |records: u64| cost(super::baseline(&["sled", &folder, &records.to_string()])?);
    let (bare, ours) = (bare_sled(plan.rooms)?, pregen(&venue, plan.rooms)?);
    let bytes = |folder: &Path| Ok::<_, std::io::Error>(size(folder)? as f64 / rooms);
    report.add([
        Figure::new("pregen.bare_sled.rate", rooms / bare.seconds, "a second"),
        Figure::new("pregen.bare_sled.resident", bare.peak, "MiB"),
        Figure::new("pregen.bare_sled.disk", bytes(folder.as_ref())?, "bytes a record"),
        Figure::new("pregen.rate", rooms / ours.seconds, "a second"),
        Figure::new("pregen.rate_ratio", bare.seconds / ours.seconds, "x bare sled").target(Target::AtLeast(3.0)),
        Figure::new("pregen.resident", ours.peak, "MiB").target(MOST_RESIDENT),
        Figure::new("pregen.disk", bytes(&venue.tool()?.world)?, "bytes a room").target(Target::AtMost(400.0)),
    ]);

    // sled replays all that was written since it was last opened, so the first opening is the slow one.
    for time in ["first", "second"] {
        let (bare, started) = (bare_sled(0)?.seconds, Instant::now());
        venue.start()?;
        let seconds = started.elapsed().as_secs_f64();
        venue.stop()?;
        report.add([
            Figure::new(format!("start.{time}.bare_sled"), bare, "s"),
            Figure::new(format!("start.{time}.listening"), seconds, "s"),
            Figure::new(format!("start.{time}.ratio"), seconds / bare, "x bare sled").target(Target::AtMost(2.0)),
        ]);
    }

    let (mut small, tenth) = (plan.venue()?, plan.rooms.div_ceil(10));
    pregen(&small, tenth)?;
    small.start()?;
    small.stop()?;
    let check = |venue: &Venue| cost(venue.tool()?.command(&["check"])?);
    report.add(scaling("check", check(&venue)?, check(&small)?));
    let backup = |venue: &Venue| cost(venue.tool()?.command(&["backup", &venue.scratch("backup").to_string_lossy()])?);
    report.add(scaling("backup", backup(&venue)?, backup(&small)?));
    drop((venue, small));
    let migrate = |rooms| {
        let venue = plan.venue()?;
        old_world(&venue, rooms)?;
        cost(venue.tool()?.command(&["migrate"])?)
    };
    report.add(scaling("migrate", migrate(plan.rooms)?, migrate(tenth)?));
    Ok(())
}

fn scaling(command: &str, large: Cost, small: Cost) -> [Figure; 3] {
    [
        Figure::new(format!("{command}.time"), large.seconds, "s"),
        Figure::new(format!("{command}.time_each_ratio"), large.seconds / small.seconds / 10.0, "x a tenth")
            .target(LINEAR),
        Figure::new(format!("{command}.resident"), large.peak, "MiB").target(MOST_RESIDENT),
    ]
}

/// Gives the venue the golden save of format 1, with that many copies of its own rooms stacked above it.
fn old_world(venue: &Venue, rooms: u64) -> Result<()> {
    tar::Archive::new(flate2::read::GzDecoder::new(OLDEST_SAVE)).unpack(venue.scratch(""))?;
    let config = sled::Config::new().path(venue.tool()?.world.join("database")).cache_capacity(16 << 20);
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
    match path.is_dir() {
        true => fs::read_dir(path)?.map(|entry| size(&entry?.path())).sum(),
        false => Ok(path.metadata()?.len()),
    }
}
