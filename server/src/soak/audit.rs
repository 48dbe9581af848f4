//! Observes all that goes into and comes out of a realm, and checks the game's invariants.

mod expected_records;
pub(super) mod hero_audit;
mod holdings;
mod loot_audit;
pub(super) mod roads_audit;
mod wins;

use std::fmt::Display;

use hollow_realm::{Batch, HeroProbe, Realm, Receipt};
use hollow_shared::{
    Name,
    progress::Sheet,
    protocol::{Notice, Request},
    recording::Recording,
};
use hollow_store::Database;

use self::{
    expected_records::ExpectedRecords,
    hero_audit::{AuditContext, HeroAudit},
    holdings::Transfers,
    wins::Wins,
};
use super::{CheckResult, Counters};

#[derive(Debug)]
pub(super) struct Audit {
    pub expected: ExpectedRecords,
    pub counters: Counters,
    /// In the order of the players.
    hero_audits: Vec<(Name, HeroAudit)>,
    wins: Wins,
}

impl Audit {
    pub fn new(names: &[Name]) -> Audit {
        let hero_audits =
            names.iter().map(|name| (name.clone(), HeroAudit::new(&Sheet::new(name.clone()), 0))).collect();
        Audit {
            expected: ExpectedRecords::default(),
            counters: Counters::default(),
            hero_audits,
            wins: Wins::default(),
        }
    }

    pub fn joined(&mut self, player: usize) {
        self.hero_audits[player].1.joined();
    }

    pub fn requested(&mut self, player: usize, request: &Request, realm: &Realm) -> CheckResult {
        let (name, hero_audit) = &mut self.hero_audits[player];
        hero_audit.note_career(realm.roads().career(name));
        realm.probe(name).map_or(Ok(()), |probe| hero_audit.requested(request, probe.sheet, &mut self.counters))
    }

    pub fn ticked(&mut self, realm: &Realm) -> CheckResult {
        let mut context = context(realm, &mut self.wins, &mut self.counters);
        // Fighters come first, since another hero may share their win on this same tick.
        let (fighters, others): (Vec<_>, Vec<_>) = self.hero_audits.iter_mut().partition(|(_, audit)| audit.was_held());
        for (name, hero_audit) in fighters.into_iter().chain(others) {
            hero_audit.note_career(realm.roads().career(name));
            match realm.probe(name) {
                Some(probe) => hero_audit.check_tick(probe, &mut context)?,
                None => hero_audit.note_departure(&mut context),
            }
        }
        Ok(())
    }

    /// Checks that this batch and the disk together hold every hero as they are now.
    pub fn batch_taken(&mut self, batch: &Batch, realm: &Realm) -> CheckResult {
        let mut context = context(realm, &mut self.wins, &mut self.counters);
        for (name, hero_audit) in &mut self.hero_audits {
            self.expected.roads.check_batch(&batch.roads, name, realm.roads())?;
            let batched = batch.heroes.iter().rfind(|sheet| sheet.name == *name);
            let record = batched.or(self.expected.heroes.get(name));
            match (realm.probe(name), record) {
                (Some(probe), _) => hero_audit.check_record(probe.sheet, record)?,
                (None, Some(sheet)) if hero_audit.is_in_play || batched.is_some() => {
                    hero_audit
                        .check_tick(HeroProbe { sheet, connected: true, guest: false, room: None }, &mut context)?;
                    hero_audit.is_in_play = false;
                }
                (None, _) => {}
            }
            hero_audit.batch_taken();
        }
        Ok(())
    }

    pub fn batch_committed(&mut self, batch: Batch, receipt: &Receipt) -> CheckResult {
        self.hero_audits.iter_mut().for_each(|(_, hero_audit)| hero_audit.batch_committed());
        self.counters.add("commits", 1);
        self.expected.roads.commit(&batch.roads, &mut self.counters)?;
        self.expected.commit(batch, receipt)
    }

    /// Checks a notice as it leaves the server. What it says must survive a crash at this moment.
    pub fn notice_sent(&mut self, player: usize, notice: &Notice) -> CheckResult {
        match notice {
            Notice::Entered(entered) if !entered.citadel => self.expected.check_room(&entered.room, true)?,
            Notice::Cleared(cell, first) => self.expected.check_clear(*cell, first)?,
            Notice::Roads(news) => self.expected.roads.check_sent(&self.hero_audits[player].0, news)?,
            Notice::Waiting(wait) if !wait.leaving.is_empty() => self.counters.add("waits_shown", 1),
            _ => {}
        }
        let (name, hero_audit) = &mut self.hero_audits[player];
        hero_audit.check_sent(notice).map_err(|what| format!("{name} was told {what}"))
    }

    /// Checks that a recorded fight replays exactly from its bytes.
    pub fn recorded(&mut self, recording: &Recording) -> CheckResult {
        let describe = |cause: &dyn Display| format!("the recording of a fight in {}: {cause}", recording.cell());
        self.counters.add("replays", 1);
        Recording::from_bytes(&recording.to_bytes()).map_err(|it| describe(&it))?.rerun().map_err(|it| describe(&it))
    }

    /// Resets the audit to what is on disk, where the next realm will start, and checks the whole database.
    pub fn server_stopped(&mut self, database: &Database) -> CheckResult {
        let ExpectedRecords { rooms, heroes, sagas, roads, .. } = &self.expected;
        self.wins = Wins::default();
        self.wins.cleared = rooms.values().filter(|room| room.is_cleared()).map(|room| room.cell).collect();
        for (name, hero_audit) in &mut self.hero_audits {
            let sheet = heroes.get(name).cloned().unwrap_or_else(|| Sheet::new(name.clone()));
            *hero_audit = HeroAudit::new(&sheet, sagas.keys().next_back().copied().unwrap_or_default());
            hero_audit.transfers = Transfers::of(roads.careers.get(name));
        }
        self.expected.check_against(database)
    }
}

fn context<'a>(realm: &'a Realm, wins: &'a mut Wins, counters: &'a mut Counters) -> AuditContext<'a> {
    AuditContext { now: realm.now().0, ending: realm.saga_ending(), wins, counters }
}
