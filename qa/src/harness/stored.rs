//! A world as its export shows it, to compare with what players were told.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use hollow_shared::world::{Cell, Direction};
use serde::Deserialize;
use serde_json::Value;

use crate::harness::{bot::Bot, export::Export, process::ServerCommand};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct StoredRoom {
    pub cell: Cell,
    pub kind: String,
    pub biome: String,
    pub revision: u32,
    pub cleared: bool,
    pub cleared_by: Vec<String>,
    pub sockets: Vec<Direction>,
    pub tiles: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stored {
    pub rooms: BTreeMap<Cell, StoredRoom>,
    /// Each player's line, by name.
    pub players: BTreeMap<String, Value>,
    pub banned: BTreeSet<String>,
    /// The rooms on anyone's map.
    pub charted: BTreeSet<Cell>,
}

impl StoredRoom {
    /// The column and row of each such tile.
    fn find(&self, tile: char) -> Vec<(usize, usize)> {
        let rows = self.tiles.iter().enumerate();
        rows.flat_map(|(row, text)| text.match_indices(tile).map(move |(column, _)| (column, row))).collect()
    }
}

impl Stored {
    /// Exports a world.
    pub fn read(cli: &ServerCommand) -> Result<Stored> {
        let mut stored = Stored::default();
        for line in Export::of(cli)?.lines()? {
            let line = line?;
            match (line["type"].as_str(), line["name"].as_str()) {
                (Some("room"), _) => {
                    let room: StoredRoom = serde_json::from_value(line)?;
                    let cell = room.cell;
                    ensure!(stored.rooms.insert(cell, room).is_none(), "the export has two rooms at {cell}");
                }
                (Some("player"), Some(name)) => drop(stored.players.insert(name.into(), line.clone())),
                (Some("account"), Some(name)) if line["banned"] == true => _ = stored.banned.insert(name.into()),
                (Some("charted"), _) => _ = stored.charted.insert(Cell::deserialize(&line["cell"])?),
                _ => {}
            }
        }
        Ok(stored)
    }

    /// Checks that every room and clear that these bots were told of is stored, exactly as they saw it.
    pub fn holds_what_was_seen(&self, bots: &[Bot]) -> Result<()> {
        agree(bots)?;
        for Bot { name, log, .. } in bots {
            for (cell, seen) in &log.rooms {
                let room = self.rooms.get(cell).with_context(|| format!("{name} saw {cell}, which is not stored"))?;
                let same = room.tiles == seen.tiles.rows() && room.sockets.iter().copied().eq(seen.sockets.iter());
                ensure!(same, "room {cell} is stored differently from how {name} saw it");
                ensure!(room.cleared || !log.cleared.contains(cell), "{name}'s clear of {cell} is not stored");
            }
        }
        Ok(())
    }

    /// Checks that every room of an earlier export is still here, and that nothing but a first clear has changed it.
    pub fn keeps_the_rooms_of(&self, earlier: &Stored) -> Result<()> {
        for (cell, was) in &earlier.rooms {
            let now = self.rooms.get(cell).with_context(|| format!("room {cell} is gone"))?;
            let since_cleared = StoredRoom { cleared: now.cleared, cleared_by: now.cleared_by.clone(), ..was.clone() };
            ensure!(now == if was.cleared { was } else { &since_cleared }, "room {cell} was {was:?}, and is {now:?}");
        }
        Ok(())
    }

    /// Checks that both sides of every passage agree, and that each stair is on the same tile in both its rooms.
    pub fn has_matching_sockets(&self) -> Result<()> {
        for (room, way) in self.rooms.values().flat_map(|room| Direction::ALL.map(|way| (room, way))) {
            if let Some(next) = room.cell.step(way).and_then(|cell| self.rooms.get(&cell)) {
                let matched = room.sockets.contains(&way) == next.sockets.contains(&way.opposite());
                ensure!(matched, "rooms {} and {} disagree about the passage between them", room.cell, next.cell);
                if way == Direction::Up {
                    let (foot, head) = (room.find('<'), next.find('>'));
                    let lines_up = foot == head && foot.len() == usize::from(room.sockets.contains(&way));
                    ensure!(lines_up, "{} has stairs up at {foot:?}, which come out at {head:?}", room.cell);
                }
            }
        }
        Ok(())
    }
}

/// Checks that every bot, on every visit, saw each room the same.
pub fn agree(bots: &[Bot]) -> Result<()> {
    let mut first = BTreeMap::new();
    for Bot { name, log, .. } in bots {
        ensure!(log.changed.is_empty(), "room {} changed between {name}'s visits", log.changed[0]);
        for (cell, room) in &log.rooms {
            let (other, theirs) = *first.entry(cell).or_insert((name, room));
            ensure!(
                (&theirs.tiles, theirs.sockets) == (&room.tiles, room.sockets),
                "{name} and {other} disagree on {cell}"
            );
        }
    }
    Ok(())
}
