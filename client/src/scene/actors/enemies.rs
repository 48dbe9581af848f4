//! Builds each kind of enemy, and animates its spawning, walking, winding up, being hit and dying.

use std::{collections::HashMap, f32::consts::PI};

use bevy::{camera::primitives::MeshAabb, prelude::*};
use hollow_shared::{
    combat::{EnemyKind, Pose},
    content::{Content, EnemyRow},
};

use super::{
    ActorAssets, ActorView,
    boss_animations::{self, BossStyle},
    boss_moves,
    looks::{self, Limb, Look},
    models::anatomy,
    on_floor, shield,
    telegraphs::Telegraph,
};
use crate::{
    assets::Palette,
    scene::{
        above,
        render::{
            camera::PITCH,
            danger,
            figure::figure,
            material,
            procedural::{ModelColours, SIDES, figure_mesh},
            shape_builder::ShapeBuilder,
            shared_meshes::upright,
        },
        set_visible,
        state::SceneState,
    },
    state::Step,
};

/// All but bosses are drawn larger than they are, so that they can be told apart on a small screen.
const SMALL_ENEMY_SCALE: f32 = 1.15;
const HEALTH_BAR: Vec3 = Vec3::new(0.6, 1.0, 0.1);

/// The meshes of one kind of enemy, for a radius of 1.
pub struct EnemyModel {
    pub look: Look,
    pub aura: Color,
    is_boss: bool,
    telegraph: Telegraph,
    pub body: Handle<Mesh>,
    pub limb: Option<Handle<Mesh>>,
    lane: Option<Handle<Mesh>>,
    height: f32,
}

/// A model for each kind of enemy in the scene's content.
#[derive(Resource)]
pub struct EnemyModels {
    content: Content,
    models: HashMap<EnemyKind, EnemyModel>,
}

impl EnemyModels {
    fn new(content: Content, palette: &Palette, meshes: &mut Assets<Mesh>) -> EnemyModels {
        let models = content.enemy_kinds().map(|kind| (kind, build(content.enemy(kind), palette, meshes)));
        EnemyModels { content, models: models.collect() }
    }

    /// A kind that only a later version knows is drawn as a grunt.
    pub fn of(&self, kind: EnemyKind) -> &EnemyModel {
        self.models.get(&kind).unwrap_or(&self.models[&EnemyKind::GRUNT])
    }
}

/// An enemy's body. Its limbs are its children.
#[derive(Component)]
struct Body {
    scale: f32,
    throbs: bool,
    boss_style: Option<BossStyle>,
}

#[derive(Component)]
enum MovingPart {
    Wing {
        side: f32,
        beats: f32,
    },
    /// Turns at this many radians a second.
    Spin(f32),
    Guard,
}

/// The background of a health bar. Its one child is the fill.
#[derive(Component)]
struct HealthBar;

pub fn plugin(app: &mut App) {
    let models = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        EnemyModels::new(Content::default(), world.resource(), &mut meshes)
    });
    app.insert_resource(models);
    app.add_systems(Update, (pose_bodies, move_parts, fill_health_bars).in_set(Step::Animate));
}

pub fn follow_content(
    scene: Res<SceneState>,
    palette: Res<Palette>,
    mut models: ResMut<EnemyModels>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if models.content != scene.content {
        *models = EnemyModels::new(scene.content, &palette, &mut meshes);
    }
}

fn build(row: &EnemyRow, palette: &Palette, meshes: &mut Assets<Mesh>) -> EnemyModel {
    let mut look = looks::of(row.look);
    // A lieutenant from the Citadel has no entrance or death of its own.
    look.boss_style = look.boss_style.or((row.is_boss() && !row.moves.is_empty()).then_some(BossStyle::Ash));
    let telegraph = Telegraph::of(row);
    let (skin, aura) = palette.enemy(row);
    let colours = ModelColours::new(skin, aura, palette);
    let body = figure_mesh(&colours, look.body);
    let height = body.compute_aabb().map_or(3.0, |bounds| bounds.max().y);
    let limb = look.limb.map(|limb| match limb {
        Limb::Wings(_) => figure_mesh(&colours, anatomy::wing),
        Limb::Orbit(draw) | Limb::Guard(draw) => figure_mesh(&colours, draw),
    });
    let lane = match telegraph {
        Telegraph::Lane(length, width) => {
            Some(ShapeBuilder::mesh(|shape| danger::lane(shape, length, width, palette.danger)))
        }
        _ => None,
    };
    let [limb, lane] = [limb, lane].map(|mesh| mesh.map(|mesh| meshes.add(mesh)));
    EnemyModel { look, aura, is_boss: row.is_boss(), telegraph, body: meshes.add(body), limb, lane, height }
}

pub fn spawn(view: &mut ChildSpawnerCommands, kind: EnemyKind, radius: f32, assets: &ActorAssets) {
    let ActorAssets { shared, palette, .. } = assets;
    let model = assets.enemies.of(kind);
    let EnemyModel { look, aura, is_boss, .. } = *model;
    let scale = radius * if is_boss { 1.0 } else { SMALL_ENEMY_SCALE };
    let unborn = Transform::from_scale(Vec3::splat(0.001));
    view.spawn((Body { scale, throbs: look.throbs, boss_style: look.boss_style }, figure(&model.body), unborn))
        .with_children(|body| {
            match look.limb.zip(model.limb.as_ref()) {
                Some((Limb::Wings(size), mesh)) => {
                    for side in SIDES {
                        let place =
                            Transform::from_xyz(side * 0.35, 2.0, 0.45).with_scale(Vec3::new(side, 1.0, 1.0) * size);
                        let beats = if is_boss { 2.2 } else { 9.0 };
                        body.spawn((MovingPart::Wing { side, beats }, figure(mesh), place));
                    }
                }
                Some((Limb::Orbit(_), mesh)) => _ = body.spawn((MovingPart::Spin(0.9), figure(mesh))),
                Some((Limb::Guard(_), mesh)) => _ = body.spawn((MovingPart::Guard, figure(mesh))),
                None => {}
            }
            if look.has_aura {
                let place = Transform::from_xyz(0.0, 0.25, 0.0).with_scale(Vec3::splat(1.65));
                body.spawn((MovingPart::Spin(3.0), material::effect(&shared.swirl, aura, 0.75), place));
            }
        });
    view.spawn(assets.shadow(radius * 1.8));
    let mut telegraph = view.spawn((model.telegraph, on_floor(0.001), Visibility::Hidden));
    match model.telegraph {
        Telegraph::Glow => telegraph.insert(material::light(&shared.halo, aura, 1.0)),
        _ => telegraph.insert(material::warning(model.lane.as_ref().unwrap_or(&assets.danger.claws), 1.0)),
    };
    if let Some(style) = look.boss_style {
        boss_animations::spawn(view, style);
    }
    if is_boss {
        boss_moves::spawn(view);
        return shield::spawn(view, assets);
    }
    let place = Transform::from_xyz(0.0, model.height * scale + 0.3, -0.2).with_rotation(upright(PITCH));
    view.spawn((
        HealthBar,
        material::glow(&shared.square, palette.night),
        place.with_scale(HEALTH_BAR),
        Visibility::Hidden,
    ))
    .with_child(material::glow(&shared.square, palette.cream));
}

fn pose_bodies(
    mut bodies: Query<(&Body, &ChildOf, &mut Transform)>,
    views: Query<(&ActorView, &Visibility)>,
    scene: Res<SceneState>,
    time: Res<Time>,
) {
    for (body, parent, mut transform) in &mut bodies {
        let Ok((view, Visibility::Inherited)) = views.get(parent.parent()) else { continue };
        let actor = &view.shown.actor;
        let seconds = time.elapsed_secs_wrapped() + (parent.parent().to_bits() % 97) as f32 * 0.37;
        let during = |pose| if actor.pose == pose && view.slain.is_none() { scene.progress(actor) } else { 0.0 };
        let entering = (actor.pose == Pose::Spawning).then(|| scene.progress(actor));
        let dying = view.slain.map(|seconds| (seconds / view.death_seconds).min(1.0));
        let staging = match (body.boss_style, dying, entering) {
            (Some(style), Some(progress), _) => style.death(progress),
            (Some(style), None, Some(progress)) => style.entrance(progress),
            (None, Some(progress), _) => Transform::from_xyz(0.0, progress * 1.5, 0.0)
                .with_rotation(Quat::from_rotation_y(progress * 14.0))
                .with_scale(Vec3::splat(1.0 - progress)),
            (None, None, Some(progress)) => {
                Transform::from_scale(Vec3::splat(EaseFunction::BackOut.sample_clamped(progress)))
            }
            (_, None, None) => Transform::from_xyz(0.0, boss_moves::jump_height(actor, &scene), 0.0),
        };
        let rearing = during(Pose::WindUp);
        let lunge = ((during(Pose::Recover) * 4.0).min(1.0) * PI).sin();
        let thump = |delay: f32| (1.0 - (seconds - delay).rem_euclid(1.0) * 5.0).max(0.0);
        let throb = if body.throbs { thump(0.0) * 0.14 + thump(0.25) * 0.08 } else { 0.0 };
        let swell = 1.0 + view.flash * 0.12 + (view.pulse * PI).sin() * 0.25 + throb;
        let stride = if actor.pose == Pose::Run {
            (seconds * 2.6 / actor.radius.max(0.2)).sin()
        } else {
            (seconds * 2.5).sin() * 0.3
        };
        let recoil = Quat::from_scaled_axis(Vec3::Y.cross(above(view.push, 0.0)) * view.flash * 0.4);
        let lean = Quat::from_rotation_x(rearing * 0.3 - lunge.max(f32::from(actor.pose == Pose::Charge) * 0.5) * 0.4)
            * Quat::from_rotation_z(stride * 0.08);
        let squash = Vec3::new(1.0 + rearing * 0.12, 1.0 + stride.abs() * 0.05 - rearing * 0.08, 1.0 + rearing * 0.12);
        transform.set_if_neq(Transform {
            translation: above(actor.facing * lunge * 0.25, stride.abs() * 0.04) + staging.translation,
            rotation: recoil * view.turn * staging.rotation * lean,
            scale: squash * body.scale * staging.scale.max(Vec3::splat(0.001)) * swell,
        });
    }
}

fn move_parts(
    mut parts: Query<(&MovingPart, &ChildOf, &mut Transform)>,
    bodies: Query<&ChildOf, With<Body>>,
    views: Query<(&ActorView, &Visibility)>,
    time: Res<Time>,
) {
    let seconds = time.elapsed_secs_wrapped();
    for (part, body, mut transform) in &mut parts {
        let view = bodies.get(body.parent()).and_then(|view| views.get(view.parent()));
        let Ok((view, Visibility::Inherited)) = view else { continue };
        let rotation = match *part {
            MovingPart::Wing { side, beats } => {
                let flap = (seconds * beats).sin();
                Quat::from_euler(EulerRot::YZX, -side * flap * 0.15, side * flap * 0.28, 0.0)
            }
            MovingPart::Spin(speed) => view.turn.inverse() * Quat::from_rotation_y(seconds * speed),
            MovingPart::Guard => {
                let is_down = matches!(view.shown.actor.pose, Pose::WindUp | Pose::Recover);
                transform
                    .rotation
                    .rotate_towards(Quat::from_rotation_y(f32::from(is_down) * 1.5), time.delta_secs() * 9.0)
            }
        };
        transform.set_if_neq(transform.with_rotation(rotation));
    }
}

fn fill_health_bars(
    mut bars: Query<(&ChildOf, &Children, &mut Visibility), With<HealthBar>>,
    mut fills: Query<&mut Transform>,
    views: Query<&ActorView>,
) {
    for (parent, children, mut visibility) in &mut bars {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let share = (view.shown.actor.hp / view.shown.actor.max_hp.max(0.01)).clamp(0.02, 1.0);
        set_visible(&mut visibility, view.shown.actor.hp < view.shown.actor.max_hp && view.slain.is_none());
        if let Ok(mut fill) = fills.get_mut(children[0]) {
            let size = Vec3::new(0.92 * share, 1.0, 0.55);
            fill.set_if_neq(Transform::from_xyz((share - 1.0) * 0.46, 0.02, 0.0).with_scale(size));
        }
    }
}
