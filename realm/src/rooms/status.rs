//! Builds a hero's status, which includes what they may know of the neighbouring rooms.

use hollow_shared::{
    combat::{Arena, Hero},
    protocol::{ExitPreview, Status},
    world::Room,
};

use super::Rooms;
use crate::storage::PendingWrites;

/// What a status depends on outside the hero's own room.
#[derive(Clone, Copy)]
pub(crate) struct StatusContext<'a> {
    pub rooms: &'a Rooms,
    pub writes: &'a PendingWrites,
    pub peaceful: bool,
}

impl StatusContext<'_> {
    /// A neighbour counts as cleared only when that is on disk, so nobody waits for a fight in another room.
    pub fn status(self, hero: &Hero, arena: &Arena, room: &Room) -> Status {
        let mut status = Status::of(hero, arena);
        let sheet = hero.sheet();
        for way in room.sockets.iter() {
            let loaded = sheet.cell.step(way).and_then(|cell| self.rooms.loaded(cell));
            let neighbour =
                loaded.filter(|loaded| self.writes.is_durable(loaded.first_clear)).map(|loaded| &loaded.room);
            if neighbour.is_some_and(Room::is_cleared) {
                status.explored.insert(way);
            }
            if !self.peaceful && neighbour.is_none_or(|room| sheet.owes(room)) {
                status.dangerous.insert(way);
            }
        }
        status
    }

    /// What lies beyond each exit of a room whose neighbour is loaded.
    pub fn exit_previews(self, room: &Room) -> Vec<ExitPreview> {
        let preview = |way| {
            let cell = room.cell.step(way)?;
            let heroes = self.rooms.active(cell.into()).map_or(&[][..], |active| active.arena().heroes());
            let first = heroes.first().map(|hero| hero.sheet().name.clone());
            Some(ExitPreview::new(way, self.rooms.room(cell)?, heroes.len() as u32, first))
        };
        room.sockets.iter().filter_map(preview).collect()
    }
}
