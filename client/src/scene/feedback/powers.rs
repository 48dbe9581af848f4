//! Plays the effects and sounds of boons, skills, traits, traps, boss moves and the rooms that are no fights.

use bevy::prelude::*;
use hollow_shared::combat::CueKind;

use crate::{
    scene::{above, actors::ActorView, effects::Effects, render::camera::CameraRig, state::SceneState},
    session::CueReceived,
    state::PlaySound,
};

pub fn play_cues(
    mut cues: MessageReader<CueReceived>,
    mut views: Query<&mut ActorView>,
    scene: Res<SceneState>,
    (mut effects, mut rig, mut sounds): (Effects, ResMut<CameraRig>, MessageWriter<PlaySound>),
) {
    let content = scene.content.tables();
    let (gold, frost, cream) = (effects.palette.gold, effects.palette.frost, effects.palette.cream);
    for CueReceived(cue) in cues.read() {
        let at = cue.position;
        let sound = match cue.kind {
            CueKind::Power(id) => content.power(id).map(|power| {
                let colour = effects.palette.element(power.element());
                effects.burst(above(at, 0.7), colour, if power.is_skill { 14 } else { 5 }, 2.6);
                effects.ring(at, colour, if power.is_skill { 1.2 } else { 0.6 }, 0.25);
                power.sound
            }),
            CueKind::Burst(element) => {
                effects.wave(at, effects.palette.element(element), cue.amount);
                None
            }
            CueKind::Harm => {
                for mut view in views.iter_mut().filter(|view| view.shown.actor.id == cue.actor) {
                    view.flash = view.flash.max(0.5);
                }
                None
            }
            CueKind::Move(number) => content.moves.get(usize::from(number)).map(|row| row.sound),
            CueKind::Trait(number) | CueKind::Trap(number) => {
                let rows = if cue.kind == CueKind::Trait(number) { &content.traits } else { &content.traps };
                rows.get(usize::from(number)).map(|row| {
                    effects.burst(above(at, 0.4), effects.palette.element(row.element()), 8, 3.0);
                    row.sound
                })
            }
            CueKind::Shield => {
                effects.burst(above(at, 0.9), frost, 12, 3.2);
                Some("block")
            }
            CueKind::WallSlam => {
                effects.burst(above(at, 0.5), cream, 7, 2.8);
                Some("impact")
            }
            CueKind::Stun => {
                effects.ring(at, gold, 2.4, 0.5);
                effects.burst(above(at, 1.6), gold, 18, 3.5);
                rig.shake = rig.shake.max(0.8);
                Some("collapse")
            }
            CueKind::Unlock => {
                let has_opened = cue.amount > 0.0;
                effects.burst(above(at, 0.8), gold, if has_opened { 20 } else { 6 }, 3.0);
                Some(if has_opened { "door-open" } else { "plate" })
            }
            _ => None,
        };
        sounds.write_batch(sound.map(PlaySound));
    }
}
