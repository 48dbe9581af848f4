//! The scene's light: lamps, the sun, the fog, and what each quality spends on them.

use bevy::{
    camera::{Hdr, visibility::VisibilitySystems},
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap},
    post_process::bloom::Bloom,
    prelude::*,
};

use super::{
    Stage,
    camera::Rig,
    paint::{Finish, MOST_LAMPS, Paint},
};
use crate::{
    palette::Palette,
    settings::{Quality, Settings},
};

/// The way to the warm light that falls on the whole room.
pub const TOWARDS_SUN: Vec3 = Vec3::new(-0.5, 0.78, 0.376);
/// How far past white a glowing mesh shines on high quality, for the bloom to catch.
const BLOOMING_GLOW: f32 = 1.7;

/// While it exists, the scene is drawn on low quality whatever the settings say.
#[derive(Resource)]
pub struct Draft;

/// A point of light. The [`MOST_LAMPS`] that light the middle of the view best are drawn.
#[derive(Component, Clone, Copy)]
#[require(Transform, Visibility)]
pub struct Lamp {
    pub colour: Color,
    pub power: f32,
    pub range: f32,
    /// How far above its entity it hangs.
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
    app.add_systems(Update, apply_quality.run_if(resource_changed::<Settings>.or_eager(resource_removed::<Draft>)));
    app.add_systems(
        PostUpdate,
        gather.after(TransformSystems::Propagate).after(VisibilitySystems::VisibilityPropagate),
    );
}

fn apply_quality(
    settings: Res<Settings>,
    draft: Option<Res<Draft>>,
    camera: Single<Entity, With<Camera>>,
    mut sun: Single<&mut DirectionalLight>,
    mut paints: ResMut<Assets<Paint>>,
    mut commands: Commands,
) {
    let high = settings.quality() == Quality::High && draft.is_none();
    sun.shadow_maps_enabled = high;
    match high {
        true => commands.entity(*camera).insert((Hdr, Msaa::Sample4, Bloom { intensity: 0.2, ..Bloom::NATURAL })),
        false => commands.entity(*camera).remove::<(Bloom, Hdr)>().insert(Msaa::Off),
    };
    if let Some(mut lit) = paints.get_mut(&Finish::Lit.material()) {
        lit.shadows = high;
    }
    if let Some(mut glow) = paints.get_mut(&Finish::Glow.material()) {
        glow.lighting.glow = if high { BLOOMING_GLOW } else { 1.0 };
    }
}

fn gather(
    lamps: Query<(&Lamp, &GlobalTransform, &InheritedVisibility)>,
    rig: Res<Rig>,
    stage: Res<Stage>,
    palette: Res<Palette>,
    settings: Res<Settings>,
    time: Res<Time>,
    (mut paints, mut clear): (ResMut<Assets<Paint>>, ResMut<ClearColor>),
) {
    clear.0 = stage.colour(&palette, "night");
    let Some(mut paint) = paints.get_mut(&Finish::Lit.material()) else { return };
    let (lighting, linear) = (&mut paint.lighting, |colour: Color| colour.to_linear().to_vec3());
    lighting.ambient = linear(stage.colour(&palette, "ambient"));
    lighting.sun = linear(stage.colour(&palette, "sun"));
    (lighting.towards_sun, lighting.fog, lighting.focus) = (TOWARDS_SUN, linear(clear.0), rig.passage);
    lighting.reach = rig.reach;

    let mut lamps: Vec<_> = lamps.iter().filter(|(lamp, _, visible)| visible.get() && lamp.power > 0.0).collect();
    let worth = |lamp: &Lamp, at: &GlobalTransform| {
        lamp.power / at.translation().xz().distance(rig.passage.xz()).max(7.0).powi(4)
    };
    lamps.sort_by(|a, b| worth(b.0, b.1).total_cmp(&worth(a.0, a.1)));
    lamps.truncate(MOST_LAMPS);
    lighting.lamps = lamps.len() as u32;
    for (index, (lamp, place, _)) in lamps.into_iter().enumerate() {
        let at = place.translation() + Vec3::Y * lamp.lift;
        let phase = time.elapsed_secs_wrapped() + at.x * 1.7 + at.z;
        let flicker = if lamp.flickers && !settings.calm {
            (phase * 11.0).sin() * 0.07 + (phase * 4.7).sin() * 0.06
        } else {
            0.0
        };
        lighting.places[index] = at.extend(lamp.range.powi(-2));
        lighting.colours[index] = (linear(lamp.colour) * lamp.power * (1.0 + flicker)).extend(0.0);
    }
}
