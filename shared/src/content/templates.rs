//! Room templates: a floor plan as text, with marks for spawns, traps and tiles left to chance.

use super::{
    Biome, Hazard, Key, Text,
    reader::{Field, Row, Rows},
    text::MAX_NAME_CHARS,
};

const WIDTH: usize = 13;
const HEIGHT: usize = 11;
/// The two tiles inside each door, as column and row.
const LANDINGS: [(usize, usize); 8] = [(6, 1), (6, 2), (6, 8), (6, 9), (1, 5), (2, 5), (10, 5), (11, 5)];
const CENTRE: (usize, usize) = (6, 5);
/// With less floor than this, a fight's enemies and chests would not fit.
const MIN_FLOOR: usize = 40;
const MAX_TRAPS: usize = 8;
const MAX_PLATES: usize = 8;

/// One character of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Floor,
    Wall,
    Pillar,
    Ground(Hazard),
    MaybePillar,
    /// One of the biome's hazards, or floor.
    MaybeHazard,
    Spawn,
    Trap,
    /// Where the prize or the merchant stands.
    Shrine,
    Plate,
    CrackedWall,
}

const LEGEND: [(char, Mark); 14] = [
    ('.', Mark::Floor),
    ('#', Mark::Wall),
    ('O', Mark::Pillar),
    ('~', Mark::Ground(Hazard::Water)),
    ('W', Mark::Ground(Hazard::Ocean)),
    ('L', Mark::Ground(Hazard::Lava)),
    ('_', Mark::Ground(Hazard::Chasm)),
    ('?', Mark::MaybePillar),
    ('%', Mark::MaybeHazard),
    ('e', Mark::Spawn),
    ('^', Mark::Trap),
    ('*', Mark::Shrine),
    ('p', Mark::Plate),
    ('X', Mark::CrackedWall),
];

impl Mark {
    /// Whether it is always floor.
    pub fn is_floor(self) -> bool {
        matches!(self, Mark::Floor | Mark::Spawn | Mark::Trap | Mark::Shrine | Mark::Plate)
    }
}

/// The rooms that a template is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateKind {
    /// Any fight but a boss's or a gauntlet.
    Fight,
    Boss,
    Gauntlet,
    Merchant,
    Spring,
    Gamble,
    Puzzle,
    Secret,
}

const KINDS: [(&str, TemplateKind); 8] = [
    ("fight", TemplateKind::Fight),
    ("boss", TemplateKind::Boss),
    ("gauntlet", TemplateKind::Gauntlet),
    ("merchant", TemplateKind::Merchant),
    ("spring", TemplateKind::Spring),
    ("gamble", TemplateKind::Gamble),
    ("puzzle", TemplateKind::Puzzle),
    ("secret", TemplateKind::Secret),
];

type Plan = [[Mark; WIDTH]; HEIGHT];

#[derive(Debug)]
pub struct Template {
    pub key: Key,
    pub name: Text,
    pub kind: TemplateKind,
    pub biomes: Vec<Biome>,
    /// How often it is drawn, beside the others. Zero is never.
    pub weight: u32,
    /// The numbers of the traps that its marks take in turn. With none, they take the biome's.
    pub traps: Vec<u8>,
    pub plan: Plan,
}

impl Template {
    pub(super) fn read(key: Key, row: &Row, traps: &Rows) -> Template {
        let kind = row.need("kind").choice(&KINDS);
        let field = row.need("plan");
        let plan = read_plan(&field);
        if let Some((row, problem)) = plan.and_then(|plan| problem_with(&plan, kind)) {
            field.fault_below(row + 1, problem);
        }
        Template {
            key,
            name: Text::need(row, "name", MAX_NAME_CHARS, &[]),
            kind,
            biomes: match row.get("biomes") {
                Some(biomes) => biomes.list(1..=4).iter().map(Biome::read_outer).collect(),
                None => Biome::ALL[1..].into(),
            },
            weight: row.number_or("weight", 0..=1000, 1),
            traps: row.list("traps", MAX_TRAPS).iter().map(|trap| traps.number_of(trap)).collect(),
            plan: plan.unwrap_or([[Mark::Floor; WIDTH]; HEIGHT]),
        }
    }
}

fn read_plan(field: &Field) -> Option<Plan> {
    let lines: Vec<&str> = field.text()?.trim().lines().map(str::trim).collect();
    if lines.len() != HEIGHT {
        field.fault(format!("must have {HEIGHT} rows, and has {}", lines.len()));
        return None;
    }
    let mut plan = [[Mark::Floor; WIDTH]; HEIGHT];
    for (row, line) in lines.into_iter().enumerate() {
        let mark = |symbol: char| LEGEND.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1).ok_or(symbol);
        let problem = match line.chars().map(mark).collect::<Result<Vec<Mark>, char>>() {
            Ok(marks) if marks.len() == WIDTH => {
                plan[row].copy_from_slice(&marks);
                continue;
            }
            Ok(marks) => format!("this row must have {WIDTH} characters, and has {}", marks.len()),
            Err(symbol) => format!("{symbol:?} is not one of {}", String::from_iter(LEGEND.map(|entry| entry.0))),
        };
        field.fault_below(row + 1, problem);
        return None;
    }
    Some(plan)
}

/// The first thing that makes a plan unplayable, with the row that it is in.
fn problem_with(plan: &Plan, kind: TemplateKind) -> Option<(usize, String)> {
    let spots = || (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |column| (column, row)));
    let at = |(column, row): (usize, usize)| plan[row][column];
    let count = |mark: Mark| spots().filter(|&spot| at(spot) == mark).count();
    let on = |spot: (usize, usize), problem: &str| Some((spot.1, format!("character {} {problem}", spot.0 + 1)));
    let whole = |problem: String| Some((0, problem));

    let is_ring = |(column, row): (usize, usize)| column % (WIDTH - 1) == 0 || row % (HEIGHT - 1) == 0;
    if let Some(spot) = spots().find(|&spot| is_ring(spot) && at(spot) != Mark::Wall) {
        return on(spot, "is in the outer wall, and must be #; the game cuts the doors");
    }
    if let Some(spot) = LANDINGS.into_iter().find(|&spot| at(spot) != Mark::Floor) {
        return on(spot, "is inside a door, and must be plain floor, or the room cannot be crossed");
    }
    let reached = reach(plan);
    let is_joined = |(column, row): (usize, usize)| reached[row][column];
    let is_cut_off = |spot| match at(spot) {
        Mark::MaybePillar | Mark::MaybeHazard => !beside(spot).into_iter().any(is_joined),
        mark => mark.is_floor() && !is_joined(spot),
    };
    if let Some(spot) = spots().find(|&spot| is_cut_off(spot)) {
        return on(spot, "has no safe walk to the north door, so the room cannot be crossed; ? and % count as blocked");
    }
    if spots().filter(|&spot| is_joined(spot)).count() < MIN_FLOOR {
        return whole(format!("a room needs at least {MIN_FLOOR} tiles of floor"));
    }
    if count(Mark::Trap) > MAX_TRAPS {
        return whole(format!("a room has at most {MAX_TRAPS} traps"));
    }
    let is_secret = kind == TemplateKind::Secret;
    let is_fight = matches!(kind, TemplateKind::Fight | TemplateKind::Boss | TemplateKind::Gauntlet);
    let plates = if kind == TemplateKind::Puzzle { 2..=MAX_PLATES } else { 0..=0 };
    if count(Mark::Shrine) != usize::from(!is_fight) {
        return whole("a room that is no fight has one *, and a fight has none".into());
    }
    if count(Mark::CrackedWall) != usize::from(is_secret) || !plates.contains(&count(Mark::Plate)) {
        return whole(format!("a secret has one X, a puzzle has 2 to {MAX_PLATES} p, and other rooms have neither"));
    }
    let crack = spots().find(|&spot| at(spot) == Mark::CrackedWall);
    if let Some(spot) = crack.filter(|&(column, row)| at((column, row + 1)) != Mark::Shrine) {
        return on(spot, "must have the * just below it");
    }
    if matches!(kind, TemplateKind::Boss | TemplateKind::Merchant) && !at(CENTRE).is_floor() {
        return on(CENTRE, "must be floor, for the brazier or the merchant");
    }
    None
}

/// The floor that a walk from the north door gets to. The outer wall must be whole.
fn reach(plan: &Plan) -> [[bool; WIDTH]; HEIGHT] {
    let mut reached = [[false; WIDTH]; HEIGHT];
    let mut open = vec![LANDINGS[0]];
    while let Some((column, row)) = open.pop() {
        if plan[row][column].is_floor() && !std::mem::replace(&mut reached[row][column], true) {
            open.extend(beside((column, row)));
        }
    }
    reached
}

fn beside((column, row): (usize, usize)) -> [(usize, usize); 4] {
    [(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]
}
