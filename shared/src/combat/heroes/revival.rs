//! Reviving a fallen hero by standing beside them.

use super::{Hero, Heroes};
use crate::{
    Ticks,
    combat::{CueKind, Outcome, RulesVersion, context::Context},
    content::RULES,
};

impl Heroes {
    pub fn step_revivals(&mut self, cx: &mut Context) {
        for index in 0..self.list.len() {
            let fallen = &self.list[index];
            if !fallen.sheet.is_fallen() || (cx.version == RulesVersion::V1 && !fallen.is_fighter()) {
                continue;
            }
            let is_helped = self.list.iter().any(|friend| {
                !friend.sheet.is_fallen() && friend.position().distance(fallen.position()) <= RULES.hero.revive_reach
            });
            let fallen = &mut self.list[index];
            if is_helped {
                fallen.revival.0 += 1;
            } else {
                fallen.revival.count_down();
            }
            if fallen.revival >= Ticks::from_seconds(RULES.hero.revive_time) {
                fallen.revive(cx);
            }
        }
    }

    pub fn revive_all(&mut self, cx: &mut Context) {
        for hero in self.list.iter_mut().filter(|hero| hero.sheet.is_fallen()) {
            hero.revive(cx);
        }
    }
}

impl Hero {
    pub(super) fn revive(&mut self, cx: &mut Context) {
        self.sheet.hp = self.stats().max_hp * RULES.hero.revive_share;
        self.sheet.log.killer = None;
        self.revival = Ticks::ZERO;
        self.shield(cx.now, RULES.hero.arrival_shield);
        cx.cue(CueKind::Revive, self.id, self.position(), self.sheet.hp);
        cx.events.push_outcome(Outcome::Revived(self.id));
    }
}
