//! What the keeper says over her head: the story to a new hero, line by line, and her remarks to others.

use bevy::prelude::*;
use hollow_shared::content::{Count, Text};

use super::pinned;
use crate::{
    scene::{Site, above},
    ui::toolkit::{
        context::UiContext,
        element::{Element, column, cover},
    },
};

const LINE_SECONDS: f32 = 7.0;
const WIDTH: f32 = 250.0;

fn line(ui: &UiContext) -> Option<String> {
    ui.scene.site(Site::Keeper).filter(|_| ui.interaction().is_none())?;
    let turn = (ui.scene.age / LINE_SECONDS) as usize;
    let intro = &ui.scene.content.story.intro;
    let text: &Text = match ui.roads().count(Count::Depth) {
        0 => &intro[turn % intro.len()],
        _ => &ui.roads().remarks(ui.scene.content).nth(turn)?.text,
    };
    Some(ui.i18n.of(text))
}

pub fn speech() -> Element {
    cover().rebuild_on(line, |ui, line| {
        let Some(line) = line else { return Element::default() };
        let text = ui.plain(line, ui.by_size(13.0, 12.0)).coloured(ui.palette.night).wrapped(Justify::Left);
        let bubble = column(0.0).width(WIDTH).padding(9.0, 5.0).fill(ui.palette.cream.with_alpha(0.93)).child(text);
        let bubble = bubble.style(|node| node.border_radius = BorderRadius::all(px(8)));
        let tail = ui.plain("▼", 14.0).style(|node| node.margin.top = px(-5));
        // The box is centred on its point, so the speech sits at the foot of it and grows upward.
        let speech = column(0.0).centred().size(WIDTH, super::BOX.y).children([bubble, tail]);
        pinned(speech.style(|node| node.justify_content = JustifyContent::End), |ui| {
            Some((ui.project(above(ui.scene.site(Site::Keeper)?, 1.75)) - Vec2::Y * super::BOX.y / 2.0, 1.0))
        })
    })
}
