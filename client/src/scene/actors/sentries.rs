//! Draws a hero's summon: a skull on a post, which turns to its target and sinks as its time runs out.

use bevy::prelude::*;
use hollow_shared::{combat::Actor, content::StatusEffect};

use super::{ActorAssets, ActorView, models::anatomy::spider_legs, on_floor};
use crate::{
    assets::Palette,
    scene::{
        render::{
            figure::figure,
            material,
            procedural::{ModelColours, figure_mesh},
            shape_builder::{ShapeBuilder, dim},
        },
        state::SceneState,
    },
    state::Step,
};

/// The model for each element.
#[derive(Resource)]
pub struct SentryModels(Vec<(Option<StatusEffect>, Handle<Mesh>)>);

#[derive(Component)]
struct Sentry;

pub fn plugin(app: &mut App) {
    let palette = app.world().resource::<Palette>().clone();
    let models = [None].into_iter().chain(StatusEffect::ALL.map(Some)).map(|element| {
        let colours = ModelColours::new(palette.frost, palette.element(element), &palette);
        let draw = if element == Some(StatusEffect::Web) { spider } else { totem };
        (element, app.world_mut().add_asset(figure_mesh(&colours, draw)))
    });
    let models = SentryModels(models.collect());
    app.insert_resource(models).add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(view: &mut ChildSpawnerCommands, sentry: &Actor, assets: &ActorAssets) {
    for (_, mesh) in assets.sentries.0.iter().filter(|model| model.0 == sentry.statuses.iter().next()) {
        view.spawn((Sentry, figure(mesh), Transform::from_scale(Vec3::splat(0.001))));
    }
    view.spawn((material::effect(&assets.shared.ring, assets.palette.frost, 0.8), on_floor(0.36)));
}

fn animate(
    mut sentries: Query<(&ChildOf, &mut Transform), With<Sentry>>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    for (parent, mut transform) in &mut sentries {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let progress = scene.progress(&view.shown.actor);
        let size = (progress.min(1.0 - progress) * 25.0).clamp(0.001, 1.0);
        transform.set_if_neq(Transform::from_rotation(view.turn).with_scale(Vec3::splat(size)));
    }
}

fn totem(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(5, &[(0.16, 0.0), (0.05, 0.12), (0.05, 0.5)], dim(colours.wood, 2.5));
    solid.skull([0.0, 0.62, 0.0], 0.17, colours.bone);
    glowing.rod(&[[0.0, 0.78, 0.0, 0.1], [0.0, 1.05, 0.04, 0.0]], colours.aura);
}

fn spider(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.at(Transform::from_scale(Vec3::splat(0.2)), |body| {
        body.ball([0.0, 1.0, 0.3], [0.8, 0.7, 1.0], colours.skin);
        spider_legs(body, &[-1.0, 0.1, 1.2], Vec2::new(1.9, 1.6), 0.15, colours.skin);
    });
    glowing.gem([0.0, 0.38, 0.05], 0.09, colours.aura);
}
