//! Writes recorded fights to a world's folder on a separate thread, and keeps that folder within a size limit.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use crossbeam_channel::{Sender, bounded};
use hollow_common::{Error, error::OnFile};
use hollow_shared::{Name, recording::Recording};

const RECORDINGS: &str = "recordings";
/// A file is written under this name, and renamed when it is complete.
const TEMP_FILE: &str = ".draft";
/// A file's size is rounded up to whole blocks, which is the space that it probably takes.
const BLOCK_BYTES: u64 = 4096;
const NUMBER_DIGITS: usize = 9;
/// How many recordings may wait for the disk. More are dropped, so that a tick never waits.
const MAX_QUEUED: usize = 4096;

/// The engine's handle to the writer thread. Dropping it waits for the queued writes. The default writes nothing.
#[derive(Debug, Default)]
pub(crate) struct RecordingWriter {
    latest: Option<Arc<Recording>>,
    queue: Option<Sender<Arc<Recording>>>,
    thread: Option<thread::JoinHandle<()>>,
    is_behind: bool,
}

impl RecordingWriter {
    pub fn start(world: &Path, megabytes: u32) -> Result<RecordingWriter, Error> {
        let path = world.join(RECORDINGS);
        let mut dir = RecordingDir::open(&path, u64::from(megabytes) << 20).cannot("keep recordings in", &path)?;
        let (queue, queued) = bounded::<Arc<Recording>>(MAX_QUEUED);
        let thread = thread::spawn(move || {
            let mut is_failing = false;
            for recording in queued {
                let outcome = dir.add(&label(&recording), &recording.to_bytes());
                // Only the first of a series of failures is logged.
                let was_failing = std::mem::replace(&mut is_failing, outcome.is_err());
                if !was_failing && let Err(cause) = outcome {
                    tracing::warn!("cannot write a recording in {}: {cause}; play goes on", path.display());
                }
            }
        });
        Ok(RecordingWriter { latest: None, queue: Some(queue), thread: Some(thread), is_behind: false })
    }

    pub fn latest(&self) -> Option<Recording> {
        self.latest.as_deref().cloned()
    }

    pub fn submit(&mut self, recording: Recording) {
        let recording = self.latest.insert(Arc::new(recording)).clone();
        let is_behind = self.queue.as_ref().is_some_and(|queue| queue.try_send(recording).is_err());
        if !std::mem::replace(&mut self.is_behind, is_behind) && is_behind {
            tracing::warn!("the disk is too slow for the recordings, so some are dropped");
        }
    }
}

impl Drop for RecordingWriter {
    fn drop(&mut self) {
        self.queue = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}

/// Removes the recordings that the server has kept of a hero's fights. Returns how many there were.
pub(crate) fn remove_recordings_of(world: &Path, name: &Name) -> io::Result<usize> {
    let folder = world.join(RECORDINGS);
    if !folder.is_dir() {
        return Ok(0);
    }
    let has_hero = |path: &PathBuf| {
        let recording = fs::read(path).ok().and_then(|bytes| Recording::from_bytes(&bytes).ok());
        recording.is_some_and(|recording| recording.heroes().contains(name))
    };
    let paths = RecordingDir::open(&folder, u64::MAX)?.files.into_iter().map(|file| folder.join(file.1));
    paths.filter(has_hero).try_fold(0, |count, path| fs::remove_file(path).map(|()| count + 1))
}

/// The part of a file's name that follows its number.
fn label(recording: &Recording) -> String {
    let [x, y, z] = recording.cell().into();
    format!("{x},{y},{z}_{}.{}", recording.ending().key(), Recording::EXTENSION)
}

#[derive(Debug)]
struct RecordingDir {
    folder: PathBuf,
    limit: u64,
    /// The number, name and size of each file, oldest first.
    files: VecDeque<(u64, String, u64)>,
    bytes: u64,
}

impl RecordingDir {
    /// Files that the server did not name are never counted or removed.
    fn open(folder: &Path, limit: u64) -> io::Result<RecordingDir> {
        fs::create_dir_all(folder)?;
        let parse_entry = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let (number, _) = name.strip_suffix(Recording::EXTENSION)?.strip_suffix('.')?.split_once('_')?;
            let number = number.parse::<u32>().ok().filter(|_| number.len() >= NUMBER_DIGITS)?;
            Some((number.into(), name, entry.metadata().ok()?.len().next_multiple_of(BLOCK_BYTES)))
        };
        let mut files: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(parse_entry).collect();
        files.sort();
        Ok(RecordingDir {
            folder: folder.into(),
            limit,
            bytes: files.iter().map(|file| file.2).sum(),
            files: files.into(),
        })
    }

    /// Removes the oldest files until the new one fits, then writes it.
    fn add(&mut self, label: &str, bytes: &[u8]) -> io::Result<()> {
        let number = self.files.back().map_or(1, |last| last.0 + 1);
        let size = (bytes.len() as u64).next_multiple_of(BLOCK_BYTES);
        if size > self.limit {
            return Err(io::Error::other("it alone is over `recordings_megabytes`"));
        }
        while let Some((_, name, old)) = self.files.front().filter(|_| self.bytes + size > self.limit) {
            match fs::remove_file(self.folder.join(name)) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => self.bytes -= old,
            }
            self.files.pop_front();
        }
        let temp_file = self.folder.join(TEMP_FILE);
        let name = format!("{number:0NUMBER_DIGITS$}_{label}");
        fs::create_dir_all(&self.folder)?;
        fs::write(&temp_file, bytes)?;
        fs::rename(&temp_file, self.folder.join(&name))?;
        self.files.push_back((number, name, size));
        self.bytes += size;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn the_oldest_recordings_make_way_across_restarts_and_other_files_are_left_alone() {
        let temp = tempfile::tempdir().unwrap();
        fs::write(temp.path().join("1_keep-this.fight"), [0; 50_000]).unwrap();

        for _restart in 0..2 {
            let mut dir = RecordingDir::open(temp.path(), 3 * BLOCK_BYTES).unwrap();
            (0..3).for_each(|_| dir.add("a.fight", &[0; 100]).unwrap());
        }
        let mut dir = RecordingDir::open(temp.path(), 3 * BLOCK_BYTES).unwrap();
        dir.add("b.fight", &[0; 5000]).unwrap();

        assert!(dir.add("c.fight", &[0; 20_000]).is_err());
        assert_eq!(names(temp.path()), ["000000006_a.fight", "000000007_b.fight", "1_keep-this.fight"]);
    }

    #[test]
    fn recording_goes_on_after_the_folder_is_deleted() {
        let temp = tempfile::tempdir().unwrap();
        let folder = temp.path().join(RECORDINGS);
        let mut dir = RecordingDir::open(&folder, BLOCK_BYTES).unwrap();
        dir.add("a.fight", b"first").unwrap();

        fs::remove_dir_all(&folder).unwrap();
        dir.add("b.fight", b"second").unwrap();

        assert_eq!(names(&folder), ["000000002_b.fight"]);
    }
}
