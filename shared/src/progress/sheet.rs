//! A hero's sheet: everything about them that outlives a visit to a room.

use std::{fmt, ops::AddAssign};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Item, Kit, Progress, Stats};
use crate::{
    Name,
    combat::rules::RULES,
    world::{Cell, Direction, Room, RoomKind},
};

/// Health below this is a rounding error, not life.
const LAST_BREATH: f32 = 0.005;
/// How near a hero must be to take up a pile or light a brazier.
const ARMS_REACH: f32 = 1.1;

/// The game's money and score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shards(pub u64);

impl AddAssign for Shards {
    fn add_assign(&mut self, more: Shards) {
        self.0 = self.0.saturating_add(more.0);
    }
}

impl fmt::Display for Shards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The shards that lie where a hero last fell, for them alone to recover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pile {
    /// The room.
    pub cell: Cell,
    /// The place in it.
    pub position: Vec2,
    /// How many.
    pub shards: Shards,
}

/// Where, and as whom, a hero starts again after death.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The room.
    pub cell: Cell,
    /// What the hero had on lighting it.
    pub progress: Progress,
}

/// All that is saved of a hero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// Whose it is.
    pub name: Name,
    /// The room they are in.
    pub cell: Cell,
    /// Their place in it.
    pub position: Vec2,
    /// The number of this run, from 1.
    pub run: u32,
    /// Their health. Zero means fallen.
    pub hp: f32,
    /// The shards they carry.
    pub shards: Shards,
    /// The rations they carry.
    pub rations: u32,
    /// How far this run has come.
    pub progress: Progress,
    /// Where the next run starts.
    pub checkpoint: Checkpoint,
    /// What they dropped when they last fell.
    pub pile: Option<Pile>,
    /// Their hunger, keys, bank, gear and lit checkpoints.
    pub kit: Kit,
    /// Their party and their best run.
    pub standing: super::Standing,
}

impl Sheet {
    /// A new hero in the start chamber.
    pub fn new(name: Name) -> Sheet {
        Sheet {
            name,
            cell: Cell::ORIGIN,
            position: starting_position(),
            run: 1,
            hp: RULES.hero.max_hp,
            shards: Shards(0),
            rations: 0,
            progress: Progress::default(),
            checkpoint: Checkpoint::default(),
            pile: None,
            kit: Kit::default(),
            standing: super::Standing::default(),
        }
    }

    /// Their numbers, with upgrades, gear and hunger applied.
    pub fn stats(&self) -> Stats {
        self.kit.applied_to(self.progress.stats())
    }

    /// Whether they are down.
    pub fn is_fallen(&self) -> bool {
        self.hp <= 0.0
    }

    /// Whether entering that room means fighting: nobody has cleared it, or it is deeper than this run's best clear.
    pub fn owes(&self, room: &Room) -> bool {
        room.kind != RoomKind::Start && (!room.is_cleared() || room.cell.depth() > self.progress.best_clear)
    }

    /// Moves them to a cell. A new best depth restores health.
    pub fn arrive(&mut self, cell: Cell) {
        self.cell = cell;
        if cell.depth() > self.progress.best_depth {
            self.progress.best_depth = cell.depth();
            self.heal(RULES.hero.new_depth_heal);
        }
    }

    /// Eats a ration. False, and no change, if there is none or no need.
    pub(crate) fn eat(&mut self) -> bool {
        self.consume(Item::RATION).is_ok()
    }

    /// Starts the next run at the checkpoint. Carried shards replace any older pile. False unless they are fallen.
    pub fn restart(&mut self) -> bool {
        if !self.is_fallen() {
            return false;
        }
        if self.shards > Shards(0) {
            self.pile =
                Some(Pile { cell: self.cell, position: self.position, shards: std::mem::take(&mut self.shards) });
        }
        self.begin_run();
        true
    }

    /// Starts the next run with base stats, and forgets the checkpoints. False outside the start chamber.
    pub fn begin_afresh(&mut self) -> bool {
        if self.is_fallen() || self.cell != Cell::ORIGIN {
            return false;
        }
        self.checkpoint = Checkpoint::default();
        self.kit.lit.clear();
        self.begin_run();
        true
    }

    /// Whether they stand near enough to the room's brazier to light it.
    pub(crate) fn reaches_brazier(room: &Room, position: Vec2) -> bool {
        room.brazier().is_some_and(|brazier| brazier.distance(position) <= ARMS_REACH)
    }

    /// Makes this room their checkpoint, with what they have now. False unless its brazier is in reach, and its
    /// fight is not owed.
    pub fn light(&mut self, room: &Room) -> bool {
        let lit = !self.is_fallen() && !self.owes(room) && Sheet::reaches_brazier(room, self.position);
        if lit {
            self.checkpoint = Checkpoint { cell: room.cell, progress: self.progress.clone() };
            self.kit.remember(room.cell);
        }
        lit
    }

    /// Whether they are in the start chamber, or in a room whose brazier they have lit.
    pub fn is_at_checkpoint(&self) -> bool {
        self.kit.checkpoints().any(|cell| cell == self.cell)
    }

    /// Takes up their pile if they stand at it, and says how much it held.
    pub fn recover_pile(&mut self) -> Option<Shards> {
        let (cell, position, standing) = (self.cell, self.position, !self.is_fallen());
        let pile = self
            .pile
            .take_if(|pile| standing && pile.cell == cell && pile.position.distance(position) <= ARMS_REACH)?;
        self.shards += pile.shards;
        Some(pile.shards)
    }

    /// This sheet after abandoning a fight: back as it was in the last safe room, `before`, without what the fight paid
    /// but with the wounds it gave and the food it cost.
    pub fn retreated(&self, before: &Sheet) -> Sheet {
        let (mut kit, mut left) = (before.kit.clone(), self.kit.pack.clone());
        kit.pack
            .retain(|item| left.iter().position(|kept| kept == item).map(|index| left.swap_remove(index)).is_some());
        Sheet { hp: self.hp.min(before.hp), rations: self.rations.min(before.rations), kit, ..before.clone() }
    }

    /// Restores up to `amount` to a standing hero, and says how much.
    pub(crate) fn heal(&mut self, amount: f32) -> f32 {
        let healed = if self.is_fallen() { 0.0 } else { amount.min(self.stats().max_hp - self.hp).max(0.0) };
        self.hp += healed;
        healed
    }

    pub(crate) fn wound(&mut self, amount: f32) {
        self.hp = Some(self.hp - amount).filter(|&hp| hp > LAST_BREATH).unwrap_or(0.0);
    }

    fn begin_run(&mut self) {
        self.run = self.run.saturating_add(1);
        self.progress = self.checkpoint.progress.clone();
        (self.cell, self.position) = (self.checkpoint.cell, starting_position());
        (self.hp, self.kit.hunger) = (self.stats().max_hp, 0);
    }
}

fn starting_position() -> Vec2 {
    Room::bare(Cell::ORIGIN).arrival(Direction::South)
}
