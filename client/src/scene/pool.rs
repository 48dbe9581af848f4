//! The entities that effects are drawn with. All are made once, and each is hidden until an effect borrows it.

use bevy::{mesh::MeshTag, prelude::*};

use super::{Stage, light::Lamp, paint, props::Props};
use crate::app::Step;

/// Past this many at once, a new one is not worth its cost.
const SPARKS: usize = 260;
const VEILS: usize = 72;

/// How an effect moves and ends. An idle entity's is over.
#[derive(Component, Clone, Copy, Default)]
pub struct Fleeting {
    pub age: f32,
    pub life: f32,
    pub velocity: Vec3,
    pub gravity: f32,
    /// Radians a second about its own y axis.
    pub spin: f32,
    /// Its size at birth and at its end.
    pub size: (f32, f32),
    pub colour: Color,
    /// A veil's strength, which fades, and the power of the lamp in it.
    pub strength: f32,
    pub glare: f32,
}

impl Fleeting {
    pub fn is_over(&self) -> bool {
        self.age >= self.life
    }
}

/// The effects that this frame has asked for.
#[derive(Resource, Default)]
pub struct Births {
    pub sparks: Vec<(Fleeting, Transform)>,
    pub veils: Vec<(Fleeting, Transform, Handle<Mesh>)>,
}

pub fn plugin(app: &mut App) {
    let spark = app.world().resource::<Props>().spark.clone();
    let idle = (Fleeting::default(), Visibility::Hidden);
    for _ in 0..SPARKS {
        app.world_mut().spawn((idle, paint::glow(&spark, Color::BLACK)));
    }
    let lamp = Lamp::new(Color::BLACK, 0.0, 3.0);
    for _ in 0..VEILS {
        app.world_mut().spawn((idle, lamp, paint::light(&spark, Color::BLACK, 0.0)));
    }
    app.init_resource::<Births>().add_systems(Update, sweep_up.in_set(Step::Cast));
    app.add_systems(Update, (lend, age).chain().after(Step::Animate).before(Step::Show));
}

fn sweep_up(mut effects: Query<&mut Fleeting>, stage: Res<Stage>, mut visit: Local<u32>) {
    if std::mem::replace(&mut *visit, stage.visit) != stage.visit {
        effects.iter_mut().for_each(|mut effect| *effect = default());
    }
}

fn lend(
    mut births: ResMut<Births>,
    mut sparks: Query<(&mut Fleeting, &mut Transform, &mut MeshTag), Without<Lamp>>,
    mut veils: Query<(&mut Fleeting, &mut Transform, &mut Mesh3d, &mut Lamp)>,
) {
    let idle = sparks.iter_mut().filter(|spark| spark.0.is_over());
    for ((born, place), (mut effect, mut transform, mut tag)) in births.sparks.drain(..).zip(idle) {
        (*effect, *transform, *tag) = (born, place, paint::tag(born.colour, 1.0));
    }
    let idle = veils.iter_mut().filter(|veil| veil.0.is_over());
    for ((born, place, shape), (mut effect, mut transform, mut mesh, mut lamp)) in births.veils.drain(..).zip(idle) {
        (*effect, *transform, lamp.colour, lamp.power) = (born, place, born.colour, born.glare);
        mesh.set_if_neq(Mesh3d(shape));
    }
}

fn age(
    mut effects: Query<(&mut Fleeting, &mut Visibility, &mut Transform, &mut MeshTag, Option<&mut Lamp>)>,
    time: Res<Time>,
) {
    let delta = time.delta_secs();
    for (mut effect, mut visibility, mut transform, mut tag, lamp) in &mut effects {
        visibility.set_if_neq(if effect.is_over() { Visibility::Hidden } else { Visibility::Inherited });
        if effect.is_over() {
            continue;
        }
        let spent = effect.age / effect.life;
        let growth = if lamp.is_some() { 1.0 - (1.0 - spent).powi(3) } else { spent * spent };
        transform.scale = Vec3::splat(effect.size.0.lerp(effect.size.1, growth));
        if effect.age > 0.0 {
            effect.velocity.y -= effect.gravity * delta;
            transform.translation =
                (transform.translation + effect.velocity * delta).max(Vec3::NEG_INFINITY.with_y(0.02));
            transform.rotate_local_y(effect.spin * delta);
        }
        if let Some(mut lamp) = lamp {
            *tag = paint::tag(effect.colour, effect.strength * (1.0 - spent * spent));
            lamp.power *= (-9.0 * delta).exp();
        }
        effect.age += delta;
    }
}
