//! Biomes, objectives and hazards, over many rooms.

use std::collections::BTreeMap;

use super::discovery::{assert_sound, ball};
use crate::{
    Seed,
    world::{Biome, Cell, Direction, Generator, Hazard, Room, RoomKind},
};

fn room(generator: &Generator, cell: [i32; 3]) -> Room {
    generator.room(Cell::try_from(cell).unwrap(), &Default::default())
}

#[test]
fn a_hundred_thousand_rooms_hold_every_biome_hazard_and_objective_and_strand_nobody() {
    let mut seen = BTreeMap::new();
    let mut rooms = 0;
    for seed in (0..5).map(Seed) {
        let generator = Generator::new(seed);
        for cell in ball([0; 3], 25) {
            let mut room = generator.room(cell, &Default::default());
            assert_sound(&room);
            assert_eq!(room.repair(seed, [None; 6]), [], "{cell}");
            assert!(room.brazier().is_none_or(|at| room.footing(at) == at), "{cell}");
            for key in [room.biome.key(), room.kind.key()].into_iter().chain(room.hazard().map(Hazard::key)) {
                *seen.entry(key).or_insert(0) += 1;
            }
            rooms += 1;
        }
    }
    println!("{rooms} rooms: {seen:?}");
    let beyond_the_vault = (Biome::ALL[1..].iter().map(|biome| biome.key()))
        .chain(RoomKind::ALL[1..].iter().map(|kind| kind.key()))
        .chain(Hazard::ALL.map(Hazard::key));
    RoomKind::all().skip(1).for_each(|kind| assert!(seen[kind.key()] > rooms / 60, "{kind:?}: {seen:?}"));
    assert!(rooms > 100_000 && seen["ember"] == 5 * 63);
    beyond_the_vault.for_each(|key| assert!(seen[key] > rooms / 20, "{key}: {seen:?}"));
}

#[test]
fn first_three_depths_are_the_vault() {
    for seed in 0..20 {
        for cell in ball([0; 3], 3) {
            let room = room(&Generator::new(Seed(seed)), cell.into());
            assert_eq!((room.biome, room.kind, room.hazard()), (Biome::Ember, RoomKind::at(cell.depth()), None));
        }
    }
}

#[test]
fn biomes_are_bands_that_wind_round_the_vertical_axis() {
    // Bands crossed along a walk, counting those met in the outward order as forward.
    let winding = |generator: &Generator, walk: &[[i32; 3]]| {
        let bands: Vec<i32> = walk.iter().map(|&cell| room(generator, cell).biome as i32).collect();
        let steps: Vec<i32> = bands.windows(2).map(|pair| (pair[1] - pair[0] + 5).rem_euclid(4) - 1).collect();
        assert!(steps.iter().all(|step| step.abs() <= 1), "a band was skipped: {bands:?}");
        assert!(steps.iter().filter(|&&step| step != 0).count() * 3 < walk.len(), "no bands: {bands:?}");
        steps.iter().sum::<i32>()
    };
    let round: Vec<_> =
        (0..=80i32).map(|step| [(step - 40).abs() - 20, 0, ((step + 60) % 80 - 40).abs() - 20]).collect();
    let outward: Vec<_> = (4..=64).map(|x| [x, 0, 0]).collect();
    for generator in (0..10).map(Seed).map(Generator::new) {
        assert_eq!(winding(&generator, &round), 4);
        assert!((9..=11).contains(&winding(&generator, &outward)));
    }
}

#[test]
fn new_room_joins_stored_rooms_of_the_ember_halls_with_no_fault_on_either_side() {
    for seed in (0..300).map(Seed) {
        let generator = Generator::new(seed);
        let cell = Cell::try_from([5, -2, seed.0 as i32 % 20]).unwrap();
        let old = Direction::ALL.map(|way| {
            let made = Generator::new(seed.mix(1)).room(cell.step(way)?, &Default::default());
            let mut stored = Room::bare(made.cell);
            made.sockets.iter().for_each(|way| stored.carve(way, made.aperture(way).unwrap()));
            Some(stored)
        });
        let mut new = generator.room(cell, &old);

        assert_eq!(new.repair(seed, old.each_ref().map(Option::as_ref)), []);
        for (way, mut stored) in Direction::ALL.into_iter().zip(old.into_iter().flatten()) {
            let neighbours = Direction::ALL.map(|side| (side == way.opposite()).then_some(&new));
            assert_eq!(stored.repair(seed, neighbours), []);
        }
    }
}
