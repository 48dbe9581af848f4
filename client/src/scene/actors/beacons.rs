//! Draws a beacon: a bowl in a ring of dots, with a flame and a column of light that grow while it is being lit.

use bevy::prelude::*;
use hollow_shared::combat::Actor;

use super::{ActorAssets, ActorView, on_floor};
use crate::{
    scene::render::{light::Lamp, material},
    state::Step,
};

#[derive(Component)]
enum BeaconPart {
    Flame,
    Beam,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, beacon: &Actor, assets: &ActorAssets) {
    let ActorAssets { shared, palette, .. } = assets;
    view.spawn(material::lit(&shared.bowl, palette.gold));
    view.spawn((material::effect(&shared.dots, palette.gold, 0.9), on_floor(beacon.radius)));
    view.spawn((BeaconPart::Beam, material::light(&shared.beam, palette.gold, 0.6)));
    let lamp = Lamp::new(palette.gold, 0.0, 4.0).lifted(0.7);
    view.spawn((BeaconPart::Flame, material::glow(&shared.flame, palette.gold), lamp));
}

fn animate(
    mut parts: Query<(&BeaconPart, &ChildOf, &mut Transform, Option<&mut Lamp>)>,
    views: Query<&ActorView>,
    time: Res<Time>,
) {
    for (part, parent, mut transform, lamp) in &mut parts {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let share = f32::from(view.shown.actor.variant) / 100.0;
        let lick = 1.0 + (time.elapsed_secs_wrapped() * 11.0).sin() * 0.08;
        let size = match part {
            BeaconPart::Flame => Vec3::new(1.0, lick, 1.0) * (0.16 + share * share * 0.5),
            BeaconPart::Beam if share >= 1.0 => Vec3::splat(0.001),
            BeaconPart::Beam => Vec3::new(1.5, 0.6 + share * 2.0, 1.5),
        };
        transform.set_if_neq(Transform::from_xyz(0.0, 0.45, 0.0).with_scale(size));
        if let Some(mut lamp) = lamp {
            lamp.power = 0.8 + share * 2.5;
        }
    }
}
