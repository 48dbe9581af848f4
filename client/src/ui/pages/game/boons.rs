//! The page that lists the hero's skill and boons.

use bevy::prelude::*;

use crate::ui::toolkit::{
    context::UiContext,
    element::{Element, column, row},
};

/// Lays powers out in two rows.
pub fn grid(cells: Vec<Element>) -> Element {
    let width = 100.0 / cells.len().div_ceil(2).max(3) as f32 - 0.8;
    let sized = |cell: Element| {
        cell.style(|node| (node.width, node.flex_grow, node.flex_basis) = (percent(width), 0.0, Val::Auto))
    };
    row(6.0).children(cells.into_iter().map(sized)).style(|node| {
        (node.flex_wrap, node.row_gap, node.align_items) = (FlexWrap::Wrap, px(5), AlignItems::Stretch);
    })
}

pub fn page(ui: &UiContext) -> Element {
    let (skill, boons) = (ui.held_skill(), ui.held_boons());
    let legend = ui.status_legend(&skill.into_iter().chain(boons.iter().copied()).collect::<Vec<_>>());
    let skill = match skill {
        Some(skill) => row(10.0).children([ui.power_summary(skill), ui.power_tag(skill)]),
        None => ui.paragraph(ui.tr("boon-no-skill")),
    };
    let count = ui.tr_with("boon-count", &[("count", &boons.len()), ("slots", &ui.scene.content.rules.boons.slots)]);
    let count = ui.eyebrow(&count, ui.palette.gold);
    let boons = match &boons[..] {
        [] => ui.paragraph(ui.tr("boon-none")),
        boons => grid(boons.iter().map(|boon| ui.power_summary(boon)).collect()),
    };
    column(3.0).style(|node| node.justify_content = JustifyContent::SpaceAround).children([skill, count, boons, legend])
}
