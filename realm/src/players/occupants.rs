//! The players, as their rooms see them.

use hollow_shared::{Tick, combat::Input, prefetch};

use super::Players;
use crate::{
    ids::PlayerId,
    rooms::{Appearance, Occupants},
    storage::PendingWrites,
};

impl Occupants for (&Players, &PendingWrites) {
    fn take_inputs(&self, player: PlayerId) -> Option<[Option<Input>; 2]> {
        Some(self.0.get(player)?.connection()?.take_inputs())
    }

    fn acknowledged(&self, player: PlayerId) -> Option<Tick> {
        Some(self.0.get(player)?.connection()?.acknowledged())
    }

    fn prefetch(&self, player: PlayerId) {
        self.0.get(player).into_iter().for_each(prefetch);
    }

    fn stored_appearance(&self, player: PlayerId) -> Option<Appearance> {
        self.0.get(player)?.appearance_while_saving(self.1)
    }
}
