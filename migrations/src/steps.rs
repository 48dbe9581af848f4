//! The steps from each format to the next. A step sees one record at a time, so a world of any size streams through.

use crate::{CURRENT, Record, RecordError, format1, format2, format3, format4};

/// A key and its stored value.
pub type Pair = (Vec<u8>, Vec<u8>);

struct Step {
    /// What it does, for an admin.
    summary: &'static str,
    /// Converts a record to the next format, and adds any new records that the format needs. Fails on a record that it
    /// cannot read.
    convert: fn(Pair, &mut Vec<Pair>) -> Result<Pair, RecordError>,
}

/// The first step converts from format 1. The array's length makes a new format without a step fail to compile.
const STEPS: [Step; CURRENT as usize - 1] = [
    Step { summary: "the world gets an id, and each hero an account that their next login claims", convert: to_2 },
    Step {
        summary: "each hero gets an empty pack and bank, and a map of the room they are in; rooms are unchanged",
        convert: to_3,
    },
    Step {
        summary: "the world gets a journal and a stronger digest, and heroes start to count their kills and time and can hold boons",
        convert: to_4,
    },
];

/// A record, brought to the current format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upgraded {
    /// The record itself.
    pub record: Pair,
    /// The records that later formats keep beside it.
    pub added: Vec<Pair>,
}

/// Runs a record of `format` through every later step. Do not pass the commit count: the store handles that itself.
pub fn upgrade(format: u32, record: Pair) -> Result<Upgraded, RecordError> {
    steps_from(format).try_fold(Upgraded { record, added: Vec::new() }, |old, (_, step)| {
        let mut added = Vec::new();
        let record = (step.convert)(old.record, &mut added)?;
        for earlier in old.added {
            let converted = (step.convert)(earlier, &mut added)?;
            added.push(converted);
        }
        Ok(Upgraded { record, added })
    })
}

/// Each format after `format`, and what the step to it does.
pub fn changes_since(format: u32) -> impl Iterator<Item = (u32, &'static str)> {
    steps_from(format).map(|(to, step)| (to, step.summary))
}

fn steps_from(format: u32) -> impl Iterator<Item = (u32, &'static Step)> {
    (2..).zip(&STEPS).filter(move |(to, _)| *to > format)
}

fn to_2((key, value): Pair, added: &mut Vec<Pair>) -> Result<Pair, RecordError> {
    match key.split_first() {
        Some((&format1::ROOM, _)) => drop(format1::Room::open(&key, &value)?),
        Some((&format1::HERO, name)) => {
            format1::Hero::open(&key, &value)?;
            let key = format2::account_key(str::from_utf8(name).map_err(|_| RecordError::Key)?);
            let account = format2::Account::default().seal(&key);
            added.push((key, account));
        }
        _ => return Err(RecordError::Key),
    }
    Ok((key, value))
}

fn to_3((key, value): Pair, added: &mut Vec<Pair>) -> Result<Pair, RecordError> {
    match key.split_first() {
        Some((&format2::ROOM, _)) => _ = format2::Room::open(&key, &value)?,
        Some((&format2::ACCOUNT, _)) => _ = format2::Account::open(&key, &value)?,
        Some((&format2::BAN, _)) => _ = format2::Ban::open(&key, &value)?,
        Some((&format2::HERO, name)) => {
            let base = format2::Hero::open(&key, &value)?;
            let charted = format3::chart_key(str::from_utf8(name).map_err(|_| RecordError::Key)?, base.cell);
            added.push((charted.clone(), format3::Charted.seal(&charted)));
            let (deepest, deepest_run) = (base.progress.best_clear, base.run);
            let (worn, pack, lit) = Default::default();
            let hero =
                format3::Hero { base, hunger: 0, keys: 0, bank: 0, worn, pack, lit, party: 0, deepest, deepest_run };
            let value = hero.seal(&key);
            return Ok((key, value));
        }
        _ => return Err(RecordError::Key),
    }
    Ok((key, value))
}

/// The key of each of format 3's item numbers.
const FORMAT_3_ITEMS: [&str; 17] = [
    "ration",
    "key",
    "bread",
    "stew",
    "potion",
    "spear",
    "hammer",
    "daggers",
    "crossbow",
    "leather",
    "mail",
    "plate",
    "eel-charm",
    "cinder-charm",
    "feather-charm",
    "fang-charm",
    "miser-charm",
];

fn to_4((key, value): Pair, _added: &mut Vec<Pair>) -> Result<Pair, RecordError> {
    if key.first() != Some(&format3::HERO) {
        return Ok((key, value));
    }
    let format3::Hero { base, hunger, keys, bank, worn, pack, lit, party, deepest, deepest_run } =
        format3::Hero::open(&key, &value)?;
    let numbers =
        worn.into_iter().flatten().map(|number| (number, true)).chain(pack.into_iter().map(|number| (number, false)));
    let item = |(number, is_worn): (u8, bool)| Some(((*FORMAT_3_ITEMS.get(usize::from(number))?).into(), is_worn));
    let items = numbers.map(item).collect::<Option<_>>().ok_or(RecordError::Layout)?;
    let hero = format4::Hero {
        base,
        hunger,
        keys,
        bank,
        items,
        lit,
        party,
        deepest,
        deepest_run,
        build: format4::Build::default(),
        kills: 0,
        ticks: 0,
        killer: None,
        abandoned: None,
        waiting_chests: Vec::new(),
    };
    let value = hero.seal(&key);
    Ok((key, value))
}
