//! The mouse and the touch screen: the HUD's buttons, aiming, and the joystick on the left half.

use bevy::{ecs::system::SystemParam, input::mouse::AccumulatedMouseScroll, prelude::*, window::WindowEvent};

use super::{Action, Device, Intent, Nav, Stroke, Strokes};
use crate::{app::Step, scene::Stage, ui::Pages};

/// A HUD button, and what pressing it does.
#[derive(Component, Clone, Copy)]
pub struct Performs(pub Action);

/// The finger that steers, while one does.
#[derive(Resource, Default)]
pub struct Joystick(pub Option<Thumb>);

/// Where a finger came down and where it is now, in logical pixels.
#[derive(Clone, Copy)]
pub struct Thumb {
    id: u64,
    pub origin: Vec2,
    pub tilt: Vec2,
}

impl Joystick {
    /// How far a finger travels for full tilt, in logical pixels.
    pub const REACH: f32 = 46.0;
}

#[derive(SystemParam)]
struct Glass<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    pages: Res<'w, Pages>,
    buttons: Query<'w, 's, (&'static Performs, &'static ComputedNode, &'static UiGlobalTransform)>,
    strokes: ResMut<'w, Strokes>,
    intent: ResMut<'w, Intent>,
    device: ResMut<'w, Device>,
}

impl Glass<'_, '_> {
    fn button_at(&self, point: Vec2) -> Option<Action> {
        let point = point * self.window.scale_factor();
        self.buttons.iter().find(|(_, node, at)| node.contains_point(**at, point)).map(|(button, ..)| button.0)
    }

    /// Presses whatever is at a point. False if that is only the room.
    fn press(&mut self, point: Vec2) -> bool {
        let (action, in_menu) = (self.button_at(point), self.pages.top().is_some());
        let stroke = match in_menu {
            true => Stroke { nav: Some(Nav::Point(point * self.window.scale_factor())), ..default() },
            false => Stroke { action, ..default() },
        };
        self.strokes.push_back(stroke);
        in_menu || action.is_some()
    }

    fn perform(&mut self, action: Action) {
        self.strokes.push_back(Stroke { action: Some(action), ..default() });
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Joystick>().add_systems(Update, (read_mouse, read_touches).in_set(Step::Read));
}

fn read_mouse(
    mut glass: Glass,
    mut events: MessageReader<WindowEvent>,
    buttons: Res<ButtonInput<MouseButton>>,
    wheel: Res<AccumulatedMouseScroll>,
    camera: Single<(&Camera, &GlobalTransform)>,
    stage: Res<Stage>,
    (mut cursor, mut striking): (Local<Vec2>, Local<bool>),
) {
    // Moves and clicks are taken in order, so that a click in a slow frame lands where it was made.
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => *cursor = moved.position,
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                *glass.device = Device::Keyboard;
                if click.button == MouseButton::Left {
                    *striking = !glass.press(*cursor);
                    if *striking {
                        glass.perform(Action::Attack);
                    }
                } else if click.button == MouseButton::Middle {
                    glass.perform(Action::Dash);
                }
            }
            _ => {}
        }
    }
    if wheel.delta.y != 0.0 {
        glass.perform(if wheel.delta.y > 0.0 { Action::ZoomIn } else { Action::ZoomOut });
    }
    let ray = camera.0.viewport_to_world(camera.1, *cursor).ok();
    let floor =
        ray.and_then(|ray| ray.plane_intersection_point(Vec3::Y * 0.4, InfinitePlane3d::new(Vec3::Y))).map(Vec3::xz);
    if *striking {
        *striking = buttons.pressed(MouseButton::Left);
        glass.intent.aim = floor;
        glass.intent.attack_held |= *striking;
    }
    if let Some(way) = floor.map(|floor| floor - stage.hero().position).filter(|way| way.length() > 0.3)
        && buttons.pressed(MouseButton::Right)
    {
        glass.intent.stick += way.normalize();
    }
}

fn read_touches(mut glass: Glass, touches: Res<Touches>, mut joystick: ResMut<Joystick>) {
    for touch in touches.iter_just_pressed() {
        *glass.device = Device::Touch;
        let origin = touch.start_position();
        if !glass.press(origin) && origin.x < glass.window.width() / 2.0 && joystick.0.is_none() {
            joystick.0 = Some(Thumb { id: touch.id(), origin, tilt: Vec2::ZERO });
        }
    }
    joystick.0 = joystick.0.and_then(|thumb| {
        let travel = touches.get_pressed(thumb.id)?.position() - thumb.origin;
        Some(Thumb { tilt: (travel / Joystick::REACH).clamp_length_max(1.0), ..thumb })
    });
    glass.intent.stick += joystick.0.map_or(Vec2::ZERO, |thumb| thumb.tilt);
    let held = touches.iter().any(|touch| glass.button_at(touch.start_position()) == Some(Action::Attack));
    glass.intent.attack_held |= held;
}
