//! One visit to one room, as the player sees it.

use std::collections::{BTreeMap, VecDeque};

use super::{
    Accuracy, hit_prediction::PredictedHits, power_prediction::PredictedPowers, prediction::Prediction,
    timeline::Timeline,
};
use crate::{
    Name, Tick,
    combat::{Actor, ActorId, ActorKind, Body, Cue, CueKind, FINISHER, Input, Motion, Pose},
    content::{Content, Facts},
    progress::{Card, Choice, Slot},
    protocol::{Entered, ExitPreview, Inputs, Notice, PartyWait, Request, RunSummary, Snapshot, Status, Visit},
    world::{Direction, Room},
};

/// The limit on queued cues, in case the caller never takes them.
const MAX_CUES: usize = 512;
const MAX_NAMES: usize = 4096;

/// The room that the hero is in, and all that moves in it.
#[derive(Debug)]
pub struct View {
    visit: Visit,
    room: Room,
    status: Status,
    exits: Vec<ExitPreview>,
    run: RunSummary,
    waiting: PartyWait,
    names: BTreeMap<ActorId, Name>,
    unopened_chests: u16,
    prediction: Prediction,
    pub(super) timeline: Timeline,
    hero: Actor,
    others: Vec<Actor>,
    cues: VecDeque<Cue>,
    pub(super) predicted_hits: PredictedHits,
    pub(super) predicted_powers: PredictedPowers,
    pub(super) accuracy: Accuracy,
}

impl View {
    pub(super) fn new(entered: &Entered, motion: Motion, content: Content, last: Option<View>) -> View {
        let (mut prediction, accuracy, run) =
            last.map(|view| (view.prediction, view.accuracy, view.run)).unwrap_or_default();
        prediction.motion = motion;
        prediction.content = content;
        prediction.arrive(entered.body, entered.last_input, &entered.room.tiles, &entered.status);
        let mut view = View {
            visit: entered.visit,
            room: Room { template: entered.template, ..entered.room.clone() },
            status: entered.status.clone(),
            exits: Vec::new(),
            run,
            waiting: PartyWait::default(),
            names: BTreeMap::new(),
            unopened_chests: 0,
            prediction,
            timeline: Timeline::new(entered.tick),
            hero: Actor { id: entered.hero, kind: ActorKind::Hero, radius: motion.radius, ..Actor::default() },
            others: Vec::new(),
            cues: VecDeque::new(),
            predicted_hits: PredictedHits::default(),
            predicted_powers: PredictedPowers::default(),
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

    /// The world's content.
    #[doc(hidden)]
    pub fn content(&self) -> Content {
        self.prediction.content
    }

    /// The hero's numbers.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// What lies beyond an exit, once the server has said.
    pub fn beyond(&self, way: Direction) -> Option<&ExitPreview> {
        self.exits.iter().find(|exit| exit.way == way)
    }

    /// How the run stood when no fight last held the hero.
    pub fn run(&self) -> &RunSummary {
        &self.run
    }

    /// Who in the party is still choosing a card here, and who waits for them.
    pub fn waiting(&self) -> &PartyWait {
        &self.waiting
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

    /// The request that answers the draft on offer and then, if one is given, takes an exit of this room.
    #[doc(hidden)]
    pub fn draft(&self, choice: Choice, exit: Option<Direction>) -> Option<Request> {
        let serial = self.status.loadout.offer.as_ref()?.serial;
        Some(Request::Draft { choice, serial, exit, visit: self.visit })
    }

    pub(super) fn receive(&mut self, notice: &Notice) {
        match notice {
            Notice::Status(status) => self.status = status.clone(),
            Notice::Exits(exits) => self.exits.clone_from(exits),
            Notice::Run(run) => self.run.clone_from(run),
            Notice::Waiting(waiting) => self.waiting.clone_from(waiting),
            Notice::Met(id, name) if self.names.len() < MAX_NAMES => drop(self.names.insert(*id, name.clone())),
            Notice::Parted(id) => drop(self.names.remove(id)),
            Notice::Cleared(cell, first) if *cell == self.room.cell => self.room.cleared_by.clone_from(first),
            Notice::Mended(room) if room.cell == self.room.cell => {
                self.room = Room { template: self.room.template, ..(**room).clone() }
            }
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
        self.accuracy.record_snapshot(correction);
        for cue in cues.into_iter().filter(|cue| cue.tick > newest) {
            let predicted = match cue.kind {
                CueKind::Hit | CueKind::Kill => {
                    // A kill with no amount is an effect's, and not the weapon's.
                    let is_own_attack = cue.by == self.hero.id && (cue.kind == CueKind::Hit || cue.amount > 0.0);
                    self.predicted_hits.confirm(&cue, is_own_attack, own.last_input, &mut self.accuracy)
                }
                CueKind::Power(id) if cue.actor == self.hero.id => {
                    let was_shown = self.predicted_powers.confirm(cue.kind, own.last_input);
                    if !was_shown {
                        self.note_power(id, own.last_input);
                    }
                    was_shown
                }
                CueKind::Burst(_) => cue.by == self.hero.id && self.predicted_powers.confirm(cue.kind, own.last_input),
                CueKind::Swing | CueKind::Dash => cue.actor == self.hero.id,
                _ => false,
            };
            if !predicted {
                self.push_cue(cue);
            }
        }
        self.predicted_powers.expire(own.last_input);
        self.predicted_hits.expire(own.last_input, self.timeline.shown(), &mut self.accuracy);
    }

    pub(super) fn pass_time(&mut self, ticks: f64) {
        self.timeline.pass_time(ticks);
        self.timeline.sample(&mut self.others);
        self.predicted_hits.show(ticks, self.timeline.shown(), &mut self.others);
        if let Some(index) = self.others.iter().position(|actor| actor.id == self.hero.id) {
            self.hero = self.others.remove(index);
        }
    }

    pub(super) fn predict(&mut self, input: Input) {
        let seen = Tick(self.time().round() as u64);
        let actions = self.prediction.step(input.seeing(seen), &self.room.tiles, &self.status);
        self.accuracy.ticks += 1;
        self.accuracy.starved_ticks += u64::from(self.is_live() && self.timeline.is_starved());
        let id = self.hero.id;
        let at = self.body().position();
        let cues = [
            (actions.dashed || actions.leapt).then_some((CueKind::Dash, 0)),
            actions.struck.map(|step| (CueKind::Swing, step)),
        ];
        for (kind, amount) in cues.into_iter().flatten() {
            self.push_cue(Cue::new(Tick(0), kind, id, at, amount.into()));
        }
        if let Some(step) = actions.struck {
            self.predict_hits(self.prediction.issued, step);
        }
        let facts = Facts { is_third: actions.struck == Some(FINISHER), ..Facts::default() };
        for trigger in actions.triggers() {
            self.predict_powers(self.prediction.issued, trigger, facts, None);
        }
    }

    /// Overwrites the own hero's actor with its predicted state.
    pub(super) fn draw_hero(&mut self, fraction: f32) {
        let hero = &mut self.hero;
        let body = &self.prediction.body;
        hero.pose = match body.pose() {
            _ if self.status.is_fallen() => Pose::Fallen,
            Pose::Idle | Pose::Run if hero.pose == Pose::Hurt => Pose::Hurt,
            pose => pose,
        };
        hero.position = self.prediction.shown(fraction);
        hero.facing = body.facing();
        hero.hp = self.status.hp;
        hero.max_hp = self.status.stats.max_hp;
        [hero.weapon, hero.armour] = [Slot::Weapon, Slot::Armour].map(|slot| self.status.kit.worn[slot as usize]);
    }

    pub(super) fn inputs(&self) -> Inputs {
        Inputs { visit: self.visit, snapshot: self.timeline.newest(), ..self.prediction.inputs() }
    }

    pub(super) fn take_cues(&mut self) -> Vec<Cue> {
        // Cues are released one snapshot early, so that a killed enemy is still on screen for its cue.
        let horizon = self.time() + crate::protocol::SNAPSHOT_EVERY as f64;
        let (due, later): (Vec<Cue>, Vec<Cue>) = self.cues.drain(..).partition(|cue| cue.tick.0 as f64 <= horizon);
        self.cues.extend(later);
        due
    }

    pub(super) fn push_cue(&mut self, cue: Cue) {
        if self.cues.len() == MAX_CUES {
            self.cues.pop_front();
        }
        self.cues.push_back(cue);
    }
}
