//! One room of the world, as it is stored.

use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};

use super::{Biome, Cell, Depth, Direction, Hazard, Placement, Sockets, Spot, Tile, Tiles};
use crate::Name;

/// How far inside the middle of a door tile a hero arrives. From the south door this is z = 3.1.
const ARRIVAL_INSET: f32 = 1.9;
const STOREY_HEIGHT: f64 = 4.0;
const BOSS_EVERY: u32 = 3;

/// What a room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RoomKind {
    /// The Hearth: the safe room at the origin.
    Start,
    /// A fight against the room's creatures.
    Combat,
    /// A fight against the biome's boss. Once won, a checkpoint.
    Boss,
    /// A fight that is won by holding out.
    Siege,
    /// A fight that is won by breaking the nests.
    Nests,
    /// A fight that is won by lighting the braziers.
    Beacons,
    /// A fight beside a locked chest.
    Treasury,
    /// A fight among many traps.
    Gauntlet,
    /// No fight: a shop that sells what deeper checkpoints do.
    Merchant,
    /// No fight: a spring that heals and feeds.
    Spring,
    /// No fight: an altar that takes health, and may give a prize.
    Gamble,
    /// No fight: floor plates that open a chest.
    Puzzle,
    /// No fight: a chest behind a cracked wall.
    Secret,
    /// A kind that only a later version knows.
    #[serde(other)]
    Unknown,
}

impl RoomKind {
    /// The kinds of 0.1.0. [`RoomKind::all`] has the later ones too.
    pub const ALL: [RoomKind; 7] =
        [Self::Start, Self::Combat, Self::Boss, Self::Siege, Self::Nests, Self::Beacons, Self::Treasury];

    const ADDED: [RoomKind; 6] =
        [Self::Gauntlet, Self::Merchant, Self::Spring, Self::Gamble, Self::Puzzle, Self::Secret];

    /// Every kind that this version knows. The list only grows at its end.
    pub fn all() -> impl Iterator<Item = RoomKind> + Clone {
        RoomKind::ALL.into_iter().chain(RoomKind::ADDED)
    }

    /// Whether a room of this kind has enemies.
    pub fn is_fight(self) -> bool {
        !matches!(self, Self::Start | Self::Merchant | Self::Spring | Self::Gamble | Self::Puzzle | Self::Secret)
    }

    /// Its name in exports and text files, such as `siege`.
    pub fn key(self) -> &'static str {
        const KEYS: [&str; 14] = [
            "start", "combat", "boss", "siege", "nests", "beacons", "treasury", "gauntlet", "merchant", "spring",
            "gamble", "puzzle", "secret", "unknown",
        ];
        KEYS[self as usize]
    }

    /// The plain kind at that depth. A room that would be [`RoomKind::Combat`] may have another objective instead.
    pub fn at(depth: Depth) -> RoomKind {
        match depth.0 {
            0 => RoomKind::Start,
            depth if depth.is_multiple_of(BOSS_EVERY) => RoomKind::Boss,
            _ => RoomKind::Combat,
        }
    }
}

/// A room. Once stored, it is never generated again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// Where it is.
    pub cell: Cell,
    /// What it is for.
    pub kind: RoomKind,
    /// Its region.
    pub biome: Biome,
    /// The revision of its geometry.
    pub revision: u32,
    /// Its open ways out.
    pub sockets: Sockets,
    /// Its floor plan.
    pub tiles: Tiles,
    /// Its floor torches, which block nobody.
    pub torches: Vec<Spot>,
    /// Who cleared it first, if anyone has.
    pub cleared_by: Vec<Name>,
    /// The template that it was made from. Messages and recordings carry this apart, since the layout above is released.
    #[doc(hidden)]
    #[serde(skip)]
    pub template: Option<Placement>,
}

impl Room {
    /// Columns of tiles, walls included.
    pub const WIDTH: u8 = 13;
    /// Rows of tiles, walls included.
    pub const HEIGHT: u8 = 11;
    /// The geometry revision of a new room.
    pub const REVISION: u32 = 1;

    /// A sealed, empty room.
    pub fn bare(cell: Cell) -> Room {
        Room {
            cell,
            kind: RoomKind::at(cell.depth()),
            biome: Biome::Ember,
            revision: Room::REVISION,
            sockets: Sockets::default(),
            tiles: Tiles::walled(Room::WIDTH, Room::HEIGHT),
            torches: Vec::new(),
            cleared_by: Vec::new(),
            template: None,
        }
    }

    /// Whether someone has cleared it. A room with no fight always counts as cleared.
    pub fn is_cleared(&self) -> bool {
        !self.kind.is_fight() || !self.cleared_by.is_empty()
    }

    /// The middle of the room's floor, in a space that all rooms share.
    pub fn anchor(&self) -> DVec3 {
        DVec3::from(<[i32; 3]>::from(self.cell).map(f64::from)) * Room::extent()
    }

    /// The lowest and highest corner of the box that the room fills. Neighbours' boxes touch.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let low = self.anchor() - Room::extent().with_y(0.0) / 2.0;
        (low, low + Room::extent())
    }

    /// The door or stair that leads that way, if the socket is open and carved.
    pub fn aperture(&self, direction: Direction) -> Option<Spot> {
        let tile = Room::aperture_tile(direction);
        let spot = Room::door_spot(direction).or_else(|| self.tiles.find(tile))?;
        (self.sockets.contains(direction) && self.tiles.get(spot) == tile).then_some(spot)
    }

    /// Where a hero stands after coming in through the socket on that side.
    pub fn arrival(&self, socket: Direction) -> Vec2 {
        let spot = Room::door_spot(socket).or_else(|| self.aperture(socket));
        let position = spot.map_or(Vec2::ZERO, |spot| self.tiles.centre(spot) - socket.heading() * ARRIVAL_INSET);
        self.footing(position)
    }

    /// `position` if a hero can stand there, or else the nearest floor.
    pub fn footing(&self, position: Vec2) -> Vec2 {
        let tile = self.tiles.under(position);
        if position.is_finite() && tile.is_safe() && tile != Tile::Door {
            position
        } else {
            self.tiles.nearest_floor(position)
        }
    }

    /// Where the checkpoint's brazier stands, in a room that has one.
    pub fn brazier(&self) -> Option<Vec2> {
        matches!(self.kind, RoomKind::Start | RoomKind::Boss).then_some(Vec2::ZERO)
    }

    /// The most dangerous hazard on its floor, if any.
    pub fn hazard(&self) -> Option<Hazard> {
        Hazard::ALL.into_iter().rev().find(|hazard| self.tiles.find(hazard.tile()).is_some())
    }

    /// The middle of the wall on that side. A stair has no fixed spot.
    pub(crate) fn door_spot(direction: Direction) -> Option<Spot> {
        let (columns, rows) = (i16::from(Room::WIDTH / 2), i16::from(Room::HEIGHT / 2));
        let heading = direction.heading();
        (!direction.is_vertical())
            .then(|| Spot::new(columns, rows).offset(heading.x as i16 * columns, heading.y as i16 * rows))
    }

    /// Opens a socket and cuts its door or stair at `spot`.
    pub(crate) fn carve(&mut self, direction: Direction, spot: Spot) {
        self.sockets.insert(direction);
        self.tiles.set(spot, Room::aperture_tile(direction));
    }

    pub(super) fn aperture_tile(direction: Direction) -> Tile {
        match direction {
            Direction::Up => Tile::StairUp,
            Direction::Down => Tile::StairDown,
            _ => Tile::Door,
        }
    }

    fn extent() -> DVec3 {
        DVec3::new(Room::WIDTH.into(), STOREY_HEIGHT, Room::HEIGHT.into())
    }
}
