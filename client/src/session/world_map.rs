//! What the player knows of the world beyond their room: the map, the party and the deepest runs.

use bevy::prelude::*;
use hollow_shared::{
    Atlas,
    world::{Cell, Direction},
};

use super::messages::NoticeReceived;
use crate::state::Step;

#[derive(Resource, Default, Deref, DerefMut)]
pub struct WorldMap {
    #[deref]
    atlas: Atlas,
    /// Changes whenever the map's rooms do.
    pub revision: u32,
}

impl WorldMap {
    /// The exit by which a member of the party has just left a room.
    pub fn party_exit(&self, cell: Cell) -> Option<Direction> {
        self.party().iter().find_map(|companion| companion.exit_from(cell))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<WorldMap>().add_systems(Update, listen.in_set(Step::CopyState));
}

fn listen(mut world_map: ResMut<WorldMap>, mut notices: MessageReader<NoticeReceived>) {
    for notice in notices.read() {
        world_map.revision += u32::from(world_map.atlas.receive(notice));
    }
}
