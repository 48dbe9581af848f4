//! Progress bars over a world's records. They draw on standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `records` records, or a running count if their number is not known. It clears itself when dropped.
pub fn bar(label: &'static str, records: Option<u64>) -> ProgressBar {
    let (bar, template) = match records {
        Some(records) => {
            (ProgressBar::new(records), "{msg:11} {wide_bar} {human_pos} of {human_len} records, {eta} left")
        }
        None => (ProgressBar::no_length(), "{msg:11} {spinner} {human_pos} records"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(label).with_finish(ProgressFinish::AndClear)
}
