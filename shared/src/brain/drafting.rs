//! How the hero AI answers a draft.

use crate::{
    Seed,
    content::{Content, Item, PowerId},
    progress::{Choice, DraftKind},
    protocol::{DraftOffer, Loadout},
};

/// It takes the dearest weapon. It has no taste in powers, but for duos and rare boons: only those are worth a reroll,
/// or the place of its oldest boon.
pub(super) fn choose(offer: &DraftOffer, loadout: &Loadout, content: Content) -> Choice {
    let is_prized = |number: u8| content.power(PowerId(number)).is_some_and(|it| it.is_rare || it.schools.len() != 1);
    let score = |&(_, &number): &(u8, &u8)| match offer.kind {
        DraftKind::Weapon => (false, content.item(Item(number)).price.0),
        _ => (is_prized(number), Seed(offer.serial.into()).mix(number.into()).0),
    };
    let Some((option, &number)) = (0..=u8::MAX).zip(&offer.options).max_by_key(score) else { return Choice::Decline };
    let is_full = offer.kind == DraftKind::Boon && loadout.boons.len() >= content.rules.boons.slots.into();
    let oldest_plain = loadout.boons.iter().position(|held| !is_prized(held.0));
    match oldest_plain {
        _ if !is_full => Choice::Take { option, replace: None },
        Some(index) if is_prized(number) => Choice::Take { option, replace: Some(index as u8) },
        Some(_) if loadout.rerolls > 0 => Choice::Reroll,
        _ => Choice::Decline,
    }
}
