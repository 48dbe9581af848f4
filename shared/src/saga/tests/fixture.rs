//! A saga that a test can arrange, and run with no overlord, events or waves.

use glam::Vec2;

use crate::{
    Seed, Ticks,
    combat::{ActorId, Arena, Cue, CueKind, EnemyInfo, EnemyKind, Hero},
    progress::Sheet,
    saga::{Class, HallKind, Mark, Overlord, Saga, THINK_EVERY},
    world::{Spot, Tiles},
};

pub fn monster(key: &str) -> EnemyKind {
    EnemyKind::all().filter(|kind| kind.key() == key).last().unwrap()
}

pub fn hero(name: &str) -> Hero {
    Hero::new(Sheet::new(name.parse().unwrap()))
}

impl Saga {
    /// These members in the middle of a bare floor with no monsters. Its last hall lies ten tiles to the east.
    pub(in crate::saga) fn bare(overlord: Overlord, classes: &[Class]) -> Saga {
        let mut saga = Saga::new(Seed(1), overlord as u64 + 1);
        let floor = &mut saga.floor;
        floor.plan.tiles = Tiles::walled(31, 23);
        floor.plan.props.clear();
        floor.plan.halls.drain(1..5);
        floor.plan.halls[0].middle = Spot::new(15, 11);
        floor.plan.halls[1].middle = Spot::new(25, 11);
        floor.arena = Arena::of_citadel(floor.plan.tiles.clone(), Seed(1));
        floor.sleepers = Vec::new();
        floor.unsearched = Vec::new();
        floor.heart = None;
        saga.party.members = Vec::new();
        saga.overlord_state = Default::default();
        for (place, &class) in classes.iter().enumerate() {
            saga.recruit(class, Vec2::new(0.0, place as f32));
        }
        // Long enough for the shield of arrival to pass.
        saga.idle(1.5);
        saga
    }

    /// A whole dungeon, with the party on the first floor that has such a hall.
    pub(in crate::saga) fn at_hall(kind: HallKind) -> (Saga, usize) {
        let mut saga = Saga::new(Seed(1), 1);
        loop {
            match saga.floor.plan.halls.iter().position(|hall| hall.kind == kind) {
                Some(hall) => return (saga, hall),
                None => saga.descend(),
            }
        }
    }

    /// Lets time pass with the party standing still.
    pub(in crate::saga) fn idle(&mut self, seconds: f32) -> Vec<Cue> {
        self.pass(seconds, false)
    }

    /// Lets time pass with the party acting.
    pub(in crate::saga) fn run(&mut self, seconds: f32) -> Vec<Cue> {
        self.pass(seconds, true)
    }

    fn pass(&mut self, seconds: f32, acting: bool) -> Vec<Cue> {
        let mut cues = Vec::new();
        for _ in 0..Ticks::from_seconds(seconds).0 {
            if acting && self.every(THINK_EVERY) {
                self.update_floor();
                self.think();
            }
            if acting {
                self.move_party();
            }
            self.step_marks();
            self.step_arena();
            cues.extend(self.cues());
        }
        cues
    }

    pub(in crate::saga) fn hp(&self, id: ActorId) -> f32 {
        self.arena().hero(id).unwrap().sheet().hp
    }

    pub(in crate::saga) fn set_hp(&mut self, id: ActorId, hp: f32) {
        self.floor.arena.hero_mut(id).unwrap().sheet_mut().hp = hp;
        self.refresh_party();
    }

    pub(in crate::saga) fn place(&mut self, id: ActorId, at: Vec2) {
        self.floor.arena.rewind_hero(id, at, self.hp(id));
        self.refresh_party();
    }

    pub(in crate::saga) fn member(&self, index: usize) -> ActorId {
        self.party.members[index].id
    }

    pub(in crate::saga) fn awake(&self) -> Vec<EnemyInfo> {
        self.arena().enemies().collect()
    }

    pub(in crate::saga) fn count(&self, mark: Mark) -> usize {
        self.floor.marks_of(mark).count()
    }

    /// A heart, which stands still, with a great deal of health.
    pub(in crate::saga) fn dummy(&mut self, at: Vec2) -> ActorId {
        self.floor.arena.spawn_scaled(monster("pulsing-heart"), at, 10.0, 0.0)
    }

    fn first_standing(&self) -> ActorId {
        self.arena().standing_fighters().next().unwrap().0
    }

    /// Has the first hero kill a monster.
    pub(in crate::saga) fn slay(&mut self, id: ActorId) {
        if let Some(index) = self.floor.sleepers.iter().position(|sleeper| sleeper.enemy().id == id) {
            self.floor.arena.wake(self.floor.sleepers.remove(index));
        }
        self.floor.arena.strike_directly(id, 1e6, self.first_standing());
        self.step_arena();
    }

    /// Takes the party to the throne, and returns the Demon King.
    pub(in crate::saga) fn reach_king(&mut self) -> ActorId {
        while self.floor.plan.goal().kind != HallKind::Throne {
            self.descend();
        }
        self.floor.arena.revive_all();
        self.place(self.first_standing(), self.floor.plan.tiles.centre(self.floor.plan.goal().middle));
        self.update_floor();
        self.floor.boss.unwrap().0
    }
}

pub fn amounts(cues: &[Cue], kind: CueKind) -> Vec<f32> {
    cues.iter().filter(|cue| cue.kind == kind).map(|cue| cue.amount).collect()
}
