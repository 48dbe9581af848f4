//! A hero in the realm, connected or not, and what is saved of them.

use hollow_shared::{
    Name, Tick,
    combat::{ActorId, Hero},
    progress::Sheet,
    world::{Cell, Direction},
};

use super::{Stage, Table, chat::Limits, citadel::Guest, line::Line, travel::Passage};

#[derive(Debug)]
pub(super) struct Player {
    pub name: Name,
    /// None while their body waits in a fight for them to come back.
    pub line: Option<Line>,
    /// When their last connection ended.
    pub absent_since: Tick,
    /// Where they stand. None until their sheet and their room have been read, and while they are in the Citadel.
    pub place: Option<(Cell, ActorId)>,
    /// Where they go as soon as that room is in memory.
    pub bound: Option<Passage>,
    /// Their sheet as it was just before the fight that holds them, or before they stood anywhere.
    pub safe: Sheet,
    /// What the store has, or will have with the batch in flight.
    pub saved: Option<Sheet>,
    pub limits: Limits,
    /// The exit that brought them to their room.
    pub via: Option<Direction>,
    pub invited_by: Option<Name>,
    pub guest: Option<Guest>,
}

impl Player {
    pub fn new(name: Name) -> Player {
        let safe = Sheet::new(name.clone());
        Player {
            name,
            line: None,
            absent_since: Tick(0),
            place: None,
            bound: None,
            safe,
            saved: None,
            limits: Limits::default(),
            via: None,
            invited_by: None,
            guest: None,
        }
    }

    pub fn hero<'a>(&self, stages: &'a Table<Cell, Stage>) -> Option<&'a Hero> {
        let (cell, actor) = self.place?;
        stages.get(&cell)?.arena.hero(actor)
    }

    /// Their own sheet, once it has been read.
    pub fn sheet<'a>(&'a self, stages: &'a Table<Cell, Stage>) -> Option<&'a Sheet> {
        self.hero(stages).map(Hero::sheet).or(self.saved.as_ref().map(|_| &self.safe))
    }

    /// Applies this tick's inputs.
    pub fn act(&mut self, stages: &mut Table<Cell, Stage>) {
        let (Some(line), Some((cell, actor))) = (&mut self.line, self.place) else { return };
        let Some(stage) = stages.get_mut(&cell) else { return };
        // A bystander's next strike would bind them to the fight.
        if let Some(hero) = stage.arena.hero(actor).filter(|hero| stage.arena.is_fighting() && !hero.is_held()) {
            self.safe.clone_from(hero.sheet());
        }
        line.due().for_each(|input| stage.act(actor, input));
    }

    /// The sheet that `hero` would come back with after leaving now: out of an unfinished fight, without its pay.
    pub fn record(&self, hero: &Hero) -> Sheet {
        match hero.is_held() && !hero.sheet().is_fallen() {
            true => hero.sheet().retreated(&self.safe),
            false => hero.sheet().clone(),
        }
    }

    /// Their record, if it needs saving. A change of position alone waits for a `sweep`.
    pub fn take_unsaved(&mut self, stages: &Table<Cell, Stage>, sweep: bool) -> Option<Sheet> {
        let mut record = self.hero(stages).map(|hero| self.record(hero)).or_else(|| self.sheet(stages).cloned())?;
        let position = record.position;
        if let (Some(saved), false) = (&self.saved, sweep) {
            record.position = saved.position;
        }
        if self.saved.as_ref() == Some(&record) {
            return None;
        }
        record.position = position;
        Some(self.saved.insert(record).clone())
    }
}
