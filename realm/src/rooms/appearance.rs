//! The part of a hero's sheet that other players see.

use hollow_shared::{
    combat::Actor,
    progress::{Item, Sheet, Slot},
};

/// While a hero's deal or card waits for the disk, the room's snapshots go on, and show the stored appearance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Appearance {
    weapon: Option<Item>,
    armour: Option<Item>,
    max_hp: f32,
}

impl Appearance {
    pub fn of(sheet: &Sheet) -> Appearance {
        Appearance {
            weapon: sheet.kit.worn[Slot::Weapon as usize],
            armour: sheet.kit.worn[Slot::Armour as usize],
            max_hp: sheet.stats().max_hp,
        }
    }

    pub fn apply_to(self, actor: &mut Actor) {
        actor.weapon = self.weapon;
        actor.armour = self.armour;
        actor.max_hp = self.max_hp;
        actor.hp = actor.hp.min(self.max_hp);
    }
}
