//! A room's line. Its geometry is taken as given, faults included.

use hollow_shared::{
    Name,
    content::Key,
    world::{Biome, Cell, Depth, Direction, Placement, Room, RoomKind, Spot, Tiles},
};
use serde::{Deserialize, Serialize};

/// With these limits, a room still fits in one message to a client.
const MAX_CREDITED: usize = 8;
const MAX_TORCHES: usize = 16;
/// The name credited with a cleared room whose line names nobody.
const UNKNOWN_HERO: &str = "unknown";

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomLine {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    template: Option<Key>,
    /// Whether the template's west and east are swapped, and whether its north and south are.
    #[serde(skip_serializing_if = "Option::is_none")]
    mirror: Option<[bool; 2]>,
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
            template: room.template.map(|placement| placement.key),
            mirror: room.template.map(|placement| placement.mirror),
        }
    }
}

impl TryFrom<RoomLine> for Room {
    type Error = String;

    fn try_from(line: RoomLine) -> Result<Room, String> {
        let cell = line.cell;
        let width = usize::from(Room::WIDTH);
        let height = usize::from(Room::HEIGHT);
        let shaped = line.tiles.len() == height && line.tiles.iter().all(|row| row.chars().count() == width);
        if line.kind == RoomKind::Unknown {
            return Err("`kind` is not one that this build knows".into());
        }
        if line.biome == Biome::Unknown {
            return Err("`biome` is not one that this build knows".into());
        }
        if line.depth != cell.depth() {
            return Err(format!("the `depth` of {cell} is {}", cell.depth()));
        }
        if !shaped {
            return Err(format!("`tiles` must be {height} rows of {width} characters"));
        }
        if line.cleared_by.len() > MAX_CREDITED {
            return Err(format!("`cleared_by` has over {MAX_CREDITED} names"));
        }
        if line.torches.len() > MAX_TORCHES {
            return Err(format!("there are over {MAX_TORCHES} `torches`"));
        }

        let mut room = Room::bare(cell);
        room.kind = line.kind;
        room.biome = line.biome;
        room.revision = line.revision;
        room.template = line.template.map(|key| Placement { key, mirror: line.mirror.unwrap_or_default() });
        room.sockets = line.sockets.into_iter().collect();
        room.tiles = Tiles::from_rows(&line.tiles).map_err(|cause| cause.to_string())?;
        room.torches = line.torches.into_iter().map(|[column, row]| Spot::new(column, row)).collect();
        room.cleared_by = if line.cleared { line.cleared_by } else { Vec::new() };
        if line.cleared && !room.is_cleared() {
            room.cleared_by.extend(UNKNOWN_HERO.parse());
        }
        Ok(room)
    }
}
