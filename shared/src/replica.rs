//! A client's view of the game: its own hero predicted, everything else interpolated.

mod accuracy;
mod hit_prediction;
mod power_prediction;
mod prediction;
mod received_content;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

use std::time::Duration;

pub use accuracy::Accuracy;
pub(crate) use timeline::Timeline;
pub use view::View;

use self::received_content::ReceivedContent;
use crate::{
    TICKS_PER_SECOND,
    combat::{Cue, Input},
    content::Content,
    protocol::{Inputs, Notice, Request, Welcome},
};

/// Inputs go out on every second tick.
const INPUTS_EVERY: u32 = 2;
/// The most ticks that one frame catches up on. The server would not accept more inputs at once.
const MAX_TICKS_AT_ONCE: f64 = 45.0;
const SPEEDS: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

/// One connection's copy of the game. It takes messages and elapsed time, and produces input packets and actors to
/// draw.
#[derive(Debug, Default)]
pub struct Replica {
    welcome: Option<Welcome>,
    content: ReceivedContent,
    view: Option<View>,
    paused: bool,
    /// The part of a tick that has passed but not been run.
    partial_tick: f64,
    unsent_ticks: u32,
    requests: Vec<Request>,
}

impl Replica {
    pub(crate) fn with_content(content: Content) -> Replica {
        Replica { content: ReceivedContent::Loaded(content), ..Replica::default() }
    }

    /// The world's content. It is the built-in one until the server's pack has come, or if that cannot be read.
    #[doc(hidden)]
    pub fn content(&self) -> Content {
        self.content.get()
    }

    /// Whether the server sent a pack that this version cannot read.
    #[doc(hidden)]
    pub fn has_unreadable_content(&self) -> bool {
        matches!(self.content, ReceivedContent::Unreadable)
    }

    /// The server's welcome, once it has arrived.
    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    /// The room that the hero is in, once they are in one.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// How well its predictions have matched the server.
    pub fn accuracy(&self) -> Accuracy {
        self.view.as_ref().map(|view| view.accuracy).unwrap_or_default()
    }

    /// Whether the server has stopped the world.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Queues a request for the server.
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Takes the requests to send, reliably and in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Takes the input packet to send, if one is due.
    pub fn take_inputs(&mut self) -> Option<Inputs> {
        let view = self.view.as_ref().filter(|_| self.unsent_ticks >= INPUTS_EVERY)?;
        self.unsent_ticks = 0;
        Some(view.inputs())
    }

    /// Takes the cues whose moment has come on screen. The own hero's swings, hits and dashes come as they are
    /// predicted.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.view.as_mut().map(View::take_cues).unwrap_or_default()
    }

    /// Applies a reliable message.
    pub fn receive(&mut self, notice: &Notice) {
        match (notice, &mut self.view) {
            (Notice::Welcome(welcome), _) if SPEEDS.contains(&welcome.speed) => self.welcome = Some(welcome.clone()),
            (Notice::Content { part, is_last }, _) => self.content.receive(part, *is_last),
            (Notice::Paused(paused), _) => self.paused = *paused,
            (Notice::Entered(entered), _) => {
                let motion = self.welcome.as_ref().map(|welcome| welcome.motion).unwrap_or_default();
                self.view = Some(View::new(entered, motion, self.content.get(), self.view.take()));
            }
            (notice, Some(view)) => view.receive(notice),
            (_, None) => {}
        }
    }

    /// Applies a snapshot. One that is stale or unreadable is skipped.
    pub fn receive_snapshot(&mut self, bytes: &[u8]) {
        if let Some(view) = &mut self.view {
            view.receive_snapshot(bytes);
        }
    }

    /// Advances by `elapsed` real time, and calls `controls` once for each tick in it. A slow frame runs several ticks,
    /// and a fast one may run none.
    pub fn advance(&mut self, elapsed: Duration, mut controls: impl FnMut(&View) -> Input) {
        let (Some(welcome), Some(view), false) = (&self.welcome, &mut self.view, self.paused) else { return };
        let ticks = elapsed.as_secs_f64() * f64::from(welcome.speed) * f64::from(TICKS_PER_SECOND);
        view.pass_time(ticks);
        self.partial_tick = (self.partial_tick + ticks).min(MAX_TICKS_AT_ONCE);
        while self.partial_tick >= 1.0 {
            self.partial_tick -= 1.0;
            self.unsent_ticks += 1;
            view.predict(controls(view));
        }
        view.draw_hero(self.partial_tick as f32);
    }
}
