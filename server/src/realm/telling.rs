//! What players hear, and when: nothing momentous before it is on disk.
//!
//! A momentous event closes its room's gate until the next commit. Notices queue behind the gate in order, and
//! snapshots, which would give the event away, wait for it too.

use hollow_shared::{
    combat::{Arena, Hero},
    protocol::{Entered, Notice, Status},
    world::{Cell, Direction, Room},
};

use super::{Commit, Effect, Ledger, PlayerId, Realm, Site, Table, line::Line};

impl Realm {
    /// Tells a player something, once all that has happened in their room is on disk.
    pub(super) fn tell(&mut self, id: PlayerId, notice: Notice) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let gate = player.place.and_then(|(cell, _)| self.sites.get(&cell)).map(|site| site.gate);
        if let Some(line) = &mut player.line {
            line.tell(gate.unwrap_or_default(), notice);
        }
    }

    pub(super) fn tell_room(&mut self, cell: Cell, notice: &Notice) {
        for (_, id) in self.stages.get(&cell).map(|stage| stage.cast.clone()).unwrap_or_default() {
            self.tell(id, notice.clone());
        }
    }

    pub(super) fn tell_world(&mut self, notice: &Notice) {
        for line in self.players.values_mut().filter_map(|player| player.line.as_mut()) {
            line.tell(Commit::default(), notice.clone());
        }
    }

    /// Tells a player of something momentous: first it is stored, then come their new numbers, then the notice.
    pub(super) fn announce(&mut self, id: PlayerId, notice: Notice) {
        let Some((cell, actor)) = self.players.get(&id).and_then(|player| player.place) else { return };
        self.make_durable(cell);
        let line = self.players.get_mut(&id).and_then(|player| player.line.as_mut());
        let around = Surroundings { sites: &self.sites, ledger: &self.ledger, peaceful: self.terms.peaceful };
        if let (Some(line), Some(stage), Some(site)) = (line, self.stages.get(&cell), self.sites.get(&cell))
            && let Some(hero) = stage.arena.hero(actor)
        {
            around.update_status(line, hero, &stage.arena, site);
        }
        self.tell(id, notice);
    }

    /// Starts a visit: tells a player the room that their hero is in, and who is there.
    pub(super) fn show_room(&mut self, id: PlayerId, via: Option<Direction>) -> Option<()> {
        let (cell, actor) = self.players.get(&id)?.place?;
        let (site, stage) = (self.sites.get(&cell)?, self.stages.get(&cell)?);
        let hero = stage.arena.hero(actor)?;
        let line = self.players.get_mut(&id)?.line.as_mut()?;
        line.arrive(stage.arena.now(), stage.newest());
        let around = Surroundings { sites: &self.sites, ledger: &self.ledger, peaceful: self.terms.peaceful };
        let (status, gate) = (around.status(hero, &stage.arena, site), site.gate);
        let mut entered = Entered::new(line.visit, hero, &stage.arena, site.room.clone());
        (entered.via, entered.last_input, entered.status) = (via, line.last_input, status.clone());
        line.told = status;
        line.tell(gate, Notice::Entered(Box::new(entered)));
        for hero in stage.arena.heroes() {
            line.tell(gate, Notice::Met(hero.id(), hero.sheet().name.clone()));
        }
        Some(())
    }

    /// Lets out the notices whose gates have opened, and a snapshot for each player who is due one.
    pub(super) fn tell_everyone(&mut self) {
        let around = Surroundings { sites: &self.sites, ledger: &self.ledger, peaceful: self.terms.peaceful };
        for player in self.players.values_mut() {
            let Some(line) = &mut player.line else { continue };
            let due = player.place.and_then(|(cell, actor)| {
                let stage = self.stages.get(&cell).filter(|stage| self.paused || stage.newest() > line.last_frame)?;
                Some((self.sites.get(&cell)?, stage, stage.arena.hero(actor)?))
            });
            if let Some((site, stage, hero)) = due {
                line.gate = line.gate.max(site.gate);
                if line.outbox.is_empty() && stage.newest() > line.last_frame {
                    line.tell_chart();
                }
                around.update_status(line, hero, &stage.arena, site);
            }
            while let Some((_, notice)) = line.outbox.pop_front_if(|(gate, _)| self.ledger.is_durable(*gate)) {
                self.effects.push(Effect::Notice(line.connection, notice));
            }
            if let Some((_, stage, hero)) = due.filter(|_| !self.paused && self.ledger.is_durable(line.gate)) {
                self.effects.extend(stage.snapshot(hero, line).map(|bytes| Effect::Snapshot(line.connection, bytes)));
                line.last_frame = stage.newest();
            }
        }
    }
}

/// What a hero's status says of the rooms next door.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    sites: &'a Table<Cell, Site>,
    ledger: &'a Ledger,
    peaceful: bool,
}

impl Surroundings<'_> {
    fn update_status(self, line: &mut Line, hero: &Hero, arena: &Arena, here: &Site) {
        let status = self.status(hero, arena, here);
        if status != line.told {
            line.told = status.clone();
            line.tell(here.gate, Notice::Status(status));
        }
    }

    /// A room next door counts as cleared only once that is on disk, so nobody waits on a fight that is not their own.
    fn status(self, hero: &Hero, arena: &Arena, here: &Site) -> Status {
        let (mut status, sheet) = (Status::of(hero, arena), hero.sheet());
        for way in here.room.sockets.iter() {
            let beyond = sheet.cell.step(way).and_then(|cell| self.sites.get(&cell));
            let beyond = beyond.filter(|site| self.ledger.is_durable(site.first_clear)).map(|site| &site.room);
            if beyond.is_some_and(Room::is_cleared) {
                status.explored.insert(way);
            }
            if !self.peaceful && beyond.is_none_or(|room| sheet.owes(room)) {
                status.dangerous.insert(way);
            }
        }
        status
    }
}
