//! A room's line. Its geometry is taken as given, faults included.

use hollow_shared::{
    Name,
    world::{Biome, Cell, Depth, Direction, Room, RoomKind, Spot, Tiles},
};
use serde::{Deserialize, Serialize};

/// With no more than these, a room fits the message that tells a player of it.
const MOST_CREDITED: usize = 8;
const MOST_TORCHES: usize = 16;
/// Who is credited with a room that is cleared and names nobody.
const NOBODY: &str = "unknown";

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomLine {
    cell: Cell,
    kind: RoomKind,
    biome: Biome,
    depth: Depth,
    revision: u32,
    cleared: bool,
    #[serde(default)]
    cleared_by: Vec<Name>,
    sockets: Vec<Direction>,
    tiles: Vec<String>,
    /// Each as column and row.
    #[serde(default)]
    torches: Vec<[i16; 2]>,
}

impl From<Room> for RoomLine {
    fn from(room: Room) -> RoomLine {
        RoomLine {
            cell: room.cell,
            kind: room.kind,
            biome: room.biome,
            depth: room.cell.depth(),
            revision: room.revision,
            cleared: room.is_cleared(),
            sockets: room.sockets.iter().collect(),
            tiles: room.tiles.rows(),
            torches: room.torches.iter().map(|spot| [spot.column, spot.row]).collect(),
            cleared_by: room.cleared_by,
        }
    }
}

impl TryFrom<RoomLine> for Room {
    type Error = String;

    fn try_from(line: RoomLine) -> Result<Room, String> {
        let (cell, width, height) = (line.cell, usize::from(Room::WIDTH), usize::from(Room::HEIGHT));
        let shaped = line.tiles.len() == height && line.tiles.iter().all(|row| row.chars().count() == width);
        let problem = match () {
            () if line.kind == RoomKind::Unknown => Some("`kind` is not one that this build knows".into()),
            () if line.biome == Biome::Unknown => Some("`biome` is not one that this build knows".into()),
            () if line.depth != cell.depth() => Some(format!("the `depth` of {cell} is {}", cell.depth())),
            () if !shaped => Some(format!("`tiles` must be {height} rows of {width} characters")),
            () if line.cleared_by.len() > MOST_CREDITED => Some(format!("`cleared_by` has over {MOST_CREDITED} names")),
            () if line.torches.len() > MOST_TORCHES => Some(format!("there are over {MOST_TORCHES} `torches`")),
            () => None,
        };
        problem.map_or(Ok(()), Err)?;

        let mut room = Room::bare(cell);
        (room.kind, room.biome, room.revision) = (line.kind, line.biome, line.revision);
        room.sockets = line.sockets.into_iter().collect();
        room.tiles = Tiles::from_rows(&line.tiles).map_err(|cause| cause.to_string())?;
        room.torches = line.torches.into_iter().map(|[column, row]| Spot::new(column, row)).collect();
        room.cleared_by = if line.cleared { line.cleared_by } else { Vec::new() };
        if line.cleared && !room.is_cleared() {
            room.cleared_by.extend(NOBODY.parse());
        }
        Ok(room)
    }
}
