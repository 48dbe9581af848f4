//! Reads that need no commit: a hero, an account, a ban, a hero's map and the history.
//!
//! Every record that cannot be decoded is reported to the store. The map and the history then skip it.

use std::{collections::BinaryHeap, net::IpAddr};

use hollow_migrations::{CURRENT, format4 as layout};
use hollow_realm::History;
use hollow_shared::{Name, progress::Sheet, protocol::Charted, world::Cell};

use super::{
    codec::{self, Account, Entry},
    damage::Damage,
    key_value::KeyValueStore,
    keys::{self, RecordKey},
};

/// A map shows this many rooms at most, those nearest to its hero.
const MAX_MAP_ROOMS: usize = 4096;
const MAX_RECENT_SAGAS: usize = 16;

/// A hero's sheet, if they have one.
pub fn hero<S: KeyValueStore>(store: &S, name: &Name) -> Result<Result<Option<Sheet>, Damage>, S::Error> {
    let sheet = store.value(&keys::hero_key(name))?.map(|value| codec::read_hero(name, &value));
    Ok(sheet.transpose().inspect_err(|damage| store.report_damage(damage)))
}

/// The account with exactly this name, if there is one.
pub fn account<S: KeyValueStore>(store: &S, name: &Name) -> Result<Result<Option<Account>, Damage>, S::Error> {
    let account = store.value(&keys::account_key(name))?.map(|value| codec::read_account(name, &value));
    Ok(account.transpose().inspect_err(|damage| store.report_damage(damage)))
}

/// Whether exactly this address is banned.
pub fn is_banned<S: KeyValueStore>(store: &S, address: IpAddr) -> Result<bool, S::Error> {
    Ok(store.value(&keys::ban_key(address))?.is_some())
}

/// The rooms on a hero's map, sorted so that the nearest to the hero comes last.
pub fn hero_map<S: KeyValueStore>(store: &S, name: &Name) -> Result<Vec<Charted>, S::Error> {
    let here = hero(store, name)?.ok().flatten().map_or(Cell::ORIGIN, |sheet| sheet.cell);
    let mut nearest = BinaryHeap::new();
    for pair in store.with_prefix(&layout::chart_prefix(name.as_str())) {
        if let RecordKey::Charted(_, cell) = RecordKey::parse(&pair?.0) {
            nearest.push((cell.distance(here), cell));
        }
        if nearest.len() > MAX_MAP_ROOMS {
            nearest.pop();
        }
    }
    let mut map = Vec::with_capacity(nearest.len());
    while let Some((_, cell)) = nearest.pop() {
        let room = store.value(&keys::room_key(cell))?.map(|value| codec::read_room(cell, &value));
        let room = room.and_then(|room| room.inspect_err(|damage| store.report_damage(damage)).ok());
        map.extend(room.as_ref().map(Charted::from));
    }
    Ok(map)
}

/// The deepest runs, the parties, the roads and the latest sagas. This reads every hero.
pub fn history<S: KeyValueStore>(store: &S) -> Result<History, S::Error> {
    let mut history = History::default();
    let sagas = store.with_prefix(&[layout::SAGA]).rev().take(MAX_RECENT_SAGAS);
    let prefixes: [&[u8]; 4] = [&[layout::HERO], &[layout::SEAL], &[layout::GATE], &[layout::CAREER]];
    for pair in prefixes.into_iter().flat_map(|prefix| store.with_prefix(prefix)).chain(sagas) {
        match Entry::read(CURRENT, &pair?) {
            Ok(Entry::Hero(sheet)) => history.add_hero(&sheet),
            Ok(Entry::Saga(record)) => history.sagas.insert(0, record),
            Ok(Entry::Road(record)) => history.roads.push(record),
            Ok(_) => {}
            Err(damage) => store.report_damage(&damage),
        }
    }
    Ok(history)
}
