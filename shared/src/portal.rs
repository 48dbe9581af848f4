//! The way from the start chamber into the Citadel.

use glam::Vec2;

use crate::world::{Room, RoomKind};

/// On the cross between the doors, which no pillar, torch or stair ever stands on, and out of the brazier's reach.
const PLACE: Vec2 = Vec2::new(0.0, -2.0);
const REACH: f32 = 0.85;

impl Room {
    /// Where the Citadel's portal is, in the room that has it.
    pub fn portal(&self) -> Option<Vec2> {
        (self.kind == RoomKind::Start).then_some(PLACE)
    }

    /// Whether a hero at `position` who interacts steps through the portal.
    pub fn is_at_portal(&self, position: Vec2) -> bool {
        self.portal().is_some_and(|portal| portal.distance(position) <= REACH)
    }
}
