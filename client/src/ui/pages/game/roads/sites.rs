//! The pages of a room's seal, waygate and grave. Each says what is at stake before the player chooses.

use bevy::prelude::*;
use hollow_shared::{
    content::Count,
    progress::Shards,
    protocol::roads::{Foe, Heroes, RoadRequest, Sites},
};

use super::{challenge_button, citadel_line, close_button, requesting, risk_text};
use crate::{
    scene::Site,
    ui::{
        labels::icon_of,
        roads::hero_names,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, cover, row},
            page_stack::{Page, RoadsTab},
        },
    },
};

const WIDTH: f32 = 760.0;

/// A page that follows the room's sites. If its site goes while it is open, as a grave can, it says so.
fn page_of(build: fn(&UiContext, &Sites) -> Option<Element>) -> Element {
    let inputs = |ui: &UiContext| (ui.scene.sites.clone(), ui.scene.status.shards, ui.scene.status.kit.bank);
    cover().rebuild_on(inputs, move |ui, (sites, ..)| {
        let gone = || ui.dialog(WIDTH, "roads-title", "roads-gone", [close_button(ui, "menu-back")]);
        sites.and_then(|sites| build(ui, &sites)).unwrap_or_else(gone)
    })
}

fn line(ui: &UiContext, icon: &str, text: String) -> Element {
    ui.iconed(icon, ui.plain(text, 14.0).wrapped_at(WIDTH - 92.0))
}

fn names(ui: &UiContext, key: &str, heroes: &Heroes) -> Option<Element> {
    (heroes.total > 0).then(|| line(ui, "party", ui.tr_with(key, &[("names", &hero_names(ui.i18n, heroes))])))
}

fn gauge(ui: &UiContext, icon: &str, colours: [Color; 2], share: f32, figure: String) -> Element {
    row(10.0).children([ui.icon(icon, 32.0), ui.meter(12.0, colours, move |_| share).grow(), ui.strong(figure, 15.0)])
}

/// The buttons of a site that can be fought, under a reminder of the risk.
fn fight_or_leave(ui: &UiContext, key: &str, foe: Foe, can_win: bool) -> Vec<Element> {
    if !can_win && ui.scene.sites.as_ref().is_none_or(|sites| sites.party_challenge != Some(foe)) {
        return vec![close_button(ui, "menu-back")];
    }
    let risk = line(ui, "heart", risk_text(ui));
    vec![risk, ui.side_by_side([challenge_button(ui, key, foe), close_button(ui, "roads-leave")])]
}

pub fn seal() -> Element {
    page_of(|ui, sites| {
        let (seal, overlord, content) = (sites.seal.as_ref()?, ui.seal_holder()?, ui.scene.content);
        let lieutenant = content.enemy(overlord.lieutenant).name.as_ref();
        let name = ui.i18n.own_or_message(lieutenant, "boss-unknown")?;
        let pay = content.rules.roads.seal_pay * u64::from(sites.cell.depth().0);
        let mut body = Vec::new();
        if seal.health > 0 {
            let share = f32::from(seal.health) / 1000.0;
            let wins =
                (f64::from(share) * content.rules.roads.lieutenants_per_player * f64::from(seal.players)).ceil() as u64;
            let next =
                content.powers.iter().find(|boon| u64::from(boon.seals) == ui.roads().count(Count::WorldSeals) + 1);
            let unlocks = next.map(|boon| ui.tr_with("roads-seal-unlocks", &[("name", &ui.i18n.of(&boon.name))]));
            let prize: Vec<_> =
                [ui.tr_with("roads-seal-pays", &[("amount", &pay)])].into_iter().chain(unlocks).collect();
            body.push(gauge(
                ui,
                "seal",
                [ui.palette.arcane, ui.palette.blood],
                share,
                format!("{}%", ui.seal_percent()?),
            ));
            body.push(line(ui, "crown", ui.tr_with("roads-seal-text", &[("name", &name), ("count", &wins)])));
            body.push(line(ui, "shard", prize.join(" ")));
            body.extend(names(ui, "roads-wounded-by", &seal.wounded_by));
            body.extend(
                (!ui.canvas.is_compact())
                    .then(|| citadel_line(ui).style(|node| node.justify_content = JustifyContent::Start)),
            );
        } else {
            body.push(ui.paragraph(ui.tr_with(
                "roads-speech",
                &[("name", &ui.i18n.of(&overlord.name)), ("text", &ui.i18n.of(&overlord.defeat))],
            )));
            body.extend(names(ui, "roads-broken-by", &seal.wounded_by));
            let key = if seal.is_rewarded { "roads-seal-paid" } else { "roads-echo-text" };
            body.push(line(ui, "shard", ui.tr_with(key, &[("name", &name), ("amount", &pay)])));
        }
        let key = if seal.health > 0 { "roads-challenge" } else { "roads-fight-echo" };
        body.extend(fight_or_leave(ui, key, Foe::Lieutenant, !seal.is_rewarded));
        let eyebrow = if seal.health > 0 { "roads-seal-held-by" } else { "roads-broken-seal" };
        Some(ui.dialog_titled(WIDTH, eyebrow, ui.i18n.of(&overlord.name), body))
    })
}

pub fn gate() -> Element {
    page_of(|ui, sites| {
        let gate = sites.gate.as_ref()?;
        let price = gate.paid.0.saturating_add(gate.left.0);
        let mut body = vec![line(ui, "gate", ui.tr_with("roads-gate-text", &[("depth", &sites.cell.depth())]))];
        if gate.left.0 == 0 {
            body.extend(names(ui, "roads-built-by", &gate.paid_by));
            body.push(ui.side_by_side([
                ui.page_button("trade-travel", Page::Roads(RoadsTab::Gates)),
                close_button(ui, "menu-back"),
            ]));
            return Some(ui.dialog(WIDTH, "roads-title", "roads-gate", body));
        }
        let wealth = ui.scene.status.shards.0.saturating_add(ui.scene.status.kit.bank.0);
        let share = gate.paid.0 as f32 / price as f32;
        body.insert(
            0,
            gauge(ui, "shard", [ui.palette.frost, ui.palette.teal], share, format!("{} / {price}", gate.paid)),
        );
        body.extend(names(ui, "roads-paid-by", &gate.paid_by));
        body.push(line(
            ui,
            "bank",
            format!("{} {}", ui.tr_with("roads-wealth", &[("amount", &wealth)]), ui.tr("roads-gate-price")),
        ));
        let most = wealth.min(gate.left.0);
        let offers = [
            ("roads-pay-some", most / 4),
            (if most == gate.left.0 { "roads-pay-rest" } else { "roads-pay-all" }, most),
        ];
        let offers = offers.into_iter().filter(|offer| offer.1 > 0).map(|(key, sum)| {
            let price = ui.text(sum.to_string(), FontFace::Strong, 15.0, ui.palette.gold);
            ui.button(key, requesting(RoadRequest::PayGate(Shards(sum)))).children([ui.icon("shard", 16.0), price])
        });
        body.push(ui.side_by_side(offers.chain([close_button(ui, "menu-back")])));
        Some(ui.dialog(WIDTH, "roads-title", "roads-unbuilt-gate", body))
    })
}

pub fn grave() -> Element {
    page_of(|ui, sites| {
        let grave = sites.grave.as_ref()?;
        let boons = grave.boons.iter().filter_map(|&id| ui.power(id)).take(8).map(|boon| {
            let name = ui.strong(ui.i18n.of(&boon.name), 13.0).coloured(ui.palette.element(boon.element()));
            ui.iconed(icon_of(&boon.look), name)
        });
        let boons = row(14.0).centred().style(|node| node.flex_wrap = FlexWrap::Wrap).children(boons);
        let is_own = ui.view().and_then(|view| view.name(ui.scene.hero().id)) == Some(&grave.owner);
        let key = match () {
            () if grave.is_beaten => "roads-grave-beaten",
            () if is_own => "roads-own-grave-text",
            () => "roads-grave-text",
        };
        let gift = ui.scene.content.rules.roads.gift * u64::from(sites.cell.depth().0);
        let mut body = vec![
            ui.paragraph(ui.tr_with("roads-grave-fell", &[("depth", &grave.depth)])),
            boons,
            line(ui, "grave", ui.tr_with(key, &[("name", &grave.owner), ("amount", &gift)])),
        ];
        body.extend(fight_or_leave(ui, "roads-wake", Foe::Shade, !grave.is_beaten));
        Some(ui.dialog_titled(WIDTH, "roads-title", ui.site_label(Site::Grave)?, body))
    })
}
