//! Draws the merchant and his stall, wherever the hero can trade.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::{
    assets::Palette,
    scene::{
        above,
        effects::Effects,
        heading,
        render::{
            figure::{FigureStyle, figure},
            light::Lamp,
            procedural::{DrawModel, ModelColours, SIDES, figure_mesh},
            shape_builder::{ShapeBuilder, dim},
        },
        set_visible,
        state::SceneState,
    },
    state::Step,
};

const ARRIVAL_SECONDS: f32 = 0.45;
/// He hops for joy while the hero is this near.
const GREETING_DISTANCE: f32 = 2.2;

/// The stall. The merchant is its child.
#[derive(Component, Default)]
pub struct Stall {
    /// How far it has risen out of the floor, from 0 to 1.
    risen: f32,
}

#[derive(Component)]
struct Merchant;

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let palette = world.resource::<Palette>();
    let colours = ModelColours::new(palette.colour("game", "merchant"), palette.gold, palette);
    let lamp = Lamp::new(palette.gold, 2.2, 3.0).lifted(1.2);
    let [stall, merchant] = [stall as DrawModel, merchant].map(|draw| world.add_asset(figure_mesh(&colours, draw)));
    let bright = FigureStyle::Enemy.tag(Color::BLACK, 0.0);
    let merchant = world.spawn((Merchant, figure(&merchant))).insert(bright).id();
    world.spawn((Stall::default(), figure(&stall), lamp, Visibility::Hidden)).add_child(merchant);
    app.add_systems(Update, animate.in_set(Step::Animate));
}

fn animate(
    stall: Single<(&mut Stall, &mut Transform, &mut Visibility)>,
    mut merchant: Single<&mut Transform, (With<Merchant>, Without<Stall>)>,
    (scene, time): (Res<SceneState>, Res<Time>),
    mut effects: Effects,
) {
    let (mut stall, mut transform, mut visibility) = stall.into_inner();
    // A fallen hero cannot trade, but the room stays as it was.
    let is_open = scene.status.trading || scene.status.is_fallen() && stall.risen > 0.0;
    let place = scene.merchant.filter(|_| is_open);
    set_visible(&mut visibility, place.is_some());
    let Some(at) = place else { return stall.risen = 0.0 };
    if stall.risen == 0.0 && scene.age > ARRIVAL_SECONDS && time.delta_secs() > 0.0 {
        effects.burst(above(at, 0.5), effects.palette.gold, 14, 2.5);
    }
    stall.risen =
        if scene.age < ARRIVAL_SECONDS { 1.0 } else { (stall.risen + time.delta_secs() / ARRIVAL_SECONDS).min(1.0) };
    let size = EaseFunction::BackOut.sample_clamped(stall.risen).max(0.001);
    transform.set_if_neq(Transform::from_translation(above(at, 0.0)).with_scale(Vec3::splat(size)));

    let to_hero = scene.hero().position - at;
    let seconds = time.elapsed_secs_wrapped();
    let hop = if to_hero.length() < GREETING_DISTANCE { (seconds * 6.0).sin().abs() * 0.07 } else { 0.0 };
    // He turns towards the hero, but never so far that his face is hidden.
    let facing = heading(to_hero.normalize_or_zero() + Vec2::Y * 1.7);
    let sway = Quat::from_rotation_z((seconds * 1.8).sin() * 0.05);
    merchant.set_if_neq(Transform::from_xyz(0.0, hop, 0.05).with_rotation(facing * sway));
}

/// A round old man with a white beard, a tall hat and a lantern. He faces −z.
fn merchant(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.0, 0.02), (0.26, 0.04), (0.3, 0.26), (0.17, 0.54)], colours.skin);
    solid.lathe(8, &[(0.3, 0.2), (0.305, 0.27)], colours.gold);
    solid.at(Transform::from_xyz(0.0, 0.68, -0.02).with_rotation(Quat::from_rotation_x(0.45)), |head| {
        head.ball([0.0; 3], [0.21, 0.19, 0.2], colours.face);
        head.ball([0.0, -0.02, -0.21], [0.055; 3], colours.face.mix(&colours.gold, 0.3));
        head.rod(&[[0.0, -0.13, -0.11, 0.15], [0.0, -0.42, -0.12, 0.0]], Color::WHITE);
        for side in SIDES {
            head.gem([side * 0.085, 0.05, -0.175], 0.03, colours.black);
            head.rod(&[[side * 0.03, -0.06, -0.2, 0.035], [side * 0.19, -0.03, -0.17, 0.0]], Color::WHITE);
        }
        head.lathe(8, &[(0.23, 0.11), (0.23, 0.17), (0.19, 0.18)], colours.gold);
        head.rod(&[[0.0, 0.17, 0.0, 0.19], [0.03, 0.38, 0.02, 0.1], [0.2, 0.46, 0.04, 0.02]], colours.skin);
        head.gem([0.23, 0.44, 0.04], 0.05, colours.gold);
    });
    for (side, height) in [(-1.0, 0.62), (1.0, 0.4)] {
        solid.rod(&[[side * 0.2, 0.44, 0.0, 0.07], [side * 0.37, height, -0.1, 0.06]], colours.skin);
        solid.gem([side * 0.39, height + 0.04, -0.12], 0.06, colours.face);
    }
    glowing.ball([0.43, 0.3, -0.16], [0.075, 0.1, 0.075], colours.aura);
}

/// A striped awning over shelves of wares, behind the merchant. It faces +z.
fn stall(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let wood = dim(colours.wood, 2.0);
    solid.block(Vec3::new(0.0, 0.0, -0.42), Vec3::new(1.2, 0.42, 0.3), 0.02, wood);
    for stripe in 0..6 {
        let left = stripe as f32 * 0.22 - 0.66;
        let right = left + 0.22;
        let cloth = if stripe % 2 == 0 { colours.skin } else { colours.bone };
        let point = |x, y, z| Vec3::new(x, y, z);
        solid.face(
            &[point(left, 1.3, -0.3), point(right, 1.3, -0.3), point(right, 1.45, -0.7), point(left, 1.45, -0.7)],
            cloth,
        );
        solid.face(&[point(left, 1.3, -0.3), point(left + 0.11, 1.15, -0.28), point(right, 1.3, -0.3)], cloth);
    }
    for side in SIDES {
        solid.rod(&[[side * 0.58, 0.0, -0.5, 0.03], [side * 0.58, 1.35, -0.5, 0.03]], wood);
        glowing.at(Transform::from_xyz(side * 0.42, 0.42, -0.36), |bottle| {
            let potion = colours.aura.rotate_hue(side * 45.0 + 110.0);
            bottle.lathe(6, &[(0.05, 0.0), (0.09, 0.08), (0.03, 0.17), (0.035, 0.24), (0.0, 0.24)], potion);
        });
    }
    solid.ball([-0.55, 0.14, 0.05], [0.17, 0.17, 0.16], colours.bone.mix(&wood, 0.5));
    solid.gem([-0.55, 0.33, 0.05], 0.06, wood);
    solid.at(Transform::from_xyz(0.56, 0.0, 0.08).with_rotation(Quat::from_rotation_y(PI / 6.0)), |coins| {
        coins.lathe(6, &[(0.16, 0.0), (0.09, 0.1), (0.0, 0.17)], colours.gold);
    });
}
