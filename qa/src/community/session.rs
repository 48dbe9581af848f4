//! One bot's turn in a simulated community: it joins, plays until it falls, and starts its next run before it leaves.

use std::time::Duration;

use hollow_realm::{ConnectionId, Realm};
use hollow_shared::{
    Atlas, Name, Seed, TICKS_PER_SECOND, Ticks,
    brain::Wayfarer,
    progress::{Deal, fare_with},
    protocol::{
        Notice, REVISION, Request, Status,
        roads::{RoadNews, Sites},
    },
    replica::Replica,
    world::{Cell, Depth},
};

/// A bot that has not fallen after this long stops for the day.
const MAX_RUN: Ticks = Ticks::from_seconds(20.0 * 60.0);

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub depth: Depth,
    /// Whether it came to another player's grave, or to a seal or a gate that another had given to.
    pub met_trace: bool,
    /// Shards paid to shops, for fares and into gates, those of a lost pile included.
    pub spent: i64,
    /// By how much its shards in hand, in the bank and on the floor grew.
    pub kept: i64,
}

pub(super) struct Session {
    connection: ConnectionId,
    name: Name,
    replica: Replica,
    atlas: Atlas,
    wayfarer: Wayfarer,
    /// The number of the run, and the hero's wealth at its start.
    start: Option<(u32, i64)>,
    cell: Cell,
    length: Ticks,
    run: Run,
}

impl Session {
    pub fn join(realm: &mut Realm, connection: ConnectionId, name: Name, skill: Seed) -> Session {
        realm.join(connection, name.clone());
        realm.request(connection, Request::Revision(REVISION));
        Session {
            connection,
            name,
            replica: Replica::default(),
            atlas: Atlas::default(),
            wayfarer: Wayfarer::new(skill),
            start: None,
            cell: Cell::ORIGIN,
            length: Ticks::ZERO,
            run: Run::default(),
        }
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn play_tick(&mut self, realm: &mut Realm) {
        self.length.0 += 1;
        self.replica.advance(Duration::from_secs(1) / TICKS_PER_SECOND, |view| self.wayfarer.input(view, &self.atlas));
        self.replica.take_cues();
        self.replica.take_inputs().into_iter().for_each(|inputs| realm.inputs(self.connection, &inputs));
        self.wayfarer.take_request().into_iter().for_each(|request| realm.request(self.connection, request));
    }

    pub fn receive_snapshot(&mut self, bytes: &[u8]) {
        self.replica.receive_snapshot(bytes);
    }

    pub fn receive(&mut self, notice: &Notice) {
        self.replica.receive(notice);
        self.atlas.receive(notice);
        let content = self.replica.content();
        match notice {
            Notice::Entered(entered) => {
                self.cell = entered.room.cell;
                self.run.depth = self.run.depth.max(self.cell.depth());
                self.note_status(&entered.status);
            }
            Notice::Status(status) => self.note_status(status),
            Notice::Dealt(Deal::Buy(item)) => self.run.spent += content.item(*item).price.0 as i64,
            Notice::Dealt(Deal::Travel(to)) => self.run.spent += fare_with(self.cell, *to, &content.rules).0 as i64,
            Notice::Roads(news) => match &**news {
                RoadNews::PaidGate(shards) => self.run.spent += shards.0 as i64,
                RoadNews::GavePile(shards) => {
                    self.run.spent += shards.0 as i64;
                    self.run.kept -= shards.0 as i64;
                }
                RoadNews::Sites(sites) => self.run.met_trace |= has_trace(sites, &self.name),
                _ => {}
            },
            _ => {}
        }
    }

    pub fn is_over(&self) -> bool {
        let has_restarted =
            self.replica.view().zip(self.start).is_some_and(|(view, start)| view.status().run != start.0);
        has_restarted || self.length >= MAX_RUN
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    fn note_status(&mut self, status: &Status) {
        let wealth = (status.shards.0 + status.kit.bank.0 + status.pile.map_or(0, |pile| pile.shards.0)) as i64;
        let (run, at_start) = *self.start.get_or_insert((status.run, wealth));
        if status.run == run {
            self.run.kept = wealth - at_start;
        }
    }
}

fn has_trace(sites: &Sites, own: &Name) -> bool {
    let givers = sites.seal.iter().map(|seal| &seal.wounded_by).chain(sites.gate.iter().map(|gate| &gate.paid_by));
    givers.flat_map(|heroes| &heroes.names).chain(sites.grave.iter().map(|grave| &grave.owner)).any(|name| name != own)
}
