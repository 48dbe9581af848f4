//! How the party moves: in single file behind its scout, around known glyphs, and together through each doorway.

use glam::Vec2;

use crate::{
    Tick, Ticks,
    combat::{Input, Sleeper},
    saga::{Mark, SECOND, Saga, Speaker, TUNING},
    world::{Spot, Tile, path},
};

/// The extra path cost of a known glyph, in tenths of a step.
const GLYPH_COST: u32 = 300;
/// A little less than a hero's radius, so that one who touches a wall still has a way forward.
const WALK_RADIUS: f32 = 0.26;
/// The distance between members who walk in line.
const SPACING: f32 = 1.0;
/// The longest that the party waits for a straggler.
const MAX_REGROUP_WAIT: Ticks = Ticks::from_seconds(5.0);
/// The party regroups this many tiles before a hall.
const REGROUP_TILES: usize = 4;

/// What the party does between fights. A `usize` is a hall's index in the plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::saga) enum Task {
    Idle,
    Approach(usize),
    /// Waiting in the corridor outside for everyone to arrive, since that tick.
    Regroup(usize, Tick),
    Enter(usize),
    /// Searching the hall, since that tick.
    Search(usize, Tick),
    /// Walking to a boss who is asleep at that point, outside his hall.
    Hunt(Vec2),
}

impl Saga {
    /// Gives each member their next aim.
    pub(in crate::saga) fn think(&mut self) {
        self.refresh_party();
        let standing: Vec<usize> =
            (0..self.party.members.len()).filter(|&index| self.party.members[index].hp > 0.0).collect();
        for &index in &standing {
            self.party.members[index].aim = None;
            self.handle_glyphs(index);
            self.heal_wounded(index);
        }
        let rescuer = self.send_rescuer(&standing);
        let free: Vec<usize> =
            standing.into_iter().filter(|&index| !self.dodge(index) && Some(index) != rescuer).collect();
        if !self.enemies.is_empty() {
            free.into_iter().for_each(|index| self.fight(index));
        } else if rescuer.is_none() && !free.is_empty() {
            self.march(&free);
        }
    }

    /// Gives each member's hero this tick's input, as a player would.
    pub(in crate::saga) fn move_party(&mut self) {
        let now = self.now();
        for member in self.party.members.iter_mut().filter(|member| member.hp > 0.0) {
            let stick = member
                .aim
                .filter(|(aim, _)| aim.distance(member.at) > 0.08)
                .map(|(aim, pace)| (aim - member.at).normalize() * pace);
            let input = member.order.take().unwrap_or(Input::moving(stick.unwrap_or_default()));
            self.floor.arena.act(member.id, input.seeing(now));
        }
    }

    /// Aims a member at the next point on the way to `goal`, unless they are within `near` of it.
    pub(in crate::saga) fn walk(&mut self, index: usize, goal: Vec2, near: f32, pace: f32) {
        let floor = &self.floor;
        let member = &mut self.party.members[index];
        let tiles = &floor.plan.tiles;
        let from = member.at;
        if from.distance(goal) <= near && floor.sees(from, goal) {
            return;
        }
        let glyphs: Vec<Spot> =
            floor.marks_of(Mark::Glyph).filter(|glyph| glyph.flagged).map(|glyph| tiles.spot_at(glyph.at)).collect();
        let extra_cost = |spot, tile: Tile| tile.is_safe().then(|| if glyphs.contains(&spot) { GLYPH_COST } else { 0 });
        let straight = |to: &Vec2| {
            path::is_straight(tiles, from, *to, WALK_RADIUS, |spot, tile| extra_cost(spot, tile) == Some(0))
        };
        let here = tiles.spot_at(from);
        let there = tiles.spot_at(goal);
        let route = &mut member.route;

        let aim = if from.distance(goal) < 4.0 && straight(&goal) {
            route.clear();
            goal
        } else {
            let passed = route.iter().take(4).rposition(|&spot| spot == here).map_or(0, |index| index + 1);
            route.drain(..passed);
            let ahead = |route: &[Spot]| route.iter().take(3).rposition(|&spot| straight(&tiles.centre(spot)));
            let still_good = route.last().is_some_and(|last| last.chebyshev_distance(there) <= 1);
            let next = still_good.then(|| ahead(route)).flatten().unwrap_or_else(|| {
                *route = path::find(tiles, here, there, extra_cost).into_iter().flatten().skip(1).collect();
                ahead(route).unwrap_or(0)
            });
            route.drain(..next);
            route.first().map_or(goal, |&spot| tiles.centre(spot))
        };
        member.aim = Some((aim, pace * if floor.is_cursed(member.id) { TUNING.schemes.curse_pace } else { 1.0 }));
    }

    fn march(&mut self, line: &[usize]) {
        let now = self.now();
        let pace = TUNING.party.march;
        let scout = line[0];
        let plan = &self.floor.plan;
        let at = self.party.members[scout].at;
        let last = plan.halls.len() - 1;
        let middle = |hall: usize| plan.tiles.centre(plan.halls[hall].middle);
        let together =
            line.iter().all(|&index| self.party.members[index].at.distance(at) <= SPACING * line.len() as f32);

        self.party.task = match self.party.task {
            Task::Idle => {
                // A party that is running out of waves skips the other halls.
                let late = self.record.waves >= 2 * plan.floor + 5;
                let halls = self.floor.unsearched.iter().copied().filter(|_| !late);
                Task::Approach(
                    halls.min_by(|&a, &b| middle(a).distance(at).total_cmp(&middle(b).distance(at))).unwrap_or(last),
                )
            }
            Task::Approach(hall) if plan.halls[hall].contains(plan.tiles.spot_at(at)) => Task::Enter(hall),
            Task::Approach(hall) => {
                let nearing = self.party.members[scout]
                    .route
                    .iter()
                    .take(REGROUP_TILES)
                    .any(|&spot| plan.halls[hall].contains(spot));
                if nearing && plan.is_corridor(plan.tiles.spot_at(at)) {
                    Task::Regroup(hall, now)
                } else {
                    Task::Approach(hall)
                }
            }
            Task::Regroup(hall, since)
                if (together && now.since(since) >= SECOND) || now.since(since) >= MAX_REGROUP_WAIT =>
            {
                Task::Enter(hall)
            }
            Task::Enter(hall) if at.distance(middle(hall)) <= 0.7 => Task::Search(hall, now),
            Task::Search(hall, _) if at.distance(middle(hall)) > 1.5 => Task::Enter(hall),
            Task::Hunt(lair) if at.distance(lair) <= 1.5 => Task::Idle,
            task => task,
        };

        match self.party.task {
            Task::Approach(hall) | Task::Enter(hall) => self.walk(scout, middle(hall), 0.3, pace),
            Task::Search(hall, since) if now.since(since) < TUNING.party.search.0 => {
                let middle = middle(hall);
                for (turn, &index) in line.iter().enumerate().skip(1) {
                    let post = middle + Vec2::from_angle(turn as f32 * 1.1) * 1.4;
                    let post = if self.floor.plan.tiles.under(post).is_safe() { post } else { middle };
                    self.walk(index, post, 0.4, pace);
                }
                return;
            }
            Task::Search(hall, _) if hall != last => self.search(hall),
            Task::Search(..) if self.may_descend() && !self.party.wiped => return self.descend(),
            Task::Search(..) => {
                let boss = self.floor.boss.map(|(id, _)| id);
                let lair = self.floor.sleepers.iter().map(Sleeper::enemy).find(|enemy| Some(enemy.id) == boss);
                self.party.task = lair.map_or(self.party.task, |enemy| Task::Hunt(enemy.at));
            }
            Task::Hunt(lair) => self.walk(scout, lair, 1.0, pace),
            Task::Regroup(hall, since) if since == now && hall == last => {
                self.say(Speaker::Heroes, "regroup", &[("hero", self.party.members[scout].word())]);
            }
            _ => {}
        }
        for pair in line.windows(2) {
            let (ahead, behind) = (self.party.members[pair[0]].at, self.party.members[pair[1]].at);
            let hurry = if ahead.distance(behind) > 2.0 * SPACING { 1.4 } else { 1.0 };
            self.walk(pair[1], ahead, SPACING, pace * hurry);
        }
    }
}
