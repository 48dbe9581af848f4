//! After any damage to a block of rooms, repair makes it valid, shuts no socket, and changes nothing on a second run.

use std::collections::BTreeMap;

use pathfinding::prelude::bfs_reach;

use super::*;
use crate::world::{Cell, Generator, Sockets};

type World = BTreeMap<Cell, Room>;

const SEED: Seed = Seed(42);
const TILES: [Tile; 10] = {
    use Tile::*;
    [Floor, Wall, Pillar, Door, StairUp, StairDown, Water, DeepWater, Lava, Chasm]
};

/// Two by four by two rooms round the Hearth.
fn block(seed: Seed) -> World {
    let cells = (0..16).map(|n| Cell::try_from([n % 2, n / 4 - 1, n / 2 % 2]).unwrap());
    let generator = Generator::new(seed);
    cells.map(|cell| (cell, generator.room(cell, &Default::default()))).collect()
}

fn repair(world: &mut World, seed: Seed, cell: Cell) -> Vec<Fault> {
    let mut room = world[&cell].clone();
    let faults = room.repair(seed, Direction::ALL.map(|way| world.get(&cell.step(way)?)));
    world.insert(cell, room);
    faults
}

fn assert_whole(world: &World) {
    for room in world.values() {
        let picture = room.tiles.rows().join("\n");
        let apertures: Vec<Spot> = room.sockets.iter().map(|way| room.aperture(way).expect(&picture)).collect();
        for (spot, tile) in room.tiles.iter().filter(|(spot, _)| !apertures.contains(spot)) {
            assert!(is_inside(spot) || tile == Tile::Wall, "{picture}");
            assert!(tile == Tile::Floor || !tile.is_safe(), "{picture}");
        }
        let steps = |spot: &Spot| {
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(columns, rows)| spot.offset(columns, rows));
            beside.into_iter().filter(|&spot| room.tiles.get(spot).is_safe())
        };
        let reached: Vec<Spot> = apertures.first().into_iter().flat_map(|&first| bfs_reach(first, steps)).collect();
        for (way, aperture) in room.sockets.iter().zip(&apertures) {
            let arrival = room.tiles.spot_at(room.arrival(way));
            assert!(reached.contains(aperture) && reached.contains(&arrival), "{way}\n{picture}");
            assert!(arrival.chebyshev_distance(*aperture) <= 2, "{way}\n{picture}");
            if let Some(next) = world.get(&room.cell.step(way).unwrap()) {
                let back = next.aperture(way.opposite()).expect(&picture);
                assert!(!way.is_vertical() || back == *aperture, "{picture}");
            }
        }
    }
}

#[test]
fn generated_rooms_have_no_faults() {
    for seed in (0..60).map(Seed) {
        let mut world = block(seed);
        for cell in block(seed).into_keys() {
            assert_eq!(repair(&mut world, seed, cell), []);
        }
        assert_eq!(world, block(seed));
    }
}

#[test]
fn each_fault_is_named_and_repaired_back_to_the_room_that_was_generated() {
    fn shift_stair(room: &mut Room) {
        room.tiles.set(room.aperture(Direction::Up).unwrap(), Tile::Floor);
        room.tiles.set(Spot::new(5, 5), Tile::StairUp);
    }
    fn shut_east(room: &mut Room) {
        room.sockets = room.sockets.iter().filter(|&way| way != Direction::East).collect();
        room.tiles.set(Spot::new(12, 5), Tile::Wall);
    }
    type Harm = fn(&mut Room);
    let harms: [(FaultKind, Harm); 8] = [
        (FaultKind::OneSidedSocket, shut_east),
        (FaultKind::MissingAperture, |room| room.tiles.set(Spot::new(12, 5), Tile::Wall)),
        (FaultKind::MissingAperture, |room| room.tiles.set(room.aperture(Direction::Down).unwrap(), Tile::Lava)),
        (FaultKind::MisalignedStair, shift_stair),
        (FaultKind::WallHole, |room| room.tiles.set(Spot::new(3, 0), Tile::Floor)),
        (FaultKind::StrayAperture, |room| room.tiles.set(Spot::new(5, 5), Tile::StairUp)),
        (FaultKind::BlockedLanding, |room| room.tiles.set(Spot::new(11, 5), Tile::Pillar)),
        (FaultKind::BlockedLanding, |room| room.tiles.set(Spot::new(6, 8), Tile::Water)),
    ];
    for (kind, harm) in harms {
        let mut world = block(SEED);
        let mut expected = block(SEED);
        harm(world.get_mut(&Cell::ORIGIN).unwrap());

        let cells = block(SEED).into_keys().rev();
        let faults: Vec<_> = cells.flat_map(|cell| repair(&mut world, SEED, cell)).map(|fault| fault.kind).collect();

        expected.get_mut(&Cell::ORIGIN).unwrap().revision += 1;
        assert_eq!((faults, world), (vec![kind], expected));
    }
}

#[test]
fn a_river_of_lava_gets_one_tile_of_bridge() {
    let mut room = Room::bare("1,0,0".parse().unwrap());
    [Direction::East, Direction::West].into_iter().for_each(|way| room.carve(way, Room::door_spot(way).unwrap()));
    (1..10).for_each(|row| room.tiles.set(Spot::new(6, row), Tile::Lava));

    let faults = room.repair(SEED, [None; 6]);

    assert_eq!(
        (faults.len(), faults[0].kind, &faults[0].tiles[..]),
        (1, FaultKind::BlockedLanding, &[Spot::new(6, 5)][..])
    );
}

#[test]
fn any_damage_is_repaired_in_any_order_and_no_socket_is_shut() {
    for seed in (0..400).map(Seed) {
        let mut rolls = (0..).map(|roll| seed.mix(roll).0);
        let mut roll = |sides: u64| rolls.next().unwrap() % sides;
        let mut world = block(seed);
        for room in world.values_mut() {
            if roll(3) == 0 {
                room.sockets = Sockets::from_bits(roll(64) as u8);
            }
            for tile in [Tile::StairUp, Tile::StairDown] {
                if let Some(spot) = room.tiles.find(tile).filter(|_| roll(2) == 0) {
                    room.tiles.set(spot, Tile::Floor);
                    room.tiles.set(super::super::edge::STAIR_SPOTS[roll(2) as usize][roll(4) as usize], tile);
                }
            }
            for _ in 0..[0, 3, 30, 300][roll(4) as usize] {
                room.tiles.set(Spot::new(roll(13) as i16, roll(11) as i16), TILES[roll(10) as usize]);
            }
        }
        let before = world.clone();

        let mut due: Vec<Cell> = world.keys().copied().collect();
        while !due.is_empty() {
            let cell = due.swap_remove(roll(due.len() as u64) as usize);
            if !repair(&mut world, seed, cell).is_empty() {
                assert_eq!(repair(&mut world, seed, cell), [], "{seed:?}: a second run changed {cell}");
                assert!(world[&cell].revision < 10, "{seed:?}: {cell} never rests");
                due.extend(Direction::ALL.iter().filter_map(|&way| cell.step(way)).filter(|c| before.contains_key(c)));
            }
        }

        assert_whole(&world);
        for (old, new) in before.values().zip(world.values()) {
            assert!(old.sockets.iter().all(|way| new.sockets.contains(way)));
        }
    }
}
