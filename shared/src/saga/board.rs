//! Fills in the [`Board`] that spectators see.

use super::{Board, BossBar, Portrait, SECOND, Saga, TUNING};

impl Saga {
    /// What the panels show now.
    pub fn board(&self) -> Board {
        let floor = &self.floor;
        let party = self.party.members.iter().map(|member| Portrait {
            actor: member.id,
            class: member.class,
            name: member.key(),
            hp: member.hp,
            max_hp: member.max_hp,
            cursed: floor.is_cursed(member.id),
        });
        let mut monsters = floor.arena.enemies().chain(floor.sleepers.iter().map(|sleeper| sleeper.enemy()));
        let boss = floor.boss.filter(|_| floor.boss_met).and_then(|(id, _)| monsters.find(|enemy| enemy.id == id));
        let left = self.ended.map_or(self.wave_left(), |ended| (ended + TUNING.saga.end_screen.0).since(self.now()));
        let guests = self.guests.present.iter().filter_map(|guest| floor.arena.hero(guest.actor));
        Board {
            number: self.number(),
            overlord: self.overlord(),
            floor: floor.plan.floor,
            wave: self.record.waves,
            waves: TUNING.saga.waves,
            seconds_left: left.0.div_ceil(SECOND.0),
            gold: self.party.gold,
            party: party.collect(),
            boss: boss.map(|enemy| BossBar { kind: enemy.kind.0, hp: enemy.hp, max_hp: enemy.max_hp }),
            winner: self.ending().map(|record| record.winner),
            guests: guests.map(|hero| (hero.id(), hero.sheet().name.clone())).collect(),
        }
    }
}
