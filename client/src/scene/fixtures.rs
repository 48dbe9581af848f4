//! The parts of a room that move: flames, the bars and light of its exits, and the hero's lost shards.

use std::f32::consts::PI;

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::world::Direction;

use super::{
    Dice, Stage, above,
    camera::PITCH,
    effects::Effects,
    heading,
    light::Lamp,
    masonry::wall_height,
    ornament::{BRAZIER_HEIGHT, TORCH_HEIGHT},
    paint,
    props::{Props, upright},
    room::Left,
    shape::dim,
};
use crate::{app::Step, palette::Palette, settings::Settings, sound::Sound};

const GATE_SECONDS: f32 = 0.35;
const EMBERS_A_SECOND: f32 = 2.5;

#[derive(Component)]
struct Flame {
    size: f32,
    is_brazier: bool,
}

/// Something that shows whether the exits are open.
#[derive(Component)]
enum Gate {
    /// Moves from its first place to its second as they open.
    Bars(Transform, Transform),
    /// Turns from a dull red to teal, at this strength.
    Light(f32),
    /// Bobs over a stair, at this height.
    Arrow(f32),
}

#[derive(Component)]
struct Pile;

/// Points out a brazier that the hero could light.
#[derive(Component)]
pub struct Beckon;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (burn, work_gates, place_pile, beckon).in_set(Step::Animate));
}

/// Spawns a room's fixtures.
pub fn fit(room: &mut ChildSpawnerCommands, stage: &Stage, props: &Props, palette: &Palette) {
    let (tiles, fire, iron) = (&stage.room.tiles, stage.colour(palette, "torch"), stage.colour(palette, "bone"));
    let facing = |size: f32, height: f32| {
        Transform::from_xyz(0.0, height, 0.0).with_rotation(upright(PITCH)).with_scale(Vec3::splat(size))
    };
    let torches = stage.room.torches.iter().map(|&torch| (above(tiles.centre(torch), TORCH_HEIGHT), 0.36, false));
    for (at, size, is_brazier) in torches.chain(stage.room.brazier().map(|at| (above(at, BRAZIER_HEIGHT), 0.72, true)))
    {
        let lamp = Lamp::new(fire, 4.0 + size * 2.5, 3.9 + size).lifted(0.55).flickering();
        room.spawn((Flame { size, is_brazier }, lamp, Transform::from_translation(at), Visibility::default()))
            .with_children(|flame| {
                flame.spawn(paint::glow(&props.flame, fire));
                flame.spawn((
                    paint::glow(&props.flame, fire.mix(&Color::srgb(1.0, 1.0, 0.7), 0.7)),
                    Transform::from_xyz(0.0, 0.16, 0.2).with_scale(Vec3::splat(0.58)),
                ));
                flame.spawn((paint::light(&props.halo, fire, 0.62), facing(1.9, 0.6)));
            });
    }

    if let Some(at) = stage.room.brazier() {
        room.spawn((Beckon, Transform::from_translation(above(at, 0.0)), Visibility::Hidden)).with_children(|beckon| {
            let arrow = facing(0.24, 1.25) * Transform::from_rotation(Quat::from_rotation_y(PI));
            beckon.spawn((paint::glow(&props.arrow, palette.gold), arrow));
            beckon.spawn((paint::light(&props.halo, palette.gold, 0.6), facing(0.9, BRAZIER_HEIGHT + 0.15)));
        });
    }

    for (way, spot) in Direction::ALL.into_iter().filter_map(|way| Some((way, stage.room.aperture(way)?))) {
        let place = Transform::from_translation(above(tiles.centre(spot), 0.0));
        let (place, light, strength, shut, open) = if way.is_vertical() {
            let (height, turn) = if way == Direction::Up { (1.35, 0.0) } else { (0.95, PI) };
            let arrow = place * facing(0.2, height) * Transform::from_rotation(Quat::from_rotation_y(turn));
            room.spawn((Gate::Arrow(height), paint::glow(&props.arrow, palette.teal), arrow));
            let shut = match way {
                Direction::Up => place * Transform::from_xyz(0.0, 0.0, 0.48).with_scale(Vec3::new(0.95, 0.55, 1.0)),
                _ => place * Transform::from_xyz(0.0, 0.06, 0.5).with_rotation(Quat::from_rotation_x(-PI / 2.0)),
            };
            (
                place,
                &props.shaft,
                if way == Direction::Up { 0.5 } else { 0.36 },
                shut,
                shut.with_scale(shut.scale.with_y(0.01)),
            )
        } else {
            let place = place.with_rotation(heading(way.heading()));
            let shut = place
                * Transform::from_xyz(0.0, 0.0, 0.3).with_scale(Vec3::new(1.0, wall_height(way).max(0.45) + 0.2, 1.0));
            (place, &props.doorlight, 0.85, shut, shut.with_translation(shut.translation.with_y(0.04 - shut.scale.y)))
        };
        room.spawn((Gate::Bars(shut, open), paint::lit(&props.bars, dim(iron, 0.5)), open));
        room.spawn((
            Gate::Light(strength),
            paint::light(light, palette.teal, strength),
            Lamp::new(palette.teal, 0.0, 2.6).lifted(0.8),
            place,
        ));
    }

    room.spawn((Pile, Transform::default(), Visibility::Hidden, Lamp::new(palette.frost, 1.2, 2.0).lifted(0.6)))
        .with_children(|pile| {
            pile.spawn((paint::light(&props.halo, palette.frost, 0.6), facing(0.7, 0.3)));
            for (x, z, size) in [(0.0, 0.0, 0.24), (0.17, 0.06, 0.14), (-0.15, 0.1, 0.12)] {
                pile.spawn((
                    paint::glow(&props.spark, palette.frost),
                    Transform::from_xyz(x, size, z).with_scale(Vec3::new(0.6, 1.0, 0.6) * size),
                ));
            }
        });
}

fn burn(
    mut flames: Query<(&Flame, &mut Transform, &mut Visibility, &GlobalTransform, &ChildOf)>,
    left: Query<(), With<Left>>,
    stage: Res<Stage>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut effects: Effects,
    mut dice: Local<Dice>,
) {
    for (flame, mut transform, mut visibility, place, _) in
        flames.iter_mut().filter(|flame| !left.contains(flame.4.parent()))
    {
        let burning = !flame.is_brazier || stage.is_lit();
        visibility.set_if_neq(if burning { Visibility::Inherited } else { Visibility::Hidden });
        let phase = time.elapsed_secs_wrapped() + transform.translation.x * 1.7 + transform.translation.z;
        let lick = ((phase * 11.0).sin() * 0.1 + (phase * 17.3).sin() * 0.06) * if settings.calm { 0.3 } else { 1.0 };
        transform.scale = Vec3::new(1.0 - lick * 0.5, 1.0 + lick, 1.0 - lick * 0.5) * flame.size;
        transform.rotation = Quat::from_rotation_z((phase * 6.1).sin() * 0.07);
        if burning && stage.age > 0.0 && dice.chance(time.delta_secs() * EMBERS_A_SECOND * flame.size / 0.36) {
            let fire = stage.colour(&effects.palette, "torch");
            effects.ember(place.translation() + Vec3::Y * flame.size * 0.7, fire);
        }
    }
}

fn work_gates(
    mut gates: Query<(&Gate, &mut Transform, &mut MeshTag, &mut Visibility, Option<&mut Lamp>, &ChildOf)>,
    left: Query<(), With<Left>>,
    stage: Res<Stage>,
    time: Res<Time>,
    palette: Res<Palette>,
    mut sounds: MessageWriter<Sound>,
    (mut shut, mut was_held): (Local<f32>, Local<bool>),
) {
    let held = stage.status.held;
    if std::mem::replace(&mut *was_held, held) != held && stage.storey.is_none() {
        sounds.write(Sound(if held { "door-shut" } else { "door-open" }));
    }
    *shut = (*shut + time.delta_secs() / GATE_SECONDS * if held { 1.0 } else { -1.0 }).clamp(0.0, 1.0);
    let (colour, wave) = (palette.teal.mix(&palette.blood, *shut), (time.elapsed_secs_wrapped() * 2.4).sin());
    for (gate, mut transform, mut tag, mut visibility, lamp, _) in
        gates.iter_mut().filter(|gate| !left.contains(gate.5.parent()))
    {
        match *gate {
            Gate::Bars(closed, open) => {
                transform.translation = open.translation.lerp(closed.translation, *shut);
                transform.scale = open.scale.lerp(closed.scale, *shut);
            }
            Gate::Light(strength) => {
                *tag = paint::tag(colour, (strength + wave * 0.05) * (1.0 - *shut));
                if let Some(mut lamp) = lamp {
                    (lamp.colour, lamp.power) = (colour, 1.1_f32.lerp(0.6, *shut));
                }
            }
            Gate::Arrow(height) => {
                transform.translation.y = height + wave * 0.06;
                visibility.set_if_neq(if held { Visibility::Hidden } else { Visibility::Inherited });
            }
        }
    }
}

fn beckon(mut signs: Query<(&mut Transform, &mut Visibility), With<Beckon>>, stage: Res<Stage>, time: Res<Time>) {
    let is_due = !stage.is_lit() && !stage.status.fighting && !stage.status.is_fallen();
    for (mut transform, mut visibility) in &mut signs {
        visibility.set_if_neq(if is_due { Visibility::Inherited } else { Visibility::Hidden });
        transform.translation.y = (time.elapsed_secs_wrapped() * 2.4).sin() * 0.06;
    }
}

fn place_pile(mut piles: Query<(&mut Transform, &mut Visibility), With<Pile>>, stage: Res<Stage>) {
    let pile = stage.status.pile.filter(|pile| pile.cell == stage.room.cell && !stage.status.is_fallen());
    for (mut transform, mut visibility) in &mut piles {
        visibility.set_if_neq(if pile.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        transform.translation = above(pile.unwrap_or_default().position, 0.0);
    }
}
