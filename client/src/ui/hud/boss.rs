//! The boss's panel: its name, its health, and how to live through what it is doing.

use bevy::prelude::*;
use hollow_shared::{
    combat::Pose,
    content::{Move, Shape},
};

use crate::{
    scene::SceneState,
    state::Step,
    ui::toolkit::{
        context::UiContext,
        element::{Element, row},
        updates::Stale,
    },
};

/// The boss's latest move. Its hint stays until the next, since its missiles and circles outlast it.
#[derive(Resource, Default)]
struct LatestMove(Option<&'static Move>);

pub fn plugin(app: &mut App) {
    app.init_resource::<LatestMove>().add_systems(Update, follow_moves.in_set(Step::React));
}

fn follow_moves(scene: Res<SceneState>, mut latest: ResMut<LatestMove>, mut stale: ResMut<Stale>) {
    // A tether's hint is wrong once the tether is over.
    let lasting = latest.0.filter(|row| !matches!(row.shape, Shape::Tether { .. }));
    let now = scene.boss().and_then(|boss| scene.move_of(boss).or(lasting));
    stale.0 |= now.map(|row| row.key) != latest.0.map(|row| row.key);
    latest.0 = now;
}

/// A message about the boss in the room: its `name`, or the `goal` of its fight.
pub fn about_boss(ui: &UiContext, part: &str) -> Option<String> {
    let row = ui.scene.enemy_row(ui.scene.boss()?)?;
    match &row.name {
        Some(name) => ui.i18n.try_tr(&format!("boss-{part}-named"), &[("name", &ui.i18n.of(name))]),
        None => ui.i18n.try_tr(&format!("boss-{part}-{}", row.key), &[]),
    }
}

pub fn panel(ui: &UiContext) -> Element {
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
    let hint = (!ui.canvas.is_compact())
        .then(|| row(0.0).centred().child(ui.strong("", 13.0).bind_text(hint).bind(|ui| TextColor(hint_colour(ui)))));
    let line = row(8.0).children([ui.icon("crown", 16.0), name, bar, phase]);
    panel.style(|node| node.row_gap = px(0)).when(|ui| ui.scene.boss().is_some()).child(line).children(hint)
}

fn is_stunned(ui: &UiContext) -> bool {
    ui.scene.boss().is_some_and(|boss| boss.pose == Pose::Hurt)
}

fn hint_colour(ui: &UiContext) -> Color {
    match ui.get::<LatestMove>().0 {
        _ if is_stunned(ui) => ui.palette.leaf,
        Some(_) => ui.palette.gold,
        None => ui.palette.muted,
    }
}

/// How to live through the boss's move, or why it takes no damage just now.
pub fn hint(ui: &UiContext) -> String {
    let boss = ui.scene.boss();
    match ui.get::<LatestMove>().0 {
        _ if is_stunned(ui) => ui.tr("boss-stunned"),
        _ if boss.is_some_and(|boss| boss.shielded && boss.power.is_none()) => ui.tr("boss-shielded"),
        Some(row) => format!("{}: {}", ui.i18n.of(&row.name), ui.i18n.of(&row.hint)),
        None if ui.scene.challenger().is_some() => ui.tr("boss-hint"),
        None => ui.i18n.about_boss(ui.scene.content, ui.scene.room.biome, "advice", "boss-hint", &[]),
    }
}
