//! The Hearth's tutorial: a list of the controls, each ticked off when the player first uses it.

use bevy::prelude::*;
use hollow_shared::{combat::Pose, world::RoomKind};

use crate::{
    config::Action,
    input::Device,
    scene::SceneState,
    state::Step,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, row, spacer},
    },
};

/// Whether the player has walked, attacked and dashed yet.
#[derive(Resource, Default)]
struct Learned([bool; 3]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Learned>().add_systems(Update, learn.in_set(Step::React));
}

fn learn(scene: Res<SceneState>, mut learned: ResMut<Learned>) {
    let doing = [scene.hero().pose == Pose::Run, scene.body.attack_wait().0 > 0, scene.body.dash_wait().0 > 0];
    for (learned, doing) in learned.0.iter_mut().zip(doing) {
        *learned |= doing;
    }
}

pub fn panel(ui: &UiContext) -> Element {
    let controls = match ui.device() {
        Device::Touch => ["lesson-left-half", "hud-attack", "hud-dash"].map(|key| ui.tr(key)),
        Device::Gamepad => [ui.tr("lesson-stick"), ui.control(Action::Attack), ui.control(Action::Dash)],
        Device::Keyboard => {
            let walk = [Action::North, Action::West, Action::South, Action::East].map(|action| ui.control(action));
            [walk.join(" "), ui.control(Action::Attack), ui.control(Action::Dash)]
        }
    };
    let lines = ["lesson-walk", "action-attack", "action-dash"].into_iter().zip(controls).enumerate().map(
        |(index, (key, control))| {
            let done = move |ui: &UiContext| ui.get::<Learned>().0[index];
            let tick = ui
                .text("", FontFace::Strong, 13.0, ui.palette.teal)
                .width(13.0)
                .bind_text(move |ui| if done(ui) { "✓" } else { "○" }.into());
            row(6.0).children([tick, ui.plain(ui.tr(key), 13.0), spacer(), ui.keycap(&control)])
        },
    );
    let width = ui.by_size(204.0, 184.0);
    ui.panel()
        .style(|node| node.min_width = px(width))
        .when(|ui| {
            ui.scene.room.kind == RoomKind::Start && ui.scene.status.best_depth.0 == 0 && ui.scene.status.run <= 1
        })
        .child(ui.eyebrow(&ui.tr("lesson-title"), ui.palette.gold))
        .children(lines)
        .child(ui.muted(ui.tr("lesson-facing"), 12.0).wrapped_at(width - 26.0))
        .children((!ui.canvas.is_compact()).then(|| ui.muted(ui.tr("lesson-exits"), 12.0).wrapped_at(width - 26.0)))
}
