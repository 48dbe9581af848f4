//! The chronicle, which scrolls up as each new line comes.

use bevy::prelude::*;
use hollow_shared::saga::{Entry, Theatre};

use crate::ui::{
    element::{El, column},
    kit::{Face, Kit},
};

/// Enough to fill the tallest panel.
const LINES: usize = 16;
const SCROLL_SECONDS: f32 = 0.35;

pub fn panel(kit: &Kit) -> El {
    let scroll = column(0.0).pin(0.0, -0.0).style(|node| node.width = percent(100));
    let scroll = scroll.showing(
        |kit| kit.theatre().map_or(0, Theatre::lines_received),
        |kit, _| {
            let entries = kit.theatre().into_iter().flat_map(|theatre| theatre.chronicle().rev().take(LINES));
            let mut lines: Vec<El> = entries.enumerate().filter_map(|(age, entry)| line(kit, entry, age)).collect();
            lines.reverse();
            let born = kit.get::<Time<Real>>().elapsed_secs_f64();
            column(kit.fit(6.0, 3.0)).children(lines).bind(move |kit| {
                let age = (kit.get::<Time<Real>>().elapsed_secs_f64() - born) as f32 / SCROLL_SECONDS;
                let left = 1.0 - EaseFunction::QuadraticOut.sample_clamped(age);
                UiTransform::from_xy(px(0), px((left * kit.fit(37.0, 30.0)).round()))
            })
        },
    );
    let page = column(0.0).style(|node| (node.flex_grow, node.overflow) = (1.0, Overflow::clip())).child(scroll);
    kit.panel().fill(kit.palette.panel).padding(kit.fit(12.0, 8.0), 8.0).child(page)
}

/// A tag in its speaker's colour, and then the text in a paler one, which dulls as newer lines come.
fn line(kit: &Kit, entry: &Entry, age: usize) -> Option<El> {
    let (tongue, size) = (kit.words.tongue(), kit.fit(13.0, 12.0));
    let colour = Color::srgb_u8(entry.speaker.colour()[0], entry.speaker.colour()[1], entry.speaker.colour()[2]);
    let pale = colour.mix(&kit.palette.cream, 0.55).mix(&kit.palette.panel, (age as f32 * 0.03).min(0.35));
    let text = (TextSpan(entry.text(tongue)?), kit.font(Face::Plain, size), TextColor(pale));
    let tag = kit.text(format!("[{}] ", entry.speaker.tag(tongue)), Face::Strong, size, colour);
    Some(tag.wrapped(Justify::Left).with(children![text]))
}
