//! What a commit does inside its transaction: it writes records, and allocates, repairs and rebuilds rooms.

use hollow_migrations::CURRENT;
use hollow_realm::Renaming;
use hollow_shared::{
    Seed,
    progress::Sheet,
    world::{Cell, Direction, Generator, Room},
};

use super::{
    change::{Change, Committed},
    codec::{self, Entry},
    damage::Damage,
    key_value::Transaction,
    keys,
};

/// One write of a transaction. `V` is the database's own type for a stored value.
pub(crate) struct AppliedWrite<V> {
    pub key: Vec<u8>,
    pub old: Option<V>,
    /// None if the key was removed.
    pub new: Option<Vec<u8>>,
    /// It changed only a hero's position within their room. No player is told of such a save, so the journal skips it.
    pub is_position_only: bool,
}

/// What a transaction did.
pub(crate) struct Applied<V> {
    pub committed: Committed,
    /// In the order in which they were made.
    pub writes: Vec<AppliedWrite<V>>,
}

/// Applies a change. It has no effect outside `transaction`, so a database may run it again after a conflict.
pub(crate) fn apply_change<T: Transaction>(
    transaction: T,
    seed: Seed,
    generator: &Generator,
    change: &Change,
) -> Result<Applied<T::Value>, T::Error> {
    let mut allocator = Allocator { transaction, seed, generator, committed: Committed::default(), writes: Vec::new() };
    allocator.apply(change)?;
    Ok(Applied { committed: allocator.committed, writes: allocator.writes })
}

struct Allocator<'a, T: Transaction> {
    transaction: T,
    seed: Seed,
    generator: &'a Generator,
    committed: Committed,
    writes: Vec<AppliedWrite<T::Value>>,
}

impl<T: Transaction> Allocator<'_, T> {
    fn apply(&mut self, change: &Change) -> Result<(), T::Error> {
        for damage in &change.to_set_aside {
            self.set(damage.key.clone(), None)?;
            self.committed.set_aside.push(damage.clone());
        }
        for renaming in &change.renamings {
            self.rename(renaming)?;
        }
        for entry in &change.entries {
            self.write_entry(entry)?;
        }
        for &address in &change.unbans {
            self.set(keys::ban_key(address), None)?;
        }
        for room in &change.pregenerated {
            if self.stored_room(room.cell)?.is_none() {
                self.allocate(room.cell, Some(room))?;
            }
        }
        for &cell in &change.wanted_rooms {
            match self.stored_room(cell)? {
                Some(Ok(_)) => {}
                Some(Err(damage)) => {
                    self.committed.set_aside.push(damage);
                    self.generate(cell, Room::REVISION + 1, None)?;
                }
                None => self.allocate(cell, None)?,
            }
            self.repair(cell)?;
        }
        // Read them last, because repairing one room can change another.
        for &cell in &change.wanted_rooms {
            let room = self.readable_room(cell)?;
            self.committed.rooms.extend(room);
        }
        Ok(())
    }

    /// Rewrites or removes each record that holds a name. One that cannot be read is left for `repair`.
    fn rename(&mut self, renaming: &Renaming) -> Result<(), T::Error> {
        for key in &renaming.keys {
            let Some(value) = self.transaction.get(key)? else { continue };
            let Ok(entry) = Entry::read(CURRENT, &(key.clone(), value.to_vec())) else { continue };
            let changed = entry.with_name_change(&renaming.change).map(|entry| entry.pair());
            if changed.as_ref().is_none_or(|(new_key, _)| new_key != key) {
                self.set(key.clone(), None)?;
            }
            if let Some((key, value)) = changed {
                self.set(key, Some(value))?;
            }
        }
        Ok(())
    }

    fn write_entry(&mut self, entry: &Entry) -> Result<(), T::Error> {
        let (key, value) = entry.pair();
        let mut write = self.write(key, Some(value))?;
        match (entry, &write.old) {
            // Only an admin command overwrites an account that it could not read. The old bytes are set aside.
            (Entry::Account(name, _), Some(old)) => {
                self.committed.set_aside.extend(codec::read_account(name, old).err())
            }
            // The realm starts afresh from a record of the roads that it could not read.
            (Entry::Road(_), Some(old)) => self.committed.set_aside.extend(codec::roads::read(&write.key, old).err()),
            (Entry::Hero(sheet), Some(old)) => write.is_position_only = has_only_walked(sheet, old),
            _ => {}
        }
        self.writes.push(write);
        Ok(())
    }

    /// Generates the room of a free cell. A room that is stored and readable is never generated again.
    fn allocate(&mut self, cell: Cell, pregenerated: Option<&Room>) -> Result<(), T::Error> {
        self.committed.created += 1;
        self.generate(cell, Room::REVISION, pregenerated)
    }

    fn generate(&mut self, cell: Cell, revision: u32, pregenerated: Option<&Room>) -> Result<(), T::Error> {
        let neighbours = self.neighbours(cell)?;
        let pregenerated = pregenerated.filter(|pregenerated| fits_neighbours(pregenerated, &neighbours));
        let mut room = pregenerated.cloned().unwrap_or_else(|| self.generator.room(cell, &neighbours));
        room.revision = revision;
        self.put_room(&room)
    }

    /// Repairs a room, and then each neighbour whose shared passage the repair may have changed.
    fn repair(&mut self, first: Cell) -> Result<(), T::Error> {
        let mut to_check = vec![first];
        while let Some(cell) = to_check.pop() {
            let Some(before) = self.readable_room(cell)? else { continue };
            let mut room = before.clone();
            let faults = room.repair(self.seed, self.neighbours(cell)?.each_ref().map(Option::as_ref));
            if !faults.is_empty() {
                let changed = Direction::ALL
                    .into_iter()
                    .filter(|&way| way.is_vertical() || before.aperture(way) != room.aperture(way));
                to_check.extend(changed.filter(|&way| room.sockets.contains(way)).filter_map(|way| cell.step(way)));
                self.put_room(&room)?;
                self.committed.repaired.push((room, faults));
            }
        }
        Ok(())
    }

    /// An unreadable neighbour counts as absent. It is rebuilt to fit this room when it is next wanted.
    fn neighbours(&self, cell: Cell) -> Result<[Option<Room>; 6], T::Error> {
        let mut neighbours: [Option<Room>; 6] = Default::default();
        for (neighbour, way) in neighbours.iter_mut().zip(Direction::ALL) {
            *neighbour = cell.step(way).map_or(Ok(None), |next| self.readable_room(next))?;
        }
        Ok(neighbours)
    }

    fn readable_room(&self, cell: Cell) -> Result<Option<Room>, T::Error> {
        Ok(self.stored_room(cell)?.and_then(Result::ok))
    }

    fn stored_room(&self, cell: Cell) -> Result<Option<Result<Room, Damage>>, T::Error> {
        Ok(self.transaction.get(&keys::room_key(cell))?.map(|value| codec::read_room(cell, &value)))
    }

    fn put_room(&mut self, room: &Room) -> Result<(), T::Error> {
        let (key, value) = codec::room_pair(room);
        self.set(key, Some(value))
    }

    /// Makes a write, and adds it to the list.
    fn set(&mut self, key: Vec<u8>, new: Option<Vec<u8>>) -> Result<(), T::Error> {
        let write = self.write(key, new)?;
        self.writes.push(write);
        Ok(())
    }

    fn write(&mut self, key: Vec<u8>, new: Option<Vec<u8>>) -> Result<AppliedWrite<T::Value>, T::Error> {
        let old = self.transaction.set(&key, new.as_deref())?;
        Ok(AppliedWrite { key, old, new, is_position_only: false })
    }
}

/// Whether a sheet differs from its stored record only in the hero's position within the room.
fn has_only_walked(sheet: &Sheet, stored: &[u8]) -> bool {
    codec::read_hero(&sheet.name, stored).is_ok_and(|old| {
        let mut unmoved = sheet.clone();
        unmoved.position = old.position;
        codec::hero_pair(&unmoved).1 == stored
    })
}

/// Whether a pregenerated room already has the sockets and stairs that its neighbours require. If so, it is exactly the
/// room that the generator would make beside them.
fn fits_neighbours(pregenerated: &Room, neighbours: &[Option<Room>; 6]) -> bool {
    Direction::ALL.into_iter().zip(neighbours).all(|(way, neighbour)| {
        neighbour.as_ref().is_none_or(|neighbour| {
            let is_open = neighbour.sockets.contains(way.opposite());
            let has_stair = is_open && way.is_vertical();
            pregenerated.sockets.contains(way) == is_open
                && (!has_stair || pregenerated.aperture(way) == neighbour.aperture(way.opposite()))
        })
    })
}
