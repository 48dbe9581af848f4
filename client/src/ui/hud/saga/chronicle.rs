//! The chronicle, which scrolls up as each new line comes.

use bevy::prelude::*;
use hollow_shared::saga::{Entry, SagaReplica};

use crate::ui::toolkit::{
    context::{FontFace, UiContext},
    element::{Element, column},
};

/// Enough to fill the tallest panel.
const LINES: usize = 16;
const SCROLL_SECONDS: f32 = 0.35;

pub fn panel(ui: &UiContext) -> Element {
    let scroll = column(0.0).pin(0.0, -0.0).style(|node| node.width = percent(100));
    let scroll = scroll.rebuild_on(
        |ui| ui.saga_replica().map_or(0, SagaReplica::lines_received),
        |ui, _| {
            let entries =
                ui.saga_replica().into_iter().flat_map(|saga_replica| saga_replica.chronicle().rev().take(LINES));
            let mut lines: Vec<Element> = entries.enumerate().filter_map(|(age, entry)| line(ui, entry, age)).collect();
            lines.reverse();
            let born = ui.get::<Time<Real>>().elapsed_secs_f64();
            column(ui.by_size(6.0, 3.0)).children(lines).bind(move |ui| {
                let age = (ui.get::<Time<Real>>().elapsed_secs_f64() - born) as f32 / SCROLL_SECONDS;
                let left = 1.0 - EaseFunction::QuadraticOut.sample_clamped(age);
                UiTransform::from_xy(px(0), px((left * ui.by_size(37.0, 30.0)).round()))
            })
        },
    );
    let page = column(0.0).style(|node| (node.flex_grow, node.overflow) = (1.0, Overflow::clip())).child(scroll);
    ui.panel().fill(ui.palette.panel).padding(ui.by_size(12.0, 8.0), 8.0).child(page)
}

/// One line: a tag in the speaker's colour, then the text in a paler colour that dims with age.
fn line(ui: &UiContext, entry: &Entry, age: usize) -> Option<Element> {
    let tongue = ui.i18n.saga_language();
    let size = ui.by_size(13.0, 12.0);
    let colour = Color::srgb_u8(entry.speaker.colour()[0], entry.speaker.colour()[1], entry.speaker.colour()[2]);
    let pale = colour.mix(&ui.palette.cream, 0.55).mix(&ui.palette.panel, (age as f32 * 0.03).min(0.35));
    let text = (TextSpan(entry.text(tongue)?), ui.font(FontFace::Plain, size), TextColor(pale));
    let tag = ui.text(format!("[{}] ", entry.speaker.tag(tongue)), FontFace::Strong, size, colour);
    Some(tag.wrapped(Justify::Left).with(children![text]))
}
