//! Moving a hero from one room to another.

use glam::Vec2;
use hollow_shared::{
    Name,
    combat::{Encounter, Hero},
    progress::Deal,
    protocol::Notice,
    world::{Cell, Direction},
};

use super::{PlayerId, Realm, Stage};

/// A move that waits for its room to be read or allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    /// Into the world, where the hero was saved.
    Join,
    /// Through a door or a stair.
    Exit(Direction),
    /// To the checkpoint, for the next run.
    Restart,
    /// To the start chamber, for a run with base stats.
    Afresh,
    /// To the checkpoint, in the same run.
    Unstuck,
    /// To another of the hero's checkpoints, for a fare.
    Fare(Cell),
    /// To a companion's checkpoint.
    Friend(Cell),
    /// To any cell. A fight that holds the hero is forfeit.
    Teleport(Cell),
}

impl Realm {
    /// Sends a player's hero to a cell. False unless they are in the world.
    pub fn teleport(&mut self, name: &Name, cell: Cell) -> bool {
        let id = self.by_name.get(name).copied();
        id.map(|id| self.leave_citadel(id));
        let player = id.and_then(|id| self.players.get_mut(&id));
        player
            .filter(|player| player.place.is_some() || player.saved.is_some())
            .map(|p| p.bound = Some(Passage::Teleport(cell)))
            .is_some()
    }

    /// Sets a hero on their way, unless they are bound elsewhere already.
    pub(super) fn send(&mut self, id: PlayerId, passage: Passage) {
        if let Some(player) = self.players.get_mut(&id).filter(|player| player.place.is_some()) {
            let is_new_exit = player.bound.is_none();
            player.bound.get_or_insert(passage);
            if let (Passage::Exit(way), Some((cell, _)), true) = (passage, player.place, is_new_exit) {
                self.exits += 1;
                self.exits_waited += u64::from(cell.step(way).is_some_and(|next| !self.sites.contains_key(&next)));
            }
        }
    }

    pub(super) fn move_travellers(&mut self) {
        let travellers: Vec<_> = self.players.iter().filter_map(|(&id, player)| Some((id, player.bound?))).collect();
        for (id, passage) in travellers {
            match self.destination(id, passage) {
                Some(cell) if !self.fetch(cell) => continue,
                Some(cell) => self.travel(id, passage, cell),
                None => {}
            }
            self.players.entry(id).and_modify(|player| player.bound = None);
        }
    }

    /// Takes a hero out of their room.
    pub(super) fn step_out(&mut self, id: PlayerId) -> Option<Hero> {
        let (cell, actor) = self.players.get_mut(&id)?.place.take()?;
        let stage = self.stages.get_mut(&cell)?;
        stage.cast.retain(|entry| entry.1 != id);
        let hero = stage.leave(actor);
        self.tell_room(cell, &Notice::Parted(actor));
        hero
    }

    /// Where a passage leads, if the rules allow it at this moment.
    fn destination(&self, id: PlayerId, passage: Passage) -> Option<Cell> {
        let player = self.players.get(&id)?;
        let Some(hero) = player.hero(&self.stages) else {
            return Some(if let Passage::Teleport(cell) = passage { cell } else { player.safe.cell });
        };
        let sheet = hero.sheet();
        match passage {
            Passage::Join => None,
            Passage::Exit(_) | Passage::Unstuck | Passage::Friend(_) if hero.is_held() || sheet.is_fallen() => None,
            Passage::Exit(way) => self.sites.get(&sheet.cell)?.room.aperture(way).and(sheet.cell.step(way)),
            Passage::Restart => sheet.is_fallen().then_some(sheet.checkpoint.cell),
            Passage::Afresh => (sheet.cell == Cell::ORIGIN && !sheet.is_fallen()).then_some(Cell::ORIGIN),
            Passage::Unstuck => Some(sheet.checkpoint.cell),
            Passage::Fare(cell) => self.may_deal(id, Deal::Travel(cell)).ok().map(|()| cell),
            Passage::Friend(cell) => sheet.is_at_checkpoint().then_some(cell),
            Passage::Teleport(cell) => Some(cell),
        }
    }

    fn travel(&mut self, id: PlayerId, passage: Passage, cell: Cell) {
        if passage == Passage::Fare(cell) && self.apply_deal(id, Deal::Travel(cell)).is_ok() {
            self.announce(id, Notice::Dealt(Deal::Travel(cell)));
        }
        let left = self.step_out(id);
        let gate = left.as_ref().and_then(|hero| self.sites.get(&hero.sheet().cell)).map(|site| site.gate);
        let (Some(player), Some(site)) = (self.players.get_mut(&id), self.sites.get_mut(&cell)) else { return };
        // The hero brings along the news of the room that they left, such as a card just picked.
        site.gate = site.gate.max(gate.unwrap_or_default());
        let mut hero = left.unwrap_or_else(|| Hero::new(player.safe.clone()));
        *hero.sheet_mut() = player.record(&hero);
        let (room, sheet) = (&site.room, hero.sheet_mut());
        let momentous = match passage {
            Passage::Restart => sheet.restart(),
            Passage::Afresh => sheet.begin_afresh(),
            _ => player.saved.is_none(),
        };
        player.safe.clone_from(sheet);

        let via = if let Passage::Exit(way) = passage { Some(way) } else { None };
        let position = match passage {
            Passage::Exit(way) => room.arrival(way.opposite()),
            Passage::Teleport(_) | Passage::Unstuck | Passage::Fare(_) | Passage::Friend(_) => {
                room.arrival(Direction::South)
            }
            _ => room.footing(sheet.position),
        };
        let facing = via.map_or(Vec2::NEG_Y, |way| if way.is_vertical() { -position } else { way.heading() });
        let encounter = Encounter::of(room).filter(|_| !self.terms.peaceful && !sheet.is_fallen() && sheet.owes(room));
        sheet.arrive(cell);

        let seed = self.terms.seed.at(cell).mix(self.now.0);
        let stage = self.stages.entry(cell).or_insert_with(|| Stage::new(room, seed));
        let actor = stage.arena.enter(hero, position, facing);
        if let Some(encounter) = encounter {
            stage.engage(actor, encounter, room, self.recordings.is_some().then_some(self.terms.seed));
        }
        let (name, exits) = (player.name.clone(), room.sockets);
        (player.place, player.via) = (Some((cell, actor)), via);
        self.ledger.chart(name.clone(), cell);

        if momentous {
            self.make_durable(cell);
        }
        self.tell_room(cell, &Notice::Met(actor, name));
        self.stages.entry(cell).and_modify(|stage| stage.cast.push((actor, id)));
        self.show_room(id, via);
        // The frontier: what lies beyond each exit is ready before the hero gets there.
        for next in exits.iter().filter_map(|way| cell.step(way)) {
            self.fetch(next);
        }
    }
}
