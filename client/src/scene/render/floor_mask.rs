//! Tells the shader which tiles are inside the walls, so that effects and warnings are drawn only over those.

use bevy::{prelude::*, render::render_resource::ShaderType};
use hollow_shared::world::{Tile, Tiles};

/// The length of the shader's array. It holds 4,096 tiles, several times a floor of the Citadel.
const MASK_VECTORS: usize = 32;

/// The shader's `FloorMask`: one bit for each tile, row by row.
#[derive(Clone, Default, PartialEq, ShaderType)]
pub struct FloorMask {
    size: Vec2,
    open: [UVec4; MASK_VECTORS],
}

impl FloorMask {
    pub fn of(tiles: &Tiles) -> FloorMask {
        let mut mask = FloorMask { size: Vec2::new(tiles.width().into(), tiles.height().into()), ..default() };
        for (spot, _) in tiles.iter().filter(|&(_, tile)| is_inside_walls(tile)) {
            let bit = spot.row as usize * usize::from(tiles.width()) + spot.column as usize;
            if let Some(vector) = mask.open.get_mut(bit / 128) {
                vector[bit / 32 % 4] |= 1 << (bit % 32);
            }
        }
        mask
    }
}

pub fn is_inside_walls(tile: Tile) -> bool {
    !matches!(tile, Tile::Wall | Tile::Door)
}
