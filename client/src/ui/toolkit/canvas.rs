//! Scales the UI to the window, and shows a prompt to rotate a phone that is held upright.

use bevy::{prelude::*, text::TextLayoutInfo, ui::UiSystems};

use super::{
    Layer,
    context::UiContext,
    element::{column, cover},
};
use crate::{
    config::{Language, Settings},
    state::{Canvas, Step},
};

/// The size that the UI is designed at.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// Every page and the compact HUD fit in this, and the UI is never scaled up so far that they would not.
const MIN_SIZE: Vec2 = Vec2::new(960.0, 444.0);

impl UiContext<'_> {
    /// The language and the canvas. A tree of elements must be built again when either changes.
    pub fn layout_key(&self) -> (Language, Canvas) {
        (self.i18n.language(), *self.canvas)
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Canvas::new(DESIGN_SIZE, 1.0));
    app.add_systems(Startup, mount_rotate_prompt).add_systems(Update, measure.in_set(Step::ReadInput));
    app.add_systems(PostUpdate, snap_glyphs.after(UiSystems::PostLayout));
}

/// Puts each glyph on whole pixels. Textures are sampled without filtering, so a thin letter half a pixel off vanishes.
fn snap_glyphs(mut layouts: Query<&mut TextLayoutInfo, Changed<TextLayoutInfo>>) {
    for mut layout in &mut layouts {
        for glyph in &mut layout.bypass_change_detection().glyphs {
            let half = glyph.atlas_info.rect.half_size();
            glyph.position = (glyph.position - half).round() + half;
        }
    }
}

fn measure(
    window: Single<&Window>,
    settings: Res<Settings>,
    mut canvas: ResMut<Canvas>,
    mut ui_scale: ResMut<UiScale>,
) {
    let size = window.size().max(Vec2::ONE);
    let scale = if size.y > size.x {
        size.x / 390.0
    } else {
        ((size / DESIGN_SIZE).min_element().max(0.88) * f32::from(settings.ui_scale) / 100.0)
            .min((size / MIN_SIZE).min_element())
    };
    canvas.set_if_neq(Canvas::new(size / scale, scale * window.scale_factor()));
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

fn mount_rotate_prompt(world: &mut World) {
    let prompt = cover().when(|ui| ui.canvas.is_portrait()).rebuild_on(
        |ui| ui.layout_key(),
        |ui, _| {
            let notice = column(14.0).centred().width(300.0).children([
                ui.icon("rotate", 64.0),
                ui.title(ui.tr("gate-title"), 22.0).wrapped(Justify::Center),
                ui.rule(),
                ui.muted(ui.tr("gate-text"), 14.0).wrapped(Justify::Center),
            ]);
            cover().fill(ui.palette.night).centred().child(ui.panel().padding(20.0, 28.0).child(notice))
        },
    );
    prompt.mount(world, Layer::RotatePrompt);
}
