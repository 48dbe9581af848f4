//! A boss's moves.

use super::{
    EnemyKind, Impact, Key, Text,
    effects::MIN_WARNING,
    enemies::read_missile_look,
    powers::read_sound,
    reader::{Row, Rows},
    rules::MAX_PHASES,
    text::MAX_NAME_CHARS,
};

const MAX_HINT_CHARS: usize = 70;

/// What a move puts into the room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// One circle, which may stay for `lasts`.
    Circle {
        radius: f32,
        lasts: f32,
    },
    /// Circles scattered round the point aimed at.
    Rain {
        count: u8,
        radius: f32,
        lasts: f32,
    },
    /// Circles that roll from the boss through the point aimed at.
    Line {
        count: u8,
        radius: f32,
    },
    /// Missiles, with `spread` radians between two.
    Fan {
        count: u8,
        spread: f32,
        speed: f32,
        look: u8,
    },
    /// Missiles all round.
    Ring {
        count: u8,
        speed: f32,
        look: u8,
    },
    /// A row of missiles that crosses the room, with one gap of this many tiles.
    Wall {
        gap: u8,
        speed: f32,
        look: u8,
    },
    /// Hits the whole room, except where a pillar or a wall stands between.
    Wave,
    /// A run in a straight line. If it ends at a wall or a pillar, the boss is stunned.
    Charge {
        distance: f32,
        stun: f32,
    },
    /// The boss jumps onto a circle.
    Pounce {
        radius: f32,
    },
    Summon {
        enemy: EnemyKind,
        count: u8,
    },
    /// The boss cannot be hurt while these enemies stand, for at most `lasts`. Killing them all stuns it.
    Tether {
        enemy: EnemyKind,
        count: u8,
        lasts: f32,
        stun: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveAim {
    /// Each fighter in turn.
    Hero,
    Boss,
}

#[derive(Debug)]
pub struct Move {
    pub key: Key,
    pub name: Text,
    /// How to live through it.
    pub hint: Text,
    pub sound: &'static str,
    pub shape: Shape,
    pub aim: MoveAim,
    /// Seconds of wind-up, for each repeat.
    pub warning: f32,
    pub repeats: u8,
    /// Seconds for which the boss then stands still.
    pub recovery: f32,
    /// The phases that have it, from 1.
    pub phases: Vec<u8>,
    pub impact: Impact,
}

impl Move {
    pub(super) fn read(key: Key, row: &Row, enemies: &Rows) -> Move {
        let phases = row.get("phases").map(|phases| phases.list(1..=MAX_PHASES.into()));
        Move {
            key,
            name: Text::need(row, "name", MAX_NAME_CHARS, &[]),
            hint: Text::need(row, "hint", MAX_HINT_CHARS, &[]),
            sound: read_sound(row),
            shape: read_shape(row, enemies),
            aim: row
                .get("aim")
                .map_or(MoveAim::Hero, |aim| aim.choice(&[("hero", MoveAim::Hero), ("self", MoveAim::Boss)])),
            warning: row.need("warning").number(MIN_WARNING..=5.0),
            repeats: row.number_or("repeats", 1..=6, 1),
            recovery: row.need("recovery").number(0.1..=10.0),
            phases: match phases {
                Some(phases) => phases.iter().map(|phase| phase.number(1..=MAX_PHASES)).collect(),
                None => (1..=MAX_PHASES).collect(),
            },
            impact: Impact::read(row),
        }
    }
}

fn read_shape(row: &Row, enemies: &Rows) -> Shape {
    const SHAPES: [&str; 11] =
        ["circle", "rain", "line", "fan", "ring", "wall", "wave", "charge", "pounce", "summon", "tether"];
    let count = |max: u8| row.need("count").number(1..=max);
    let radius = || row.need("radius").number(0.3..=4.0);
    let lasts = || row.number_or("lasts", 0.0..=10.0, 0.0);
    let speed = || row.need("speed").number(1.0..=15.0);
    let look = || read_missile_look(&row.need("missile"));
    let stun = || row.need("stun").number(0.0..=10.0);
    let enemy = || EnemyKind(enemies.number_of(&row.need("enemy")));
    match row.need("shape").find(SHAPES.into_iter()).map_or("", |index| SHAPES[index]) {
        "circle" => Shape::Circle { radius: radius(), lasts: lasts() },
        "rain" => Shape::Rain { count: count(8), radius: radius(), lasts: lasts() },
        "line" => Shape::Line { count: count(8), radius: radius() },
        "fan" => {
            let spread = row.number_or("spread", 0.0..=90.0, 25.0_f32).to_radians();
            Shape::Fan { count: count(9), spread, speed: speed(), look: look() }
        }
        "ring" => Shape::Ring { count: count(16), speed: speed(), look: look() },
        "wall" => Shape::Wall { gap: row.need("gap").number(2..=5), speed: speed(), look: look() },
        "wave" => Shape::Wave,
        "charge" => Shape::Charge { distance: row.need("distance").number(1.0..=12.0), stun: stun() },
        "pounce" => Shape::Pounce { radius: radius() },
        "summon" => Shape::Summon { enemy: enemy(), count: count(6) },
        "tether" => {
            Shape::Tether { enemy: enemy(), count: count(4), lasts: row.need("lasts").number(1.0..=20.0), stun: stun() }
        }
        _ => {
            row.accept_other_keys();
            Shape::Wave
        }
    }
}
