//! Draws a template for a new room, mirrors it, and fits it to the room's stairs.

use serde::{Deserialize, Serialize};

use super::{Room, RoomKind, Spot, Tile, edge::STAIR_SPOTS};
use crate::{
    Seed,
    content::{Content, Key, Mark, Template, TemplateKind},
};

/// Floor in every template.
const NORTH_LANDING: Spot = Spot::new(6, 1);
/// Each torch takes the free tile that is nearest to its place here.
const IDEAL_TORCHES: [Spot; 4] = [Spot::new(3, 1), Spot::new(9, 1), Spot::new(3, 9), Spot::new(9, 9)];

#[derive(Clone, Copy)]
enum Salt {
    Template = 32,
    MirrorX,
    MirrorZ,
    Hazard,
    ChanceTile,
}

/// Which template a room was made from, and how it was mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub key: Key,
    /// Whether west and east are swapped, and whether north and south are.
    pub mirror: [bool; 2],
}

/// A template as one room has it.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub template: &'static Template,
    pub mirror: [bool; 2],
}

impl Layout {
    /// One of the templates for a room's kind and biome.
    pub fn draw(room: &Room, seed: Seed, content: Content) -> Option<Layout> {
        let kind = template_kind(room.kind);
        let draw = |salt: Salt| seed.at(room.cell).mix(salt as u64);
        let fitting = content.tables().templates.iter().filter(|it| it.kind == kind && it.biomes.contains(&room.biome));
        let template = draw(Salt::Template).weighted(fitting.map(|template| (template, template.weight.into())))?;
        // A cracked wall must face the camera.
        let can_flip = kind != TemplateKind::Secret;
        let mirror = [draw(Salt::MirrorX).fraction() < 0.5, can_flip && draw(Salt::MirrorZ).fraction() < 0.5];
        Some(Layout { template, mirror })
    }

    /// The layout that a room was made from, if the content still has it.
    pub fn of(room: &Room, content: Content) -> Option<Layout> {
        let Placement { key, mirror } = room.template?;
        let template = content.tables().template(key).filter(|template| template.kind == template_kind(room.kind))?;
        Some(Layout { template, mirror })
    }

    /// Each tile inside the walls, with its mark.
    pub fn marks(self) -> impl Iterator<Item = (Spot, Mark)> + Clone {
        let (last_column, last_row) = (i16::from(Room::WIDTH) - 1, i16::from(Room::HEIGHT) - 1);
        let spots = (1..last_row).flat_map(move |row| (1..last_column).map(move |column| Spot::new(column, row)));
        spots.map(move |spot| {
            let column = if self.mirror[0] { last_column - spot.column } else { spot.column };
            let row = if self.mirror[1] { last_row - spot.row } else { spot.row };
            (spot, self.template.plan[row as usize][column as usize])
        })
    }

    /// Lays it over a room that has only its doors and stairs.
    pub fn fit(self, room: &mut Room, seed: Seed, content: Content) {
        let seed = seed.at(room.cell);
        let hazards = content.biome(room.biome).hazards.iter().map(|hazard| (hazard.tile(), 1.0));
        let hazard = seed.mix(Salt::Hazard as u64).weighted(hazards).unwrap_or(Tile::Floor);
        for (spot, mark) in self.marks() {
            // A tile and its mirror image draw alike, so that a symmetric plan stays so.
            let column = spot.column.min(i16::from(Room::WIDTH) - 1 - spot.column);
            let is_drawn = || {
                let draw = seed.mix(Salt::ChanceTile as u64).mix(column as u64).mix(spot.row as u64);
                draw.fraction() < content.rules.rooms.chance_tile
            };
            let tile = match mark {
                _ if room.tiles.get(spot) != Tile::Floor => continue,
                Mark::Wall | Mark::CrackedWall => Tile::Wall,
                Mark::Pillar => Tile::Pillar,
                Mark::Ground(hazard) => hazard.tile(),
                Mark::MaybePillar if is_drawn() => Tile::Pillar,
                Mark::MaybeHazard if is_drawn() => hazard,
                _ => continue,
            };
            room.tiles.set(spot, tile);
        }
        room.dig_walks(NORTH_LANDING);
        self.place_torches(room);
        room.template = Some(Placement { key: self.template.key, mirror: self.mirror });
    }

    /// Torches stand on unmarked floor, off the lines between the doors, and where no stair can come.
    fn place_torches(self, room: &mut Room) {
        let is_free = |&(spot, mark): &(Spot, Mark)| {
            mark == Mark::Floor
                && room.tiles.get(spot) == Tile::Floor
                && room.tiles.centre(spot).abs().min_element() >= 1.0
                && !STAIR_SPOTS.as_flattened().contains(&spot)
        };
        let mut free: Vec<Spot> = self.marks().filter(is_free).map(|(spot, _)| spot).collect();
        for ideal in IDEAL_TORCHES {
            let distance = |spot: Spot| (spot.column - ideal.column).pow(2) + (spot.row - ideal.row).pow(2);
            let nearest = (0..free.len()).min_by_key(|&index| distance(free[index]));
            room.torches.extend(nearest.map(|index| free.remove(index)));
        }
    }
}

fn template_kind(kind: RoomKind) -> TemplateKind {
    match kind {
        RoomKind::Boss => TemplateKind::Boss,
        RoomKind::Gauntlet => TemplateKind::Gauntlet,
        RoomKind::Merchant => TemplateKind::Merchant,
        RoomKind::Spring => TemplateKind::Spring,
        RoomKind::Gamble => TemplateKind::Gamble,
        RoomKind::Puzzle => TemplateKind::Puzzle,
        RoomKind::Secret => TemplateKind::Secret,
        _ => TemplateKind::Fight,
    }
}
