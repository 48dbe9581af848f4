//! The effect of searching each kind of hall.

use glam::Vec2;

use super::Task;
use crate::{
    combat::EnemyKind,
    saga::{Class, HallKind, Mark, PropKind, Saga, Sign, Speaker, TUNING, Word},
};

impl Saga {
    pub(in crate::saga) fn search(&mut self, index: usize) {
        self.floor.unsearched.retain(|&hall| hall != index);
        self.party.task = Task::Idle;
        let hall = self.floor.plan.halls[index];
        let middle = self.floor.plan.tiles.centre(hall.middle);
        self.heal_all(TUNING.party.search_heal);
        match hall.kind {
            HallKind::Fountain => {
                self.floor.limit_marks(Mark::Curse, 0);
                self.heal_all(f32::INFINITY);
                self.say(Speaker::Heroes, "fountain", &[]);
            }
            HallKind::Treasury => {
                let rogue = self.party.first_of(Class::Rogue).map(|rogue| rogue.word());
                let gold = TUNING.party.hoard_gold * if rogue.is_some() { 2 } else { 1 };
                self.earn(gold, middle);
                let gold = ("gold", Word::Number(gold));
                match rogue {
                    Some(rogue) => self.say(Speaker::Heroes, "picked-hoard", &[gold, ("hero", rogue)]),
                    None => self.say(Speaker::Heroes, "hoard", &[gold]),
                }
            }
            HallKind::Sarcophagi => {
                self.spawn_from_props(index, PropKind::Sarcophagus, TUNING.monsters.skeleton.0, middle)
            }
            HallKind::Lair => self.spawn_from_props(index, PropKind::Cocoon, TUNING.monsters.spider.0, middle),
            _ => {}
        }
    }

    /// Spawns a monster beside each prop of that kind in a hall.
    fn spawn_from_props(&mut self, hall: usize, prop: PropKind, kind: EnemyKind, middle: Vec2) {
        let plan = &self.floor.plan;
        let hall = self.floor.plan.halls[hall];
        let props = plan.props.iter().filter(|&&(other, spot)| other == prop && hall.contains(spot));
        let beside = |spot| plan.tiles.nearest_floor(plan.tiles.centre(spot).move_towards(middle, 0.6));
        for at in props.map(|&(_, spot)| beside(spot)).collect::<Vec<_>>() {
            let id = self.floor.spawn(kind, at);
            self.push_sign(Sign::Raise, id, at, 0.0);
        }
        self.say(Speaker::Chronicle, prop.key(), &[]);
    }
}
