//! The whole world as one web page that fetches nothing.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use hollow_common::{Error, error::OnFile, files};
use hollow_store::{
    Entry, RecordKey,
    tools::{
        check::{CheckedRecord, check_records},
        progress,
    },
};
use serde_json::{Value, json};

use super::{Trail, site::Site};
use crate::read_only::ReadOnlyWorld;

/// The page up to its data.
const HEAD: &str = include_str!("page.html");
const SCRIPT: &str = concat!(include_str!("page.js"), include_str!("trails.js"));
const SIGNATURE: &str = r#"<meta name="generator" content="hollow-server map">"#;

/// Whether a file begins as one of these pages does.
pub(crate) fn is_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(512).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains(SIGNATURE)
}

/// Writes the page of the world called `name`, opening at `centre`, and gives its number of rooms.
pub(crate) fn write_page(
    path: &Path,
    world: &mut ReadOnlyWorld,
    name: &str,
    centre: [i32; 3],
    trails: &[Trail],
) -> Result<u64, Error> {
    let manifest = world.manifest.clone();
    let folder = files::folder_of(path);
    // Created with normal permissions, not owner-only, because a map is meant to be shared.
    let temp = tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).cannot("write in", folder)?;
    let mut out = BufWriter::new(temp.as_file());
    write!(out, "{HEAD}<script id=\"world\" type=\"application/json\">{{\"rooms\":[").cannot("write", path)?;

    // Rows of tiles, kinds and biomes repeat, so rooms refer to them by number.
    let mut texts = HashMap::<String, usize>::new();
    let mut rooms = 0;
    let mut players = Vec::new();
    let mut faults = Vec::new();
    let mut sites = Vec::new();
    check_records(&manifest, progress::bar("Mapping", None).wrap_iter(world.records()), |checked| {
        faults.extend(checked.findings());
        let mut number = |text: Value| {
            let next = texts.len();
            *texts.entry(text.as_str().unwrap_or_default().into()).or_insert(next)
        };
        let room = match checked {
            CheckedRecord::Room(room, _) => {
                let rows: Vec<_> = room.tiles.rows().into_iter().map(|row| number(row.into())).collect();
                let kind = number(json!(room.kind));
                let biome = number(json!(room.biome));
                json!([room.cell, kind, biome, room.sockets.bits(), room.revision, room.cleared_by, rows])
            }
            CheckedRecord::Unreadable(damage) if let RecordKey::Room(cell) = damage.record_key() => {
                json!([cell, number("unreadable".into()), number("".into()), 0, 0, [], []])
            }
            CheckedRecord::Other(Entry::Hero(sheet)) => {
                players.push(json!({
                    "name": sheet.name, "cell": sheet.cell, "position": sheet.position, "run": sheet.run, "hp": sheet.hp,
                    "max_hp": sheet.stats().max_hp, "shards": sheet.shards,
                }));
                return Ok(());
            }
            CheckedRecord::Other(Entry::Road(record)) => {
                sites.extend(Site::of(record));
                return Ok(());
            }
            _ => return Ok(()),
        };
        rooms += 1;
        embed(&mut out, if rooms == 1 { "\n" } else { ",\n" }, &room).cannot("write", path)
    })?;

    let mut texts: Vec<_> = texts.into_iter().collect();
    texts.sort_by_key(|text| text.1);
    let about = json!({
        "name": name, "seed": manifest.seed.0.to_string(), "format": manifest.format, "centre": centre,
        "texts": texts.into_iter().map(|text| text.0).collect::<Vec<_>>(), "players": players, "faults": faults,
        "trails": trails, "sites": sites,
    });
    embed(&mut out, "],\n\"about\":", &about)
        .and_then(|()| writeln!(out, "}}</script>\n<script>\n{SCRIPT}</script>"))
        .and_then(|()| out.flush())
        .cannot("write", path)?;
    drop(out);
    temp.persist(path).cannot("write", path)?;
    Ok(rooms)
}

/// Writes JSON with `<` escaped, so that no text in it can close the script element.
fn embed(out: &mut impl Write, before: &str, value: &Value) -> io::Result<()> {
    write!(out, "{before}{}", value.to_string().replace('<', "\\u003c"))
}
