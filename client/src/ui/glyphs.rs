//! Draws the letters that play needs ahead of it, since each new one has its whole atlas sent to the adapter again.

use bevy::{prelude::*, text::FontAtlasSet};

use super::{
    Canvas, Layer,
    element::{El, column},
    kit::{Face, Kit},
};
use crate::{
    app::{Screen, Step},
    words::Language,
};

/// The faces and sizes that the HUD and the overlays of a fight are set in: for every window, a large one and a small one.
const STYLES: [(Face, [&[u8]; 3]); 3] = [
    (Face::Plain, [&[11, 12, 13, 14, 15, 16], &[], &[]]),
    (Face::Strong, [&[11, 12, 13, 14, 15, 16, 20], &[18, 24], &[17]]),
    (Face::Title, [&[14, 20, 30], &[21, 40], &[18, 24]]),
];
/// The fonts join some runs of letters into glyphs of their own.
const PUNCTUATION: &str = "·—…× ff fi fl ffi ffl ";
const MARKS: &str = "−«»⚠←→↑↓✦●○✓★△▲▽▼◁◀▷▶⇧⬆⇩⬇";
/// How long a window must keep its size, so that nothing is drawn for the sizes that it is dragged through.
const REST_SECONDS: f64 = 0.5;

/// The real time at which the size of letters last changed.
#[derive(Resource, Default)]
struct Rescaled(f64);

pub fn plugin(app: &mut App) {
    app.init_resource::<Rescaled>().add_systems(Update, forget_old_sizes.in_set(Step::React));
    app.add_systems(Startup, |world: &mut World| {
        let rested = |kit: &Kit| {
            let rest = kit.get::<Time<Real>>().elapsed_secs_f64() - kit.get::<Rescaled>().0;
            let due = rest > REST_SECONDS || *kit.get::<State<Screen>>() == Screen::Loading;
            due.then(|| (kit.words.language(), kit.canvas.is_compact()))
        };
        let unseen = column(0.0).pin(0.0, 0.0).with(Visibility::Hidden);
        unseen.showing(rested, |kit, due| due.map_or_else(El::default, |_| specimen(kit))).mount(world, Layer::Unseen);
    });
}

/// Bevy keeps an atlas for every size that a font was ever drawn at. All text is laid out again when the scale changes.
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

fn specimen(kit: &Kit) -> El {
    let cyrillic = ('А'..='я').chain(['Ё', 'ё']).filter(|_| kit.words.language() == Language::Ru);
    let letters: String = (' '..='~').chain(cyrillic).chain(PUNCTUATION.chars()).collect();
    let lines = STYLES.into_iter().flat_map(|(face, [always, roomy, compact])| {
        let text = if matches!(face, Face::Title) { letters.clone() } else { format!("{letters}{MARKS}") };
        let sizes = always.iter().chain(if kit.canvas.is_compact() { compact } else { roomy });
        sizes.map(move |&size| kit.text(&text, face, size.into(), Color::WHITE))
    });
    column(0.0).children(lines)
}
