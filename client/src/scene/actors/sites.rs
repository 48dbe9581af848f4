//! Draws the sites of the shared game: the Hearth's keeper and stone, and a road's seal, waygate and grave.

use bevy::prelude::*;

use super::models::roads;
use crate::{
    assets::Palette,
    scene::{
        above,
        effects::Effects,
        heading,
        render::{
            figure::{FigureStyle, figure},
            light::Lamp,
            material::{self, MaterialKind},
            procedural::{DrawModel, ModelColours, figure_mesh},
            shared_meshes::SharedMeshes,
        },
        set_visible,
        state::{SceneState, Site},
    },
    session::WorldMap,
    state::Step,
};

const ARRIVAL_SECONDS: f32 = 0.45;
/// The stone has a light for each road, and a gate has as many.
const LIGHTS: usize = 6;

/// The root of a site. Each is spawned once, and is hidden in the rooms that lack it.
#[derive(Component)]
pub struct SiteView {
    pub site: Site,
    /// How far it has risen out of the floor, from 0 to 1.
    risen: f32,
}

/// A part of a site that changes.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum SitePart {
    Keeper,
    WholeSeal,
    BrokenSeal,
    /// The whirl in a built gate.
    Whirl,
    GateLight(usize),
    RoadLight(usize),
}

/// The lights of the stone and of a gate, in each of their states.
#[derive(Resource)]
struct LightMeshes {
    whole: Handle<Mesh>,
    broken: Handle<Mesh>,
    paid: Handle<Mesh>,
    unpaid: Handle<Mesh>,
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let palette = world.resource::<Palette>().clone();
    let shared = world.resource::<SharedMeshes>();
    let [blob, swirl, fill] = [&shared.blob, &shared.swirl, &shared.fill].map(Handle::clone);
    let [whole, broken, paid, unpaid] = [palette.arcane, palette.gold, palette.teal, palette.night].map(|colour| {
        let colours = ModelColours::new(colour, colour, &palette);
        world.add_asset(figure_mesh(&colours, |_, glowing, _| glowing.ball([0.0; 3], [1.0; 3], colour)))
    });
    let bright = FigureStyle::Enemy.tag(Color::BLACK, 0.0);
    for site in Site::ALL {
        let (skin, aura) = match site {
            Site::Keeper => (palette.blood.mix(&palette.ember, 0.3), palette.ember),
            Site::Stone => (palette.muted, palette.gold),
            Site::Seal => (palette.muted, palette.arcane),
            Site::Gate => (palette.muted, palette.teal),
            Site::Grave => (palette.muted, palette.frost),
        };
        let colours = ModelColours::new(skin, aura, &palette);
        let lamp = Lamp::new(aura, 2.2, 3.0).lifted(1.3);
        let root = world.spawn((SiteView { site, risen: 0.0 }, lamp, Visibility::Hidden)).id();
        let models: &[(DrawModel, Option<SitePart>)] = match site {
            Site::Keeper => &[(roads::keeper, Some(SitePart::Keeper))],
            Site::Stone => &[(roads::stone, None)],
            Site::Seal => &[
                (roads::seal_posts, None),
                (roads::whole_seal, Some(SitePart::WholeSeal)),
                (roads::broken_seal, Some(SitePart::BrokenSeal)),
            ],
            Site::Gate => &[(roads::gate, None)],
            Site::Grave => &[(roads::grave, None)],
        };
        for &(draw, part) in models {
            let mesh = world.add_asset(figure_mesh(&colours, draw));
            let mut model = world.spawn((figure(&mesh), ChildOf(root)));
            model.insert(bright.clone());
            if let Some(part) = part {
                model.insert(part);
            }
        }
        for index in 0..LIGHTS {
            let light = match site {
                Site::Stone => (SitePart::RoadLight(index), roads::road_light(index)),
                Site::Gate => (SitePart::GateLight(index), roads::gate_light(index).with_scale(Vec3::splat(0.1))),
                _ => break,
            };
            world.spawn((light, figure(&unpaid), ChildOf(root))).insert(bright.clone());
        }
        if site == Site::Gate {
            let place = roads::leaning(0.85).with_scale(Vec3::splat(0.6));
            let mut whirl = world.spawn((SitePart::Whirl, material::light(&fill, aura, 0.8), place, ChildOf(root)));
            whirl.with_child(material::unlit(MaterialKind::Shade, &blob, palette.night, 0.95));
            whirl.with_child((material::light(&swirl, palette.cream, 0.9), Transform::from_xyz(0.0, 0.03, 0.0)));
        }
    }
    app.insert_resource(LightMeshes { whole, broken, paid, unpaid });
    app.add_systems(Update, (place_sites, animate_parts).in_set(Step::Animate));
}

fn place_sites(
    mut sites: Query<(&mut SiteView, &mut Transform, &mut Visibility)>,
    (scene, time): (Res<SceneState>, Res<Time>),
    mut effects: Effects,
) {
    for (mut view, mut transform, mut visibility) in &mut sites {
        let place = scene.site(view.site);
        set_visible(&mut visibility, place.is_some());
        let Some(at) = place else {
            view.risen = 0.0;
            continue;
        };
        if view.risen == 0.0 && scene.age > ARRIVAL_SECONDS && time.delta_secs() > 0.0 {
            effects.burst(above(at, 0.5), effects.palette.gold, 14, 2.5);
        }
        view.risen = (view.risen + time.delta_secs() / ARRIVAL_SECONDS).min(1.0);
        let size = EaseFunction::BackOut.sample_clamped(view.risen).max(0.001);
        transform.set_if_neq(Transform::from_translation(above(at, 0.0)).with_scale(Vec3::splat(size)));
    }
}

fn animate_parts(
    mut parts: Query<(&SitePart, &mut Transform, &mut Visibility, &mut Mesh3d)>,
    (scene, world_map, lights, time): (Res<SceneState>, Res<WorldMap>, Res<LightMeshes>, Res<Time>),
) {
    let Some(sites) = &scene.sites else { return };
    let seconds = time.elapsed_secs_wrapped();
    let seal_health = sites.seal.as_ref().map(|seal| seal.health);
    let paid =
        sites.gate.as_ref().map(|gate| gate.paid.0 as f64 / gate.paid.0.saturating_add(gate.left.0).max(1) as f64);
    let roads = world_map.roads().overview.as_ref().map(|overview| overview.roads).unwrap_or_default();
    let ring = world_map.roads().career.last_fight.or(roads.iter().map(|road| road.next).min()).unwrap_or_default();
    for (part, mut transform, mut visibility, mut mesh) in &mut parts {
        match *part {
            SitePart::Keeper => {
                let Some(at) = scene.site(Site::Keeper) else { continue };
                // She turns towards the hero, but never so far that her face is hidden.
                let facing = heading((scene.hero().position - at).normalize_or_zero() + Vec2::Y * 1.7);
                transform.rotation = facing * Quat::from_rotation_z((seconds * 1.4).sin() * 0.04);
            }
            SitePart::WholeSeal => set_visible(&mut visibility, seal_health != Some(0)),
            SitePart::BrokenSeal => set_visible(&mut visibility, seal_health == Some(0)),
            SitePart::Whirl => {
                set_visible(&mut visibility, paid == Some(1.0));
                if paid == Some(1.0) {
                    transform.rotate_local_y(time.delta_secs() * 1.6);
                }
            }
            SitePart::GateLight(index) => {
                let is_lit = paid.is_some_and(|paid| paid * LIGHTS as f64 > index as f64);
                mesh.set_if_neq(Mesh3d(if is_lit { &lights.paid } else { &lights.unpaid }.clone()));
            }
            // A seal's light shrinks with its health, and turns gold once it is broken.
            SitePart::RoadLight(index) => {
                let is_broken = roads[index].next > ring;
                let size = if is_broken { 0.13 } else { 0.05 + f32::from(roads[index].health.min(100)) * 0.0008 };
                transform.set_if_neq(transform.with_scale(Vec3::splat(size)));
                mesh.set_if_neq(Mesh3d(if is_broken { &lights.broken } else { &lights.whole }.clone()));
            }
        }
    }
}
