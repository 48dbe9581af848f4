//! The list of feats. One that has been earned offers its crest or, in the Hearth, its weapon.

use bevy::prelude::*;
use hollow_shared::{content::Feat, protocol::roads::RoadRequest};

use super::{requesting, sheet};
use crate::{
    scene::Site,
    ui::{
        roads::feat_reward,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column},
            menu::Choice,
        },
    },
};

const FEATS_A_SHEET: usize = 9;

pub(super) fn list(ui: &UiContext) -> Element {
    let career = &ui.roads().career;
    let mut feats: Vec<(u8, &Feat)> = (0..).zip(&ui.scene.content.story.feats).collect();
    // Those with a reward come first, so that it can be taken without turning a sheet.
    feats.sort_by_key(|(number, feat)| {
        !(career.feats.contains(number) && (feat.crest.is_some() || feat.weapon.is_some()))
    });
    let heading = ui.tr_with("roads-feats-count", &[("count", &career.feats.len()), ("total", &feats.len())]);
    let grid = sheet(ui, &feats, [3, FEATS_A_SHEET], |&(number, feat)| cell(ui, number, feat));
    column(5.0).children([ui.muted(heading, 14.0).wrapped(Justify::Center), grid])
}

fn cell(ui: &UiContext, number: u8, feat: &Feat) -> Element {
    let is_earned = ui.roads().career.feats.contains(&number);
    let offer = offer(ui, number, feat).filter(|_| is_earned);
    let progress = match offer {
        Some((key, _)) => ui.tr(key),
        None if is_earned => "✓".into(),
        None => format!("{} / {}", ui.roads().count(feat.count).min(feat.goal), feat.goal),
    };
    let state: Vec<String> = [progress].into_iter().chain(feat_reward(ui.i18n, ui.scene, feat)).collect();
    let [name_colour, state_colour] =
        if is_earned { [ui.palette.gold, ui.palette.teal] } else { [ui.palette.cream, ui.palette.muted] };
    let lines = column(0.0).grow().style(|node| node.overflow = Overflow::clip()).children([
        ui.strong(ui.i18n.of(&feat.name), 13.0).coloured(name_colour),
        ui.plain(ui.i18n.of(&feat.text), 11.0),
        ui.text(state.join(" · "), FontFace::Strong, 11.0, state_colour),
    ]);
    let frame = match offer.and_then(|offer| offer.1) {
        Some(request) => ui.focusable(Choice::new(feat.key.as_str(), requesting(request))),
        None => ui.frame(feat.key.to_string()),
    };
    frame.padding(7.0, 4.0).children([ui.icon(if is_earned { "trophy" } else { "key" }, 16.0), lines])
}

/// The message for what an earned feat offers, and the request that takes it, if it can be taken here.
fn offer(ui: &UiContext, number: u8, feat: &Feat) -> Option<(&'static str, Option<RoadRequest>)> {
    let kit = &ui.scene.status.kit;
    Some(match feat.weapon {
        Some(weapon) if kit.worn.contains(&Some(weapon)) || kit.pack.contains(&weapon) => ("roads-feat-owned", None),
        Some(_) if ui.scene.site(Site::Keeper).is_none() => ("roads-feat-at-hearth", None),
        Some(_) => ("roads-feat-take", Some(RoadRequest::TakeWeapon(number))),
        None if ui.roads().career.look == Some(number) => ("trade-unequip", Some(RoadRequest::Wear(None))),
        None => feat.crest.map(|_| ("roads-feat-wear", Some(RoadRequest::Wear(Some(number)))))?,
    })
}
