//! Brings the rooms in memory up to date with the store's repairs.
//!
//! The store validates a room and its six passages whenever the realm asks for it, which is as soon as a hero stands
//! next door. So most repairs are over before anyone sees the room. One can spread to a room that heroes are in.

use hollow_shared::{protocol::Notice, world::Room};

use super::Realm;

impl Realm {
    /// Takes a room's mended geometry, which is on disk. A clear since the batch went out is newer, and stays.
    pub(super) fn mended(&mut self, mut room: Room) {
        let (cell, exits) = (room.cell, room.sockets);
        let Some(site) = self.sites.get_mut(&cell) else { return };
        room.cleared_by = std::mem::take(&mut site.room.cleared_by);
        site.room = room.clone();
        let Some(stage) = self.stages.get_mut(&cell) else { return };
        stage.mend(&room);
        self.tell_room(cell, &Notice::Mended(Box::new(room)));
        for next in exits.iter().filter_map(|way| cell.step(way)) {
            self.fetch(next);
        }
    }
}
