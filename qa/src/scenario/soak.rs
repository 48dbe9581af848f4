//! A short soak. It runs in this program, on the server's code as this program was built with it.

use anyhow::{Result, bail};
use hollow_server::{Soak, stop_on_signal};
use hollow_shared::{Seed, TICKS_PER_SECOND};

use crate::harness::test_server::TestServer;

const PLAYERS: u8 = 8;
const HOURS: u64 = 2;

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let seed = test_server.setup.seed.unwrap_or_default();
    let soak = Soak::run(Seed(seed), PLAYERS, HOURS * 3600 * u64::from(TICKS_PER_SECOND), &stop_on_signal())?;
    if let Some(reason) = soak.failure {
        bail!("at tick {} of `soak --seed {seed} --players {PLAYERS} --hours {HOURS}`, {reason}", soak.ticks);
    }
    let count = |kinds: &[&str]| kinds.iter().filter_map(|kind| soak.counts.get(kind)).sum::<u64>();
    let outages = count(&["crashes_before_commit", "crashes_after_commit", "failed_commits", "stops"]);
    let (clears, disconnects) = (count(&["clears"]), count(&["disconnects"]));
    let (attempts, payments, shades) = (count(&["seal_attempts"]), count(&["gate_payments"]), count(&["shades"]));
    Ok(format!(
        "{HOURS} player-hours, {clears} clears, {attempts} attempts on seals, {payments} payments, {shades} shades, \
         {disconnects} disconnects and {outages} outages broke no promise"
    ))
}
