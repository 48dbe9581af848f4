//! The storage thread, which commits the realm's batches so that a tick never waits on the disk.

use std::{io, sync::Arc, thread};

use crossbeam_channel::{Receiver, Select, Sender, unbounded};
use hollow_common::Error;
use hollow_realm::{Batch, Chart, Receipt, Store};
use hollow_store::{Database, store};

use super::map_reader::MapReader;

/// The realm's [`Store`] on a server. It sends each batch to the storage thread. Dropping it waits for that thread.
#[derive(Debug)]
pub(crate) struct StorageThread {
    database: Arc<Database>,
    batches: Option<Sender<Batch>>,
    receipts: Receiver<Result<Receipt, Error>>,
    thread: Option<thread::JoinHandle<()>>,
    maps: MapReader,
}

impl StorageThread {
    pub fn start(database: Arc<Database>) -> io::Result<StorageThread> {
        let (batches, batch_receiver) = unbounded::<Batch>();
        let (receipt_sender, receipts) = unbounded();
        let (maps, map_requests) = MapReader::start(database.clone())?;
        let thread_database = database.clone();
        let thread = thread::Builder::new().name("storage".into()).spawn(move || {
            for mut batch in batch_receiver {
                let wanted_charts = std::mem::take(&mut batch.wanted_charts);
                receipt_sender.send(store(&thread_database, batch)).ok();
                wanted_charts.into_iter().for_each(|request| drop(map_requests.send(request)));
            }
        })?;
        Ok(StorageThread { database, batches: Some(batches), receipts, thread: Some(thread), maps })
    }

    /// Blocks until the batch in flight has a result, and leaves that result for the next poll.
    pub fn wait_for_receipt(&self) {
        let mut select = Select::new();
        select.recv(&self.receipts);
        select.ready();
    }
}

impl Store for StorageThread {
    type Error = Error;

    fn submit(&mut self, batch: Batch) {
        if let Some(batches) = &self.batches {
            batches.send(batch).ok();
        }
    }

    /// Also fails once any other thread has failed to commit to the database.
    fn poll(&mut self) -> Result<Option<Receipt>, Error> {
        match self.receipts.try_recv() {
            Ok(result) => result.map(Some),
            Err(cause) if cause.is_empty() => self.database.ensure_usable().map(|()| None),
            Err(_) => Err(Error::panicked("storage")),
        }
    }

    fn poll_chart(&mut self) -> Result<Option<Chart>, Error> {
        self.maps.poll()
    }
}

impl Drop for StorageThread {
    fn drop(&mut self) {
        self.batches = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}
