//! The audit's own copy of what should be on disk. Every commit and every restart is checked against it.

use std::collections::{BTreeMap, BTreeSet};

use hollow_migrations::CURRENT;
use hollow_realm::{Batch, Found, Receipt};
use hollow_shared::{
    Name,
    progress::Sheet,
    saga::Record,
    world::{Cell, Direction, Room, Spot, Tile},
};
use hollow_store::{Database, Entry};

use super::roads_audit::RoadsAudit;
use crate::soak::{CheckResult, ensure};

#[derive(Debug, Default)]
pub(in crate::soak) struct ExpectedRecords {
    pub rooms: BTreeMap<Cell, Room>,
    pub heroes: BTreeMap<Name, Sheet>,
    pub sagas: BTreeMap<u64, Record>,
    pub roads: RoadsAudit,
    charted: BTreeSet<(Name, Cell)>,
}

impl ExpectedRecords {
    /// Applies a committed batch, and checks the store's receipt for it.
    pub fn commit(&mut self, batch: Batch, receipt: &Receipt) -> CheckResult {
        for room in batch.rooms {
            self.check_room(&room, false)?;
            let old = self.rooms.insert(room.cell, room.clone()).map(|old| old.cleared_by).unwrap_or_default();
            ensure!(old.is_empty() || old == room.cleared_by, "the first clear of {} was overwritten", room.cell);
        }
        for record in batch.sagas {
            let number = record.number;
            ensure!(self.sagas.insert(number, record).is_none(), "saga {number} ended twice");
        }
        self.heroes.extend(batch.heroes.into_iter().map(|sheet| (sheet.name.clone(), sheet)));
        self.charted.extend(batch.charted);

        if let Some(room) = receipt.mended.first() {
            return Err(format!("room {} needed repair, though nothing has damaged it", room.cell));
        }
        let given: Vec<Cell> = receipt.rooms.iter().map(|room| room.cell).collect();
        ensure!(given == batch.wanted_rooms, "the store was asked for {:?} and gave {given:?}", batch.wanted_rooms);
        let mut new = 0;
        for room in &receipt.rooms {
            match self.rooms.get(&room.cell) {
                Some(stored) => ensure!(stored == room, "cell {} has a second room, in place of its first", room.cell),
                None => {
                    self.check_faces(room)?;
                    self.rooms.insert(room.cell, room.clone());
                    new += 1;
                }
            }
        }
        ensure!(receipt.created == new, "the store made {} rooms for {new} free cells", receipt.created);
        for ((_, name), (_, found)) in batch.wanted_heroes.iter().zip(&receipt.heroes) {
            let sheet = if let Found::Hero(sheet) = found { Some(&**sheet) } else { None };
            let stored = self.heroes.get(name);
            ensure!(sheet == stored, "{name} was stored as {stored:?} and read back as {found:?}");
        }
        Ok(())
    }

    /// Checks that a room matches the stored one. With `to_player`, any clear that it shows must be stored too.
    pub fn check_room(&self, room: &Room, to_player: bool) -> CheckResult {
        let cell = room.cell;
        let stored = self.rooms.get(&cell).ok_or_else(|| format!("room {cell} is in play, and not on disk"))?;
        let mut same = room.clone();
        same.cleared_by.clone_from(&stored.cleared_by);
        if to_player {
            // A message carries the template beside the room.
            same.template = stored.template;
        }
        ensure!(same == *stored, "room {cell} is not the one that is stored for its cell");
        if to_player { self.check_clear(cell, &room.cleared_by) } else { Ok(()) }
    }

    /// Checks that the first clear that a player is told of is on disk.
    pub fn check_clear(&self, cell: Cell, told: &[Name]) -> CheckResult {
        let stored = self.rooms.get(&cell).map_or(&[][..], |room| &room.cleared_by);
        ensure!(told.is_empty() || told == stored, "{cell} was told as cleared by {told:?}, stored as by {stored:?}");
        Ok(())
    }

    /// Checks that the database holds exactly the expected records.
    pub fn check_against(&self, database: &Database) -> CheckResult {
        let mut count = 0;
        for pair in database.scan() {
            let entry = Entry::read(CURRENT, &pair.map_err(|error| error.to_string())?);
            let entry = entry.map_err(|damage| damage.to_string())?;
            let is_known = match &entry {
                Entry::Room(room) => self.rooms.get(&room.cell) == Some(room),
                Entry::Hero(sheet) => self.heroes.get(&sheet.name) == Some(sheet),
                Entry::Saga(record) => self.sagas.get(&record.number) == Some(record),
                Entry::Charted(name, cell) => self.charted.contains(&(name.clone(), *cell)),
                Entry::Road(record) => self.roads.holds(record),
                _ => false,
            };
            ensure!(is_known, "the database holds a record that no commit stored: {entry:?}");
            count += 1;
        }
        let stored =
            self.rooms.len() + self.heroes.len() + self.sagas.len() + self.charted.len() + self.roads.record_count();
        ensure!(count == stored, "{stored} records were stored, and the database holds {count}");
        Ok(())
    }

    /// Checks a new room's exits against its sockets and its neighbours. It reads the tiles directly, so that it does
    /// not depend on the code that carves and repairs them.
    fn check_faces(&self, room: &Room) -> CheckResult {
        let cell = room.cell;
        let mut apertures = Vec::new();
        for way in Direction::ALL {
            let face = face(room, way);
            let is_open = room.sockets.contains(way);
            ensure!(face.is_some() == is_open, "the {way} face of {cell} is not carved as its socket says");
            apertures.extend(face);
            let Some(next) = cell.step(way).and_then(|next| self.rooms.get(&next)) else { continue };
            let matches = next.sockets.contains(way.opposite()) == is_open;
            ensure!(matches, "the sockets between {cell} and {} do not match", next.cell);
            let is_aligned = !way.is_vertical() || face == self::face(next, way.opposite());
            ensure!(is_aligned, "the stair between {cell} and {} is not on one tile", next.cell);
        }
        let mut reached: BTreeSet<Spot> = BTreeSet::new();
        let mut to_visit: Vec<Spot> = apertures.first().copied().into_iter().collect();
        while let Some(spot) = to_visit.pop() {
            if room.tiles.get(spot).is_safe() && reached.insert(spot) {
                to_visit.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(columns, rows)| spot.offset(columns, rows)));
            }
        }
        let is_joined = !apertures.is_empty() && apertures.iter().all(|spot| reached.contains(spot));
        ensure!(is_joined, "no safe walk joins the exits of {cell}");
        Ok(())
    }
}

/// Finds the door or stair that leads that way, from the tiles alone.
fn face(room: &Room, way: Direction) -> Option<Spot> {
    let (columns, rows) = (i16::from(Room::WIDTH / 2), i16::from(Room::HEIGHT / 2));
    let door = Spot::new(columns + way.heading().x as i16 * columns, rows + way.heading().y as i16 * rows);
    match way {
        Direction::Up => room.tiles.find(Tile::StairUp),
        Direction::Down => room.tiles.find(Tile::StairDown),
        _ => (room.tiles.get(door) == Tile::Door).then_some(door),
    }
}
