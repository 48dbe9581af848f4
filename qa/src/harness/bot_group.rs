//! Some bots, all driven on one thread.

use std::{
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use hollow_server::stop_on_signal;

use crate::harness::{bot::Bot, login::BotLogin};

/// Logins under way at once, which stays inside a server's limit for one address.
const LOGINS_AT_ONCE: usize = 6;
/// A frame at normal speed, and at the fastest.
const FRAME: Duration = Duration::from_micros(16_667);
const MIN_FRAME: Duration = Duration::from_millis(2);
/// Added to every timeout. A faster game clock does not speed up logins or a busy machine.
const MIN_TIMEOUT: Duration = Duration::from_secs(60);

pub struct BotGroup {
    pub bots: Vec<Bot>,
    /// The bots take turns in this many groups, one a frame.
    groups: usize,
    frames: usize,
    /// When the last frame began, and each group's last turn.
    began: Instant,
    turns: [Instant; 2],
    /// The bots before this one have finished their first login.
    admitted: usize,
}

impl BotGroup {
    pub fn new(bots: impl IntoIterator<Item = Bot>) -> BotGroup {
        let now = Instant::now();
        BotGroup { bots: bots.into_iter().collect(), groups: 1, frames: 0, began: now, turns: [now; 2], admitted: 0 }
    }

    /// A group that costs half as much: each bot plays at 30 frames a second, which sends the server just as much.
    pub fn light(bots: impl IntoIterator<Item = Bot>) -> BotGroup {
        let mut group = BotGroup { groups: 2, ..BotGroup::new(bots) };
        group.bots.iter_mut().for_each(|bot| bot.holds_keys = true);
        group
    }

    /// Runs one frame, and gives the failures of those that cannot go on.
    pub fn frame(&mut self) -> Vec<anyhow::Error> {
        thread::sleep(FRAME.div_f32(self.speed()).max(MIN_FRAME).saturating_sub(self.began.elapsed()));
        (self.began, self.frames) = (Instant::now(), self.frames + 1);
        let group = self.frames % self.groups;
        let elapsed = self.began - std::mem::replace(&mut self.turns[group], self.began);
        let mut connecting = 0;
        for (index, bot) in self.bots.iter_mut().enumerate().skip(self.admitted) {
            connecting += usize::from(connecting < LOGINS_AT_ONCE && bot.connect());
            if connecting == 0 {
                self.admitted = index + 1;
            }
        }
        self.bots.iter_mut().skip(group).step_by(self.groups).filter_map(|bot| bot.update(elapsed).err()).collect()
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
            if started.elapsed() > self.timeout(game_seconds) {
                let places: Vec<_> =
                    self.bots.iter().take(8).map(|bot| format!("{} {}", bot.name, bot.whereabouts())).collect();
                bail!("timed out waiting for {what} ({})", places.join("; "));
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

    /// Has a bot fall silent and log in anew.
    pub fn log_in_again(&mut self, index: usize, login: BotLogin) {
        self.bots[index].log_in_again(login);
        self.admitted = self.admitted.min(index);
    }

    /// The real time to allow for something that takes this long on the server's clock.
    pub fn timeout(&self, game_seconds: u64) -> Duration {
        MIN_TIMEOUT + Duration::from_secs(game_seconds).div_f32(self.speed())
    }

    /// How many times faster than real time the server's clock runs.
    pub fn speed(&self) -> f32 {
        self.bots.iter().find_map(|bot| bot.replica()?.welcome()).map_or(1.0, |welcome| welcome.speed)
    }
}
