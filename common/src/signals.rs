//! Turns Ctrl-C, SIGTERM and SIGHUP into a flag that asks the program to stop.

use std::{
    io::IsTerminal,
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::AtomicBool},
};

use signal_hook::{SigId, consts};

#[cfg(unix)]
const SIGHUP: Option<i32> = Some(consts::SIGHUP);
#[cfg(not(unix))]
const SIGHUP: Option<i32> = None;

static HANDLERS: Mutex<Handlers> = Mutex::new(Handlers { flag: None, is_nohup: false, hangup: None, hangup_guards: 0 });

struct Handlers {
    /// None until [`stop_on_signal`] is called.
    flag: Option<Arc<AtomicBool>>,
    /// Whether the program was started with SIGHUP ignored.
    is_nohup: bool,
    hangup: Option<SigId>,
    /// How many [`IgnoreHangup`]s there are.
    hangup_guards: usize,
}

/// Returns a flag that Ctrl-C and SIGTERM set, instead of ending the program.
///
/// SIGHUP, which comes when the terminal closes, sets it too. But it does nothing under `nohup`, or while the program
/// hosts a world that others can join.
pub fn stop_on_signal() -> Arc<AtomicBool> {
    let mut handlers = handlers();
    if let Some(flag) = &handlers.flag {
        return flag.clone();
    }
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [consts::SIGINT, consts::SIGTERM] {
        register(signal, &flag);
    }
    handlers.flag = Some(flag.clone());
    handlers.is_nohup = is_nohup();
    handlers.update_hangup();
    flag
}

/// Returns a new flag that each SIGHUP sets.
pub fn flag_on_hangup() -> Arc<AtomicBool> {
    let flag = Arc::default();
    SIGHUP.and_then(|signal| register(signal, &flag));
    flag
}

/// While one of these exists, SIGHUP does not set the flag of [`stop_on_signal`].
#[derive(Debug)]
pub struct IgnoreHangup(());

impl IgnoreHangup {
    /// Starts to ignore SIGHUP.
    pub fn new() -> IgnoreHangup {
        let mut handlers = handlers();
        handlers.hangup_guards += 1;
        handlers.update_hangup();
        IgnoreHangup(())
    }
}

impl Default for IgnoreHangup {
    fn default() -> IgnoreHangup {
        IgnoreHangup::new()
    }
}

impl Drop for IgnoreHangup {
    fn drop(&mut self) {
        let mut handlers = handlers();
        handlers.hangup_guards -= 1;
        handlers.update_hangup();
    }
}

impl Handlers {
    /// Makes SIGHUP set the stop flag. To ignore SIGHUP, it makes it set a flag that nobody reads.
    fn update_hangup(&mut self) {
        let (Some(signal), Some(flag)) = (SIGHUP, &self.flag) else { return };
        let flag = if self.is_nohup || self.hangup_guards > 0 { Arc::default() } else { flag.clone() };
        if let Some(old) = std::mem::replace(&mut self.hangup, register(signal, &flag)) {
            signal_hook::low_level::unregister(old);
        }
    }
}

fn handlers() -> MutexGuard<'static, Handlers> {
    HANDLERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn register(signal: i32, flag: &Arc<AtomicBool>) -> Option<SigId> {
    let warn = |cause: &_| tracing::warn!("a signal will end the program without a last save: {cause}");
    signal_hook::flag::register(signal, flag.clone()).inspect_err(warn).ok()
}

/// Whether SIGHUP is ignored, as `nohup` leaves it.
fn is_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match ignored {
        // SIGHUP is signal 1, the lowest bit.
        Some(signals) => signals & 1 != 0,
        // Without /proc, guess from standard output: `nohup` always redirects it away from a terminal.
        None => !std::io::stdout().is_terminal(),
    }
}
