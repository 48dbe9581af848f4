//! The camera: a fixed angle that follows the hero, pulled back until the whole room is in view.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    prelude::*,
    render::view::NoIndirectDrawing,
};
use hollow_shared::world::{Direction, Room, RoomKind};

use crate::{
    config::Settings,
    scene::{above, state::SceneState},
    state::{Canvas, Screen, Step},
};

/// How steeply the camera looks down, in radians.
pub const PITCH: f32 = 0.92;
pub const FIELD_OF_VIEW: f32 = 0.62;
const MIN_DISTANCE: f32 = 7.0;
/// The share of the hero's travel that the camera follows when it shows the whole room.
const FOLLOW: f32 = 0.025;
/// No boss of the Spiral is taller than this, and no other figure is taller than the second.
pub const BOSS_HEIGHT: f32 = 2.45;
const FIGURE_HEIGHT: f32 = 1.5;

/// How long the camera takes to pass from room to room.
pub const TRANSITION_SECONDS: f32 = 0.55;

/// How far the player has zoomed in, from 0 (the whole room) to 1.
#[derive(Resource, Default)]
pub struct Zoom(f32);

impl Zoom {
    pub fn step(&mut self, steps: f32) {
        self.0 = (self.0 + steps * 0.25).clamp(0.0, 1.0);
    }
}

/// The state of the camera's movement.
#[derive(Resource, Default)]
pub struct CameraRig {
    /// The centre of the fog. In a room it is the camera's remaining offset from the previous room, and eases to zero.
    pub focus: Vec3,
    /// The radius of the fog, relative to its radius in a room.
    pub reach: f32,
    /// The strength of the screen shake, from 0 to 1. It decays by itself.
    pub shake: f32,
    zoom: f32,
    followed: Vec2,
    /// The point and the distance that show the whole room.
    framed: Option<Vec4>,
    /// What `framed` eases towards, and what that was worked out for.
    goal: Option<(Viewing, Vec4)>,
}

/// All that the framing of a room depends on.
#[derive(Clone, Copy, PartialEq)]
struct Viewing {
    /// Half the size of the floor.
    half: Vec2,
    /// The height of the tallest figure that can stand in the room.
    tallest: f32,
    aspect: f32,
    /// The share of the window's height that the HUD's top strip covers.
    strip_share: f32,
    /// How much of the south wall is kept in view, in tiles.
    south_wall: f32,
}

impl CameraRig {
    /// Decays the shake, and returns the camera's offset for this frame.
    pub fn shake_offset(&mut self, time: &Time, settings: &Settings) -> Vec3 {
        self.shake = (self.shake - time.delta_secs() * 3.0).clamp(0.0, 1.0);
        let seconds = time.elapsed_secs_wrapped();
        let shake = if settings.calm { 0.0 } else { self.shake.powi(2) * 0.22 };
        Vec3::new((seconds * 71.0).sin(), (seconds * 53.0).cos(), 0.0) * shake
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Zoom>().init_resource::<CameraRig>();
    app.add_systems(Startup, spawn)
        .add_systems(Update, aim.in_set(Step::Animate).run_if(|scene: Res<SceneState>| scene.citadel.is_none()));
}

fn spawn(mut commands: Commands, clusters: Option<ResMut<GlobalClusterSettings>>) {
    // The game's material does its own lighting, so Bevy's light clustering would be wasted work.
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

impl Viewing {
    fn new(room: &Room, aspect: f32, canvas: &Canvas) -> Viewing {
        Viewing {
            half: Vec2::new(room.tiles.width().into(), room.tiles.height().into()) / 2.0 - 1.0,
            tallest: if room.kind == RoomKind::Boss { BOSS_HEIGHT } else { FIGURE_HEIGHT },
            aspect,
            strip_share: canvas.boss_panel_share(),
            south_wall: if canvas.is_compact() { 0.3 } else { 0.65 },
        }
    }

    /// The point to look at, and as `w` the least distance from which the whole floor is in view, with the tallest
    /// figure at the north wall still below the HUD's strip.
    fn framing(&self) -> Vec4 {
        let half = self.half * (1.0 + FOLLOW);
        // Each point, and how much of the upper half of the window it may reach.
        let points = [
            (Vec3::new(half.x + 0.6, 1.3, -half.y - 0.3), 1.0),
            (Vec3::new(0.0, self.tallest, 0.55 - half.y), (1.0 - 2.0 * self.strip_share).max(0.3)),
            (Vec3::new(half.x + 0.6, 0.3, half.y + self.south_wall), 1.0),
        ];
        let framings = (-40..=30).map(|step| {
            let middle = Vec3::Z * step as f32 * 0.05;
            let distances = points.map(|(point, top)| {
                let seen = Quat::from_rotation_x(PITCH) * (point - middle);
                let needed = (seen.x / self.aspect).max(seen.y / top).max(-seen.y);
                seen.z + needed / (FIELD_OF_VIEW / 2.0).tan()
            });
            middle.extend(distances.into_iter().fold(0.0, f32::max))
        });
        framings.min_by(|a, b| a.w.total_cmp(&b.w)).unwrap_or_default()
    }
}

fn aim(
    mut camera: Single<(&mut Transform, &Projection), With<Camera>>,
    mut rig: ResMut<CameraRig>,
    (zoom, canvas): (Res<Zoom>, Res<Canvas>),
    scene: Res<SceneState>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    (time, real): (Res<Time>, Res<Time<Real>>),
) {
    let seconds = time.elapsed_secs_wrapped();
    rig.reach = 1.0;
    if *screen != Screen::Playing {
        rig.focus = Vec3::ZERO;
        let eye = Vec3::new(-1.0 + (seconds * 0.13).sin() * 0.35, 3.3, 5.9);
        *camera.0 = Transform::from_translation(eye).looking_at(Vec3::new(-0.9, 0.4, -0.3), Vec3::Y);
        return;
    }
    let start = match scene.via {
        Some(Direction::Up) => Vec3::NEG_Y * 2.0,
        Some(Direction::Down) => Vec3::Y * 2.0,
        Some(via) => previous_room_offset(via),
        None => Vec3::ZERO,
    };
    rig.focus = start * (1.0 - EaseFunction::SmoothStep.sample_clamped(scene.age / TRANSITION_SECONDS));
    rig.zoom.smooth_nudge(&zoom.0, 9.0, real.delta_secs());
    if scene.age == 0.0 {
        rig.followed = (rig.followed + start.xz() / FOLLOW.lerp(1.0, rig.zoom) * rig.zoom).clamp_length_max(8.0);
    }
    rig.followed.smooth_nudge(&scene.hero().position, 7.0, time.delta_secs());

    let turn = Quat::from_rotation_x(-PITCH);
    let aspect = if let Projection::Perspective(lens) = camera.1 { lens.aspect_ratio } else { 1.0 };
    let viewing = Viewing::new(&scene.room, aspect, &canvas);
    let goal = rig.goal.filter(|goal| goal.0 == viewing).map_or_else(|| viewing.framing(), |goal| goal.1);
    rig.goal = Some((viewing, goal));
    // A boss room is framed a little differently, so the camera eases between the two.
    let framed = rig.framed.get_or_insert(goal);
    framed.smooth_nudge(&goal, 8.0, time.delta_secs());
    let framed = *framed;
    let middle = framed.truncate();
    let distance = framed.w.lerp(MIN_DISTANCE, rig.zoom);
    let focus = (middle + above(rig.followed * FOLLOW, 0.0)).lerp(above(rig.followed, 0.5), rig.zoom) + rig.focus;
    let tremor = rig.shake_offset(&time, &settings);
    let eye = focus + turn * (Vec3::Z * distance + tremor);
    camera.0.set_if_neq(Transform::from_translation(eye).with_rotation(turn));
}

/// The position of the previous room relative to this one, after going through a door in direction `via`.
pub fn previous_room_offset(via: Direction) -> Vec3 {
    above(-via.heading() * Vec2::new(Room::WIDTH.into(), Room::HEIGHT.into()), -0.01)
}
