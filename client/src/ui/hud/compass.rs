//! The six-way compass. A hollow arrow is a new exit and a solid one leads to a known room.

use bevy::prelude::*;
use hollow_shared::world::Direction;

use crate::ui::toolkit::{
    context::{FontFace, UiContext},
    element::{Element, column, row},
};

pub fn panel(ui: &UiContext) -> Element {
    let marks = |ui: &UiContext| (Direction::ALL.map(|way| ui.exit_mark(way)), ui.scene.room.cell.y());
    ui.panel().padding(10.0, ui.by_size(7.0, 3.0)).child(column(0.0).rebuild_on(marks, |ui, (marks, level)| {
        let side = ui.by_size(20.0, 17.0);
        let cell = |content: Element| row(0.0).size(side, side).centred().child(content);
        let mark =
            |way: Direction| cell(ui.text(marks[way as usize].0, FontFace::Strong, side - 2.0, marks[way as usize].1));
        let rose = column(0.0).centred().children([
            mark(Direction::North),
            row(0.0).children([mark(Direction::West), cell(ui.plain("✦", 11.0)), mark(Direction::East)]),
            mark(Direction::South),
        ]);
        let level = row(0.0).style(|node| node.height = px(side)).child(ui.muted(level.to_string(), 12.0));
        let stairs = column(0.0).centred().children([mark(Direction::Up), level, mark(Direction::Down)]);
        let legend = [("△", "hud-exit-new", ui.palette.gold), ("▲", "hud-exit-known", ui.palette.teal)].map(
            |(mark, key, colour)| {
                row(3.0).children([ui.text(mark, FontFace::Strong, 11.0, colour), ui.muted(ui.tr(key), 11.0)])
            },
        );
        column(2.0)
            .centred()
            .child(row(8.0).children([rose, Element::default().size(1.0, side * 2.4).fill(ui.palette.trim), stairs]))
            .children((!ui.canvas.is_compact()).then(|| row(8.0).children(legend)))
    }))
}
