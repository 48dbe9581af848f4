//! `--standard-material`: the same scene and lamps in Bevy's standard material, to measure the game's own against.

use bevy::{light::cluster::ClusterConfig, prelude::*};

use super::{
    light::Lamp,
    paint::{Paint, Tint},
};
use crate::{app::Step, flags::Flags};

/// Lumens for each unit of a lamp's power.
const LUMENS: f32 = 12_000.0;

pub fn plugin(app: &mut App) {
    if app.world().resource::<Flags>().standard_material {
        app.add_systems(PostStartup, |mut clusters: Single<&mut ClusterConfig>| **clusters = default());
        app.add_systems(Update, (repaint, relight).after(Step::Show));
    }
}

fn repaint(
    solids: Query<(Entity, &Tint), With<MeshMaterial3d<Paint>>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    for (entity, tint) in &solids {
        commands.entity(entity).remove::<MeshMaterial3d<Paint>>().insert(MeshMaterial3d(materials.add(tint.0)));
    }
}

fn relight(lamps: Query<(Entity, &Lamp), Added<Lamp>>, mut commands: Commands) {
    for (entity, lamp) in lamps.iter().filter(|(_, lamp)| lamp.power > 0.0) {
        commands.entity(entity).insert(PointLight {
            color: lamp.colour,
            intensity: lamp.power * LUMENS,
            range: lamp.range,
            ..default()
        });
    }
}
