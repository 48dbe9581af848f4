//! Reads the mouse and the touch screen through Bevy's picking: buttons, aiming, zoom, and the joystick on the left half.

use bevy::{
    input::mouse::MouseScrollUnit,
    picking::{
        hover::HoverMap,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};

use super::{Device, InputEvent, InputQueue, LastAttack, Nav};
use crate::{
    config::Action,
    scene::SceneState,
    session::Intent,
    state::{PageOpen, Step},
};

/// How far two fingers travel on a trackpad for what one notch of a wheel does.
const PIXELS_A_NOTCH: f32 = 60.0;
/// The height at which the pointer aims, about that of an enemy's body.
const AIM_HEIGHT: f32 = 0.4;

/// A HUD button that performs this action.
#[derive(Component, Clone, Copy)]
#[require(Pickable)]
pub struct ActionButton(pub Action);

/// The place in the room under the mouse, once the mouse has been used.
#[derive(Resource, Default)]
pub struct PointedFloor(pub Option<Vec2>);

/// The on-screen joystick, while a finger is on it.
#[derive(Resource, Default)]
pub struct Joystick(pub Option<JoystickTouch>);

/// The touch that works the joystick. `origin` is in logical pixels, and `tilt` is at most 1 long.
#[derive(Clone, Copy)]
pub struct JoystickTouch {
    id: PointerId,
    pub origin: Vec2,
    pub tilt: Vec2,
}

impl Joystick {
    /// How far a finger travels for full tilt, in logical pixels.
    pub const REACH: f32 = 46.0;
}

/// What the pointers are doing from one frame to the next.
#[derive(Resource, Default)]
pub(super) struct Pointers {
    cursor: Option<Vec2>,
    /// Those that hold down the attack button, or the mouse while it is held on the room.
    attacking: Vec<PointerId>,
    /// Whether the mouse has struck at the room in this frame, or still does.
    is_aiming: bool,
    /// Scrolling that has not yet added up to a step of zoom, in notches.
    scrolled: f32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Joystick>().init_resource::<Pointers>().init_resource::<PointedFloor>();
    app.add_systems(Update, (read_events, steer).chain().in_set(Step::ReadInput));
}

pub(super) fn read_events(
    mut events: MessageReader<PointerInput>,
    (hovered, buttons): (Res<HoverMap>, Query<&ActionButton>),
    (window, page_open, time): (Single<&Window>, Res<PageOpen>, Res<Time<Real>>),
    (mut pointers, mut joystick): (ResMut<Pointers>, ResMut<Joystick>),
    (mut queue, mut last_attack): (ResMut<InputQueue>, ResMut<LastAttack>),
    mut device: ResMut<Device>,
) {
    let perform = |action| InputEvent { action: Some(action), ..default() };
    pointers.is_aiming &= pointers.attacking.contains(&PointerId::Mouse);
    for &PointerInput { pointer_id: id, ref location, action } in events.read() {
        let at = location.position;
        if id.is_mouse() {
            pointers.cursor = Some(at);
        }
        match action {
            PointerAction::Press(PointerButton::Primary) => {
                *device = if id.is_mouse() { Device::Keyboard } else { Device::Touch };
                let node = hovered.get(&id).and_then(|nodes| nodes.keys().next().copied());
                let button = node.and_then(|node| buttons.get(node).ok()).map(|button| button.0);
                let action = button.or(id.is_mouse().then_some(Action::Attack));
                if page_open.0 || action == Some(Action::Attack) {
                    last_attack.0 = time.elapsed_secs_f64();
                }
                if page_open.0 {
                    queue.extend(node.map(|node| InputEvent { nav: Some(Nav::Point(node)), ..default() }));
                } else if let Some(action) = action {
                    queue.push_back(perform(action));
                    pointers.attacking.extend((action == Action::Attack).then_some(id));
                    pointers.is_aiming |= button.is_none();
                } else if at.x < window.width() / 2.0 && joystick.0.is_none() {
                    joystick.0 = Some(JoystickTouch { id, origin: at, tilt: Vec2::ZERO });
                }
            }
            PointerAction::Press(PointerButton::Middle) => queue.push_back(perform(Action::Dash)),
            PointerAction::Release(PointerButton::Primary) | PointerAction::Cancel => {
                pointers.attacking.retain(|&held| held != id);
                joystick.0.take_if(|thumb| thumb.id == id);
            }
            PointerAction::Move { .. } => {
                if let Some(thumb) = joystick.0.as_mut().filter(|thumb| thumb.id == id) {
                    thumb.tilt = ((at - thumb.origin) / Joystick::REACH).clamp_length_max(1.0);
                }
            }
            PointerAction::Scroll { y, unit, .. } => {
                pointers.scrolled += if unit == MouseScrollUnit::Pixel { y / PIXELS_A_NOTCH } else { y };
                if pointers.scrolled.abs() >= 1.0 {
                    queue.push_back(perform(if pointers.scrolled > 0.0 { Action::ZoomIn } else { Action::ZoomOut }));
                    pointers.scrolled = pointers.scrolled.fract();
                }
            }
            PointerAction::Press(_) | PointerAction::Release(_) => {}
        }
    }
    if !pointers.attacking.is_empty() {
        last_attack.0 = time.elapsed_secs_f64();
    }
}

/// Turns what the pointers hold into the hero's intent.
fn steer(
    (pointers, joystick): (Res<Pointers>, Res<Joystick>),
    mouse: Res<ButtonInput<MouseButton>>,
    camera: Single<(&Camera, &GlobalTransform)>,
    scene: Res<SceneState>,
    mut floor: ResMut<PointedFloor>,
    mut intent: ResMut<Intent>,
) {
    let ray = pointers.cursor.and_then(|cursor| camera.0.viewport_to_world(camera.1, cursor).ok());
    let plane = InfinitePlane3d::new(Vec3::Y);
    floor.0 = ray.and_then(|ray| ray.plane_intersection_point(Vec3::Y * AIM_HEIGHT, plane)).map(Vec3::xz);
    if pointers.is_aiming {
        intent.aim = floor.0;
    }
    intent.attack_held |= !pointers.attacking.is_empty();
    intent.stick += joystick.0.map_or(Vec2::ZERO, |thumb| thumb.tilt);
    if let Some(way) = floor.0.map(|floor| floor - scene.hero().position).filter(|way| way.length() > 0.3)
        && mouse.pressed(MouseButton::Right)
    {
        intent.stick += way.normalize();
    }
}
