//! `--standard-material`: draws the same scene and lamps with Bevy's standard material, as a baseline for the frame
//! rate.

use bevy::{light::cluster::ClusterConfig, prelude::*};

use super::{
    light::Lamp,
    material::{GameMaterial, Tint},
};
use crate::{config::Flags, state::Step};

/// Lumens for each unit of a lamp's power.
const LUMENS: f32 = 12_000.0;

pub fn plugin(app: &mut App) {
    if app.world().resource::<Flags>().standard_material {
        app.add_systems(PostStartup, |mut clusters: Single<&mut ClusterConfig>| **clusters = default());
        app.add_systems(Update, (replace_materials, add_point_lights).in_set(Step::Inspect));
    }
}

fn replace_materials(
    solids: Query<(Entity, &Tint), With<MeshMaterial3d<GameMaterial>>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    for (entity, tint) in &solids {
        commands.entity(entity).remove::<MeshMaterial3d<GameMaterial>>().insert(MeshMaterial3d(materials.add(tint.0)));
    }
}

fn add_point_lights(lamps: Query<(Entity, &Lamp), Added<Lamp>>, mut commands: Commands) {
    for (entity, lamp) in lamps.iter().filter(|(_, lamp)| lamp.power > 0.0) {
        commands.entity(entity).insert(PointLight {
            color: lamp.colour,
            intensity: lamp.power * LUMENS,
            range: lamp.range,
            ..default()
        });
    }
}
