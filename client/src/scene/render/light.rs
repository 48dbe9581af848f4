//! The scene's lighting: lamps, the sun and the fog, and what each quality setting turns on.

use bevy::{
    camera::{Hdr, visibility::VisibilitySystems},
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap},
    post_process::bloom::Bloom,
    prelude::*,
};
use hollow_shared::world::Tiles;

use super::{
    camera::CameraRig,
    floor_mask::FloorMask,
    material::{GameMaterial, Lighting, MAX_LAMPS, MaterialKind},
};
use crate::{
    assets::Palette,
    config::{Quality, Settings},
    scene::state::SceneState,
};

/// The direction towards the sun, which lights the whole room.
pub const TOWARDS_SUN: Vec3 = Vec3::new(-0.5, 0.78, 0.376);
/// The brightness of a glowing mesh on high quality. It is above 1 so that it blooms.
const BLOOMING_GLOW: f32 = 1.3;
/// Flames change their light this often, and not on every frame, so that a still room leaves its material alone.
const FLICKERS_A_SECOND: f32 = 15.0;

/// While it exists, the scene is drawn on low quality whatever the settings say.
#[derive(Resource)]
pub struct ForceLowQuality;

/// A point light. Only the [`MAX_LAMPS`] that matter most to the middle of the view are used.
#[derive(Component, Clone, Copy)]
#[require(Transform, Visibility)]
pub struct Lamp {
    pub colour: Color,
    pub power: f32,
    pub range: f32,
    /// Its height above its entity.
    pub lift: f32,
    flickers: bool,
}

impl Lamp {
    pub fn new(colour: Color, power: f32, range: f32) -> Lamp {
        Lamp { colour, power, range, lift: 0.0, flickers: false }
    }

    pub fn lifted(self, lift: f32) -> Lamp {
        Lamp { lift, ..self }
    }

    pub fn flickering(self) -> Lamp {
        Lamp { flickers: true, ..self }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(DirectionalLightShadowMap { size: 2048 });
    app.world_mut().spawn((
        DirectionalLight { shadow_maps_enabled: true, illuminance: 600.0, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, minimum_distance: 2.0, maximum_distance: 28.0, ..default() }
            .build(),
        Transform::default().looking_to(-TOWARDS_SUN, Vec3::Y),
    ));
    app.add_systems(
        Update,
        apply_quality.run_if(resource_changed::<Settings>.or_eager(resource_removed::<ForceLowQuality>)),
    );
    app.add_systems(PostUpdate, update_floor_mask);
    app.add_systems(
        PostUpdate,
        update_lighting.after(TransformSystems::Propagate).after(VisibilitySystems::VisibilityPropagate),
    );
}

fn apply_quality(
    settings: Res<Settings>,
    force_low: Option<Res<ForceLowQuality>>,
    camera: Single<Entity, With<Camera>>,
    mut sun: Single<&mut DirectionalLight>,
    mut materials: ResMut<Assets<GameMaterial>>,
    mut commands: Commands,
) {
    let high = settings.quality() == Quality::High && force_low.is_none();
    sun.shadow_maps_enabled = high;
    if high {
        commands.entity(*camera).insert((Hdr, Msaa::Sample4, Bloom { intensity: 0.12, ..Bloom::NATURAL }));
    } else {
        commands.entity(*camera).remove::<(Bloom, Hdr)>().insert(Msaa::Off);
    }
    if let Some(mut lit) = materials.get_mut(&MaterialKind::Lit.material()) {
        lit.shadows = high;
    }
    if let Some(mut glow) = materials.get_mut(&MaterialKind::Glow.material()) {
        glow.lighting.glow = if high { BLOOMING_GLOW } else { 1.0 };
    }
}

fn update_lighting(
    lamps: Query<(&Lamp, &GlobalTransform, &InheritedVisibility)>,
    rig: Res<CameraRig>,
    scene: Res<SceneState>,
    palette: Res<Palette>,
    settings: Res<Settings>,
    time: Res<Time>,
    (mut materials, mut clear): (ResMut<Assets<GameMaterial>>, ResMut<ClearColor>),
) {
    let night = scene.colour(&palette, "night");
    if clear.0 != night {
        clear.0 = night;
    }
    let mut lighting = Lighting::default();
    let linear = |colour: Color| colour.to_linear().to_vec3();
    lighting.ambient = linear(scene.colour(&palette, "ambient"));
    lighting.sun = linear(scene.colour(&palette, "sun"));
    lighting.towards_sun = TOWARDS_SUN;
    lighting.fog = linear(night);
    lighting.focus = rig.focus;
    lighting.reach = rig.reach;

    let mut lamps: Vec<_> = lamps.iter().filter(|(lamp, _, visible)| visible.get() && lamp.power > 0.0).collect();
    let worth = |lamp: &Lamp, at: &GlobalTransform| {
        lamp.power / at.translation().xz().distance(rig.focus.xz()).max(7.0).powi(4)
    };
    lamps.sort_by(|a, b| worth(b.0, b.1).total_cmp(&worth(a.0, a.1)));
    lamps.truncate(MAX_LAMPS);
    lighting.lamps = lamps.len() as u32;
    for (index, (lamp, place, _)) in lamps.into_iter().enumerate() {
        let at = place.translation() + Vec3::Y * lamp.lift;
        let phase = (time.elapsed_secs_wrapped() * FLICKERS_A_SECOND).floor() / FLICKERS_A_SECOND + at.x * 1.7 + at.z;
        let flicker = if lamp.flickers && !settings.calm {
            (phase * 11.0).sin() * 0.07 + (phase * 4.7).sin() * 0.06
        } else {
            0.0
        };
        lighting.places[index] = at.extend(lamp.range.powi(-2));
        lighting.colours[index] = (linear(lamp.colour) * lamp.power * (1.0 + flicker)).extend(0.0);
    }
    let lit = MaterialKind::Lit.material();
    if materials.get(&lit).is_some_and(|material| material.lighting != lighting)
        && let Some(mut material) = materials.get_mut(&lit)
    {
        material.lighting = lighting;
    }
}

fn update_floor_mask(
    scene: Res<SceneState>,
    mut materials: ResMut<Assets<GameMaterial>>,
    mut masked: Local<Option<Tiles>>,
) {
    if masked.as_ref() == Some(&scene.room.tiles) {
        return;
    }
    *masked = Some(scene.room.tiles.clone());
    for kind in [MaterialKind::Effect, MaterialKind::Warning] {
        if let Some(mut material) = materials.get_mut(&kind.material()) {
            material.floor_mask = FloorMask::of(&scene.room.tiles);
        }
    }
}
