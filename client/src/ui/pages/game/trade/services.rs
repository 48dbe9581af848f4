//! The merchant's services: the bank, and paid travel between checkpoints.

use bevy::prelude::*;
use hollow_shared::progress::{self, Deal, Shards};

use super::{dealing, priced, wealth};
use crate::ui::toolkit::{
    context::{FontFace, UiContext},
    element::{Element, column, row},
    menu::Choice,
    widgets::clipped,
};

pub(super) fn bank(ui: &UiContext) -> Element {
    let carried = ui.scene.status.shards;
    let banked = ui.scene.status.kit.bank;
    let half = |shards: Shards| Shards(shards.0.div_ceil(2));
    let offer = |key, shards, deal: fn(Shards) -> Deal| priced(ui, key, shards, deal(shards));
    column(8.0).style(|node| node.justify_content = JustifyContent::Center).children([
        ui.paragraph(ui.tr("trade-bank-text")),
        ui.side_by_side([
            offer("trade-deposit", carried, Deal::Deposit),
            offer("trade-deposit-half", half(carried), Deal::Deposit),
        ]),
        ui.side_by_side([
            offer("trade-withdraw", banked, Deal::Withdraw),
            offer("trade-withdraw-half", half(banked), Deal::Withdraw),
        ]),
    ])
}

pub(super) fn travel(ui: &UiContext) -> Element {
    let here = ui.scene.room.cell;
    let ways = ui.scene.status.kit.checkpoints().filter(|&cell| cell != here).map(|cell| {
        let way = ui
            .focusable(Choice::new(format!("to {cell}"), dealing(Deal::Travel(cell))))
            .style(|node| (node.width, node.min_height) = (percent(49.3), px(34)));
        let fare = progress::fare_with(here, cell, &ui.scene.content.rules);
        let colour = if fare <= wealth(ui) { ui.palette.gold } else { ui.palette.blood };
        let fare = ui.text(fare.to_string(), FontFace::Strong, 15.0, colour);
        way.children([ui.icon("flame", 16.0), clipped(ui.plain(ui.place(cell), 13.0)), ui.icon("shard", 16.0), fare])
    });
    let ways = row(0.0).children(ways).style(|node| {
        (node.flex_wrap, node.row_gap, node.justify_content) = (FlexWrap::Wrap, px(4), JustifyContent::SpaceBetween)
    });
    column(6.0).children([ui.paragraph(ui.tr("trade-travel-text")), ways])
}
