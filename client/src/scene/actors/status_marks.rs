//! Draws each status on whoever has it, and the shield that stops one hit. Each has its own shape, so none depends on
//! its colour.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hollow_shared::{
    combat::ActorKind,
    content::{StatusEffect, Statuses},
};

use super::{ActorAssets, ActorView};
use crate::{
    assets::Palette,
    scene::render::{
        material,
        shape_builder::{ShapeBuilder, around, dim},
    },
    state::Step,
};

/// Each status's mesh, in units of its bearer's radius.
#[derive(Resource)]
struct StatusMeshes([Handle<Mesh>; StatusEffect::ALL.len()]);

/// The statuses that an actor's marks show now.
#[derive(Component)]
struct Marked(Statuses);

#[derive(Component)]
pub struct StatusMark {
    /// Radians a second.
    spin: f32,
}

pub fn plugin(app: &mut App) {
    let palette = app.world().resource::<Palette>();
    let shapes =
        StatusEffect::ALL.map(|status| ShapeBuilder::mesh(|shape| draw(shape, status, palette.element(Some(status)))));
    let meshes = StatusMeshes(shapes.map(|mesh| app.world_mut().add_asset(mesh)));
    app.insert_resource(meshes).add_systems(Update, (follow_statuses.in_set(Step::React), spin.in_set(Step::Animate)));
}

fn draw(shape: &mut ShapeBuilder, status: StatusEffect, colour: Color) {
    match status {
        StatusEffect::Burn => shape.radial(3, |flame| {
            flame.rod(&[[0.0, 1.5, 0.95, 0.38], [0.2, 2.3, 0.9, 0.24], [0.0, 3.3, 0.7, 0.0]], colour);
            flame.gem([0.0, 1.7, 1.2], 0.24, colour.mix(&Color::WHITE, 0.6));
        }),
        StatusEffect::Soak => shape.radial(4, |drop| {
            drop.gem([0.0, 0.45, 1.45], 0.27, colour);
            drop.rod(&[[0.0, 0.5, 1.45, 0.24], [0.0, 1.2, 1.45, 0.0]], colour);
        }),
        StatusEffect::Brittle => shape.radial(5, |shard| {
            shard.sheet(&[[-0.32, 2.9, 1.3], [0.05, 3.1, 1.0], [0.36, 2.7, 1.65]], colour);
        }),
        StatusEffect::Web => shape.radial(8, |strand| {
            strand.rod(&[[0.0, 1.7, 0.6, 0.07], [0.0, 0.1, 2.1, 0.06]], colour);
            let next = around(TAU / 8.0) * -1.6;
            strand.rod(&[[0.0, 0.6, 1.6, 0.055], [next.x, 0.6, next.z, 0.055]], dim(colour, 0.8));
        }),
    }
}

fn follow_statuses(
    views: Query<(Entity, &ActorView, Option<&Marked>)>,
    marks: Query<(Entity, &ChildOf), With<StatusMark>>,
    (meshes, assets): (Res<StatusMeshes>, ActorAssets),
    mut commands: Commands,
) {
    for (entity, view, marked) in &views {
        let actor = &view.shown.actor;
        let is_alive = matches!(actor.kind, ActorKind::Hero | ActorKind::Enemy(_)) && view.slain.is_none();
        let statuses = if is_alive { actor.statuses } else { Statuses::default() };
        if statuses == marked.map(|marked| marked.0).unwrap_or_default() {
            continue;
        }
        for (mark, _) in marks.iter().filter(|mark| mark.1.parent() == entity) {
            commands.entity(mark).despawn();
        }
        let size = Transform::from_scale(Vec3::splat(actor.radius));
        commands.entity(entity).insert(Marked(statuses)).with_children(|view| {
            for status in statuses.iter() {
                let spin = [3.0, 1.2, -2.0, 0.0][status as usize];
                view.spawn((StatusMark { spin }, material::glow(&meshes.0[status as usize], Color::WHITE), size));
            }
            if statuses.has_shield() {
                let dome = material::light(&assets.shield.dome, assets.palette.frost, 0.55);
                view.spawn((StatusMark { spin: 1.0 }, dome, size.with_scale(Vec3::new(2.1, 4.6, 2.1) * actor.radius)));
            }
        });
    }
}

fn spin(mut marks: Query<(&StatusMark, &mut Transform)>, time: Res<Time>) {
    for (mark, mut transform) in &mut marks {
        transform.rotation = Quat::from_rotation_y(time.elapsed_secs_wrapped() * mark.spin);
    }
}
