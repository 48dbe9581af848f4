//! What hazardous ground does to a hero, in a fight or out of one: burns, drowning and falls.

use serde::{Deserialize, Serialize};

use super::Hero;
use crate::{
    TICKS_PER_SECOND, Ticks,
    combat::{CueKind, Pose, context::Context},
    world::Tile,
};

/// Breath is reported in steps of this many percent, so that a swim does not send a message every tick.
const BREATH_STEP: f32 = 5.0;

/// How long a hero has been on hazardous ground.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Exposure {
    /// The share of their breath that is gone.
    breath_used: f32,
    /// Time in lava, or with no breath.
    ticks_in_harm: Ticks,
}

impl Hero {
    /// The breath that they have left, in percent.
    pub(crate) fn breath(&self) -> u8 {
        (((1.0 - self.exposure.breath_used) * 100.0 / BREATH_STEP).ceil() * BREATH_STEP) as u8
    }

    pub(crate) fn take_chasm_damage(&mut self, cx: &mut Context) {
        self.take_hazard_damage(cx, CueKind::Plunge, "chasm", self.rules().hazards.plunge);
    }

    pub(super) fn step_hazards(&mut self, cx: &mut Context) {
        let rules = &self.rules().hazards;
        let tile = cx.tiles().under(self.position());
        let pressure = if tile == Tile::DeepWater { f32::from(cx.terrain.pressure(cx.rules())) / 100.0 } else { 0.0 };
        let is_immune = tile.is_safe() || self.body.pose() == Pose::Dash || self.stats().is_protected_from(tile);
        let tile = if is_immune { Tile::Floor } else { tile };
        let exposure = &mut self.exposure;
        let rate = if tile == Tile::DeepWater { pressure / rules.breath } else { -1.0 / rules.catch_breath };
        exposure.breath_used = (exposure.breath_used + rate / TICKS_PER_SECOND as f32).clamp(0.0, 1.0);
        let (cue, cause, share) = match tile {
            Tile::Lava => (CueKind::Burn, "lava", rules.burn),
            Tile::DeepWater if exposure.breath_used >= 1.0 => (CueKind::Choke, "drowning", rules.choke * pressure),
            _ => return exposure.ticks_in_harm.count_down(),
        };
        exposure.ticks_in_harm.0 += 1;
        let grace = Ticks::from_seconds(rules.grace);
        let period = Ticks::from_seconds(rules.hurts_every);
        if exposure.ticks_in_harm.0 % period.0 == grace.0 % period.0 {
            self.take_hazard_damage(cx, cue, cause, share);
        }
    }

    /// Takes a share of their full health. Neither armour nor a shield stops it.
    fn take_hazard_damage(&mut self, cx: &mut Context, cue: CueKind, cause: &'static str, share: f32) {
        if !self.sheet.is_fallen() {
            let damage = self.stats().max_hp * share;
            cx.cue(cue, self.id, self.position(), damage);
            self.lose_health(cx, cause, damage);
        }
    }
}
