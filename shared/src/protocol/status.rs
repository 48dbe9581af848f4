//! The state of their own hero that is sent to a player.

use serde::{Deserialize, Serialize};

use super::{Loadout, growable, trailing};
use crate::{
    combat::{Arena, Hero, Objective},
    progress::{Kit, Offer, Pile, Shards, Stats},
    world::{Cell, Depth, Sockets},
};

/// The numbers behind the HUD and the overlays. Sent whenever one of them changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// The number of this run, from 1.
    pub run: u32,
    /// Health. Zero means fallen.
    pub hp: f32,
    /// Full health, damage, speed and dash cooldown.
    #[serde(with = "growable")]
    pub stats: Stats,
    /// Shards carried.
    pub shards: Shards,
    /// Rations carried.
    pub rations: u32,
    /// The deepest room of this run.
    pub best_depth: Depth,
    /// Whether there is a fight in this room.
    pub fighting: bool,
    /// Whether a fight has locked this hero in.
    pub held: bool,
    /// Whether this hero has fallen in a fight that goes on, and whose win would revive them. Bots wait while it is
    /// set. Any hero who stands in the room can revive them, whether it is set or not.
    pub revivable: bool,
    /// The cards to choose from now.
    #[serde(with = "growable")]
    pub offer: Option<Offer>,
    /// How many choices are owed, that one included.
    pub owed: u32,
    /// The shards left at the last fall.
    #[serde(with = "growable")]
    pub pile: Option<Pile>,
    /// Where the next run starts.
    pub checkpoint: Cell,
    /// The exits that lead to a room someone has cleared.
    pub explored: Sockets,
    /// The exits that lead this hero into a fight.
    pub dangerous: Sockets,
    /// Hunger, keys, bank, gear and lit checkpoints.
    #[serde(with = "growable")]
    pub kit: Kit,
    /// Whether the shop and the bank are open to this hero here. At a checkpoint, so is travel.
    pub trading: bool,
    /// What the fight asks, and how far that has come.
    #[serde(with = "growable")]
    pub objective: Option<Objective>,
    /// Breath left, in percent.
    pub breath: u8,
    /// How fast deep water takes breath in this room, in percent.
    pub pressure: u8,
    /// Damage from upgrades alone, without gear or hunger.
    pub base_damage: f32,
    /// Their boons, their skill and the draft on offer.
    #[doc(hidden)]
    #[serde(with = "trailing", skip_serializing_if = "trailing::is_default")]
    pub loadout: Loadout,
}

impl Status {
    /// The status of a hero. `explored` and `dangerous` are left empty for the caller to fill in.
    pub fn of(hero: &Hero, arena: &Arena) -> Status {
        let sheet = hero.sheet();
        Status { kit: sheet.kit.clone(), loadout: Loadout::of(sheet), ..Status::without_lists(hero, arena) }
    }

    /// Whether [`Status::of`] would give this one, but for `explored` and `dangerous`. It allocates nothing.
    #[doc(hidden)]
    pub fn describes(&self, hero: &Hero, arena: &Arena) -> bool {
        let (explored, dangerous) = Default::default();
        let rest = Status { kit: Kit::default(), loadout: Loadout::default(), explored, dangerous, ..*self };
        rest == Status::without_lists(hero, arena)
            && self.kit == hero.sheet().kit
            && self.loadout.describes(hero.sheet())
    }

    fn without_lists(hero: &Hero, arena: &Arena) -> Status {
        let sheet = hero.sheet();
        Status {
            base_damage: sheet.progress.stats_with(hero.rules()).damage,
            loadout: Loadout::default(),
            run: sheet.run,
            hp: sheet.hp,
            stats: sheet.stats(),
            shards: sheet.shards,
            rations: sheet.rations,
            best_depth: sheet.progress.best_depth,
            fighting: arena.is_fighting(),
            held: hero.is_held(),
            revivable: sheet.is_fallen() && hero.is_fighter(),
            offer: sheet.offer(),
            owed: sheet.progress.owed.len() as u32,
            pile: sheet.pile,
            checkpoint: sheet.checkpoint.cell,
            explored: Sockets::default(),
            dangerous: Sockets::default(),
            kit: Kit::default(),
            trading: sheet.can_trade(arena.room_kind()) && !hero.is_held() && !sheet.is_fallen(),
            objective: arena.objective(),
            breath: hero.breath(),
            pressure: arena.pressure(),
        }
    }

    /// Whether the hero is down.
    pub fn is_fallen(&self) -> bool {
        self.hp <= 0.0
    }
}
