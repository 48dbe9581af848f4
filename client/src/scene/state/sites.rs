//! Which things of the shared game stand in the room, and where.

use bevy::prelude::*;
use hollow_shared::{content::Text, protocol::roads::Sites, roads::KnownRoads, world::RoomKind};

use super::SceneState;

/// A thing of the shared game that a hero can walk up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Keeper,
    /// The Hearth's stone, which shows the six roads.
    Stone,
    Seal,
    Gate,
    Grave,
}

impl Site {
    pub const ALL: [Site; 5] = [Site::Keeper, Site::Stone, Site::Seal, Site::Gate, Site::Grave];
}

impl SceneState {
    /// Where a site stands, if the room has it. A fight hides them all, so that they never hide the fight.
    pub fn site(&self, site: Site) -> Option<Vec2> {
        let is_at_ease = !self.status.fighting && !self.status.is_fallen() && self.citadel.is_none();
        let sites = self.sites.as_ref().filter(|sites| is_at_ease && sites.challenge.is_none())?;
        let [north_west, south_west, south_east] = self.site_places;
        let is_hearth = self.room.kind == RoomKind::Start;
        match site {
            Site::Keeper => is_hearth.then_some(south_west),
            Site::Stone => is_hearth.then_some(south_east),
            Site::Seal => sites.seal.as_ref().map(|_| north_west),
            Site::Gate => sites.gate.as_ref().map(|_| south_east),
            Site::Grave => sites.grave.as_ref().map(|_| south_west),
        }
    }

    /// The name of the boss, if it is not the room's own, as a challenge's is not.
    pub fn challenger(&self) -> Option<&'static Text> {
        let row = self.enemy_row(self.boss()?)?;
        row.name.as_ref().filter(|_| row.key != self.content.enemy(self.content.biome(self.room.biome).boss).key)
    }

    /// Whether the room has a seal or an echo that the hero has something to win from.
    pub fn has_open_seal(&self) -> bool {
        self.sites.iter().filter_map(|sites| sites.seal.as_ref()).any(|seal| !seal.is_rewarded)
    }

    /// Takes the room's sites from what the server has told.
    pub(in crate::scene) fn copy_sites(&mut self, roads: &KnownRoads) {
        let sites: Option<&Sites> = roads.sites().filter(|sites| sites.cell == self.room.cell);
        if self.sites.as_ref() != sites {
            self.sites = sites.cloned();
        }
    }
}
