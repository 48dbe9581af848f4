//! What the player knows of the world beyond their room: the map, the party and the deepest runs.

use bevy::prelude::*;
use hollow_shared::{
    Atlas,
    world::{Cell, Direction},
};

use crate::{app::Step, link::Heard};

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Chart {
    #[deref]
    atlas: Atlas,
    /// Changes whenever the map's rooms do.
    pub revision: u32,
}

impl Chart {
    /// The exit by which a member of the party has just left a room.
    pub fn party_exit(&self, cell: Cell) -> Option<Direction> {
        self.party().iter().find_map(|companion| companion.exit_from(cell))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Chart>().add_systems(Update, listen.in_set(Step::Stage));
}

fn listen(mut chart: ResMut<Chart>, mut heard: MessageReader<Heard>) {
    for notice in heard.read() {
        chart.revision += u32::from(chart.atlas.receive(notice));
    }
}
