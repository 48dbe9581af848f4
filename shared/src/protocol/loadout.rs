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
        let mut loadout = Loadout { boons: boons(sheet).collect(), ..Loadout::without_lists(sheet) };
        loadout.offer.iter_mut().for_each(|offer| offer.options = options(sheet, offer.kind).collect());
        loadout
    }

    /// Whether [`Loadout::of`] would give this one. It allocates nothing.
    pub(super) fn describes(&self, sheet: &Sheet) -> bool {
        let offer = self.offer.as_ref().map(|offer| DraftOffer { options: Vec::new(), ..*offer });
        Loadout { boons: Vec::new(), offer, ..*self } == Loadout::without_lists(sheet)
            && boons(sheet).eq(self.boons.iter().copied())
            && self.offer.iter().all(|offer| options(sheet, offer.kind).eq(offer.options.iter().copied()))
    }

    fn without_lists(sheet: &Sheet) -> Loadout {
        let build = &sheet.build;
        let offer = build.drafts.first().map(|draft| DraftOffer {
            kind: draft.kind,
            school: draft.school,
            serial: build.seed,
            options: Vec::new(),
        });
        Loadout {
            boons: Vec::new(),
            skill: build.held_skill(sheet.content()).map(|held| held.0),
            rerolls: build.rerolls,
            drafts: build.drafts.len() as u8,
            kept_boons: build.kept_boons,
            is_shrine_used: build.used_shrines.contains(&sheet.cell),
            offer,
        }
    }
}

fn boons(sheet: &Sheet) -> impl Iterator<Item = PowerId> {
    sheet.build.held_boons(sheet.content()).map(|held| held.0)
}

fn options(sheet: &Sheet, kind: DraftKind) -> impl Iterator<Item = u8> {
    sheet.build.options.iter().filter_map(move |&key| sheet.option_number(kind, key))
}
