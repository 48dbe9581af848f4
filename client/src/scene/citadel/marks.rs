//! Draws the actors that only the Citadel has: the party, glyphs, curses, visitors, remains and the seal.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::saga::{self, Class, Mark};

use super::party::NeedsClassModel;
use crate::{
    assets::Palette,
    scene::{
        actors::{ActorView, models::anatomy::robed, on_floor},
        render::{
            danger::DangerMeshes,
            light::Lamp,
            material,
            procedural::{DrawModel, ModelColours, ProceduralModel, SIDES},
            shape_builder::{ShapeBuilder, dim},
            shared_meshes::SharedMeshes,
        },
    },
    state::Step,
};

const GLYPH_RADIUS: f32 = 0.55;

/// The marks that have a model, each with its scale.
const BODIES: [(Mark, DrawModel, f32); 5] = [
    (Mark::Egg, egg, 1.0),
    (Mark::TimeMage, time_mage, 0.38),
    (Mark::Pedlar, pedlar, 0.34),
    (Mark::Bones, bones, 1.0),
    (Mark::Curse, curse, 1.0),
];

#[derive(Resource)]
struct MarkModels {
    bodies: HashMap<Mark, (ProceduralModel, f32)>,
}

#[derive(Component)]
#[require(Transform, Visibility)]
pub enum MarkAnimation {
    /// Turns at this many radians a second.
    Spin(f32),
    Rock,
    /// A trap. It is faint until the party has seen it.
    Glyph,
}

pub fn plugin(app: &mut App) {
    let marks = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let draw = |(mark, draw, scale): (Mark, DrawModel, f32)| {
            (
                mark,
                (
                    ProceduralModel::new(
                        &mut meshes,
                        &ModelColours::new(dim(tint(mark, palette), 0.6), tint(mark, palette), palette),
                        draw,
                    ),
                    scale,
                ),
            )
        };
        let bodies = BODIES.map(draw).into();
        MarkModels { bodies }
    });
    app.insert_resource(marks).add_systems(Update, (draw_new_marks.in_set(Step::React), animate.in_set(Step::Animate)));
}

fn tint(mark: Mark, palette: &Palette) -> Color {
    match mark {
        Mark::Egg => palette.ember,
        Mark::TimeMage => palette.teal,
        Mark::Pedlar => palette.gold,
        _ => palette.arcane,
    }
}

fn draw_new_marks(
    views: Query<(Entity, &ActorView), Added<ActorView>>,
    (marks, shared, danger, palette): (Res<MarkModels>, Res<SharedMeshes>, Res<DangerMeshes>, Res<Palette>),
    mut commands: Commands,
) {
    for (entity, ActorView { shown, .. }) in &views {
        let mut view = commands.entity(entity);
        let mark = match saga::Figure::of(shown.actor.kind) {
            Some(saga::Figure::Mark(mark)) => mark,
            Some(saga::Figure::Member(Class::Traitor)) => {
                view.with_child((material::effect(&shared.dots, palette.gold, 0.9), on_floor(0.62)));
                continue;
            }
            Some(saga::Figure::Member(class)) => {
                view.insert(NeedsClassModel(class));
                continue;
            }
            _ => continue,
        };
        let colour = tint(mark, &palette);
        let swirl = |radius, speed| {
            (MarkAnimation::Spin(speed), material::effect(&shared.swirl, colour, 0.7), on_floor(radius))
        };
        view.with_children(|view| {
            if let Some((model, scale)) = marks.bodies.get(&mark) {
                let (animation, turn) = match mark {
                    Mark::Curse => (MarkAnimation::Spin(3.0), 0.0),
                    Mark::Egg => (MarkAnimation::Rock, 0.0),
                    Mark::Bones => (MarkAnimation::Spin(0.0), (shown.actor.position.x * 7.0).sin() + TAU / 2.0),
                    _ => (MarkAnimation::Spin(0.0), TAU / 2.0),
                };
                let place = Transform::from_rotation(Quat::from_rotation_y(turn)).with_scale(Vec3::splat(*scale));
                view.spawn((animation, place)).with_children(|body| model.spawn(body));
            }
            match mark {
                Mark::Glyph => {
                    _ = view.spawn((
                        MarkAnimation::Glyph,
                        material::warning(danger.circle(GLYPH_RADIUS), 0.0),
                        on_floor(GLYPH_RADIUS),
                    ))
                }
                Mark::Curse => _ = view.spawn((material::effect(&shared.halo, colour, 0.6), on_floor(0.9))),
                Mark::Seal => {
                    view.spawn((swirl(1.0, 0.5), Lamp::new(colour, 3.0, 3.0).lifted(0.8)));
                    view.spawn((material::light(&shared.shaft, colour, 0.8), Transform::from_scale(Vec3::splat(1.1))));
                }
                Mark::TimeMage => _ = view.spawn((swirl(1.1, -3.0), Lamp::new(colour, 4.0, 3.5).lifted(1.6))),
                Mark::Egg | Mark::Pedlar => _ = view.spawn(Lamp::new(colour, 3.0, 3.0).lifted(1.3)),
                _ => {}
            }
        });
    }
}

fn animate(
    mut parts: Query<(&MarkAnimation, &ChildOf, &mut Transform, Option<&mut MeshTag>)>,
    views: Query<&ActorView>,
    time: Res<Time>,
) {
    let seconds = time.elapsed_secs_wrapped();
    for (animation, parent, mut transform, tag) in &mut parts {
        match (animation, tag) {
            (MarkAnimation::Spin(speed), _) if *speed != 0.0 => transform.rotate_y(speed * time.delta_secs()),
            (MarkAnimation::Rock, _) => {
                transform.rotation = Quat::from_rotation_z((seconds * 13.0).sin() * (seconds * 2.0).sin() * 0.2)
            }
            (MarkAnimation::Glyph, Some(mut tag)) => {
                let seen = views.get(parent.parent()).is_ok_and(|view| view.shown.actor.variant == 1);
                tag.set_if_neq(material::tag(Color::WHITE, if seen { 1.0 } else { 0.45 }));
                transform.rotation = Quat::from_rotation_y(seconds * 0.6);
            }
            _ => {}
        }
    }
}

fn egg(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.15, 0.0), (0.34, 0.2), (0.34, 0.42), (0.2, 0.7), (0.0, 0.8)], colours.bone);
    solid.radial(7, |nest| nest.rod(&[[-0.3, 0.05, 0.36, 0.05], [0.3, 0.12, 0.34, 0.03]], colours.wood));
    glowing.radial(3, |shell| {
        shell.rod(
            &[[0.0, 0.72, 0.17, 0.01], [0.08, 0.55, 0.27, 0.025], [-0.06, 0.4, 0.33, 0.025], [0.04, 0.22, 0.33, 0.0]],
            colours.aura,
        );
    });
}

fn time_mage(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    robed(solid, glowing, 1.0, colours);
    solid.rod(&[[0.0, 2.35, -0.6, 0.3], [0.0, 1.4, -0.95, 0.0]], colours.bone);
    solid.rod(&[[1.15, 0.0, -0.8, 0.07], [1.15, 3.0, -0.8, 0.07]], colours.gold);
    glowing.at(Transform::from_xyz(1.15, 3.0, -0.8), |glass| {
        glass.lathe(6, &[(0.0, 0.0), (0.35, 0.0), (0.05, 0.45), (0.35, 0.9), (0.0, 0.9)], colours.aura);
    });
}

fn pedlar(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    robed(solid, glowing, 1.0, &ModelColours { skin: dim(colours.wood, 2.0), dark: colours.wood, ..*colours });
    solid.block(Vec3::new(0.0, 1.2, 1.0), Vec3::new(1.8, 2.2, 1.0), 0.2, colours.skin);
    solid.block(Vec3::new(0.0, 1.2, -1.1), Vec3::new(1.8, 0.15, 0.8), 0.0, colours.wood);
    for x in [-0.55, 0.0, 0.55] {
        glowing.ball([x, 1.6, -1.15], [0.2, 0.28, 0.2], colours.aura.rotate_hue(x * 150.0 - 40.0));
    }
}

fn bones(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.skull([0.0, 0.1, -0.05], 0.11, dim(colours.bone, 0.7));
    for side in SIDES {
        solid.rod(&[[side * 0.22, 0.03, -0.05, 0.03], [side * -0.16, 0.04, 0.25, 0.025]], dim(colours.bone, 0.6));
    }
}

fn curse(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.radial(3, |shape| {
        shape.skull([0.0, 1.35, -0.4], 0.09, colours.aura.mix(&Color::WHITE, 0.3));
        shape.rod(&[[-0.06, 1.33, -0.4, 0.05], [-0.3, 1.15, -0.3, 0.03], [-0.42, 0.9, 0.0, 0.0]], colours.skin);
    });
}
