//! The look of each kind of enemy: its body, its moving part, and how it warns of an attack.

use hollow_shared::combat::EnemyKind;

use super::{
    models::{beasts, capsules, citadel_bosses, citadel_monsters, outer_bosses, soldiers},
    telegraphs::Telegraph,
};
use crate::scene::render::procedural::DrawModel;

/// A part of an enemy that moves by itself.
#[derive(Clone, Copy)]
pub enum Limb {
    /// A pair of wings of this size.
    Wings(f32),
    /// A model that turns round the body.
    Orbit(DrawModel),
    /// A shield, which is swung aside while the guard is down.
    Guard(DrawModel),
}

#[derive(Clone, Copy)]
pub struct Look {
    pub body: DrawModel,
    pub limb: Option<Limb>,
    pub telegraph: Telegraph,
    /// Whether wisps in its aura's colour turn at its feet.
    pub has_aura: bool,
    /// Whether it swells like a heartbeat.
    pub throbs: bool,
}

impl Look {
    const fn new(body: DrawModel) -> Look {
        Look { body, limb: None, telegraph: Telegraph::Claws, has_aura: false, throbs: false }
    }

    const fn with(self, limb: Limb) -> Look {
        Look { limb: Some(limb), ..self }
    }

    const fn warning(self, telegraph: Telegraph) -> Look {
        Look { telegraph, ..self }
    }
}

/// Looks by the bestiary's key. A kind that is not here has a grunt's body in its own colours.
const LOOKS: [(&str, Look); 36] = [
    ("grunt", Look { has_aura: true, ..Look::new(capsules::grunt) }),
    ("elite", Look { has_aura: true, ..Look::new(capsules::elite) }),
    ("ash-keeper", Look::new(capsules::ash_keeper).with(Limb::Orbit(capsules::crown_and_ring))),
    ("archer", Look::new(soldiers::archer).warning(Telegraph::Lane(6.0, 0.3))),
    ("shield-bearer", Look::new(soldiers::shield_bearer).with(Limb::Guard(soldiers::tower_shield))),
    ("healer", Look::new(soldiers::healer).warning(Telegraph::Glow)),
    ("bomber", Look::new(soldiers::bomber).warning(Telegraph::Glow)),
    ("charger", Look::new(beasts::charger).warning(Telegraph::Lane(4.5, 0.8))),
    ("splitter", Look::new(beasts::splitter)),
    ("splitling", Look::new(beasts::splitling)),
    ("swimmer", Look::new(beasts::swimmer)),
    ("salamander", Look::new(beasts::salamander)),
    ("web-spinner", Look::new(beasts::web_spinner).warning(Telegraph::Lane(5.5, 0.4))),
    ("spiderling", Look::new(beasts::spiderling)),
    ("nest", Look { throbs: true, ..Look::new(beasts::nest).warning(Telegraph::Glow) }),
    ("bone-king", Look::new(outer_bosses::bone_king)),
    ("tide-mother", Look::new(outer_bosses::tide_mother).with(Limb::Orbit(outer_bosses::tentacles))),
    ("magma-tyrant", Look::new(outer_bosses::magma_tyrant)),
    ("brood-queen", Look::new(outer_bosses::brood_queen)),
    ("goblin", Look::new(citadel_monsters::goblin)),
    ("imp", Look::new(citadel_monsters::imp).with(Limb::Wings(0.6))),
    ("orc", Look::new(citadel_monsters::orc).warning(Telegraph::Lane(3.5, 0.8))),
    ("skeleton", Look::new(citadel_monsters::skeleton)),
    ("ghoul", Look::new(citadel_monsters::ghoul)),
    ("shade", Look::new(citadel_monsters::shade)),
    ("cultist", Look::new(citadel_monsters::cultist).warning(Telegraph::Glow)),
    ("lair-spider", Look::new(citadel_monsters::spider)),
    ("bat", Look::new(citadel_monsters::bat).with(Limb::Wings(0.9))),
    ("revenant", Look::new(citadel_monsters::revenant)),
    ("dragon", Look::new(citadel_monsters::dragon).with(Limb::Wings(1.0)).warning(Telegraph::Glow)),
    ("pulsing-heart", Look { throbs: true, ..Look::new(citadel_monsters::heart) }),
    ("gorrak", Look::new(citadel_bosses::gorrak)),
    ("pale-sister", Look::new(citadel_bosses::pale_sister)),
    ("marrow", Look::new(citadel_bosses::marrow)),
    ("tick-tock", Look::new(citadel_bosses::tick_tock)),
    ("demon-king", Look::new(citadel_bosses::demon_king).with(Limb::Wings(0.9))),
];

pub fn of(kind: EnemyKind) -> Look {
    LOOKS.iter().find(|look| look.0 == kind.key()).map_or(Look::new(capsules::grunt), |look| look.1)
}
