//! The game's values to and from the current format's records.

use std::{fmt::Display, net::IpAddr, str::FromStr};

use glam::Vec2;
pub(crate) use hollow_migrations::format3::Account;
use hollow_migrations::{Pair, Record, RecordError, format1, format3 as layout, upgrade};
use hollow_shared::{
    Name,
    progress::{Item, Pile, Progress, Shards, Sheet},
    saga::{self, Overlord, Side},
    world::{Biome, Cell, Depth, Room, RoomKind, Sockets, Spot, Tiles},
};

use super::{Damage, Subject};

/// A kind's or a biome's place here is its stored code. Another needs a new format, and fails to compile here.
pub(super) const KINDS: [RoomKind; 7] = RoomKind::ALL;
pub(super) const BIOMES: [Biome; 5] = Biome::ALL;

/// The format that introduced the layout of rooms, or the last of its codes.
pub(super) const ROOMS_SINCE: u32 = 3;

/// A stored record, read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Room(Room),
    Hero(Sheet),
    Account(Name, Account),
    /// An address that may not log in.
    Ban(IpAddr),
    /// A room on a hero's map.
    Charted(Name, Cell),
    Saga(saga::Record),
}

type Cause = Box<dyn std::error::Error>;

impl Entry {
    /// Reads a record of any format, as it would be after a migration.
    pub fn read(format: u32, pair: &Pair) -> Result<Entry, Damage> {
        let damaged = |cause: &dyn Display| Damage::new(&pair.0, &pair.1, cause);
        let (key, value) = upgrade(format, pair.clone()).map_err(|cause| damaged(&cause))?.record;
        let entry = match Subject::of(&key) {
            Subject::Room(cell) => read_room(cell, &value).map(Entry::Room),
            Subject::Hero(name) => read_hero(&name, &value).map(Entry::Hero),
            Subject::Account(name) => read_account(&name, &value).map(|account| Entry::Account(name, account)),
            Subject::Ban(address) => {
                layout::Ban::open(&key, &value).map(|_| Entry::Ban(address)).map_err(|cause| damaged(&cause))
            }
            Subject::Charted(name, cell) => {
                layout::Charted::open(&key, &value).map(|_| Entry::Charted(name, cell)).map_err(|cause| damaged(&cause))
            }
            Subject::Saga(number) => read_saga(number, &value).map(Entry::Saga).map_err(|cause| damaged(&cause)),
            Subject::Key(_) => Err(damaged(&RecordError::Key)),
        };
        entry.map_err(|damage| damaged(&damage.cause))
    }

    pub fn pair(&self) -> Pair {
        match self {
            Entry::Room(room) => room_pair(room),
            Entry::Hero(sheet) => hero_pair(sheet),
            Entry::Account(name, account) => sealed(account_key(name), account),
            Entry::Ban(address) => sealed(ban_key(*address), &layout::Ban),
            Entry::Charted(name, cell) => sealed(layout::chart_key(name.as_str(), (*cell).into()), &layout::Charted),
            Entry::Saga(record) => saga_pair(record),
        }
    }
}

pub(super) fn room_key(cell: Cell) -> Vec<u8> {
    layout::room_key(cell.into())
}

pub(super) fn hero_key(name: &Name) -> Vec<u8> {
    layout::hero_key(name.as_str())
}

pub(super) fn account_key(name: &Name) -> Vec<u8> {
    layout::account_key(name.as_str())
}

pub(super) fn ban_key(address: IpAddr) -> Vec<u8> {
    layout::ban_key(&address.to_string())
}

/// The name or address in a key that begins with `prefix`, if it is spelt as the game would store it.
pub(super) fn keyed<T: FromStr + Display>(prefix: u8, key: &[u8]) -> Option<T> {
    let text = str::from_utf8(key.strip_prefix(&[prefix])?).ok()?;
    text.parse().ok().filter(|parsed: &T| parsed.to_string() == text)
}

pub(super) fn read_account(name: &Name, value: &[u8]) -> Result<Account, Damage> {
    Account::open(&account_key(name), value).map_err(|cause| Damage::new(&account_key(name), value, cause))
}

pub(super) fn room_pair(room: &Room) -> Pair {
    let record = layout::Room {
        kind: code(&KINDS, room.kind),
        biome: code(&BIOMES, room.biome),
        revision: room.revision,
        sockets: room.sockets.bits(),
        tiles: room.tiles.packed(),
        torches: room.torches.iter().map(|spot| (spot.column, spot.row)).collect(),
        cleared_by: room.cleared_by.iter().map(Name::to_string).collect(),
    };
    sealed(room_key(room.cell), &record)
}

pub(super) fn read_room(cell: Cell, value: &[u8]) -> Result<Room, Damage> {
    let read = || -> Result<Room, Cause> {
        let record = layout::Room::open(&room_key(cell), value)?;
        let mut room = Room::bare(cell);
        room.kind = *KINDS.get(usize::from(record.kind)).ok_or("its kind is unknown")?;
        room.biome = *BIOMES.get(usize::from(record.biome)).ok_or("its biome is unknown")?;
        room.revision = record.revision;
        room.sockets = Sockets::from_bits(record.sockets);
        room.tiles = Tiles::from_packed(Room::WIDTH, Room::HEIGHT, &record.tiles)?;
        room.torches = record.torches.into_iter().map(|(column, row)| Spot::new(column, row)).collect();
        room.cleared_by = record.cleared_by.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        Ok(room)
    };
    read().map_err(|cause| Damage::new(&room_key(cell), value, cause))
}

fn hero_pair(sheet: &Sheet) -> Pair {
    let pile =
        |pile: Pile| layout::Pile { cell: pile.cell.into(), position: pile.position.into(), shards: pile.shards.0 };
    let base = format1::Hero {
        cell: sheet.cell.into(),
        position: sheet.position.into(),
        run: sheet.run,
        hp: sheet.hp,
        shards: sheet.shards.0,
        rations: sheet.rations,
        progress: stored_progress(&sheet.progress),
        checkpoint: sheet.checkpoint.cell.into(),
        checkpoint_progress: stored_progress(&sheet.checkpoint.progress),
        pile: sheet.pile.map(pile),
    };
    let (kit, standing) = (&sheet.kit, sheet.standing);
    let record = layout::Hero {
        base,
        hunger: kit.hunger,
        keys: kit.keys,
        bank: kit.bank.0,
        worn: kit.worn.map(|item| item.map(Item::number)),
        pack: kit.pack.iter().map(|item| item.number()).collect(),
        lit: kit.lit.iter().map(|&cell| cell.into()).collect(),
        party: standing.party,
        deepest: standing.deepest.0,
        deepest_run: standing.deepest_run,
    };
    sealed(hero_key(&sheet.name), &record)
}

pub(super) fn read_hero(name: &Name, value: &[u8]) -> Result<Sheet, Damage> {
    let read = || -> Result<Sheet, Cause> {
        let layout::Hero { base: record, hunger, keys, bank, worn, pack, lit, party, deepest, deepest_run } =
            layout::Hero::open(&hero_key(name), value)?;
        let mut sheet = Sheet::new(name.clone());
        let (kit, item) = (&mut sheet.kit, |number| Item::from_number(number).ok_or("an item is unknown"));
        (kit.hunger, kit.keys, kit.bank) = (hunger, keys, Shards(bank));
        for (slot, number) in kit.worn.iter_mut().zip(worn) {
            *slot = number.map(item).transpose()?;
        }
        kit.pack = pack.into_iter().map(item).collect::<Result<_, _>>()?;
        kit.lit = lit.into_iter().map(Cell::try_from).collect::<Result<_, _>>()?;
        (sheet.standing.party, sheet.standing.deepest, sheet.standing.deepest_run) =
            (party, Depth(deepest), deepest_run);
        (sheet.cell, sheet.position) = (record.cell.try_into()?, position(record.position)?);
        sheet.hp = Some(record.hp).filter(|hp| hp.is_finite()).ok_or("its health is not a number")?;
        (sheet.run, sheet.shards, sheet.rations) = (record.run, Shards(record.shards), record.rations);
        sheet.progress = progress(record.progress);
        sheet.checkpoint.cell = record.checkpoint.try_into()?;
        sheet.checkpoint.progress = progress(record.checkpoint_progress);
        if let Some(stored) = record.pile {
            let pile = sheet.pile.insert(Pile::default());
            (pile.cell, pile.position) = (stored.cell.try_into()?, position(stored.position)?);
            pile.shards = Shards(stored.shards);
        }
        Ok(sheet)
    };
    read().map_err(|cause| Damage::new(&hero_key(name), value, cause))
}

fn saga_pair(record: &saga::Record) -> Pair {
    let saga::Record { waves, seconds, floor, heroes_lost, monsters_slain, longest_stall, .. } = *record;
    let (overlord, winner) = (code(Overlord::ALL, record.overlord), code(Side::ALL, record.winner));
    let guests = record.guests.iter().map(Name::to_string).collect();
    let stored =
        layout::Saga { overlord, winner, waves, seconds, floor, heroes_lost, monsters_slain, longest_stall, guests };
    sealed(layout::saga_key(record.number), &stored)
}

fn read_saga(number: u64, value: &[u8]) -> Result<saga::Record, Cause> {
    let stored = layout::Saga::open(&layout::saga_key(number), value)?;
    let overlord = *Overlord::ALL.get(usize::from(stored.overlord)).ok_or("its overlord is unknown")?;
    let winner = *Side::ALL.get(usize::from(stored.winner)).ok_or("its winner is unknown")?;
    let mut record = saga::Record::new(number, overlord, winner);
    (record.waves, record.seconds, record.floor) = (stored.waves, stored.seconds, stored.floor);
    (record.heroes_lost, record.monsters_slain) = (stored.heroes_lost, stored.monsters_slain);
    record.longest_stall = stored.longest_stall;
    record.guests = stored.guests.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
    Ok(record)
}

fn stored_progress(progress: &Progress) -> layout::Progress {
    layout::Progress {
        blades: progress.blades,
        vitality: progress.vitality,
        strides: progress.strides,
        owed: progress.owed.iter().map(|depth| depth.0).collect(),
        best_depth: progress.best_depth.0,
        best_clear: progress.best_clear.0,
    }
}

fn progress(stored: layout::Progress) -> Progress {
    let mut progress = Progress::default();
    (progress.blades, progress.vitality, progress.strides) = (stored.blades, stored.vitality, stored.strides);
    progress.owed = stored.owed.into_iter().map(Depth).collect();
    (progress.best_depth, progress.best_clear) = (Depth(stored.best_depth), Depth(stored.best_clear));
    progress
}

fn position(stored: [f32; 2]) -> Result<Vec2, Cause> {
    Ok(Some(Vec2::from(stored)).filter(|position| position.is_finite()).ok_or("a position is not a number")?)
}

fn code<T: PartialEq>(table: &[T], value: T) -> u8 {
    table.iter().position(|listed| *listed == value).map_or(u8::MAX, |index| index as u8)
}

fn sealed(key: Vec<u8>, record: &impl Record) -> Pair {
    let value = record.seal(&key);
    (key, value)
}
