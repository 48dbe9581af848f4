//! Raising a fallen fighter, by standing beside them.

use super::{Arena, Cue, CueKind, Outcome, rules::RULES};
use crate::Ticks;

impl Arena {
    pub(super) fn step_revivals(&mut self) {
        for index in 0..self.heroes.len() {
            let fallen = &self.heroes[index];
            if !fallen.is_fighter() || !fallen.sheet.is_fallen() {
                continue;
            }
            let helped = self.heroes.iter().any(|friend| {
                !friend.sheet.is_fallen()
                    && friend.body.position.distance(fallen.body.position) <= RULES.hero.revive_reach
            });
            let revival = &mut self.heroes[index].revival;
            match helped {
                true => revival.0 += 1,
                false => revival.count_down(),
            }
            if *revival >= Ticks::from_seconds(RULES.hero.revive_time) {
                self.revive(index);
            }
        }
    }

    pub(super) fn revive(&mut self, index: usize) {
        let hero = &mut self.heroes[index];
        hero.sheet.hp = hero.stats().max_hp * RULES.hero.revive_share;
        hero.revival = Ticks::ZERO;
        hero.shield(self.now, RULES.hero.arrival_shield);
        self.cues.push(Cue::new(self.now, CueKind::Revive, hero.id, hero.body.position, hero.sheet.hp));
        self.outcomes.push(Outcome::Revived(hero.id));
    }
}
