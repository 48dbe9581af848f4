//! Log lines on their way out through a thread of their own, so that a reader who stops reading cannot stop the game.
//!
//! `tracing-appender` does this too, but if it is full at the end it prints to standard output, among the results.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, bounded};

/// Lines that may wait. Later ones are counted and dropped.
const MOST_LINES: usize = 8192;
/// How long a program that is stopping waits for them to be read.
const LAST_WAIT: Duration = Duration::from_secs(2);

/// Dropping it writes out what is waiting.
pub(in crate::cli) struct Backlog {
    inlet: Arc<Inlet>,
    ended: Receiver<()>,
}

/// Where lines go in. Each write is one line.
pub(super) struct Inlet {
    /// `None` is the end.
    lines: Sender<Option<Vec<u8>>>,
    dropped: AtomicU64,
}

impl Backlog {
    pub(super) fn start(mut out: impl Write + Send + 'static) -> Option<Backlog> {
        let ((lines, waiting), (running, ended)) = (bounded(MOST_LINES), bounded(0));
        let inlet = Arc::new(Inlet { lines, dropped: AtomicU64::new(0) });
        let counted = inlet.clone();
        let write_out = move || {
            let _running: Sender<()> = running;
            while let Ok(Some(line)) = waiting.recv() {
                out.write_all(&line).ok();
                if waiting.is_empty()
                    && let lines @ 1.. = counted.dropped.swap(0, Ordering::Relaxed)
                {
                    tracing::warn!(lines, "the log was not being read, so lines were dropped");
                }
            }
        };
        thread::Builder::new().name("log".into()).spawn(write_out).ok()?;
        Some(Backlog { inlet, ended })
    }

    pub(super) fn inlet(&self) -> Arc<Inlet> {
        self.inlet.clone()
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        let deadline = Instant::now() + LAST_WAIT;
        self.inlet.lines.send_deadline(None, deadline).ok();
        self.ended.recv_deadline(deadline).ok();
    }
}

impl Write for &Inlet {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.lines.try_send(Some(line.into())).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn lines_past_the_limit_are_counted_and_those_within_it_come_out_in_order() {
        let (unread, out) = io::pipe().unwrap();
        let backlog = Backlog::start(out).unwrap();
        let inlet = backlog.inlet();

        (0..4 * MOST_LINES).for_each(|number| (&*inlet).write_all(format!("{number:99}\n").as_bytes()).unwrap());

        let kept = 4 * MOST_LINES - inlet.dropped.load(Ordering::Relaxed) as usize;
        assert!((MOST_LINES..4 * MOST_LINES).contains(&kept), "{kept}");
        let lines = BufReader::new(unread).lines().take(kept);
        let numbers: Vec<usize> = lines.map(|line| line.unwrap().trim().parse().unwrap()).collect();
        assert!(numbers.is_sorted() && numbers[..MOST_LINES].iter().copied().eq(0..MOST_LINES));
    }
}
