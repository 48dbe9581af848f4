//! The Citadel's camera. It follows the action, and sometimes zooms out to show all five floors, until a spectator
//! takes control.

use bevy::prelude::*;
use hollow_shared::{
    combat::Pose,
    saga::{FLOORS, Figure, SagaReplica},
};

use super::tower::floor_elevation;
use crate::{
    config::{Action, Settings},
    scene::{
        above,
        render::camera::{CameraRig, FIELD_OF_VIEW, PITCH},
        state::SceneState,
    },
    session::{Connection, CueReceived, Intent, SagaCueReceived, Spectating},
    state::{Canvas, PageOpen, Step},
};

const DISTANCES: [f32; 6] = [9.5, 13.0, 17.5, 23.0, 30.0, 40.0];
const DEFAULT_ZOOM: usize = 2;
const TOWER_DISTANCE: f32 = 80.0;
const TOWER_PITCH: f32 = 0.4;
/// How long the whole tower is shown when a saga begins, or the party goes down a stair.
const OVERVIEW_SECONDS: f32 = 3.5;
/// The camera distance at which the fog has the same radius as in a room.
const ROOM_DISTANCE: f32 = 12.5;
/// How far the focus may stray from the middle of a floor.
const BOUNDS: Vec2 = Vec2::new(15.0, 11.0);

/// What the camera shows, and what it is easing towards.
#[derive(Resource)]
pub struct CitadelCamera {
    /// Whether the spectator controls the camera, and whether they have asked to see the whole tower.
    manual: bool,
    overview: bool,
    floor: u8,
    step: usize,
    focus: Vec3,
    distance: f32,
    /// How far the camera has zoomed out, from 0 (one floor) to 1 (the whole tower).
    rise: f32,
    /// The number of the saga and the floor of the action. When either changes, the whole tower is shown for
    /// `overview_left` seconds.
    action: Option<(u64, u8)>,
    overview_left: f32,
}

impl Default for CitadelCamera {
    fn default() -> CitadelCamera {
        CitadelCamera {
            manual: false,
            overview: false,
            floor: 0,
            step: DEFAULT_ZOOM,
            focus: Vec3::ZERO,
            distance: DISTANCES[DEFAULT_ZOOM],
            rise: 1.0,
            action: None,
            overview_left: 0.0,
        }
    }
}

impl CitadelCamera {
    pub fn floor(&self) -> u8 {
        self.floor
    }

    pub fn focus(&self) -> Vec2 {
        self.focus.xz()
    }

    pub fn rise(&self) -> f32 {
        self.rise
    }

    /// How far a spectator has zoomed out on one floor: 0 at the automatic camera's limit, and 1 at the furthest step.
    pub fn remoteness(&self) -> f32 {
        f32::inverse_lerp(DISTANCES[DEFAULT_ZOOM + 1], DISTANCES[DISTANCES.len() - 1], self.distance).max(0.0)
    }

    pub fn is_following(&self) -> bool {
        !self.manual && !self.overview
    }

    /// Whether the action is on the floor that is shown, and near enough to see.
    fn shows_action(&self) -> bool {
        self.action.is_some_and(|action| action.1 == self.floor) && self.rise < 0.6
    }

    /// Applies an action to the camera. A guest can only zoom. Returns false if the camera does not use the action.
    pub fn handle_action(&mut self, action: Action, watching: bool) -> bool {
        match action {
            Action::ZoomIn if self.overview => self.overview = false,
            Action::ZoomIn => self.step = self.step.saturating_sub(1),
            Action::ZoomOut if self.step + 1 < DISTANCES.len() => self.step += 1,
            Action::ZoomOut => self.overview = watching,
            _ if !watching => return false,
            Action::Interact => (self.manual, self.overview, self.step) = (false, false, DEFAULT_ZOOM),
            Action::Map => self.overview ^= true,
            Action::Eat | Action::Dash => {
                self.manual = true;
                self.go_to(self.floor.saturating_add_signed(if action == Action::Eat { -1 } else { 1 }));
            }
            Action::Attack | Action::Pack => return true,
            _ => return false,
        }
        self.overview_left = 0.0;
        true
    }

    /// Switches floor. The shown floor is always at height zero, so the focus jumps with the tower and then eases back.
    fn go_to(&mut self, floor: u8) {
        let floor = floor.min(FLOORS as u8 - 1);
        self.focus.y += floor_elevation(self.floor, floor);
        self.floor = floor;
    }

    /// Where a spectator's camera is heading, and whether it should show the whole tower.
    fn follow(&mut self, saga_replica: &SagaReplica, scene: &SceneState, delta: f32) -> (Vec2, bool) {
        let (Some((action_floor, heroes)), Some(board)) = (saga_replica.action(), saga_replica.board()) else {
            return (self.focus(), true);
        };
        if self.action.replace((board.number, action_floor)) != self.action {
            self.overview_left = OVERVIEW_SECONDS;
        }
        self.overview_left -= delta;
        if self.manual {
            return (self.focus(), self.overview);
        }
        self.go_to(action_floor);
        let boss = scene.boss().filter(|boss| boss.position.distance(heroes) < 8.0 && board.boss.is_some());
        let foes = scene.enemies().filter(|foe| foe.pose != Pose::Idle && foe.position.distance(heroes) < 7.0);
        let nearest = || foes.min_by(|a, b| a.position.distance(heroes).total_cmp(&b.position.distance(heroes)));
        let deserted = board.party.is_empty() && board.guests.is_empty() && board.winner.is_none();
        let at = boss
            .or_else(nearest)
            .map_or(heroes, |foe| heroes.lerp(foe.position, if boss.is_some() { 0.6 } else { 0.3 }));
        (at, self.overview || self.overview_left > 0.0 || deserted)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<CitadelCamera>();
    app.add_systems(Update, pan.in_set(Step::PanCamera));
    app.add_systems(Update, (forward_visible_cues, update_target).chain().in_set(Step::ChooseFloor));
    app.add_systems(Update, aim.in_set(Step::Animate).run_if(|scene: Res<SceneState>| scene.citadel.is_some()));
}

/// A spectator pans with the walking controls, or by dragging.
fn pan(
    mut citadel_camera: ResMut<CitadelCamera>,
    (intent, scene, page_open): (Res<Intent>, Res<SceneState>, Res<PageOpen>),
    mut moves: MessageReader<CursorMoved>,
    (buttons, window): (Res<ButtonInput<MouseButton>>, Single<&Window>),
    time: Res<Time<Real>>,
) {
    let dragging = buttons.pressed(MouseButton::Left) && !buttons.just_pressed(MouseButton::Left);
    let drag: Vec2 = moves.read().filter_map(|moved| moved.delta.filter(|_| dragging)).sum();
    let way = intent.stick.clamp_length_max(1.0) * time.delta_secs().min(0.2) - drag / window.height().max(1.0);
    if way != Vec2::ZERO && scene.is_watched() && !page_open.0 {
        let at = (citadel_camera.focus() + way * citadel_camera.distance * 0.7).clamp(-BOUNDS, BOUNDS);
        citadel_camera.manual = true;
        citadel_camera.overview = false;
        citadel_camera.focus = above(at, citadel_camera.focus.y);
    }
}

/// A spectator sees and hears the saga's cues only while the camera shows the floor that they happen on.
fn forward_visible_cues(
    citadel_camera: Res<CitadelCamera>,
    mut saga_cues: MessageReader<SagaCueReceived>,
    mut cues: MessageWriter<CueReceived>,
) {
    cues.write_batch(saga_cues.read().filter(|_| citadel_camera.shows_action()).map(|cue| CueReceived(cue.0)));
}

fn update_target(
    mut citadel_camera: ResMut<CitadelCamera>,
    connection: Option<Res<Connection>>,
    watching: Res<Spectating>,
    scene: Res<SceneState>,
    time: Res<Time>,
) {
    let citadel_camera = &mut *citadel_camera;
    let delta = time.delta_secs();
    let (at, overview, pace) = match (connection, scene.citadel) {
        (Some(connection), _) if watching.0 => {
            let (at, overview) =
                citadel_camera.follow(connection.session.saga_replica(), &scene, delta * connection.speed());
            (at, overview, 1.8 * connection.speed())
        }
        (_, Some(citadel)) => {
            citadel_camera.go_to(citadel.floor);
            citadel_camera.rise = 0.0;
            (scene.hero().position, false, 6.0)
        }
        _ => return *citadel_camera = CitadelCamera::default(),
    };
    let mut place = citadel_camera.focus();
    let mut height = citadel_camera.focus.y;
    place.smooth_nudge(&at, pace, delta);
    height.smooth_nudge(&0.0, 4.0, delta);
    citadel_camera.focus = above(place, height);
    // The automatic camera zooms out by up to one step, to keep a scattered party in view.
    let (distance, pace) = if watching.0 && !citadel_camera.manual && citadel_camera.step == DEFAULT_ZOOM {
        (spread(&scene, place).clamp(DISTANCES[DEFAULT_ZOOM], DISTANCES[DEFAULT_ZOOM + 1]), pace * 0.7)
    } else {
        (DISTANCES[citadel_camera.step], 7.0)
    };
    citadel_camera.distance.smooth_nudge(&distance, pace, delta);
    citadel_camera.rise = (citadel_camera.rise + delta / if overview { 1.1 } else { -1.3 }).clamp(0.0, 1.0);
}

/// The distance from which every member of the party is in view.
fn spread(scene: &SceneState, focus: Vec2) -> f32 {
    let members = scene.actors.iter().filter(|shown| matches!(Figure::of(shown.actor.kind), Some(Figure::Member(_))));
    members.map(|shown| shown.actor.position.distance(focus) * 3.8 + 2.0).fold(0.0, f32::max)
}

pub fn aim(
    mut camera: Single<&mut Transform, With<Camera>>,
    mut rig: ResMut<CameraRig>,
    (citadel_camera, scene, canvas): (Res<CitadelCamera>, Res<SceneState>, Res<Canvas>),
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let seconds = time.elapsed_secs_wrapped();
    let rise = EaseFunction::SmoothStep.sample_clamped(citadel_camera.rise);
    let tower_centre =
        Vec3::Y * (floor_elevation(FLOORS as u8 / 2, citadel_camera.floor) + citadel_camera.focus.y - 1.6);
    let focus = (citadel_camera.focus + Vec3::Y * 0.5).lerp(tower_centre, rise * rise);
    let distance = citadel_camera.distance * (TOWER_DISTANCE / citadel_camera.distance).powf(rise);
    let yaw = (0.22 + (seconds * 0.25).sin() * 0.2) * rise;
    let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-PITCH.lerp(TOWER_PITCH, rise));
    // The right panels are wider than the left ones, so the action is framed a little left of centre.
    let aside = if scene.is_watched() { canvas.side_panel_share() * (FIELD_OF_VIEW / 2.0).tan() } else { 0.0 };
    let tremor = rig.shake_offset(&time, &settings) * if scene.is_watched() { 0.6 } else { 1.0 };
    let back = Vec3::new(aside * distance, 0.0, distance) + tremor;
    camera.set_if_neq(Transform::from_translation(focus + turn * back).with_rotation(turn));
    rig.focus = citadel_camera.focus;
    rig.reach = distance / ROOM_DISTANCE;
}
