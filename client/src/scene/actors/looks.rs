//! The look of each kind of enemy: its body, its moving part, and a boss's entrance and death.

use hollow_shared::content::Key;

use super::{
    boss_animations::BossStyle,
    models::{beasts, capsules, citadel_bosses, citadel_monsters, outer_bosses, soldiers},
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
    pub boss_style: Option<BossStyle>,
    /// Whether wisps in its aura's colour turn at its feet.
    pub has_aura: bool,
    /// Whether it swells like a heartbeat.
    pub throbs: bool,
}

impl Look {
    const fn new(body: DrawModel) -> Look {
        Look { body, limb: None, boss_style: None, has_aura: false, throbs: false }
    }

    const fn with(self, limb: Limb) -> Look {
        Look { limb: Some(limb), ..self }
    }

    const fn boss(self, style: BossStyle) -> Look {
        Look { boss_style: Some(style), ..self }
    }
}

/// Looks by the bestiary's key. A kind that is not here has a grunt's body in its own colours.
const LOOKS: [(&str, Look); 37] = [
    ("grunt", Look { has_aura: true, ..Look::new(capsules::grunt) }),
    ("elite", Look { has_aura: true, ..Look::new(capsules::elite) }),
    ("ash-keeper", Look::new(capsules::ash_keeper).with(Limb::Orbit(capsules::crown_and_ring)).boss(BossStyle::Ash)),
    ("archer", Look::new(soldiers::archer)),
    ("shield-bearer", Look::new(soldiers::shield_bearer).with(Limb::Guard(soldiers::tower_shield))),
    ("healer", Look::new(soldiers::healer)),
    ("bomber", Look::new(soldiers::bomber)),
    ("charger", Look::new(beasts::charger)),
    ("splitter", Look::new(beasts::splitter)),
    ("splitling", Look::new(beasts::splitling)),
    ("swimmer", Look::new(beasts::swimmer)),
    ("salamander", Look::new(beasts::salamander)),
    ("web-spinner", Look::new(beasts::web_spinner)),
    ("spiderling", Look::new(beasts::spiderling)),
    ("nest", Look { throbs: true, ..Look::new(beasts::nest) }),
    ("bone-king", Look::new(outer_bosses::bone_king).boss(BossStyle::Bone)),
    (
        "tide-mother",
        Look::new(outer_bosses::tide_mother).with(Limb::Orbit(outer_bosses::tentacles)).boss(BossStyle::Tide),
    ),
    ("magma-tyrant", Look::new(outer_bosses::magma_tyrant).boss(BossStyle::Magma)),
    ("brood-queen", Look::new(outer_bosses::brood_queen).boss(BossStyle::Silk)),
    ("egg-sac", Look { throbs: true, ..Look::new(outer_bosses::egg_sac) }),
    ("goblin", Look::new(citadel_monsters::goblin)),
    ("imp", Look::new(citadel_monsters::imp).with(Limb::Wings(0.6))),
    ("orc", Look::new(citadel_monsters::orc)),
    ("skeleton", Look::new(citadel_monsters::skeleton)),
    ("ghoul", Look::new(citadel_monsters::ghoul)),
    ("shade", Look::new(citadel_monsters::shade)),
    ("cultist", Look::new(citadel_monsters::cultist)),
    ("lair-spider", Look::new(citadel_monsters::spider)),
    ("bat", Look::new(citadel_monsters::bat).with(Limb::Wings(0.9))),
    ("revenant", Look::new(citadel_monsters::revenant)),
    ("dragon", Look::new(citadel_monsters::dragon).with(Limb::Wings(1.0))),
    ("pulsing-heart", Look { throbs: true, ..Look::new(citadel_monsters::heart) }),
    ("gorrak", Look::new(citadel_bosses::gorrak)),
    ("pale-sister", Look::new(citadel_bosses::pale_sister)),
    ("marrow", Look::new(citadel_bosses::marrow)),
    ("tick-tock", Look::new(citadel_bosses::tick_tock)),
    ("demon-king", Look::new(citadel_bosses::demon_king).with(Limb::Wings(0.9))),
];

pub fn of(key: Key) -> Look {
    LOOKS.iter().find(|look| look.0 == key.as_str()).map_or(Look::new(capsules::grunt), |look| look.1)
}
