//! Some bots, all driven on one thread.

use std::{
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use hollow_server::stop_on_signal;

use crate::bot::Bot;

/// Logins under way at once, which stays inside a server's limit for one address.
const LOGINS_AT_ONCE: usize = 6;
/// A frame at normal speed, and at the fastest.
const FRAME: Duration = Duration::from_micros(16_667);
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// The least real time allowed for anything, however fast the game's clock: logins and a busy machine do not speed up.
const LEAST_PATIENCE: Duration = Duration::from_secs(60);

pub struct Crowd {
    pub bots: Vec<Bot>,
    updated: Instant,
    /// The bots before this one have finished their first login.
    admitted: usize,
}

impl Crowd {
    pub fn new(bots: impl IntoIterator<Item = Bot>) -> Crowd {
        Crowd { bots: bots.into_iter().collect(), updated: Instant::now(), admitted: 0 }
    }

    /// Runs one frame for every bot, and gives the failures of those that cannot go on.
    pub fn frame(&mut self) -> Vec<anyhow::Error> {
        thread::sleep(FRAME.div_f32(self.speed()).max(SHORTEST_FRAME).saturating_sub(self.updated.elapsed()));
        let last = std::mem::replace(&mut self.updated, Instant::now());
        let mut connecting = 0;
        for (index, bot) in self.bots.iter_mut().enumerate().skip(self.admitted) {
            connecting += usize::from(connecting < LOGINS_AT_ONCE && bot.connect());
            if connecting == 0 {
                self.admitted = index + 1;
            }
        }
        self.bots.iter_mut().filter_map(|bot| bot.update(self.updated - last).err()).collect()
    }

    /// Whether every bot has had its answer to its first login.
    pub fn is_admitted(&self) -> bool {
        self.admitted == self.bots.len()
    }

    /// Plays until `done`. It fails if a bot does, or if `what` takes over `game_seconds` of the server's clock.
    pub fn until(&mut self, what: &str, game_seconds: u64, mut done: impl FnMut(&mut [Bot]) -> bool) -> Result<()> {
        let (started, interrupted) = (Instant::now(), stop_on_signal());
        loop {
            if let Some(failure) = self.frame().into_iter().next() {
                return Err(failure);
            }
            if done(&mut self.bots) {
                return Ok(());
            }
            ensure!(!interrupted.load(Ordering::Relaxed), "interrupted");
            if started.elapsed() > LEAST_PATIENCE + Duration::from_secs(game_seconds).div_f32(self.speed()) {
                let place = |bot: &Bot| bot.cell().map_or("outside".into(), |cell| format!("in {cell}"));
                let places: Vec<_> =
                    self.bots.iter().take(8).map(|bot| format!("{} {}", bot.name, place(bot))).collect();
                bail!("timed out waiting for {what} ({})", places.join(", "));
            }
        }
    }

    /// Plays until every bot is in and has finished its journey.
    pub fn finish(&mut self, what: &str, game_seconds: u64) -> Result<()> {
        self.until(what, game_seconds, |bots| bots.iter().all(Bot::is_done))
    }

    /// Keeps playing while `work`, which may block, runs on another thread.
    pub fn during<T: Send>(&mut self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        thread::scope(|scope| {
            let worker = scope.spawn(work);
            let played = self.until("a command to end", 86_400, |_| worker.is_finished());
            let worked = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            worked.and_then(|result| played.map(|()| result))
        })
    }

    fn speed(&self) -> f32 {
        self.bots.iter().find_map(|bot| bot.replica()?.welcome()).map_or(1.0, |welcome| welcome.speed)
    }
}
