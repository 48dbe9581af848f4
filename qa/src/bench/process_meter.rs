//! What a process costs: its CPU time and its resident memory, as the system counts them.

use std::{
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::MIB;

const POLL: Duration = Duration::from_millis(5);

/// Watches one process, with all its threads.
pub struct ProcessMeter {
    system: System,
    pid: Pid,
    since: Instant,
    cpu_then: Duration,
    cpu: Duration,
    /// In MiB, at the last sample, and the most at any sample.
    pub resident: f64,
    pub peak: f64,
}

impl ProcessMeter {
    /// Starts to count from now.
    pub fn on(pid: u32) -> ProcessMeter {
        let (system, pid, cpu) = (System::new(), Pid::from_u32(pid), Duration::ZERO);
        let mut meter =
            ProcessMeter { system, pid, since: Instant::now(), cpu_then: cpu, cpu, resident: 0.0, peak: 0.0 };
        meter.sample();
        ProcessMeter { cpu_then: meter.cpu, ..meter }
    }

    pub fn sample(&mut self) {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&[self.pid]), true, wanted);
        if let Some(process) = self.system.process(self.pid) {
            self.cpu = Duration::from_millis(process.accumulated_cpu_time());
            self.resident = process.memory() as f64 / MIB;
            self.peak = self.peak.max(self.resident);
        }
    }

    /// The CPU time so far of its threads whose names begin so. It is not a number on any system but Linux.
    pub fn thread_seconds(&self, name: &str) -> f64 {
        let Ok(threads) = std::fs::read_dir(format!("/proc/{}/task", self.pid)) else { return f64::NAN };
        let read =
            |thread: &std::fs::DirEntry, file| std::fs::read_to_string(thread.path().join(file)).unwrap_or_default();
        let named = threads.flatten().filter(|thread| read(thread, "comm").starts_with(name));
        let nanoseconds = named.filter_map(|thread| read(&thread, "schedstat").split(' ').next()?.parse::<f64>().ok());
        nanoseconds.sum::<f64>() / 1e9
    }

    /// The cores that it has kept busy, on average.
    pub fn cores(&mut self) -> f64 {
        self.sample();
        self.cpu.saturating_sub(self.cpu_then).div_duration_f64(self.since.elapsed())
    }
}

/// What a command took.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub seconds: f64,
    /// In MiB.
    pub peak: f64,
}

/// Runs a command that must succeed.
pub fn cost(mut command: Command) -> Result<Cost> {
    let (started, log) = (Instant::now(), tempfile::NamedTempFile::new()?);
    command.stdout(Stdio::null()).stderr(log.reopen()?);
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    let mut meter = ProcessMeter::on(child.id());
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None => meter.sample(),
        }
        thread::sleep(POLL);
    };
    ensure!(status.success(), "{command:?} failed: {}", std::fs::read_to_string(log.path())?.trim());
    Ok(Cost { seconds: started.elapsed().as_secs_f64(), peak: meter.peak })
}
