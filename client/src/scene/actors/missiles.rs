//! Draws missiles. An enemy's is white inside an outline of the danger colour, and trails teeth. A hero's is pale blue,
//! or has its boon's colour. One that waits to fly shows its lane.

use bevy::prelude::*;
use hollow_shared::{
    combat::{Actor, ActorKind},
    protocol::SNAPSHOT_EVERY,
};

use super::{ActorAssets, ActorView, telegraphs::lane_along};
use crate::{
    assets::Palette,
    scene::{
        render::{
            material,
            procedural::{DrawModel, ModelColours, ProceduralModel, SIDES},
            shape_builder::{ShapeBuilder, around},
        },
        set_visible,
        state::SceneState,
    },
    state::Step,
};

const ARROW: u8 = 0;
pub const FIREBALL: u8 = 4;
const BOLT: u8 = 5;
/// The models by look. A look that only a later version knows is drawn as the last.
const MODELS: [DrawModel; 6] = [arrow, bomb, web, bone, fireball, arrow];
const FLIGHT_HEIGHT: f32 = 0.45;
const WAITING_LANE_LENGTH: f32 = 3.0;
/// The radius that the models are drawn for. An enemy's missile that is wider is drawn larger.
const USUAL_RADIUS: f32 = 0.15;

/// The model of each look, as a hero's and as an enemy's.
#[derive(Resource)]
pub struct MissileModels([[ProceduralModel; 2]; MODELS.len()]);

#[derive(Component)]
#[require(Transform, Visibility)]
struct Missile;

#[derive(Component)]
struct WaitingLane;

pub fn plugin(app: &mut App) {
    let models = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let friendly = ModelColours::new(palette.frost, palette.frost, palette);
        let hostile = ModelColours::new(Color::WHITE, palette.danger, palette);
        MissileModels(MODELS.map(|draw| {
            let with_teeth = |solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours| {
                draw(solid, glowing, colours);
                trailing_teeth(glowing, colours.aura);
            };
            [
                ProceduralModel::new(&mut meshes, &friendly, draw),
                ProceduralModel::new(&mut meshes, &hostile, with_teeth),
            ]
        }))
    });
    app.insert_resource(models).add_systems(Update, (fly, hide_lanes).in_set(Step::Animate));
}

/// Whether a missile hurts heroes. The server does not say, but only the Citadel's party shares a look with enemies.
pub fn is_hostile(missile: &Actor, scene: &SceneState) -> bool {
    match missile.variant {
        BOLT => false,
        _ if scene.citadel.is_none() => true,
        ARROW => false,
        // An enemy's fireball comes with a circle where it will land, and the wizard's does not.
        FIREBALL => scene.actors.iter().any(|it| it.actor.kind == ActorKind::Circle && it.actor.since == missile.since),
        _ => true,
    }
}

pub fn spawn(view: &mut ChildSpawnerCommands, missile: &Actor, scene: &SceneState, assets: &ActorAssets) {
    let models = &assets.missiles.0[usize::from(missile.variant).min(MODELS.len() - 1)];
    let is_hostile = is_hostile(missile, scene);
    let size = if is_hostile { (missile.radius / USUAL_RADIUS).clamp(1.0, 1.8) } else { 1.0 };
    view.spawn((Missile, Transform::from_scale(Vec3::splat(size)))).with_children(|body| {
        match missile.statuses.iter().next() {
            element @ Some(_) if !is_hostile => {
                let colour = assets.palette.element(element);
                body.spawn((
                    material::glow(&assets.shared.spark, colour),
                    Transform::from_scale(Vec3::new(0.14, 0.1, 0.4)),
                ));
                body.spawn((
                    material::light(&assets.shared.halo, colour, 0.7),
                    Transform::from_scale(Vec3::splat(0.35)),
                ));
            }
            _ => models[usize::from(is_hostile)].spawn(body),
        }
    });
    if is_hostile && is_waiting(missile, scene) {
        let lane = lane_along(&scene.room.tiles, missile.position, missile.facing, WAITING_LANE_LENGTH);
        view.spawn((WaitingLane, material::warning(&assets.danger.lane, 0.9), lane));
    }
    view.spawn(assets.shadow(0.22));
}

fn is_waiting(missile: &Actor, scene: &SceneState) -> bool {
    missile.since.0 as f64 > scene.time + SNAPSHOT_EVERY as f64
}

fn hide_lanes(
    mut lanes: Query<(&ChildOf, &mut Visibility), With<WaitingLane>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    for (parent, mut visibility) in &mut lanes {
        set_visible(
            &mut visibility,
            views.get(parent.parent()).is_ok_and(|view| is_waiting(&view.shown.actor, &scene)),
        );
    }
}

fn fly(
    mut missiles: Query<(&ChildOf, &mut Transform), With<Missile>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    for (parent, mut transform) in &mut missiles {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let progress = scene.progress(&view.shown.actor);
        let arcs = view.shown.actor.shielded;
        let (height, climb) = if arcs { (progress * (1.0 - progress) * 7.0, 0.9 - progress * 1.8) } else { (0.0, 0.0) };
        let turn = view.turn * Quat::from_rotation_x(climb);
        transform.set_if_neq(Transform {
            translation: Vec3::Y * (FLIGHT_HEIGHT + height),
            rotation: turn,
            ..*transform
        });
    }
}

fn trailing_teeth(glowing: &mut ShapeBuilder, danger: Color) {
    for (z, size) in [(0.46, 0.06), (0.68, 0.025)] {
        glowing.sheet(&[[0.0, 0.0, z - size * 1.6], [-size, 0.0, z], [size, 0.0, z]], danger);
    }
}

fn arrow(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.rod(&[[0.0, 0.0, 0.24, 0.025], [0.0, 0.0, -0.08, 0.025]], colours.skin);
    glowing.rod(&[[0.0, 0.0, -0.06, 0.1], [0.0, 0.0, -0.32, 0.0]], colours.skin);
}

fn bomb(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.ball([0.0; 3], [0.15; 3], colours.skin);
    glowing.radial(6, |spike| spike.rod(&[[0.0, 0.0, 0.12, 0.05], [0.0, 0.0, 0.25, 0.0]], colours.skin));
}

fn web(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let next = around(std::f32::consts::TAU / 6.0) * 0.19;
    glowing.radial(6, |strand| {
        strand.rod(&[[0.0, 0.0, 0.0, 0.022], [0.0, 0.0, -0.29, 0.014]], colours.skin);
        strand.rod(&[[0.0, 0.0, -0.19, 0.016], [next.x, 0.0, next.z, 0.016]], colours.skin);
    });
}

fn bone(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.rod(&[[0.0, 0.0, 0.16, 0.04], [0.0, 0.0, -0.16, 0.04]], colours.skin);
    for (side, z) in SIDES.into_iter().flat_map(|side| [(side, -0.18), (side, 0.18)]) {
        glowing.gem([side * 0.05, 0.0, z], 0.06, colours.skin);
    }
}

fn fireball(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.ball([0.0; 3], [0.19; 3], colours.skin);
    glowing.rod(&[[0.0, 0.0, 0.1, 0.17], [0.0, 0.0, 0.55, 0.0]], colours.skin.mix(&colours.aura, 0.4));
}
