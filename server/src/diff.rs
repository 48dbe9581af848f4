//! Compares two worlds by the fields of their exports. Both come in the order of their keys, so memory does not grow.

use std::{cmp::Ordering, fmt, path::Path};

use hollow_common::Error;
use hollow_migrations::{CURRENT, Pair, format4::HERO};
use hollow_store::{
    Manifest, WorldDir,
    export::{Line, WorldLine},
    tools::record_file::{RecordFile, is_packed},
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{read_only::ReadOnlyWorld, user};

pub(crate) struct Side {
    manifest: Manifest,
    /// An export of any format is held in the current one.
    stored_format: u32,
    records: RecordFile,
}

/// A record that is not the same on both sides.
#[derive(Serialize)]
pub(crate) struct Difference {
    change: &'static str,
    #[serde(rename = "type")]
    kind: String,
    /// The fields that tell the record from others of its type.
    #[serde(flatten)]
    identity: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<FieldChange>,
}

/// A side that lacks the field has None.
#[derive(Serialize)]
struct FieldChange {
    field: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Value>,
}

impl Side {
    /// Reads a world's folder, a backup or an export.
    pub fn open(path: &Path) -> Result<Side, Error> {
        if !path.is_dir() && !is_packed(path) {
            let (manifest, records) = RecordFile::of_export(path)?;
            return Ok(Side { manifest, stored_format: CURRENT, records });
        }
        // The world's lock, if this makes it, must belong to the world's owner.
        let owner = user::act_as_owner_of(path);
        WorldDir::at(path).ok();
        drop(owner);
        let (manifest, records) = ReadOnlyWorld::of(path)?.into_file()?;
        Ok(Side { stored_format: manifest.format, manifest, records })
    }

    fn world_line(&self) -> Value {
        let mut line = to_json(&Line::World(WorldLine::of(&self.manifest, 0)));
        // These two only repeat what is compared anyway.
        line.as_object_mut()
            .into_iter()
            .for_each(|line| line.retain(|field, _| field != "records" && field != "seed_text"));
        line
    }
}

/// Reports each difference, and returns how many records are the same.
pub(crate) fn compare(mut a: Side, mut b: Side, mut report: impl FnMut(Difference)) -> Result<u64, Error> {
    Difference::between(Some(a.world_line()), Some(b.world_line())).into_iter().for_each(&mut report);
    let is_one_format = a.manifest.format == b.manifest.format;
    let [line_a, line_b] = [&a, &b].map(|side| {
        let formats = (side.manifest.format, side.stored_format);
        move |pair: Pair| to_json(&Line::as_of(formats.0, formats.1, &pair))
    });
    let (mut records_a, mut records_b) = (a.records.records(), b.records.records());
    let mut next_a = records_a.next().transpose()?;
    let mut next_b = records_b.next().transpose()?;
    let mut same = 0;
    loop {
        let order = match (&next_a, &next_b) {
            (None, None) => return Ok(same),
            (Some(a), Some(b)) => a.0.cmp(&b.0),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
        };
        let old = if order.is_le() { std::mem::replace(&mut next_a, records_a.next().transpose()?) } else { None };
        let new = if order.is_ge() { std::mem::replace(&mut next_b, records_b.next().transpose()?) } else { None };
        // Only a hero's line depends on the format.
        let is_hero = || old.as_ref().is_some_and(|pair| pair.0.first() == Some(&HERO));
        let is_surely_same = old == new && (is_one_format || !is_hero());
        match (!is_surely_same).then(|| Difference::between(old.map(line_a), new.map(line_b))).flatten() {
            Some(difference) => report(difference),
            None => same += 1,
        }
    }
}

/// It goes through text, because `to_value` would widen an `f32` and so show other digits than an export does.
fn to_json(line: &Line) -> Value {
    serde_json::to_vec(line).and_then(|text| serde_json::from_slice(&text)).unwrap_or_default()
}

impl Difference {
    fn between(old: Option<Value>, new: Option<Value>) -> Option<Difference> {
        let mut fields = Vec::new();
        let (change, line) = match (&old, &new) {
            (Some(old), Some(new)) => {
                // A record that has become unreadable, or been mended, is named by the side that can be read.
                let line = if old["type"] == "unreadable" { new } else { old };
                if old["type"] == new["type"] {
                    compare_fields("", Some(old), Some(new), &mut fields);
                } else {
                    compare_fields("type", old.get("type"), new.get("type"), &mut fields);
                }
                ("changed", Some(line).filter(|_| !fields.is_empty())?)
            }
            (Some(old), None) => ("removed", old),
            (None, new) => ("added", new.as_ref()?),
        };
        let kind = line["type"].as_str()?.to_owned();
        let names: &[&str] =
            if kind == "player" { &["name"] } else { &["name", "cell", "address", "range", "number", "key"] };
        let identity = names.iter().filter_map(|&name| Some((name.into(), line.get(name)?.clone()))).collect();
        Some(Difference { change, kind, identity, fields })
    }
}

fn compare_fields(path: &str, old: Option<&Value>, new: Option<&Value>, changes: &mut Vec<FieldChange>) {
    let inner = |name: &dyn fmt::Display| if path.is_empty() { name.to_string() } else { format!("{path}.{name}") };
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
                compare_fields(&inner(name), old.get(name), new.get(name), changes);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if path == "tiles" && old.len() == new.len() => {
            for (row, (old, new)) in old.iter().zip(new).enumerate() {
                compare_fields(&inner(&row), Some(old), Some(new), changes);
            }
        }
        _ => changes.push(FieldChange { field: path.into(), from: old.cloned(), to: new.cloned() }),
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:8}{}", self.change, self.kind)?;
        self.identity.values().try_for_each(|value| write!(f, " {value}"))?;
        let shown = |value: &Option<Value>| value.as_ref().map_or("(none)".into(), Value::to_string);
        self.fields
            .iter()
            .try_for_each(|it| write!(f, "\n          {}: {} → {}", it.field, shown(&it.from), shown(&it.to)))
    }
}
