//! A hero's build as their player is shown it. Powers and items are numbers in the world's content.

use serde::{Deserialize, Serialize};

use super::growable;
use crate::{
    content::PowerId,
    progress::{DraftKind, Sheet},
    world::Biome,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loadout {
    pub boons: Vec<PowerId>,
    pub skill: Option<PowerId>,
    pub rerolls: u8,
    /// How many drafts are owed, the one on offer included.
    pub drafts: u8,
    /// How many boons the next run drafts.
    pub kept_boons: u8,
    /// Whether they have used this room's shrine in this run.
    pub is_shrine_used: bool,
    #[serde(with = "growable")]
    pub offer: Option<DraftOffer>,
}

/// The draft to answer now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DraftOffer {
    pub kind: DraftKind,
    pub school: Option<Biome>,
    /// The answer repeats this, so that a second click cannot answer the next draft.
    pub serial: u32,
    /// The numbers of items for a weapon, and otherwise of powers.
    pub options: Vec<u8>,
}

impl Loadout {
    pub(super) fn of(sheet: &Sheet) -> Loadout {
        let build = &sheet.build;
        let offer = build.drafts.first().map(|draft| DraftOffer {
            kind: draft.kind,
            school: draft.school,
            serial: build.seed,
            options: build.options.iter().filter_map(|&key| sheet.option_number(draft.kind, key)).collect(),
        });
        Loadout {
            boons: build.held_boons(sheet.content()).map(|held| held.0).collect(),
            skill: build.held_skill(sheet.content()).map(|held| held.0),
            rerolls: build.rerolls,
            drafts: build.drafts.len() as u8,
            kept_boons: build.kept_boons,
            is_shrine_used: build.used_shrines.contains(&sheet.cell),
            offer,
        }
    }
}
