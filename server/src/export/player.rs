//! A hero's line. What a line written by hand leaves out is as for a new hero who has fought their way to its cell.

use glam::Vec2;
use hollow_shared::{
    Name,
    progress::{Pile, Progress, Shards, Sheet, Standing, Stats},
    world::{Cell, Depth},
};
use serde::{Deserialize, Serialize};

use super::kit::KitFields;

/// As many as the game itself keeps, which holds a record under 8 KiB.
const MOST_OWED: usize = 500;
/// Far beyond any room's wall.
const MOST_OFFSET: f32 = 1000.0;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerLine {
    pub name: Name,
    pub cell: Cell,
    position: Option<Vec2>,
    run: u32,
    hp: f32,
    max_hp: f32,
    damage: f32,
    shards: Shards,
    #[serde(default)]
    rations: u32,
    progress: Option<ProgressFields>,
    #[serde(default)]
    checkpoint: Cell,
    #[serde(default)]
    checkpoint_progress: ProgressFields,
    pile: Option<Pile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kit: Option<KitFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standing: Option<StandingFields>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StandingFields {
    party: u64,
    deepest: Depth,
    deepest_run: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProgressFields {
    blades: u32,
    vitality: u32,
    strides: u32,
    owed: Vec<Depth>,
    best_depth: Depth,
    best_clear: Depth,
}

impl PlayerLine {
    /// The line as a build of `format` writes it.
    pub fn of(format: u32, sheet: Sheet) -> PlayerLine {
        let Standing { party, deepest, deepest_run, .. } = sheet.standing;
        let stats = sheet.progress.stats();
        PlayerLine {
            name: sheet.name,
            cell: sheet.cell,
            position: Some(sheet.position),
            run: sheet.run,
            hp: sheet.hp,
            max_hp: stats.max_hp,
            damage: stats.damage,
            shards: sheet.shards,
            rations: sheet.rations,
            progress: Some(sheet.progress.into()),
            checkpoint: sheet.checkpoint.cell,
            checkpoint_progress: sheet.checkpoint.progress.into(),
            pile: sheet.pile,
            kit: (format >= 3).then(|| sheet.kit.into()),
            standing: (format >= 3).then_some(StandingFields { party, deepest, deepest_run }),
        }
    }
}

impl TryFrom<PlayerLine> for Sheet {
    type Error = String;

    fn try_from(line: PlayerLine) -> Result<Sheet, String> {
        let (mut sheet, depth) = (Sheet::new(line.name), line.cell.depth());
        (sheet.cell, sheet.position) = (line.cell, line.position.unwrap_or(sheet.position));
        (sheet.run, sheet.hp, sheet.shards, sheet.rations) = (line.run, line.hp, line.shards, line.rations);
        let arrived = ProgressFields { best_depth: depth, best_clear: depth, ..ProgressFields::default() };
        sheet.progress = line.progress.unwrap_or(arrived).try_into()?;
        (sheet.checkpoint.cell, sheet.checkpoint.progress) = (line.checkpoint, line.checkpoint_progress.try_into()?);
        (sheet.pile, sheet.kit) = (line.pile, line.kit.unwrap_or_default().try_into()?);
        let so_far = StandingFields { party: 0, deepest: sheet.progress.best_clear, deepest_run: sheet.run };
        let StandingFields { party, deepest, deepest_run } = line.standing.unwrap_or(so_far);
        (sheet.standing.party, sheet.standing.deepest, sheet.standing.deepest_run) = (party, deepest, deepest_run);
        pick_until(&mut sheet, ("max_hp", line.max_hp), |stats| stats.max_hp, |progress| &mut progress.vitality)?;
        pick_until(&mut sheet, ("damage", line.damage), |stats| stats.damage, |progress| &mut progress.blades)?;

        let mut positions = sheet.pile.iter().map(|pile| pile.position).chain([sheet.position]);
        match () {
            () if sheet.run == 0 => Err("`run` counts from 1".into()),
            () if !(0.0..=line.max_hp).contains(&sheet.hp) => Err("`hp` must be from 0 to `max_hp`".into()),
            () if positions.any(|at| at.abs().max_element() > MOST_OFFSET) => {
                Err("a `position` is far outside its room".into())
            }
            () => Ok(sheet),
        }
    }
}

/// A stat is not stored, but follows from the picks of one card. Sets those so that it is as the line says.
fn pick_until(
    sheet: &mut Sheet,
    (field, wanted): (&str, f32),
    stat: fn(Stats) -> f32,
    picks: fn(&mut Progress) -> &mut u32,
) -> Result<(), String> {
    let with = |count: u32| {
        let mut sheet = sheet.clone();
        *picks(&mut sheet.progress) = count;
        stat(sheet.progress.stats())
    };
    if stat(sheet.progress.stats()) != wanted {
        let (base, step) = (with(0), with(1) - with(0));
        let count = ((wanted - base) / step).round() as u32;
        if with(count) != wanted {
            return Err(format!("`{field}` must be {base} and a whole number of upgrades of {step}"));
        }
        *picks(&mut sheet.progress) = count;
    }
    Ok(())
}

impl From<Progress> for ProgressFields {
    fn from(progress: Progress) -> ProgressFields {
        let Progress { blades, vitality, strides, owed, best_depth, best_clear, .. } = progress;
        ProgressFields { blades, vitality, strides, owed, best_depth, best_clear }
    }
}

impl TryFrom<ProgressFields> for Progress {
    type Error = String;

    fn try_from(fields: ProgressFields) -> Result<Progress, String> {
        if fields.owed.len() > MOST_OWED {
            return Err(format!("over {MOST_OWED} cards are `owed`"));
        }
        let mut progress = Progress::default();
        (progress.blades, progress.vitality, progress.strides) = (fields.blades, fields.vitality, fields.strides);
        (progress.owed, progress.best_depth, progress.best_clear) = (fields.owed, fields.best_depth, fields.best_clear);
        Ok(progress)
    }
}
