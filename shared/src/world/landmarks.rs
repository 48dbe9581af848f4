//! Where the things that a hero can use stand in a room: the Citadel's portal, the merchant, seals, gates and graves.

use glam::Vec2;

use super::{Room, RoomKind, Tile};

/// On the cross between the doors, which no pillar, torch or stair ever stands on, and out of the brazier's reach.
const FIRST_PORTAL: Vec2 = Vec2::new(0.0, -2.0);
const PORTAL_REACH: f32 = 0.85;
/// Far enough for a hero who walks through the arch and stops at the wall behind it.
const ARCH_REACH: f32 = 1.4;
/// Each landmark takes the free tile that is nearest to its place here.
const IDEAL_ARCH: Vec2 = Vec2::new(-3.1, -3.2);
const IDEAL_MERCHANT: Vec2 = Vec2::new(2.1, -2.2);
const IDEAL_SITES: [Vec2; 3] = [Vec2::new(-3.1, 2.1), Vec2::new(2.4, 2.1), Vec2::new(-3.1, -2.2)];
/// A landmark keeps this far from the lines between the doors and from stairs, so that their prompts never compete.
const CLEARANCE: f32 = 1.9;

impl Room {
    /// Where clients of 0.1.0 draw the Citadel's portal, in the room that has it. It still works from there.
    pub fn portal(&self) -> Option<Vec2> {
        (self.kind == RoomKind::Start).then_some(FIRST_PORTAL)
    }

    /// Where the portal's arch stands, in the room that has it: out of the way between the doors.
    pub fn portal_arch(&self) -> Option<Vec2> {
        self.portal().map(|first| self.free_tile_near(IDEAL_ARCH).unwrap_or(first))
    }

    /// Whether a hero at `position` stands in the portal's arch.
    pub fn is_at_portal_arch(&self, position: Vec2) -> bool {
        self.portal_arch().is_some_and(|arch| arch.distance(position) <= ARCH_REACH)
    }

    /// Whether a hero at `position` who interacts steps through the portal, by its arch or by its first place.
    pub fn is_at_portal(&self, position: Vec2) -> bool {
        self.portal().is_some_and(|first| first.distance(position) <= PORTAL_REACH) || self.is_at_portal_arch(position)
    }

    /// Where the merchant stands, in a room that has a brazier or is a merchant's own.
    pub fn merchant(&self) -> Option<Vec2> {
        let beside_brazier =
            |_| self.free_tile_near(IDEAL_MERCHANT).unwrap_or_else(|| self.footing(Vec2::new(2.0, 0.0)));
        if self.kind == RoomKind::Merchant { Some(Vec2::ZERO) } else { self.brazier().map(beside_brazier) }
    }

    /// A place in each of the room's corners but the merchant's, for the things of the shared game: north-west,
    /// south-west and south-east. They keep apart from each other and from the other landmarks.
    #[doc(hidden)]
    pub fn site_places(&self) -> [Vec2; 3] {
        let mut taken: Vec<Vec2> = self.merchant().into_iter().chain(self.portal_arch()).collect();
        // In the Hearth the north-west is the portal's, so that place is chosen last.
        let [south_west, south_east, north_west] = IDEAL_SITES.map(|ideal| {
            let place = self.free_tile_apart(ideal, &taken).unwrap_or_else(|| self.any_tile_apart(ideal, &taken));
            taken.push(place);
            place
        });
        [north_west, south_west, south_east]
    }

    /// The middle of the floor tile nearest to `ideal`, on its side of the room, that nothing else needs or hides.
    fn free_tile_near(&self, ideal: Vec2) -> Option<Vec2> {
        self.free_tile_apart(ideal, &[])
    }

    /// For a corner that has no free tile: the nearest floor anywhere that is not right beside a landmark.
    fn any_tile_apart(&self, ideal: Vec2, taken: &[Vec2]) -> Vec2 {
        let floor = self.tiles.iter().filter(|&(_, tile)| tile == Tile::Floor).map(|(spot, _)| self.tiles.centre(spot));
        let is_apart =
            |at: &Vec2| taken.iter().copied().chain(self.brazier()).all(|other| other.distance(*at) >= CLEARANCE);
        let nearest =
            floor.filter(is_apart).min_by(|a, b| a.distance_squared(ideal).total_cmp(&b.distance_squared(ideal)));
        nearest.unwrap_or_else(|| self.footing(ideal))
    }

    fn free_tile_apart(&self, ideal: Vec2, taken: &[Vec2]) -> Option<Vec2> {
        let tiles = &self.tiles;
        let stairs = [Tile::StairUp, Tile::StairDown].map(|stair| tiles.find(stair).map(|spot| tiles.centre(spot)));
        let has_floor = |spot| tiles.get(spot) == Tile::Floor && !self.torches.contains(&spot);
        let spots = tiles.iter().map(|(spot, _)| spot).filter(|&spot| has_floor(spot) && has_floor(spot.offset(0, 1)));
        let is_free = |at: &Vec2| {
            at.x * ideal.x > 0.0
                && at.abs().min_element() >= CLEARANCE
                && stairs.iter().flatten().chain(taken).all(|other| other.distance(*at) >= CLEARANCE)
        };
        let free = spots.map(|spot| tiles.centre(spot)).filter(is_free);
        free.min_by(|a, b| a.distance_squared(ideal).total_cmp(&b.distance_squared(ideal)))
    }
}
