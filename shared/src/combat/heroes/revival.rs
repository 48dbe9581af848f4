//! Reviving a fallen hero by standing beside them.

use super::{Hero, Heroes};
use crate::{
    Ticks,
    combat::{CueKind, Outcome, RulesVersion, context::Context},
    content::Trigger,
};

impl Heroes {
    pub fn step_revivals(&mut self, cx: &mut Context) {
        for index in 0..self.list.len() {
            let fallen = &self.list[index];
            if !fallen.sheet.is_fallen() || (cx.version == RulesVersion::V1 && !fallen.is_fighter()) {
                continue;
            }
            let rules = &fallen.rules().hero;
            let helper = self.list.iter().position(|friend| {
                !friend.sheet.is_fallen() && friend.position().distance(fallen.position()) <= rules.revive_reach
            });
            let fallen = &mut self.list[index];
            if helper.is_some() {
                fallen.revival.0 += 1;
            } else {
                fallen.revival.count_down();
            }
            if fallen.revival >= Ticks::from_seconds(rules.revive_time) {
                fallen.revive(cx);
                helper.into_iter().chain([index]).for_each(|index| self.list[index].trigger(cx, Trigger::Revive));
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
        self.sheet.hp = self.stats().max_hp * self.rules().hero.revive_share;
        self.sheet.log.killer = None;
        self.revival = Ticks::ZERO;
        self.shield(cx.now, self.rules().hero.arrival_shield);
        cx.cue(CueKind::Revive, self.id, self.position(), self.sheet.hp);
        cx.events.push_outcome(Outcome::Revived(self.id));
    }
}
