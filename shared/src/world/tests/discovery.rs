//! Properties of the world over many seeds and orders of discovery.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use pathfinding::prelude::bfs_reach;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rand::seq::SliceRandom;

use crate::{
    Seed,
    world::{Cell, Direction, Generator, Room, RoomKind, Spot, Tile},
};

type World = BTreeMap<Cell, Room>;

/// Every cell within `reach` steps of `middle`.
pub(super) fn ball(middle: [i32; 3], reach: i32) -> Vec<Cell> {
    let span = move || -reach..=reach;
    let offsets = span().flat_map(|x| span().flat_map(move |y| span().map(move |z| [x, y, z])));
    let near = offsets.filter(|offset| offset.iter().map(|part| part.abs()).sum::<i32>() <= reach);
    near.filter_map(|offset| std::array::from_fn(|axis| middle[axis] + offset[axis]).try_into().ok()).collect()
}

fn discover(world: &mut World, generator: &Generator, cell: Cell) {
    let neighbours = Direction::ALL.map(|way| world.get(&cell.step(way)?).cloned());
    world.insert(cell, generator.room(cell, &neighbours));
}

fn discovered(seed: u64, mut cells: Vec<Cell>, order: u64) -> World {
    cells.shuffle(&mut Seed(order).rng());
    let mut world = World::new();
    let generator = Generator::new(Seed(seed));
    cells.into_iter().for_each(|cell| discover(&mut world, &generator, cell));
    world
}

fn assert_joined(world: &World) {
    for (room, way) in world.values().flat_map(|room| Direction::ALL.map(|way| (room, way))) {
        let Some(next) = room.cell.step(way).and_then(|cell| world.get(&cell)) else { continue };
        assert_eq!(room.sockets.contains(way), next.sockets.contains(way.opposite()), "{} {way}", room.cell);
        if way.is_vertical() {
            assert_eq!(room.aperture(way), next.aperture(way.opposite()), "the stair of {} {way}", room.cell);
        }
    }
}

pub(super) fn assert_sound(room: &Room) {
    let tiles = &room.tiles;
    let plan = format!("{}\n{}", room.cell, room.tiles.rows().join("\n"));
    let apertures: BTreeSet<Spot> = room.sockets.iter().map(|way| room.aperture(way).expect(&plan)).collect();
    let carved = tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Door | Tile::StairUp | Tile::StairDown));
    assert_eq!(carved.map(|(spot, _)| spot).collect::<BTreeSet<_>>(), apertures, "{plan}");
    assert_eq!((tiles.width(), tiles.height(), apertures.len()), (13, 11, room.sockets.iter().count()), "{plan}");

    for (spot, tile) in tiles.iter() {
        let on_ring = spot.column % 12 == 0 || spot.row % 10 == 0;
        // Only a template has walls inside the ring.
        let is_inner_wall = tile == Tile::Wall && !on_ring && room.template.is_some();
        assert_eq!(matches!(tile, Tile::Wall | Tile::Door) && !is_inner_wall, on_ring, "{plan}");
    }
    if room.template.is_none() {
        assert_eq!(tiles.iter().filter(|&(_, tile)| tile == Tile::Pillar).count(), 6, "{plan}");
    }
    let torches: BTreeSet<_> = room.torches.iter().filter(|&&spot| tiles.get(spot) == Tile::Floor).collect();
    assert_eq!((torches.len(), room.torches.len()), (4, 4), "{plan}");

    // One safe walk joins every safe tile, and so every pair of sockets and all that a fight may set down.
    let beside = |spot: &Spot| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(columns, rows)| spot.offset(columns, rows));
    let safe = |spot: &Spot| beside(spot).into_iter().filter(|&next| tiles.get(next).is_safe());
    let walked = bfs_reach(*apertures.first().expect(&plan), safe).count();
    assert_eq!(walked, tiles.iter().filter(|(_, tile)| tile.is_safe()).count(), "{plan}");

    for way in room.sockets.iter() {
        let arrival = room.arrival(way);
        let rim = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|side| tiles.under(arrival + side * 0.3));
        assert!(rim.iter().all(|&tile| tile.is_safe() && tile != Tile::Door), "{way} of {plan}");
        assert!(tiles.centre(room.aperture(way).unwrap()).distance(arrival) < 2.0, "{way} of {plan}");
    }
}

fn anywhere() -> impl Strategy<Value = [i32; 3]> {
    prop::array::uniform3(prop_oneof![-4..=4, -999_999_000..=999_999_000])
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sockets_match_and_stairs_align_whatever_the_order(seed: u64, middle in anywhere(), orders: [u64; 2]) {
        let world = discovered(seed, ball(middle, 3), orders[0]);
        assert_joined(&world);
        prop_assert!(world == discovered(seed, ball(middle, 3), orders[1]));

        let generator = Generator::new(Seed(seed));
        prop_assert!(world.values().all(|room| *room == generator.room(room.cell, &Default::default())));
    }

    #[test]
    fn every_room_is_enclosed_furnished_and_walkable(seed: u64, middle in anywhere(), order: u64) {
        discovered(seed, ball(middle, 3), order).values().for_each(assert_sound);
    }

    #[test]
    fn every_room_is_reachable_from_the_hearth(seed: u64, order: u64) {
        let world = discovered(seed, ball([0; 3], 5), order);
        let onward = |cell: &Cell| {
            let cell = *cell;
            world[&cell].sockets.iter().filter_map(move |way| cell.step(way)).filter(|next| world.contains_key(next))
        };
        prop_assert_eq!(bfs_reach(Cell::ORIGIN, onward).count(), world.len());
    }

    #[test]
    fn every_room_has_a_way_inward_and_a_way_outward(seed: u64, middle in anywhere()) {
        for room in discovered(seed, ball(middle, 2), 0).values() {
            let depths: Vec<_> = room.sockets.iter().map(|way| room.cell.step(way).unwrap().depth()).collect();
            prop_assert!(depths.iter().any(|&depth| depth > room.cell.depth()));
            prop_assert!(depths.iter().any(|&depth| depth < room.cell.depth()) || room.cell == Cell::ORIGIN);
        }
    }

    #[test]
    fn six_axes_are_open_and_every_third_room_is_a_boss_room(seed: u64) {
        let generator = Generator::new(Seed(seed));
        for way in Direction::ALL {
            let mut cell = Cell::ORIGIN;
            for depth in 0..13 {
                let room = generator.room(cell, &Default::default());
                let kind = match depth {
                    0 => RoomKind::Start,
                    3 | 6 | 9 | 12 => RoomKind::Boss,
                    _ => RoomKind::Combat,
                };
                let is_special = depth > 3 && RoomKind::all().skip(3).any(|kind| kind == room.kind);
                let plain = if is_special { RoomKind::Combat } else { room.kind };
                prop_assert_eq!((plain, room.sockets.contains(way)), (kind, true));
                cell = cell.step(way).unwrap();
            }
        }
    }

    #[test]
    fn later_generator_fits_the_rooms_of_an_earlier_one(seeds: [u64; 2], middle in anywhere(), order: u64) {
        let mut cells = ball(middle, 3);
        cells.shuffle(&mut Seed(order).rng());
        let later = cells.split_off(cells.len() / 2);
    let mut world = discovered(seeds[0], cells, order);
    let generator = Generator::new(Seed(seeds[1]));
        later.into_iter().for_each(|cell| discover(&mut world, &generator, cell));
        assert_joined(&world);
    }
}

#[test]
fn stored_stair_keeps_its_tile_even_where_the_new_rooms_other_stair_would_stand() {
    let generator = Generator::new(Seed(1));
    let cell = Cell::ORIGIN;
    let contested = generator.room(cell, &Default::default()).aperture(Direction::Up).unwrap();
    let mut below = Room::bare(cell.step(Direction::Down).unwrap());
    below.carve(Direction::Up, contested);
    let mut world = World::from([(below.cell, below)]);

    discover(&mut world, &generator, cell);
    discover(&mut world, &generator, cell.step(Direction::Up).unwrap());

    assert_joined(&world);
    assert_sound(&world[&cell]);
}

#[test]
fn no_socket_leads_off_the_end_of_the_grid() {
    for seed in 0..20 {
        for room in discovered(seed, ball([1_000_000_000, -1_000_000_000, 1_000_000_000], 2), seed).values() {
            assert!(room.sockets.iter().all(|way| room.cell.step(way).is_some()));
            assert_sound(room);
        }
    }
}

#[test]
fn layouts_vary_by_cell_and_by_seed() {
    let pillars = |room: &Room| room.tiles.iter().map(|(_, tile)| tile == Tile::Pillar).collect::<Vec<_>>();
    let by_cell: BTreeSet<_> = discovered(1, ball([0; 3], 3), 0).values().map(pillars).collect();
    let by_seed: BTreeSet<_> =
        (0..63).map(|seed| pillars(&discovered(seed, vec![Cell::ORIGIN], 0)[&Cell::ORIGIN])).collect();
    assert!(by_cell.len() > 40 && by_seed.len() > 40, "{} and {} layouts in 63", by_cell.len(), by_seed.len());
}
