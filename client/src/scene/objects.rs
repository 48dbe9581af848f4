//! Things that are neither heroes nor enemies: missiles, beacons, and the marks on rich and locked chests.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use hollow_shared::combat::Actor;

use super::{
    Stage,
    effects::Effects,
    figure::{Figure, on_floor},
    light::Lamp,
    paint::{self, Finish},
    props::Props,
};
use crate::{app::Step, palette::Palette};

pub const FIREBALL: u8 = 4;

#[derive(Component)]
enum Object {
    /// Flies at this size.
    Missile(Vec3),
    /// Spreads as a beacon is lit.
    Kindling,
    /// Grows with it.
    Flame,
    /// Stands round a chest until it is opened.
    Seal,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Step::Animate));
}

/// A missile's colour and size, by its look.
pub fn missile_look(look: u8, palette: &Palette) -> (Color, Vec3) {
    match look {
        0 => (palette.blood.mix(&palette.cream, 0.4), Vec3::new(0.08, 0.36, 0.08)),
        1 | FIREBALL => (palette.ember, Vec3::new(0.26, 0.22, 0.26)),
        2 => (Color::WHITE, Vec3::new(0.34, 0.1, 0.34)),
        3 => (palette.cream, Vec3::new(0.15, 0.26, 0.15)),
        5 => (palette.frost, Vec3::new(0.07, 0.3, 0.07)),
        _ => (palette.arcane, Vec3::splat(0.18)),
    }
}

pub fn missile(figure: &mut ChildSpawnerCommands, actor: &Actor, props: &Props, palette: &Palette) {
    let (colour, size) = missile_look(actor.variant, palette);
    let mesh = if actor.variant == FIREBALL { &props.comet } else { &props.spark };
    figure.spawn((
        Object::Missile(size),
        paint::glow(mesh, if actor.variant == FIREBALL { Color::WHITE } else { colour }),
        Transform::from_scale(size),
    ));
    figure.spawn((paint::light(&props.halo, colour, 0.7), on_floor(0.5)));
    if actor.variant == FIREBALL {
        figure.spawn(Lamp::new(colour, 5.0, 3.5).lifted(1.2));
    }
}

pub fn beacon(figure: &mut ChildSpawnerCommands, actor: &Actor, props: &Props, palette: &Palette) {
    figure.spawn(paint::lit(&props.bowl, palette.trim));
    figure.spawn((paint::light(&props.ring, palette.gold, 0.9), on_floor(actor.radius)));
    figure.spawn((Object::Kindling, paint::light(&props.fill, palette.gold, 0.5), on_floor(0.001)));
    figure.spawn((
        Object::Flame,
        paint::glow(&props.flame, palette.gold),
        Lamp::new(palette.gold, 0.0, 4.0).lifted(0.7),
    ));
}

/// A rich chest stands in a shaft of gold, and a locked one behind bars.
pub fn seal(figure: &mut ChildSpawnerCommands, actor: &Actor, props: &Props, palette: &Palette) {
    figure.spawn((Object::Seal, Transform::default(), Visibility::default())).with_children(|seal| {
        seal.spawn(paint::unlit(Finish::Light, &props.shaft, palette.gold, 0.7));
        for side in (0..4).filter(|_| actor.shielded) {
            let turn = Quat::from_rotation_y(side as f32 * FRAC_PI_2);
            seal.spawn((
                paint::lit(&props.bars, palette.gold),
                Transform::from_translation(turn * Vec3::Z * 0.46)
                    .with_rotation(turn)
                    .with_scale(Vec3::new(0.9, 0.6, 0.8)),
            ));
        }
    });
}

fn animate(
    mut objects: Query<(&Object, &ChildOf, &mut Transform, Option<&mut Lamp>)>,
    figures: Query<&Figure>,
    stage: Res<Stage>,
    time: Res<Time>,
    mut effects: Effects,
) {
    for (object, parent, mut transform, lamp) in &mut objects {
        let Ok(figure) = figures.get(parent.parent()) else { continue };
        let (actor, share) = (&figure.part.actor, f32::from(figure.part.actor.variant) / 100.0);
        match *object {
            Object::Missile(size) => {
                let arc =
                    if actor.shielded { stage.progress(actor) * (1.0 - stage.progress(actor)) * 9.0 } else { 0.0 };
                if actor.variant == FIREBALL && time.delta_secs() > 0.0 {
                    effects.ember(super::above(actor.position, 0.5 + arc), effects.palette.ember);
                }
                *transform = Transform::from_xyz(0.0, 0.5 + arc, 0.0)
                    .with_rotation(figure.turn * Quat::from_rotation_x(-FRAC_PI_2))
                    .with_scale(size);
            }
            Object::Kindling => *transform = on_floor(if share < 1.0 { actor.radius * share } else { 0.0 } + 0.001),
            Object::Flame => {
                let lick = 1.0 + (time.elapsed_secs_wrapped() * 11.0).sin() * 0.08;
                *transform = Transform::from_xyz(0.0, 0.45, 0.0)
                    .with_scale(Vec3::new(1.0, lick, 1.0) * (0.12 + share * share * 0.55));
                if let Some(mut lamp) = lamp {
                    lamp.power = 0.8 + share * 4.0;
                }
            }
            Object::Seal => transform.scale = Vec3::splat(if figure.part.opened { 0.001 } else { 1.0 }),
        }
    }
}
