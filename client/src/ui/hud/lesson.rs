//! The start chamber's lesson: the controls, each ticked off as the player uses it.

use bevy::prelude::*;
use hollow_shared::{combat::Pose, world::RoomKind};

use crate::{
    app::Step,
    input::{Action, Device},
    scene::Stage,
    ui::{
        element::{El, row, spacer},
        kit::{Face, Kit},
    },
};

/// Whether the player has yet walked, struck and dashed.
#[derive(Resource, Default)]
struct Learned([bool; 3]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Learned>().add_systems(Update, learn.in_set(Step::React));
}

fn learn(stage: Res<Stage>, mut learned: ResMut<Learned>) {
    let doing = [stage.hero().pose == Pose::Run, stage.body.attack_wait().0 > 0, stage.body.dash_wait().0 > 0];
    for (learned, doing) in learned.0.iter_mut().zip(doing) {
        *learned |= doing;
    }
}

pub fn panel(kit: &Kit) -> El {
    let controls = match kit.device() {
        Device::Touch => ["lesson-left-half", "hud-attack", "hud-dash"].map(|key| kit.say(key)),
        Device::Gamepad => [kit.say("lesson-stick"), kit.control(Action::Attack), kit.control(Action::Dash)],
        Device::Keyboard => {
            let walk = [Action::North, Action::West, Action::South, Action::East].map(|action| kit.control(action));
            [walk.join(" "), kit.control(Action::Attack), kit.control(Action::Dash)]
        }
    };
    let lines = ["lesson-walk", "action-attack", "action-dash"].into_iter().zip(controls).enumerate().map(
        |(index, (key, control))| {
            let done = move |kit: &Kit| kit.get::<Learned>().0[index];
            let tick = kit
                .text("", Face::Strong, 13.0, kit.palette.teal)
                .width(13.0)
                .saying(move |kit| if done(kit) { "✓" } else { "○" }.into());
            row(6.0).children([tick, kit.plain(kit.say(key), 13.0), spacer(), kit.keycap(&control)])
        },
    );
    let width = kit.fit(204.0, 184.0);
    kit.panel()
        .style(|node| node.min_width = px(width))
        .when(|kit| {
            kit.stage.room.kind == RoomKind::Start && kit.stage.status.best_depth.0 == 0 && kit.stage.status.run <= 1
        })
        .child(kit.eyebrow(&kit.say("lesson-title"), kit.palette.gold))
        .children(lines)
        .children(
            (!kit.canvas.is_compact())
                .then(|| kit.muted(kit.say("lesson-exits"), 12.0).wrapped(Justify::Left).width(width - 26.0)),
        )
}
