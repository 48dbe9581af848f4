//! The HUD's permanent panels: the run, the hero's stats, the objective and the boss.

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorKind, Goal, Pose},
    progress::Appetite,
    world::RoomKind,
};

use crate::ui::toolkit::{
    context::UiContext,
    element::{Element, row, spacer},
};

impl UiContext<'_> {
    /// The hero's health, such as `3.5 / 5`.
    pub fn health(&self) -> String {
        format!("{} / {}", self.i18n.amount(self.scene.status.hp), self.i18n.amount(self.scene.status.stats.max_hp))
    }

    /// Where the shards of the hero's last fall lie, if that is in this room.
    pub fn pile_here(&self) -> Option<Vec2> {
        self.scene.status.pile.filter(|pile| pile.cell == self.scene.room.cell).map(|pile| pile.position)
    }
}

pub fn run(ui: &UiContext) -> Element {
    let number = ui
        .eyebrow("", ui.palette.gold)
        .bind_text(|ui| ui.tr_with("hud-run", &[("run", &format!("{:02}", ui.scene.status.run))]));
    let room = ui.strong("", 13.0).bind_text(|ui| ui.tr_with("room-number", &[("depth", &ui.scene.room.cell.depth())]));
    ui.panel().style(|node| (node.min_width, node.row_gap) = (px(ui.by_size(204.0, 184.0)), px(2))).children([
        ui.eyebrow(&ui.tr("hud-eyebrow"), ui.palette.ember),
        ui.title(ui.tr("title-vault"), ui.by_size(21.0, 18.0)),
        row(10.0).children([room, spacer(), row(0.0).padding(5.0, 1.0).border(1.0, ui.palette.trim).child(number)]),
        ui.muted("", 13.0).bind_text(|ui| ui.i18n.room(&ui.scene.room)),
    ])
}

pub fn stats(ui: &UiContext) -> Element {
    let line = |icon, key, value: fn(&UiContext) -> String| {
        let label = ui.eyebrow(&ui.tr(key), ui.palette.muted);
        row(7.0).children([
            ui.icon(icon, 16.0),
            label,
            spacer(),
            ui.strong("", ui.by_size(16.0, 15.0)).bind_text(value),
        ])
    };
    ui.panel()
        .style(|node| (node.min_width, node.row_gap) = (px(ui.by_size(204.0, 184.0)), px(ui.by_size(5.0, 3.0))))
        .children([
            line("heart", "hud-health", |ui| ui.health()),
            ui.meter(7.0, [ui.palette.blood, ui.palette.ember], |ui| ui.scene.status.hp / ui.scene.status.stats.max_hp),
            line("shard", "hud-shards", |ui| ui.scene.status.shards.to_string()),
            line("threat", "hud-threats", |ui| ui.scene.enemies().count().to_string()),
            hunger_and_keys(ui),
        ])
}

/// How well fed the hero is, and their keys.
fn hunger_and_keys(ui: &UiContext) -> Element {
    let hungry = |ui: &UiContext| ui.scene.status.kit.appetite() != Appetite::Fed;
    let word = ui
        .eyebrow("", ui.palette.muted)
        .bind_text(|ui| ui.tr(&format!("appetite-{}", ui.scene.status.kit.appetite().key())).to_uppercase());
    let keys = [ui.icon("key", 16.0), ui.strong("", 13.0).bind_text(|ui| ui.scene.status.kit.keys.to_string())];
    row(7.0).children([
        ui.icon("hunger", 16.0),
        word.bind(move |ui| TextColor(if hungry(ui) { ui.palette.ember } else { ui.palette.muted })),
        ui.meter(5.0, [ui.palette.trim, ui.palette.gold], |ui| 1.0 - f32::from(ui.scene.status.kit.hunger) / 100.0)
            .grow(),
        row(2.0).when(|ui| ui.scene.status.kit.keys > 0).children(keys),
    ])
}

pub fn breath(ui: &UiContext) -> Element {
    let label = ui.strong("", 13.0).bind_text(|ui| match ui.scene.status.pressure {
        ..=100 => ui.tr("hud-breath"),
        pressure => ui.tr_with("hud-pressure", &[("pressure", &pressure)]),
    });
    let meter = ui
        .meter(7.0, [ui.palette.frost, ui.palette.cream], |ui| f32::from(ui.scene.status.breath) / 100.0)
        .width(110.0);
    ui.panel().padding(12.0, 4.0).when(|ui| ui.scene.status.breath < 100).child(row(8.0).children([
        ui.icon("breath", 16.0),
        label,
        meter,
    ]))
}

/// A message about the boss in the room, such as its `name`.
fn about_boss(ui: &UiContext, part: &str) -> Option<String> {
    let ActorKind::Enemy(kind) = ui.scene.boss()?.kind else { return None };
    ui.i18n.try_tr(&format!("boss-{part}-{}", kind.key()), &[])
}

fn goal(ui: &UiContext) -> String {
    let status = &ui.scene.status;
    if status.is_fallen() {
        return ui.tr(if ui.is_help_near() { "goal-fallen-helped" } else { "fallen-title" });
    }
    if status.held {
        let objective = status.objective.filter(|objective| objective.goal != Goal::Slay).and_then(|objective| {
            let left = objective.total.saturating_sub(objective.done);
            ui.i18n.try_tr(
                &format!("goal-{}", objective.goal.key()),
                &[("done", &objective.done), ("total", &objective.total), ("left", &left)],
            )
        });
        return about_boss(ui, "goal").or(objective).unwrap_or_else(|| ui.tr("goal-clear"));
    }
    let key = match ui.scene.room.kind {
        _ if ui.scene.unopened_chests().any(|chest| chest.shielded) && status.kit.keys > 0 && !status.fighting => {
            "goal-unlock"
        }
        _ if ui.scene.friends().any(|friend| friend.actor.pose == Pose::Fallen) => "goal-revive",
        _ if status.fighting => "goal-help",
        _ if status.offer.is_some() => "goal-pick",
        RoomKind::Start => "goal-begin",
        RoomKind::Boss if !ui.scene.is_lit() => "hud-light",
        _ if ui.scene.unopened_chests().any(|chest| chest.shielded) => "goal-locked",
        _ => "goal-onward",
    };
    match status.pile.filter(|_| matches!(key, "goal-begin" | "goal-onward")) {
        Some(pile) if pile.cell == ui.scene.room.cell => ui.tr("goal-pile-here"),
        Some(pile) => ui.tr_with("goal-pile", &[("place", &ui.place(pile.cell))]),
        None => ui.tr(key),
    }
}

pub fn objective(ui: &UiContext) -> Element {
    let panel = ui.panel().padding(16.0, ui.by_size(4.0, 1.0));
    panel.child(row(10.0).children([
        ui.eyebrow(&ui.tr("goal-label"), ui.palette.gold),
        ui.strong("", ui.by_size(14.0, 13.0)).bind_text(goal),
    ]))
}

pub fn boss(ui: &UiContext) -> Element {
    let name = ui
        .title("", ui.by_size(14.0, 12.0))
        .bind_text(|ui| about_boss(ui, "name").unwrap_or_else(|| ui.tr("boss-unknown")));
    let phase = ui.eyebrow("", ui.palette.arcane.mix(&Color::WHITE, 0.3));
    let phase =
        phase.bind_text(|ui| ui.tr_with("boss-phase", &[("phase", &ui.scene.boss().map_or(1, |boss| boss.variant))]));
    let health = |ui: &UiContext| ui.scene.boss().map_or(0.0, |boss| boss.hp / boss.max_hp);
    let bar = ui.meter(ui.by_size(9.0, 8.0), [ui.palette.arcane, ui.palette.blood], health).grow().animated();
    let panel = ui.panel().width(ui.by_size(520.0, 440.0)).padding(10.0, ui.by_size(3.0, 1.0));
    // A small window has no room for the hint up here, so it takes the place of the controls' hint.
    let hint = (!ui.canvas.is_compact()).then(|| row(0.0).centred().child(ui.muted("", 12.0).bind_text(boss_hint)));
    let line = row(8.0).children([ui.icon("crown", 16.0), name, bar, phase]);
    panel.style(|node| node.row_gap = px(0)).when(|ui| ui.scene.boss().is_some()).child(line).children(hint)
}

/// How to live through this boss, or why it takes no damage just now.
pub fn boss_hint(ui: &UiContext) -> String {
    if ui.scene.boss().is_some_and(|boss| boss.shielded) {
        ui.tr("boss-shielded")
    } else {
        ui.i18n.about_boss(ui.scene.room.biome, "advice", "boss-hint", &[])
    }
}
