//! The audio device. It is opened again when it goes away, which Bevy's own audio cannot do.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, cpal::StreamError, mixer::Mixer};

/// The delay between attempts to open a device. It doubles after each failure, up to the maximum.
const FIRST_RETRY_SECONDS: f64 = 1.0;
const MAX_RETRY_SECONDS: f64 = 16.0;

/// An open device, and a flag that its thread sets when it fails.
struct Device {
    sink: MixerDeviceSink,
    has_failed: Arc<AtomicBool>,
}

enum State {
    Closed { retry_at: f64 },
    Opening(Task<Option<Device>>),
    Open(Device),
}

/// The system's default audio device, while there is one.
pub struct Output {
    state: State,
    retry_delay: f64,
    /// How many times a device has been opened. Whatever was playing stops with the old one.
    pub generation: u32,
}

impl Output {
    pub fn closed() -> Output {
        Output { state: State::Closed { retry_at: 0.0 }, retry_delay: FIRST_RETRY_SECONDS, generation: 0 }
    }

    /// Opens a device if there is none. `now` is the real time in seconds.
    pub fn keep_open(&mut self, now: f64) {
        match &mut self.state {
            State::Closed { retry_at } if now >= *retry_at => {
                self.state = State::Opening(IoTaskPool::get().spawn(async { open() }));
            }
            State::Opening(task) => match check_ready(task) {
                Some(Some(device)) => {
                    self.state = State::Open(device);
                    self.generation += 1;
                    self.retry_delay = FIRST_RETRY_SECONDS;
                }
                Some(None) => {
                    self.state = State::Closed { retry_at: now + self.retry_delay };
                    self.retry_delay = (self.retry_delay * 2.0).min(MAX_RETRY_SECONDS);
                }
                None => {}
            },
            // Dropping the stream also ends its thread, which would otherwise spin on the error.
            State::Open(device) if device.has_failed.load(Ordering::Relaxed) => {
                warn!("the audio device has gone away; sound will return when there is one again");
                self.state = State::Closed { retry_at: now + self.retry_delay };
            }
            State::Closed { .. } | State::Open(_) => {}
        }
    }

    pub fn mixer(&self) -> Option<&Mixer> {
        if let State::Open(device) = &self.state { Some(device.sink.mixer()) } else { None }
    }
}

fn open() -> Option<Device> {
    // With no sound card, ALSA would print the same eight lines at every attempt.
    #[cfg(target_os = "linux")]
    let _captured_errors = alsa::Output::local_error_handler();
    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = has_failed.clone();
    let on_error = move |error| _ = flag.fetch_or(!matches!(error, StreamError::BufferUnderrun), Ordering::Relaxed);
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(on_error);
    let mut sink = builder.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(Device { sink, has_failed })
}
