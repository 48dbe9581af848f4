//! Turns one of the realm's batches into a commit, and answers it with a receipt.

use hollow_realm::{Batch, Found, Receipt};

use super::{change::Change, codec::Entry, damage::SET_ASIDE_FILE, key_value::KeyValueStore, queries};

/// Stores a batch as one commit, and then reads the heroes and maps that it asks for.
///
/// It writes before it reads, so a hero who leaves and returns within one batch gets what they left with.
pub fn store_batch<S: KeyValueStore>(store: &S, batch: Batch) -> Result<Receipt, S::Error> {
    let entries = batch.rooms.into_iter().map(Entry::Room).chain(batch.heroes.into_iter().map(Entry::Hero));
    let charted = batch.charted.into_iter().map(|(name, cell)| Entry::Charted(name, cell));
    let entries = entries.chain(charted).chain(batch.sagas.into_iter().map(Entry::Saga));
    let entries = entries.chain(batch.roads.into_iter().map(Entry::Road)).collect();
    let change = Change { renamings: batch.renamings, entries, wanted_rooms: batch.wanted_rooms, ..Change::default() };
    let committed = store.commit(&change)?;
    for damage in &committed.set_aside {
        tracing::warn!("{damage}; it was set aside in {SET_ASIDE_FILE}, and made again");
    }
    for (room, fault) in committed.repaired.iter().flat_map(|(room, faults)| faults.iter().map(move |f| (room, f))) {
        let step = fault.kind.step();
        let direction = fault.direction.map(tracing::field::display);
        tracing::warn!(cell = %room.cell, fault = %fault.kind, step, direction, revision = room.revision, "mended");
    }
    let mut heroes = Vec::new();
    for (player, name) in batch.wanted_heroes {
        let found = match queries::hero(store, &name)? {
            Ok(sheet) => sheet.map_or(Found::Missing, |sheet| Found::Hero(Box::new(sheet))),
            Err(damage) => {
                tracing::error!("{damage}");
                Found::Damaged
            }
        };
        heroes.push((player, found));
    }
    let charts =
        batch.wanted_charts.iter().map(|(connection, name)| Ok((*connection, queries::hero_map(store, name)?)));
    let charts = charts.collect::<Result<_, S::Error>>()?;
    let mended = committed.repaired.into_iter().map(|(room, _)| room).collect();
    Ok(Receipt { rooms: committed.rooms, mended, created: committed.created, heroes, charts })
}
