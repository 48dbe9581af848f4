//! Hazardous ground: the banks of pools and chasms, and the water and lava that fill them.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::world::{Room, Spot, Tile};

use super::{
    Dice, above, heading,
    light::Lamp,
    masonry::Mason,
    paint,
    shape::{Shape, dim, rectangle},
};
use crate::{app::Step, palette::Palette};

const SURFACE: f32 = -0.09;
/// Cells along each side of a tile of liquid.
const CELLS: u8 = 4;
const MOST_LAVA_LAMPS: usize = 4;
const SIDES: [(i16, i16); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Glints on a liquid, which come and go at this phase.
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

/// Walls a sunken tile wherever it meets firm ground. A chasm's edge is also marked with pale teeth.
pub fn bank(mason: &mut Mason, spot: Spot, tile: Tile) {
    let (tiles, stone, bone) = (&mason.room.tiles, mason.colour("cap"), mason.colour("bone"));
    let (centre, depth) = (tiles.centre(spot), if tile == Tile::Chasm { 1.3 } else { 0.15 });
    if tile == Tile::Chasm {
        mason.shape.face(&rectangle(above(centre, -1.3), Vec2::splat(1.4)), Color::BLACK);
    }
    for (columns, rows) in
        SIDES.into_iter().filter(|&(columns, rows)| !is_sunken(tiles.get(spot.offset(columns, rows))))
    {
        let frame = Transform::from_translation(above(centre, 0.0))
            .with_rotation(heading(Vec2::new(columns.into(), rows.into())));
        mason.shape.at(frame, |shape| {
            let corner = |x, y, light| (Vec3::new(x, y, -0.5), dim(stone, light));
            shape.blend(&[
                corner(-0.5, -depth, 0.0),
                corner(0.5, -depth, 0.0),
                corner(0.5, 0.0, 1.6),
                corner(-0.5, 0.0, 1.6),
            ]);
            for x in [-0.33, 0.0, 0.33].into_iter().filter(|_| tile == Tile::Chasm) {
                shape.face(
                    &[Vec3::new(x + 0.14, 0.01, -0.58), Vec3::new(x - 0.14, 0.01, -0.58), Vec3::new(x, 0.01, -0.38)],
                    bone,
                );
            }
        });
    }
}

/// Spawns a room's water and lava. They shine by themselves, so no corner is too dark to see them in.
pub fn flood(parent: &mut ChildSpawnerCommands, room: &Room, palette: &Palette, meshes: &mut Assets<Mesh>) {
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
            (Tile::Lava, true) => dim(lava, 0.16),
            (Tile::Lava, false) => dim(lava, 0.35).mix(&lava.mix(&palette.gold, 0.35).to_linear().into(), swirl),
            (_, true) => dim(water.mix(&Color::WHITE, 0.15), 0.55),
            (Tile::DeepWater, false) => dim(water, 0.04 + swirl * 0.05),
            _ => dim(water, 0.33 + swirl * 0.2),
        }
    };
    let surface = Shape::mesh(|shape| {
        let step = 1.0 / f32::from(CELLS);
        for (&(centre, tile), cell) in pools.iter().flat_map(|pool| (0..CELLS * CELLS).map(move |cell| (pool, cell))) {
            let middle = centre - 0.5 + (Vec2::new((cell % CELLS).into(), (cell / CELLS).into()) + 0.5) * step;
            let corners = rectangle(above(middle, SURFACE), Vec2::splat(step / 2.0));
            shape.blend(&corners.into_iter().map(|at| (at, colour(at, tile))).collect::<Vec<_>>());
        }
    });
    parent.spawn(paint::glow(&meshes.add(surface), Color::WHITE));

    let lavas: Vec<Vec2> = pools.iter().filter(|pool| pool.1 == Tile::Lava).map(|pool| pool.0).collect();
    let (mut dice, shine) = (Dice(1), if lavas.is_empty() { water.mix(&Color::WHITE, 0.5) } else { palette.gold });
    for phase in [0.0, 2.1, 4.2] {
        let ripples = Shape::mesh(|shape| {
            for &(centre, _) in &pools {
                let at = above(centre + Vec2::new(dice.spread(0.25), dice.spread(0.3)), SURFACE + 0.01);
                shape.at(Transform::from_translation(at), |shape| {
                    shape.arc(-0.9..0.9, &[(0.15, 0.0), (0.2, 1.0), (0.24, 0.0)])
                });
            }
        });
        parent.spawn((Glints(shine, phase), paint::light(&meshes.add(ripples), shine, 0.0)));
    }
    for &at in lavas.iter().step_by(lavas.len().div_ceil(MOST_LAVA_LAMPS).max(1)) {
        parent.spawn((Lamp::new(lava, 3.5, 3.4).flickering(), Transform::from_translation(above(at, 0.6))));
    }
}

fn glint(mut glints: Query<(&Glints, &mut MeshTag, &mut Transform)>, time: Res<Time>) {
    for (Glints(colour, phase), mut tag, mut transform) in &mut glints {
        let angle = time.elapsed_secs_wrapped() * 1.5 + phase;
        (*tag, transform.translation.z) = (paint::tag(*colour, angle.sin() * 0.8), angle.cos() * 0.06);
    }
}
