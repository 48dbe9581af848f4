//! Pins generation, so that no change to it or to the `noise` crate goes unnoticed: a seed names one world.

use crate::{
    Seed,
    world::{Cell, Generator, Room},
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

fn digest(generator: fn(Seed) -> Generator) -> Seed {
    let mut digest = Seed(0);
    for seed in [0, 1, 0xdead_beef, u64::MAX] {
        for (index, stride) in (0..125).flat_map(|index| [(index, 1), (index, 499_999_999)]) {
            let cell = [index % 5, index / 5 % 5, index / 25].map(|part| (part - 2) * stride);
            let room = generator(Seed(seed)).room(cell.try_into().unwrap(), &Default::default());
            let bytes = [room.tiles.packed(), vec![room.biome as u8, room.kind as u8]].concat();
            digest = bytes.into_iter().fold(digest, |digest, byte| digest.mix(byte.into()));
        }
    }
    digest
}

#[test]
fn a_thousand_rooms_near_and_far_are_these() {
    assert_eq!(digest(Generator::new), Seed(16_864_900_171_556_183_711));
}

#[test]
fn without_templates_they_are_these() {
    assert_eq!(digest(Generator::without_templates), Seed(14_959_662_342_801_618_044));
}
