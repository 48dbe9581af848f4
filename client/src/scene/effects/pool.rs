//! The pool of entities that draw effects. All are spawned at the start, and each is hidden until an effect uses it.

use bevy::{mesh::MeshTag, prelude::*};

use crate::{
    scene::{
        render::{floor_mask::is_inside_walls, material, shared_meshes::SharedMeshes},
        set_visible,
        state::SceneState,
    },
    state::Step,
};

/// The sizes of the two pools. An effect that finds no free entity is skipped.
const MAX_SPARKS: usize = 128;
const MAX_BLENDED: usize = 48;

/// How an effect moves and fades. A pooled entity is free when its effect is over.
#[derive(Component, Clone, Copy, Default)]
pub struct Effect {
    pub age: f32,
    pub life: f32,
    pub velocity: Vec3,
    pub gravity: f32,
    /// Radians a second about its own y axis.
    pub spin: f32,
    /// Its size at its start and at its end.
    pub size: (f32, f32),
    pub colour: Color,
    /// For a blended mesh: its strength, which fades.
    pub strength: f32,
}

impl Effect {
    pub fn is_over(&self) -> bool {
        self.age >= self.life
    }
}

/// An effect that is a transparent mesh, and not a spark.
#[derive(Component)]
struct Blended;

/// The effects that were requested this frame, and have no entity yet.
#[derive(Resource, Default)]
pub struct PendingEffects {
    pub sparks: Vec<(Effect, Transform)>,
    pub blended: Vec<(Effect, Transform, Handle<Mesh>)>,
}

pub fn plugin(app: &mut App) {
    let spark = app.world().resource::<SharedMeshes>().spark.clone();
    let idle = (Effect::default(), Visibility::Hidden);
    for _ in 0..MAX_SPARKS {
        app.world_mut().spawn((idle, material::glow(&spark, Color::BLACK)));
    }
    for _ in 0..MAX_BLENDED {
        app.world_mut().spawn((idle, Blended, material::effect(&spark, Color::BLACK, 0.0)));
    }
    app.init_resource::<PendingEffects>().add_systems(Update, clear_on_arrival.in_set(Step::Spawn));
    app.add_systems(Update, (start_pending, age).chain().in_set(Step::AfterAnimate));
}

fn clear_on_arrival(mut effects: Query<&mut Effect>, scene: Res<SceneState>, mut visit: Local<u32>) {
    if std::mem::replace(&mut *visit, scene.visit) != scene.visit {
        effects.iter_mut().for_each(|mut effect| *effect = default());
    }
}

fn start_pending(
    mut pending: ResMut<PendingEffects>,
    mut sparks: Query<(&mut Effect, &mut Transform, &mut MeshTag), Without<Blended>>,
    mut blended: Query<(&mut Effect, &mut Transform, &mut Mesh3d), With<Blended>>,
) {
    let idle = sparks.iter_mut().filter(|spark| spark.0.is_over());
    for ((new, place), (mut effect, mut transform, mut tag)) in pending.sparks.drain(..).zip(idle) {
        *effect = new;
        *transform = place;
        *tag = material::tag(new.colour, 1.0);
    }
    let idle = blended.iter_mut().filter(|mesh| mesh.0.is_over());
    for ((new, place, shape), (mut effect, mut transform, mut mesh)) in pending.blended.drain(..).zip(idle) {
        *effect = new;
        *transform = place;
        mesh.set_if_neq(Mesh3d(shape));
    }
}

fn age(
    mut effects: Query<(&mut Effect, &mut Visibility, &mut Transform, &mut MeshTag, Has<Blended>)>,
    scene: Res<SceneState>,
    time: Res<Time>,
) {
    let delta = time.delta_secs();
    for (mut effect, mut visibility, mut transform, mut tag, is_blended) in &mut effects {
        set_visible(&mut visibility, !effect.is_over());
        if effect.is_over() {
            continue;
        }
        let spent = effect.age / effect.life;
        let growth = if is_blended { 1.0 - (1.0 - spent).powi(3) } else { spent * spent };
        transform.scale = Vec3::splat(effect.size.0.lerp(effect.size.1, growth));
        if effect.age > 0.0 {
            effect.velocity.y -= effect.gravity * delta;
            transform.translation =
                (transform.translation + effect.velocity * delta).max(Vec3::NEG_INFINITY.with_y(0.02));
            transform.rotate_local_y(effect.spin * delta);
        }
        if is_blended {
            *tag = material::tag(effect.colour, effect.strength * (1.0 - spent * spent));
        } else if !is_inside_walls(scene.room.tiles.under(transform.translation.xz())) {
            effect.age = effect.life;
        }
        effect.age += delta;
    }
}
