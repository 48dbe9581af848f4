//! Makes the room for a free cell.

use noise::{NoiseFn, Perlin};

use super::{
    Biome, Cell, Direction, Room, RoomKind, Spot, Tile,
    edge::{Edge, STAIR_SPOTS},
    layout::Layout,
    region,
};
use crate::{Seed, content::Content};

/// Places in the west half for a side pillar and two corner pillars. None touches a wall or the cross between the
/// doors, and pillars keep a tile apart, so they can never cut a walk.
const PILLAR_SPOTS: [&[(i16, i16)]; 3] = [
    &[(2, 4), (2, 6), (4, 4), (4, 6)],
    &[(2, 2), (3, 2), (4, 2), (2, 3), (3, 3), (4, 3)],
    &[(2, 8), (3, 8), (4, 8), (2, 7), (3, 7), (4, 7)],
];
/// Places in the west half for a north and a south torch, clear of every stair and pillar.
const TORCH_SPOTS: [&[(i16, i16)]; 2] = [&[(3, 1), (5, 1), (1, 4)], &[(3, 9), (5, 9), (1, 6)]];
/// Noise units a tile. Not a whole number, because Perlin noise is zero at whole coordinates.
const GRAIN: f64 = 0.613;
const NOISE_PERIOD: f64 = 256.0;

/// The room generator of one world.
#[derive(Clone, Debug)]
pub struct Generator {
    seed: Seed,
    noise: Perlin,
    /// None if it uses no templates.
    content: Option<Content>,
}

impl Generator {
    /// The generator for a world seed.
    pub fn new(seed: Seed) -> Generator {
        Generator::with_content(seed, Content::default())
    }

    /// The generator of a world with its own content.
    #[doc(hidden)]
    pub fn with_content(seed: Seed, content: Content) -> Generator {
        Generator { seed, noise: Perlin::new(seed.mix(0).0 as u32), content: Some(content) }
    }

    /// A generator whose rooms a world of format 3 can store: plain fights among six pillars.
    #[doc(hidden)]
    pub fn without_templates(seed: Seed) -> Generator {
        Generator { content: None, ..Generator::new(seed) }
    }

    /// Whether a new world would have a passage from `cell` that way.
    pub fn is_open(&self, cell: Cell, direction: Direction) -> bool {
        Edge::new(cell, direction).is_some_and(|edge| edge.is_open(self.seed))
    }

    /// The room for `cell`. `neighbours` holds the stored room in each of [`Direction::ALL`]. The room matches their
    /// sockets and stairs, so it fits even if an older generator made them.
    pub fn room(&self, cell: Cell, neighbours: &[Option<Room>; 6]) -> Room {
        let mut room = Room { biome: region::biome(self.seed, &self.noise, cell), ..Room::bare(cell) };
        let layout = self.draw_kind_and_layout(&mut room);
        if layout.is_none() {
            self.place_pillars_and_torches(&mut room);
        }
        self.carve_exits(&mut room, neighbours);
        if let Some((layout, content)) = layout.zip(self.content) {
            layout.fit(&mut room, self.seed, content);
        }
        room
    }

    /// The ember halls have no templates. Elsewhere, a kind that has none gives way to a plain fight.
    fn draw_kind_and_layout(&self, room: &mut Room) -> Option<Layout> {
        let content = self.content.filter(|_| room.biome != Biome::Ember)?;
        room.kind = region::kind(self.seed, room.cell, &content.rules);
        Layout::draw(room, self.seed, content).or_else(|| {
            room.kind = RoomKind::at(room.cell.depth());
            Layout::draw(room, self.seed, content)
        })
    }

    fn carve_exits(&self, room: &mut Room, neighbours: &[Option<Room>; 6]) {
        // A stored neighbour's stair cannot move, so it has the first choice of tile.
        let mut ways = Direction::ALL;
        ways.sort_by_key(|&way| neighbours[way as usize].is_none());
        for direction in ways {
            let neighbour = &neighbours[direction as usize];
            let Some(edge) = Edge::new(room.cell, direction) else { continue };
            let back = direction.opposite();
            if !neighbour.as_ref().map_or_else(|| edge.is_open(self.seed), |stored| stored.sockets.contains(back)) {
                continue;
            }
            let spot = Room::door_spot(direction).or_else(|| {
                let adopted = neighbour.as_ref().and_then(|stored| stored.aperture(back));
                let candidates =
                    adopted.into_iter().chain([edge.stair(self.seed)]).chain(STAIR_SPOTS.into_iter().flatten());
                candidates.into_iter().find(|&spot| matches!(room.tiles.get(spot), Tile::Floor | Tile::Pillar))
            });
            if let Some(spot) = spot {
                room.carve(direction, spot);
            }
        }
    }

    /// Sets six pillars and four torches where the noise is highest: the west half, then its mirror image or half turn.
    fn place_pillars_and_torches(&self, room: &mut Room) {
        let seed = self.seed.at(room.cell);
        // Each cell samples its own patch, since the noise repeats long before the world does.
        let [x, y, z] = [1, 2, 3].map(|axis| seed.mix(axis).fraction() * NOISE_PERIOD);
        let height =
            |spot: Spot| self.noise.get([x + f64::from(spot.column) * GRAIN, y, z + f64::from(spot.row) * GRAIN]);
        let highest = |spots: &[(i16, i16)], taken: &[Spot]| {
            let spots = spots.iter().map(|&(column, row)| Spot::new(column, row));
            let apart = spots.filter(|spot| taken.iter().all(|other| other.chebyshev_distance(*spot) > 1));
            apart.map(|spot| (height(spot), spot)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
        };
        let half_turn = height(Spot::new(0, 0)) > 0.0;
        let pair = |spot: Spot| {
            let row = if half_turn { i16::from(Room::HEIGHT) - 1 - spot.row } else { spot.row };
            [spot, Spot::new(i16::from(Room::WIDTH) - 1 - spot.column, row)]
        };

        let mut pillars = Vec::new();
        for spots in PILLAR_SPOTS {
            pillars.extend(highest(spots, &pillars));
        }
        for spot in pillars.into_iter().flat_map(pair) {
            room.tiles.set(spot, Tile::Pillar);
        }
        room.torches = TORCH_SPOTS.into_iter().filter_map(|spots| highest(spots, &[])).flat_map(pair).collect();
    }
}
