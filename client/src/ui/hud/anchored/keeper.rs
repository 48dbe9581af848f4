//! What the keeper says in a bubble: the story to a new hero, line by line, and her remarks to others.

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
const WIDTH: f32 = 270.0;

pub(super) fn line(ui: &UiContext) -> Option<String> {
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
        let text = ui.plain(line, ui.by_size(13.0, 12.0)).coloured(ui.palette.night).wrapped_at(WIDTH - 18.0);
        let bubble = column(0.0).padding(9.0, 5.0).fill(ui.palette.cream.with_alpha(0.93)).child(text);
        let bubble = bubble.style(|node| node.border_radius = BorderRadius::all(px(8)));
        // It leans away from where heroes arrive.
        let bubble = bubble.style(|node| node.right = px(WIDTH / 4.0));
        let tail = ui.plain("▲", 14.0).style(|node| node.margin.bottom = px(-5));
        // It hangs below her, where no exit's sign stands.
        let speech = column(0.0).size(WIDTH, super::BOX.y).style(|node| node.align_items = AlignItems::Center);
        pinned(speech.children([tail, bubble]), |ui| {
            Some((
                ui.project(above(ui.scene.site(Site::Keeper)? + Vec2::Y * 0.3, 0.0)) + Vec2::Y * super::BOX.y / 2.0,
                1.0,
            ))
        })
    })
}
