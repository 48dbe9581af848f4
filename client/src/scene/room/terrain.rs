//! Hazardous ground: the banks of pools and chasms, the water and lava that fill them, and the teeth along the edges
//! of those that hurt.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::world::{Room, Spot, Tile, Tiles};

use super::masonry::StoneBuilder;
use crate::{
    assets::Palette,
    scene::{
        VisualRng, above, heading,
        render::{
            danger,
            light::Lamp,
            material,
            shape_builder::{ShapeBuilder, dim, rectangle},
        },
    },
    state::Step,
};

const SURFACE: f32 = -0.09;
/// Cells along each side of a tile of liquid.
const CELLS: u8 = 4;
const MAX_LAVA_LAMPS: usize = 4;
const SIDES: [(i16, i16); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Glints on a liquid, with their colour and the phase of their fading.
#[derive(Component)]
struct Glints(Color, f32);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, glint.in_set(Step::Animate));
}

/// How far a hero sinks into a tile.
pub fn wading_depth(tile: Tile) -> f32 {
    match tile {
        Tile::DeepWater => 0.55,
        Tile::Water | Tile::Lava => 0.22,
        _ => 0.0,
    }
}

fn is_sunken(tile: Tile) -> bool {
    matches!(tile, Tile::Water | Tile::DeepWater | Tile::Lava | Tile::Chasm)
}

fn hurts(tile: Tile) -> bool {
    matches!(tile, Tile::DeepWater | Tile::Lava | Tile::Chasm)
}

/// The teeth along every edge over which a hero can step onto ground that hurts. `None` if there is no such edge.
pub fn danger_edges(tiles: &Tiles, colour: Color) -> Option<Mesh> {
    let mesh = ShapeBuilder::mesh(|shape| {
        for (spot, _) in tiles.iter().filter(|&(_, tile)| hurts(tile)) {
            for (columns, rows) in SIDES {
                let next = tiles.get(spot.offset(columns, rows));
                if !hurts(next) && !next.is_solid() {
                    let side = Transform::from_translation(above(tiles.centre(spot), 0.004))
                        .with_rotation(heading(Vec2::new(columns.into(), rows.into())));
                    shape.at(side, |shape| danger::edge(shape, colour));
                }
            }
        }
    });
    (mesh.count_vertices() > 0).then_some(mesh)
}

/// Builds the sides of a sunken tile where it meets firm ground.
pub fn bank(builder: &mut StoneBuilder, spot: Spot, tile: Tile) {
    let tiles = &builder.room.tiles;
    let stone = builder.colour("cap");
    let centre = tiles.centre(spot);
    let depth = if tile == Tile::Chasm { 1.3 } else { 0.15 };
    if tile == Tile::Chasm {
        builder.shape.face(&rectangle(above(centre, -1.3), Vec2::splat(1.4)), Color::BLACK);
    }
    for (columns, rows) in
        SIDES.into_iter().filter(|&(columns, rows)| !is_sunken(tiles.get(spot.offset(columns, rows))))
    {
        let frame = Transform::from_translation(above(centre, 0.0))
            .with_rotation(heading(Vec2::new(columns.into(), rows.into())));
        builder.shape.at(frame, |shape| {
            let corner = |x, y, light| (Vec3::new(x, y, -0.5), dim(stone, light));
            shape.blend(&[
                corner(-0.5, -depth, 0.0),
                corner(0.5, -depth, 0.0),
                corner(0.5, 0.0, 0.7),
                corner(-0.5, 0.0, 0.7),
            ]);
        });
    }
}

/// Spawns a room's water and lava. Both glow, so that they are visible in dark corners.
pub fn spawn_liquids(parent: &mut ChildSpawnerCommands, room: &Room, palette: &Palette, meshes: &mut Assets<Mesh>) {
    let tiles = &room.tiles;
    let pools: Vec<_> = tiles
        .iter()
        .filter(|&(_, tile)| is_sunken(tile) && tile != Tile::Chasm)
        .map(|(spot, tile)| (tiles.centre(spot), tile))
        .collect();
    if pools.is_empty() {
        return;
    }
    let (water, lava) = (palette.of(room.biome, "water"), palette.of(room.biome, "lava"));
    let colour = |at: Vec3, tile: Tile| {
        let swirl =
            ((at.x * 3.1 + (at.z * 2.3).sin() * 2.0).sin() * (at.z * 3.7 + (at.x * 1.9).cos() * 2.0).sin() + 1.0) / 2.0;
        let shore = rectangle(at, Vec2::splat(0.05)).iter().any(|near| !is_sunken(tiles.under(near.xz())));
        match (tile, shore) {
            (Tile::Lava, true) => dim(lava, 0.04),
            (Tile::Lava, false) => dim(lava, 0.12 + swirl * swirl * 0.5),
            (Tile::Water, true) => dim(water.mix(&Color::WHITE, 0.1), 0.3),
            (Tile::DeepWater, _) => dim(water, 0.025 + swirl * 0.03),
            _ => dim(water, 0.19 + swirl * 0.1),
        }
    };
    let surface = ShapeBuilder::mesh(|shape| {
        let step = 1.0 / f32::from(CELLS);
        for (&(centre, tile), cell) in pools.iter().flat_map(|pool| (0..CELLS * CELLS).map(move |cell| (pool, cell))) {
            let middle = centre - 0.5 + (Vec2::new((cell % CELLS).into(), (cell / CELLS).into()) + 0.5) * step;
            let corners = rectangle(above(middle, SURFACE), Vec2::splat(step / 2.0));
            shape.blend(&corners.into_iter().map(|at| (at, colour(at, tile))).collect::<Vec<_>>());
        }
    });
    parent.spawn(material::glow(&meshes.add(surface), Color::WHITE));

    let lavas: Vec<Vec2> = pools.iter().filter(|pool| pool.1 == Tile::Lava).map(|pool| pool.0).collect();
    let mut rng = VisualRng(1);
    let shine = if lavas.is_empty() { water.mix(&Color::WHITE, 0.5) } else { palette.gold };
    for phase in [0.0, 2.1, 4.2] {
        let ripples = ShapeBuilder::mesh(|shape| {
            for &(centre, _) in &pools {
                let at = above(centre + Vec2::new(rng.spread(0.25), rng.spread(0.3)), SURFACE + 0.01);
                shape.at(Transform::from_translation(at), |shape| {
                    shape.arc(-0.9..0.9, &[(0.15, 0.0), (0.2, 1.0), (0.24, 0.0)])
                });
            }
        });
        parent.spawn((Glints(shine, phase), material::light(&meshes.add(ripples), shine, 0.0)));
    }
    for &at in lavas.iter().step_by(lavas.len().div_ceil(MAX_LAVA_LAMPS).max(1)) {
        parent.spawn((Lamp::new(lava, 1.2, 2.8).flickering(), Transform::from_translation(above(at, 0.6))));
    }
}

fn glint(mut glints: Query<(&Glints, &mut MeshTag)>, time: Res<Time>) {
    for (Glints(colour, phase), mut tag) in &mut glints {
        let angle = time.elapsed_secs_wrapped() * 1.5 + phase;
        tag.set_if_neq(material::tag(*colour, angle.sin() * 0.45));
    }
}
