//! Plays the effects, the sounds and the screen shake for each cue and notice.

mod powers;

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorKind, CueKind, Pose},
    progress::Choice,
    protocol::{
        Notice,
        roads::{Event, RoadNews},
    },
    world::Tile,
};

use super::{
    above,
    actors::{ActorView, circles, missiles, weapons::SweepMeshes},
    effects::{Effects, HitStop},
    render::camera::CameraRig,
    state::SceneState,
};
use crate::{
    session::{CueReceived, NoticeReceived},
    state::{PlaySound, Step},
};

/// The distance between two footsteps, in tiles.
const STRIDE: f32 = 1.15;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (play_cues, powers::play_cues, play_notices, play_steps).in_set(Step::React));
}

fn play_cues(
    mut cues: MessageReader<CueReceived>,
    mut views: Query<&mut ActorView>,
    (scene, sweeps): (Res<SceneState>, Res<SweepMeshes>),
    mut effects: Effects,
    mut rig: ResMut<CameraRig>,
    mut stop: ResMut<HitStop>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let own = scene.hero().id;
    let palette = &effects.palette;
    let gold = palette.gold;
    let ember = palette.ember;
    let danger = palette.danger;
    let frost = palette.frost;
    let arcane = palette.arcane;
    let leaf = palette.leaf;
    for CueReceived(cue) in cues.read() {
        let mut view = views.iter_mut().find(|view| view.shown.actor.id == cue.actor);
        let actor = view.as_ref().map(|view| view.shown.actor).unwrap_or_default();
        let at = cue.position;
        let chest_high = above(cue.position, 0.55);
        let (sound, shake) = match cue.kind {
            CueKind::Swing => {
                let at = if view.is_some() { actor.position } else { at };
                let kick = cue.amount >= 2.0;
                let sweep_mesh = sweeps.of(scene.content.gear(actor.weapon));
                let side = if cue.amount == 1.0 { -1.0 } else { 1.0 };
                let strength = if cue.actor == own { 0.72 } else { 0.42 } + f32::from(kick) * 0.12;
                effects.sweep(sweep_mesh, at, actor.facing, side, strength);
                (if kick { "kick" } else { "swing" }, 0.0)
            }
            CueKind::Dash => {
                effects.ring(at, frost, 0.7, 0.25);
                effects.burst(chest_high, frost, 6, 2.2);
                effects.trail(at, actor.facing * scene.motion.dash_distance, frost);
                ("dash", 0.0)
            }
            CueKind::Hit | CueKind::Kill => {
                let colour = view.as_ref().map_or(ember, |view| view.aura);
                let slain = cue.kind == CueKind::Kill;
                if let Some(view) = &mut view {
                    view.push =
                        scene.find_actor(cue.by).map_or(Vec2::ZERO, |by| (at - by.actor.position).normalize_or_zero());
                    view.flash = 1.0;
                    view.slain = slain.then_some(0.0);
                }
                effects.burst(chest_high, colour, if slain { 10 } else { 3 }, if slain { 3.4 } else { 2.8 });
                if cue.by == own {
                    stop.start();
                }
                (if slain { "kill" } else { "hit" }, if cue.by == own { 0.35 + f32::from(slain) * 0.15 } else { 0.0 })
            }
            CueKind::Hurt | CueKind::Fall => {
                if let Some(view) = &mut view {
                    view.flash = 1.0;
                }
                effects.burst(chest_high, danger, 6, 2.4);
                (if cue.kind == CueKind::Fall { "death" } else { "hurt" }, if cue.actor == own { 0.75 } else { 0.0 })
            }
            CueKind::Revive | CueKind::Heal => {
                effects.beam(at, leaf, 1.5);
                effects.burst(chest_high, leaf, 6, 1.6);
                (if cue.kind == CueKind::Revive { "revive" } else { "heal" }, 0.0)
            }
            CueKind::Blast => {
                let colour = circles::fill_colour(&actor, &scene, &effects.palette);
                effects.ring(at, colour, cue.amount, 0.25);
                effects.burst(above(at, 0.2), colour, 9, 2.4 + cue.amount.min(3.0));
                ("blast", 0.45)
            }
            CueKind::Phase => {
                if let Some(view) = &mut view {
                    view.pulse = 1.0;
                }
                effects.burst(above(at, 1.2), arcane, 18, 4.5);
                ("phase", 0.9)
            }
            CueKind::Shoot => ("shoot", 0.0),
            CueKind::Impact if cue.amount as u8 == missiles::FIREBALL => {
                effects.burst(chest_high, ember, 12, 3.8);
                ("blast", 0.3)
            }
            CueKind::Impact => {
                effects.burst(chest_high, Color::WHITE, 3, 1.4);
                ("impact", 0.0)
            }
            CueKind::Block => {
                if let Some(view) = &mut view {
                    view.blocked = 1.0;
                }
                effects.burst(above(at, 0.9), frost, 4, 3.0);
                ("block", 0.0)
            }
            CueKind::Mend
            | CueKind::Split
            | CueKind::Snare
            | CueKind::Loot
            | CueKind::Kindle
            | CueKind::Plunge
            | CueKind::Burn
            | CueKind::Choke => {
                let (sound, colour) = match cue.kind {
                    CueKind::Mend => ("heal", leaf),
                    CueKind::Split => ("splash", leaf),
                    CueKind::Snare => ("snare", Color::WHITE),
                    CueKind::Loot => ("loot", gold),
                    CueKind::Kindle => ("kindle", gold),
                    CueKind::Plunge => ("plunge", arcane),
                    CueKind::Burn => ("burn", ember),
                    _ => ("choke", frost),
                };
                effects.burst(chest_high, colour, 6, 1.8);
                (sound, 0.0)
            }
            CueKind::Wave => ("summon", 0.3),
            CueKind::Slam => ("swing", 0.0),
            _ => continue,
        };
        sounds.write(PlaySound(sound));
        rig.shake = rig.shake.max(shake);
    }
}

fn play_notices(
    mut notices: MessageReader<NoticeReceived>,
    scene: Res<SceneState>,
    mut effects: Effects,
    mut sounds: MessageWriter<PlaySound>,
) {
    let here = scene.hero().position;
    let palette = &effects.palette;
    let teal = palette.teal;
    let gold = palette.gold;
    let frost = palette.frost;
    for NoticeReceived(notice) in notices.read() {
        let (sound, colour, radius) = match notice {
            Notice::Entered(entered) if entered.via.is_some_and(|via| via.is_vertical()) => ("stair", teal, 1.2),
            Notice::Cleared(..) => ("clear", teal, 7.0),
            Notice::Picked(_) | Notice::Drafted(Choice::Take { .. }) => ("pick", gold, 1.6),
            Notice::Found(_) => ("loot", teal, 1.6),
            Notice::Recovered(_) => ("chest", frost, 1.4),
            Notice::Roads(news) => match **news {
                RoadNews::Won(_) => ("clear", teal, 7.0),
                RoadNews::PaidGate(_) | RoadNews::Rewarded(_) => ("buy", teal, 1.4),
                RoadNews::Happened(Event::SealBroken(..)) | RoadNews::Ending { .. } => ("victory", gold, 7.0),
                RoadNews::Happened(Event::GateBuilt(cell, _)) if cell == scene.room.cell => ("portal", teal, 7.0),
                _ => continue,
            },
            _ => continue,
        };
        effects.ring(here, colour, radius, 0.8);
        sounds.write(PlaySound(sound));
    }
}

/// Plays footsteps, and the warning sound of each new circle.
fn play_steps(
    scene: Res<SceneState>,
    arrivals: Query<&ActorView, Added<ActorView>>,
    time: Res<Time>,
    mut walked: Local<f32>,
    mut sounds: MessageWriter<PlaySound>,
) {
    if scene.hero().pose == Pose::Run {
        *walked += scene.status.stats.speed * time.delta_secs();
    }
    if *walked > STRIDE {
        *walked = 0.0;
        let wading = matches!(scene.room.tiles.under(scene.hero().position), Tile::Water | Tile::DeepWater);
        sounds.write(PlaySound(if wading { "splash" } else { "step" }));
    }
    if arrivals.iter().any(|view| view.shown.actor.kind == ActorKind::Circle) {
        sounds.write(PlaySound("circle"));
    }
}
