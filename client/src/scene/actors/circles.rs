//! Draws a circle that is about to hurt: a rim of teeth, and a fill that reaches the rim as it goes off. A
//! wave marks all the floor that it will hit, and the shelter behind each pillar.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::{
    combat::{Actor, ActorKind, EnemyKind, Glow, has_sight},
    world::Tiles,
};

use super::{ActorAssets, ActorView, on_floor, zones};
use crate::{
    assets::Palette,
    scene::{
        above,
        render::{
            material,
            shape_builder::{ShapeBuilder, rectangle},
        },
        state::SceneState,
    },
    state::Step,
};

/// A wave's area is drawn in squares, this many to a tile's side.
const WAVE_SQUARES: u8 = 6;
/// The radius from which a wave's ring closes in on its centre. It has no teeth, since outside it is no safer.
const WAVE_RING: f32 = 4.5;

#[derive(Component)]
struct Fill;

#[derive(Component)]
#[require(Transform, Visibility)]
pub struct WaveArea;

#[derive(Component)]
struct WaveRing;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (build_waves.in_set(Step::React), (grow_fills, animate_waves).in_set(Step::Animate)));
}

/// The Ash Keeper's circles are purple or orange inside. All others are filled with the danger colour.
pub fn fill_colour(circle: &Actor, scene: &SceneState, palette: &Palette) -> Color {
    if !scene.boss().is_some_and(|boss| boss.kind == ActorKind::Enemy(EnemyKind::ASH_KEEPER)) {
        palette.danger
    } else if circle.variant == Glow::Orange as u8 {
        palette.ember
    } else {
        palette.arcane
    }
}

pub fn spawn(view: &mut ChildSpawnerCommands, circle: &Actor, scene: &SceneState, assets: &ActorAssets) {
    if circle.variant == Glow::Wave as u8 {
        view.spawn(WaveArea);
        view.spawn((WaveRing, material::effect(&assets.shared.ring, assets.palette.frost, 0.9), on_floor(WAVE_RING)));
        return;
    }
    let colour = fill_colour(circle, scene, &assets.palette);
    zones::spawn_wisps(view, assets);
    view.spawn((material::warning(assets.danger.circle(circle.radius), 1.0), on_floor(circle.radius)));
    view.spawn((Fill, material::effect(&assets.shared.fill, colour, 0.7), on_floor(0.01)));
}

fn grow_fills(
    mut fills: Query<(&ChildOf, &mut Transform), With<Fill>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    for (parent, mut transform) in &mut fills {
        let Ok(ActorView { shown, .. }) = views.get(parent.parent()) else { continue };
        let filled = if shown.actor.variant == Glow::Lingering as u8 { 1.0 } else { scene.progress(&shown.actor) };
        transform.set_if_neq(on_floor(shown.actor.radius * filled.max(0.01)));
    }
}

fn build_waves(
    areas: Query<(Entity, &ChildOf), Added<WaveArea>>,
    views: Query<&ActorView>,
    (scene, palette): (Res<SceneState>, Res<Palette>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (entity, parent) in &areas {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let mesh = ShapeBuilder::mesh(|shape| wave_area(shape, &scene.room.tiles, view.shown.actor.position, &palette));
        commands.entity(entity).insert((material::warning(&meshes.add(mesh), 0.0), on_floor(1.0)));
    }
}

/// The floor round `centre`: in the danger colour where the wave reaches, and bright green where it does not.
fn wave_area(shape: &mut ShapeBuilder, tiles: &Tiles, centre: Vec2, palette: &Palette) {
    let size = 1.0 / f32::from(WAVE_SQUARES);
    let offsets = (0..WAVE_SQUARES).map(|step| (f32::from(step) + 0.5) * size - 0.5);
    for (spot, _) in tiles.iter().filter(|(_, tile)| !tile.is_solid()) {
        for offset in offsets.clone().flat_map(|x| offsets.clone().map(move |z| Vec2::new(x, z))) {
            let at = tiles.centre(spot) + offset;
            let colour = if has_sight(tiles, centre, at) {
                palette.danger.with_alpha(0.1)
            } else {
                palette.leaf.with_alpha(0.4)
            };
            shape.face(&rectangle(above(at - centre, 0.0), Vec2::splat(size / 2.0)), colour);
        }
    }
}

fn animate_waves(
    mut areas: Query<(&ChildOf, &mut MeshTag), With<WaveArea>>,
    mut rings: Query<(&ChildOf, &mut Transform), With<WaveRing>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    let progress = |parent: &ChildOf| views.get(parent.parent()).map_or(0.0, |view| scene.progress(&view.shown.actor));
    for (parent, mut tag) in &mut areas {
        *tag = material::tag(Color::WHITE, 0.6 + progress(parent) * 0.4);
    }
    for (parent, mut transform) in &mut rings {
        *transform = on_floor(WAVE_RING.lerp(0.7, progress(parent)));
    }
}
