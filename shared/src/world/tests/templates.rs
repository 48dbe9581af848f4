//! Templates fit any exits, and make the biomes and the ways through them differ.

use std::collections::{BTreeMap, BTreeSet};

use super::discovery::{assert_sound, ball};
use crate::{
    Seed,
    content::{Content, Mark, TemplateKind},
    world::{
        Biome, Cell, Direction, Generator, Marks, Room, RoomKind, Sockets, Tile, edge::STAIR_SPOTS, layout::Layout,
    },
};

#[test]
fn every_template_fits_every_set_of_sockets_in_every_mirror_with_stairs_on_every_tile() {
    let content = Content::default();
    for template in &content.tables().templates {
        for (bits, turn) in (1..64).flat_map(|bits| (0..16).map(move |turn| (bits, turn))) {
            let seed = Seed(bits.into()).mix(turn as u64);
            let mut room = Room { biome: template.biomes[0], ..Room::bare([4, 0, 0].try_into().unwrap()) };
            for way in Sockets::from_bits(bits).iter() {
                let level = (usize::from(way == Direction::Up) + usize::from(bits)) % 2;
                room.carve(way, Room::door_spot(way).unwrap_or(STAIR_SPOTS[level][turn % 4]));
            }
            let mirror = [turn & 4 != 0, turn & 8 != 0 && template.kind != TemplateKind::Secret];

            Layout { template, mirror }.fit(&mut room, seed, content);

            assert_sound(&room);
            assert_eq!(room.repair(seed, [None; 6]), [], "{}", template.key);
        }
    }
}

#[test]
fn each_outer_biome_has_twelve_fights_of_its_own_and_there_are_twelve_rooms_with_no_fight() {
    let templates = &Content::default().tables().templates;
    let is_fight = |kind| matches!(kind, TemplateKind::Fight | TemplateKind::Boss | TemplateKind::Gauntlet);
    for &biome in &Biome::ALL[1..] {
        assert!(templates.iter().filter(|it| is_fight(it.kind) && it.biomes == [biome]).count() >= 12, "{biome:?}");
    }
    assert!(templates.iter().filter(|it| !is_fight(it.kind)).count() >= 12);
}

/// The 20,000 rooms nearest to the Hearth, and those just beyond them.
fn new_world(seed: u64) -> (Vec<Cell>, BTreeMap<Cell, Room>) {
    let generator = Generator::new(Seed(seed));
    let mut cells = ball([0; 3], 26);
    let rooms = cells.iter().map(|&cell| (cell, generator.room(cell, &Default::default()))).collect();
    cells.sort_by_key(|cell| cell.depth());
    cells.truncate(20_000);
    (cells, rooms)
}

#[test]
fn of_twenty_thousand_rooms_few_are_laid_out_as_in_another_biome_and_most_offer_exits_that_differ() {
    let (cells, rooms) = new_world(42);
    let walls =
        |room: &Room| room.tiles.iter().map(|(_, tile)| tile.is_solid() || tile == Tile::Door).collect::<Vec<_>>();
    let mut biomes: BTreeMap<Vec<bool>, BTreeSet<&str>> = BTreeMap::new();
    for cell in &cells {
        biomes.entry(walls(&rooms[cell])).or_default().insert(rooms[cell].biome.key());
    }
    let differs = |cell: &&Cell| {
        let outward = rooms[cell].sockets.iter().filter(|&way| cell.is_outward(way));
        let beyond = outward.map(|way| &rooms[&cell.step(way).unwrap()]);
        beyond.map(|room| (room.kind.key(), room.biome.key())).collect::<BTreeSet<_>>().len() > 1
    };

    let alike = cells.iter().filter(|cell| biomes[&walls(&rooms[cell])].len() > 1).count();
    let with_a_choice = cells.iter().filter(differs).count();

    println!("of 20,000 rooms, {alike} are laid out as in another biome, and {with_a_choice} have exits that differ");
    assert!(alike < 6000 && with_a_choice > 12_000);
}

#[test]
fn every_mark_of_a_rest_room_survives_its_stairs_and_the_levels_above_have_more_such_rooms() {
    let content = Content::default();
    let (_, rooms) = new_world(7);
    let is_rest = |room: &&Room| !room.kind.is_fight() && room.kind != RoomKind::Start;
    for room in rooms.values().filter(is_rest) {
        let marks = Marks::of(room, content);
        let plates = Layout::of(room, content).unwrap().marks().filter(|mark| mark.1 == Mark::Plate).count();
        let expected = (room.kind != RoomKind::Merchant, plates, room.kind == RoomKind::Secret);
        assert_eq!((marks.shrine.is_some(), marks.plates.len(), marks.cracked_wall.is_some()), expected, "{room:?}");
    }
    let count = |side: i32| rooms.values().filter(is_rest).filter(|room| room.cell.y().signum() == side).count();
    assert!(count(1) * 2 > count(-1) * 3, "{} above, {} below", count(1), count(-1));
}

#[test]
fn room_with_no_template_gets_the_same_traps_each_time_clear_of_its_exits() {
    let generator = Generator::without_templates(Seed(3));
    for cell in ball([9, 0, 0], 3) {
        let room = generator.room(cell, &Default::default());
        let traps = Marks::of(&room, Content::default()).traps;
        assert_eq!(traps.len(), if room.kind == RoomKind::Boss { 0 } else { 2 });
        assert_eq!(traps, Marks::of(&room, Content::default()).traps);
        assert!(traps.iter().all(|trap| room.sockets.iter().all(|way| room.arrival(way).distance(trap.0) > 2.0)));
    }
}
