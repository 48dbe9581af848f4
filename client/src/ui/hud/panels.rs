//! The HUD's permanent panels: the run, the hero's stats and the objective.

use bevy::prelude::*;
use hollow_shared::{
    combat::{Goal, Pose},
    progress::Appetite,
    protocol::roads::Foe,
    world::RoomKind,
};

use super::boss::about_boss;
use crate::ui::toolkit::{
    context::UiContext,
    element::{Element, row, spacer},
};

impl UiContext<'_> {
    /// The hero's health, such as `3.5 / 5`.
    pub fn health(&self) -> String {
        format!("{} / {}", self.i18n.amount(self.scene.status.hp), self.i18n.amount(self.scene.status.stats.max_hp))
    }

    pub fn room_name(&self) -> String {
        self.i18n.room(&self.scene.room, self.scene.content)
    }

    pub fn appetite(&self) -> Appetite {
        self.scene.status.kit.appetite_with(&self.scene.content.rules)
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
        ui.muted("", 13.0).bind_text(|ui| ui.room_name()),
        pointer(),
    ])
}

/// How far the next seal is, and which exit leads to it.
fn pointer() -> Element {
    let read = |ui: &UiContext| {
        ui.goal().filter(|goal| goal.rooms() > 0).map(|goal| (goal, goal.exit.map(|way| ui.exit_mark(way).0)))
    };
    row(0.0).when(move |ui| read(ui).is_some()).rebuild_on(read, |ui, goal| {
        let Some((goal, mark)) = goal else { return Element::default() };
        let text = ui.strong(format!("{} {}", ui.goal_distance(goal), mark.unwrap_or_default()), 12.0);
        ui.iconed(goal.icon(), text.coloured(ui.palette.arcane.mix(&Color::WHITE, 0.45)))
    })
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
    let hungry = |ui: &UiContext| ui.appetite() != Appetite::Fed;
    let word = ui
        .eyebrow("", ui.palette.muted)
        .bind_text(|ui| ui.tr(&format!("appetite-{}", ui.appetite().key())).to_uppercase());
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

fn goal(ui: &UiContext) -> String {
    let status = &ui.scene.status;
    if status.is_fallen() {
        return ui.tr(if ui.is_help_near() { "goal-fallen-helped" } else { "fallen-title" });
    }
    match (ui.scene.sites.as_ref().and_then(|sites| sites.challenge), ui.seal_percent()) {
        (Some(_), _) if !status.held => return ui.tr("roads-goal-won"),
        (Some(Foe::Lieutenant), Some(percent @ 1..)) => {
            return ui.tr_with("roads-goal-wound", &[("percent", &percent)]);
        }
        (Some(Foe::Shade), _) => return ui.tr("roads-goal-shade"),
        _ => {}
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
        _ if ui.scene.has_offer() => "goal-pick",
        _ if ui.scene.sites.as_ref().is_some_and(|sites| sites.party_challenge.is_some()) => "roads-goal-party",
        _ if ui.scene.has_open_seal() && ui.seal_percent() == Some(0) => "roads-goal-echo",
        _ if ui.scene.has_open_seal() => "roads-goal-seal",
        RoomKind::Start if ui.roads().career.last_fight.is_some() => "roads-goal-king",
        kind if let Some(shrine) = ui.scene.unused_shrine() => match kind {
            RoomKind::Spring => "goal-spring",
            RoomKind::Gamble if ui.can_gamble() => "goal-gamble",
            RoomKind::Gamble => "goal-gamble-weak",
            RoomKind::Secret if shrine.shielded => "goal-secret",
            _ if shrine.shielded => "goal-puzzle",
            _ => "goal-prize",
        },
        RoomKind::Merchant => "goal-merchant",
        RoomKind::Start => "goal-begin",
        RoomKind::Boss if !ui.scene.is_lit() => "hud-light",
        _ if ui.scene.unopened_chests().any(|chest| chest.shielded) => "goal-locked",
        _ => "goal-onward",
    };
    match status.pile.filter(|_| matches!(key, "goal-begin" | "goal-onward")) {
        Some(pile) if pile.cell == ui.scene.room.cell => ui.tr("goal-pile-here"),
        Some(pile) => ui.tr_with("goal-pile", &[("place", &ui.place(pile.cell))]),
        None => match ui.goal() {
            Some(goal) if key == "goal-onward" && goal.is_last_fight() => ui.tr("roads-goal-home"),
            Some(goal) if key == "goal-onward" && goal.cell.depth() > ui.scene.room.cell.depth() => {
                ui.tr_with("roads-goal-onward", &[("depth", &goal.cell.depth())])
            }
            Some(goal) if key == "goal-onward" => {
                ui.tr_with("roads-goal-other", &[("place", &crate::ui::roads::road_place(ui.i18n, goal.cell))])
            }
            Some(_) if key == "goal-begin" => ui.tr("roads-goal-begin"),
            _ => ui.tr(key),
        },
    }
}

pub fn objective(ui: &UiContext) -> Element {
    let panel = ui.panel().padding(16.0, ui.by_size(4.0, 1.0));
    panel.child(row(10.0).children([
        ui.eyebrow(&ui.tr("goal-label"), ui.palette.gold),
        ui.strong("", ui.by_size(14.0, 13.0)).bind_text(goal),
    ]))
}
