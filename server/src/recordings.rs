//! A world's folder of recorded fights, which a thread of its own writes and keeps within a limit.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use crossbeam_channel::{Sender, bounded};
use hollow_shared::recording::Recording;

use crate::{Error, error::OnFile};

const RECORDINGS: &str = "recordings";
/// Where a file is written, until it is whole.
const DRAFT: &str = ".draft";
/// A file counts against the limit as the whole blocks that it is likely to take.
const BLOCK_BYTES: u64 = 4096;
const NUMBER_DIGITS: usize = 9;
/// Recordings that may wait for the disk. More are dropped, so that a tick never waits.
const MOST_WAITING: usize = 4096;

/// The engine's end of the thread. Dropping it waits for what is left to write. The default one writes nothing.
#[derive(Debug, Default)]
pub(crate) struct Scribe {
    latest: Option<Arc<Recording>>,
    queue: Option<Sender<Arc<Recording>>>,
    thread: Option<thread::JoinHandle<()>>,
    is_behind: bool,
}

impl Scribe {
    pub fn start(world: &Path, megabytes: u32) -> Result<Scribe, Error> {
        let path = world.join(RECORDINGS);
        let mut shelf = Shelf::open(&path, u64::from(megabytes) << 20).cannot("keep recordings in", &path)?;
        let (queue, waiting) = bounded::<Arc<Recording>>(MOST_WAITING);
        let thread = thread::spawn(move || {
            let mut is_failing = false;
            for recording in waiting {
                let outcome = shelf.add(&label(&recording), &recording.to_bytes());
                if let (false, Err(cause)) = (std::mem::replace(&mut is_failing, outcome.is_err()), outcome) {
                    tracing::warn!("cannot write a recording in {}: {cause}; play goes on", path.display());
                }
            }
        });
        Ok(Scribe { latest: None, queue: Some(queue), thread: Some(thread), is_behind: false })
    }

    pub fn latest(&self) -> Option<Recording> {
        self.latest.as_deref().cloned()
    }

    pub fn file(&mut self, recording: Recording) {
        let recording = self.latest.insert(Arc::new(recording)).clone();
        let is_behind = self.queue.as_ref().is_some_and(|queue| queue.try_send(recording).is_err());
        if !std::mem::replace(&mut self.is_behind, is_behind) && is_behind {
            tracing::warn!("the disk is too slow for the recordings, so some are dropped");
        }
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.queue = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}

/// What follows a file's number in its name.
fn label(recording: &Recording) -> String {
    let [x, y, z] = recording.cell().into();
    format!("{x},{y},{z}_{}.{}", recording.ending().key(), Recording::EXTENSION)
}

#[derive(Debug)]
struct Shelf {
    folder: PathBuf,
    limit: u64,
    /// The number, name and size of each file, oldest first.
    files: VecDeque<(u64, String, u64)>,
    bytes: u64,
}

impl Shelf {
    /// A file that is not named as the server names them is neither counted nor ever removed.
    fn open(folder: &Path, limit: u64) -> io::Result<Shelf> {
        fs::create_dir_all(folder)?;
        let own = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let (number, _) = name.strip_suffix(Recording::EXTENSION)?.strip_suffix('.')?.split_once('_')?;
            let number = number.parse::<u32>().ok().filter(|_| number.len() >= NUMBER_DIGITS)?;
            Some((number.into(), name, entry.metadata().ok()?.len().next_multiple_of(BLOCK_BYTES)))
        };
        let mut files: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(own).collect();
        files.sort();
        Ok(Shelf { folder: folder.into(), limit, bytes: files.iter().map(|file| file.2).sum(), files: files.into() })
    }

    /// Removes the oldest files until there is room for one more, and writes that.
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
        let (draft, name) = (self.folder.join(DRAFT), format!("{number:0NUMBER_DIGITS$}_{label}"));
        fs::create_dir_all(&self.folder)?;
        fs::write(&draft, bytes)?;
        fs::rename(&draft, self.folder.join(&name))?;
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
            let mut shelf = Shelf::open(temp.path(), 3 * BLOCK_BYTES).unwrap();
            (0..3).for_each(|_| shelf.add("a.fight", &[0; 100]).unwrap());
        }
        let mut shelf = Shelf::open(temp.path(), 3 * BLOCK_BYTES).unwrap();
        shelf.add("b.fight", &[0; 5000]).unwrap();

        assert!(shelf.add("c.fight", &[0; 20_000]).is_err());
        assert_eq!(names(temp.path()), ["000000006_a.fight", "000000007_b.fight", "1_keep-this.fight"]);
    }

    #[test]
    fn recording_goes_on_after_the_folder_is_deleted() {
        let temp = tempfile::tempdir().unwrap();
        let folder = temp.path().join(RECORDINGS);
        let mut shelf = Shelf::open(&folder, BLOCK_BYTES).unwrap();
        shelf.add("a.fight", b"first").unwrap();

        fs::remove_dir_all(&folder).unwrap();
        shelf.add("b.fight", b"second").unwrap();

        assert_eq!(names(&folder), ["000000002_b.fight"]);
    }
}
