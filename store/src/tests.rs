//! Allocation and durability, on real sled.

mod equivalence;

use std::{collections::BTreeMap, fs, thread};

use hollow_shared::{
    Seed,
    progress::{Pile, RichChest, Shards, Sheet},
    world::{Biome, Cell, Depth, Direction, Generator, Room, RoomKind, Tiles},
};

use super::{
    records::{codec, keys},
    *,
};

fn world(path: &std::path::Path) -> Folder {
    WorldDir::at(path).unwrap().or_create(Some(Seed(7))).unwrap()
}

fn change_that_wants(cell: Cell) -> Change {
    Change { wanted_rooms: vec![cell], ..Change::default() }
}

#[test]
fn many_threads_that_want_the_same_cells_make_each_once_and_get_the_same_room() {
    let temp = tempfile::tempdir().unwrap();
    let folder = world(temp.path());
    let database = folder.open().unwrap();
    let cells: Vec<Cell> = (0..27).map(|n| [5 + n % 3, n / 3 % 3, n / 9].try_into().unwrap()).collect();

    let results: Vec<_> = thread::scope(|scope| {
        let ask =
            |step: usize| (0..27).map(|n| database.commit(&change_that_wants(cells[n * step % 27])).unwrap()).collect();
        let threads = [1, 1, 2, 4, 5, 7, 8, 10].map(|step| scope.spawn(move || -> Vec<_> { ask(step) }));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });

    assert_eq!(results.iter().map(|result| result.created).sum::<u64>(), 27);
    let mut rooms: BTreeMap<Cell, &Room> = BTreeMap::new();
    for room in results.iter().map(|result| &result.rooms[0]) {
        assert_eq!(*rooms.entry(room.cell).or_insert(room), room);
    }
    for (room, way) in rooms.values().flat_map(|room| Direction::ALL.map(|way| (room, way))) {
        if let Some(next) = rooms.get(&room.cell.step(way).unwrap()) {
            assert_eq!(room.sockets.contains(way), next.sockets.contains(way.opposite()));
        }
    }
}

#[test]
fn a_pregenerated_room_equals_the_one_that_play_would_make_even_beside_rooms_of_another_generator() {
    let temps = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let folders = temps.each_ref().map(|temp| world(temp.path()));
    let [from_pregenerated, played] = folders.each_ref().map(|folder| folder.open().unwrap());
    let cells: Vec<Cell> = (0..343).map(|n| [5 + n % 7, n / 7 % 7, n / 49].try_into().unwrap()).collect();
    let alone = |seed, cell: &Cell| Generator::new(Seed(seed)).room(*cell, &Default::default());
    let foreign = cells.iter().step_by(10).map(|cell| Entry::Room(alone(8, cell))).collect();
    let foreign = Change { entries: foreign, ..Change::default() };
    let pregenerated: Vec<Room> = cells.iter().map(|cell| alone(7, cell)).collect();
    let room = |database: &Database, cell| {
        let value = database.value(&keys::room_key(cell)).unwrap();
        value.map(|value| codec::read_room(cell, &value).unwrap())
    };

    from_pregenerated.commit(&Change { pregenerated: pregenerated.clone(), ..foreign.clone() }).unwrap();

    played.commit(&foreign).unwrap();
    for &cell in cells.iter().filter(|&&cell| room(&played, cell).is_none()) {
        let neighbours = Direction::ALL.map(|way| room(&played, cell.step(way)?));
        let entries = vec![Entry::Room(Generator::new(Seed(7)).room(cell, &neighbours))];
        played.commit(&Change { entries, ..Change::default() }).unwrap();
    }
    assert!(cells.iter().all(|&cell| room(&from_pregenerated, cell) == room(&played, cell)));
    let kept =
        pregenerated.iter().filter(|&early| room(&from_pregenerated, early.cell).as_ref() == Some(early)).count();
    assert!((100..300).contains(&kept), "{kept} pregenerated rooms were kept");
}

#[test]
fn a_late_second_request_for_a_cleared_room_leaves_it_cleared() {
    let temp = tempfile::tempdir().unwrap();
    let folder = world(temp.path());
    let database = folder.open().unwrap();
    let cell = "1,0,0".parse().unwrap();
    let mut room = database.commit(&change_that_wants(cell)).unwrap().rooms.remove(0);
    room.cleared_by = vec!["Ada".parse().unwrap()];
    database.commit(&Change { entries: vec![Entry::Room(room.clone())], ..Change::default() }).unwrap();

    let late = database.commit(&change_that_wants(cell)).unwrap();

    assert_eq!((late.rooms, late.created), (vec![room], 0));
}

#[test]
fn every_field_of_a_hero_survives_reopening() {
    let temp = tempfile::tempdir().unwrap();
    let mut sheet = Sheet::new("Ада".parse().unwrap());
    sheet.cell = "-4,2,9".parse().unwrap();
    sheet.run = 3;
    sheet.hp = 2.5;
    sheet.shards = Shards(77);
    sheet.rations = 2;
    sheet.progress.blades = 1;
    sheet.progress.vitality = 2;
    sheet.progress.strides = 3;
    sheet.checkpoint.progress = sheet.progress.clone();
    sheet.checkpoint.cell = "0,3,0".parse().unwrap();
    sheet.progress.owed = vec![Depth(4)];
    sheet.log.kills = 5;
    sheet.log.ticks = 6;
    sheet.log.killer = Some("lava".into());
    sheet.log.abandoned = Some("7,8,9".parse().unwrap());
    sheet.waiting_chests = vec![(sheet.cell, RichChest::Locked), (sheet.checkpoint.cell, RichChest::OnHazard)];
    sheet.progress.best_depth = Depth(15);
    sheet.progress.best_clear = Depth(14);
    let pile = sheet.pile.insert(Pile::default());
    pile.cell = "1,1,1".parse().unwrap();
    pile.position = [1.5, -2.0].into();
    pile.shards = Shards(9);
    let change = Change { entries: vec![Entry::Hero(sheet.clone())], ..Change::default() };
    world(temp.path()).open().unwrap().commit(&change).unwrap();

    let found = queries::hero(&world(temp.path()).open().unwrap(), &sheet.name).unwrap();

    assert_eq!(found, Ok(Some(sheet)));
}

#[test]
fn a_database_that_is_behind_its_counter_is_refused() {
    let temp = tempfile::tempdir().unwrap();
    drop(world(temp.path()));
    fs::write(temp.path().join("commits"), "00000000000000000009\n").unwrap();

    let error = world(temp.path()).open().unwrap_err();

    assert!(error.to_string().contains("1 of 9 commits"), "{error}");
}

#[test]
fn a_scan_shows_one_moment_however_much_is_written_while_it_is_read() {
    let temp = tempfile::tempdir().unwrap();
    let folder = world(temp.path());
    let database = folder.open().unwrap();
    let address = |n: u32| std::net::IpAddr::from(n.to_be_bytes());
    let hero = |n: u32, shards| {
        let mut sheet = Sheet::new(format!("hero-{n}").parse().unwrap());
        sheet.shards = Shards(shards);
        Entry::Hero(sheet)
    };
    let entries = (0..600)
        .flat_map(|n| [hero(n * 2, 0), Entry::Ban(crate::Addresses::One(address(n)), Default::default())])
        .collect();
    database.commit(&Change { entries, ..Change::default() }).unwrap();
    let before: Vec<_> = database.scan().map(Result::unwrap).collect();

    let mut scan = database.scan().map(Result::unwrap);
    let mut seen = Vec::new();
    for round in 1..=13 {
        let entries = (0..1200).filter(|n| n % 7 == round % 7).map(|n| hero(n, round.into())).collect();
        let unbans = (0..600).filter(|n| n % 13 == round - 1).map(address).map(crate::Addresses::One).collect();
        let pregenerated = vec![Room::bare([round.cast_signed(), 0, 0].try_into().unwrap())];
        database.commit(&Change { entries, unbans, pregenerated, ..Change::default() }).unwrap();
        seen.extend(scan.by_ref().take(100));
    }

    assert!(seen.len() == 1201 && seen == before);
    assert_eq!(database.scan().count(), 1200 + 14);
}

#[test]
fn the_stored_codes_are_those_of_the_current_format() {
    const KINDS: &str = "start combat boss siege nests beacons treasury gauntlet merchant spring gamble puzzle secret";
    const BIOMES: &str = "ember crypt drowned magma hollows";
    const ITEMS: &str = "ration key bread stew potion spear hammer daggers crossbow leather mail plate eel-charm cinder-charm feather-charm fang-charm miser-charm road-pike seal-maul grave-knives";
    let kinds = codec::KINDS.map(RoomKind::key);
    let biomes = codec::BIOMES.map(Biome::key);
    let items: Vec<_> = hollow_shared::progress::Item::all().map(|item| item.key()).collect();
    let tiles = (0..16).map_while(|code| Tiles::from_packed(1, 1, &[code]).ok()).flat_map(|tiles| tiles.rows());

    let codes =
        (hollow_migrations::CURRENT, kinds.join(" "), biomes.join(" "), tiles.collect::<String>(), items.join(" "));

    assert_eq!(
        codes,
        (4, KINDS.into(), BIOMES.into(), ".#OD<>~WL_".into(), ITEMS.into()),
        "a new code needs a new format"
    );
}
