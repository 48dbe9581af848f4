//! The party on the HUD: who is where, and who waits for whom at a room's end.

use bevy::prelude::*;
use hollow_shared::world::Cell;

use super::controls;
use crate::{
    config::Action,
    session::WorldMap,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, row},
        widgets::clipped,
    },
};

const MAX_ROWS: usize = 3;

#[derive(Clone, PartialEq)]
struct Row {
    name: String,
    colour: Color,
    /// In percent.
    health: u8,
    is_member: bool,
    /// For a member in another room: that room, and the arrow of the exit that leads there.
    away: Option<(Cell, &'static str)>,
}

/// The party first, and then the other heroes in the room.
fn rows(ui: &UiContext) -> Vec<Row> {
    let party = ui.get::<WorldMap>().party();
    let here = ui.scene.friends().filter_map(|friend| {
        let name = friend.name.as_ref()?;
        let health = (friend.actor.hp / friend.actor.max_hp.max(1.0) * 100.0).ceil() as u8;
        let is_member = party.iter().any(|member| member.name == *name);
        Some(Row { name: name.to_string(), colour: friend.colour, health, is_member, away: None })
    });
    let away = party.iter().filter(|member| member.cell != ui.scene.room.cell).map(|member| {
        let arrow = ui.exit_towards(&member.name).map_or("·", |way| ["▶", "◀", "⬆", "⬇", "▼", "▲"][way as usize]);
        let away = Some((member.cell, arrow));
        Row { name: member.name.to_string(), colour: ui.palette.leaf, health: member.health, is_member: true, away }
    });
    let mut rows: Vec<Row> = here.chain(away).collect();
    rows.sort_by_key(|row| !row.is_member);
    rows
}

pub fn panel() -> Element {
    column(0.0).when(|ui| !rows(ui).is_empty()).rebuild_on(rows, |ui, rows| {
        let more = rows.len().checked_sub(MAX_ROWS).filter(|more| *more > 0);
        let lines = rows.into_iter().take(MAX_ROWS).map(|Row { name, colour, health, is_member, away }| {
            let icon = if health == 0 {
                "skull"
            } else if is_member {
                "party"
            } else {
                "person"
            };
            let name = clipped(ui.text(name, FontFace::Strong, 12.0, colour.mix(&Color::WHITE, 0.35)));
            let meter = ui.meter(6.0, [colour; 2], move |_| f32::from(health) / 100.0).width(48.0);
            let place = away.map(|(cell, arrow)| {
                let place = ui.muted(ui.place(cell), 11.0).wrapped(Justify::Left).grow();
                row(6.0).children([ui.text(arrow, FontFace::Strong, 13.0, ui.palette.leaf).width(16.0), place])
            });
            column(0.0).child(row(6.0).children([ui.icon(icon, 16.0), name, meter])).children(place)
        });
        let more = more.map(|more| ui.muted(ui.tr_with("hud-more", &[("count", &more)]), 12.0));
        ui.panel().width(ui.by_size(204.0, 184.0)).padding(10.0, 6.0).children(lines).children(more)
    })
}

/// While a card's exit waits: for whom, how long, and how to go at once or to stay.
pub fn waiting(ui: &UiContext) -> Element {
    let text = ui.strong("", 13.0).bind_text(|ui| {
        let Some((view, way)) = ui.view().zip(ui.pending_exit()) else { return String::new() };
        let names = ui.names_of_others(view.waiting().choosing.iter().copied()).unwrap_or_default();
        let way = ui.tr(&format!("way-{}", way.word()));
        ui.tr_with("party-waiting", &[("names", &names), ("way", &way), ("seconds", &view.waiting().seconds_left)])
    });
    let button = |action, key| controls::chip(ui, action, ui.plain(ui.tr(key), 12.0));
    let buttons = row(6.0).children([button(Action::Interact, "party-go-now"), button(Action::Cards, "party-stay")]);
    ui.panel().padding(14.0, 7.0).centred().when(|ui| ui.pending_exit().is_some()).children([text, buttons])
}
