//! The thread that writes the journal. Its fsync runs at the same time as sled's, and a hung disk blocks only this
//! thread.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, Sender, unbounded};
use hollow_common::{files, timestamp::Timestamp};

use super::{
    JournalConfig,
    segment::{BaseBackup, Commit, JournalOffset, SegmentHeader, SegmentWriter, segment_name, segment_number},
};

/// The longest that a commit waits for the journal. After that the game goes on without it.
const MAX_WAIT: Duration = Duration::from_secs(5);

pub(super) enum Job {
    /// Gets one reply, when the new segment is on disk.
    StartSegment(Option<BaseBackup>),
    /// Gets two replies: one when it is written, and one when it is synced.
    Append(Commit),
}

/// The handle of the thread, which ends when this is dropped or when a job fails.
#[derive(Debug)]
pub(super) struct WriterThread {
    folder: PathBuf,
    jobs: Sender<Job>,
    /// Each reply says where the journal now ends.
    replies: Receiver<io::Result<JournalOffset>>,
}

impl WriterThread {
    /// The first job must start a segment, which follows `previous`.
    pub fn start(config: JournalConfig, previous: Option<JournalOffset>) -> Result<WriterThread, String> {
        let (jobs, inbox) = unbounded();
        let (outbox, replies) = unbounded();
        let folder = config.folder.clone();
        let work = move || {
            if let Err(cause) = run_jobs(&config, previous, &inbox, &outbox) {
                outbox.send(Err(cause)).ok();
            }
        };
        thread::Builder::new().name("journal".into()).spawn(work).map_err(|cause| cause.to_string())?;
        Ok(WriterThread { folder, jobs, replies })
    }

    /// Sends a job, and waits for its first reply.
    pub fn run(&self, job: Job) -> Result<JournalOffset, String> {
        self.jobs.send(job).ok();
        self.wait()
    }

    pub fn wait(&self) -> Result<JournalOffset, String> {
        let timed_out = |_| Err(io::Error::other(format!("the disk has not answered for {} s", MAX_WAIT.as_secs())));
        let reply = self.replies.recv_timeout(MAX_WAIT).unwrap_or_else(timed_out);
        reply.map_err(|cause| format!("cannot write in {}: {cause}", self.folder.display()))
    }
}

fn run_jobs(
    JournalConfig { folder, format, world_id, is_synced, .. }: &JournalConfig,
    previous: Option<JournalOffset>,
    jobs: &Receiver<Job>,
    replies: &Sender<io::Result<JournalOffset>>,
) -> io::Result<()> {
    let mut segment: Option<SegmentWriter> = None;
    for job in jobs {
        match job {
            Job::StartSegment(base) => {
                let header = SegmentHeader {
                    format: *format,
                    world: *world_id,
                    // 53 bits, so that any JSON reader keeps it whole.
                    id: u64::from_le_bytes(renetcode::generate_random_bytes()) >> 11,
                    time: Timestamp::now(),
                    previous: segment.as_ref().map(|segment| segment.end).or(previous),
                    base,
                };
                replies.send(Ok(segment.insert(create_segment(folder, &header)?).end)).ok();
            }
            Job::Append(commit) => {
                let segment = segment.as_mut().ok_or_else(|| io::Error::other("no segment has been started"))?;
                segment.append(commit)?;
                replies.send(Ok(segment.end)).ok();
                if *is_synced {
                    segment.sync()?;
                }
                replies.send(Ok(segment.end)).ok();
            }
        }
    }
    Ok(())
}

/// Syncs the header before the file gets its name, so that a kill never leaves a segment that looks damaged.
fn create_segment(folder: &Path, header: &SegmentHeader) -> io::Result<SegmentWriter> {
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
        files::sync_folder(files::folder_of(folder))?;
    }
    let names = fs::read_dir(folder)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let number = names.filter_map(|name| segment_number(&name)).max().unwrap_or(0) + 1;
    let temp = folder.join(".draft");
    fs::remove_file(&temp).ok();
    let mut options = File::options();
    // Owner-only, because it holds the hashes of players' keys.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let segment = SegmentWriter::new(options.write(true).create_new(true).open(&temp)?, header)?;
    segment.sync()?;
    fs::rename(&temp, folder.join(segment_name(number)))?;
    files::sync_folder(folder)?;
    Ok(segment)
}
