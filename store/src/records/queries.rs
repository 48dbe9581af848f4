//! Reads that need no commit: a hero, an account, a ban, a hero's map and the history.
//!
//! Every record that cannot be decoded is reported to the store. The map and the history then skip it.

use std::{collections::BinaryHeap, net::IpAddr};

use hollow_migrations::{CURRENT, format4 as layout};
use hollow_realm::History;
use hollow_shared::{
    Name,
    progress::Sheet,
    protocol::Charted,
    roads::{RoadRecord, UnixMillis},
    world::Cell,
};

use super::{
    account::{Account, Addresses, Listing},
    codec::{self, Entry},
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

/// The ban of exactly these addresses, which may have lapsed. One that cannot be read holds for ever.
pub fn ban<S: KeyValueStore>(store: &S, addresses: Addresses) -> Result<Option<Listing>, S::Error> {
    Ok(store.value(&keys::ban_key(addresses))?.map(|value| codec::read_ban(addresses, &value).unwrap_or_default()))
}

/// Of the bans that now cover an address, the one that lasts longest.
pub fn ban_covering<S: KeyValueStore>(
    store: &S,
    address: IpAddr,
    now: UnixMillis,
) -> Result<Option<(Addresses, Listing)>, S::Error> {
    let mut bans = Vec::new();
    for addresses in Addresses::covering(address) {
        bans.extend(ban(store, addresses)?.filter(|ban| ban.holds_at(now)).map(|ban| (addresses, ban)));
    }
    Ok(bans.into_iter().max_by_key(|(_, ban)| ban.until.unwrap_or(UnixMillis::MAX)))
}

/// Every account, and then every ban of addresses.
pub fn access<S: KeyValueStore>(store: &S) -> impl Iterator<Item = Result<Entry, S::Error>> {
    entries(store, &[layout::ACCOUNT]).chain(entries(store, &[layout::BAN]))
}

/// Every seal that has been wounded, and every waygate that has been paid into.
pub fn seals_and_gates<S: KeyValueStore>(store: &S) -> Result<Vec<RoadRecord>, S::Error> {
    let entries = entries(store, &[layout::SEAL]).chain(entries(store, &[layout::GATE]));
    let record = |entry| if let Entry::Road(record) = entry { Some(record) } else { None };
    entries.filter_map(|entry| entry.map(record).transpose()).collect()
}

/// When a hero last played, if that is known.
pub fn last_seen<S: KeyValueStore>(store: &S, name: &Name) -> Result<Option<UnixMillis>, S::Error> {
    let key = layout::career_key(name.as_str());
    Ok(match store.value(&key)?.map(|value| codec::roads::read(&key, &value)) {
        Some(Ok(RoadRecord::Career(career))) => Some(career.last_seen).filter(|&time| time > 0),
        _ => None,
    })
}

fn entries<'a, S: KeyValueStore>(store: &'a S, prefix: &'a [u8]) -> impl Iterator<Item = Result<Entry, S::Error>> {
    let read = |pair| Entry::read(CURRENT, &pair).inspect_err(|damage| store.report_damage(damage)).ok();
    store.with_prefix(prefix).filter_map(move |pair| pair.map(read).transpose())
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
