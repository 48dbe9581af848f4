//! The records of the shared game: seals, waygates and careers.

use hollow_migrations::{Pair, Record, RecordError, format4 as layout};
use hollow_shared::{
    Name,
    content::{Count, Key},
    progress::Shards,
    roads::{Career, Gate, Grave, RoadRecord, Seal},
    world::{Cell, Depth},
};

use super::{Cause, encode};
use crate::records::{damage::Damage, keys::RecordKey};

pub(super) fn pair(record: &RoadRecord) -> Pair {
    match *record {
        RoadRecord::Seal(Seal { cell, wounds, broken_at }) => {
            encode(layout::seal_key(cell.into()), &layout::Seal { wounds, broken_at })
        }
        RoadRecord::Gate(Gate { cell, paid, built_at }) => {
            encode(layout::gate_key(cell.into()), &layout::Gate { paid: paid.0, built_at })
        }
        RoadRecord::Career(ref career) => encode(layout::career_key(career.name.as_str()), &stored_career(career)),
    }
}

pub(crate) fn read(key: &[u8], value: &[u8]) -> Result<RoadRecord, Damage> {
    let read = || -> Result<RoadRecord, Cause> {
        let record = match RecordKey::parse(key) {
            RecordKey::Seal(cell) => {
                let layout::Seal { wounds, broken_at } = Record::open(key, value)?;
                RoadRecord::Seal(Seal { cell, wounds, broken_at })
            }
            RecordKey::Gate(cell) => {
                let layout::Gate { paid, built_at } = Record::open(key, value)?;
                RoadRecord::Gate(Gate { cell, paid: Shards(paid), built_at })
            }
            RecordKey::Career(name) => RoadRecord::Career(read_career(name, Record::open(key, value)?)?),
            _ => return Err(RecordError::Key.into()),
        };
        record.fault().map_or(Ok(record), |fault| Err(fault.into()))
    };
    read().map_err(|cause| Damage::new(key, value, cause))
}

fn stored_career(career: &Career) -> layout::Career {
    let keys = |keys: &[Key]| keys.iter().map(Key::to_string).collect();
    let shares = |shares: &[(Cell, u64)]| shares.iter().map(|&(cell, share)| (cell.into(), share)).collect();
    layout::Career {
        last_seen: career.last_seen,
        counts: career.counts.iter().map(|(count, &number)| (count.key().into(), number)).collect(),
        feats: keys(&career.feats),
        look: career.look.map(|key| key.to_string()),
        wounds: shares(&career.wounds),
        seals: career.seals.iter().map(|&cell| cell.into()).collect(),
        endings: career.endings.iter().map(|&(ring, at)| (ring.0, at)).collect(),
        payments: shares(&career.payments),
        earned: career.earned.0,
        collected: career.collected.0,
        taunts: career.taunts.iter().map(|(overlord, &heard)| (overlord.to_string(), heard)).collect(),
        record_at: career.record_at,
        grave: career.grave.as_ref().map(|grave| layout::Grave {
            cell: grave.cell.into(),
            depth: grave.depth.0,
            dug_at: grave.dug_at,
            boons: keys(&grave.boons),
            beaten_by: grave.beaten_by.iter().map(|(name, at)| (name.to_string(), *at)).collect(),
            rested_at: grave.rested_at,
        }),
    }
}

fn read_career(name: Name, stored: layout::Career) -> Result<Career, Cause> {
    let shares = |shares| read_all(shares, |(cell, share)| Ok((Cell::try_from(cell)?, share)));
    Ok(Career {
        name,
        last_seen: stored.last_seen,
        counts: read_all(stored.counts, |(key, number)| Ok((Count::named(&key).ok_or("a count is unknown")?, number)))?,
        feats: read_all(stored.feats, |key| Ok(key.parse::<Key>()?))?,
        look: stored.look.map(|key| key.parse()).transpose()?,
        wounds: shares(stored.wounds)?,
        seals: read_all(stored.seals, |cell| Ok(Cell::try_from(cell)?))?,
        endings: stored.endings.into_iter().map(|(ring, at)| (Depth(ring), at)).collect(),
        payments: shares(stored.payments)?,
        earned: Shards(stored.earned),
        collected: Shards(stored.collected),
        taunts: read_all(stored.taunts, |(overlord, heard)| Ok((overlord.parse::<Key>()?, heard)))?,
        record_at: stored.record_at,
        grave: stored.grave.map(read_grave).transpose()?,
    })
}

fn read_grave(stored: layout::Grave) -> Result<Grave, Cause> {
    Ok(Grave {
        cell: stored.cell.try_into()?,
        depth: Depth(stored.depth),
        dug_at: stored.dug_at,
        boons: read_all(stored.boons, |key| Ok(key.parse::<Key>()?))?,
        beaten_by: read_all(stored.beaten_by, |(name, at)| Ok((name.parse::<Name>()?, at)))?,
        rested_at: stored.rested_at,
    })
}

fn read_all<S, T, All: FromIterator<T>>(stored: Vec<S>, read: impl Fn(S) -> Result<T, Cause>) -> Result<All, Cause> {
    stored.into_iter().map(read).collect()
}
