//! What the realm does about the things that happen in its arenas.

use hollow_shared::{
    combat::{ActorId, Outcome},
    protocol::Notice,
    world::Cell,
};

use super::{PlayerId, Realm, travel::Passage};

/// A first clear names at most this many heroes.
const MOST_CREDITED: usize = 4;

impl Realm {
    pub(super) fn settle_outcomes(&mut self) {
        let (mut outcomes, mut recovered) = (Vec::new(), Vec::new());
        for (&cell, stage) in &mut self.stages {
            outcomes.extend(stage.arena.take_outcomes().into_iter().map(|outcome| (cell, outcome)));
            for &(actor, id) in &stage.cast {
                let shards = stage.arena.hero_mut(actor).and_then(|hero| hero.sheet_mut().recover_pile());
                recovered.extend(shards.map(|shards| (id, shards)));
            }
        }
        for (cell, outcome) in outcomes {
            self.settle(cell, outcome);
        }
        for (id, shards) in recovered {
            self.announce(id, Notice::Recovered(shards));
        }
    }

    fn settle(&mut self, cell: Cell, outcome: Outcome) -> Option<()> {
        match outcome {
            Outcome::Exit(actor, way) => self.send(self.player_at(cell, actor)?, Passage::Exit(way)),
            Outcome::Fell(actor) => self.announce(self.player_at(cell, actor)?, Notice::Fell(cell)),
            Outcome::Revived(_) => self.make_durable(cell),
            Outcome::Cleared(owed) => self.clear(cell, &owed)?,
            Outcome::Looted(actor, item) => self.announce(self.player_at(cell, actor)?, Notice::Looted(item)),
            Outcome::Interacted(actor) => self.interact(cell, actor)?,
            _ => {}
        }
        Some(())
    }

    /// Steps through the portal or lights the brazier, whichever is in reach.
    fn interact(&mut self, cell: Cell, actor: ActorId) -> Option<()> {
        let (id, room) = (self.player_at(cell, actor)?, &self.sites.get(&cell)?.room);
        let sheet = self.stages.get_mut(&cell)?.arena.hero_mut(actor).filter(|hero| !hero.is_held())?.sheet_mut();
        let before = (sheet.checkpoint.clone(), sheet.kit.lit.clone());
        if room.is_at_portal(sheet.position) {
            self.enter_citadel(id);
        } else if sheet.light(room) {
            // Pressing again costs no commit.
            let changed = (&sheet.checkpoint, &sheet.kit.lit) != (&before.0, &before.1);
            if changed { self.announce(id, Notice::Lit(cell)) } else { self.tell(id, Notice::Lit(cell)) }
        }
        Some(())
    }

    fn clear(&mut self, cell: Cell, owed: &[ActorId]) -> Option<()> {
        let winners: Vec<PlayerId> = owed.iter().filter_map(|&actor| self.player_at(cell, actor)).collect();
        let room = &mut self.sites.get_mut(&cell)?.room;
        let first_ever = !room.is_cleared();
        if first_ever {
            let names = winners.iter().filter_map(|id| Some(self.players.get(id)?.name.clone()));
            room.cleared_by = names.take(MOST_CREDITED).collect();
        }
        let notice = Notice::Cleared(cell, room.cleared_by.clone());
        if first_ever {
            self.save_room(cell)
        } else {
            self.make_durable(cell)
        }
        for id in winners {
            self.honour(id);
            self.announce(id, notice.clone());
        }
        Some(())
    }

    fn player_at(&self, cell: Cell, actor: ActorId) -> Option<PlayerId> {
        self.stages.get(&cell)?.player(actor)
    }
}
