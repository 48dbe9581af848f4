//! The database in memory behaves as sled does.

use std::collections::BTreeMap;

use hollow_migrations::Pair;
use hollow_realm::{Batch, ConnectionId};
use hollow_shared::{
    Name, Seed,
    progress::{Shards, Sheet},
    saga::{self, Overlord, Side},
    world::{Cell, Depth, Generator, Room},
};
use rand::RngExt;

use crate::{Database, KeyValueStore, MemoryDatabase, queries, records::keys, store_batch};

const HEROES: [&str; 3] = ["Ada", "Bram", "Ада"];

/// A cell in a small block, so that the same cells and their neighbours come up often.
fn random_cell(rng: &mut impl RngExt) -> Cell {
    [rng.random_range(4..9), rng.random_range(0..4), rng.random_range(0..4)].try_into().unwrap()
}

fn random_name(rng: &mut impl RngExt) -> Name {
    HEROES[rng.random_range(0..HEROES.len())].parse().unwrap()
}

fn random_batch(rng: &mut impl RngExt, round: u64) -> Batch {
    let mut sheet = Sheet::new(random_name(rng));
    sheet.cell = random_cell(rng);
    sheet.shards = Shards(rng.random_range(0..100));
    sheet.standing.deepest = Depth(rng.random_range(0..20));
    // A room from another seed does not fit its neighbours, so it causes repairs.
    let foreign_room = |cell| -> Room { Generator::new(Seed(round)).room(cell, &Default::default()) };
    Batch {
        rooms: rng.random_bool(0.2).then(|| foreign_room(random_cell(rng))).into_iter().collect(),
        charted: vec![(sheet.name.clone(), sheet.cell)],
        heroes: vec![sheet],
        sagas: rng
            .random_bool(0.3)
            .then(|| saga::Record::new(round, Overlord::ALL[0], Side::ALL[0]))
            .into_iter()
            .collect(),
        wanted_rooms: (0..rng.random_range(0..4)).map(|_| random_cell(rng)).collect(),
        wanted_charts: vec![(ConnectionId(round), random_name(rng))],
        ..Batch::default()
    }
}

#[test]
fn the_same_batches_give_the_same_receipts_and_records_in_memory_and_on_sled() {
    for seed in (1..=3).map(Seed) {
        let mut rng = seed.rng();
        let temp = tempfile::tempdir().unwrap();
        let on_sled = Database::volatile_in(temp.path(), seed).unwrap();
        // What a browser would keep in IndexedDB. It starts with one room that cannot be read.
        let damaged: Pair = (keys::room_key([6, 1, 1].try_into().unwrap()), b"damaged".into());
        on_sled.load(damaged.clone()).unwrap();
        let mut saved = BTreeMap::from([damaged.clone()]);
        let mut in_memory = MemoryDatabase::new(seed, saved.clone());
        let mut created = 0;
        let mut repaired = 0;
        let mut set_aside = Vec::new();

        for round in 0..150 {
            let mut batch = random_batch(&mut rng, round);
            if round == 0 {
                batch.rooms.clear();
                batch.wanted_rooms.push([6, 1, 1].try_into().unwrap());
            }
            let expected = store_batch(&on_sled, batch.clone()).unwrap();
            let Ok(receipt) = store_batch(&in_memory, batch);
            assert_eq!(format!("{receipt:?}"), format!("{expected:?}"), "{seed:?}, round {round}");
            created += receipt.created;
            repaired += receipt.mended.len();

            let unsaved = in_memory.take_unsaved();
            set_aside.extend(unsaved.set_aside.into_iter().map(|damage| (damage.key, damage.value)));
            for (key, value) in unsaved.writes {
                match value {
                    Some(value) => saved.insert(key, value),
                    None => saved.remove(&key),
                };
            }
            if round % 40 == 39 {
                in_memory = MemoryDatabase::new(seed, saved.clone());
            }
        }

        let expected: Vec<Pair> = on_sled.scan().map(Result::unwrap).collect();
        assert!(in_memory.with_prefix(&[]).flatten().eq(expected.iter().cloned()));
        assert!(saved.into_iter().eq(expected));
        for name in HEROES.map(|name| name.parse().unwrap()) {
            let sheet = queries::hero(&on_sled, &name).unwrap().unwrap().unwrap();
            assert_eq!(queries::hero(&in_memory, &name), Ok(Ok(Some(sheet))));
        }
        let Ok(history) = queries::history(&in_memory);
        assert_eq!(format!("{history:?}"), format!("{:?}", on_sled.history().unwrap()));
        assert_eq!(set_aside, [damaged]);
        assert!(created > 30 && repaired > 0 && history.sagas.len() == 16, "{created} made, {repaired} repaired");
    }
}
