//! One visit to one room, as the player sees it.

use std::collections::{BTreeMap, VecDeque};

use super::{Accuracy, impact::Impacts, prediction::Prediction, timeline::Timeline};
use crate::{
    Name, Tick,
    combat::{Actor, ActorId, ActorKind, Body, Cue, CueKind, Input, Motion, Pose},
    progress::{Card, Slot},
    protocol::{Entered, Inputs, Notice, Request, Snapshot, Status, Visit},
    world::{Direction, Room},
};

/// Cues kept for a caller who never takes them.
const MOST_CUES: usize = 512;
const MOST_NAMES: usize = 4096;

/// The room that the hero is in, and all that moves in it.
#[derive(Debug)]
pub struct View {
    visit: Visit,
    room: Room,
    status: Status,
    names: BTreeMap<ActorId, Name>,
    unopened_chests: u16,
    prediction: Prediction,
    pub(super) timeline: Timeline,
    hero: Actor,
    others: Vec<Actor>,
    cues: VecDeque<Cue>,
    pub(super) impacts: Impacts,
    pub(super) accuracy: Accuracy,
}

impl View {
    pub(super) fn new(entered: &Entered, motion: Motion, last: Option<View>) -> View {
        let (mut prediction, accuracy) = last.map(|view| (view.prediction, view.accuracy)).unwrap_or_default();
        prediction.motion = motion;
        prediction.arrive(entered.body, entered.last_input, &entered.room.tiles, &entered.status);
        let mut view = View {
            visit: entered.visit,
            room: entered.room.clone(),
            status: entered.status.clone(),
            names: BTreeMap::new(),
            unopened_chests: 0,
            prediction,
            timeline: Timeline::new(entered.tick),
            hero: Actor { id: entered.hero, kind: ActorKind::Hero, radius: motion.radius, ..Actor::default() },
            others: Vec::new(),
            cues: VecDeque::new(),
            impacts: Impacts::default(),
            accuracy,
        };
        view.draw_hero(1.0);
        view
    }

    /// Which arrival this is. It changes whenever the hero enters a room, even the same one.
    pub fn visit(&self) -> Visit {
        self.visit
    }

    /// The room.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The hero's numbers.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The own hero, predicted and smoothed for drawing.
    pub fn hero(&self) -> &Actor {
        &self.hero
    }

    /// The own hero's predicted position and cooldowns.
    pub fn body(&self) -> &Body {
        &self.prediction.body
    }

    /// The server's numbers for a hero's moves.
    pub fn motion(&self) -> &Motion {
        &self.prediction.motion
    }

    /// Every other actor, interpolated to [`View::time`].
    pub fn others(&self) -> &[Actor] {
        &self.others
    }

    /// The moment on screen, in ticks of the room's clock.
    pub fn time(&self) -> f64 {
        self.timeline.shown()
    }

    /// Whether a snapshot of this room has come yet.
    pub fn is_live(&self) -> bool {
        self.timeline.newest() > Tick(0)
    }

    /// A hero's name.
    pub fn name(&self, hero: ActorId) -> Option<&Name> {
        self.names.get(&hero)
    }

    /// Whether this hero can still open a chest.
    pub fn can_open(&self, chest: &Actor) -> bool {
        chest.kind == ActorKind::Chest
            && self.unopened_chests.checked_shr(chest.variant.into()).is_some_and(|bits| bits & 1 != 0)
    }

    /// The request that takes a card and then, if one is given, an exit of this room.
    pub fn pick(&self, card: Card, exit: Option<Direction>) -> Request {
        Request::Pick { card, exit, visit: self.visit }
    }

    pub(super) fn receive(&mut self, notice: &Notice) {
        match notice {
            Notice::Status(status) => self.status = status.clone(),
            Notice::Met(id, name) if self.names.len() < MOST_NAMES => drop(self.names.insert(*id, name.clone())),
            Notice::Parted(id) => drop(self.names.remove(id)),
            Notice::Cleared(cell, first) if *cell == self.room.cell => self.room.cleared_by.clone_from(first),
            Notice::Mended(room) if room.cell == self.room.cell => self.room.clone_from(room),
            _ => {}
        }
    }

    pub(super) fn receive_snapshot(&mut self, bytes: &[u8]) {
        let newest = self.timeline.newest();
        let snapshot = Snapshot::read(bytes, self.visit, |tick| self.timeline.frame(tick));
        let Some(Snapshot { own, frame, cues }) = snapshot.filter(|snapshot| snapshot.frame.tick() > newest) else {
            return;
        };
        self.timeline.push(frame);
        self.unopened_chests = own.unopened_chests;
        let correction = self.prediction.reconcile(own.body, own.last_input, &self.room.tiles, &self.status);
        self.accuracy.note_snapshot(correction);
        for cue in cues.into_iter().filter(|cue| cue.tick > newest) {
            let predicted = match cue.kind {
                CueKind::Hit | CueKind::Kill => {
                    self.impacts.confirm(&cue, cue.by == self.hero.id, own.last_input, &mut self.accuracy)
                }
                CueKind::Swing | CueKind::Dash => cue.actor == self.hero.id,
                _ => false,
            };
            if !predicted {
                self.push_cue(cue);
            }
        }
        self.impacts.expire(own.last_input, self.timeline.shown(), &mut self.accuracy);
    }

    pub(super) fn pass_time(&mut self, ticks: f64) {
        self.timeline.pass_time(ticks);
        self.timeline.sample(&mut self.others);
        self.impacts.show(ticks, self.timeline.shown(), &mut self.others);
        if let Some(index) = self.others.iter().position(|actor| actor.id == self.hero.id) {
            self.hero = self.others.remove(index);
        }
    }

    pub(super) fn predict(&mut self, input: Input) {
        let seen = Tick(self.time().round() as u64);
        let act = self.prediction.step(input.seeing(seen), &self.room.tiles, &self.status);
        self.accuracy.ticks += 1;
        self.accuracy.starved_ticks += u64::from(self.is_live() && self.timeline.is_starved());
        let (id, at) = (self.hero.id, self.body().position());
        let cues = [act.dashed.then_some((CueKind::Dash, 0)), act.struck.map(|step| (CueKind::Swing, step))];
        for (kind, amount) in cues.into_iter().flatten() {
            self.push_cue(Cue::new(Tick(0), kind, id, at, amount.into()));
        }
        if let Some(step) = act.struck {
            self.foresee_hits(self.prediction.issued, step);
        }
    }

    /// Lays the prediction over what the snapshots say of the own hero.
    pub(super) fn draw_hero(&mut self, fraction: f32) {
        let (hero, body) = (&mut self.hero, &self.prediction.body);
        hero.pose = match body.pose() {
            _ if self.status.is_fallen() => Pose::Fallen,
            Pose::Idle | Pose::Run if hero.pose == Pose::Hurt => Pose::Hurt,
            pose => pose,
        };
        (hero.position, hero.facing) = (self.prediction.shown(fraction), body.facing());
        (hero.hp, hero.max_hp) = (self.status.hp, self.status.stats.max_hp);
        [hero.weapon, hero.armour] = [Slot::Weapon, Slot::Armour].map(|slot| self.status.kit.worn[slot as usize]);
    }

    pub(super) fn inputs(&self) -> Inputs {
        Inputs { visit: self.visit, snapshot: self.timeline.newest(), ..self.prediction.inputs() }
    }

    pub(super) fn take_cues(&mut self) -> Vec<Cue> {
        // A snapshot early, so that a slain enemy's cue comes while it is still on screen.
        let horizon = self.time() + crate::protocol::SNAPSHOT_EVERY as f64;
        let (due, later): (Vec<Cue>, Vec<Cue>) = self.cues.drain(..).partition(|cue| cue.tick.0 as f64 <= horizon);
        self.cues.extend(later);
        due
    }

    pub(super) fn push_cue(&mut self, cue: Cue) {
        if self.cues.len() == MOST_CUES {
            self.cues.pop_front();
        }
        self.cues.push_back(cue);
    }
}
