//! Turns each cue of the fight into what the player sees, hears and feels of it.

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorKind, CueKind, Pose},
    protocol::Notice,
    world::Tile,
};

use super::{
    Stage, above,
    camera::Rig,
    effects::{Effects, HitStop},
    figure::Figure,
    weapons::Marks,
};
use crate::{
    app::Step,
    link::{Cued, Heard},
    sound::Sound,
};

/// Tiles between two footfalls.
const STRIDE: f32 = 1.15;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (play_cues, play_notices, play_steps).in_set(Step::React));
}

fn play_cues(
    mut cues: MessageReader<Cued>,
    mut figures: Query<&mut Figure>,
    (stage, marks): (Res<Stage>, Res<Marks>),
    mut effects: Effects,
    mut rig: ResMut<Rig>,
    mut stop: ResMut<HitStop>,
    mut sounds: MessageWriter<Sound>,
) {
    let (own, palette) = (stage.hero().id, &effects.palette);
    let (gold, ember, blood, frost, arcane, leaf) =
        (palette.gold, palette.ember, palette.blood, palette.frost, palette.arcane, palette.leaf);
    for Cued(cue) in cues.read() {
        let mut figure = figures.iter_mut().find(|figure| figure.part.actor.id == cue.actor);
        let actor = figure.as_ref().map(|figure| figure.part.actor).unwrap_or_default();
        let (at, chest_high) = (cue.position, above(cue.position, 0.55));
        let (sound, shake) = match cue.kind {
            CueKind::Swing => {
                let (at, kick) = (if figure.is_some() { actor.position } else { at }, cue.amount >= 2.0);
                let mark = marks.of(actor.weapon);
                effects.sweep(mark, at, actor.facing, if cue.amount == 1.0 { -1.0 } else { 1.0 }, kick);
                (if kick { "kick" } else { "swing" }, 0.0)
            }
            CueKind::Dash => {
                effects.ring(at, frost, 1.0, 0.35);
                effects.burst(chest_high, frost, 10, 2.2);
                effects.trail(at, actor.facing * stage.motion.dash_distance, frost);
                ("dash", 0.0)
            }
            CueKind::Hit | CueKind::Kill => {
                let colour =
                    if let ActorKind::Enemy(kind) = actor.kind { effects.palette.enemy(kind).1 } else { ember };
                let slain = cue.kind == CueKind::Kill;
                if let Some(figure) = &mut figure {
                    figure.push =
                        stage.part(cue.by).map_or(Vec2::ZERO, |by| (at - by.actor.position).normalize_or_zero());
                    (figure.flash, figure.slain) = (1.0, slain.then_some(0.0));
                }
                effects.burst(chest_high, colour, if slain { 24 } else { 11 }, if slain { 3.6 } else { 2.8 });
                if slain {
                    effects.ring(at, colour, actor.radius * 4.0, 0.45);
                }
                if cue.by == own {
                    stop.start();
                }
                (if slain { "kill" } else { "hit" }, if cue.by == own { 0.35 + f32::from(slain) * 0.15 } else { 0.0 })
            }
            CueKind::Hurt | CueKind::Fall => {
                if let Some(figure) = &mut figure {
                    figure.flash = 1.0;
                }
                effects.burst(chest_high, blood, 12, 2.4);
                (if cue.kind == CueKind::Fall { "death" } else { "hurt" }, if cue.actor == own { 0.75 } else { 0.0 })
            }
            CueKind::Revive | CueKind::Heal => {
                effects.ring(at, leaf, 1.1, 0.6);
                effects.burst(chest_high, leaf, 10, 1.6);
                (if cue.kind == CueKind::Revive { "revive" } else { "heal" }, 0.0)
            }
            CueKind::Chest if cue.by == own => {
                effects.ring(at, gold, 1.0, 0.5);
                effects.burst(above(at, 0.4), gold, 22, 2.8);
                ("chest", 0.0)
            }
            CueKind::Blast => {
                let colour =
                    if figure.is_some() { super::figure::circle_colour(&actor, &effects.palette) } else { arcane };
                effects.ring(at, colour, cue.amount * 1.15, 0.4);
                effects.burst(above(at, 0.2), colour, 20, 2.4 + cue.amount);
                ("blast", 0.45)
            }
            CueKind::Phase => {
                if let Some(figure) = &mut figure {
                    figure.pulse = 1.0;
                }
                effects.ring(at, arcane, 6.0, 0.9);
                effects.burst(above(at, 1.2), arcane, 36, 4.5);
                ("phase", 0.9)
            }
            CueKind::Shoot => ("shoot", 0.0),
            CueKind::Impact if cue.amount as u8 == super::objects::FIREBALL => {
                effects.ring(at, ember, 1.6, 0.45);
                effects.burst(chest_high, ember, 22, 3.8);
                ("blast", 0.3)
            }
            CueKind::Impact => {
                effects.burst(chest_high, super::objects::missile_look(cue.amount as u8, &effects.palette).0, 5, 1.4);
                ("impact", 0.0)
            }
            CueKind::Block
            | CueKind::Mend
            | CueKind::Split
            | CueKind::Snare
            | CueKind::Loot
            | CueKind::Kindle
            | CueKind::Plunge
            | CueKind::Burn
            | CueKind::Choke => {
                let (sound, colour) = match cue.kind {
                    CueKind::Block => ("block", Color::WHITE),
                    CueKind::Mend => ("heal", leaf),
                    CueKind::Split => ("splash", leaf),
                    CueKind::Snare => ("snare", Color::WHITE),
                    CueKind::Loot => ("loot", gold),
                    CueKind::Kindle => ("kindle", gold),
                    CueKind::Plunge => ("plunge", arcane),
                    CueKind::Burn => ("burn", ember),
                    _ => ("choke", frost),
                };
                effects.ring(at, colour, 0.9, 0.4);
                effects.burst(chest_high, colour, 8, 1.8);
                (sound, 0.0)
            }
            CueKind::Wave => ("summon", 0.3),
            CueKind::Slam => {
                effects.ring(at + actor.facing * cue.amount * 0.6, blood, 0.55, 0.25);
                ("swing", 0.0)
            }
            _ => continue,
        };
        sounds.write(Sound(sound));
        rig.shake = rig.shake.max(shake);
    }
}

fn play_notices(
    mut heard: MessageReader<Heard>,
    stage: Res<Stage>,
    mut effects: Effects,
    mut sounds: MessageWriter<Sound>,
) {
    let (here, palette) = (stage.hero().position, &effects.palette);
    let (teal, gold, ember, frost) = (palette.teal, palette.gold, palette.ember, palette.frost);
    for Heard(notice) in heard.read() {
        let (sound, colour, radius) = match notice {
            Notice::Entered(entered) if entered.via.is_some_and(|via| via.is_vertical()) => ("stair", teal, 1.2),
            Notice::Cleared(..) => ("clear", teal, 7.0),
            Notice::Picked(_) => ("pick", gold, 1.6),
            Notice::Lit(_) => ("brazier", ember, 2.5),
            Notice::Recovered(_) => ("chest", frost, 1.4),
            _ => continue,
        };
        effects.ring(here, colour, radius, 0.8);
        sounds.write(Sound(sound));
    }
}

/// Footfalls, and the warning sound of each new circle.
fn play_steps(
    stage: Res<Stage>,
    arrivals: Query<&Figure, Added<Figure>>,
    time: Res<Time>,
    mut walked: Local<f32>,
    mut sounds: MessageWriter<Sound>,
) {
    if stage.hero().pose == Pose::Run {
        *walked += stage.status.stats.speed * time.delta_secs();
    }
    if *walked > STRIDE {
        *walked = 0.0;
        let wading = matches!(stage.room.tiles.under(stage.hero().position), Tile::Water | Tile::DeepWater);
        sounds.write(Sound(if wading { "splash" } else { "step" }));
    }
    if arrivals.iter().any(|figure| figure.part.actor.kind == ActorKind::Circle) {
        sounds.write(Sound("circle"));
    }
}
