//! The end screen, and the table of past sagas.

use bevy::prelude::*;
use hollow_shared::saga::{Overlord, Record, Side};

use crate::ui::{
    element::{El, column, row},
    kit::{Face, Kit},
    widgets::clock,
};

pub fn panel() -> El {
    let ended = |kit: &Kit| kit.theatre().and_then(|theatre| theatre.ending()).cloned();
    column(0.0).showing(ended, |kit, record| record.map_or_else(El::default, |record| verdict(kit, &record)))
}

fn verdict(kit: &Kit, record: &Record) -> El {
    let overlord = kit.words.legend("overlord", record.overlord.key());
    let (icon, title, text, colour) = match record.winner {
        Side::Heroes => ("crown", "saga-victory", "saga-victory-text", kit.palette.gold),
        _ => ("skull", "saga-defeat", "saga-defeat-text", kit.palette.arcane.mix(&Color::WHITE, 0.3)),
    };
    let figure = |key: &str, value: String| {
        column(0.0).grow().centred().children([kit.title(value, kit.fit(24.0, 18.0)), kit.muted(kit.say(key), 11.0)])
    };
    let figures = row(4.0).children([
        figure("saga-waves", record.waves.to_string()),
        figure("saga-time", clock(record.seconds)),
        figure("saga-deepest", record.floor.to_string()),
        figure("saga-slain", record.monsters_slain.to_string()),
        figure("saga-lost", record.heroes_lost.to_string()),
    ]);
    let names: Vec<&str> = record.guests.iter().take(3).map(|name| name.as_str()).collect();
    let guests = (!names.is_empty()).then(|| kit.muted(kit.tell("saga-joined", &[("names", &names.join(", "))]), 12.0));
    let heir = kit.words.legend("overlord", Overlord::of_saga(record.number.saturating_add(1)).key());
    let next = kit.strong("", 13.0).coloured(kit.palette.gold).saying(move |kit| {
        kit.tell("saga-next", &[("overlord", &heir), ("seconds", &kit.board().map_or(0, |board| board.seconds_left))])
    });
    let heading = column(kit.fit(5.0, 1.0)).centred().children([
        kit.icon(icon, kit.fit(48.0, 16.0)),
        kit.eyebrow(&kit.tell("saga-number", &[("number", &record.number)]), kit.palette.ember),
        kit.text(kit.say(title), Face::Title, kit.fit(34.0, 24.0), colour),
        kit.plain(kit.tell(text, &[("overlord", &overlord)]), kit.fit(15.0, 13.0)).wrapped(Justify::Center),
        kit.rule(),
    ]);
    let panel = kit.panel().fill(kit.palette.panel.with_alpha(0.985)).width(kit.fit(520.0, 470.0));
    let panel = panel.padding(22.0, kit.fit(18.0, 8.0)).style(|node| node.row_gap = px(kit.fit(12.0, 5.0)));
    let foot = column(2.0).centred().children(guests.map(|guests| guests.wrapped(Justify::Center))).child(next);
    panel.children([heading, figures, past_sagas(kit, kit.fit(4.0, 2.0) as usize), foot])
}

/// The latest few sagas, newest first, under the score of all that are known.
pub fn past_sagas(kit: &Kit, most: usize) -> El {
    let records = || kit.theatre().into_iter().flat_map(|theatre| theatre.records().rev());
    if records().next().is_none() {
        return column(0.0).centred().child(kit.paragraph(kit.say("saga-none")));
    }
    let wins = |side| records().filter(|record| record.winner == side).count();
    let score = kit.tell("saga-score", &[("heroes", &wins(Side::Heroes)), ("overlords", &wins(Side::Overlord))]);
    let line = |record: &Record| {
        let (key, colour) = match record.winner {
            Side::Heroes => ("saga-fell", kit.palette.gold),
            _ => ("saga-endured", kit.palette.arcane.mix(&Color::WHITE, 0.3)),
        };
        row(8.0).padding(8.0, 3.0).fill(kit.palette.cream.with_alpha(0.012)).children([
            kit.muted(record.number.to_string(), 12.0).width(34.0),
            kit.plain(kit.words.legend("overlord", record.overlord.key()), 13.0).grow(),
            kit.text(kit.tell(key, &[("wave", &record.waves), ("floor", &record.floor)]), Face::Strong, 12.0, colour),
            kit.muted(clock(record.seconds), 12.0).width(36.0),
        ])
    };
    let score = row(0.0).centred().child(kit.eyebrow(&score, kit.palette.muted));
    column(2.0).child(score).children(records().take(most).map(line))
}
