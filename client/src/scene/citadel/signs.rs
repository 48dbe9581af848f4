//! Plays the effects and sounds for the Citadel's own cues, both in the Citadel and in rooms where an overlord meddles.

use bevy::prelude::*;
use hollow_shared::saga::Sign;

use crate::{
    scene::{above, actors::ActorView, effects::Effects, render::camera::CameraRig},
    session::CueReceived,
    state::{PlaySound, Step},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::React));
}

fn play(
    mut cues: MessageReader<CueReceived>,
    mut views: Query<&mut ActorView>,
    mut effects: Effects,
    mut rig: ResMut<CameraRig>,
    mut sounds: MessageWriter<PlaySound>,
) {
    for (cue, sign) in cues.read().filter_map(|cue| Some((cue, Sign::of(cue.kind)?))) {
        let palette = &effects.palette;
        // The radius of a swirl, the height of a beam, and how many sparks fly.
        let (sound, colour, swirl, beam, sparks) = match sign {
            Sign::Summon => (Some("summon"), palette.arcane, 0.9, 2.2, 8),
            Sign::Raise => (Some("summon"), palette.leaf, 0.8, 1.4, 10),
            Sign::Glyph => (Some("glyph"), palette.arcane, 1.4, 0.0, 6),
            Sign::Unglyph => (Some("impact"), palette.frost, 1.0, 0.0, 14),
            Sign::Curse => (Some("curse"), palette.arcane, 1.1, 3.5, 12),
            Sign::Wither => (None, palette.arcane, 0.0, 0.0, 3),
            Sign::Rage => (Some("circle"), palette.ember, 0.0, 1.3, 6),
            Sign::Song => (Some("heal"), palette.class(hollow_shared::saga::Class::Bard), 0.0, 0.0, 10),
            Sign::Turn => (Some("pick"), palette.gold, 1.1, 2.2, 14),
            Sign::Hatch => (Some("phase"), palette.ember, 1.8, 0.0, 30),
            Sign::Rewind => (Some("portal"), palette.teal, 1.0, 2.6, 6),
            Sign::Collapse => (Some("collapse"), palette.muted, 0.0, 0.0, 22),
            Sign::Gold => (Some("chest"), palette.gold, 0.0, 0.0, 22),
            Sign::Arrive => (Some("portal"), palette.frost, 0.0, 3.5, 8),
            Sign::Bless => (Some("revive"), palette.gold, 0.0, 3.5, 8),
            _ => continue,
        };
        let at = cue.position;
        effects.burst(above(at, 0.6), colour, sparks, 1.4 + sparks as f32 * 0.08);
        if swirl > 0.0 {
            effects.swirl(at, colour, swirl, if sign == Sign::Rewind { -6.0 } else { 2.0 });
        }
        if beam > 0.0 {
            effects.beam(at, colour, beam);
        }
        match sign {
            Sign::Song => effects.swirl(at, colour, 1.4, 3.0),
            Sign::Collapse | Sign::Hatch => {
                rig.shake = 0.9;
            }
            Sign::Rage => {
                views.iter_mut().filter(|it| it.shown.actor.id == cue.actor).for_each(|mut it| it.pulse = 1.0)
            }
            _ => {}
        }
        sounds.write_batch(sound.map(PlaySound));
    }
}
