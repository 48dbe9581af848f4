//! Draws the Hearth's portal: a stone arch round a whirl of light.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::marks::MarkAnimation;
use crate::{
    assets::Palette,
    scene::{
        actors::on_floor,
        render::{
            light::Lamp,
            material::{self, MaterialKind},
            shape_builder::{ShapeBuilder, dim},
            shared_meshes::SharedMeshes,
        },
        room::Portal,
    },
    state::Step,
};

#[derive(Resource)]
struct ArchMesh(Handle<Mesh>);

pub fn plugin(app: &mut App) {
    let palette = app.world().resource::<Palette>();
    let mesh = ShapeBuilder::mesh(|shape| arch(shape, palette.colour("citadel", "steel"), palette.arcane));
    let mesh = app.world_mut().add_asset(mesh);
    app.insert_resource(ArchMesh(mesh)).add_systems(Update, draw_new_portals.in_set(Step::React));
}

fn arch(shape: &mut ShapeBuilder, stone: Color, jewel: Color) {
    const STONES: u8 = 9;
    for index in 0..STONES {
        let angle = (f32::from(index) / f32::from(STONES - 1) - 0.5) * PI * 1.4;
        let at = Vec3::new(angle.sin() * 0.6, 0.75 + angle.cos() * 0.72, 0.0);
        let colour = dim(stone, if index % 2 == 0 { 0.8 } else { 0.55 });
        shape.at(Transform::from_translation(at).with_rotation(Quat::from_rotation_z(-angle)), |shape| {
            shape.block(Vec3::NEG_Y * 0.08, Vec3::new(0.36, 0.22, 0.26), 0.04, colour);
        });
    }
    for x in [-0.52, 0.52] {
        shape.block(Vec3::X * x, Vec3::new(0.34, 0.3, 0.38), 0.04, dim(stone, 0.55));
    }
    shape.gem([0.0, 1.55, 0.15], 0.11, dim(jewel, 6.0));
}

fn draw_new_portals(
    portals: Query<Entity, Added<Portal>>,
    (arch, shared, palette): (Res<ArchMesh>, Res<SharedMeshes>, Res<Palette>),
    mut commands: Commands,
) {
    // It leans back, so that the camera sees more of its face.
    let leaning = Transform::from_xyz(0.0, 0.0, -0.15).with_rotation(Quat::from_rotation_x(-0.3));
    let oval = leaning * Transform::from_xyz(0.0, 0.75, 0.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    for portal in &portals {
        commands.entity(portal).insert(Lamp::new(palette.arcane, 2.5, 3.0).lifted(0.9)).with_children(|portal| {
            portal.spawn((material::lit(&arch.0, Color::WHITE), leaning));
            portal.spawn((material::effect(&shared.halo, palette.arcane, 0.6), on_floor(1.0)));
            portal.spawn((oval.with_scale(Vec3::new(0.58, 1.0, 0.72)), Visibility::default())).with_children(|gate| {
                gate.spawn(material::unlit(MaterialKind::Shade, &shared.blob, palette.night, 0.95));
                gate.spawn(material::light(&shared.fill, palette.arcane, 0.9));
                for (radius, speed, colour) in
                    [(0.95, 1.1, palette.arcane), (0.62, 2.0, palette.frost), (0.32, 3.2, palette.cream)]
                {
                    gate.spawn((
                        MarkAnimation::Spin(speed),
                        material::light(&shared.swirl, colour, 0.9),
                        on_floor(radius),
                    ));
                }
            });
        });
    }
}
