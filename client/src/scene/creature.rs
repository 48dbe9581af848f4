//! Enemies: how each kind is built, and how it rises, stalks, rears, recoils and dies.

use std::{
    collections::HashMap,
    f32::consts::{FRAC_PI_2, PI},
};

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::combat::{EnemyKind, Pose};

use super::{
    Stage, above,
    camera::PITCH,
    citadel::Monsters,
    figure::{DEATH_SECONDS, Figure, on_floor},
    light::Lamp,
    looks::{self, Tell},
    paint::{self, Finish},
    props::{Props, upright},
    shape::{Shape, dim},
};
use crate::{app::Step, palette::Palette};

/// A creature's height, in radii.
const STATURE: f32 = 2.9;
const HEALTH_BAR: Vec3 = Vec3::new(0.62, 1.0, 0.07);

/// The parts of a creature of radius 1.
#[derive(Resource)]
pub struct Bodies {
    capsule: Handle<Mesh>,
    eye: Handle<Mesh>,
    horns: Handle<Mesh>,
    spines: Handle<Mesh>,
    crown: Handle<Mesh>,
    gear: HashMap<EnemyKind, Handle<Mesh>>,
}

#[derive(Component)]
enum Limb {
    /// Stands this tall, against the usual.
    Body(f32),
    /// Turns at this many radians a second, at this radius.
    Aura(f32, f32),
    /// Floats over a body of that stature.
    Crown(f32),
    Tell(Tell),
    /// The trough of the health bar, or what fills it.
    Health {
        fill: bool,
    },
}

pub fn plugin(app: &mut App) {
    let geared = EnemyKind::all().filter(|&kind| !looks::of(kind).gear.is_empty()).map(|kind| {
        let aura = app.world().resource::<Palette>().enemy(kind).1;
        (
            kind,
            app.world_mut()
                .add_asset(Shape::mesh(|shape| looks::of(kind).gear.iter().for_each(|gear| gear(shape, aura)))),
        )
    });
    let gear = geared.collect();
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let mut add = |build: fn(&mut Shape)| meshes.add(Shape::mesh(build));
    let bodies = Bodies {
        capsule: add(capsule),
        eye: add(eye),
        horns: add(horns),
        spines: add(spines),
        crown: add(crown),
        gear,
    };
    app.insert_resource(bodies).add_systems(Update, animate.in_set(Step::Animate));
}

/// Where the eye sits: high on the front, tilted up so that the camera sees it.
fn brow() -> Transform {
    Transform::from_xyz(0.0, 2.1, -0.8).with_rotation(Quat::from_rotation_x(0.5 - FRAC_PI_2))
}

fn capsule(shape: &mut Shape) {
    let profile =
        [(0.0, 0.1), (0.6, 0.22), (0.95, 0.7), (1.05, 1.4), (0.98, 2.0), (0.76, 2.5), (0.4, 2.8), (0.0, STATURE)];
    shape.lathe(10, &profile, Color::WHITE);
    shape.shade(|at| 0.5 + at.y * 0.55);
    shape.at(brow(), |shape| shape.lathe(8, &[(0.62, -0.1), (0.54, 0.16), (0.0, 0.14)], dim(Color::WHITE, 0.03)));
    for side in [-1.0, 1.0] {
        let arm = Transform::from_xyz(side * 0.95, 1.45, -0.1)
            .with_rotation(Quat::from_rotation_z(-side * 0.35) * Quat::from_rotation_x(-2.2));
        shape.at(arm, |shape| {
            shape.lathe(5, &[(0.0, -0.3), (0.3, 0.0), (0.3, 0.5), (0.0, 1.05)], dim(Color::WHITE, 0.8))
        });
    }
}

fn eye(shape: &mut Shape) {
    shape.at(brow(), |shape| {
        shape.lathe(8, &[(0.38, 0.14), (0.27, 0.3), (0.0, 0.35)], Color::WHITE);
        shape.block(Vec3::Y * 0.3, Vec3::new(0.1, 0.07, 0.42), 0.0, Color::BLACK);
    });
}

fn horns(shape: &mut Shape) {
    for side in [-1.0, 1.0] {
        shape.at(
            Transform::from_xyz(side * 0.5, 0.0, 0.0).with_rotation(Quat::from_rotation_z(-side * 0.8)),
            |shape| {
                shape.lathe(5, &[(0.3, 0.0), (0.22, 0.65)], dim(Color::WHITE, 0.6));
                let tip = Transform::from_xyz(0.0, 0.55, 0.0).with_rotation(Quat::from_rotation_z(side * 0.75));
                shape.at(tip, |shape| shape.lathe(5, &[(0.23, 0.0), (0.0, 0.8)], Color::WHITE));
            },
        );
    }
}

/// A mantle of spikes that is open at the front.
fn spines(shape: &mut Shape) {
    shape.lathe(10, &[(1.04, 0.85), (1.12, 0.95), (1.12, 1.15), (1.04, 1.25)], dim(Color::WHITE, 0.7));
    for index in -3..=3 {
        let turn = Quat::from_rotation_y(index as f32 * 0.56);
        let spike = Transform::from_translation(turn * Vec3::new(0.0, 1.85, 0.85))
            .with_rotation(turn * Quat::from_rotation_x(0.75));
        shape.at(spike, |shape| shape.lathe(4, &[(0.26, 0.0), (0.0, 0.95)], Color::WHITE));
    }
}

fn crown(shape: &mut Shape) {
    shape.lathe(10, &[(0.5, 0.0), (0.58, 0.22), (0.5, 0.22), (0.46, 0.0)], dim(Color::WHITE, 0.55));
    shape.lathe(5, &[(0.0, -0.05), (0.17, 0.25), (0.0, 0.9)], Color::WHITE);
    shape.radial(5, |shape| {
        let point = Transform::from_xyz(0.0, 0.15, 0.52).with_rotation(Quat::from_rotation_x(0.25));
        shape.at(point, |shape| shape.lathe(4, &[(0.19, 0.0), (0.0, 0.55)], dim(Color::WHITE, 0.85)));
    });
}

/// Spawns the parts of an enemy.
pub fn assemble(
    figure: &mut ChildSpawnerCommands,
    kind: EnemyKind,
    radius: f32,
    (bodies, monsters): (&Bodies, &Monsters),
    props: &Props,
    palette: &Palette,
) {
    let ((skin, aura), is_boss) = (palette.enemy(kind), kind.is_boss());
    let look = looks::of(kind);
    figure
        .spawn((Limb::Body(look.stature), Transform::from_scale(Vec3::splat(0.001)), Visibility::default()))
        .with_children(|body| {
            if monsters.embody(kind, body) {
                return;
            }
            body.spawn(paint::lit(&bodies.capsule, skin));
            body.spawn(paint::glow(&bodies.eye, aura.mix(&Color::srgb(1.0, 1.0, 0.7), 0.55)));
            if let Some(gear) = bodies.gear.get(&kind) {
                body.spawn(paint::lit(gear, Color::WHITE));
            }
            if look.horns > 0.0 {
                body.spawn((
                    paint::lit(&bodies.horns, palette.cream),
                    Transform::from_xyz(0.0, 2.4, 0.0).with_scale(Vec3::splat(look.horns)),
                ));
            }
            if look.spines {
                body.spawn(paint::lit(&bodies.spines, if is_boss { palette.gold } else { aura }));
            }
        });
    figure.spawn((paint::unlit(Finish::Shade, &props.blob, Color::BLACK, 0.7), on_floor(radius * 1.6)));
    figure.spawn((Limb::Aura(2.2, radius * 1.65), paint::light(&props.aura, aura, 0.9), on_floor(0.001)));
    let tell = match look.tell {
        Tell::Claws => &props.claws,
        Tell::Lane(..) => &props.lane,
        Tell::Ring => &props.aura,
    };
    figure.spawn((Limb::Tell(look.tell), paint::light(tell, palette.blood, 0.0), on_floor(0.001)));
    if is_boss {
        if !monsters.knows(kind) {
            figure.spawn((Limb::Crown(look.stature), paint::glow(&bodies.crown, palette.gold)));
        }
        figure.spawn((
            Limb::Aura(-1.1, radius * 2.1),
            paint::light(&props.aura, aura, 0.8),
            Transform::from_xyz(0.0, radius * 1.1, 0.0),
        ));
        figure.spawn((Lamp::new(aura.mix(&palette.arcane, 0.6), 5.0, 4.0), Transform::from_xyz(0.0, 2.1, 1.1)));
    } else {
        for (fill, colour) in [(false, palette.night), (true, palette.blood)] {
            figure.spawn((
                Limb::Health { fill },
                paint::glow(&props.square, colour),
                Transform::from_scale(Vec3::splat(0.001)),
            ));
        }
    }
}

fn animate(
    mut limbs: Query<(&Limb, &ChildOf, &mut Transform, Option<&mut MeshTag>)>,
    figures: Query<&Figure>,
    stage: Res<Stage>,
    palette: Res<Palette>,
    time: Res<Time>,
) {
    for (limb, parent, mut transform, tag) in &mut limbs {
        let Ok(figure) = figures.get(parent.parent()) else { continue };
        let actor = &figure.part.actor;
        let seconds = time.elapsed_secs_wrapped() + (parent.parent().to_bits() % 97) as f32;
        let during = |pose| if actor.pose == pose && figure.slain.is_none() { stage.progress(actor) } else { 0.0 };
        let risen = if actor.pose == Pose::Spawning {
            EaseFunction::BackOut.sample_clamped(stage.progress(actor))
        } else {
            1.0
        };
        let dying = figure.slain.map_or(0.0, |seconds| (seconds / DEATH_SECONDS).min(1.0));
        let presence = (risen * (1.0 - dying * dying)).max(0.001);
        let (rearing, lunge) = (during(Pose::WindUp), (during(Pose::Recover) * 4.0).min(1.0));
        let lunge = (lunge * PI).sin();
        let swell = 1.0 + figure.flash * 0.22 + (figure.pulse * PI).sin() * 0.3;
        match *limb {
            Limb::Body(stature) => {
                let stride = if actor.pose == Pose::Run {
                    (seconds * 2.6 / actor.radius.max(0.2)).sin()
                } else {
                    (seconds * 2.5).sin() * 0.3
                };
                let recoil = Quat::from_scaled_axis(Vec3::Y.cross(above(figure.push, 0.0)) * figure.flash * 0.5);
                let lean =
                    Quat::from_rotation_x(rearing * 0.4 - lunge.max(f32::from(actor.pose == Pose::Charge)) * 0.55)
                        * Quat::from_rotation_z(stride * 0.08);
                let squash =
                    Vec3::new(1.0 + rearing * 0.15, 1.0 + stride.abs() * 0.05 - rearing * 0.08, 1.0 + rearing * 0.15);
                transform.translation = above(actor.facing * lunge * 0.25, stride.abs() * 0.04 + dying * 1.5);
                transform.rotation = recoil * Quat::from_rotation_y(dying * 14.0) * figure.turn * lean;
                transform.scale = squash * Vec3::new(1.0, stature, 1.0) * actor.radius * presence * swell;
            }
            Limb::Aura(speed, radius) => {
                transform.rotation = Quat::from_rotation_y(seconds * speed);
                transform.scale = Vec3::splat(radius * presence * swell);
            }
            Limb::Crown(stature) => {
                let height = actor.radius * STATURE * stature * presence * swell
                    + 0.14
                    + (seconds * 2.0).sin() * 0.06
                    + dying * 1.5;
                *transform = Transform::from_xyz(0.0, height, 0.0)
                    .with_rotation(Quat::from_rotation_y(seconds * 0.9))
                    .with_scale(Vec3::splat(actor.radius * presence));
            }
            Limb::Tell(tell) => {
                let size = match tell {
                    _ if rearing == 0.0 => Vec3::splat(0.001),
                    Tell::Claws => Vec3::splat(actor.radius + 0.7),
                    Tell::Lane(length, width) => Vec3::new(width, 1.0, length),
                    Tell::Ring => Vec3::splat(actor.radius + 1.2 - rearing),
                };
                *transform = on_floor(1.0).with_scale(size).with_rotation(figure.turn);
                if let Some(mut tag) = tag {
                    tag.set_if_neq(paint::tag(palette.blood, 0.5 + rearing * 0.5));
                }
            }
            Limb::Health { fill } => {
                let share = if fill { (actor.hp / actor.max_hp.max(0.01)).clamp(0.01, 1.0) } else { 1.0 };
                let size = if fill { HEALTH_BAR.with_x(HEALTH_BAR.x * share) } else { HEALTH_BAR + 0.04 };
                let at = Vec3::new((share - 1.0) * HEALTH_BAR.x / 2.0, actor.radius * STATURE + 0.45, 0.0);
                *transform = Transform::from_translation(at + upright(PITCH) * Vec3::Y * if fill { 0.02 } else { 0.0 })
                    .with_rotation(upright(PITCH))
                    .with_scale(if actor.hp < actor.max_hp && figure.slain.is_none() {
                        size
                    } else {
                        Vec3::splat(0.001)
                    });
            }
        }
    }
}
