//! Builds a hero's status, which includes what they may know of the neighbouring rooms.

use hollow_shared::{
    combat::{Arena, Hero},
    protocol::{ExitPreview, Status},
    world::{Room, Sockets},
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
    pub fn status(self, hero: &Hero, arena: &Arena, room: &Room) -> Status {
        let mut status = Status::of(hero, arena);
        (status.explored, status.dangerous) = self.explored_and_dangerous(hero, room);
        status
    }

    /// Whether a status still says the right things of the neighbouring rooms.
    pub fn has_current_exits(self, status: &Status, hero: &Hero, room: &Room) -> bool {
        (status.explored, status.dangerous) == self.explored_and_dangerous(hero, room)
    }

    /// A neighbour counts as cleared only when that is on disk, so nobody waits for a fight in another room.
    fn explored_and_dangerous(self, hero: &Hero, room: &Room) -> (Sockets, Sockets) {
        let mut explored = Sockets::default();
        let mut dangerous = Sockets::default();
        let sheet = hero.sheet();
        for way in room.sockets.iter() {
            let loaded = sheet.cell.step(way).and_then(|cell| self.rooms.loaded(cell));
            let neighbour =
                loaded.filter(|loaded| self.writes.is_durable(loaded.first_clear)).map(|loaded| &loaded.room);
            if neighbour.is_some_and(Room::is_cleared) {
                explored.insert(way);
            }
            if !self.peaceful && neighbour.is_none_or(|room| sheet.owes(room)) {
                dangerous.insert(way);
            }
        }
        (explored, dangerous)
    }

    /// What lies beyond each exit of a room whose neighbour is loaded.
    pub fn exit_previews(self, room: &Room) -> impl Iterator<Item = ExitPreview> {
        let preview = move |way| {
            let cell = room.cell.step(way)?;
            let heroes = self.rooms.active(cell.into()).map_or(&[][..], |active| active.arena().heroes());
            let first = heroes.first().map(|hero| hero.sheet().name.clone());
            Some(ExitPreview::new(way, self.rooms.room(cell)?, heroes.len() as u32, first))
        };
        room.sockets.iter().filter_map(preview)
    }
}
