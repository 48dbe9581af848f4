//! The strip of the hero's boons. Each lights up when it goes off, and a click on the strip opens their page.

use std::collections::HashMap;

use bevy::prelude::*;
use hollow_shared::{combat::CueKind, content::PowerId};

use crate::{
    config::Action,
    input::ActionButton,
    scene::SceneState,
    session::CueReceived,
    state::Step,
    ui::{
        labels::icon_of,
        toolkit::{
            context::UiContext,
            element::{Element, row},
        },
    },
};

const FLASH_SECONDS: f32 = 0.35;

/// The real time at which each of the hero's boons last went off.
#[derive(Resource, Default)]
struct WentOff(HashMap<PowerId, f32>);

pub fn plugin(app: &mut App) {
    app.init_resource::<WentOff>().add_systems(Update, note_cues.in_set(Step::React));
}

fn note_cues(
    mut cues: MessageReader<CueReceived>,
    scene: Res<SceneState>,
    time: Res<Time<Real>>,
    mut went_off: ResMut<WentOff>,
) {
    for cue in cues.read().filter(|cue| cue.actor == scene.hero().id) {
        if let CueKind::Power(id) = cue.kind {
            went_off.0.insert(id, time.elapsed_secs_wrapped());
        }
    }
}

pub fn strip() -> Element {
    let held = |ui: &UiContext| ui.scene.status.loadout.boons.clone();
    row(0.0).when(move |ui| !held(ui).is_empty()).rebuild_on(held, |ui, held| {
        let icons = held.into_iter().filter_map(|id| {
            let power = ui.power(id)?;
            let colour = ui.palette.element(power.element());
            let is_lit = move |ui: &UiContext| {
                ui.get::<WentOff>().0.get(&id).is_some_and(|&at| (0.0..FLASH_SECONDS).contains(&(ui.now() - at)))
            };
            let frame =
                row(0.0).bind(move |ui| BackgroundColor(colour.with_alpha(if is_lit(ui) { 0.8 } else { 0.03 })));
            Some(frame.child(ui.icon(icon_of(&power.look), ui.by_size(32.0, 22.0))))
        });
        let strip = row(1.0).padding(2.0, 2.0).fill(ui.palette.panel.with_alpha(0.93)).border(1.0, ui.palette.trim);
        strip.with(ActionButton(Action::Boons)).animated().children(icons)
    })
}
