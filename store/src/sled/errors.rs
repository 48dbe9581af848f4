//! Turns sled's errors and panics into messages that say what to do next.

use std::{cell::Cell, io, panic, path::Path, sync::Once};

use hollow_common::Error;

/// The advice for a database that has lost data.
pub(crate) const LOSS_ADVICE: &str = "restore the world with `hollow-server recover`; failing that, restore a backup, or \
    keep what is left with `hollow-server repair --accept-loss`";

/// The advice for damage that `repair --accept-loss` cannot help with.
pub(crate) const RECOVER_ADVICE: &str =
    "restore the world with `hollow-server recover`; failing that, restore a backup";

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// The error for a world whose records do not match its digest.
pub(crate) fn records_lost(world: &Path) -> Error {
    Error::world(format!("{} has lost some of its records to damage; {LOSS_ADVICE}", world.display()))
}

/// The message for one of sled's errors, with advice if the files are damaged.
pub(super) fn describe_error(error: sled::Error) -> String {
    match &error {
        sled::Error::Io(cause) if !is_damage(&error) => cause.to_string(),
        _ => format!("it is damaged or cut short; {LOSS_ADVICE}"),
    }
}

pub(super) fn is_damage(error: &sled::Error) -> bool {
    let sled::Error::Io(cause) = error else { return true };
    matches!(cause.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::NotFound) || is_bad_block(cause)
}

/// Whether the disk failed to read a block (`EIO` on Unix).
pub(super) fn is_bad_block(cause: &io::Error) -> bool {
    cfg!(unix) && cause.raw_os_error() == Some(5)
}

/// Runs `work`, and turns a panic in it into an error without printing it. Some damage to its log makes sled panic, on
/// opening or on first reading a page.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> sled::Result<T>) -> sled::Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                report(info);
            }
        }));
    });
    IS_CATCHING.set(true);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    result.unwrap_or_else(|_| Err(sled::Error::ReportableBug("it panicked".into())))
}
