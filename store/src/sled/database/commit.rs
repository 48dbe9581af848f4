//! One commit on sled: the transaction, and then the digest, the journal and the fsync.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Write},
    path::Path,
};

use data_encoding::HEXLOWER;
use hollow_common::{Error, files};
use hollow_migrations::{
    Record,
    format2::{COMMITS, Commits},
};
use sled::{
    IVec,
    transaction::{
        ConflictableTransactionError::Abort, TransactionError, TransactionalTree, UnabortableTransactionError,
    },
};

use super::{Database, Writer};
use crate::{
    journal::Journal,
    mutex::lock,
    records::{Applied, AppliedWrite, Change, Committed, Damage, SET_ASIDE_FILE, Transaction, apply_change},
    sled::{
        digest::Sums,
        errors::{describe_error, is_damage},
    },
};

impl Database {
    /// Applies a change as one transaction, and returns once it is on disk.
    pub fn commit(&self, change: &Change) -> Result<Committed, Error> {
        let mut writer = lock(&self.writer);
        self.ensure_usable()?;
        self.try_commit(&mut writer, change).map_err(|error| self.failure.get_or_init(|| error).clone())
    }

    fn try_commit(&self, writer: &mut Writer, change: &Change) -> Result<Committed, Error> {
        let number = self.commits()? + 1;
        let Applied { committed, writes } = self.run_transaction(change, number)?;
        if !writes.is_empty() {
            update_sums(&mut writer.digest.sums, &writes);
            let checksum = writer.digest.sums.checksum();
            let journalled =
                writes.into_iter().filter(|write| !write.is_position_only).map(|write| (write.key, write.new));
            self.use_journal(writer, |journal| journal.append(number, journalled.collect(), checksum));
            self.make_durable(writer, number)?;
            self.use_journal(writer, Journal::finish_commit);
        }
        committed.set_aside.iter().for_each(|damage| self.report_damage(damage));
        Ok(committed)
    }

    /// Applies the change to sled's memory. If it writes anything, it becomes commit `number`.
    fn run_transaction(&self, change: &Change, number: u64) -> Result<Applied<IVec>, Error> {
        let outcome = self.tree.transaction(|tree| {
            let applied = apply_change(tree, self.seed, &self.generator, change)?;
            if !applied.committed.set_aside.is_empty() {
                set_aside_records(&self.world, &applied.committed.set_aside).map_err(Abort)?;
            }
            if !applied.writes.is_empty() {
                tree.insert(COMMITS, Commits(number).seal(COMMITS))?;
                self.scans.save_old_values(&applied.writes);
            }
            Ok(applied)
        });
        outcome.map_err(|cause| match cause {
            TransactionError::Storage(cause) if is_damage(&cause) => {
                Error::world(format!("cannot read {}: {}", self.path.display(), describe_error(cause)))
            }
            TransactionError::Storage(cause) => self.write_error(describe_error(cause)),
            TransactionError::Abort(cause) => self.write_error(cause),
        })
    }

    pub(super) fn make_durable(&self, writer: &mut Writer, commits: u64) -> Result<(), Error> {
        let Some(syncer) = &mut writer.syncer else { return Ok(()) };
        self.tree.flush().map_err(|cause| self.write_error(describe_error(cause)))?;
        syncer.sync().map_err(|cause| self.write_error(cause))?;
        writer.digest.write(commits).map_err(|cause| self.write_error(cause))?;
        writer.counter.as_mut().map_or(Ok(()), |counter| counter.set(commits))
    }

    fn write_error(&self, cause: impl Display) -> Error {
        let advice = "the world is as of its last commit, so make room on the disk or mend it, and start again";
        Error::world(format!("cannot write {}: {cause}; {advice}", self.path.display()))
    }
}

impl Transaction for &TransactionalTree {
    type Value = IVec;
    type Error = UnabortableTransactionError;

    fn get(&self, key: &[u8]) -> Result<Option<IVec>, Self::Error> {
        TransactionalTree::get(self, key)
    }

    fn set(&mut self, key: &[u8], value: Option<&[u8]>) -> Result<Option<IVec>, Self::Error> {
        match value {
            Some(value) => self.insert(key, value),
            None => self.remove(key),
        }
    }
}

fn update_sums(sums: &mut Sums, writes: &[AppliedWrite<IVec>]) {
    for write in writes {
        if let Some(old) = &write.old {
            sums.subtract(Sums::of(&write.key, old));
        }
        if let Some(new) = &write.new {
            sums.add(Sums::of(&write.key, new));
        }
    }
}

/// Appends records to a world's set-aside file, and returns once they are on disk.
fn set_aside_records(world: &Path, damages: &[Damage]) -> io::Result<()> {
    let path = world.join(SET_ASIDE_FILE);
    files::create_private(&path, b"")?;
    // Start with a line break, in case a kill left the last line unfinished.
    let mut text = String::from("\n");
    for damage in damages {
        let key = HEXLOWER.encode(&damage.key);
        let value = HEXLOWER.encode(&damage.value);
        let line = serde_json::json!({"type": "unreadable", "key": key, "value": value, "cause": damage.to_string()});
        text += &format!("{line}\n");
    }
    let mut file = File::options().append(true).open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}
