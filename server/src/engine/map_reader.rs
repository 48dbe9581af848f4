//! The thread that reads heroes' maps. A large map takes long to read, and no commit may wait for that.

use std::{io, sync::Arc, thread};

use crossbeam_channel::{Receiver, Sender, never, unbounded};
use hollow_common::Error;
use hollow_realm::{Chart, ConnectionId};
use hollow_shared::Name;
use hollow_store::{Database, queries};

/// Drop the sender of its requests first. Dropping this then waits for the map that is being read, and skips the rest.
#[derive(Debug)]
pub(super) struct MapReader {
    charts: Receiver<Result<Chart, Error>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl MapReader {
    /// Also returns where to send the connections whose heroes' maps are wanted.
    pub fn start(database: Arc<Database>) -> io::Result<(MapReader, Sender<(ConnectionId, Name)>)> {
        let (requests, request_receiver) = unbounded();
        let (chart_sender, charts) = unbounded();
        let thread = thread::Builder::new().name("maps".into()).spawn(move || {
            let read = |(connection, name)| queries::hero_map(&*database, &name).map(|rooms| (connection, rooms));
            request_receiver.into_iter().try_for_each(|request| chart_sender.send(read(request))).ok();
        })?;
        Ok((MapReader { charts, thread: Some(thread) }, requests))
    }

    /// The next map that has been read. It never blocks.
    pub fn poll(&self) -> Result<Option<Chart>, Error> {
        match self.charts.try_recv() {
            Ok(result) => result.map(Some),
            Err(cause) if cause.is_empty() => Ok(None),
            Err(_) => Err(Error::panicked("maps")),
        }
    }
}

impl Drop for MapReader {
    fn drop(&mut self) {
        self.charts = never();
        self.thread.take().map(thread::JoinHandle::join);
    }
}
