//! A hero's sheet: all their state that lasts beyond one room.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Build, Item, Kit, Progress, RichChest, RunLog, Shards, Slot, Stats, StoredItem, Win};
use crate::{
    Name,
    content::{Content, ItemRow},
    world::{Cell, Direction, Room, RoomKind},
};

/// Health at or below this is a rounding error, and counts as zero.
const MIN_HP: f32 = 0.005;
/// How near a hero must be to take up a pile or light a brazier.
const REACH: f32 = 1.1;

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

/// The room and the progress that a hero restarts with after death.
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
    /// This run's kills and time, and how it ended.
    pub log: RunLog,
    /// The rich chests of their won fights that are still shut, oldest first.
    pub waiting_chests: Vec<(Cell, RichChest)>,
    /// Their boons and their skill.
    #[doc(hidden)]
    pub build: Build,
    pub(crate) content: Content,
    /// Items of a pack that the world no longer has. They come back with it.
    pub(crate) unknown_items: Vec<StoredItem>,
}

impl Sheet {
    /// A new hero in the Hearth.
    pub fn new(name: Name) -> Sheet {
        Sheet::with_content(name, Content::default())
    }

    /// A new hero in a world with its own content.
    #[doc(hidden)]
    pub fn with_content(name: Name, content: Content) -> Sheet {
        Sheet {
            name,
            cell: Cell::ORIGIN,
            position: starting_position(),
            run: 1,
            hp: content.rules.hero.max_hp,
            shards: Shards(0),
            rations: 0,
            progress: Progress::default(),
            checkpoint: Checkpoint::default(),
            pile: None,
            kit: Kit::default(),
            standing: super::Standing::default(),
            log: RunLog::default(),
            waiting_chests: Vec::new(),
            build: Build::default(),
            content,
            unknown_items: Vec::new(),
        }
    }

    /// Their numbers, with upgrades, gear and hunger applied.
    pub fn stats(&self) -> Stats {
        self.kit.applied_to(self.progress.stats_with(&self.content.rules), self.content)
    }

    pub(crate) fn gear(&self, slot: Slot) -> &'static ItemRow {
        self.kit.gear(slot, self.content)
    }

    /// Whether they are down.
    pub fn is_fallen(&self) -> bool {
        self.hp <= 0.0
    }

    /// Whether entering that room means fighting: nobody has cleared it, or it is deeper than this run's best clear.
    pub fn owes(&self, room: &Room) -> bool {
        room.kind.is_fight() && (!room.is_cleared() || room.cell.depth() > self.progress.best_clear)
    }

    /// Moves them to a cell. A new best depth restores health.
    pub fn arrive(&mut self, cell: Cell) {
        self.cell = cell;
        if cell.depth() > self.progress.best_depth {
            self.progress.best_depth = cell.depth();
            self.heal(self.content.rules.hero.new_depth_heal);
        }
    }

    /// Eats a ration. Returns false, and changes nothing, if they have none or need none.
    pub(crate) fn eat(&mut self) -> bool {
        self.consume(Item::RATION).is_ok()
    }

    /// Starts the next run at the checkpoint. Carried shards replace any older pile. Returns false unless they are
    /// fallen.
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

    /// Starts the next run with base stats, and forgets the checkpoints. Returns false outside the Hearth.
    pub fn begin_afresh(&mut self) -> bool {
        if self.is_fallen() || self.cell != Cell::ORIGIN {
            return false;
        }
        self.checkpoint = Checkpoint::default();
        self.kit.lit.clear();
        self.build.kept_boons = 0;
        self.build.keeps_skill = false;
        self.begin_run();
        true
    }

    /// Whether they stand near enough to the room's brazier to light it.
    pub(crate) fn reaches_brazier(room: &Room, position: Vec2) -> bool {
        room.brazier().is_some_and(|brazier| brazier.distance(position) <= REACH)
    }

    /// Makes this room their checkpoint, with their current progress. Returns false if the brazier is out of reach or
    /// the fight is still owed.
    pub fn light(&mut self, room: &Room) -> bool {
        let lit = !self.is_fallen() && !self.owes(room) && Sheet::reaches_brazier(room, self.position);
        if lit {
            self.set_checkpoint(room.cell);
        }
        lit
    }

    pub(crate) fn set_checkpoint(&mut self, cell: Cell) {
        self.checkpoint = Checkpoint { cell, progress: self.progress.clone() };
        self.kit.remember_checkpoint(cell);
        self.build.keep(self.content);
    }

    /// Gives them a fight that their party has just won: its card, its drafts and, after a boss, its checkpoint.
    pub fn share_win(&mut self, room: &Room) {
        self.progress.record_clear(room.cell.depth());
        self.add_drafts_for(Win { cell: room.cell, kind: room.kind, biome: room.biome, with_friends: true }, 0);
        if room.kind == RoomKind::Boss {
            self.set_checkpoint(room.cell);
        }
    }

    /// Whether they are in the Hearth, or in a room whose brazier they have lit.
    pub fn is_at_checkpoint(&self) -> bool {
        self.kit.checkpoints().any(|cell| cell == self.cell)
    }

    /// Whether a shop and a bank are open to them in their room, which is of this kind.
    pub(crate) fn can_trade(&self, kind: RoomKind) -> bool {
        kind == RoomKind::Merchant || self.is_at_checkpoint()
    }

    /// Picks up their pile if they stand at it. Returns its shards.
    pub fn recover_pile(&mut self) -> Option<Shards> {
        let cell = self.cell;
        let position = self.position;
        let standing = !self.is_fallen();
        let pile =
            self.pile.take_if(|pile| standing && pile.cell == cell && pile.position.distance(position) <= REACH)?;
        self.shards += pile.shards;
        Some(pile.shards)
    }

    /// This sheet after abandoning a fight. It goes back to `before`, the sheet in the last safe room, so the fight's
    /// rewards are lost. Health lost and food eaten in the fight stay lost.
    pub fn retreated(&self, before: &Sheet) -> Sheet {
        let mut kit = before.kit.clone();
        let mut left = self.kit.pack.clone();
        kit.pack
            .retain(|item| left.iter().position(|kept| kept == item).map(|index| left.swap_remove(index)).is_some());
        Sheet { hp: self.hp.min(before.hp), rations: self.rations.min(before.rations), kit, ..before.clone() }
    }

    /// Restores up to `amount` to a standing hero. Returns how much.
    pub(crate) fn heal(&mut self, amount: f32) -> f32 {
        let healed = if self.is_fallen() { 0.0 } else { amount.min(self.stats().max_hp - self.hp).max(0.0) };
        self.hp += healed;
        healed
    }

    pub(crate) fn wound(&mut self, amount: f32) {
        self.hp = Some(self.hp - amount).filter(|&hp| hp > MIN_HP).unwrap_or(0.0);
    }

    fn begin_run(&mut self) {
        self.run = self.run.saturating_add(1);
        self.progress = self.checkpoint.progress.clone();
        self.cell = self.checkpoint.cell;
        self.position = starting_position();
        self.hp = self.stats().max_hp;
        self.kit.hunger = 0;
        self.log = RunLog::default();
        self.build.begin_run(self.cell);
        self.draw_options(0);
    }
}

fn starting_position() -> Vec2 {
    Room::bare(Cell::ORIGIN).arrival(Direction::South)
}
