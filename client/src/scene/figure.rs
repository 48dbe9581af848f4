//! Gives every actor on the stage an entity, and moves heroes, chests and circles.

use std::collections::HashMap;

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::{
    combat::{Actor, ActorId, ActorKind, Pose},
    saga,
};

use super::{
    Part, Stage, above,
    citadel::Monsters,
    creature::{self, Bodies},
    effects::HitStop,
    heading,
    light::Lamp,
    masonry::floor_height,
    models::{Model, Puppet},
    objects,
    paint::{self, Finish, Tint},
    props::Props,
    terrain,
};
use crate::{app::Step, palette::Palette, settings::Settings};

/// How long a slain enemy spins before it is gone.
pub const DEATH_SECONDS: f32 = 0.55;
const FLASH_SECONDS: f32 = 0.2;
const KNIGHT_SCALE: f32 = 1.12;

/// An actor's entity. It stands on the floor, unturned; its children turn and bounce.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Figure {
    pub part: Part,
    /// The turn that it shows, which eases after the one that it has.
    pub turn: Quat,
    /// From 1 at a hit down to 0.
    pub flash: f32,
    /// From 1 at a boss's new phase down to 0.
    pub pulse: f32,
    /// The way that the last hit pushed it.
    pub push: Vec2,
    /// Seconds since it was slain.
    pub slain: Option<f32>,
}

/// The figure of each actor in this visit.
#[derive(Resource, Default)]
struct Figures {
    visit: u32,
    /// The own hero is under `None`, so that their figure goes with them from room to room.
    entities: HashMap<Option<(ActorId, ActorKind)>, Entity>,
}

#[derive(Component)]
enum Piece {
    Knight,
    Marker,
    /// Grows round a fallen hero as a friend revives them.
    Revival,
    Chest,
    /// The glow of a chest that is still shut.
    Glint,
    /// Grows to a circle's rim as its time runs out.
    Fill,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Figures>();
    app.add_systems(Update, (cast.in_set(Step::Cast), (follow, (pose, flash)).chain().in_set(Step::Animate)));
}

/// A flat prop of that radius, just clear of the floor.
pub fn on_floor(radius: f32) -> Transform {
    Transform::from_xyz(0.0, 0.02, 0.0).with_scale(Vec3::splat(radius))
}

pub fn circle_colour(circle: &Actor, palette: &Palette) -> Color {
    if circle.variant == 1 { palette.ember } else { palette.arcane }
}

fn cast(
    mut known: ResMut<Figures>,
    mut figures: Query<&mut Figure>,
    stage: Res<Stage>,
    (props, bodies, monsters, palette): (Res<Props>, Res<Bodies>, Res<Monsters>, Res<Palette>),
    mut commands: Commands,
) {
    let same_visit = std::mem::replace(&mut known.visit, stage.visit) == stage.visit;
    let keyed = || {
        stage
            .cast
            .iter()
            .enumerate()
            .map(|(index, part)| ((index > 0).then_some((part.actor.id, part.actor.kind)), part))
    };
    known.entities.retain(|key, &mut entity| {
        let Ok(mut figure) = figures.get_mut(entity) else { return false };
        let part = keyed().find(|keyed| keyed.0 == *key).map(|keyed| keyed.1);
        if let Some(part) = part {
            figure.part.clone_from(part);
        }
        let stays = key.is_none()
            || same_visit && (part.is_some() || figure.slain.is_some_and(|seconds| seconds < DEATH_SECONDS));
        if !stays {
            commands.entity(entity).despawn();
        }
        stays
    });
    for (key, part) in keyed() {
        known.entities.entry(key).or_insert_with(|| {
            let figure = Figure {
                part: part.clone(),
                turn: heading(part.actor.facing),
                flash: 0.0,
                pulse: 0.0,
                push: Vec2::ZERO,
                slain: None,
            };
            let mut figure = commands.spawn((figure, Transform::from_translation(above(part.actor.position, 0.0))));
            figure.with_children(|figure| match part.actor.kind {
                ActorKind::Hero => hero(figure, part, key.is_none(), &props, &palette),
                ActorKind::Chest => {
                    if part.actor.radius > 0.0 {
                        objects::seal(figure, &part.actor, &props, &palette);
                    }
                    figure.spawn((Piece::Chest, Puppet::new(Model::Chest, palette.gold)));
                    figure.spawn((paint::unlit(Finish::Shade, &props.blob, Color::BLACK, 0.7), on_floor(0.5)));
                    figure.spawn((Piece::Glint, paint::light(&props.halo, palette.gold, 0.5), on_floor(0.95)));
                }
                ActorKind::Missile => objects::missile(figure, &part.actor, &props, &palette),
                ActorKind::Beacon => objects::beacon(figure, &part.actor, &props, &palette),
                ActorKind::Circle => {
                    let colour = circle_colour(&part.actor, &palette);
                    figure.spawn((paint::light(&props.jaws, colour, 0.95), on_floor(part.actor.radius)));
                    figure.spawn((Piece::Fill, paint::light(&props.fill, colour, 0.75), on_floor(0.01)));
                }
                ActorKind::Enemy(kind) => {
                    creature::assemble(figure, kind, part.actor.radius, (&bodies, &monsters), &props, &palette)
                }
                kind if matches!(saga::Figure::of(kind), Some(saga::Figure::Member(_))) => {
                    match saga::Figure::former_kind(&part.actor) {
                        Some(kind) => {
                            creature::assemble(figure, kind, part.actor.radius, (&bodies, &monsters), &props, &palette)
                        }
                        None => hero(figure, part, false, &props, &palette),
                    }
                }
                // The Citadel furnishes its own marks.
                kind if saga::Figure::of(kind).is_some() => {}
                // Whatever only a later version knows is a mote of light over a ring of its size.
                _ => {
                    let mote = Transform::from_xyz(0.0, 0.5, 0.0).with_scale(Vec3::splat(0.16));
                    figure.spawn((paint::glow(&props.spark, palette.cream), mote));
                    figure.spawn((paint::light(&props.ring, palette.gold, 0.8), on_floor(part.actor.radius.max(0.1))));
                }
            });
            figure.id()
        });
    }
}

fn hero(figure: &mut ChildSpawnerCommands, part: &Part, own: bool, props: &Props, palette: &Palette) {
    figure.spawn((Piece::Knight, Puppet::new(Model::Knight, part.colour)));
    figure.spawn((paint::unlit(Finish::Shade, &props.blob, Color::BLACK, 0.7), on_floor(0.48)));
    figure.spawn((Piece::Marker, paint::light(&props.marker, part.colour, 0.7), on_floor(0.44)));
    figure.spawn((Piece::Revival, paint::light(&props.fill, palette.leaf, 0.7), on_floor(0.01)));
    let torch = palette.ember.mix(&palette.cream, 0.4);
    figure.spawn((Lamp::new(torch, if own { 5.0 } else { 2.0 }, 4.4), Transform::from_xyz(0.0, 1.7, 0.7)));
}

fn follow(mut figures: Query<(&mut Figure, &mut Transform)>, stage: Res<Stage>, stop: Res<HitStop>, time: Res<Time>) {
    let delta = time.delta_secs();
    for (mut figure, mut transform) in &mut figures {
        let actor = figure.part.actor;
        // The own hero is never held, so that a hit-stop adds no delay to the controls.
        if !stop.is_on() || actor.id == stage.hero().id {
            let height = if matches!(actor.kind, ActorKind::Circle | ActorKind::Missile) {
                0.0
            } else {
                floor_height(&stage.room, actor.position)
            };
            transform.translation = above(actor.position, height);
        }
        figure.turn.smooth_nudge(&heading(actor.facing), 26.0, delta);
        figure.flash = (figure.flash - delta / FLASH_SECONDS).max(0.0);
        figure.pulse = (figure.pulse - delta / 0.7).max(0.0);
        figure.slain = figure.slain.map(|seconds| seconds + delta);
    }
}

fn pose(
    mut pieces: Query<(&Piece, &ChildOf, &mut Transform, Option<&mut Puppet>, Option<&mut MeshTag>)>,
    figures: Query<&Figure>,
    stage: Res<Stage>,
    palette: Res<Palette>,
    time: Res<Time>,
) {
    for (piece, parent, mut transform, puppet, tag) in &mut pieces {
        let Ok(figure) = figures.get(parent.parent()) else { continue };
        let (part, actor) = (&figure.part, &figure.part.actor);
        let wave = (time.elapsed_secs_wrapped() * 2.3 + actor.position.x * 1.3 + actor.position.y).sin();
        match (piece, puppet, tag) {
            (Piece::Knight, Some(mut puppet), _) => {
                (puppet.clip, puppet.tint) = (Some(clip(actor.pose)), part.colour);
                let depth = terrain::wading_depth(stage.room.tiles.under(actor.position));
                transform.translation.y.smooth_nudge(&-depth, 14.0, time.delta_secs());
                (transform.rotation, transform.scale) =
                    (figure.turn, Vec3::splat(KNIGHT_SCALE * (1.0 + figure.flash * 0.08)));
            }
            (Piece::Marker, _, Some(mut tag)) => {
                transform.rotation = figure.turn;
                *tag = if actor.shielded { paint::tag(palette.frost, 1.0) } else { paint::tag(part.colour, 0.75) };
            }
            (Piece::Revival, ..) => {
                *transform =
                    on_floor(if actor.pose == Pose::Fallen { f32::from(actor.variant) / 100.0 } else { 0.0 } + 0.001)
            }
            (Piece::Chest, Some(mut puppet), _) => {
                puppet.clip = part.opened.then_some("open");
                transform.translation.y = if part.opened { 0.0 } else { 0.06 + wave * 0.04 };
                transform.rotation =
                    Quat::from_rotation_y((actor.position.x * 2.1 + actor.position.y * 3.7).sin() * 0.4);
            }
            (Piece::Glint, _, Some(mut tag)) => {
                *tag = paint::tag(palette.gold, if part.opened { 0.0 } else { 0.5 + wave * 0.06 })
            }
            (Piece::Fill, ..) => *transform = on_floor(actor.radius * stage.progress(actor).max(0.01)),
            _ => {}
        }
    }
}

fn clip(pose: Pose) -> &'static str {
    match pose {
        Pose::Run => "run",
        Pose::Right => "right",
        Pose::Left => "left",
        Pose::Kick => "kick",
        Pose::Dash => "dash",
        Pose::Hurt => "hurt",
        Pose::Fallen => "death",
        _ => "idle",
    }
}

fn flash(
    figures: Query<(Entity, &Figure)>,
    family: Query<&Children>,
    mut meshes: Query<(&Tint, &mut MeshTag)>,
    (settings, stage): (Res<Settings>, Res<Stage>),
) {
    for (entity, figure) in &figures {
        // A whole party strikes a boss so often that a full flash would hide his colours for good.
        let mobbed =
            stage.storey.is_some() && matches!(figure.part.actor.kind, ActorKind::Enemy(kind) if kind.is_boss());
        let amount = figure.flash.max(figure.pulse * 0.6) * if settings.calm || mobbed { 0.25 } else { 0.85 };
        let mut parts = meshes.iter_many_mut(family.iter_descendants(entity));
        while let Some((tint, mut tag)) = parts.fetch_next() {
            tag.set_if_neq(paint::tag(tint.0, amount));
        }
    }
}
