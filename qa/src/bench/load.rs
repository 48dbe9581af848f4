//! What players who fight and explore cost the server.

use std::{
    process,
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use hollow_server::stop_on_signal;
use serde_json::Value;

use super::{Figure, MOST_RESIDENT, Plan, Report, Target, bare_renet, gauge::Gauge};
use crate::{bot::Journal, swarm::Swarm, venue::Venue};

/// A run that is only there to be compared with lasts no longer than this. The baseline's load never changes.
const LONGEST_COMPARISON: Duration = Duration::from_secs(120);
const LONGEST_BASELINE: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// One swarm's stay, from when the last of them is in.
struct Load {
    cores: f64,
    bot_cores: f64,
    peak: f64,
    dropped: usize,
    clears: usize,
    /// Applied a second, by each bot.
    snapshots: f64,
    /// `admin status` at the start and at the end.
    status: [Value; 2],
}

impl Load {
    fn on(mut venue: Venue, players: u32, time: Duration) -> Result<Load> {
        venue.start_with(&["--max-players", &players.to_string()])?;
        let (tool, mut swarm) = (venue.tool()?, Swarm::explorers(&venue, "bench", players)?);
        let status = || Ok(tool.run(&["admin", "status"])?.swap_remove(0));
        let snapshots = |swarm: &Swarm| -> u64 {
            swarm.crowd.bots.iter().filter_map(|bot| Some(bot.replica()?.accuracy().snapshots)).sum()
        };
        swarm.admit();
        let before = swarm.crowd.during(status)?;
        let (mut server, mut bots) = (Gauge::on(venue.pid()?), Gauge::on(process::id()));
        let (started, snapshots_before) = (Instant::now(), snapshots(&swarm));
        while started.elapsed() < time {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            swarm.play(LOOK_EVERY);
            server.look();
        }
        let snapshots = snapshots(&swarm).saturating_sub(snapshots_before) as f64 / started.elapsed().as_secs_f64();
        let load = Load {
            cores: server.cores(),
            bot_cores: bots.cores(),
            peak: server.peak,
            dropped: swarm.failures.len(),
            clears: swarm.total(|journal: &Journal| journal.cleared.len()),
            snapshots: snapshots / f64::from(players),
            status: [before, status()?],
        };
        drop(swarm);
        venue.stop().map(|()| load)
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
}

pub fn players(plan: &Plan, report: &mut Report) -> Result<()> {
    let (many, few) = (plan.players, plan.players.div_ceil(10));
    let bare = bare_renet::measure(many, plan.play.min(LONGEST_BASELINE))?;
    report.add([
        Figure::new("players.bare_renet.cpu", bare.cores, "cores"),
        Figure::new("players.bare_renet.snapshots", bare.snapshots, "a second"),
    ]);
    let load = Load::on(plan.venue()?, many, plan.play)?;
    report.add([
        Figure::new("players.cpu", load.cores, "cores"),
        Figure::new("players.cpu_ratio", load.cores / bare.cores, "x bare renet").target(Target::AtMost(1.25)),
        Figure::new("players.mean_tick", load.tick_ms(), "ms"),
        Figure::new("players.ticks_in_time", load.percent("slow_ticks", "tick"), "%").target(Target::AtLeast(99.0)),
        Figure::new("players.ticks_unthinned", load.percent("strained_ticks", "tick"), "%"),
        Figure::new("players.snapshots", load.snapshots, "a second"),
        Figure::new("players.dropped", load.dropped as f64, "players").target(Target::AtMost(0.0)),
        Figure::new("players.resident", load.peak, "MiB"),
        Figure::new("players.clears", load.clears as f64, "clears"),
        Figure::new("players.rooms_created", load.count("rooms_created"), "rooms"),
        Figure::new("players.commits", load.count("commits"), "commits"),
        Figure::new("players.exits", load.count("exits"), "exits"),
        Figure::new("players.exits_with_no_wait", load.percent("exits_waited", "exits"), "%")
            .target(Target::AtLeast(99.9)),
        // They share one thread, so near a whole core they would be falling behind.
        Figure::new("players.bots.cpu", load.bot_cores, "cores").target(Target::AtMost(0.9)),
    ]);
    let tenth = Load::on(plan.venue()?, few, plan.play.min(LONGEST_COMPARISON))?;
    let growth = (load.cores / f64::from(many)) / (tenth.cores / f64::from(few));
    report.add([
        Figure::new("players.tenth.cpu", tenth.cores, "cores"),
        Figure::new("players.cpu_each_ratio", growth, "x a tenth").target(Target::AtMost(1.2)),
    ]);
    Ok(())
}

pub fn serving(plan: &Plan, report: &mut Report) -> Result<()> {
    let (time, venue) = (plan.play.min(LONGEST_COMPARISON), plan.venue()?);
    super::world::pregen(&venue, plan.rooms)?;
    let large = Load::on(venue, plan.players, time)?;
    let new = Load::on(plan.venue()?, plan.players, time)?;
    report.add([
        Figure::new("serving.mean_tick", large.tick_ms(), "ms"),
        Figure::new("serving.new_world.mean_tick", new.tick_ms(), "ms"),
        Figure::new("serving.tick_ratio", large.tick_ms() / new.tick_ms(), "x a new world").target(Target::AtMost(1.1)),
        Figure::new("serving.cpu_ratio", large.cores / new.cores, "x a new world"),
        Figure::new("serving.resident", large.peak, "MiB").target(MOST_RESIDENT),
        Figure::new("serving.dropped", (large.dropped + new.dropped) as f64, "players").target(Target::AtMost(0.0)),
    ]);
    Ok(())
}
