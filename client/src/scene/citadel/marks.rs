//! What only the Citadel puts on the stage: the party, glyphs, curses, visitors, remains and the seal.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::saga::{self, Class, Mark};

use super::{monsters::robed, party::Undressed};
use crate::{
    app::Step,
    palette::Palette,
    scene::{
        carving::{Carve, Carving, Hues, SIDES},
        figure::{Figure, on_floor},
        light::Lamp,
        paint,
        props::Props,
        shape::{Shape, around, dim},
    },
};

/// The marks that have a body, and each one's scale.
const BODIES: [(Mark, Carve, f32); 5] = [
    (Mark::Egg, egg, 1.0),
    (Mark::TimeMage, time_mage, 0.38),
    (Mark::Pedlar, pedlar, 0.34),
    (Mark::Bones, bones, 1.0),
    (Mark::Curse, curse, 1.0),
];

#[derive(Resource)]
pub struct Marks {
    bodies: HashMap<Mark, (Carving, f32)>,
    /// A flat ring of signs round a star, of radius 1.
    pub rune: Handle<Mesh>,
}

#[derive(Component)]
#[require(Transform, Visibility)]
pub enum Stir {
    /// Turns at this many radians a second.
    Spin(f32),
    Rock,
    /// Smoulders until the party sees it, and then burns.
    Glyph,
}

pub fn plugin(app: &mut App) {
    let marks = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let carve = |(mark, carve, scale): (Mark, Carve, f32)| {
            (
                mark,
                (
                    Carving::new(
                        &mut meshes,
                        &Hues::new(dim(tint(mark, palette), 0.6), tint(mark, palette), palette),
                        carve,
                    ),
                    scale,
                ),
            )
        };
        let bodies = BODIES.map(carve).into();
        Marks { bodies, rune: meshes.add(Shape::mesh(rune)) }
    });
    app.insert_resource(marks).add_systems(Update, (furnish.in_set(Step::React), stir.in_set(Step::Animate)));
}

fn tint(mark: Mark, palette: &Palette) -> Color {
    match mark {
        Mark::Egg => palette.ember,
        Mark::TimeMage => palette.teal,
        Mark::Pedlar => palette.gold,
        _ => palette.arcane,
    }
}

fn furnish(
    figures: Query<(Entity, &Figure), Added<Figure>>,
    (marks, props, palette): (Res<Marks>, Res<Props>, Res<Palette>),
    mut commands: Commands,
) {
    for (entity, Figure { part, .. }) in &figures {
        let mut figure = commands.entity(entity);
        let mark = match saga::Figure::of(part.actor.kind) {
            Some(saga::Figure::Mark(mark)) => mark,
            Some(saga::Figure::Member(Class::Traitor)) => {
                figure.with_child((paint::light(&props.fill, palette.gold, 0.9), on_floor(0.62)));
                continue;
            }
            Some(saga::Figure::Member(class)) => {
                figure.insert(Undressed(class));
                continue;
            }
            _ => continue,
        };
        let colour = tint(mark, &palette);
        let rune = |radius, speed| (Stir::Spin(speed), paint::light(&marks.rune, colour, 0.9), on_floor(radius));
        figure.with_children(|figure| {
            if let Some((carving, scale)) = marks.bodies.get(&mark) {
                let (stir, turn) = match mark {
                    Mark::Curse => (Stir::Spin(3.0), 0.0),
                    Mark::Egg => (Stir::Rock, 0.0),
                    Mark::Bones => (Stir::Spin(0.0), (part.actor.position.x * 7.0).sin() + TAU / 2.0),
                    _ => (Stir::Spin(0.0), TAU / 2.0),
                };
                let place = Transform::from_rotation(Quat::from_rotation_y(turn)).with_scale(Vec3::splat(*scale));
                figure.spawn((stir, place)).with_children(|body| carving.spawn(body));
            }
            match mark {
                Mark::Glyph => _ = figure.spawn((Stir::Glyph, paint::light(&marks.rune, colour, 0.0), on_floor(0.55))),
                Mark::Curse => _ = figure.spawn((paint::light(&props.halo, colour, 0.8), on_floor(0.9))),
                Mark::Seal => {
                    figure.spawn((rune(1.15, 0.5), Lamp::new(colour, 3.0, 3.0).lifted(0.8)));
                    figure.spawn((paint::light(&props.shaft, colour, 0.8), Transform::from_scale(Vec3::splat(1.1))));
                }
                Mark::TimeMage => _ = figure.spawn((rune(1.3, -3.0), Lamp::new(colour, 4.0, 3.5).lifted(1.6))),
                Mark::Egg | Mark::Pedlar => _ = figure.spawn(Lamp::new(colour, 3.0, 3.0).lifted(1.3)),
                _ => {}
            }
        });
    }
}

fn stir(
    mut parts: Query<(&Stir, &ChildOf, &mut Transform, Option<&mut MeshTag>)>,
    figures: Query<&Figure>,
    palette: Res<Palette>,
    time: Res<Time>,
) {
    let seconds = time.elapsed_secs_wrapped();
    for (stir, parent, mut transform, tag) in &mut parts {
        match (stir, tag) {
            (Stir::Spin(speed), _) if *speed != 0.0 => transform.rotate_y(speed * time.delta_secs()),
            (Stir::Rock, _) => {
                transform.rotation = Quat::from_rotation_z((seconds * 13.0).sin() * (seconds * 2.0).sin() * 0.2)
            }
            (Stir::Glyph, Some(mut tag)) => {
                let seen = figures.get(parent.parent()).is_ok_and(|figure| figure.part.actor.variant == 1);
                let (colour, strength) = if seen { (palette.blood, 0.95) } else { (palette.arcane, 0.7) };
                *tag = paint::tag(colour, strength + (seconds * 4.0).sin() * 0.08);
                transform.rotation = Quat::from_rotation_y(seconds * 0.6);
            }
            _ => {}
        }
    }
}

fn rune(shape: &mut Shape) {
    shape.arc(0.0..TAU, &[(0.0, 0.4), (0.9, 0.3), (0.92, 1.0), (0.98, 1.0), (1.15, 0.0)]);
    shape.radial(5, |shape| {
        let (from, to) = (around(0.0), around(TAU * 0.4));
        shape.face(&[from * 0.92, to * 0.92, to * 0.76, from * 0.76], Color::WHITE);
    });
}

fn egg(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.lathe(8, &[(0.15, 0.0), (0.34, 0.2), (0.34, 0.42), (0.2, 0.7), (0.0, 0.8)], hues.bone);
    solid.radial(7, |nest| nest.rod(&[[-0.3, 0.05, 0.36, 0.05], [0.3, 0.12, 0.34, 0.03]], hues.wood));
    shining.radial(3, |shell| {
        shell.rod(
            &[[0.0, 0.72, 0.17, 0.01], [0.08, 0.55, 0.27, 0.025], [-0.06, 0.4, 0.33, 0.025], [0.04, 0.22, 0.33, 0.0]],
            hues.aura,
        );
    });
}

fn time_mage(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    robed(solid, shining, 1.0, hues);
    solid.rod(&[[0.0, 2.35, -0.6, 0.3], [0.0, 1.4, -0.95, 0.0]], hues.bone);
    solid.rod(&[[1.15, 0.0, -0.8, 0.07], [1.15, 3.0, -0.8, 0.07]], hues.gold);
    shining.at(Transform::from_xyz(1.15, 3.0, -0.8), |glass| {
        glass.lathe(6, &[(0.0, 0.0), (0.35, 0.0), (0.05, 0.45), (0.35, 0.9), (0.0, 0.9)], hues.aura);
    });
}

fn pedlar(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    robed(solid, shining, 1.0, &Hues { skin: dim(hues.wood, 2.0), dark: hues.wood, ..*hues });
    solid.block(Vec3::new(0.0, 1.2, 1.0), Vec3::new(1.8, 2.2, 1.0), 0.2, hues.skin);
    solid.block(Vec3::new(0.0, 1.2, -1.1), Vec3::new(1.8, 0.15, 0.8), 0.0, hues.wood);
    for x in [-0.55, 0.0, 0.55] {
        shining.ball([x, 1.6, -1.15], [0.2, 0.28, 0.2], hues.aura.rotate_hue(x * 150.0 - 40.0));
    }
}

fn bones(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.skull([0.0, 0.1, -0.05], 0.11, dim(hues.bone, 0.7));
    for side in SIDES {
        solid.rod(&[[side * 0.22, 0.03, -0.05, 0.03], [side * -0.16, 0.04, 0.25, 0.025]], dim(hues.bone, 0.6));
    }
}

fn curse(_: &mut Shape, shining: &mut Shape, hues: &Hues) {
    shining.radial(3, |shape| {
        shape.skull([0.0, 1.35, -0.4], 0.09, hues.aura.mix(&Color::WHITE, 0.3));
        shape.rod(&[[-0.06, 1.33, -0.4, 0.05], [-0.3, 1.15, -0.3, 0.03], [-0.42, 0.9, 0.0, 0.0]], hues.skin);
    });
}
