//! A hero's line in an export. Omitted fields default to those of a new hero who has fought their way to that cell.

use glam::Vec2;
use hollow_shared::{
    Name,
    progress::{Build, Pile, Progress, RichChest, RunLog, Shards, Sheet, Standing, Stats},
    world::{Biome, Cell, Depth},
};
use serde::{Deserialize, Serialize};

use super::kit::KitFields;

/// The game's own limit. It keeps a record under 8 KiB.
const MAX_OWED: usize = 500;
/// Far beyond any room's wall.
const MAX_OFFSET: f32 = 1000.0;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerLine {
    pub(super) name: Name,
    pub(crate) cell: Cell,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<LogFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting_chests: Option<Vec<ChestFields>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<Build>,
    /// Their health, if a content pack has raised it above `max_hp`, which is that of the built-in rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    content_hp: Option<f32>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LogFields {
    kills: u32,
    ticks: u64,
    killer: Option<String>,
    abandoned: Option<Cell>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ChestFields {
    cell: Cell,
    kind: RichChest,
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
    pub(crate) fn of(format: u32, sheet: Sheet) -> PlayerLine {
        let kit = (format >= 3).then(|| KitFields::of(&sheet));
        let Standing { party, deepest, deepest_run, .. } = sheet.standing;
        let RunLog { kills, ticks, killer, abandoned, .. } = sheet.log;
        let chests = sheet.waiting_chests.into_iter().map(|(cell, kind)| ChestFields { cell, kind });
        let stats = sheet.progress.stats();
        let content_hp = Some(sheet.hp).filter(|&hp| format >= 4 && hp > stats.max_hp);
        PlayerLine {
            name: sheet.name,
            cell: sheet.cell,
            position: Some(sheet.position),
            run: sheet.run,
            hp: content_hp.map_or(sheet.hp, |_| stats.max_hp),
            content_hp,
            build: (format >= 4).then_some(sheet.build),
            max_hp: stats.max_hp,
            damage: stats.damage,
            shards: sheet.shards,
            rations: sheet.rations,
            progress: Some(sheet.progress.into()),
            checkpoint: sheet.checkpoint.cell,
            checkpoint_progress: sheet.checkpoint.progress.into(),
            pile: sheet.pile,
            kit,
            standing: (format >= 3).then_some(StandingFields { party, deepest, deepest_run }),
            log: (format >= 4).then_some(LogFields { kills, ticks, killer, abandoned }),
            waiting_chests: (format >= 4).then(|| chests.collect()),
        }
    }

    /// Whether a JSON tool may have rounded the party's number. The game's own are too small for that.
    #[cfg(feature = "sled")]
    pub(crate) fn party_looks_rounded(&self) -> bool {
        self.standing.as_ref().is_some_and(|standing| super::numbers::looks_rounded(standing.party))
    }
}

impl TryFrom<PlayerLine> for Sheet {
    type Error = String;

    fn try_from(line: PlayerLine) -> Result<Sheet, String> {
        let mut sheet = Sheet::new(line.name);
        let depth = line.cell.depth();
        sheet.cell = line.cell;
        sheet.position = line.position.unwrap_or(sheet.position);
        sheet.run = line.run;
        sheet.hp = line.hp;
        sheet.shards = line.shards;
        sheet.rations = line.rations;
        let arrived = ProgressFields { best_depth: depth, best_clear: depth, ..ProgressFields::default() };
        sheet.progress = line.progress.unwrap_or(arrived).try_into()?;
        sheet.checkpoint.cell = line.checkpoint;
        sheet.checkpoint.progress = line.checkpoint_progress.try_into()?;
        sheet.pile = line.pile;
        line.kit.unwrap_or_default().apply_to(&mut sheet)?;
        sheet.build = line.build.unwrap_or_default();
        let so_far = StandingFields { party: 0, deepest: sheet.progress.best_clear, deepest_run: sheet.run };
        let StandingFields { party, deepest, deepest_run } = line.standing.unwrap_or(so_far);
        sheet.standing.party = party;
        sheet.standing.deepest = deepest;
        sheet.standing.deepest_run = deepest_run;
        let LogFields { kills, ticks, killer, abandoned } = line.log.unwrap_or_default();
        sheet.log.kills = kills;
        sheet.log.ticks = ticks;
        sheet.log.killer = killer;
        sheet.log.abandoned = abandoned;
        sheet.waiting_chests =
            line.waiting_chests.into_iter().flatten().map(|chest| (chest.cell, chest.kind)).collect();
        set_picks_for_stat(
            &mut sheet,
            ("max_hp", line.max_hp),
            |stats| stats.max_hp,
            |progress| &mut progress.vitality,
        )?;
        set_picks_for_stat(&mut sheet, ("damage", line.damage), |stats| stats.damage, |progress| &mut progress.blades)?;

        let mut positions = sheet.pile.iter().map(|pile| pile.position).chain([sheet.position]);
        if sheet.run == 0 {
            Err("`run` counts from 1".into())
        } else if !(0.0..=line.max_hp).contains(&sheet.hp) {
            Err("`hp` must be from 0 to `max_hp`".into())
        } else if positions.any(|at| at.abs().max_element() > MAX_OFFSET) {
            Err("a `position` is far outside its room".into())
        } else if sheet.log.killer.as_ref().is_some_and(|killer| killer.len() > RunLog::MAX_KILLER_BYTES) {
            Err(format!("`killer` has over {} bytes", RunLog::MAX_KILLER_BYTES))
        } else if sheet.waiting_chests.len() > Sheet::MAX_WAITING_CHESTS {
            Err(format!("there are over {} `waiting_chests`", Sheet::MAX_WAITING_CHESTS))
        } else if !sheet.build.is_valid() || sheet.build.drafts.iter().any(|draft| draft.school == Some(Biome::Unknown))
        {
            Err(format!(
                "a `build` has known schools, at most {} `drafts`, {} `used_shrines` and {} keys in a list",
                Build::MAX_DRAFTS,
                Build::MAX_SHRINES,
                Build::MAX_KEYS
            ))
        } else {
            sheet.hp = line
                .content_hp
                .filter(|hp| hp.is_finite() && line.hp == line.max_hp)
                .map_or(line.hp, |hp| hp.max(line.hp));
            Ok(sheet)
        }
    }
}

/// A stat is not stored: it follows from how often one card was picked. Sets that count so that the stat is `wanted`.
fn set_picks_for_stat(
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
        let base = with(0);
        let step = with(1) - with(0);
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
        if fields.owed.len() > MAX_OWED {
            return Err(format!("over {MAX_OWED} cards are `owed`"));
        }
        let mut progress = Progress::default();
        progress.blades = fields.blades;
        progress.vitality = fields.vitality;
        progress.strides = fields.strides;
        progress.owed = fields.owed;
        progress.best_depth = fields.best_depth;
        progress.best_clear = fields.best_clear;
        Ok(progress)
    }
}
