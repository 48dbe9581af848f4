//! A client's copy of the Citadel. It takes news, snapshots and elapsed time, and produces actors to draw.

use std::{collections::VecDeque, time::Duration};

use glam::Vec2;

use super::{
    Board, Entry, FLOORS, Figure, News, Plan, Record,
    broadcast::{MAX_ENTRIES, MAX_RECORDS, push_bounded},
};
use crate::{
    TICKS_PER_SECOND, Tick,
    codec::take,
    combat::{Actor, ActorKind, Cue},
    protocol::read_view,
    replica::Timeline,
};

/// The limit on queued cues, in case the caller never takes them.
const MAX_CUES: usize = 512;

/// A spectator's copy of the Citadel. A guest passes it only the news, for the panels and the floor plan.
#[derive(Debug, Default)]
pub struct SagaReplica {
    number: Option<u64>,
    plans: [Option<Plan>; FLOORS],
    board: Option<Board>,
    entries: VecDeque<Entry>,
    entries_received: u64,
    records: VecDeque<Record>,
    /// The front, and its frames.
    front: Option<(u8, Timeline)>,
    actors: [Vec<Actor>; FLOORS],
    cues: VecDeque<Cue>,
}

impl SagaReplica {
    /// Applies a reliable message.
    pub fn receive(&mut self, news: &News) {
        match news {
            News::Began(number) => {
                let records = std::mem::take(&mut self.records);
                *self = SagaReplica {
                    number: Some(*number),
                    records,
                    entries_received: self.entries_received,
                    ..SagaReplica::default()
                };
            }
            News::Plan(plan) => {
                if let Some(place) = self.plans.get_mut(usize::from(plan.floor)) {
                    *place = Some(Plan::clone(plan));
                }
            }
            News::Board(board) => self.board = Some(Board::clone(board)),
            News::Entry(entry) => {
                push_bounded(&mut self.entries, entry.clone(), MAX_ENTRIES);
                self.entries_received += 1;
            }
            News::Record(record) => {
                self.records.retain(|known| known.number != record.number);
                push_bounded(&mut self.records, Record::clone(record), MAX_RECORDS);
            }
        }
    }

    /// Applies a spectator's snapshot. One that is stale, unreadable or of another saga is skipped.
    pub fn receive_snapshot(&mut self, mut bytes: &[u8]) {
        let Some((number, floor, is_front, tick)) = take::<(u64, u8, bool, Tick)>(&mut bytes) else { return };
        if self.number != Some(number) || usize::from(floor) >= FLOORS {
            return;
        }
        if !is_front {
            if let Some((frame, _)) = read_view(tick, bytes, |_| None) {
                self.actors[usize::from(floor)] = frame.scene().actors;
            }
            return;
        }
        if self.front.as_ref().is_none_or(|(front, _)| *front < floor) {
            // Remove the heroes from the floor that they left, since its next snapshot may be a second away.
            if let Some((above, _)) = self.front.replace((floor, Timeline::new(tick))) {
                self.actors[usize::from(above)].retain(|actor| !is_hero(actor));
            }
            self.cues.clear();
        }
        let Some((_, timeline)) = self.front.as_mut().filter(|(front, line)| *front == floor && tick > line.newest())
        else {
            return;
        };
        let Some((frame, cues)) = read_view(tick, bytes, |tick| timeline.frame(tick)) else { return };
        let newest = timeline.newest();
        timeline.push(frame);
        cues.into_iter().filter(|cue| cue.tick > newest).for_each(|cue| push_bounded(&mut self.cues, cue, MAX_CUES));
    }

    /// Lets real time pass, on a server whose clock runs `speed` times as fast.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) {
        if let Some((floor, timeline)) = &mut self.front {
            timeline.pass_time(elapsed.as_secs_f64() * f64::from(speed) * f64::from(TICKS_PER_SECOND));
            timeline.sample(&mut self.actors[usize::from(*floor)]);
        }
    }

    /// What the panels show, once it is known.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// A floor's plan, once it is known.
    pub fn plan(&self, floor: u8) -> Option<&Plan> {
        self.plans.get(usize::from(floor))?.as_ref()
    }

    /// A floor's actors at the moment on screen. Ids are unique only within a floor.
    pub fn actors(&self, floor: u8) -> &[Actor] {
        self.actors.get(usize::from(floor)).map_or(&[], Vec::as_slice)
    }

    /// The moment on screen, in ticks, for timing an actor's `since` and `span`.
    pub fn shown(&self) -> f64 {
        self.front.as_ref().map_or(0.0, |(_, timeline)| timeline.shown())
    }

    /// The floor and the point that a camera should look at: the middle of the heroes, or with none, the landing.
    pub fn action(&self) -> Option<(u8, Vec2)> {
        let floor = self.front.as_ref()?.0;
        let heroes = || self.actors(floor).iter().filter(|actor| is_hero(actor)).map(|actor| actor.position);
        let at = match heroes().count() {
            0 => self.plan(floor).and_then(|plan| Some(plan.tiles.centre(plan.halls.first()?.middle)))?,
            count => heroes().sum::<Vec2>() / count as f32,
        };
        Some((floor, at))
    }

    /// Takes the front's cues whose moment has come on screen.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let shown = self.shown();
        let due = self.cues.iter().take_while(|cue| cue.tick.0 as f64 <= shown).count();
        self.cues.drain(..due).collect()
    }

    /// The last lines of this saga's chronicle, oldest first.
    pub fn chronicle(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.entries.iter()
    }

    /// The total number of chronicle lines received. It changes when there are new ones.
    pub fn lines_received(&self) -> u64 {
        self.entries_received
    }

    /// The last finished sagas, oldest first.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> + ExactSizeIterator {
        self.records.iter()
    }

    /// How this saga ended, during its end screen.
    pub fn ending(&self) -> Option<&Record> {
        self.records.back().filter(|record| Some(record.number) == self.number)
    }
}

fn is_hero(actor: &Actor) -> bool {
    actor.kind == ActorKind::Hero || matches!(Figure::of(actor.kind), Some(Figure::Member(_)))
}
