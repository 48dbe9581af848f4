//! The icons and messages for cards, refusals and connection failures, which the HUD and the pages both show.

use hollow_net::client::Failure;
use hollow_shared::{
    content::{Content, Key},
    progress::{Card, Item, Refusal, purse, spoil_rations},
    protocol::Reason,
    world::Depth,
};

use crate::{assets::I18n, platform::IS_BROWSER};

/// Why a deal was refused.
pub fn refusal_text(i18n: &I18n, refusal: Refusal) -> String {
    i18n.try_tr(&format!("refusal-{}", refusal.key()), &[]).unwrap_or_else(|| i18n.tr("refusal-no-use"))
}

/// The item that the potion key drinks.
pub fn potion() -> Item {
    Item::named("potion").expect("the built-in items have a potion")
}

/// A card's icon, and the messages for its name and effect.
pub fn card_labels(card: Card) -> (&'static str, &'static str, &'static str) {
    match card {
        Card::Blade => ("sword", "card-blade", "card-blade-effect"),
        Card::Vitality => ("vitality", "card-vitality", "card-vitality-effect"),
        Card::Stride => ("boot", "card-stride", "card-stride-effect"),
        Card::Mend => ("heart", "card-mend", "card-mend-effect"),
        Card::Purse => ("shard", "card-purse", "card-purse-effect"),
        Card::Ration => ("ration", "card-ration", "card-ration-effect"),
        _ => ("star", "card-unknown", "card-unknown-effect"),
    }
}

/// What a card from a room of that depth does.
pub fn card_effect(i18n: &I18n, content: Content, card: Card, depth: Depth) -> String {
    let rules = &content.rules;
    let amount = match card {
        Card::Blade => rules.cards.blade_damage,
        Card::Vitality => rules.cards.vitality_hp,
        Card::Stride => rules.cards.stride_speed * 100.0,
        Card::Purse => purse(rules, depth).0 as f32,
        Card::Ration => content.item(Item::RATION).heals,
        _ => 0.0,
    };
    i18n.tr_with(card_labels(card).2, &[("amount", &i18n.amount(amount)), ("count", &spoil_rations(content, depth))])
}

/// The icon for a row's `look`. A pack's row that names none gets a star.
pub fn icon_of(look: &'static Key) -> &'static str {
    Some(look.as_str()).filter(|&look| look != "unknown").unwrap_or("star")
}

/// The messages for a failure's title and its advice.
pub fn failure_keys(failure: &Failure) -> (&'static str, &'static str) {
    match failure {
        Failure::BadAddress => ("trouble-address", "trouble-address-text"),
        Failure::Unreachable | Failure::NoUdp if IS_BROWSER => ("trouble-unreachable", "trouble-socket-text"),
        Failure::Unreachable => ("trouble-unreachable", "trouble-unreachable-text"),
        Failure::NoUdp => ("trouble-udp", "trouble-udp-text"),
        Failure::Lost => ("trouble-lost", "trouble-lost-text"),
        Failure::CertificateChanged { .. } => ("trouble-certificate", "trouble-certificate-text"),
        Failure::Profile(_) => ("trouble-profile", "trouble-profile-text"),
        Failure::Refused(Reason::ClientTooNew) => ("trouble-too-new", "trouble-too-new-text"),
        Failure::Refused(Reason::ClientTooOld) => ("trouble-too-old", "trouble-too-old-text"),
        Failure::Refused(Reason::Full) => ("trouble-full", "trouble-full-text"),
        Failure::Refused(Reason::Busy) => ("trouble-busy", "trouble-busy-text"),
        Failure::Refused(Reason::ShuttingDown) => ("trouble-stopping", "trouble-stopping-text"),
        Failure::Refused(Reason::Replaced) => ("trouble-replaced", "trouble-replaced-text"),
        Failure::Refused(Reason::StorageFailed) => ("trouble-storage", "trouble-storage-text"),
        Failure::Refused(Reason::DamagedHero) => ("trouble-damaged", "trouble-damaged-text"),
        Failure::Refused(Reason::WrongPassword) => ("trouble-password", "trouble-password-text"),
        Failure::Refused(Reason::NameTaken) => ("trouble-name", "trouble-name-text"),
        Failure::Refused(Reason::WrongCode) => ("trouble-code", "trouble-code-text"),
        Failure::Refused(Reason::Banned) => ("trouble-banned", "trouble-banned-text"),
        Failure::Refused(Reason::NotAllowed) => ("trouble-not-allowed", "trouble-not-allowed-text"),
        Failure::Refused(Reason::Kicked) => ("trouble-kicked", "trouble-kicked-text"),
        Failure::Refused(Reason::TooManyLogins) => ("trouble-logins", "trouble-logins-text"),
        _ => ("trouble-other", "trouble-other-text"),
    }
}
