//! The audit's own copy of what is on disk, which every commit and every restart is checked against.

use std::collections::{BTreeMap, BTreeSet};

use hollow_migrations::CURRENT;
use hollow_shared::{
    Name,
    progress::Sheet,
    saga::Record,
    world::{Cell, Direction, Room, Spot, Tile},
};

use super::{Verdict, promise};
use crate::{
    realm::{Batch, Found, Receipt},
    store::{Database, Entry},
};

#[derive(Debug, Default)]
pub(super) struct Archive {
    pub rooms: BTreeMap<Cell, Room>,
    pub heroes: BTreeMap<Name, Sheet>,
    pub sagas: BTreeMap<u64, Record>,
    charted: BTreeSet<(Name, Cell)>,
}

impl Archive {
    /// Takes in a batch that has landed, and checks the store's answer to it.
    pub fn commit(&mut self, batch: Batch, receipt: &Receipt) -> Verdict {
        for room in batch.rooms {
            self.check_shown(&room, false)?;
            let old = self.rooms.insert(room.cell, room.clone()).map(|old| old.cleared_by).unwrap_or_default();
            promise!(old.is_empty() || old == room.cleared_by, "the first clear of {} was overwritten", room.cell);
        }
        for record in batch.sagas {
            let number = record.number;
            promise!(self.sagas.insert(number, record).is_none(), "saga {number} ended twice");
        }
        self.heroes.extend(batch.heroes.into_iter().map(|sheet| (sheet.name.clone(), sheet)));
        self.charted.extend(batch.charted);

        if let Some(room) = receipt.mended.first() {
            return Err(format!("room {} needed repair, though nothing has damaged it", room.cell));
        }
        let given: Vec<Cell> = receipt.rooms.iter().map(|room| room.cell).collect();
        promise!(given == batch.wanted_rooms, "the store was asked for {:?} and gave {given:?}", batch.wanted_rooms);
        let mut new = 0;
        for room in &receipt.rooms {
            match self.rooms.get(&room.cell) {
                Some(stored) => promise!(stored == room, "cell {} has a second room, in place of its first", room.cell),
                None => {
                    self.check_faces(room)?;
                    self.rooms.insert(room.cell, room.clone());
                    new += 1;
                }
            }
        }
        promise!(receipt.created == new, "the store made {} rooms for {new} free cells", receipt.created);
        for ((_, name), (_, found)) in batch.wanted_heroes.iter().zip(&receipt.heroes) {
            let sheet = if let Found::Hero(sheet) = found { Some(&**sheet) } else { None };
            let stored = self.heroes.get(name);
            promise!(sheet == stored, "{name} was stored as {stored:?} and read back as {found:?}");
        }
        Ok(())
    }

    /// Checks that a room is the one on disk, and with `to_player` that so is any clear that it shows.
    pub fn check_shown(&self, room: &Room, to_player: bool) -> Verdict {
        let cell = room.cell;
        let stored = self.rooms.get(&cell).ok_or_else(|| format!("room {cell} is in play, and not on disk"))?;
        let mut same = room.clone();
        same.cleared_by.clone_from(&stored.cleared_by);
        promise!(same == *stored, "room {cell} is not the one that is stored for its cell");
        if to_player { self.check_clear(cell, &room.cleared_by) } else { Ok(()) }
    }

    /// Checks that the first clear that a player is told of is on disk.
    pub fn check_clear(&self, cell: Cell, told: &[Name]) -> Verdict {
        let stored = self.rooms.get(&cell).map_or(&[][..], |room| &room.cleared_by);
        promise!(told.is_empty() || told == stored, "{cell} was told as cleared by {told:?}, stored as by {stored:?}");
        Ok(())
    }

    /// Reads the whole database, which must hold this and no more.
    pub fn check_against(&self, database: &Database) -> Verdict {
        let mut count = 0;
        for pair in database.scan() {
            let entry = Entry::read(CURRENT, &pair.map_err(|error| error.to_string())?);
            let entry = entry.map_err(|damage| damage.to_string())?;
            let is_known = match &entry {
                Entry::Room(room) => self.rooms.get(&room.cell) == Some(room),
                Entry::Hero(sheet) => self.heroes.get(&sheet.name) == Some(sheet),
                Entry::Saga(record) => self.sagas.get(&record.number) == Some(record),
                Entry::Charted(name, cell) => self.charted.contains(&(name.clone(), *cell)),
                _ => false,
            };
            promise!(is_known, "the database holds a record that no commit stored: {entry:?}");
            count += 1;
        }
        let stored = self.rooms.len() + self.heroes.len() + self.sagas.len() + self.charted.len();
        promise!(count == stored, "{stored} records were stored, and the database holds {count}");
        Ok(())
    }

    /// Reads the tiles themselves, and not through the code that carves and mends them.
    fn check_faces(&self, room: &Room) -> Verdict {
        let cell = room.cell;
        let mut apertures = Vec::new();
        for way in Direction::ALL {
            let (face, is_open) = (face(room, way), room.sockets.contains(way));
            promise!(face.is_some() == is_open, "the {way} face of {cell} is not carved as its socket says");
            apertures.extend(face);
            let Some(next) = cell.step(way).and_then(|next| self.rooms.get(&next)) else { continue };
            let matches = next.sockets.contains(way.opposite()) == is_open;
            promise!(matches, "the sockets between {cell} and {} do not match", next.cell);
            let is_aligned = !way.is_vertical() || face == self::face(next, way.opposite());
            promise!(is_aligned, "the stair between {cell} and {} is not on one tile", next.cell);
        }
        let mut reached: BTreeSet<Spot> = BTreeSet::new();
        let mut due: Vec<Spot> = apertures.first().copied().into_iter().collect();
        while let Some(spot) = due.pop() {
            if room.tiles.get(spot).is_safe() && reached.insert(spot) {
                due.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(columns, rows)| spot.offset(columns, rows)));
            }
        }
        let is_joined = !apertures.is_empty() && apertures.iter().all(|spot| reached.contains(spot));
        promise!(is_joined, "no safe walk joins the exits of {cell}");
        Ok(())
    }
}

/// The door or stair that leads that way, whatever the sockets say.
fn face(room: &Room, way: Direction) -> Option<Spot> {
    let (columns, rows) = (i16::from(Room::WIDTH / 2), i16::from(Room::HEIGHT / 2));
    let door = Spot::new(columns + way.heading().x as i16 * columns, rows + way.heading().y as i16 * rows);
    match way {
        Direction::Up => room.tiles.find(Tile::StairUp),
        Direction::Down => room.tiles.find(Tile::StairDown),
        _ => (room.tiles.get(door) == Tile::Door).then_some(door),
    }
}
