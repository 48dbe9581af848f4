//! Draws what stands in a room that is no fight: its shrine, a puzzle's plates, and a cracked wall.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use hollow_shared::{
    combat::{Actor, ActorKind},
    world::RoomKind,
};

use super::{ActorAssets, ActorView};
use crate::{
    assets::Palette,
    scene::{
        render::{
            figure::figure,
            light::Lamp,
            material,
            procedural::{DrawModel, ModelColours, SIDES, figure_mesh},
            shape_builder::{ShapeBuilder, dim, rectangle},
        },
        room::masonry::INNER_WALL_HEIGHT,
        set_visible,
        state::SceneState,
    },
    state::Step,
};

/// Each kind of room, the base of its shrine, and the prize that floats over that.
const SHRINES: [(RoomKind, DrawModel, DrawModel); 4] = [
    (RoomKind::Puzzle, pedestal, crystal),
    (RoomKind::Spring, basin, fountain),
    (RoomKind::Gamble, altar, die),
    (RoomKind::Secret, rubble, treasure),
];

#[derive(Resource)]
pub struct RestRoomModels {
    shrines: [[Handle<Mesh>; 2]; SHRINES.len()],
    plate: Handle<Mesh>,
    plate_light: Handle<Mesh>,
    cracks: Handle<Mesh>,
    hole: Handle<Mesh>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestPart {
    Base,
    Prize,
    Bars,
    PlateLight,
    Cracks,
    Hole,
}

pub fn plugin(app: &mut App) {
    let palette = app.world().resource::<Palette>().clone();
    let colours = ModelColours::new(palette.muted, palette.teal, &palette);
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let models = RestRoomModels {
        shrines: SHRINES.map(|(_, base, prize)| [base, prize].map(|draw| meshes.add(figure_mesh(&colours, draw)))),
        plate: meshes.add(figure_mesh(&colours, plate)),
        plate_light: meshes
            .add(ShapeBuilder::mesh(|shape| shape.face(&rectangle(Vec3::Y * 0.07, Vec2::splat(0.3)), Color::WHITE))),
        cracks: meshes.add(ShapeBuilder::mesh(cracks)),
        hole: meshes.add(ShapeBuilder::mesh(|shape| {
            shape.block(Vec3::Z * 0.2, Vec3::new(0.66, INNER_WALL_HEIGHT + 0.02, 0.64), 0.0, Color::WHITE)
        })),
    };
    app.insert_resource(models).add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, actor: &Actor, scene: &SceneState, assets: &ActorAssets) {
    let ActorAssets { rest_room: models, shared, palette, .. } = assets;
    match actor.kind {
        ActorKind::Plate => {
            view.spawn(figure(&models.plate));
            view.spawn((RestPart::PlateLight, material::glow(&models.plate_light, palette.teal)));
        }
        ActorKind::CrackedWall => {
            view.spawn((RestPart::Cracks, material::glow(&models.cracks, palette.gold)));
            view.spawn((RestPart::Hole, material::glow(&models.hole, Color::BLACK)));
        }
        _ => {
            let [base, prize] =
                &models.shrines[SHRINES.iter().position(|shrine| shrine.0 == scene.room.kind).unwrap_or(0)];
            view.spawn((RestPart::Base, figure(base)));
            view.spawn((RestPart::Prize, figure(prize), Lamp::new(palette.cream, 2.4, 3.2).lifted(1.2)));
            for side in 0..4 {
                let turn = Quat::from_rotation_y(side as f32 * FRAC_PI_2);
                let place = Transform::from_translation(turn * Vec3::Z * 0.46).with_rotation(turn);
                view.spawn((RestPart::Bars, material::lit(&shared.bars, palette.gold), place));
            }
        }
    }
}

fn animate(
    mut parts: Query<(&RestPart, &ChildOf, &mut Transform, &mut Visibility)>,
    views: Query<&ActorView>,
    (scene, time): (Res<SceneState>, Res<Time>),
) {
    let seconds = time.elapsed_secs_wrapped();
    let is_secret = scene.room.kind == RoomKind::Secret;
    for (part, parent, mut transform, mut visibility) in &mut parts {
        let Ok(ActorView { shown, .. }) = views.get(parent.parent()) else { continue };
        let actor = &shown.actor;
        let is_hidden = is_secret && actor.shielded;
        let is_visible = match part {
            RestPart::Base => !is_hidden,
            RestPart::Prize => !is_hidden && !scene.status.loadout.is_shrine_used,
            RestPart::Bars => !is_secret && actor.shielded,
            RestPart::PlateLight => actor.variant == 1,
            RestPart::Cracks => actor.hp > 0.0,
            RestPart::Hole => actor.hp <= 0.0,
        };
        set_visible(&mut visibility, is_visible);
        if *part == RestPart::Prize {
            *transform = Transform::from_xyz(0.0, (seconds * 2.0).sin() * 0.04, 0.0)
                .with_rotation(Quat::from_rotation_y(seconds));
        }
    }
}

fn pedestal(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(6, &[(0.36, 0.0), (0.2, 0.12), (0.17, 0.36), (0.3, 0.46), (0.0, 0.46)], colours.skin);
}

fn crystal(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.lathe(5, &[(0.0, 0.55), (0.22, 0.85), (0.0, 1.25)], colours.gold);
}

fn basin(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(10, &[(0.5, 0.0), (0.62, 0.26), (0.52, 0.26), (0.46, 0.08), (0.0, 0.08)], colours.skin);
    solid.lathe(6, &[(0.1, 0.05), (0.07, 0.45), (0.2, 0.56), (0.0, 0.56)], colours.skin);
}

fn fountain(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.lathe(10, &[(0.5, 0.18), (0.0, 0.2)], dim(colours.aura, 0.45));
    glowing.radial(5, |jet| {
        jet.rod(
            &[[0.0, 0.55, 0.0, 0.03], [0.0, 0.9, 0.14, 0.035], [0.0, 0.72, 0.32, 0.03], [0.0, 0.25, 0.4, 0.0]],
            colours.aura,
        )
    });
}

fn altar(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::ZERO, Vec3::new(0.7, 0.34, 0.5), 0.0, colours.dark);
    solid.block(Vec3::Y * 0.34, Vec3::new(0.95, 0.1, 0.66), 0.03, colours.skin);
    SIDES.into_iter().for_each(|side| solid.skull([side * 0.36, 0.53, 0.0], 0.1, colours.bone));
}

fn die(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::Y * 0.66, Vec3::splat(0.38), 0.03, Color::WHITE);
    for along in [-0.1, 0.0, 0.1] {
        solid.gem([along, 1.04, along], 0.04, colours.black);
    }
    solid.radial(4, |face| {
        SIDES.into_iter().for_each(|side| face.gem([side * 0.08, 0.85 + side * 0.08, 0.19], 0.04, colours.black))
    });
}

fn rubble(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.radial(5, |stone| stone.ball([0.1, 0.03, 0.4], [0.11, 0.08, 0.09], colours.dark));
}

fn treasure(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(7, &[(0.34, 0.04), (0.2, 0.2), (0.0, 0.32)], colours.gold);
    glowing.radial(3, |gem| gem.gem([0.0, 0.36, 0.16], 0.09, colours.aura));
}

fn plate(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::ZERO, Vec3::new(0.8, 0.05, 0.8), 0.02, colours.skin);
    solid.block(Vec3::ZERO, Vec3::new(0.6, 0.06, 0.6), 0.0, colours.black);
}

/// Light that leaks through a wall's top and its south face.
fn cracks(shape: &mut ShapeBuilder) {
    let top = INNER_WALL_HEIGHT;
    let main = [
        [-0.15, top, -0.3, 0.008],
        [0.08, top, 0.05, 0.02],
        [-0.06, top, 0.5, 0.028],
        [0.1, 0.45, 0.51, 0.028],
        [-0.08, 0.05, 0.51, 0.01],
    ];
    shape.rod(&main, Color::WHITE);
    shape.rod(&[main[1], [0.36, top, -0.08, 0.0]], Color::WHITE);
    shape.rod(&[main[3], [0.36, 0.25, 0.51, 0.0]], Color::WHITE);
    shape.rod(&[main[2], [-0.36, 0.42, 0.51, 0.0]], Color::WHITE);
}
