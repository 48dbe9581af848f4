//! Pins generation, so that no change to it or to the `noise` crate goes unnoticed: a seed names one world.

use crate::{
    Seed,
    world::{Cell, Generator, Room, Tile},
};

fn room(seed: u64, cell: [i32; 3]) -> Room {
    Generator::new(Seed(seed)).room(Cell::try_from(cell).unwrap(), &Default::default())
}

#[test]
fn seed_one_has_this_hearth() {
    let plan = [
        "######D######",
        "#<..........#",
        "#...........#",
        "#>O.......O.#",
        "#...O...O...#",
        "D...........D",
        "#...........#",
        "#...O...O...#",
        "#...........#",
        "#...........#",
        "######D######",
    ];
    assert_eq!(room(1, [0, 0, 0]).tiles.rows(), plan);
}

fn digest(bytes_of: impl Fn(Room) -> Vec<u8>) -> Seed {
    let mut digest = Seed(0);
    for seed in [0, 1, 0xdead_beef, u64::MAX] {
        for (index, stride) in (0..125).flat_map(|index| [(index, 1), (index, 499_999_999)]) {
            let room = room(seed, [index % 5, index / 5 % 5, index / 25].map(|part| (part - 2) * stride));
            digest = bytes_of(room).into_iter().fold(digest, |digest, byte| digest.mix(byte.into()));
        }
    }
    digest
}

#[test]
fn under_their_hazards_a_thousand_rooms_near_and_far_are_what_they_always_were() {
    let drained = digest(|mut room| {
        for (spot, _) in room.tiles.clone().iter().filter(|(_, tile)| !tile.is_safe() && !tile.is_solid()) {
            room.tiles.set(spot, Tile::Floor);
        }
        let torches = room.torches.iter().flat_map(|spot| [spot.column as u8, spot.row as u8]);
        room.tiles.packed().into_iter().chain(torches).chain([room.sockets.bits()]).collect()
    });
    assert_eq!(drained, Seed(11_021_886_496_518_888_087));
}

#[test]
fn their_biomes_objectives_and_hazards_are_too() {
    let whole = digest(|room| [room.tiles.packed(), vec![room.biome as u8, room.kind as u8]].concat());
    assert_eq!(whole, Seed(624_052_145_810_539_517));
}
