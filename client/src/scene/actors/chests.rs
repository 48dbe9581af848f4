//! Draws chests. One that the hero walks up to opens and sinks away. One that is won from afar flies to the hero.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use hollow_shared::combat::CueKind;

use super::{ActorAssets, ActorView};
use crate::{
    scene::{
        above,
        effects::Effects,
        render::{
            figure::figure,
            material,
            models::{Model, ModelInstance, Models},
        },
        set_visible,
        state::{SceneActor, SceneState},
    },
    session::CueReceived,
    state::{PlaySound, Step},
};

/// A chest that is opened from further away than this was won, not walked up to.
const REACH: f32 = 1.3;
/// The time between the starts of two flights, and between the first and the last.
const STAGGER_SECONDS: f32 = 0.08;
const MAX_DELAY_SECONDS: f32 = 0.38;
const FLIGHT_SECONDS: f32 = 0.45;
const OPEN_SECONDS: f32 = 0.75;
const SHRINK_SECONDS: f32 = 0.2;
/// How long an opened chest waits for its cue, which comes a little later than the news, or is lost.
const CUE_WAIT_SECONDS: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChestStage {
    Shut,
    /// It starts after that many seconds.
    Flying {
        delay: f32,
    },
    /// The entity is the model that plays the clip.
    Opening(Entity),
    Gone,
}

/// A shut chest, drawn as one still mesh.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Chest {
    pub stage: ChestStage,
    /// How long it has been at this stage. For a shut one, how long it has waited for its cue.
    seconds: f32,
    /// Its shadow, and a rich chest's light and bars.
    base: Entity,
}

impl Chest {
    fn begin(&mut self, stage: ChestStage) {
        self.stage = stage;
        self.seconds = 0.0;
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ((attach_meshes, follow_cues).in_set(Step::React), animate.in_set(Step::Animate)));
}

/// A rich chest stands in a shaft of gold, and a locked one behind bars.
pub fn spawn(view: &mut ChildSpawnerCommands, shown: &SceneActor, assets: &ActorAssets) {
    let ActorAssets { shared, palette, .. } = assets;
    let mut base = view.spawn(assets.shadow(0.5));
    // The shadow's scale would shrink its children, so they undo it.
    let unscaled = Transform::from_scale(Vec3::splat(2.0));
    if shown.actor.radius > 0.0 {
        base.with_child((material::light(&shared.shaft, palette.gold, 0.6), unscaled));
    }
    for side in (0..4).filter(|_| shown.actor.shielded) {
        let turn = Quat::from_rotation_y(side as f32 * FRAC_PI_2);
        let place = Transform::from_translation(turn * Vec3::Z * 0.46).with_rotation(turn);
        base.with_child((
            material::lit(&shared.bars, palette.gold),
            unscaled * place.with_scale(Vec3::new(0.9, 0.6, 0.8)),
        ));
    }
    let base = base.id();
    view.spawn(Chest { stage: if shown.opened { ChestStage::Gone } else { ChestStage::Shut }, seconds: 0.0, base });
}

fn attach_meshes(chests: Query<Entity, (With<Chest>, Without<Mesh3d>)>, models: Res<Models>, mut commands: Commands) {
    let Some(mesh) = models.still(Model::Chest) else { return };
    for chest in &chests {
        commands.entity(chest).insert(figure(mesh));
    }
}

fn follow_cues(
    mut cues: MessageReader<CueReceived>,
    mut chests: Query<(&mut Chest, &ChildOf)>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
    (mut effects, mut sounds): (Effects, MessageWriter<PlaySound>),
    mut commands: Commands,
) {
    let hero = scene.hero();
    let opened: Vec<_> = cues.read().filter(|cue| cue.kind == CueKind::Chest && cue.by == hero.id).collect();
    let stagger = STAGGER_SECONDS.min(MAX_DELAY_SECONDS / opened.len().max(1) as f32);
    for (index, cue) in opened.into_iter().enumerate() {
        let is_cued = |view: Entity| views.get(view).is_ok_and(|view| view.shown.actor.id == cue.actor);
        let Some((mut chest, view)) = chests.iter_mut().find(|chest| is_cued(chest.1.parent())) else { continue };
        if cue.position.distance(hero.position) > REACH {
            chest.begin(ChestStage::Flying { delay: index as f32 * stagger });
        } else {
            let model = commands.spawn((ModelInstance::new(Model::Chest, Some("open")), ChildOf(view.parent())));
            chest.begin(ChestStage::Opening(model.id()));
            burst(cue.position, &mut effects, &mut sounds);
        }
    }
}

fn burst(at: Vec2, effects: &mut Effects, sounds: &mut MessageWriter<PlaySound>) {
    effects.burst(above(at, 0.6), effects.palette.gold, 12, 3.0);
    sounds.write(PlaySound("chest"));
}

fn animate(
    mut chests: Query<(&mut Chest, &ChildOf, &mut Transform, &mut Visibility)>,
    mut others: Query<(&mut Transform, &mut Visibility, Option<&ModelInstance>), Without<Chest>>,
    views: Query<&ActorView>,
    (scene, time): (Res<SceneState>, Res<Time>),
    (mut effects, mut sounds): (Effects, MessageWriter<PlaySound>),
    mut commands: Commands,
) {
    for (mut chest, parent, mut transform, mut visibility) in &mut chests {
        let Ok(ActorView { shown, .. }) = views.get(parent.parent()) else { continue };
        let at = shown.actor.position;
        let bob = 0.05 + (time.elapsed_secs_wrapped() * 2.3 + at.x * 1.3 + at.y).sin() * 0.035;
        let turn = Quat::from_rotation_y((at.x * 2.1 + at.y * 3.7).sin() * 0.4);
        let resting = Transform::from_xyz(0.0, bob, 0.0).with_rotation(turn);
        chest.seconds =
            if shown.opened || chest.stage != ChestStage::Shut { chest.seconds + time.delta_secs() } else { 0.0 };
        let seconds = chest.seconds;
        let place = match chest.stage {
            ChestStage::Shut if seconds > CUE_WAIT_SECONDS + SHRINK_SECONDS => {
                chest.begin(ChestStage::Gone);
                None
            }
            ChestStage::Shut => Some(resting.with_scale(shrunk(seconds - CUE_WAIT_SECONDS))),
            ChestStage::Flying { delay } if seconds > delay + FLIGHT_SECONDS => {
                chest.begin(ChestStage::Gone);
                burst(scene.hero().position, &mut effects, &mut sounds);
                None
            }
            ChestStage::Flying { delay } => {
                let flight = flight(scene.hero().position - at, (seconds - delay).max(0.0) / FLIGHT_SECONDS);
                if seconds > delay && time.delta_secs() > 0.0 {
                    effects.burst(above(at, 0.2) + flight.translation, effects.palette.gold, 1, 0.4);
                }
                Some(flight * resting)
            }
            ChestStage::Opening(model) if seconds > OPEN_SECONDS + SHRINK_SECONDS => {
                commands.entity(model).try_despawn();
                chest.begin(ChestStage::Gone);
                None
            }
            // The still mesh stands in until the model has been spawned.
            ChestStage::Opening(model) => others.get_mut(model).ok().and_then(|(mut transform, _, instance)| {
                transform.set_if_neq(Transform::from_rotation(turn).with_scale(shrunk(seconds - OPEN_SECONDS)));
                (!instance?.is_drawn()).then_some(resting)
            }),
            // A hero who was passing through gets the chests on joining the fight.
            ChestStage::Gone if !shown.opened => {
                chest.begin(ChestStage::Shut);
                Some(resting)
            }
            ChestStage::Gone => None,
        };
        set_visible(&mut visibility, place.is_some());
        if let Some(place) = place {
            transform.set_if_neq(place);
        }
        if let Ok((_, mut visibility, _)) = others.get_mut(chest.base) {
            set_visible(&mut visibility, chest.stage == ChestStage::Shut);
        }
    }
}

/// The scale of a chest that began to shrink that long ago.
fn shrunk(seconds: f32) -> Vec3 {
    Vec3::splat((1.0 - seconds / SHRINK_SECONDS).clamp(0.001, 1.0))
}

/// Where a chest is, relative to where it stood, that far through a flight of `way`.
fn flight(way: Vec2, progress: f32) -> Transform {
    let height = (progress * PI).sin() * 1.1 + progress * 0.5;
    Transform::from_translation(above(way * progress * progress, height))
        .with_rotation(Quat::from_rotation_y(progress * 6.0))
        .with_scale(Vec3::splat(1.0 - progress * progress * 0.45))
}
