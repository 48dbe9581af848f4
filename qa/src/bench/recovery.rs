//! What it costs to bring a large world back after its database is lost.

use std::{fs, time::Duration};

use anyhow::{Context, Result, ensure};

use super::{BenchConfig, MAX_RESIDENT, Measurement, Report, Target, process_meter::cost};
use crate::harness::swarm::Swarm;

const MAX_PLAY: Duration = Duration::from_secs(120);

pub fn recover(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let mut test_server = config.test_server()?;
    super::world::pregen(&test_server, config.rooms)?;
    test_server.start_with(&["--max-players", &config.players.to_string()])?;
    let mut swarm = Swarm::explorers(&test_server, "bench", config.players)?;
    swarm.admit();
    swarm.play(config.play.min(MAX_PLAY));
    test_server.kill();
    drop(swarm);

    let (cli, mut copy) = (test_server.cli()?, test_server.cli()?);
    fs::remove_dir_all(cli.world.join("database"))?;
    let rehearsed = cli.run(&["recover", "--dry-run"])?.pop().unwrap_or_default();
    ensure!(rehearsed["complete"] == true && rehearsed["rooms"].as_u64() >= Some(config.rooms), "{rehearsed}");
    copy.world = test_server.scratch("restored");
    let restored = cost(copy.command(&["restore", rehearsed["backup"].as_str().context("it names no backup")?])?)?;
    let recovered = cost(cli.command(&["recover"])?)?;
    report.add([
        Measurement::new("restore.time", restored.seconds, "s"),
        Measurement::new("recover.time", recovered.seconds, "s"),
        Measurement::new("recover.time_ratio", recovered.seconds / restored.seconds, "x restore")
            .target(Target::AtMost(2.0)),
        Measurement::new("recover.resident", recovered.peak, "MiB").target(MAX_RESIDENT),
        Measurement::new("recover.commits", rehearsed["commits"].as_f64().unwrap_or(f64::NAN), "commits"),
    ]);
    Ok(())
}
