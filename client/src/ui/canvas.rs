//! Fits the UI to the window, and asks for a phone that is held upright to be turned.

use bevy::prelude::*;

use super::{
    Layer,
    element::{column, cover},
    kit::Kit,
};
use crate::{app::Step, settings::Settings, words::Language};

/// The size that the UI is designed at.
const USUAL: Vec2 = Vec2::new(1280.0, 720.0);
/// Every page and the compact HUD fit in this, and the UI is never scaled up so far that they would not.
const LEAST: Vec2 = Vec2::new(960.0, 444.0);
/// The full HUD needs this.
const ROOMY: Vec2 = Vec2::new(1160.0, 640.0);

/// The window, in the UI's own units.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Canvas {
    size: Vec2,
    pixels: f32,
}

impl Canvas {
    pub fn is_portrait(&self) -> bool {
        self.size.y > self.size.x
    }

    pub fn is_compact(&self) -> bool {
        self.size.cmplt(ROOMY).any()
    }

    /// The share of the window's height that the objective and the boss's panel take.
    pub fn boss_panel_share(&self) -> f32 {
        (if self.is_compact() { 98.0 } else { 122.0 }) / self.size.y
    }

    /// How much wider a spectator's right panels are than the left ones, as a share of the window's height.
    pub fn side_panel_share(&self) -> f32 {
        (if self.is_compact() { 66.0 } else { 104.0 }) / self.size.y
    }

    /// Physical pixels in one unit.
    pub fn pixels(&self) -> f32 {
        self.pixels
    }
}

impl Kit<'_> {
    /// What a tree is built for. When this changes, it must be built again.
    pub fn edition(&self) -> (Language, Canvas) {
        (self.words.language(), *self.canvas)
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Canvas { size: USUAL, pixels: 1.0 });
    app.add_systems(Startup, mount_gate).add_systems(Update, measure.in_set(Step::Read));
}

fn measure(
    window: Single<&Window>,
    settings: Res<Settings>,
    mut canvas: ResMut<Canvas>,
    mut ui_scale: ResMut<UiScale>,
) {
    let size = window.size().max(Vec2::ONE);
    let scale = match size.y > size.x {
        true => size.x / 390.0,
        false => ((size / USUAL).min_element().max(0.88) * f32::from(settings.ui_scale) / 100.0)
            .min((size / LEAST).min_element()),
    };
    *canvas = Canvas { size: size / scale, pixels: scale * window.scale_factor() };
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

fn mount_gate(world: &mut World) {
    let gate = cover().when(|kit| kit.canvas.is_portrait()).showing(
        |kit| kit.edition(),
        |kit, _| {
            let notice = column(14.0).centred().width(300.0).children([
                kit.icon("rotate", 64.0),
                kit.title(kit.say("gate-title"), 22.0).wrapped(Justify::Center),
                kit.rule(),
                kit.muted(kit.say("gate-text"), 14.0).wrapped(Justify::Center),
            ]);
            cover().fill(kit.palette.night).centred().child(kit.panel().padding(20.0, 28.0).child(notice))
        },
    );
    gate.mount(world, Layer::Gate);
}
