//! The Citadel's camera. It follows the action, and draws back to show all five floors, until a spectator takes it over.

use bevy::prelude::*;
use hollow_shared::{
    combat::Pose,
    saga::{FLOORS, Figure, Theatre},
};

use super::tower::level;
use crate::{
    app::Step,
    citadel::Watching,
    input::{Action, Intent},
    link::Link,
    scene::{
        Stage, above,
        camera::{FIELD_OF_VIEW, PITCH, Rig},
    },
    settings::Settings,
    ui::{Canvas, Pages},
};

const DISTANCES: [f32; 6] = [9.5, 13.0, 17.5, 23.0, 30.0, 40.0];
const USUAL_STEP: usize = 2;
const TOWER_DISTANCE: f32 = 80.0;
const TOWER_PITCH: f32 = 0.4;
/// How long the whole tower is shown when a saga begins, or the party goes down a stair.
const SURVEY_SECONDS: f32 = 3.5;
/// The distance at which the fog is a room's.
const ROOM_DISTANCE: f32 = 12.5;
/// How far the focus may stray from the middle of a floor.
const BOUNDS: Vec2 = Vec2::new(15.0, 11.0);

/// What the camera shows, and what it is easing towards.
#[derive(Resource)]
pub struct Director {
    /// Whether the spectator has taken the camera, and whether they have asked for the whole tower.
    taken: bool,
    whole: bool,
    floor: u8,
    step: usize,
    focus: Vec3,
    distance: f32,
    /// From 0 on one floor to 1 before the whole tower.
    rise: f32,
    /// The saga and the floor of the action, and the seconds left of the survey that they began with.
    act: Option<(u64, u8)>,
    survey: f32,
}

impl Default for Director {
    fn default() -> Director {
        Director {
            taken: false,
            whole: false,
            floor: 0,
            step: USUAL_STEP,
            focus: Vec3::ZERO,
            distance: DISTANCES[USUAL_STEP],
            rise: 1.0,
            act: None,
            survey: 0.0,
        }
    }
}

impl Director {
    pub fn floor(&self) -> u8 {
        self.floor
    }

    pub fn focus(&self) -> Vec2 {
        self.focus.xz()
    }

    pub fn rise(&self) -> f32 {
        self.rise
    }

    /// From 0 as far back as the camera draws by itself, to 1 at the furthest from one floor.
    pub fn remoteness(&self) -> f32 {
        f32::inverse_lerp(DISTANCES[USUAL_STEP + 1], DISTANCES[DISTANCES.len() - 1], self.distance).max(0.0)
    }

    pub fn is_following(&self) -> bool {
        !self.taken && !self.whole
    }

    /// Whether the action is on the floor that is shown, and near enough to see.
    pub fn shows_the_front(&self) -> bool {
        self.act.is_some_and(|act| act.1 == self.floor) && self.rise < 0.6
    }

    /// Does what an action means to the camera: all of them for a spectator, and zooming for a guest. False if nothing.
    pub fn obey(&mut self, action: Action, watching: bool) -> bool {
        match action {
            Action::ZoomIn if self.whole => self.whole = false,
            Action::ZoomIn => self.step = self.step.saturating_sub(1),
            Action::ZoomOut if self.step + 1 < DISTANCES.len() => self.step += 1,
            Action::ZoomOut => self.whole = watching,
            _ if !watching => return false,
            Action::Interact => (self.taken, self.whole, self.step) = (false, false, USUAL_STEP),
            Action::Map => self.whole ^= true,
            Action::Eat | Action::Dash => {
                self.taken = true;
                self.go_to(self.floor.saturating_add_signed(if action == Action::Eat { -1 } else { 1 }));
            }
            Action::Attack | Action::Pack => return true,
            _ => return false,
        }
        self.survey = 0.0;
        true
    }

    /// The shown floor is always at height zero, so the camera moves with the tower and then eases back.
    fn go_to(&mut self, floor: u8) {
        let floor = floor.min(FLOORS as u8 - 1);
        self.focus.y += level(self.floor, floor);
        self.floor = floor;
    }

    /// Where a spectator's camera is heading, and whether it should show the whole tower.
    fn follow(&mut self, theatre: &Theatre, stage: &Stage, delta: f32) -> (Vec2, bool) {
        let (Some((front, heroes)), Some(board)) = (theatre.action(), theatre.board()) else {
            return (self.focus(), true);
        };
        if self.act.replace((board.number, front)) != self.act {
            self.survey = SURVEY_SECONDS;
        }
        self.survey -= delta;
        if self.taken {
            return (self.focus(), self.whole);
        }
        self.go_to(front);
        let boss = stage.boss().filter(|boss| boss.position.distance(heroes) < 8.0 && board.boss.is_some());
        let foes = stage.enemies().filter(|foe| foe.pose != Pose::Idle && foe.position.distance(heroes) < 7.0);
        let nearest = || foes.min_by(|a, b| a.position.distance(heroes).total_cmp(&b.position.distance(heroes)));
        let deserted = board.party.is_empty() && board.guests.is_empty() && board.winner.is_none();
        let at = boss
            .or_else(nearest)
            .map_or(heroes, |foe| heroes.lerp(foe.position, if boss.is_some() { 0.6 } else { 0.3 }));
        (at, self.whole || self.survey > 0.0 || deserted)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Director>();
    app.add_systems(Update, (steer.after(Step::Act).before(Step::Link), direct.after(Step::Link).before(Step::Stage)));
    app.add_systems(Update, aim.in_set(Step::Animate).run_if(|stage: Res<Stage>| stage.storey.is_some()));
}

/// A spectator pans with whatever would walk a hero, or by dragging.
fn steer(
    mut director: ResMut<Director>,
    (intent, stage, pages): (Res<Intent>, Res<Stage>, Res<Pages>),
    mut moves: MessageReader<CursorMoved>,
    (buttons, window): (Res<ButtonInput<MouseButton>>, Single<&Window>),
    time: Res<Time<Real>>,
) {
    let dragging = buttons.pressed(MouseButton::Left) && !buttons.just_pressed(MouseButton::Left);
    let drag: Vec2 = moves.read().filter_map(|moved| moved.delta.filter(|_| dragging)).sum();
    let way = intent.stick().clamp_length_max(1.0) * time.delta_secs().min(0.2) - drag / window.height().max(1.0);
    if way != Vec2::ZERO && stage.is_watched() && pages.top().is_none() {
        let at = (director.focus() + way * director.distance * 0.7).clamp(-BOUNDS, BOUNDS);
        (director.taken, director.whole, director.focus) = (true, false, above(at, director.focus.y));
    }
}

fn direct(
    mut director: ResMut<Director>,
    link: Option<Res<Link>>,
    watching: Res<Watching>,
    stage: Res<Stage>,
    time: Res<Time>,
) {
    let (director, delta) = (&mut *director, time.delta_secs());
    let (at, whole, pace) = match (link, stage.storey) {
        (Some(link), _) if watching.0 => {
            let (at, whole) = director.follow(link.session.theatre(), &stage, delta * link.speed());
            (at, whole, 1.8 * link.speed())
        }
        (_, Some(storey)) => {
            director.go_to(storey.floor);
            director.rise = 0.0;
            (stage.hero().position, false, 6.0)
        }
        _ => return *director = Director::default(),
    };
    let (mut place, mut height) = (director.focus(), director.focus.y);
    place.smooth_nudge(&at, pace, delta);
    height.smooth_nudge(&0.0, 4.0, delta);
    director.focus = above(place, height);
    // Left to itself, the camera draws back as far as one step to keep a scattered party in view.
    let (distance, pace) = match watching.0 && !director.taken && director.step == USUAL_STEP {
        true => (spread(&stage, place).clamp(DISTANCES[USUAL_STEP], DISTANCES[USUAL_STEP + 1]), pace * 0.7),
        false => (DISTANCES[director.step], 7.0),
    };
    director.distance.smooth_nudge(&distance, pace, delta);
    director.rise = (director.rise + delta / if whole { 1.1 } else { -1.3 }).clamp(0.0, 1.0);
}

/// The distance from which every member of the party is in view.
fn spread(stage: &Stage, focus: Vec2) -> f32 {
    let members = stage.cast.iter().filter(|part| matches!(Figure::of(part.actor.kind), Some(Figure::Member(_))));
    members.map(|part| part.actor.position.distance(focus) * 3.8 + 2.0).fold(0.0, f32::max)
}

pub fn aim(
    mut camera: Single<&mut Transform, With<Camera>>,
    mut rig: ResMut<Rig>,
    (director, stage, canvas): (Res<Director>, Res<Stage>, Res<Canvas>),
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (seconds, rise) = (time.elapsed_secs_wrapped(), EaseFunction::SmoothStep.sample_clamped(director.rise));
    let heart = Vec3::Y * (level(FLOORS as u8 / 2, director.floor) + director.focus.y - 1.6);
    let focus = (director.focus + Vec3::Y * 0.5).lerp(heart, rise * rise);
    let distance = director.distance * (TOWER_DISTANCE / director.distance).powf(rise);
    let yaw = (0.22 + (seconds * 0.25).sin() * 0.2) * rise;
    let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-PITCH.lerp(TOWER_PITCH, rise));
    // The side panel is wider than those on the left, so the action stands a little left of the middle.
    let aside = if stage.is_watched() { canvas.side_panel_share() * (FIELD_OF_VIEW / 2.0).tan() } else { 0.0 };
    let tremor = rig.tremble(&time, &settings) * if stage.is_watched() { 0.6 } else { 1.0 };
    let back = Vec3::new(aside * distance, 0.0, distance) + tremor;
    **camera = Transform::from_translation(focus + turn * back).with_rotation(turn);
    (rig.passage, rig.reach) = (director.focus, distance / ROOM_DISTANCE);
}
