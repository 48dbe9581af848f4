//! Renders the glyphs that play needs in advance, because each new glyph uploads its whole atlas to the GPU again.

use bevy::{prelude::*, text::FontAtlasSet};

use super::{
    Layer,
    context::{FontFace, UiContext},
    element::{Element, column},
};
use crate::{
    config::Language,
    state::{Canvas, Screen, Step},
};

/// The faces that the HUD and a fight's overlays use, each with its sizes: for any window, for a large one and for a
/// compact one.
const STYLES: [(FontFace, [&[u8]; 3]); 3] = [
    (FontFace::Plain, [&[11, 12, 13, 14, 15, 16], &[], &[]]),
    (FontFace::Strong, [&[11, 12, 13, 14, 15, 16, 20, 24], &[18], &[17]]),
    (FontFace::Title, [&[14, 20, 30], &[21, 40], &[12, 18, 24]]),
];
/// Includes ligatures, which are glyphs of their own.
const PUNCTUATION: &str = "·—…× ff fi fl ffi ffl ";
const MARKS: &str = "−«»⚠←→↑↓✦●○✓★△▲▽▼◁◀▷▶⇧⬆⇩⬇➤";
/// How long the window must keep its size before glyphs are rendered, so that none are rendered during a resize.
const REST_SECONDS: f64 = 0.5;

/// The real time at which the UI's scale last changed.
#[derive(Resource, Default)]
struct Rescaled(f64);

pub fn plugin(app: &mut App) {
    app.init_resource::<Rescaled>().add_systems(Update, forget_old_sizes.in_set(Step::React));
    app.add_systems(Startup, |world: &mut World| {
        let rested = |ui: &UiContext| {
            let rest = ui.get::<Time<Real>>().elapsed_secs_f64() - ui.get::<Rescaled>().0;
            let due = rest > REST_SECONDS || *ui.get::<State<Screen>>() == Screen::Loading;
            due.then(|| (ui.i18n.language(), ui.canvas.is_compact()))
        };
        let unseen = column(0.0).pin(0.0, 0.0).with(Visibility::Hidden);
        unseen
            .rebuild_on(rested, |ui, due| due.map_or_else(Element::default, |_| all_glyphs(ui)))
            .mount(world, Layer::Hidden);
    });
}

/// Frees the font atlases when the scale changes, because Bevy keeps one for every size that was ever drawn. All text
/// is laid out again at that point.
fn forget_old_sizes(
    canvas: Res<Canvas>,
    time: Res<Time<Real>>,
    (mut atlases, mut rescaled): (ResMut<FontAtlasSet>, ResMut<Rescaled>),
    mut pixels: Local<f32>,
) {
    if std::mem::replace(&mut *pixels, canvas.pixels()) != canvas.pixels() {
        atlases.clear();
        rescaled.0 = time.elapsed_secs_f64();
    }
}

fn all_glyphs(ui: &UiContext) -> Element {
    let cyrillic = ('А'..='я').chain(['Ё', 'ё']).filter(|_| ui.i18n.language() == Language::Ru);
    let letters: String = (' '..='~').chain(cyrillic).chain(PUNCTUATION.chars()).collect();
    let lines = STYLES.into_iter().flat_map(|(face, [always, roomy, compact])| {
        let text = if matches!(face, FontFace::Title) { letters.clone() } else { format!("{letters}{MARKS}") };
        let sizes = always.iter().chain(if ui.canvas.is_compact() { compact } else { roomy });
        sizes.map(move |&size| ui.text(&text, face, size.into(), Color::WHITE))
    });
    column(0.0).children(lines)
}
