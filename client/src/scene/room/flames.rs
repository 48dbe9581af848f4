//! The flames of torches and of the brazier, and the flare with which a brazier is lit.

use bevy::prelude::*;
use hollow_shared::protocol::Notice;

use super::{
    PreviousRoom,
    decoration::{BRAZIER_HEIGHT, TORCH_HEIGHT},
    fixtures::facing_camera,
};
use crate::{
    assets::Palette,
    config::Settings,
    scene::{
        VisualRng, above,
        effects::Effects,
        render::{camera::CameraRig, light::Lamp, material, shared_meshes::SharedMeshes},
        set_visible,
        state::SceneState,
    },
    session::NoticeReceived,
    state::{PlaySound, Step},
};

const TORCH_SIZE: f32 = 0.34;
const BRAZIER_SIZE: f32 = 0.72;
const EMBERS_A_SECOND: f32 = 1.2;
const FLARE_SECONDS: f32 = 1.8;

#[derive(Component)]
pub struct Flame {
    is_brazier: bool,
    /// Starts at 1 as the brazier is lit, and fades to 0.
    flare: f32,
}

impl Flame {
    fn size(&self) -> f32 {
        if self.is_brazier { BRAZIER_SIZE * (1.0 + self.flare * 2.2) } else { TORCH_SIZE }
    }

    fn power(&self) -> f32 {
        if self.is_brazier { 4.5 + self.flare * 30.0 } else { 3.6 }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (flare_up.in_set(Step::React), animate.in_set(Step::Animate)));
}

pub fn spawn(room: &mut ChildSpawnerCommands, scene: &SceneState, shared: &SharedMeshes, palette: &Palette) {
    let torches = scene.room.torches.iter().map(|&torch| (above(scene.room.tiles.centre(torch), TORCH_HEIGHT), false));
    for (at, is_brazier) in torches.chain(scene.room.brazier().map(|at| (above(at, BRAZIER_HEIGHT), true))) {
        // A checkpoint burns in the same colour in every biome.
        let [fire, light] = ["torch", "lamp"]
            .map(|key| if is_brazier { palette.colour("ember", key) } else { scene.colour(palette, key) });
        let flame = Flame { is_brazier, flare: 0.0 };
        let lamp = Lamp::new(light, flame.power(), if is_brazier { 6.5 } else { 4.2 }).lifted(0.55).flickering();
        let place = Transform::from_translation(at).with_scale(Vec3::splat(flame.size()));
        room.spawn((flame, lamp, material::glow(&shared.flame, fire), place))
            .with_child((material::light(&shared.halo, fire, 0.5), facing_camera(1.7, 0.6)));
    }
}

fn flare_up(
    mut notices: MessageReader<NoticeReceived>,
    mut flames: Query<&mut Flame>,
    (scene, mut rig): (Res<SceneState>, ResMut<CameraRig>),
    mut effects: Effects,
    mut sounds: MessageWriter<PlaySound>,
) {
    let is_lit = notices.read().filter(|notice| matches!(notice.0, Notice::Lit(_))).count() > 0;
    let Some(at) = scene.room.brazier().filter(|_| is_lit) else { return };
    flames.iter_mut().filter(|flame| flame.is_brazier).for_each(|mut flame| flame.flare = 1.0);
    let (gold, ember) = (effects.palette.gold, effects.palette.ember);
    effects.beam(at, gold, 7.0);
    effects.ring(at, gold, 7.0, 1.1);
    effects.swirl(at, ember, 2.6, 3.0);
    effects.burst(above(at, 1.0), gold, 30, 5.0);
    rig.shake = rig.shake.max(0.6);
    sounds.write(PlaySound("brazier"));
}

fn animate(
    mut flames: Query<(&mut Flame, &mut Transform, &mut Visibility, &mut Lamp, &ViewVisibility, &ChildOf)>,
    left: Query<(), With<PreviousRoom>>,
    (scene, time, settings): (Res<SceneState>, Res<Time>, Res<Settings>),
    mut effects: Effects,
    mut rng: Local<VisualRng>,
) {
    for (mut flame, mut transform, mut visibility, mut lamp, in_view, room) in &mut flames {
        if left.contains(room.parent()) {
            continue;
        }
        set_visible(&mut visibility, !flame.is_brazier || flame.flare > 0.0 || scene.is_lit());
        flame.flare = (flame.flare - time.delta_secs() / FLARE_SECONDS).max(0.0);
        lamp.power = if settings.calm { flame.power().min(10.0) } else { flame.power() };
        if !in_view.get() {
            continue;
        }
        let size = flame.size();
        let phase = time.elapsed_secs_wrapped() + transform.translation.x * 1.7 + transform.translation.z;
        let lick = ((phase * 11.0).sin() * 0.1 + (phase * 17.3).sin() * 0.06) * if settings.calm { 0.3 } else { 1.0 };
        transform.scale = Vec3::new(1.0 - lick * 0.5, 1.0 + lick, 1.0 - lick * 0.5) * size;
        transform.rotation = Quat::from_rotation_z((phase * 6.1).sin() * 0.07);
        if scene.age > 0.0 && rng.chance(time.delta_secs() * EMBERS_A_SECOND * (size / TORCH_SIZE).powi(2)) {
            effects.ember(transform.translation + Vec3::Y * size * 0.7, lamp.colour);
        }
    }
}
