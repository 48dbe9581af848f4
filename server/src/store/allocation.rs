//! What happens inside a commit's transaction: records are written, and rooms are allocated, mended and rebuilt.

use hollow_migrations::Pair;
use hollow_shared::{
    Seed,
    world::{Cell, Direction, Fault, Generator, Room},
};
use sled::{
    IVec,
    transaction::{TransactionalTree, UnabortableTransactionError},
};

use super::{Change, Damage, Entry, digest, records};

type Attempt<T> = Result<T, UnabortableTransactionError>;

/// The result of a commit, which is on disk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Committed {
    /// The wanted rooms, in order.
    pub rooms: Vec<Room>,
    /// How many rooms this commit made.
    pub created: u64,
    /// Each room that it mended, as it then was, and what was wrong. A room may come again, later and more mended.
    pub mended: Vec<(Room, Vec<Fault>)>,
    /// The records that it replaced or removed because they could not be read.
    pub set_aside: Vec<Damage>,
}

/// One try at a transaction. sled may run it again, so it has no effect but through `tree`.
pub(super) struct Transaction<'a> {
    tree: &'a TransactionalTree,
    seed: Seed,
    generator: &'a Generator,
    pub committed: Committed,
    /// Each key written, in order, with the value that it had.
    pub overwritten: Vec<(Vec<u8>, Option<IVec>)>,
    /// What those writes add to the database's digest.
    pub digest_change: u64,
}

impl<'a> Transaction<'a> {
    pub fn new(tree: &'a TransactionalTree, seed: Seed, generator: &'a Generator) -> Transaction<'a> {
        Transaction {
            tree,
            seed,
            generator,
            committed: Committed::default(),
            overwritten: Vec::new(),
            digest_change: 0,
        }
    }

    pub fn apply(&mut self, change: &Change) -> Attempt<()> {
        for damage in &change.discards {
            self.remove(damage.key.clone())?;
            self.committed.set_aside.push(damage.clone());
        }
        for entry in &change.entries {
            let old = self.put(entry.pair())?;
            // Only an admin's order writes a record without having read it whole.
            if let (Entry::Account(name, _), Some(old)) = (entry, old) {
                self.committed.set_aside.extend(records::read_account(name, &old).err());
            }
        }
        for &address in &change.pardons {
            self.remove(records::ban_key(address))?;
        }
        for draft in &change.drafts {
            if self.stored(draft.cell)?.is_none() {
                self.allocate(draft.cell, Some(draft))?;
            }
        }
        for &cell in &change.wanted_rooms {
            match self.stored(cell)? {
                Some(Ok(_)) => {}
                Some(Err(damage)) => {
                    self.committed.set_aside.push(damage);
                    self.generate(cell, Room::REVISION + 1, None)?;
                }
                None => self.allocate(cell, None)?,
            }
            self.mend(cell)?;
        }
        // Read last, because mending one room can change another.
        for &cell in &change.wanted_rooms {
            let room = self.readable(cell)?;
            self.committed.rooms.extend(room);
        }
        Ok(())
    }

    /// Makes the room of a cell that this transaction has found free. A stored room is never generated again.
    fn allocate(&mut self, cell: Cell, draft: Option<&Room>) -> Attempt<()> {
        self.committed.created += 1;
        self.generate(cell, Room::REVISION, draft)
    }

    fn generate(&mut self, cell: Cell, revision: u32, draft: Option<&Room>) -> Attempt<()> {
        let neighbours = self.neighbours(cell)?;
        let draft = draft.filter(|draft| fits(draft, &neighbours));
        let mut room = draft.cloned().unwrap_or_else(|| self.generator.room(cell, &neighbours));
        room.revision = revision;
        self.put(records::room_pair(&room)).map(drop)
    }

    /// Mends a room, and then each neighbour whose passage that has changed.
    fn mend(&mut self, first: Cell) -> Attempt<()> {
        let mut due = vec![first];
        while let Some(cell) = due.pop() {
            let Some(before) = self.readable(cell)? else { continue };
            let mut room = before.clone();
            let faults = room.mend(self.seed, self.neighbours(cell)?.each_ref().map(Option::as_ref));
            if !faults.is_empty() {
                let changed = Direction::ALL
                    .into_iter()
                    .filter(|&way| way.is_vertical() || before.aperture(way) != room.aperture(way));
                due.extend(changed.filter(|&way| room.sockets.contains(way)).filter_map(|way| cell.step(way)));
                self.put(records::room_pair(&room))?;
                self.committed.mended.push((room, faults));
            }
        }
        Ok(())
    }

    /// A neighbour that cannot be read counts as absent. It is rebuilt to fit when its own turn comes.
    fn neighbours(&self, cell: Cell) -> Attempt<[Option<Room>; 6]> {
        let mut neighbours: [Option<Room>; 6] = Default::default();
        for (neighbour, way) in neighbours.iter_mut().zip(Direction::ALL) {
            *neighbour = cell.step(way).map_or(Ok(None), |next| self.readable(next))?;
        }
        Ok(neighbours)
    }

    fn readable(&self, cell: Cell) -> Attempt<Option<Room>> {
        Ok(self.stored(cell)?.and_then(Result::ok))
    }

    fn stored(&self, cell: Cell) -> Attempt<Option<Result<Room, Damage>>> {
        Ok(self.tree.get(records::room_key(cell))?.map(|value| records::read_room(cell, &value)))
    }

    fn put(&mut self, (key, value): Pair) -> Attempt<Option<IVec>> {
        self.digest_change = self.digest_change.wrapping_add(digest::term(&key, &value));
        let old = self.tree.insert(key.as_slice(), value)?;
        self.note_overwritten(key, old.clone());
        Ok(old)
    }

    fn remove(&mut self, key: Vec<u8>) -> Attempt<()> {
        let old = self.tree.remove(key.as_slice())?;
        self.note_overwritten(key, old);
        Ok(())
    }

    fn note_overwritten(&mut self, key: Vec<u8>, old: Option<IVec>) {
        self.digest_change = self.digest_change.wrapping_sub(old.as_ref().map_or(0, |old| digest::term(&key, old)));
        self.overwritten.push((key, old));
    }
}

/// Whether a draft already has the sockets and stairs that it would adopt from its neighbours, and so is the very room
/// that the generator would make beside them.
fn fits(draft: &Room, neighbours: &[Option<Room>; 6]) -> bool {
    Direction::ALL.into_iter().zip(neighbours).all(|(way, neighbour)| {
        neighbour.as_ref().is_none_or(|neighbour| {
            let is_open = neighbour.sockets.contains(way.opposite());
            let has_stair = is_open && way.is_vertical();
            draft.sockets.contains(way) == is_open
                && (!has_stair || draft.aperture(way) == neighbour.aperture(way.opposite()))
        })
    })
}
