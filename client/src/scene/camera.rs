//! The camera: a fixed angle that follows the hero, pulled back until the whole room is in view.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    prelude::*,
    render::view::NoIndirectDrawing,
};
use hollow_shared::world::{Direction, Room, RoomKind};

use super::{
    Stage, above,
    room::{PASSAGE_SECONDS, behind},
};
use crate::{
    app::{Screen, Step},
    settings::Settings,
    ui::Canvas,
};

/// How steeply the camera looks down, in radians.
pub const PITCH: f32 = 0.92;
pub const FIELD_OF_VIEW: f32 = 0.62;
const NEAREST: f32 = 7.0;
/// The share of the hero's travel that the camera follows when it shows the whole room.
const FOLLOW: f32 = 0.05;
/// The share of the screen's half that the room may fill: sideways, up (under the objective) and down.
const MARGINS: Vec3 = Vec3::new(0.94, 0.84, 0.9);

/// How far the player has zoomed in, from 0 (the whole room) to 1.
#[derive(Resource, Default)]
pub struct Zoom(f32);

impl Zoom {
    pub fn step(&mut self, steps: f32) {
        self.0 = (self.0 + steps * 0.25).clamp(0.0, 1.0);
    }
}

/// The camera's motion.
#[derive(Resource, Default)]
pub struct Rig {
    /// What is left of the way from the last room. The fog closes in round this point.
    pub passage: Vec3,
    /// How far the fog stands off, against a room's.
    pub reach: f32,
    /// From 0 to 1. It dies away by itself.
    pub shake: f32,
    zoom: f32,
    followed: Vec2,
    /// The point and the distance that show the whole room.
    framed: Option<Vec4>,
}

impl Rig {
    /// Lets the shake die away, and gives how far it throws the camera this frame.
    pub fn tremble(&mut self, time: &Time, settings: &Settings) -> Vec3 {
        self.shake = (self.shake - time.delta_secs() * 3.0).clamp(0.0, 1.0);
        let (seconds, shake) =
            (time.elapsed_secs_wrapped(), if settings.calm { 0.0 } else { self.shake.powi(2) * 0.22 });
        Vec3::new((seconds * 71.0).sin(), (seconds * 53.0).cos(), 0.0) * shake
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Zoom>().init_resource::<Rig>();
    app.add_systems(Startup, spawn)
        .add_systems(Update, aim.in_set(Step::Animate).run_if(|stage: Res<Stage>| stage.storey.is_none()));
}

fn spawn(mut commands: Commands, clusters: Option<ResMut<GlobalClusterSettings>>) {
    // The material has its own lamps, so sorting Bevy's into clusters would be wasted work.
    if let Some(mut clusters) = clusters {
        clusters.gpu_clustering = None;
    }
    let lens = Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 1.0, far: 140.0, ..default() });
    commands.spawn((
        Camera3d::default(),
        lens,
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
        NoIndirectDrawing,
        Msaa::Off,
    ));
}

/// The point to look at, and the least distance from which the whole room is in view and its floor clear of the HUD.
fn framing(room: &Room, aspect: f32, boss_panel_share: f32) -> (Vec3, f32) {
    let half = Vec2::new(room.tiles.width().into(), room.tiles.height().into()) / 2.0;
    let floor_top = if room.kind == RoomKind::Boss { (1.0 - 2.0 * boss_panel_share).max(0.3) } else { MARGINS.y };
    let corners = [
        (Vec3::new(half.x, 1.4, 0.7 - half.y), MARGINS.y),
        (Vec3::new(half.x - 1.0, 0.2, 1.0 - half.y), floor_top),
        (Vec3::new(half.x - 0.3, 0.0, half.y - 0.4), MARGINS.y),
    ];
    let framings = (-15..=10).map(|step| {
        let middle = Vec3::Z * step as f32 * 0.1;
        let distances = corners.map(|(corner, top)| {
            let seen = Quat::from_rotation_x(PITCH) * (corner - middle);
            let needed = (seen.x / aspect / MARGINS.x).max(seen.y / top).max(-seen.y / MARGINS.z);
            seen.z + needed / (FIELD_OF_VIEW / 2.0).tan()
        });
        (middle, distances.into_iter().fold(0.0, f32::max))
    });
    framings.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

fn aim(
    mut camera: Single<(&mut Transform, &Projection), With<Camera>>,
    mut rig: ResMut<Rig>,
    (zoom, canvas): (Res<Zoom>, Res<Canvas>),
    stage: Res<Stage>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    (time, real): (Res<Time>, Res<Time<Real>>),
) {
    let seconds = time.elapsed_secs_wrapped();
    rig.reach = 1.0;
    if *screen != Screen::Playing {
        rig.passage = Vec3::ZERO;
        let eye = Vec3::new(-1.0 + (seconds * 0.13).sin() * 0.35, 3.3, 5.9);
        *camera.0 = Transform::from_translation(eye).looking_at(Vec3::new(-0.9, 0.4, -0.3), Vec3::Y);
        return;
    }
    let start = match stage.via {
        Some(Direction::Up) => Vec3::NEG_Y * 2.0,
        Some(Direction::Down) => Vec3::Y * 2.0,
        Some(via) => behind(via),
        None => Vec3::ZERO,
    };
    rig.passage = start * (1.0 - EaseFunction::SmoothStep.sample_clamped(stage.age / PASSAGE_SECONDS));
    rig.zoom.smooth_nudge(&zoom.0, 9.0, real.delta_secs());
    if stage.age == 0.0 {
        rig.followed = (rig.followed + start.xz() / FOLLOW.lerp(1.0, rig.zoom) * rig.zoom).clamp_length_max(8.0);
    }
    rig.followed.smooth_nudge(&stage.hero().position, 7.0, time.delta_secs());

    let turn = Quat::from_rotation_x(-PITCH);
    let aspect = if let Projection::Perspective(lens) = camera.1 { lens.aspect_ratio } else { 1.0 };
    let (middle, distance) = framing(&stage.room, aspect, canvas.boss_panel_share());
    // A boss room may be framed a little differently, so the camera eases between the two.
    let framed = rig.framed.get_or_insert(middle.extend(distance));
    framed.smooth_nudge(&middle.extend(distance), 8.0, time.delta_secs());
    let framed = *framed;
    let (middle, distance) = (framed.truncate(), framed.w.lerp(NEAREST, rig.zoom));
    let focus = (middle + above(rig.followed * FOLLOW, 0.0)).lerp(above(rig.followed, 0.5), rig.zoom) + rig.passage;
    let tremor = rig.tremble(&time, &settings);
    *camera.0 = Transform::from_translation(focus + turn * (Vec3::Z * distance + tremor)).with_rotation(turn);
}
