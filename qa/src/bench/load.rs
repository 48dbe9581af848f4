//! What players who fight and explore cost the server.

use std::{
    process,
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use hollow_server::stop_on_signal;
use hollow_shared::Seed;
use serde_json::Value;

use super::{BenchConfig, MAX_RESIDENT, Measurement, Report, Target, bare_renet, process_meter::ProcessMeter};
use crate::harness::{bot::BotLog, login::Transport, swarm::Swarm, test_server::TestServer, veterans};

/// A run that is only there to be compared with lasts no longer than this.
const MAX_COMPARISON: Duration = Duration::from_secs(120);
const SAMPLE_EVERY: Duration = Duration::from_millis(250);
/// Which of two sides has each turn. In this order a machine whose speed drifts favours neither side.
const TURNS: [bool; 8] = [true, false, false, true, false, true, true, false];

/// How the names of the server's threads begin.
const THREADS: [&str; 5] = ["network", "realm", "engine", "storage", "journal"];

/// One run of a swarm, measured from when its last bot has joined.
struct Load {
    cores: f64,
    bot_cores: f64,
    /// The CPU of each of [`THREADS`].
    thread_cores: [f64; THREADS.len()],
    seconds: f64,
    peak: f64,
    dropped: usize,
    clears: usize,
    /// The snapshots that each bot applied in a second.
    snapshots: f64,
    /// `admin status` at the start and at the end.
    status: [Value; 2],
}

impl Load {
    /// New heroes, who all start in the Hearth.
    fn on(mut test_server: TestServer, players: u32, time: Duration) -> Result<Load> {
        test_server.start_with(&["--max-players", &players.to_string()])?;
        let swarm = Swarm::explorers(&test_server, "bench", players)?;
        Load::measure(test_server, swarm, time)
    }

    fn in_fours(mut test_server: TestServer, players: u32, time: Duration) -> Result<Load> {
        let heroes = veterans::in_fours(Seed(test_server.setup.seed.unwrap_or_default()), players)?;
        veterans::stage(&test_server, [veterans::change(&heroes)])?;
        test_server.start_with(&["--max-players", &players.to_string()])?;
        let swarm = Swarm::of_heroes(&test_server, &heroes)?;
        Load::measure(test_server, swarm, time)
    }

    fn measure(mut test_server: TestServer, mut swarm: Swarm, time: Duration) -> Result<Load> {
        let cli = test_server.cli()?;
        let players = swarm.group.bots.len() as f64;
        let status = || Ok(cli.run(&["admin", "status"])?.swap_remove(0));
        let snapshots = |swarm: &Swarm| -> u64 {
            swarm.group.bots.iter().filter_map(|bot| Some(bot.replica()?.accuracy().snapshots)).sum()
        };
        swarm.admit();
        let before = swarm.group.during(status)?;
        let (mut server, mut bots) = (ProcessMeter::on(test_server.pid()?), ProcessMeter::on(process::id()));
        let threads_before = THREADS.map(|name| server.thread_seconds(name));
        let (started, snapshots_before) = (Instant::now(), snapshots(&swarm));
        while started.elapsed() < time {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            swarm.play(SAMPLE_EVERY);
            server.sample();
        }
        let snapshots = snapshots(&swarm).saturating_sub(snapshots_before) as f64 / started.elapsed().as_secs_f64();
        let load = Load {
            cores: server.cores(),
            bot_cores: bots.cores(),
            thread_cores: std::array::from_fn(|index| {
                (server.thread_seconds(THREADS[index]) - threads_before[index]) / started.elapsed().as_secs_f64()
            }),
            seconds: started.elapsed().as_secs_f64(),
            peak: server.peak,
            dropped: swarm.failures.len(),
            clears: swarm.total(|log: &BotLog| log.cleared.len()),
            snapshots: snapshots / players,
            status: [before, status()?],
        };
        drop(swarm);
        test_server.stop().map(|()| load)
    }

    /// How much one of the server's counts grew.
    fn count(&self, field: &str) -> f64 {
        let [before, after] = self.status.each_ref().map(|status| status[field].as_f64().unwrap_or(f64::NAN));
        after - before
    }

    /// The percentage of `all` that is not `bad`.
    fn percent(&self, bad: &str, all: &str) -> f64 {
        100.0 - 100.0 * self.count(bad) / self.count(all)
    }

    fn tick_ms(&self) -> f64 {
        1000.0 * self.count("busy_seconds") / self.count("tick")
    }

    /// The share of the server's CPU that the threads of that name took, in percent.
    fn thread_percent(&self, name: &str) -> f64 {
        let cores = THREADS.iter().zip(self.thread_cores).find(|thread| *thread.0 == name);
        100.0 * cores.map_or(f64::NAN, |thread| thread.1) / self.cores
    }

    /// Adds its figures, with names that begin with `prefix`.
    fn report(&self, prefix: &str, bare_cores: f64, report: &mut Report) {
        let figure = |name: &str, value, unit| Measurement::new(format!("{prefix}.{name}"), value, unit);
        let serial = 100.0 - self.thread_percent("network") - self.thread_percent("realm");
        report.add([
            figure("cpu", self.cores, "cores"),
            figure("cpu_ratio", self.cores / bare_cores, "x bare renet").target(Target::AtMost(0.6)),
            figure("serial_cpu", serial, "% of the server").target(Target::AtMost(10.0)),
        ]);
        report.add(THREADS.map(|name| figure(&format!("thread.{name}"), self.thread_percent(name), "% of the server")));
        report.add([
            figure("mean_tick", self.tick_ms(), "ms"),
            figure("ticks_in_time", self.percent("slow_ticks", "tick"), "%").target(Target::AtLeast(99.9)),
            figure("ticks_unthinned", self.percent("strained_ticks", "tick"), "%").target(Target::AtLeast(100.0)),
            figure("snapshots", self.snapshots, "a second"),
            figure("dropped", self.dropped as f64, "players").target(Target::AtMost(0.0)),
            figure("resident", self.peak, "MiB"),
            figure("fights", self.status[1]["fights"].as_f64().unwrap_or(f64::NAN), "at the end"),
            figure("clears", self.clears as f64, "clears"),
            figure("rooms_created", self.count("rooms_created"), "rooms"),
            figure("commits", self.count("commits"), "commits"),
            figure("exits", self.count("exits"), "exits"),
            figure("exits_with_no_wait", self.percent("exits_waited", "exits"), "%").target(Target::AtLeast(99.9)),
            // They share one thread, so near a whole core they would be falling behind.
            figure("bots.cpu", self.bot_cores, "cores").target(Target::AtMost(0.9)),
        ]);
    }
}

fn mean(loads: &[Load], figure: fn(&Load) -> f64) -> f64 {
    loads.iter().map(figure).sum::<f64>() / loads.len() as f64
}

/// Returns its CPU, with as many clients and for as long as the load.
fn measure_bare_renet(prefix: &str, config: &BenchConfig, report: &mut Report) -> Result<f64> {
    let bare = bare_renet::measure(config.players, config.play)?;
    report.add([
        Measurement::new(format!("{prefix}.bare_renet.cpu"), bare.cores, "cores"),
        Measurement::new(format!("{prefix}.bare_renet.snapshots"), bare.snapshots, "a second"),
    ]);
    Ok(bare.cores)
}

pub fn fours(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let bare_cores = measure_bare_renet("fours", config, report)?;
    Load::in_fours(config.test_server()?, config.players, config.play)?.report("fours", bare_cores, report);
    Ok(())
}

pub fn players(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (many, few) = (config.players, config.players.div_ceil(10));
    let bare_cores = measure_bare_renet("players", config, report)?;
    let load = Load::on(config.test_server()?, many, config.play)?;
    load.report("players", bare_cores, report);
    let tenth = Load::on(config.test_server()?, few, config.play.min(MAX_COMPARISON))?;
    let growth = (load.cores / f64::from(many)) / (tenth.cores / f64::from(few));
    report.add([
        Measurement::new("players.tenth.cpu", tenth.cores, "cores"),
        Measurement::new("players.cpu_each_ratio", growth, "x a tenth").target(Target::AtMost(1.2)),
    ]);
    Ok(())
}

pub fn serving(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (time, test_server) = (config.play.min(MAX_COMPARISON), config.test_server()?);
    super::world::pregen(&test_server, config.rooms)?;
    let large = Load::on(test_server, config.players, time)?;
    let new = Load::on(config.test_server()?, config.players, time)?;
    report.add([
        Measurement::new("serving.mean_tick", large.tick_ms(), "ms"),
        Measurement::new("serving.new_world.mean_tick", new.tick_ms(), "ms"),
        Measurement::new("serving.tick_ratio", large.tick_ms() / new.tick_ms(), "x a new world")
            .target(Target::AtMost(1.1)),
        Measurement::new("serving.cpu_ratio", large.cores / new.cores, "x a new world"),
        Measurement::new("serving.resident", large.peak, "MiB").target(MAX_RESIDENT),
        Measurement::new("serving.dropped", (large.dropped + new.dropped) as f64, "players")
            .target(Target::AtMost(0.0)),
    ]);
    Ok(())
}

pub fn journal(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (mut on, mut off) = (Vec::new(), Vec::new());
    for journalled in TURNS {
        let test_server = config.test_server()?;
        super::world::pregen(&test_server, 1)?;
        std::fs::write(test_server.cli()?.world.join("server.toml"), format!("journal = {journalled}"))?;
        let load = Load::on(test_server, config.players, config.play / (TURNS.len() as u32 / 2))?;
        if journalled { on.push(load) } else { off.push(load) }
    }
    let (on_cores, off_cores) = (mean(&on, |load| load.cores), mean(&off, |load| load.cores));
    let thread_percent = mean(&on, |load| load.thread_percent("journal"));
    let kb_an_hour = mean(&on, |load| load.count("journal_bytes") / 1000.0 / load.seconds * 3600.0);
    report.add([
        Measurement::new("journal.on.cpu", on_cores, "cores"),
        Measurement::new("journal.off.cpu", off_cores, "cores"),
        Measurement::new("journal.cpu_ratio", on_cores / off_cores, "x no journal").target(Target::AtMost(1.05)),
        Measurement::new("journal.thread_cpu", thread_percent, "% of the server").target(Target::AtMost(5.0)),
        Measurement::new("journal.disk", kb_an_hour / f64::from(config.players), "KB a player-hour")
            .target(Target::AtMost(200.0)),
    ]);
    Ok(())
}

pub fn browsers(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (mut web, mut native) = (Vec::new(), Vec::new());
    for is_web in TURNS {
        let mut test_server = config.test_server()?;
        test_server.setup.transport = if is_web { Transport::Websocket } else { Transport::Udp };
        let load = Load::on(test_server, config.players.div_ceil(5), config.play / (TURNS.len() as u32 / 2))?;
        if is_web { web.push(load) } else { native.push(load) }
    }
    let web_cores = mean(&web, |load| load.cores);
    let native_cores = mean(&native, |load| load.cores);
    let dropped: usize = web.iter().chain(&native).map(|load| load.dropped).sum();
    report.add([
        Measurement::new("browsers.cpu", web_cores, "cores"),
        Measurement::new("browsers.native.cpu", native_cores, "cores"),
        Measurement::new("browsers.cpu_ratio", web_cores / native_cores, "x native").target(Target::AtMost(1.5)),
        Measurement::new("browsers.snapshots", mean(&web, |load| load.snapshots), "a second"),
        Measurement::new("browsers.dropped", dropped as f64, "players").target(Target::AtMost(0.0)),
    ]);
    Ok(())
}
