//! The lines that webhooks post, in Discord's Markdown.

use hollow_shared::{
    Name,
    protocol::roads::{Event, Heroes},
    world::{Cell, Direction},
};

/// Escaping can double a text's length, and a line must fit in one message.
const MAX_CHARS: usize = 400;

/// Text that shows as it is: it cannot format, link or mention.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars().take(MAX_CHARS) {
        match c {
            // A backslash does not stop a mention. A zero-width space does, also for a bot that reads the channel.
            '@' => escaped.push_str("@\u{200b}"),
            _ if c.is_ascii_punctuation() => escaped.extend(['\\', c]),
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub(crate) fn bold(name: &Name) -> String {
    format!("**{}**", escape(name.as_str()))
}

/// None for an event that concerns only one player.
pub(crate) fn of_event(event: &Event) -> Option<String> {
    Some(match event {
        Event::SealBroken(cell, heroes) => format!("The seal {} is broken, by {}.", place(*cell), names(heroes)),
        Event::GateBuilt(cell, heroes) => format!("The waygate {} is built, by {}.", place(*cell), names(heroes)),
        Event::RingEnded(ring, name) => {
            format!("{} has won the last fight of the ring at depth {}.", bold(name), ring.0)
        }
        _ => return None,
    })
}

pub(crate) fn road_name(road: Direction) -> &'static str {
    match road {
        Direction::North => "north",
        Direction::South => "south",
        Direction::East => "east",
        Direction::West => "west",
        Direction::Up => "upward",
        Direction::Down => "downward",
    }
}

fn place(cell: Cell) -> String {
    let (road, depth) = cell.nearest_road();
    format!("at depth {} of the {} road", depth.0, road_name(road))
}

fn names(heroes: &Heroes) -> String {
    let names = heroes.names.iter().map(bold).collect::<Vec<_>>().join(", ");
    match heroes.total.saturating_sub(heroes.names.len() as u32) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}
