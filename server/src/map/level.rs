//! One level, drawn with a character a room.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use hollow_common::Error;
use hollow_shared::{
    Name,
    world::{Direction, RoomKind, Sockets},
};
use hollow_store::{
    Entry, RecordKey,
    tools::check::{CheckedRecord, check_records},
};
use serde_json::{Value, json};

use super::site::Site;
use crate::read_only::ReadOnlyWorld;

/// The most rooms drawn across and down. At three characters a room, a row fits 120 columns.
const MAX_COLUMNS: usize = 35;
const MAX_ROWS: usize = 35;
/// The most players, the most sites and the most faulty rooms listed under the picture.
const MAX_LISTED: usize = 20;
const LEGEND: &str = "S start   o cleared   * not cleared   B boss   b boss, cleared   @ player   ! fault\n\
    - | doors   < stair up   > stair down   X both   : rows or columns left out";

/// The rooms and heroes of one level.
pub(crate) struct Level {
    centre: [i32; 3],
    /// By z, then x.
    cells: BTreeMap<(i32, i32), MapCell>,
    /// The lowest and highest level that has a room.
    levels: Option<(i32, i32)>,
}

#[derive(Default)]
struct MapCell {
    /// None where there is no room that can be read.
    kind: Option<RoomKind>,
    cleared: bool,
    sockets: Sockets,
    faults: Vec<String>,
    players: Vec<Name>,
    sites: Vec<Site>,
}

impl Level {
    /// Reads the level that `centre` is on.
    pub fn read(world: &mut ReadOnlyWorld, centre: [i32; 3]) -> Result<Level, Error> {
        let mut level = Level { centre, cells: BTreeMap::new(), levels: None };
        check_records(&world.manifest.clone(), world.records(), |checked| {
            level.add(checked);
            Ok(())
        })?;
        Ok(level)
    }

    /// A JSON object for each cell that has anything in it.
    pub fn records(&self) -> impl Iterator<Item = Value> {
        self.cells.iter().map(|(&(z, x), cell)| {
            json!({
                "cell": [x, self.centre[1], z], "kind": cell.kind, "cleared": cell.cleared,
                "sockets": cell.sockets.iter().collect::<Vec<_>>(), "faults": cell.faults, "players": cell.players,
                "sites": cell.sites,
            })
        })
    }

    fn add(&mut self, checked: CheckedRecord) -> Option<()> {
        let [x, y, z] = <[i32; 3]>::from(match &checked {
            CheckedRecord::Room(room, _) => room.cell,
            CheckedRecord::Other(Entry::Hero(sheet)) => sheet.cell,
            CheckedRecord::Other(Entry::Road(record)) => Site::of(record)?.cell,
            CheckedRecord::Unreadable(damage) if let RecordKey::Room(cell) = damage.record_key() => cell,
            _ => return None,
        });
        self.levels = Some(self.levels.map_or((y, y), |(low, high)| (low.min(y), high.max(y))));
        let cell = (y == self.centre[1]).then(|| self.cells.entry((z, x)).or_default())?;
        cell.faults.extend(checked.findings().into_iter().map(|finding| finding.fault));
        match checked {
            CheckedRecord::Room(room, _) => {
                cell.kind = Some(room.kind);
                cell.cleared = room.is_cleared();
                cell.sockets = room.sockets;
            }
            CheckedRecord::Other(Entry::Hero(sheet)) => cell.players.push(sheet.name.clone()),
            CheckedRecord::Other(Entry::Road(record)) => cell.sites.extend(Site::of(record)),
            _ => {}
        }
        Some(())
    }

    /// Draws the rooms in the given columns and rows. A room is its glyph and its stairs, with its doors between.
    fn draw(&self, f: &mut fmt::Formatter<'_>, columns: &[i32], rows: &[i32]) -> fmt::Result {
        let margin = rows.iter().map(|z| z.to_string().len()).max().unwrap_or(0).max(3) + 1;
        let open =
            |z: i32, x: i32, way| self.cells.get(&(z, x)).is_some_and(|cell: &MapCell| cell.sockets.contains(way));
        let mut line = |label: &str, piece: &dyn Fn(i32) -> String| {
            let mut text = format!("{label:>margin$} ");
            for (index, &x) in columns.iter().enumerate() {
                if index == 0 || columns[index - 1] != x - 1 {
                    text += if index == 0 { "" } else { ":" };
                    text.extend(piece(x - 1).pop());
                }
                text += &piece(x);
            }
            writeln!(f, "{}", text.trim_end())
        };
        let between = |z: i32, x: i32| {
            if open(z, x, Direction::South) || open(z + 1, x, Direction::North) { "|  " } else { "   " }.to_string()
        };
        let across = |z: i32, x: i32| {
            let door = if open(z, x, Direction::East) || open(z, x + 1, Direction::West) { '-' } else { ' ' };
            let cell = self.cells.get(&(z, x));
            let beside = cell.and_then(MapCell::stairs).unwrap_or(if cell.is_some() { door } else { ' ' });
            String::from_iter([cell.map_or(' ', MapCell::glyph), beside, door])
        };
        for (index, &z) in rows.iter().enumerate() {
            if index == 0 || rows[index - 1] != z - 1 {
                line(if index == 0 { "z" } else { ":" }, &|x| between(z - 1, x))?;
            }
            line(&z.to_string(), &|x| across(z, x))?;
            line("", &|x| between(z, x))?;
        }
        Ok(())
    }
}

impl MapCell {
    fn glyph(&self) -> char {
        match (self.kind, self.cleared) {
            _ if !self.faults.is_empty() => '!',
            _ if !self.players.is_empty() => '@',
            (Some(RoomKind::Start), _) => 'S',
            (Some(RoomKind::Boss), true) => 'b',
            (Some(RoomKind::Boss), false) => 'B',
            (_, true) => 'o',
            (_, false) => '*',
        }
    }

    fn stairs(&self) -> Option<char> {
        match (self.sockets.contains(Direction::Up), self.sockets.contains(Direction::Down)) {
            (true, true) => Some('X'),
            (true, false) => Some('<'),
            (false, true) => Some('>'),
            (false, false) => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.centre;
        let (low, high) = self.levels.unwrap_or_default();
        let rooms = self.cells.values().filter(|cell| cell.kind.is_some()).count();
        writeln!(f, "Level {y}: {rooms} rooms. The world has levels {low} to {high}.")?;
        let columns = nearest(self.cells.keys().map(|key| key.1), x, MAX_COLUMNS);
        let within = |x: &i32| columns.binary_search(x).is_ok();
        let rows = nearest(self.cells.keys().filter(|key| within(&key.1)).map(|key| key.0), z, MAX_ROWS);
        let (Some(west), Some(east)) = (columns.first(), columns.last()) else { return Ok(()) };
        writeln!(f, "North is up, and x runs from {west} to {east}.")?;
        if self.cells.keys().any(|(z, x)| !within(x) || !rows.contains(z)) {
            writeln!(f, "This is the part round [{x}, {y}, {z}]; --near CELL shows another, and --out FILE.html all.")?;
        }
        self.draw(f, &columns, &rows)?;
        writeln!(f, "{LEGEND}")?;
        let players =
            self.cells.iter().flat_map(|(at, cell)| cell.players.iter().map(move |name| (at, format!("@ {name}"))));
        let faulty = self.cells.iter().filter(|(_, cell)| !cell.faults.is_empty());
        let faults = faulty.map(|(at, cell)| (at, format!("! {}", cell.faults.join(", "))));
        let sites = self
            .cells
            .iter()
            .flat_map(|(at, cell)| cell.sites.iter().map(move |site| (at, format!("+ {}", site.text))));
        for list in [players.collect::<Vec<_>>(), sites.collect(), faults.collect()] {
            list.iter().take(MAX_LISTED).try_for_each(|((z, x), what)| writeln!(f, "{what} in [{x}, {y}, {z}]"))?;
            if list.len() > MAX_LISTED {
                writeln!(f, "  and {} more; --json lists all", list.len() - MAX_LISTED)?;
            }
        }
        Ok(())
    }
}

/// The `count` distinct coordinates that are nearest to `centre`, in order.
fn nearest(coordinates: impl Iterator<Item = i32>, centre: i32, count: usize) -> Vec<i32> {
    let by_distance: BTreeSet<_> = coordinates.map(|at| (at.abs_diff(centre), at)).collect();
    by_distance.into_iter().take(count).map(|(_, at)| at).collect::<BTreeSet<_>>().into_iter().collect()
}
