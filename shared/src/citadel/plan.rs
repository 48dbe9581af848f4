//! The plan of a floor: halls joined by L-shaped corridors, and what stands in them.

use glam::Vec2;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{FLOORS, HallKind, PropKind, Theme};
use crate::{
    Seed,
    world::{Cell, Room, RoomKind, Spot, Tile, Tiles},
};

const WIDTH: u8 = 31;
const HEIGHT: u8 = 23;
const HALLS: usize = 6;
/// The fewest wall tiles between any two halls.
const GAP: i16 = 2;
/// Extra corridors beyond the fewest that join every hall, so that the floor has loops.
const LOOPS: usize = 2;

/// A rectangular room of a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hall {
    /// What it is.
    pub kind: HallKind,
    /// Its middle tile, which is never blocked.
    pub middle: Spot,
    /// The columns and the rows of floor to each side of the middle.
    pub reach: [i16; 2],
}

impl Hall {
    /// Whether a tile is part of it.
    pub fn contains(&self, spot: Spot) -> bool {
        spot.column.abs_diff(self.middle.column) <= self.reach[0].unsigned_abs()
            && spot.row.abs_diff(self.middle.row) <= self.reach[1].unsigned_abs()
    }

    fn is_too_near(&self, other: &Hall) -> bool {
        (self.middle.column - other.middle.column).abs() <= self.reach[0] + other.reach[0] + GAP
            && (self.middle.row - other.middle.row).abs() <= self.reach[1] + other.reach[1] + GAP
    }

    fn distance(&self, other: &Hall) -> i16 {
        (self.middle.column - other.middle.column).abs() + (self.middle.row - other.middle.row).abs()
    }

    fn anywhere(kind: HallKind, reach: [i16; 2], rng: &mut ChaCha8Rng) -> Hall {
        let mut along = |size: u8, reach: i16| rng.random_range(1 + reach..i16::from(size) - 1 - reach);
        Hall { kind, middle: Spot::new(along(WIDTH, reach[0]), along(HEIGHT, reach[1])), reach }
    }
}

/// One floor as it is drawn. Its stair down is straight above the next floor's stair up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// Which floor it is, from 0 at the gate down to 4.
    pub floor: u8,
    /// Its look.
    pub theme: Theme,
    /// How many times its tiles have changed.
    pub revision: u32,
    /// Its tiles.
    pub tiles: Tiles,
    /// Its rooms: the landing first, and the stair or the throne last.
    pub halls: Vec<Hall>,
    /// What stands in them.
    pub props: Vec<(PropKind, Spot)>,
    /// Its torches, which block nobody.
    pub torches: Vec<Spot>,
}

impl Plan {
    /// The floor as a [`Room`], to send to a guest who enters it. Its cell is the Hearth's.
    pub fn room(&self) -> Room {
        let mut room = Room::bare(Cell::ORIGIN);
        room.kind = RoomKind::Combat;
        room.tiles = self.tiles.clone();
        room.torches = self.torches.clone();
        room
    }

    /// The floors of one dungeon, each with a theme of its own.
    pub(crate) fn dungeon(seed: Seed) -> Vec<Plan> {
        let mut rng = seed.rng();
        let mut themes: [Theme; FLOORS] = [Theme::Crypt, Theme::Ossuary, Theme::Webs, Theme::Flesh, Theme::Inferno];
        themes[..FLOORS - 1].shuffle(&mut rng);
        let mut landing = Hall::anywhere(HallKind::Landing, [2, 2], &mut rng).middle;
        let floors = (0..).zip(themes).map(|(floor, theme)| {
            let plan = Plan::generate(floor, theme, landing, &mut rng);
            landing = plan.goal().middle;
            plan
        });
        floors.collect()
    }

    pub(crate) fn landing(&self) -> Vec2 {
        self.tiles.centre(self.halls[0].middle)
    }

    /// The hall of the stair down, or of the throne.
    pub(crate) fn goal(&self) -> Hall {
        self.halls[self.halls.len() - 1]
    }

    pub(crate) fn is_corridor(&self, spot: Spot) -> bool {
        !self.halls.iter().any(|hall| hall.contains(spot))
    }

    /// Places a solid prop on a floor tile. Returns false, and changes nothing, if that would disconnect the floor.
    pub(crate) fn block(&mut self, kind: PropKind, spot: Spot) -> bool {
        if self.tiles.get(spot) != Tile::Floor || self.halls.iter().any(|hall| hall.middle == spot) {
            return false;
        }
        self.tiles.set(spot, Tile::Pillar);
        let connected = self.is_connected();
        if connected {
            self.props.push((kind, spot))
        } else {
            self.tiles.set(spot, Tile::Floor)
        }
        connected
    }

    fn is_connected(&self) -> bool {
        let mut unreached = self.tiles.clone();
        let mut edge = vec![self.halls[0].middle];
        while let Some(spot) = edge.pop() {
            if unreached.get(spot).is_safe() {
                unreached.set(spot, Tile::Wall);
                edge.extend([spot.offset(1, 0), spot.offset(-1, 0), spot.offset(0, 1), spot.offset(0, -1)]);
            }
        }
        !unreached.iter().any(|(_, tile)| tile.is_safe())
    }

    fn generate(floor: u8, theme: Theme, landing: Spot, rng: &mut ChaCha8Rng) -> Plan {
        let halls = loop {
            if let Some(halls) = lay_out(theme, landing, rng) {
                break halls;
            }
        };
        let mut tiles = Tiles::walled(WIDTH, HEIGHT);
        for (spot, _) in tiles.clone().iter().filter(|&(spot, _)| !halls.iter().any(|hall| hall.contains(spot))) {
            tiles.set(spot, Tile::Wall);
        }
        for (from, to) in corridors(&halls, rng) {
            let (from, to) = (halls[from].middle, halls[to].middle);
            let (from, to) = if rng.random_bool(0.5) { (from, to) } else { (to, from) };
            for column in from.column.min(to.column)..=from.column.max(to.column) {
                tiles.set(Spot::new(column, from.row), Tile::Floor);
            }
            for row in from.row.min(to.row)..=from.row.max(to.row) {
                tiles.set(Spot::new(to.column, row), Tile::Floor);
            }
        }
        let mut plan = Plan { floor, theme, revision: 0, tiles, halls, props: Vec::new(), torches: Vec::new() };
        for hall in plan.halls.clone() {
            plan.place_props(hall);
        }
        plan
    }

    fn place_props(&mut self, hall: Hall) {
        let ([columns, rows], at) = (hall.reach, |columns, rows| hall.middle.offset(columns, rows));
        let corners =
            |columns: i16, rows: i16| [(-1, -1), (1, 1), (1, -1), (-1, 1)].map(|(x, z)| at(x * columns, z * rows));
        let mut stand =
            |kind, spots: &[Spot], max| spots.iter().filter(|&&spot| self.block(kind, spot)).take(max).count();
        match hall.kind {
            HallKind::Fountain => _ = stand(PropKind::Fountain, &[at(0, -1), at(1, -1), at(-1, 1)], 1),
            HallKind::Treasury => _ = stand(PropKind::Hoard, &corners(1, 1), 2),
            HallKind::Sarcophagi => _ = stand(PropKind::Sarcophagus, &corners(columns - 1, rows - 1), 4),
            HallKind::Lair => {
                stand(PropKind::Cocoon, &corners(columns - 1, rows - 1), 3);
                self.props.extend(
                    [at(0, -rows), at(0, rows), at(-columns, 0), at(columns, 0)].map(|spot| (PropKind::Web, spot)),
                );
            }
            HallKind::Throne => {
                stand(PropKind::Throne, &[at(0, 1 - rows)], 1);
                corners(columns - 1, rows - 2).into_iter().for_each(|spot| self.tiles.set(spot, Tile::Pillar));
            }
            HallKind::Landing => self.tiles.set(hall.middle, Tile::StairUp),
            HallKind::Stair => self.tiles.set(hall.middle, Tile::StairDown),
            _ => {}
        }
        self.torches.extend(&corners(columns, rows)[..2]);
    }
}

/// Places the halls at random. Returns `None` if they do not all fit.
fn lay_out(theme: Theme, landing: Spot, rng: &mut ChaCha8Rng) -> Option<Vec<Hall>> {
    const THEMED: [HallKind; 4] = [HallKind::Fountain, HallKind::Sarcophagi, HallKind::Lair, HallKind::Heart];
    let landing = Hall { kind: HallKind::Landing, middle: landing, reach: [2, 2] };
    let (kind, reach) = if theme == Theme::Inferno { (HallKind::Throne, [4, 4]) } else { (HallKind::Stair, [3, 3]) };
    let goals = (0..8).map(|_| Hall::anywhere(kind, reach, rng)).filter(|goal| !goal.is_too_near(&landing));
    let mut halls = vec![landing, goals.max_by_key(|goal| goal.distance(&landing))?];
    let own = THEMED.get(theme as usize).copied().unwrap_or(HallKind::Fountain);
    let other = *THEMED.map(|kind| if kind == own { HallKind::Barracks } else { kind }).choose(rng)?;
    let kinds: [HallKind; HALLS - 2] = [own, other, HallKind::Treasury, HallKind::Barracks];
    for kind in kinds {
        let min = if kind == own { 3 } else { 2 };
        let mut tries =
            (0..60).map(|_| Hall::anywhere(kind, [rng.random_range(min..=3), rng.random_range(2..=3)], rng));
        let hall = tries.find(|hall| !halls.iter().any(|placed| placed.is_too_near(hall)))?;
        halls.insert(halls.len() - 1, hall);
    }
    Some(halls)
}

/// The pairs of halls that corridors join: a minimum spanning tree, plus some loops.
fn corridors(halls: &[Hall], rng: &mut ChaCha8Rng) -> Vec<(usize, usize)> {
    let mut pairs: Vec<_> = (0..halls.len()).flat_map(|to| (0..to).map(move |from| (from, to))).collect();
    pairs.sort_by_key(|&(from, to)| halls[from].distance(&halls[to]));
    let mut joined = vec![0];
    let mut corridors = Vec::new();
    while let Some(index) = pairs.iter().position(|(from, to)| joined.contains(from) != joined.contains(to)) {
        let (from, to) = pairs.remove(index);
        joined.extend([from, to]);
        corridors.push((from, to));
    }
    pairs.truncate(2 * LOOPS);
    pairs.shuffle(rng);
    corridors.extend(&pairs[..LOOPS]);
    corridors
}
