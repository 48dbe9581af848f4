//! A simulated community: bots who take turns to play one run each in one world, with no sockets and no disk.
//!
//! The realm, the store's commits and the replicas are the real ones.

mod session;

use std::{
    collections::{BTreeMap, VecDeque},
    convert::Infallible,
    sync::atomic::Ordering,
};

use anyhow::{Result, ensure};
use hollow_realm::{Batch, ConnectionId, Effect, History, Realm, RealmConfig, Receipt, Store};
use hollow_server::stop_on_signal;
use hollow_shared::{
    Name, Seed, TICKS_PER_SECOND,
    content::{Content, Count},
    protocol::{
        Notice,
        roads::{Event, RoadNews},
    },
    world::Cell,
};
use hollow_store::{MemoryDatabase, store_batch};
pub use session::Run;
use session::Session;

/// One in this many bots plays at a time.
const ONLINE_ONE_IN: u32 = 10;

#[derive(Default)]
pub struct Report {
    /// In the order that they ended.
    pub runs: Vec<Run>,
    pub seals: Vec<BrokenSeal>,
    pub gates: usize,
    pub endings: u64,
}

pub struct BrokenSeal {
    pub cell: Cell,
    pub attempts: u32,
    /// How many players its health followed when it broke.
    pub players: u32,
}

/// A store whose commits take one tick.
struct InstantStore(MemoryDatabase, Option<Receipt>);

impl Store for InstantStore {
    type Error = Infallible;

    fn submit(&mut self, batch: Batch) {
        let Ok(receipt) = store_batch(&self.0, batch);
        self.0.take_unsaved();
        self.1 = Some(receipt);
    }

    fn poll(&mut self) -> Result<Option<Receipt>, Infallible> {
        Ok(self.1.take())
    }
}

pub fn play(seed: Seed, content: Content, players: u32, runs_each: u32) -> Result<Report> {
    let config =
        RealmConfig { name: String::new(), motd: String::new(), seed, content, speed: 1, peaceful: false, solo: false };
    let mut realm = Realm::new(config, History::default());
    let mut store = InstantStore(MemoryDatabase::with_content(seed, content), None);
    let names: Vec<Name> = (0..players).map(|number| format!("Bot {number}").parse()).collect::<Result<_, _>>()?;
    // Each waiting bot's number, and the runs that it has yet to play.
    let mut waiting: VecDeque<(u32, u32)> = (0..players).map(|bot| (bot, runs_each)).collect();
    let mut online: BTreeMap<ConnectionId, (Session, (u32, u32))> = BTreeMap::new();
    let mut attempts: BTreeMap<Cell, u32> = BTreeMap::new();
    let mut report = Report::default();
    let mut connections = (0..).map(ConnectionId);
    while !(waiting.is_empty() && online.is_empty()) {
        ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
        if online.len() < players.div_ceil(ONLINE_ONE_IN) as usize
            && let Some((turn, connection)) = waiting.pop_front().zip(connections.next())
        {
            let name = names[turn.0 as usize].clone();
            online.insert(connection, (Session::join(&mut realm, connection, name, seed.mix(turn.0.into())), turn));
        }
        online.values_mut().for_each(|(session, _)| session.play_tick(&mut realm));
        realm.set_time(realm.now().0 * 1000 / u64::from(TICKS_PER_SECOND));
        let Ok(_) = realm.step(&mut store);
        for effect in realm.drain_effects().collect::<Vec<_>>() {
            match effect {
                Effect::Snapshot(to, bytes) => {
                    online.get_mut(&to).into_iter().for_each(|bot| bot.0.receive_snapshot(&bytes))
                }
                Effect::Notice(to, notice) if let Some((session, _)) = online.get_mut(&to) => {
                    session.receive(&notice);
                    count_seals(&notice, session.cell(), &realm, &mut attempts, &mut report);
                }
                _ => {}
            }
        }
        for (connection, (session, (bot, runs_left))) in online.extract_if(.., |_, bot| bot.0.is_over()) {
            realm.leave(connection);
            report.runs.push(session.into_run());
            waiting.extend((runs_left > 1).then(|| (bot, runs_left - 1)));
        }
    }
    report.gates = realm.roads().built_gates().len();
    report.endings =
        names.iter().filter_map(|name| realm.roads().career(name)).map(|career| career.count(Count::Endings)).sum();
    Ok(report)
}

/// Counts an attempt on the seal of the hero's room, or adds a seal that has just broken to the report.
fn count_seals(notice: &Notice, here: Cell, realm: &Realm, attempts: &mut BTreeMap<Cell, u32>, report: &mut Report) {
    let Notice::Roads(news) = notice else { return };
    match **news {
        RoadNews::Taunt(..) => *attempts.entry(here).or_default() += 1,
        RoadNews::Happened(Event::SealBroken(cell, _)) if report.seals.iter().all(|seal| seal.cell != cell) => {
            let players = realm.roads().players_for(cell.depth());
            report.seals.push(BrokenSeal { cell, attempts: attempts.get(&cell).copied().unwrap_or_default(), players });
        }
        _ => {}
    }
}
