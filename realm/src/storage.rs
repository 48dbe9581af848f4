//! The realm's side of storage: the [`Store`] trait, and what passes through it.

mod history;
mod pending_writes;

pub use history::History;
use hollow_shared::{
    Name, NameChange,
    progress::Sheet,
    protocol::Charted,
    roads::RoadRecord,
    saga::Record,
    world::{Cell, Room},
};
pub use pending_writes::Commit;
pub(crate) use pending_writes::PendingWrites;

use crate::ids::{ConnectionId, PlayerId};

/// Where a realm keeps its world. No method may block.
///
/// At most one batch is in flight: the realm submits the next only after it has the receipt for the last.
pub trait Store {
    /// Why the store failed. A realm stops at the first failure.
    type Error;

    /// Starts to store a batch. Its writes must be atomic, and its reads must see them.
    fn submit(&mut self, batch: Batch);

    /// Returns the receipt for the batch in flight, once, when that batch is durable.
    ///
    /// It is also called with no batch in flight, so that the store can report a failure at any time.
    fn poll(&mut self) -> Result<Option<Receipt>, Self::Error>;

    /// Returns the next map that was wanted, if the store has left it out of its batch's receipt to read it later.
    fn poll_chart(&mut self) -> Result<Option<Chart>, Self::Error> {
        Ok(None)
    }
}

/// The map of a connection's hero. The rooms nearest to the hero come last.
pub type Chart = (ConnectionId, Vec<Charted>);

/// All changes up to some tick, and what the realm wants to read after they are written.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Heroes to rename or delete, before anything else is written.
    pub renamings: Vec<Renaming>,
    /// Rooms to write.
    pub rooms: Vec<Room>,
    /// Heroes to write. If a name comes twice, the last sheet is the newer.
    pub heroes: Vec<Sheet>,
    /// Rooms to add to heroes' maps.
    pub charted: Vec<(Name, Cell)>,
    /// Finished sagas to write.
    pub sagas: Vec<Record>,
    /// Seals, waygates and careers to write.
    pub roads: Vec<RoadRecord>,
    /// Rooms to read. The store allocates a room for each cell that has none.
    pub wanted_rooms: Vec<Cell>,
    /// Heroes to read.
    pub wanted_heroes: Vec<(PlayerId, Name)>,
    /// Heroes' maps to read.
    pub wanted_charts: Vec<(ConnectionId, Name)>,
}

/// A hero to rename or delete, in every record that holds their name.
#[derive(Clone, Debug)]
pub struct Renaming {
    /// The old name and the new.
    pub change: NameChange,
    /// The store's keys of those records. Finding them takes too long to do during a commit.
    pub keys: Vec<Vec<u8>>,
}

/// Confirms that a [`Batch`] is durable, and holds the results of its reads.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    /// The rooms that were asked for.
    pub rooms: Vec<Room>,
    /// How many of those are new.
    pub created: u64,
    /// The rooms that the store repaired, in order. They can include rooms that were not asked for.
    pub mended: Vec<Room>,
    /// The heroes that were asked for.
    pub heroes: Vec<(PlayerId, Found)>,
    /// The maps that were asked for. But see [`Store::poll_chart`].
    pub charts: Vec<Chart>,
}

/// The result of reading a hero by name.
#[derive(Clone, Debug)]
pub enum Found {
    /// The stored hero.
    Hero(Box<Sheet>),
    /// No hero has that name.
    Missing,
    /// There is a record, but it cannot be read.
    Damaged,
}
