//! Keeps one entity for each actor in the scene's state, moves it, and gives its figures their style.

mod beacons;
mod boss_animations;
pub mod boss_moves;
pub mod chests;
pub mod circles;
pub mod crests;
pub mod enemies;
pub mod gear;
mod heroes;
pub mod looks;
pub mod merchant;
pub mod missiles;
pub mod models;
pub mod rest_room;
mod sentries;
pub mod shield;
pub mod sites;
pub mod status_marks;
pub mod telegraphs;
pub mod traps;
pub mod weapons;
mod zones;

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, mesh::MeshTag, prelude::*};
use hollow_shared::{
    combat::{ActorId, ActorKind},
    saga,
};

use self::{
    enemies::EnemyModels, missiles::MissileModels, rest_room::RestRoomModels, sentries::SentryModels,
    shield::ShieldMeshes, traps::TrapModels,
};
use super::{
    above,
    effects::HitStop,
    heading,
    render::{
        danger::DangerMeshes,
        figure::{FigurePart, FigureStyle},
        material::{self, MaterialKind},
        shared_meshes::SharedMeshes,
    },
    room::masonry::floor_height,
    state::{SceneActor, SceneState},
};
use crate::{
    assets::Palette,
    config::Settings,
    state::{Screen, Step},
};

/// How long a slain enemy spins before it is gone.
const DEATH_SECONDS: f32 = 0.45;
const FLASH_SECONDS: f32 = 0.16;

/// The root entity of an actor. It stays on the floor and never rotates; its children do.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct ActorView {
    pub shown: SceneActor,
    is_own_hero: bool,
    /// The displayed rotation, which eases towards the actor's facing.
    pub turn: Quat,
    /// The hit flash, which starts at 1 and fades to 0.
    pub flash: f32,
    /// The jolt of a hit that its shield stopped, which starts at 1 and fades to 0.
    pub blocked: f32,
    /// The pulse of a boss's new phase, which starts at 1 and fades to 0.
    pub pulse: f32,
    /// The way that the last hit pushed it.
    pub push: Vec2,
    /// Seconds since it was slain.
    pub slain: Option<f32>,
    /// An enemy's aura.
    pub aura: Color,
    /// How long it stays after it was slain.
    death_seconds: f32,
    /// The tag that its figures have now.
    tag: MeshTag,
}

/// The entity of each actor in this visit.
#[derive(Resource, Default)]
struct ActorViews {
    visit: u32,
    /// The player's own hero has the key `None`, so that its entity is kept from room to room.
    entities: HashMap<Option<(ActorId, ActorKind)>, Entity>,
}

/// The meshes and colours that actors are made of.
#[derive(SystemParam)]
pub struct ActorAssets<'w> {
    shared: Res<'w, SharedMeshes>,
    danger: Res<'w, DangerMeshes>,
    enemies: Res<'w, EnemyModels>,
    missiles: Res<'w, MissileModels>,
    shield: Res<'w, ShieldMeshes>,
    traps: Res<'w, TrapModels>,
    sentries: Res<'w, SentryModels>,
    rest_room: Res<'w, RestRoomModels>,
    palette: Res<'w, Palette>,
}

impl ActorAssets<'_> {
    /// The soft shadow under an actor.
    fn shadow(&self, radius: f32) -> impl Bundle + use<> {
        (material::unlit(MaterialKind::Shade, &self.shared.blob, Color::BLACK, 0.7), on_floor(radius))
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((heroes::plugin, weapons::plugin, gear::plugin, merchant::plugin));
    app.add_plugins((enemies::plugin, telegraphs::plugin, shield::plugin));
    app.add_plugins((chests::plugin, circles::plugin, missiles::plugin, beacons::plugin));
    app.add_plugins((boss_animations::plugin, boss_moves::plugin, status_marks::plugin, zones::plugin));
    app.add_plugins((traps::plugin, sentries::plugin, rest_room::plugin, sites::plugin, crests::plugin));
    app.init_resource::<ActorViews>();
    app.add_systems(Update, (enemies::follow_content, sync_views).chain().in_set(Step::Spawn));
    app.add_systems(Update, follow.after(Step::React).before(Step::Animate));
    app.add_systems(PostUpdate, style_figures);
}

/// The transform of a flat mesh of that radius, just above the floor.
pub fn on_floor(radius: f32) -> Transform {
    Transform::from_xyz(0.0, 0.02, 0.0).with_scale(Vec3::splat(radius))
}

fn sync_views(
    mut known: ResMut<ActorViews>,
    mut views: Query<&mut ActorView>,
    scene: Res<SceneState>,
    assets: ActorAssets,
    mut commands: Commands,
) {
    let same_visit = std::mem::replace(&mut known.visit, scene.visit) == scene.visit;
    let keyed = || {
        scene
            .actors
            .iter()
            .enumerate()
            .map(|(index, shown)| ((index > 0).then_some((shown.actor.id, shown.actor.kind)), shown))
    };
    known.entities.retain(|key, &mut entity| {
        let Ok(mut view) = views.get_mut(entity) else { return false };
        let shown = keyed().find(|keyed| keyed.0 == *key).map(|keyed| keyed.1);
        if let Some(shown) = shown {
            view.shown.clone_from(shown);
        }
        let stays = key.is_none()
            || same_visit && (shown.is_some() || view.slain.is_some_and(|seconds| seconds < view.death_seconds));
        if !stays {
            commands.entity(entity).despawn();
        }
        stays
    });
    for (key, shown) in keyed() {
        known.entities.entry(key).or_insert_with(|| {
            let is_own_hero = key.is_none();
            let model =
                if let ActorKind::Enemy(kind) = shown.actor.kind { Some(assets.enemies.of(kind)) } else { None };
            let has_boss_death = model.is_some_and(|model| model.look.boss_style.is_some());
            let view = ActorView {
                shown: shown.clone(),
                is_own_hero,
                turn: heading(shown.actor.facing),
                aura: model.map_or(assets.palette.ember, |model| model.aura),
                death_seconds: if has_boss_death { boss_animations::DEATH_SECONDS } else { DEATH_SECONDS },
                ..default()
            };
            let mut view = commands.spawn((view, Transform::from_translation(above(shown.actor.position, 0.0))));
            view.with_children(|view| spawn_parts(view, shown, is_own_hero, &scene, &assets)).id()
        });
    }
}

fn spawn_parts(
    view: &mut ChildSpawnerCommands,
    shown: &SceneActor,
    is_own_hero: bool,
    scene: &SceneState,
    assets: &ActorAssets,
) {
    let actor = &shown.actor;
    match actor.kind {
        ActorKind::Hero => heroes::spawn(view, shown, is_own_hero, assets),
        ActorKind::Chest => chests::spawn(view, shown, assets),
        ActorKind::Missile => missiles::spawn(view, actor, scene, assets),
        ActorKind::Beacon => beacons::spawn(view, actor, assets),
        ActorKind::Circle => circles::spawn(view, actor, scene, assets),
        ActorKind::Zone => zones::spawn(view, actor, assets),
        ActorKind::Sentry => sentries::spawn(view, actor, assets),
        ActorKind::Trap => traps::spawn(view, actor, scene, assets),
        ActorKind::Shrine | ActorKind::Plate | ActorKind::CrackedWall => rest_room::spawn(view, actor, scene, assets),
        ActorKind::Enemy(kind) => enemies::spawn(view, kind, actor.radius, assets),
        kind if is_party_member(kind) => match saga::Figure::former_kind(actor) {
            Some(kind) => enemies::spawn(view, kind, actor.radius, assets),
            None => heroes::spawn(view, shown, false, assets),
        },
        // The Citadel's plugin draws its own marks.
        kind if saga::Figure::of(kind).is_some() => {}
        // A kind that only a later version knows is drawn as a point of light over a ring of its size.
        _ => {
            let mote = Transform::from_xyz(0.0, 0.5, 0.0).with_scale(Vec3::splat(0.16));
            view.spawn((material::glow(&assets.shared.spark, assets.palette.cream), mote));
            view.spawn((
                material::effect(&assets.shared.ring, assets.palette.gold, 0.8),
                on_floor(actor.radius.max(0.1)),
            ));
        }
    }
}

fn is_party_member(kind: ActorKind) -> bool {
    matches!(saga::Figure::of(kind), Some(saga::Figure::Member(_)))
}

fn follow(
    mut views: Query<(&mut ActorView, &mut Transform)>,
    scene: Res<SceneState>,
    stop: Res<HitStop>,
    time: Res<Time>,
) {
    let delta = time.delta_secs();
    for (mut view, mut transform) in &mut views {
        let actor = view.shown.actor;
        // The player's own hero is never frozen, so that a hit-stop does not delay the controls.
        if !stop.is_on() || view.is_own_hero {
            let height = if matches!(actor.kind, ActorKind::Circle | ActorKind::Zone | ActorKind::Missile) {
                0.0
            } else {
                floor_height(&scene.room, actor.position)
            };
            transform.set_if_neq(Transform::from_translation(above(actor.position, height)));
        }
        let facing = heading(actor.facing);
        view.turn.smooth_nudge(&facing, 26.0, delta);
        if view.turn.dot(facing).abs() > 0.99999 {
            view.turn = facing;
        }
        view.flash = (view.flash - delta / FLASH_SECONDS).max(0.0);
        view.blocked = (view.blocked - delta / FLASH_SECONDS).max(0.0);
        view.pulse = (view.pulse - delta / 0.7).max(0.0);
        view.slain = view.slain.map(|seconds| seconds + delta);
    }
}

/// An actor's style and tint.
fn style(view: &ActorView, scene: &SceneState, palette: &Palette) -> (FigureStyle, Color) {
    let SceneActor { actor, colour, .. } = &view.shown;
    match actor.kind {
        ActorKind::Hero if view.is_own_hero => (FigureStyle::OwnHero, *colour),
        ActorKind::Hero => (FigureStyle::Friend, *colour),
        ActorKind::Enemy(kind) if scene.content.enemy(kind).is_boss() => (FigureStyle::Boss, view.aura),
        ActorKind::Enemy(_) if scene.trait_of(actor).is_some() => (FigureStyle::Boss, palette.gold),
        ActorKind::Enemy(_) => (FigureStyle::Enemy, view.aura),
        ActorKind::Sentry => (FigureStyle::Friend, palette.frost),
        ActorKind::Trap | ActorKind::Shrine => (FigureStyle::Enemy, palette.gold),
        ActorKind::Missile if missiles::is_hostile(actor, scene) => (FigureStyle::Missile, palette.danger),
        ActorKind::Missile => (FigureStyle::Enemy, palette.frost),
        kind if is_party_member(kind) => (FigureStyle::Friend, *colour),
        _ => (FigureStyle::Prop, palette.gold),
    }
}

/// Tags the figures of each actor whose style has changed, and every new figure.
fn style_figures(
    mut views: Query<(Entity, &mut ActorView)>,
    mut figures: Query<(Entity, Ref<FigurePart>, &mut MeshTag)>,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    (settings, scene, palette, screen): (Res<Settings>, Res<SceneState>, Res<Palette>, Res<State<Screen>>),
) {
    for (entity, mut view) in &mut views {
        let (mut style, tint) = style(&view, &scene, &palette);
        if style == FigureStyle::OwnHero && *screen != Screen::Playing {
            style = FigureStyle::Enemy;
        }
        // A boss is hit so often that a full flash would keep it white.
        let strength = if settings.calm || style == FigureStyle::Boss { 0.3 } else { 0.7 };
        let wanted = style.tag(tint, view.flash.max(view.pulse * 0.6) * strength);
        if view.tag != wanted {
            let mut parts = figures.iter_many_mut(children.iter_descendants(entity));
            while let Some((.., mut tag)) = parts.fetch_next() {
                *tag = wanted.clone();
            }
            view.tag = wanted;
        }
    }
    for (entity, _, mut tag) in figures.iter_mut().filter(|figure| figure.1.is_added()) {
        if let Some((_, view)) = parents.iter_ancestors(entity).find_map(|ancestor| views.get(ancestor).ok()) {
            *tag = view.tag.clone();
        }
    }
}
