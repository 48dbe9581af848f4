//! The hero's own page: their numbers, their upgrades and their run.

use bevy::prelude::*;
use hollow_shared::{
    progress::{Card, Stats},
    protocol::Upgrades,
};

use crate::ui::{
    labels::card_labels,
    toolkit::{
        context::UiContext,
        element::{Element, column, row, spacer},
        widgets::{clipped, clock},
    },
};

/// One of a hero's numbers: its icon, the message that names it, its value, and that value as text.
pub type Figure = (&'static str, &'static str, f32, String);

/// The numbers that gear can change. More of each is better.
pub fn figures(ui: &UiContext, stats: &Stats) -> [Figure; 4] {
    let strikes = 1.0 / (ui.scene.motion.attack_cooldown * stats.attack_time).max(0.01);
    let speed = stats.speed / ui.scene.content.rules.hero.speed;
    let percent = |share: f32| format!("{}%", (share * 100.0).round());
    [
        ("sword", "hero-damage", stats.damage, ui.i18n.amount(stats.damage)),
        ("daggers", "hero-strikes", strikes, ui.i18n.amount(strikes)),
        ("boot", "hero-speed", speed, percent(speed)),
        ("mail", "slot-armour", stats.armour, percent(stats.armour)),
    ]
}

/// Each upgrade that is held, with its count.
pub fn upgrades(ui: &UiContext, held: Upgrades) -> Element {
    let counts = [(Card::Blade, held.blades), (Card::Vitality, held.vitality), (Card::Stride, held.strides)];
    let mut parts: Vec<Element> = counts
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(card, count)| {
            let (icon, name, _) = card_labels(card);
            ui.iconed(icon, ui.plain(format!("{} × {count}", ui.tr(name)), 14.0))
        })
        .collect();
    parts.extend(
        (held.owed > 0).then(|| ui.iconed("star", ui.plain(ui.tr_with("hero-owed", &[("count", &held.owed)]), 14.0))),
    );
    if parts.is_empty() {
        parts.push(ui.plain(ui.tr("hero-no-upgrades"), 14.0));
    }
    row(14.0).centred().style(|node| node.flex_wrap = FlexWrap::Wrap).children(parts)
}

pub fn page(ui: &UiContext) -> Element {
    let status = &ui.scene.status;
    let run = ui.view().map(|view| view.run().clone()).unwrap_or_default();
    let line = |icon: &str, key: &str, value: String| {
        row(7.0).children([ui.icon(icon, 16.0), ui.muted(ui.tr(key), 14.0), spacer(), ui.strong(value, 15.0)])
    };
    let health = format!("{} / {}", ui.i18n.amount(status.hp), ui.i18n.amount(status.stats.max_hp));
    let dash = ui.tr_with("unit-seconds", &[("seconds", &ui.i18n.amount(status.stats.dash_cooldown.seconds()))]);
    let numbers = column(5.0)
        .child(line("heart", "hud-health", health))
        .children(figures(ui, &status.stats).map(|(icon, key, _, text)| line(icon, key, text)))
        .child(line("dash", "hero-dash", dash));
    let career = column(5.0).children([
        row(7.0).children([ui.icon("person", 16.0), clipped(ui.strong(ui.own_name().as_str(), 15.0))]),
        line("door", "hero-run", status.run.to_string()),
        line("skull", "hero-kills", run.kills.to_string()),
        line("rotate", "hero-time", clock(run.seconds.try_into().unwrap_or(u32::MAX))),
        line("crown", "hero-deepest", run.deepest.to_string()),
        row(7.0).children([ui.icon("flame", 16.0), clipped(ui.plain(ui.place(status.checkpoint), 14.0))]),
    ]);
    column(8.0).children([
        ui.side_by_side([numbers, career]).style(|node| node.column_gap = px(36)),
        row(0.0).centred().child(ui.eyebrow(&ui.tr("hero-upgrades"), ui.palette.gold)),
        upgrades(ui, run.upgrades),
    ])
}
