//! The HUD of a recorded fight: the hero's panels, over a bar that works the playback.

use bevy::prelude::*;
use hollow_shared::Ticks;

use super::{controls, diagnostics, floaters, panels, talk};
use crate::{
    input::Action,
    replay::Replay,
    ui::{
        Pages,
        element::{El, column, cover, row, spacer},
        kit::{Face, Kit},
        widgets::clock,
    },
};

/// Text that follows the playback.
fn reading(read: impl Fn(&Kit, &Replay) -> String + Send + Sync + 'static) -> impl Fn(&Kit) -> String + Send + Sync {
    move |kit| kit.world.get_resource().map(|replay| read(kit, replay)).unwrap_or_default()
}

pub fn hud(kit: &Kit) -> El {
    let edge = kit.fit(16.0, 9.0);
    let across = |top: f32| column(6.0).pin(0.0, top).centred().style(|node| node.width = percent(100));
    let corner = row(8.0).pin(-edge, edge).style(|node| node.align_items = AlignItems::Start);
    cover().when(|kit| kit.get::<Pages>().top().is_none()).children([
        floaters::names(),
        column(8.0).pin(edge, edge).children([panels::run(kit), panels::party()]),
        corner.children([controls::square(kit, Action::Pause, "gear"), panels::stats(kit)]),
        across(edge).children([panels::boss(kit), panels::breath(kit), diagnostics::panel(kit)]),
        across(-edge).children([talk::log(), bar(kit)]),
    ])
}

fn bar(kit: &Kit) -> El {
    let state = reading(|kit, replay| {
        let (recording, version) = (replay.recording(), replay.recording().version());
        match replay.ending() {
            Some(Ok(ending)) => kit.words.find(&format!("replay-{}", ending.key()), &[]).unwrap_or_default(),
            Some(Err(_)) if recording.is_of_this_build() => kit.say("replay-differs"),
            Some(Err(_)) => kit.tell("replay-other-version", &[("version", &version)]),
            None if replay.is_stopped() => kit.say("pause-title"),
            None => kit.tell("replay-place", &[("cell", &recording.cell()), ("seed", &recording.seed().0)]),
        }
    });
    let time = reading(|_, replay| {
        let shown = |ticks: Ticks| clock(ticks.seconds() as u32);
        format!("×{}  {} / {}", replay.speed(), shown(replay.played()), shown(replay.recording().length()))
    });
    let share = |kit: &Kit| {
        let replay = kit.world.get_resource::<Replay>();
        replay.map_or(0.0, |replay| replay.played().0 as f32 / replay.recording().length().0.max(1) as f32)
    };
    let play = reading(|kit, replay| kit.say(if replay.is_stopped() { "replay-play" } else { "replay-pause" }));
    let buttons = [(Action::Eat, "replay-slower"), (Action::Dash, "replay-faster"), (Action::Interact, "replay-again")];
    let buttons = buttons.map(|(action, key)| controls::chip(kit, action, kit.plain(kit.say(key), 12.0)));
    let buttons = [controls::chip(kit, Action::Attack, kit.plain("", 12.0).saying(play))].into_iter().chain(buttons);
    kit.panel().width(600.0).padding(12.0, 6.0).children([
        row(10.0).children([
            kit.eyebrow(&kit.say("replay-title"), kit.palette.gold),
            kit.plain("", 13.0).saying(state),
            spacer(),
            kit.text("", Face::Code, 13.0, kit.palette.gold).saying(time),
        ]),
        kit.meter(4.0, [kit.palette.trim, kit.palette.gold], share),
        row(6.0).children(buttons.map(|button| button.centred().grow())),
    ])
}
