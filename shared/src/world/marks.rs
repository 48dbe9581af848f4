//! Where a room's spawns, traps, shrine, plates and cracked wall are. They are not stored, but found from its template.

use glam::Vec2;

use super::{Room, RoomKind, Spot, Tile, layout::Layout};
use crate::{
    Seed,
    content::{Content, Mark},
};

/// How far a trap that no template has placed keeps from where heroes arrive, and from other traps.
const TRAP_CLEARANCE: f32 = 2.2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub spawns: Vec<Vec2>,
    /// Each with the number of its row.
    pub traps: Vec<(Vec2, u8)>,
    pub shrine: Option<Vec2>,
    pub plates: Vec<Vec2>,
    pub cracked_wall: Option<Vec2>,
}

impl Marks {
    /// A room with no template has traps drawn from its cell, or its shrine in the middle.
    pub fn of(room: &Room, content: Content) -> Marks {
        let mut marks = match Layout::of(room, content) {
            Some(layout) => Marks::of_layout(room, layout, content),
            None => Marks { traps: scattered_traps(room, content), ..Marks::default() },
        };
        let has_shrine = !room.kind.is_fight() && !matches!(room.kind, RoomKind::Start | RoomKind::Merchant);
        marks.shrine = has_shrine.then(|| marks.shrine.unwrap_or_else(|| room.tiles.nearest_floor(Vec2::ZERO)));
        marks
    }

    /// A mark whose tile a stair or a repair has changed is left out.
    fn of_layout(room: &Room, layout: Layout, content: Content) -> Marks {
        let find = |wanted: Mark, tile: Tile| {
            let found = layout.marks().filter(move |&(spot, mark)| mark == wanted && room.tiles.get(spot) == tile);
            found.map(|(spot, _)| room.tiles.centre(spot))
        };
        let own_traps = &layout.template.traps;
        let traps = if own_traps.is_empty() { &content.biome(room.biome).traps } else { own_traps };
        Marks {
            spawns: find(Mark::Spawn, Tile::Floor).collect(),
            traps: find(Mark::Trap, Tile::Floor).zip(traps.iter().copied().cycle()).collect(),
            shrine: find(Mark::Shrine, Tile::Floor).next(),
            plates: find(Mark::Plate, Tile::Floor).collect(),
            cracked_wall: find(Mark::CrackedWall, Tile::Wall).next(),
        }
    }
}

fn scattered_traps(room: &Room, content: Content) -> Vec<(Vec2, u8)> {
    if !room.kind.is_fight() || room.kind == RoomKind::Boss {
        return Vec::new();
    }
    let seed = Seed(0).at(room.cell);
    let is_free = |&(spot, tile): &(Spot, Tile)| tile == Tile::Floor && !room.torches.contains(&spot);
    let mut spots: Vec<Spot> = room.tiles.iter().filter(is_free).map(|(spot, _)| spot).collect();
    spots.sort_by_cached_key(|spot| seed.mix(spot.column as u64).mix(spot.row as u64).0);
    let mut taken: Vec<Vec2> = room.sockets.iter().map(|way| room.arrival(way)).collect();
    let places = spots.into_iter().map(|spot| room.tiles.centre(spot)).filter(|&at| {
        let is_clear = taken.iter().all(|other| other.distance(at) >= TRAP_CLEARANCE);
        taken.extend(is_clear.then_some(at));
        is_clear
    });
    let kinds = content.biome(room.biome).traps.iter().copied().cycle().skip(seed.0 as usize % 4);
    places.zip(kinds).take(content.rules.traps.count).collect()
}
