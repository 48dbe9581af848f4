//! What a server costs over time: with nobody in it, and with players coming and going.

use std::{
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use hollow_server::stop_on_signal;
use hollow_shared::{Seed, brain::Pilot};
use rand::RngExt;

use super::{Figure, Plan, Report, Target, gauge::Gauge};
use crate::{bot::Bot, crowd::Crowd};

const LONGEST_IDLE: Duration = Duration::from_secs(20);
/// A stay lasts up to this long, and each place is taken in turn by this many heroes.
const LONGEST_STAY: Duration = Duration::from_secs(60);
const HEROES_A_PLACE: u32 = 10;
/// The run is cut into this many stretches. The first two are its warm-up.
const STRETCHES: usize = 6;

pub fn idle(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut venue = plan.venue()?;
    venue.start()?;
    let mut gauge = Gauge::on(venue.pid()?);
    thread::sleep(plan.play.min(LONGEST_IDLE));
    report.add([
        Figure::new("idle.cpu", 100.0 * gauge.cores(), "% of a core").target(Target::AtMost(1.0)),
        Figure::new("idle.resident", gauge.resident, "MiB"),
    ]);
    venue.stop()
}

pub fn churn(plan: &Plan, report: &mut Report) -> Result<()> {
    let (mut venue, mut rng) = (plan.venue()?, Seed(plan.setup.seed.unwrap_or_default()).rng());
    venue.start()?;
    let (places, longest) = (plan.players.div_ceil(20) as usize, LONGEST_STAY.min(plan.churn / STRETCHES as u32));
    let mut arrive = |place: usize| -> Result<(Bot, Instant)> {
        let name = format!("guest-{place}-{}", rng.random_range(0..HEROES_A_PLACE));
        let bot = Bot::new(venue.dial(name.parse()?)?, Some(Pilot::exploring(Seed(rng.random()))));
        Ok((bot, Instant::now() + longest.mul_f64(rng.random_range(0.1..1.0))))
    };
    let (bots, mut leaves): (Vec<_>, Vec<_>) = (0..places).map(&mut arrive).collect::<Result<_>>()?;
    let (mut crowd, mut gauge, mut stays) = (Crowd::light(bots), Gauge::on(venue.pid()?), 0);

    let (started, mut stretches) = (Instant::now(), [const { Vec::new() }; STRETCHES]);
    let share = || started.elapsed().div_duration_f64(plan.churn);
    while let Some(stretch) = stretches.get_mut((share() * STRETCHES as f64) as usize) {
        ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
        let looked = Instant::now();
        crowd.until("a moment to pass", 1, |_| looked.elapsed() > longest / 60)?;
        gauge.look();
        stretch.push(gauge.resident);
        for (place, (bot, leaves)) in crowd.bots.iter_mut().zip(&mut leaves).enumerate() {
            if *leaves <= looked && bot.view().is_some() {
                (*bot, *leaves) = arrive(place)?;
                bot.holds_keys = true;
                bot.connect();
                stays += 1;
            }
        }
    }

    let means = stretches.map(|looks| looks.iter().sum::<f64>() / looks.len() as f64);
    report.add([Figure::new("churn.stays", stays.into(), "logins")]);
    report.add([Figure::new("churn.rooms_created", venue.tool()?.status("rooms_created")? as f64, "rooms")]);
    report.add((1..).zip(means).map(|(sixth, mean)| Figure::new(format!("churn.resident.sixth_{sixth}"), mean, "MiB")));
    report.add([Figure::new("churn.resident_ratio", means[5] / means[2], "x sixth 3").target(Target::AtMost(1.05))]);
    drop(crowd);
    venue.stop()
}
