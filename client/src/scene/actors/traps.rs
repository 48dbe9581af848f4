//! Draws traps. One that is set lies in a small ring of teeth. It shakes while it winds up, and sinks after it went off.

use bevy::prelude::*;
use hollow_shared::combat::{Actor, Pose};

use super::{ActorAssets, ActorView, on_floor};
use crate::{
    assets::Palette,
    scene::{
        render::{
            figure::figure,
            material,
            procedural::{DrawModel, ModelColours, figure_mesh},
            shape_builder::{ShapeBuilder, dim},
        },
        set_visible,
        state::SceneState,
    },
    state::Step,
};

/// Each look, the status whose colour it has, and its model. Any other look is drawn as the first.
pub const LOOKS: [(&str, &str, DrawModel); 7] = [
    ("spikes", "brittle", spikes),
    ("darts", "brittle", dart_thrower),
    ("flame-vent", "burn", vent),
    ("geyser", "soak", vent),
    ("silk-snare", "web", snare),
    ("spore-pod", "brittle", pod),
    ("bone-mine", "brittle", mine),
];
/// How long a trap stands tall after it went off.
const SPRUNG_SECONDS: f32 = 0.3;

#[derive(Resource)]
pub struct TrapModels([Handle<Mesh>; LOOKS.len()]);

#[derive(Component)]
pub enum TrapPart {
    Model,
    Teeth,
}

pub fn plugin(app: &mut App) {
    let palette = app.world().resource::<Palette>().clone();
    let models = LOOKS.map(|(_, status, draw)| {
        let colours = ModelColours::new(palette.muted, palette.colour("statuses", status), &palette);
        app.world_mut().add_asset(figure_mesh(&colours, draw))
    });
    app.insert_resource(TrapModels(models)).add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, trap: &Actor, scene: &SceneState, assets: &ActorAssets) {
    let look = scene.content.traps.get(usize::from(trap.variant)).map(|row| row.look.as_str());
    let index = LOOKS.iter().position(|known| Some(known.0) == look).unwrap_or(0);
    view.spawn((TrapPart::Model, figure(&assets.traps.0[index])));
    view.spawn((TrapPart::Teeth, material::warning(assets.danger.circle(0.5), 0.7), on_floor(0.5)));
}

fn animate(
    mut parts: Query<(&TrapPart, &ChildOf, &mut Transform, &mut Visibility)>,
    views: Query<&ActorView>,
    (scene, time): (Res<SceneState>, Res<Time>),
) {
    for (part, parent, mut transform, mut visibility) in &mut parts {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let trap = &view.shown.actor;
        if let TrapPart::Teeth = part {
            set_visible(&mut visibility, trap.pose == Pose::Idle);
            continue;
        }
        let height = match trap.pose {
            Pose::WindUp => 1.2 + (time.elapsed_secs_wrapped() * 40.0).sin() * 0.2,
            Pose::Recover if scene.progress(trap) * trap.span.seconds() < SPRUNG_SECONDS => 2.6,
            Pose::Recover => 0.55,
            _ => 1.0,
        };
        transform.set_if_neq(Transform::from_rotation(view.turn).with_scale(Vec3::new(1.0, height, 1.0)));
    }
}

fn spikes(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::ZERO, Vec3::new(0.56, 0.04, 0.56), 0.01, dim(colours.iron, 0.25));
    for (x, z) in [(0.0, 0.0), (-0.17, -0.17), (0.17, -0.17), (-0.17, 0.17), (0.17, 0.17)] {
        solid.rod(&[[x, 0.03, z, 0.06], [x, 0.28, z, 0.0]], dim(colours.iron, 2.0));
    }
}

fn dart_thrower(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::Z * 0.06, Vec3::new(0.4, 0.26, 0.4), 0.05, dim(colours.wood, 2.0));
    solid.rod(&[[0.0, 0.18, 0.1, 0.1], [0.0, 0.18, -0.36, 0.08]], colours.iron);
    glowing.sheet(&[[0.0, 0.28, -0.16], [-0.13, 0.28, 0.16], [0.13, 0.28, 0.16]], colours.bone);
}

fn vent(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(7, &[(0.34, 0.0), (0.24, 0.14), (0.18, 0.14), (0.16, 0.05)], dim(colours.iron, 0.4));
    glowing.lathe(5, &[(0.17, 0.08), (0.1, 0.2), (0.0, 0.36)], colours.aura);
}

fn snare(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.radial(6, |peg| peg.rod(&[[0.0, 0.0, 0.32, 0.035], [0.0, 0.16, 0.34, 0.0]], colours.bone));
    glowing.radial(6, |strand| {
        strand.rod(&[[0.0, 0.05, 0.0, 0.016], [0.0, 0.1, 0.33, 0.016]], colours.aura);
        strand.rod(&[[0.0, 0.08, 0.2, 0.014], [0.173, 0.08, 0.1, 0.014]], colours.aura);
    });
}

fn pod(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(7, &[(0.14, 0.0), (0.29, 0.13), (0.2, 0.27), (0.0, 0.3)], dim(colours.aura, 0.25));
    glowing.radial(5, |spore| spore.gem([0.0, 0.24, 0.19], 0.05, colours.aura));
}

fn mine(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.skull([0.0, 0.12, 0.0], 0.15, colours.bone);
    solid.radial(6, |rib| rib.rod(&[[0.0, 0.03, 0.13, 0.04], [0.0, 0.13, 0.36, 0.0]], colours.bone));
}
