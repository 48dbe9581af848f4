//! Draws the shield round a boss that cannot be hurt: a pale blue dome, with four shields that circle it.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::{ActorAssets, ActorView};
use crate::{
    assets::Palette,
    scene::{
        render::{
            material,
            shape_builder::{ShapeBuilder, around, dim},
        },
        set_visible,
    },
    state::Step,
};

/// The dome's radius, as a multiple of the boss's.
const SIZE: f32 = 2.3;
const RAISE_SECONDS: f32 = 0.18;

/// The meshes of a shield of radius 1.
#[derive(Resource)]
pub struct ShieldMeshes {
    pub dome: Handle<Mesh>,
    plates: Handle<Mesh>,
}

#[derive(Component, Default)]
pub struct BossShield {
    /// From 0 to 1.
    raised: f32,
}

pub fn plugin(app: &mut App) {
    let frost = app.world().resource::<Palette>().frost;
    let dome = app.world_mut().add_asset(ShapeBuilder::mesh(dome));
    let plates = app.world_mut().add_asset(ShapeBuilder::mesh(|shape| shape.radial(4, |shape| plate(shape, frost))));
    app.insert_resource(ShieldMeshes { dome, plates }).add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, assets: &ActorAssets) {
    let dome = material::light(&assets.shield.dome, assets.palette.frost, 0.9);
    view.spawn((BossShield::default(), dome, Visibility::Hidden))
        .with_child(material::glow(&assets.shield.plates, Color::WHITE));
}

fn animate(
    mut shields: Query<(&mut BossShield, &ChildOf, &mut Transform, &mut Visibility)>,
    views: Query<&ActorView>,
    time: Res<Time>,
) {
    for (mut shield, parent, mut transform, mut visibility) in &mut shields {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let change = if view.shown.actor.shielded { 1.0 } else { -1.0 };
        shield.raised = (shield.raised + change * time.delta_secs() / RAISE_SECONDS).clamp(0.0, 1.0);
        set_visible(&mut visibility, shield.raised > 0.0);
        if shield.raised > 0.0 {
            let size = view.shown.actor.radius * SIZE * (0.6 + shield.raised * 0.4 + view.blocked * 0.1);
            *transform = Transform::from_rotation(Quat::from_rotation_y(time.elapsed_secs_wrapped() * 1.4))
                .with_scale(Vec3::new(size, size * 1.55, size));
        }
    }
}

/// Panes that are bright at their edges and clear in the middle.
fn dome(shape: &mut ShapeBuilder) {
    const PANES: usize = 8;
    let point = |turns: f32, row: u8| {
        let (height, radius) = (f32::from(row) / 3.0 * FRAC_PI_2).sin_cos();
        around(turns / PANES as f32 * TAU) * radius + Vec3::Y * height
    };
    shape.radial(PANES, |shape| {
        for row in 0..3 {
            let rim = vec![point(0.0, row), point(1.0, row), point(1.0, row + 1), point(0.0, row + 1)];
            let middle = rim.iter().sum::<Vec3>() / 4.0;
            let inset: Vec<Vec3> = rim.iter().map(|corner| corner.lerp(middle, 0.2)).collect();
            shape.face(&inset, Color::WHITE.with_alpha(0.24));
            shape.loft(&[(rim, Color::WHITE.with_alpha(0.8)), (inset, Color::WHITE.with_alpha(0.24))]);
        }
    });
}

/// A knight's shield that leans on the dome.
fn plate(shape: &mut ShapeBuilder, frost: Color) {
    let outline = [(0.0, 0.17), (-0.2, 0.13), (-0.18, -0.05), (0.0, -0.2), (0.18, -0.05), (0.2, 0.13)];
    shape.at(Transform::from_xyz(0.0, 0.3, 1.0).with_rotation(Quat::from_rotation_x(-0.6)), |shape| {
        for (size, depth, colour) in
            [(1.2, 0.0, Color::BLACK), (1.0, 0.01, Color::WHITE), (0.66, 0.02, dim(frost, 0.6))]
        {
            for side in [-1.0, 1.0] {
                shape.face(&outline.map(|(x, y)| Vec3::new(x * size, y * size, depth * side)), colour);
            }
        }
    });
}
