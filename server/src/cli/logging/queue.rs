//! A queue and a thread for log lines, so that a blocked standard error cannot block the game.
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

/// The queue's capacity. Further lines are counted and dropped.
const MAX_LINES: usize = 8192;
/// How long the program waits at exit for the queue to drain.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(2);

/// The running queue. Dropping it flushes the waiting lines.
pub(in crate::cli) struct LogQueue {
    writer: Arc<QueueWriter>,
    ended: Receiver<()>,
}

/// The sending end of the queue. Each write is one line.
pub(super) struct QueueWriter {
    /// `None` stops the thread.
    lines: Sender<Option<Vec<u8>>>,
    dropped: AtomicU64,
}

impl LogQueue {
    pub(super) fn start(mut out: impl Write + Send + 'static) -> Option<LogQueue> {
        let (lines, waiting) = bounded(MAX_LINES);
        let (running, ended) = bounded(0);
        let writer = Arc::new(QueueWriter { lines, dropped: AtomicU64::new(0) });
        let counted = writer.clone();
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
        Some(LogQueue { writer, ended })
    }

    pub(super) fn writer(&self) -> Arc<QueueWriter> {
        self.writer.clone()
    }
}

impl Drop for LogQueue {
    fn drop(&mut self) {
        let deadline = Instant::now() + SHUTDOWN_WAIT;
        self.writer.lines.send_deadline(None, deadline).ok();
        self.ended.recv_deadline(deadline).ok();
    }
}

impl Write for &QueueWriter {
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
        let log_queue = LogQueue::start(out).unwrap();
        let writer = log_queue.writer();

        (0..4 * MAX_LINES).for_each(|number| (&*writer).write_all(format!("{number:99}\n").as_bytes()).unwrap());

        let kept = 4 * MAX_LINES - writer.dropped.load(Ordering::Relaxed) as usize;
        assert!((MAX_LINES..4 * MAX_LINES).contains(&kept), "{kept}");
        let lines = BufReader::new(unread).lines().take(kept);
        let numbers: Vec<usize> = lines.map(|line| line.unwrap().trim().parse().unwrap()).collect();
        assert!(numbers.is_sorted() && numbers[..MAX_LINES].iter().copied().eq(0..MAX_LINES));
    }
}
