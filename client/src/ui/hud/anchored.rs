//! The parts of the HUD that follow points in the scene: name plates, numbers, signs and pings.

mod elites;
mod guide;
mod keeper;
mod numbers;
mod pings;
mod plates;
mod signs;

use bevy::prelude::*;

use crate::{
    scene::DioramaViewport,
    state::Step,
    ui::toolkit::{
        context::UiContext,
        element::{Element, column, cover},
    },
};

/// The box that a pinned element is centred in.
const BOX: Vec2 = Vec2::new(320.0, 120.0);

/// Maps points of the scene to the canvas, by this frame's camera.
#[derive(Resource, Default)]
struct ScreenProjection {
    clip_from_world: Mat4,
    canvas: Vec2,
    /// The dioramas' viewports, over which nothing is pinned.
    holes: Vec<Rect>,
}

impl ScreenProjection {
    fn project(&self, point: Vec3) -> Vec2 {
        (self.clip_from_world.project_point3(point).xy() * Vec2::new(0.5, -0.5) + 0.5) * self.canvas
    }
}

impl UiContext<'_> {
    /// Where a point of the scene is on the canvas.
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.get::<ScreenProjection>().project(point)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<ScreenProjection>().add_plugins((numbers::plugin, pings::plugin));
    app.init_resource::<plates::Layout>();
    app.add_systems(Update, (update_projection, plates::lay_out).chain().in_set(Step::AfterAnimate));
}

fn update_projection(
    camera: Single<(&Camera, &Transform)>,
    scale: Res<UiScale>,
    viewports: Query<(&ComputedNode, &UiGlobalTransform), With<DioramaViewport>>,
    mut projection: ResMut<ScreenProjection>,
) {
    let holes = viewports.iter().map(|(node, at)| {
        Rect::from_center_size(at.translation * node.inverse_scale_factor, node.size * node.inverse_scale_factor)
            .inflate(24.0)
    });
    *projection = ScreenProjection {
        clip_from_world: camera.0.clip_from_view() * camera.1.to_matrix().inverse(),
        canvas: camera.0.logical_viewport_size().unwrap_or_default() / scale.0,
        holes: holes.collect(),
    };
}

/// Centres `content` on a point of the canvas, at a scale. With no point it is hidden.
pub fn pinned(content: Element, place: impl Fn(&UiContext) -> Option<(Vec2, f32)> + Send + Sync + 'static) -> Element {
    let read = move |ui: &UiContext| {
        let holes = &ui.get::<ScreenProjection>().holes;
        let shown = place(ui).filter(|(at, _)| at.is_finite() && !holes.iter().any(|hole| hole.contains(*at)));
        shown.map(|(at, scale)| ((at - BOX / 2.0).round(), scale))
    };
    let apply = |entity: &mut EntityWorldMut, shown: Option<(Vec2, f32)>| {
        let (at, scale) = shown.unwrap_or((Vec2::ONE, 1.0));
        let visibility = if shown.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        if let Some(mut now) = entity.get_mut::<Visibility>() {
            now.set_if_neq(visibility);
        }
        if let Some(mut transform) = entity.get_mut::<UiTransform>() {
            *transform = UiTransform { scale: Vec2::splat(scale), ..UiTransform::from_xy(px(at.x), px(at.y)) };
        }
    };
    column(0.0).pin(0.0, 0.0).size(BOX.x, BOX.y).centred().child(content).bind_with(read, apply).animated()
}

/// Puts text on a dark patch, so that it can be read over a pale figure.
fn backed(text: Element) -> Element {
    let patch = column(0.0).padding(3.0, 0.0).fill(Color::BLACK.with_alpha(0.78));
    patch.style(|node| node.border_radius = BorderRadius::all(px(5))).child(text)
}

/// What is shown over any scene, a replay's and a spectator's too.
pub fn labels(ui: &UiContext) -> Element {
    cover().children([elites::all(), numbers::all(ui), plates::all()])
}

/// What is shown to a player who has a hero in the scene.
pub fn guidance(ui: &UiContext) -> Element {
    cover().children([signs::all(), keeper::speech(), pings::all(), guide::arrow(ui)])
}
