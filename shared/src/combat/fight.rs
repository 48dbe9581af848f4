//! A fight in progress: its goal, and which enemies come when.

mod objective;

use glam::Vec2;
pub use objective::{Goal, Objective};
use rand::seq::IteratorRandom;

use super::{
    ActorId, Challenge, CueKind, Encounter, EnemyKind,
    context::Context,
    enemies::{Enemies, Occupied},
    heroes::Heroes,
    objects::{Beacons, Chests},
};
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    content::{PowerId, Rules},
    world::{Depth, RoomKind},
};

/// The parts of an arena that a fight reads and adds to.
pub(super) struct Battlefield<'a> {
    pub cx: &'a mut Context,
    pub heroes: &'a Heroes,
    pub enemies: &'a mut Enemies,
    pub chests: &'a Chests,
    pub beacons: &'a mut Beacons,
}

impl Battlefield<'_> {
    fn summon(&mut self, kinds: impl IntoIterator<Item = EnemyKind>) {
        let Battlefield { cx, heroes, enemies, chests, beacons } = self;
        enemies.summon(cx, Occupied { heroes, chests, beacons }, kinds);
    }

    fn place_beacons(&mut self) {
        let Battlefield { cx, heroes, enemies, chests, beacons } = self;
        beacons.place(cx, |cx, beacons| enemies.free_spot(cx, Occupied { heroes, chests, beacons }));
    }
}

/// The state behind an [`Objective`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GoalState {
    Slay,
    HoldOut {
        since: Tick,
        seconds: u16,
    },
    Nests,
    Beacons,
    /// The leader must die. It has cast this many boons.
    Challenge {
        casts: usize,
    },
    /// A saga runs the fight. It is never won or lost, and spawns nothing by itself.
    Scripted,
}

#[derive(Clone, Debug)]
pub(super) struct Fight {
    encounter: Encounter,
    goal: GoalState,
    /// Enemies still to come. The last one comes next.
    waiting: Vec<EnemyKind>,
    /// The boons of a challenge's leader.
    boons: Vec<PowerId>,
}

impl Fight {
    /// Starts a room's fight: draws its enemies, places what its goal needs, and spawns the first enemies.
    pub fn begin(encounter: Encounter, field: &mut Battlefield) -> Fight {
        let rules = &field.cx.rules().objectives;
        field.enemies.reset(encounter);
        let waiting = draw_roster(field.cx, encounter);
        let mut fight = Fight { encounter, goal: GoalState::Slay, waiting, boons: Vec::new() };
        match field.cx.terrain.kind() {
            RoomKind::Siege => {
                let seconds = rules.siege_time + rules.siege_per_depth * encounter.depth().0 as f32;
                fight.goal =
                    GoalState::HoldOut { since: field.cx.now, seconds: seconds.min(rules.longest_siege) as u16 };
            }
            RoomKind::Nests => {
                fight.goal = GoalState::Nests;
                field.summon(std::iter::repeat_n(EnemyKind::NEST, rules.count.into()));
            }
            RoomKind::Beacons => {
                fight.goal = GoalState::Beacons;
                field.place_beacons();
            }
            _ => {
                fight.spawn_wave(field);
                return fight;
            }
        }
        for _ in 0..fight.target_population(field.cx.rules()) / 2 + 1 {
            fight.reinforce(field);
        }
        fight
    }

    /// A fight with no enemies, chests or objective, for a saga to run.
    pub fn scripted() -> Fight {
        Fight { encounter: Encounter::UNSCALED, goal: GoalState::Scripted, waiting: Vec::new(), boons: Vec::new() }
    }

    /// Starts a challenge against the hero who stands at `hero`.
    pub fn challenge(cx: &mut Context, enemies: &mut Enemies, challenge: &Challenge, hero: Vec2) -> Fight {
        let encounter = Encounter::at(challenge.depth);
        enemies.reset(encounter);
        enemies.spawn_leader(cx, challenge, hero);
        Fight {
            encounter,
            goal: GoalState::Challenge { casts: 0 },
            waiting: Vec::new(),
            boons: challenge.boons.clone(),
        }
    }

    /// The boon that a challenge's leader casts on this tick, if one is due.
    pub fn take_due_boon(&mut self, cx: &Context) -> Option<PowerId> {
        let GoalState::Challenge { casts } = &mut self.goal else { return None };
        let is_due = cx.now.0.is_multiple_of(Ticks::from_seconds(cx.rules().roads.shade_every).0.into());
        let boon = self.boons[casts.checked_rem(self.boons.len()).filter(|_| is_due)?];
        *casts += 1;
        Some(boon)
    }

    pub fn is_scripted(&self) -> bool {
        self.goal == GoalState::Scripted
    }

    pub fn encounter(&self) -> Encounter {
        self.encounter
    }

    /// The goal and its progress. A scripted fight has none.
    pub fn objective(&self, cx: &Context, enemies: &Enemies, beacons: &Beacons) -> Option<Objective> {
        let count = cx.rules().objectives.count;
        let (goal, done, total) = match self.goal {
            GoalState::Scripted => return None,
            GoalState::Challenge { .. } => (Goal::Slay, enemies.leader().is_none().into(), 1),
            GoalState::Slay => {
                let left = (enemies.count() + self.waiting.len()) as u16;
                (Goal::Slay, enemies.killed(), enemies.killed().saturating_add(left))
            }
            GoalState::HoldOut { since, seconds } => {
                let passed = (cx.now.since(since).0 / TICKS_PER_SECOND).min(seconds.into());
                (Goal::HoldOut, passed as u16, seconds)
            }
            GoalState::Nests => {
                let unbroken = enemies.all().iter().filter(|enemy| enemy.kind() == EnemyKind::NEST).count();
                (Goal::Nests, count.saturating_sub(unbroken as u16), count)
            }
            GoalState::Beacons => (Goal::Beacons, beacons.count_lit() as u16, count),
        };
        Some(Objective { goal, done, total })
    }

    /// Scales the enemies to the number of fighters, advances the goal, and spawns the enemies that are due.
    pub fn step(&mut self, field: &mut Battlefield) {
        field.enemies.scale_to_fighters(field.cx.rules(), field.heroes.count_fighters());
        match self.goal {
            GoalState::Slay => {
                if !self.waiting.is_empty() && field.enemies.all().iter().all(|enemy| enemy.row().is_boss()) {
                    self.spawn_wave(field);
                    field.cx.cue(CueKind::Wave, ActorId::default(), Vec2::ZERO, 0.0);
                }
            }
            GoalState::HoldOut { .. } | GoalState::Beacons => {
                field.beacons.step(field.cx, field.heroes);
                let period = Ticks::from_seconds(field.cx.rules().objectives.reinforce_every);
                if field.cx.now.0.is_multiple_of(period.0.into())
                    && field.enemies.count() < self.target_population(field.cx.rules())
                {
                    self.reinforce(field);
                }
            }
            GoalState::Nests | GoalState::Challenge { .. } | GoalState::Scripted => {}
        }
    }

    #[cfg(test)]
    pub fn cancel_waves(&mut self) {
        self.waiting.clear();
    }

    /// Spawns the next wave. The waiting enemies are split evenly over as few waves as possible.
    fn spawn_wave(&mut self, field: &mut Battlefield) {
        let slots = field.enemies.free_slots(field.cx).max(1);
        let waiting = self.waiting.len();
        // A boss takes a slot in every wave, so an even first wave could leave too many for the last.
        let size = if self.encounter.has_boss() {
            slots.min(waiting)
        } else {
            waiting.div_ceil(waiting.div_ceil(slots).max(1))
        };
        field.summon(self.waiting.split_off(waiting - size).into_iter().rev());
    }

    /// Spawns the next waiting enemy. When none is left, it spawns an extra one that pays no shards.
    fn reinforce(&mut self, field: &mut Battlefield) {
        if field.enemies.free_slots(field.cx) == 0 {
            return;
        }
        if let Some(kind) = self.waiting.pop() {
            field.summon([kind]);
        } else {
            let kind = draw_enemy(field.cx, self.encounter.depth());
            field.summon([kind]);
            field.enemies.remove_newest_reward();
        }
    }

    /// How many enemies are kept alive in a fight that is not won by killing.
    fn target_population(&self, rules: &Rules) -> usize {
        let population = rules.objectives.throng + rules.objectives.throng_per_depth * self.encounter.depth().0 as f32;
        (population as usize).min(rules.fight.most_alive)
    }
}

/// Draws all of a fight's enemies. The last in the list comes first.
fn draw_roster(cx: &mut Context, encounter: Encounter) -> Vec<EnemyKind> {
    let rules = &cx.rules().fight;
    // A boss may take a slot in every wave.
    let capacity = (rules.most_alive - usize::from(encounter.has_boss())) * rules.most_waves;
    let count = (encounter.depth().0.saturating_add(rules.extra_enemies) as usize).min(capacity);
    let boss_has_moves = !cx.content.enemy(cx.biome().boss).moves.is_empty();
    let share = match cx.terrain.kind() {
        RoomKind::Boss if boss_has_moves => cx.rules().boss.escort,
        RoomKind::Gauntlet => cx.rules().rooms.gauntlet_enemies,
        _ => 1.0,
    };
    let count = ((count as f32 * share).ceil() as usize).max(1);
    let mut roster: Vec<_> = (0..count).map(|_| draw_enemy(cx, encounter.depth())).collect();
    if encounter.has_boss() {
        if !boss_has_moves {
            roster[0] = EnemyKind::ELITE;
        }
        roster.push(cx.biome().boss);
    }
    roster
}

/// Draws one of the biome's enemies, by weight. A biome with one kind uses no random number.
fn draw_enemy(cx: &mut Context, depth: Depth) -> EnemyKind {
    let pool = &cx.biome().pool;
    if let [(only, ..)] = pool[..] {
        return only;
    }
    let allowed = pool.iter().filter(|&&(_, _, min_depth)| depth.0 >= min_depth);
    let weighted = allowed.flat_map(|&(kind, weight, _)| std::iter::repeat_n(kind, weight as usize));
    weighted.choose(&mut cx.rng).unwrap_or(EnemyKind::GRUNT)
}
