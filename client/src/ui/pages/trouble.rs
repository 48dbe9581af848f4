//! Why a game ended or never began, and what the player can do about it.

use bevy::prelude::*;
use hollow_server::net::Failure;
use hollow_shared::protocol::Reason;

use crate::{
    link::{self, Plan, Trouble},
    ui::{
        Choice, Page, Pages,
        element::{El, column},
        fields::{Field, Fields},
        kit::Kit,
    },
};

/// The messages for a failure's title and its advice.
pub fn failure_keys(failure: &Failure) -> (&'static str, &'static str) {
    match failure {
        Failure::BadAddress => ("trouble-address", "trouble-address-text"),
        Failure::Unreachable => ("trouble-unreachable", "trouble-unreachable-text"),
        Failure::NoUdp => ("trouble-udp", "trouble-udp-text"),
        Failure::Lost => ("trouble-lost", "trouble-lost-text"),
        Failure::Refused(Reason::ClientTooNew) => ("trouble-too-new", "trouble-too-new-text"),
        Failure::Refused(Reason::ClientTooOld) => ("trouble-too-old", "trouble-too-old-text"),
        Failure::Refused(Reason::Full) => ("trouble-full", "trouble-full-text"),
        Failure::Refused(Reason::ShuttingDown) => ("trouble-stopping", "trouble-stopping-text"),
        Failure::Refused(Reason::Replaced) => ("trouble-replaced", "trouble-replaced-text"),
        Failure::Refused(Reason::StorageFailed) => ("trouble-storage", "trouble-storage-text"),
        Failure::Refused(Reason::DamagedHero) => ("trouble-damaged", "trouble-damaged-text"),
        _ => ("trouble-other", "trouble-other-text"),
    }
}

pub fn page(kit: &Kit) -> El {
    let detail = |text: String| kit.plain(text.replace(char::is_control, " "), 14.0).wrapped(Justify::Center);
    let mut action = kit.button("trouble-retry", |world| retry(world, None));
    let mut back = Choice::new("menu-back", super::back);
    let ((title, advice), details) = match kit.world.get_resource() {
        Some(Trouble::World(error)) => (("trouble-world", "trouble-world-text"), vec![detail(error.to_string())]),
        Some(Trouble::Link(failure)) => {
            let details = match failure {
                _ if failure_keys(failure).0 == "trouble-other" => vec![detail(failure.to_string())],
                _ => Vec::new(),
            };
            (failure_keys(failure), details)
        }
        None => (("trouble-other", "trouble-other-text"), Vec::new()),
    };
    let body = [kit.paragraph(kit.say(advice))]
        .into_iter()
        .chain(details)
        .chain([kit.side_by_side([action, kit.labelled(back)])]);
    kit.sheet(620.0, "trouble-eyebrow", title, body)
}

fn retry(world: &mut World, trusted: Option<String>) {
    let Some(mut plan) = world.get_resource::<Plan>().cloned() else { return };
    if let Plan::Join { trust, .. } = &mut plan {
        *trust = trusted.or(trust.take());
    }
    world.resource_mut::<Pages>().close(Page::Trouble);
    link::begin(world, plan);
}
