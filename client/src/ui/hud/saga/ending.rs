//! The end screen, and the table of past sagas.

use bevy::prelude::*;
use hollow_shared::saga::{Overlord, Record, Side};

use crate::ui::toolkit::{
    context::{FontFace, UiContext},
    element::{Element, column, row},
    widgets::clock,
};

pub fn panel() -> Element {
    let ended = |ui: &UiContext| ui.saga_replica().and_then(|saga_replica| saga_replica.ending()).cloned();
    column(0.0).rebuild_on(ended, |ui, record| record.map_or_else(Element::default, |record| end_screen(ui, &record)))
}

fn end_screen(ui: &UiContext, record: &Record) -> Element {
    let overlord = ui.i18n.saga_name("overlord", record.overlord.key());
    let (icon, title, text, colour) = match record.winner {
        Side::Heroes => ("crown", "saga-victory", "saga-victory-text", ui.palette.gold),
        _ => ("skull", "saga-defeat", "saga-defeat-text", ui.palette.arcane.mix(&Color::WHITE, 0.3)),
    };
    let stat = |key: &str, value: String| {
        column(0.0).grow().centred().children([ui.title(value, ui.by_size(24.0, 18.0)), ui.muted(ui.tr(key), 11.0)])
    };
    let stats = row(4.0).children([
        stat("saga-waves", record.waves.to_string()),
        stat("saga-time", clock(record.seconds)),
        stat("saga-deepest", record.floor.to_string()),
        stat("saga-slain", record.monsters_slain.to_string()),
        stat("saga-lost", record.heroes_lost.to_string()),
    ]);
    let names: Vec<&str> = record.guests.iter().take(3).map(|name| name.as_str()).collect();
    let guests =
        (!names.is_empty()).then(|| ui.muted(ui.tr_with("saga-joined", &[("names", &names.join(", "))]), 12.0));
    let next_overlord = ui.i18n.saga_name("overlord", Overlord::of_saga(record.number.saturating_add(1)).key());
    let next = ui.strong("", 13.0).coloured(ui.palette.gold).bind_text(move |ui| {
        ui.tr_with(
            "saga-next",
            &[("overlord", &next_overlord), ("seconds", &ui.board().map_or(0, |board| board.seconds_left))],
        )
    });
    let heading = column(ui.by_size(5.0, 1.0)).centred().children([
        ui.icon(icon, ui.by_size(48.0, 16.0)),
        ui.eyebrow(&ui.tr_with("saga-number", &[("number", &record.number)]), ui.palette.ember),
        ui.text(ui.tr(title), FontFace::Title, ui.by_size(34.0, 24.0), colour),
        ui.plain(ui.tr_with(text, &[("overlord", &overlord)]), ui.by_size(15.0, 13.0)).wrapped(Justify::Center),
        ui.rule(),
    ]);
    let panel = ui.panel().fill(ui.palette.panel.with_alpha(0.985)).width(ui.by_size(520.0, 470.0));
    let panel = panel.padding(22.0, ui.by_size(18.0, 8.0)).style(|node| node.row_gap = px(ui.by_size(12.0, 5.0)));
    let foot = column(2.0).centred().children(guests.map(|guests| guests.wrapped(Justify::Center))).child(next);
    panel.children([heading, stats, past_sagas(ui, ui.by_size(4.0, 2.0) as usize), foot])
}

/// The total score of all known sagas, and then the latest `most` of them, newest first.
pub fn past_sagas(ui: &UiContext, most: usize) -> Element {
    let records = || ui.saga_replica().into_iter().flat_map(|saga_replica| saga_replica.records().rev());
    if records().next().is_none() {
        return column(0.0).centred().child(ui.paragraph(ui.tr("saga-none")));
    }
    let wins = |side| records().filter(|record| record.winner == side).count();
    let score = ui.tr_with("saga-score", &[("heroes", &wins(Side::Heroes)), ("overlords", &wins(Side::Overlord))]);
    let line = |record: &Record| {
        let (key, colour) = match record.winner {
            Side::Heroes => ("saga-fell", ui.palette.gold),
            _ => ("saga-endured", ui.palette.arcane.mix(&Color::WHITE, 0.3)),
        };
        row(8.0).padding(8.0, 3.0).fill(ui.palette.cream.with_alpha(0.012)).children([
            ui.muted(record.number.to_string(), 12.0).width(34.0),
            ui.plain(ui.i18n.saga_name("overlord", record.overlord.key()), 13.0).grow(),
            ui.text(
                ui.tr_with(key, &[("wave", &record.waves), ("floor", &record.floor)]),
                FontFace::Strong,
                12.0,
                colour,
            ),
            ui.muted(clock(record.seconds), 12.0).width(36.0),
        ])
    };
    let score = row(0.0).centred().child(ui.eyebrow(&score, ui.palette.muted));
    column(2.0).child(score).children(records().take(most).map(line))
}
