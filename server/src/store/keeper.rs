//! The storage thread, which commits the realm's batches so that a tick never waits on the disk.

use std::{sync::Arc, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::{Change, Database, Entry, SET_ASIDE_FILE};
use crate::{
    Error,
    realm::{Batch, Found, Receipt},
};

/// The realm's end of the storage thread. The realm keeps one batch in flight, so all that happens meanwhile is grouped
/// into the next.
#[derive(Debug)]
pub(crate) struct Keeper {
    database: Arc<Database>,
    batches: Option<Sender<Batch>>,
    receipts: Receiver<Result<Receipt, Error>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Keeper {
    pub fn start(database: Arc<Database>) -> Keeper {
        let ((batches, inbox), (outbox, receipts)) = (unbounded(), unbounded());
        let own = database.clone();
        let thread = thread::spawn(move || {
            for batch in inbox {
                outbox.send(store(&own, batch)).ok();
            }
        });
        Keeper { database, batches: Some(batches), receipts, thread: Some(thread) }
    }

    pub fn submit(&self, batch: Batch) {
        if let Some(batches) = &self.batches {
            batches.send(batch).ok();
        }
    }

    /// The receipt for the batch in flight, if it has come. It fails once any thread has failed to commit.
    pub fn poll(&self) -> Result<Option<Receipt>, Error> {
        match self.receipts.try_recv() {
            Err(cause) if cause.is_empty() => self.database.health().map(|()| None),
            answer => answer.map_err(|_| stopped())?.map(Some),
        }
    }

    /// Waits for the receipt for the batch in flight.
    pub fn wait(&self) -> Result<Receipt, Error> {
        self.receipts.recv().map_err(|_| stopped())?
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.batches = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}

fn stopped() -> Error {
    Error::world("the storage thread stopped; the world is as of its last commit")
}

/// Writes before it reads, so a hero who leaves and returns within one batch gets what they left with.
pub(crate) fn store(database: &Database, batch: Batch) -> Result<Receipt, Error> {
    let entries = batch.rooms.into_iter().map(Entry::Room).chain(batch.heroes.into_iter().map(Entry::Hero));
    let charted = batch.charted.into_iter().map(|(name, cell)| Entry::Charted(name, cell));
    let entries = entries.chain(charted).chain(batch.sagas.into_iter().map(Entry::Saga)).collect();
    let committed = database.commit(&Change { entries, wanted_rooms: batch.wanted_rooms, ..Change::default() })?;
    for damage in &committed.set_aside {
        tracing::warn!("{damage}; it was set aside in {SET_ASIDE_FILE}, and the room rebuilt");
    }
    for (room, fault) in committed.mended.iter().flat_map(|(room, faults)| faults.iter().map(move |f| (room, f))) {
        let (step, direction) = (fault.kind.step(), fault.direction.map(tracing::field::display));
        tracing::warn!(cell = %room.cell, fault = %fault.kind, step, direction, revision = room.revision, "mended");
    }
    let mut heroes = Vec::new();
    for (player, name) in batch.wanted_heroes {
        let found = match database.hero(&name)? {
            Ok(sheet) => sheet.map_or(Found::Nobody, |sheet| Found::Hero(Box::new(sheet))),
            Err(damage) => {
                tracing::error!("{damage}");
                Found::Damaged
            }
        };
        heroes.push((player, found));
    }
    let charts = batch.wanted_charts.iter().map(|(connection, name)| Ok((*connection, database.chart(name)?)));
    let charts = charts.collect::<Result<_, Error>>()?;
    let mended = committed.mended.into_iter().map(|(room, _)| room).collect();
    Ok(Receipt { rooms: committed.rooms, mended, created: committed.created, heroes, charts })
}
