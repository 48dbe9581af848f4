//! The six-way compass. A hollow arrow is a new exit and a solid one leads to a known room.

use bevy::prelude::*;
use hollow_shared::world::Direction;

use crate::{
    chart::Chart,
    ui::{
        element::{El, column, row},
        kit::{Face, Kit},
    },
};

impl Kit<'_> {
    /// The arrow for one way out of this room, and its colour.
    pub fn exit_mark(&self, way: Direction) -> (&'static str, Color) {
        let (new, known) = match way {
            Direction::North => ("△", "▲"),
            Direction::South => ("▽", "▼"),
            Direction::West => ("◁", "◀"),
            Direction::East => ("▷", "▶"),
            Direction::Up => ("⇧", "⬆"),
            Direction::Down => ("⇩", "⬇"),
        };
        let status = &self.stage.status;
        match self.stage.room.aperture(way) {
            None => ("·", self.palette.trim),
            Some(_) if self.get::<Chart>().party_exit(self.stage.room.cell) == Some(way) => ("★", self.palette.leaf),
            Some(_) if !status.explored.contains(way) => (new, self.palette.gold),
            Some(_) if status.dangerous.contains(way) => (known, self.palette.ember),
            Some(_) => (known, self.palette.teal),
        }
    }
}

pub fn panel(kit: &Kit) -> El {
    let marks = |kit: &Kit| (Direction::ALL.map(|way| kit.exit_mark(way)), kit.stage.room.cell.y());
    kit.panel().padding(10.0, kit.fit(7.0, 3.0)).child(column(0.0).showing(marks, |kit, (marks, level)| {
        let side = kit.fit(20.0, 17.0);
        let cell = |content: El| row(0.0).size(side, side).centred().child(content);
        let mark =
            |way: Direction| cell(kit.text(marks[way as usize].0, Face::Strong, side - 2.0, marks[way as usize].1));
        let rose = column(0.0).centred().children([
            mark(Direction::North),
            row(0.0).children([mark(Direction::West), cell(kit.plain("✦", 11.0)), mark(Direction::East)]),
            mark(Direction::South),
        ]);
        let level = row(0.0).style(|node| node.height = px(side)).child(kit.muted(level.to_string(), 12.0));
        let stairs = column(0.0).centred().children([mark(Direction::Up), level, mark(Direction::Down)]);
        let legend = [("△", "hud-exit-new", kit.palette.gold), ("▲", "hud-exit-known", kit.palette.teal)].map(
            |(mark, key, colour)| {
                row(3.0).children([kit.text(mark, Face::Strong, 11.0, colour), kit.muted(kit.say(key), 11.0)])
            },
        );
        column(2.0)
            .centred()
            .child(row(8.0).children([rose, El::default().size(1.0, side * 2.4).fill(kit.palette.trim), stairs]))
            .children((!kit.canvas.is_compact()).then(|| row(8.0).children(legend)))
    }))
}
