//! Encodes the game's values as records of the current save format, and decodes them.

mod accounts;
mod build;
pub(crate) mod roads;

use std::fmt::Display;

use glam::Vec2;
use hollow_migrations::{Pair, Record, RecordError, format1, format4 as layout, upgrade};
use hollow_shared::{
    Name,
    progress::{Pile, Progress, RichChest, RunLog, Shards, Sheet, StoredItem},
    roads::RoadRecord,
    saga::{self, Overlord, Side},
    world::{Biome, Cell, Depth, Placement, Room, RoomKind, Sockets, Spot, Tiles},
};

pub(crate) use self::accounts::{read_account, read_ban};
use super::{
    account::{Account, Addresses, Listing},
    damage::Damage,
    keys::{RecordKey, hero_key, room_key},
};

/// The index in these tables is the stored code. A new kind or biome needs a new format, so the lengths are fixed.
pub(crate) const KINDS: [RoomKind; 13] = {
    use RoomKind::*;
    [Start, Combat, Boss, Siege, Nests, Beacons, Treasury, Gauntlet, Merchant, Spring, Gamble, Puzzle, Secret]
};
pub(crate) const BIOMES: [Biome; 5] = Biome::ALL;
const CHESTS: [RichChest; 2] = [RichChest::OnHazard, RichChest::Locked];

/// The oldest format whose rooms can be repaired as they are.
#[cfg(feature = "sled")]
pub(crate) const ROOMS_SINCE: u32 = 3;

/// A decoded record.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "most entries are heroes, and a box would cost each an allocation")]
pub enum Entry {
    /// A room of the world.
    Room(Room),
    /// A hero's sheet.
    Hero(Sheet),
    /// A player's account.
    Account(Name, Account),
    /// Addresses that may not log in.
    Ban(Addresses, Listing),
    /// A room on a hero's map.
    Charted(Name, Cell),
    /// The result of a finished saga.
    Saga(saga::Record),
    /// A seal, a waygate or a career.
    Road(RoadRecord),
}

type Cause = Box<dyn std::error::Error>;

impl Entry {
    /// Decodes a record of any format. An older one is upgraded first, as a migration would.
    pub fn read(format: u32, pair: &Pair) -> Result<Entry, Damage> {
        let damaged = |cause: &dyn Display| Damage::new(&pair.0, &pair.1, cause);
        let (key, value) = upgrade(format, pair.clone()).map_err(|cause| damaged(&cause))?.record;
        let entry = match RecordKey::parse(&key) {
            RecordKey::Room(cell) => read_room(cell, &value).map(Entry::Room),
            RecordKey::Hero(name) => read_hero(&name, &value).map(Entry::Hero),
            RecordKey::Account(name) => read_account(&name, &value).map(|account| Entry::Account(name, account)),
            RecordKey::Ban(addresses) => read_ban(addresses, &value).map(|listing| Entry::Ban(addresses, listing)),
            RecordKey::Charted(name, cell) => {
                layout::Charted::open(&key, &value).map(|_| Entry::Charted(name, cell)).map_err(|cause| damaged(&cause))
            }
            RecordKey::Saga(number) => read_saga(number, &value).map(Entry::Saga).map_err(|cause| damaged(&cause)),
            RecordKey::Seal(_) | RecordKey::Gate(_) | RecordKey::Career(_) => {
                roads::read(&key, &value).map(Entry::Road)
            }
            RecordKey::Unknown(_) => Err(damaged(&RecordError::Key)),
        };
        entry.map_err(|damage| damaged(&damage.cause))
    }

    /// Encodes it as a key and a value of the current format.
    pub fn pair(&self) -> Pair {
        match self {
            Entry::Room(room) => room_pair(room),
            Entry::Hero(sheet) => hero_pair(sheet),
            Entry::Account(name, account) => accounts::account_pair(name, account),
            Entry::Ban(addresses, listing) => accounts::ban_pair(*addresses, listing),
            Entry::Charted(name, cell) => encode(layout::chart_key(name.as_str(), (*cell).into()), &layout::Charted),
            Entry::Saga(record) => saga_pair(record),
            Entry::Road(record) => roads::pair(record),
        }
    }
}

pub(crate) fn room_pair(room: &Room) -> Pair {
    let record = layout::Room {
        kind: code(&KINDS, room.kind),
        biome: code(&BIOMES, room.biome),
        revision: room.revision,
        sockets: room.sockets.bits(),
        tiles: room.tiles.packed(),
        torches: room.torches.iter().map(|spot| (spot.column, spot.row)).collect(),
        cleared_by: room.cleared_by.iter().map(Name::to_string).collect(),
    };
    if room.template.is_none() && RoomKind::ALL.contains(&room.kind) {
        return encode(room_key(room.cell), &record);
    }
    let template = room.template.map(|placement| (placement.key.to_string(), placement.mirror));
    encode(room_key(room.cell), &layout::TemplateRoom { base: record, template })
}

pub(crate) fn read_room(cell: Cell, value: &[u8]) -> Result<Room, Damage> {
    let read = || -> Result<Room, Cause> {
        let mut room = Room::bare(cell);
        let record = if value.first() == Some(&layout::TemplateRoom::VERSION) {
            let layout::TemplateRoom { base, template } = layout::TemplateRoom::open(&room_key(cell), value)?;
            room.template =
                template.map(|(key, mirror)| key.parse().map(|key| Placement { key, mirror })).transpose()?;
            base
        } else {
            layout::Room::open(&room_key(cell), value)?
        };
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

pub(crate) fn hero_pair(sheet: &Sheet) -> Pair {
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
    let kit = &sheet.kit;
    let standing = sheet.standing;
    let record = layout::Hero {
        base,
        hunger: kit.hunger,
        keys: kit.keys,
        bank: kit.bank.0,
        items: sheet.stored_items().iter().map(|item| (item.key.to_string(), item.is_worn)).collect(),
        lit: kit.lit.iter().map(|&cell| cell.into()).collect(),
        party: standing.party,
        deepest: standing.deepest.0,
        deepest_run: standing.deepest_run,
        build: build::stored(&sheet.build),
        kills: sheet.log.kills,
        ticks: sheet.log.ticks,
        killer: sheet.log.killer.clone(),
        abandoned: sheet.log.abandoned.map(Into::into),
        waiting_chests: sheet.waiting_chests.iter().map(|&(cell, chest)| (cell.into(), code(&CHESTS, chest))).collect(),
    };
    encode(hero_key(&sheet.name), &record)
}

pub(crate) fn read_hero(name: &Name, value: &[u8]) -> Result<Sheet, Damage> {
    let read = || -> Result<Sheet, Cause> {
        let layout::Hero {
            base: record,
            hunger,
            keys,
            bank,
            items,
            lit,
            party,
            deepest,
            deepest_run,
            build,
            kills,
            ticks,
            killer,
            abandoned,
            waiting_chests,
        } = layout::Hero::open(&hero_key(name), value)?;
        let mut sheet = Sheet::new(name.clone());
        sheet.build = build::read(build)?;
        let items = items.into_iter().map(|(key, is_worn)| key.parse().map(|key| StoredItem { key, is_worn }));
        sheet.set_items(items.collect::<Result<Vec<_>, _>>()?);
        sheet.log.kills = kills;
        sheet.log.ticks = ticks;
        sheet.log.killer = killer.filter(|killer| killer.len() <= RunLog::MAX_KILLER_BYTES);
        sheet.log.abandoned = abandoned.map(Cell::try_from).transpose()?;
        for (cell, kind) in waiting_chests {
            sheet.waiting_chests.push((cell.try_into()?, *CHESTS.get(usize::from(kind)).ok_or("a chest is unknown")?));
        }
        let kit = &mut sheet.kit;

        kit.hunger = hunger;
        kit.keys = keys;
        kit.bank = Shards(bank);

        kit.lit = lit.into_iter().map(Cell::try_from).collect::<Result<_, _>>()?;
        sheet.standing.party = party;
        sheet.standing.deepest = Depth(deepest);
        sheet.standing.deepest_run = deepest_run;
        sheet.cell = record.cell.try_into()?;
        sheet.position = position(record.position)?;
        sheet.hp = Some(record.hp).filter(|hp| hp.is_finite()).ok_or("its health is not a number")?;
        sheet.run = record.run;
        sheet.shards = Shards(record.shards);
        sheet.rations = record.rations;
        sheet.progress = progress(record.progress);
        sheet.checkpoint.cell = record.checkpoint.try_into()?;
        sheet.checkpoint.progress = progress(record.checkpoint_progress);
        if let Some(stored) = record.pile {
            let pile = sheet.pile.insert(Pile::default());
            pile.cell = stored.cell.try_into()?;
            pile.position = position(stored.position)?;
            pile.shards = Shards(stored.shards);
        }
        Ok(sheet)
    };
    read().map_err(|cause| Damage::new(&hero_key(name), value, cause))
}

fn saga_pair(record: &saga::Record) -> Pair {
    let saga::Record { waves, seconds, floor, heroes_lost, monsters_slain, longest_stall, .. } = *record;
    let overlord = code(Overlord::ALL, record.overlord);
    let winner = code(Side::ALL, record.winner);
    let guests = record.guests.iter().map(Name::to_string).collect();
    let stored =
        layout::Saga { overlord, winner, waves, seconds, floor, heroes_lost, monsters_slain, longest_stall, guests };
    encode(layout::saga_key(record.number), &stored)
}

fn read_saga(number: u64, value: &[u8]) -> Result<saga::Record, Cause> {
    let stored = layout::Saga::open(&layout::saga_key(number), value)?;
    let overlord = *Overlord::ALL.get(usize::from(stored.overlord)).ok_or("its overlord is unknown")?;
    let winner = *Side::ALL.get(usize::from(stored.winner)).ok_or("its winner is unknown")?;
    let mut record = saga::Record::new(number, overlord, winner);
    record.waves = stored.waves;
    record.seconds = stored.seconds;
    record.floor = stored.floor;
    record.heroes_lost = stored.heroes_lost;
    record.monsters_slain = stored.monsters_slain;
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
    progress.blades = stored.blades;
    progress.vitality = stored.vitality;
    progress.strides = stored.strides;
    progress.owed = stored.owed.into_iter().map(Depth).collect();
    progress.best_depth = Depth(stored.best_depth);
    progress.best_clear = Depth(stored.best_clear);
    progress
}

fn position(stored: [f32; 2]) -> Result<Vec2, Cause> {
    Ok(Some(Vec2::from(stored)).filter(|position| position.is_finite()).ok_or("a position is not a number")?)
}

fn code<T: PartialEq>(table: &[T], value: T) -> u8 {
    table.iter().position(|listed| *listed == value).map_or(u8::MAX, |index| index as u8)
}

fn encode(key: Vec<u8>, record: &impl Record) -> Pair {
    let value = record.seal(&key);
    (key, value)
}
