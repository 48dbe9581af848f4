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

use super::{BenchConfig, Measurement, Report, Target, process_meter::ProcessMeter};
use crate::harness::{bot::Bot, bot_group::BotGroup};

const MAX_IDLE: Duration = Duration::from_secs(20);
/// A stay lasts up to this long, and each place is taken in turn by this many heroes.
const MAX_STAY: Duration = Duration::from_secs(60);
const HEROES_A_PLACE: u32 = 10;
/// The run is cut into this many stretches. The first two are its warm-up.
const STRETCHES: usize = 6;

pub fn idle(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let mut test_server = config.test_server()?;
    test_server.start()?;
    let mut meter = ProcessMeter::on(test_server.pid()?);
    thread::sleep(config.play.min(MAX_IDLE));
    report.add([
        Measurement::new("idle.cpu", 100.0 * meter.cores(), "% of a core").target(Target::AtMost(0.4)),
        Measurement::new("idle.resident", meter.resident, "MiB"),
    ]);
    test_server.stop()
}

pub fn churn(config: &BenchConfig, report: &mut Report) -> Result<()> {
    let (mut test_server, mut rng) = (config.test_server()?, Seed(config.setup.seed.unwrap_or_default()).rng());
    test_server.start()?;
    let (places, longest) = (config.players.div_ceil(20) as usize, MAX_STAY.min(config.churn / STRETCHES as u32));
    let mut arrive = |place: usize| -> Result<(Bot, Instant)> {
        let name = format!("guest-{place}-{}", rng.random_range(0..HEROES_A_PLACE));
        let bot = Bot::new(test_server.dial(name.parse()?)?, Some(Pilot::exploring(Seed(rng.random()))));
        Ok((bot, Instant::now() + longest.mul_f64(rng.random_range(0.1..1.0))))
    };
    let (bots, mut leaves): (Vec<_>, Vec<_>) = (0..places).map(&mut arrive).collect::<Result<_>>()?;
    let (mut group, mut meter, mut stays) = (BotGroup::light(bots), ProcessMeter::on(test_server.pid()?), 0);

    let (started, mut stretches) = (Instant::now(), [const { Vec::new() }; STRETCHES]);
    let share = || started.elapsed().div_duration_f64(config.churn);
    while let Some(stretch) = stretches.get_mut((share() * STRETCHES as f64) as usize) {
        ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
        let looked = Instant::now();
        group.until("a moment to pass", 1, |_| looked.elapsed() > longest / 60)?;
        meter.sample();
        stretch.push(meter.resident);
        for (place, (bot, leaves)) in group.bots.iter_mut().zip(&mut leaves).enumerate() {
            if *leaves <= looked && bot.view().is_some() {
                (*bot, *leaves) = arrive(place)?;
                bot.holds_keys = true;
                bot.connect();
                stays += 1;
            }
        }
    }

    let means = stretches.map(|looks| looks.iter().sum::<f64>() / looks.len() as f64);
    report.add([Measurement::new("churn.stays", stays.into(), "logins")]);
    report.add([Measurement::new("churn.rooms_created", test_server.cli()?.status("rooms_created")? as f64, "rooms")]);
    report.add(
        (1..).zip(means).map(|(sixth, mean)| Measurement::new(format!("churn.resident.sixth_{sixth}"), mean, "MiB")),
    );
    report
        .add([Measurement::new("churn.resident_ratio", means[5] / means[2], "x sixth 3").target(Target::AtMost(1.05))]);
    drop(group);
    test_server.stop()
}
