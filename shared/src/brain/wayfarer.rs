//! The hero AI for the shared game. It leaves each room to a [`Pilot`], and then decides what to do on the roads.

use super::{Pilot, threat::Reflexes};
use crate::{
    Atlas, Seed, Ticks,
    combat::Input,
    progress::{Deal, Shards, fare_with},
    protocol::{
        Request, Visit,
        roads::{Foe, RoadRequest, Sites},
    },
    replica::View,
    world::{Cell, Direction},
};

/// How long to wait for a request to take effect.
const REPLY_TIME: Ticks = Ticks(90);
/// In each run it makes this many attempts on its goal, and then goes as deep as it can.
const ATTEMPTS_A_RUN: u8 = 2;
/// It wakes a shade only with this share of its health.
const WAKE_ABOVE: f32 = 0.7;
/// What it keeps from a gate, for food and fares.
const RESERVE: u64 = 500;
/// It pays for travel only to save this many rooms.
const MIN_SAVING: u64 = 3;

/// Plays a hero who heads for the next seal, pays into the gates on the way, and wakes the graves.
#[derive(Clone, Debug)]
pub struct Wayfarer {
    reflexes: Reflexes,
    pilot: Pilot,
    visit: Option<Visit>,
    run: u32,
    attempts: u8,
    /// What it has tried in the present room.
    tried: (Cell, Vec<Request>),
    is_leaving: bool,
    wait: Ticks,
    request: Option<Request>,
}

impl Wayfarer {
    /// The seed draws its reflexes, as for a [`Trial`](super::Trial).
    pub fn new(seed: Seed) -> Wayfarer {
        Wayfarer {
            reflexes: Reflexes::of_person(seed),
            pilot: Pilot::along([]),
            visit: None,
            run: 0,
            attempts: 0,
            tried: Default::default(),
            is_leaving: false,
            wait: Ticks::ZERO,
            request: None,
        }
    }

    /// Call this after reconnecting.
    pub fn rejoin(&mut self) {
        self.visit = None;
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take().or_else(|| self.pilot.take_request())
    }

    /// The input for this tick.
    pub fn input(&mut self, view: &View, atlas: &Atlas) -> Input {
        if self.visit.replace(view.visit()) != Some(view.visit()) {
            self.begin_visit(view);
        }
        let input = self.pilot.input(view);
        self.wait.count_down();
        if self.pilot.is_finished()
            && !self.is_leaving
            && self.wait == Ticks::ZERO
            && let Some(sites) = atlas.roads().sites().filter(|sites| sites.challenge.is_none())
        {
            self.decide(view, atlas, sites);
        }
        input
    }

    fn begin_visit(&mut self, view: &View) {
        let (cell, run) = (view.room().cell, view.status().run);
        if std::mem::replace(&mut self.run, run) != run {
            self.attempts = 0;
            self.tried.1.clear();
        }
        if self.tried.0 != cell {
            self.tried = (cell, Vec::new());
        }
        self.reflexes.seed = self.reflexes.seed.mix(1);
        self.wait = Ticks::ZERO;
        self.follow(None);
    }

    fn follow(&mut self, exit: Option<Direction>) {
        self.pilot = Pilot::along(exit).with_play_style(self.reflexes, None);
        self.is_leaving = exit.is_some();
    }

    fn decide(&mut self, view: &View, atlas: &Atlas, sites: &Sites) {
        let here = view.room().cell;
        let goal = atlas.roads().goal(here, view.content()).filter(|_| self.attempts < ATTEMPTS_A_RUN);
        let is_new = |request: &Request| !self.tried.1.iter().any(|tried| is_alike(tried, request));
        let chore = [pay_gate(view, sites), wake_shade(view, sites)].into_iter().flatten().find(is_new);
        let shortcut = goal.and_then(|goal| shortcut(view, atlas, sites, goal)).filter(is_new);
        if let Some(request) = chore.or(shortcut) {
            self.tried.1.push(request.clone());
            self.request = Some(request);
        } else if goal == Some(here) {
            self.attempts += 1;
            let foe = if here == Cell::ORIGIN { Foe::LastBoss } else { Foe::Lieutenant };
            self.request = Some(Request::Roads(RoadRequest::Challenge(foe)));
        } else {
            let sockets = view.room().sockets;
            let wanted = goal.and_then(|goal| atlas.exit_by_road(here, goal)).or(here.road());
            let outward =
                || sockets.iter().max_by_key(|&way| (here.is_outward(way), self.reflexes.seed.mix(way as u64).0));
            return self.follow(wanted.filter(|&way| sockets.contains(way)).or_else(outward));
        }
        self.wait = REPLY_TIME;
    }
}

/// Whether two requests are the same but for their sums.
fn is_alike(first: &Request, second: &Request) -> bool {
    let is_payment = |request: &Request| matches!(request, Request::Roads(RoadRequest::PayGate(_)));
    first == second || is_payment(first) && is_payment(second)
}

fn wealth(view: &View) -> u64 {
    view.status().shards.0.saturating_add(view.status().kit.bank.0)
}

fn pay_gate(view: &View, sites: &Sites) -> Option<Request> {
    let spare = wealth(view).checked_sub(RESERVE + 1)?;
    sites.gate.as_ref().filter(|gate| gate.left.0 > 0).map(|_| Request::Roads(RoadRequest::PayGate(Shards(spare + 1))))
}

fn wake_shade(view: &View, sites: &Sites) -> Option<Request> {
    let is_fit = view.status().hp >= view.status().stats.max_hp * WAKE_ABOVE;
    sites
        .grave
        .as_ref()
        .filter(|grave| is_fit && !grave.is_beaten)
        .map(|_| Request::Roads(RoadRequest::Challenge(Foe::Shade)))
}

/// The gate or the checkpoint that is nearest to the goal, if travel to it is worth while.
fn shortcut(view: &View, atlas: &Atlas, sites: &Sites, goal: Cell) -> Option<Request> {
    let (here, kit, roads) = (view.room().cell, &view.status().kit, atlas.roads());
    let is_at_checkpoint = kit.checkpoints().any(|cell| cell == here);
    let has_gates = is_at_checkpoint || sites.gate.as_ref().is_some_and(|gate| gate.left.0 == 0);
    let gates = roads.gates.iter().filter(|cell| has_gates && cell.depth() <= roads.career.reach);
    let can_pay = |&cell: &Cell| is_at_checkpoint && fare_with(here, cell, &view.content().rules).0 <= wealth(view);
    let ways = (gates.map(|&cell| (cell, Request::Roads(RoadRequest::Travel(cell)))))
        .chain(kit.checkpoints().filter(can_pay).map(|cell| (cell, Request::Deal(Deal::Travel(cell)))));
    let (cell, request) = ways.min_by_key(|way| way.0.distance(goal))?;
    (cell.distance(goal) + MIN_SAVING <= here.distance(goal)).then_some(request)
}
