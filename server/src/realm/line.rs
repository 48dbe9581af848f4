//! One connection as the realm sees it: the inputs that wait to be applied, and the notices that wait on the disk.

use std::collections::VecDeque;

use hollow_shared::{
    Tick,
    combat::Input,
    protocol::{Charted, Companion, Inputs, MAX_MESSAGE_BYTES, Notice, Status, Visit, encode},
};

use super::{ConnectionId, ledger::Commit};

/// Each tick earns one input. This many can be saved up, for a client whose packets were held up.
const MOST_CREDIT: u32 = 45;
/// A queue up to this long is left to smooth out jitter. A longer one is worked off at two inputs a tick.
const SLACK: usize = 4;
/// The bytes of a notice before its list, at most.
pub(super) const LIST_HEAD: usize = 16;

#[derive(Debug)]
pub(super) struct Line {
    pub connection: ConnectionId,
    pub visit: Visit,
    /// When this visit began, by the room's clock.
    pub arrived: Tick,
    /// The number of the last input applied.
    pub last_input: u64,
    /// The newest frame that the client holds, and the newest sent to it.
    pub acknowledged: Tick,
    pub last_frame: Tick,
    pub told: Status,
    pub party: Vec<Companion>,
    /// The rooms of the hero's map that are yet to be sent, the next last.
    pub chart: Vec<Charted>,
    /// Whether it wants the spectators' snapshots, and whether it is level with the saga's news.
    pub watching: bool,
    pub follows_saga: bool,
    /// The commit that the next notice or snapshot waits for.
    pub gate: Commit,
    pub outbox: VecDeque<(Commit, Notice)>,
    inputs: VecDeque<(u64, Input)>,
    last_queued: u64,
    credit: u32,
}

impl Line {
    pub fn new(connection: ConnectionId) -> Line {
        Line {
            connection,
            visit: Visit::default(),
            arrived: Tick(0),
            last_input: 0,
            acknowledged: Tick(0),
            last_frame: Tick(0),
            told: Status::default(),
            party: Vec::new(),
            chart: Vec::new(),
            watching: false,
            follows_saga: false,
            gate: Commit::default(),
            outbox: VecDeque::new(),
            inputs: VecDeque::new(),
            last_queued: 0,
            credit: 0,
        }
    }

    /// Queues the inputs of a packet that are new. One made in an earlier room cannot take a stair in this one.
    pub fn queue(&mut self, packet: &Inputs) {
        let current = packet.visit == self.visit;
        if current {
            self.acknowledged = self.acknowledged.max(packet.snapshot.min(self.last_frame));
        }
        for (offset, &input) in (0..).zip(packet.inputs.iter().take(Inputs::MOST)) {
            let Some(number) = packet.first.checked_add(offset).filter(|&n| n > self.last_queued) else { continue };
            if self.inputs.len() == Inputs::MOST {
                self.inputs.pop_front();
            }
            self.inputs.push_back((number, if current { input } else { input.interact(false) }));
            self.last_queued = number;
        }
    }

    /// The inputs that this tick applies. Over any stretch of time there are no more than it has ticks.
    pub fn due(&mut self) -> impl Iterator<Item = Input> + '_ {
        self.credit = (self.credit + 1).min(MOST_CREDIT);
        let wanted = if self.inputs.len() > SLACK { 2 } else { 1 };
        let count = wanted.min(self.credit as usize).min(self.inputs.len());
        self.credit -= count as u32;
        self.inputs.drain(..count).map(|(number, input)| {
            self.last_input = number;
            input
        })
    }

    /// Starts a visit to a room whose latest frame, which may not show the hero, is `stale`.
    pub fn arrive(&mut self, now: Tick, stale: Tick) {
        (self.visit, self.arrived, self.acknowledged, self.last_frame) = (self.visit.next(), now, Tick(0), stale);
        self.inputs.iter_mut().for_each(|(_, input)| *input = input.interact(false));
    }

    /// Queues as much more of the hero's map as fits one message.
    pub fn tell_chart(&mut self) {
        let (mut rooms, mut bytes) = (Vec::new(), LIST_HEAD);
        while let Some(room) = self.chart.pop_if(|room| {
            bytes += encode(room).len();
            bytes <= MAX_MESSAGE_BYTES
        }) {
            rooms.push(room);
        }
        if !rooms.is_empty() {
            self.tell(Commit::default(), Notice::Charted(rooms));
        }
    }

    /// Queues a notice behind `gate`, and behind everything that was queued before it.
    pub fn tell(&mut self, gate: Commit, notice: Notice) {
        self.gate = self.gate.max(gate);
        self.outbox.push_back((self.gate, notice));
    }
}
