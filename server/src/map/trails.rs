//! Players' trails, from the events that `hollow-qa bot`, `swarm` and `split` print.

use std::{fs::File, io::BufReader, path::Path};

use hollow_common::{Error, lines::Lines};
use hollow_shared::{Name, world::Cell};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most steps that a page still draws smoothly.
const MAX_STEPS: usize = 200_000;

/// The rooms that one player passed through.
#[derive(Serialize)]
pub(crate) struct Trail {
    name: Name,
    cells: Vec<Cell>,
    /// The indices in `cells` where the player died.
    deaths: Vec<usize>,
}

#[derive(Deserialize)]
struct Step {
    event: String,
    player: Name,
    cell: Cell,
}

/// Reads the `joined`, `entered` and `died` lines of a file, and skips other events.
pub(crate) fn read_trails(path: &Path) -> Result<Vec<Trail>, Error> {
    let file = File::open(path).map_err(|cause| Error::usage(format!("cannot read {}: {cause}", path.display())))?;
    let mut trails = std::collections::BTreeMap::new();
    let mut steps = 0;
    for (number, text) in Lines::new(BufReader::new(file)) {
        let refuse = |problem: String| Error::usage(format!("{}, line {number}: {problem}", path.display()));
        let Some(Step { event, player, cell }) =
            step(&text.map_err(|cause| refuse(cause.to_string()))?).map_err(refuse)?
        else {
            continue;
        };
        steps += 1;
        if steps > MAX_STEPS {
            return Err(refuse(format!("a map takes at most {MAX_STEPS} steps; give a part of the file")));
        }
        let trail =
            trails.entry(player.clone()).or_insert(Trail { name: player, cells: Vec::new(), deaths: Vec::new() });
        if trail.cells.last() != Some(&cell) {
            trail.cells.push(cell);
        }
        trail.deaths.extend((event == "died").then_some(trail.cells.len() - 1));
    }
    Ok(trails.into_values().collect())
}

fn step(text: &str) -> Result<Option<Step>, String> {
    let line = serde_json::from_str::<Value>(text).ok().filter(|line| line["event"].is_string());
    let line = line.ok_or("expected an event, as `hollow-qa bot --json` prints")?;
    let is_step = ["joined", "entered", "died"].iter().any(|event| line["event"] == *event);
    let step = is_step.then(|| serde_json::from_value(line)).transpose();
    step.map_err(|cause| cause.to_string().chars().take(240).collect())
}
