//! The glTF models: loading them, falling back from a pack's broken one, painting them and playing their clips.

use std::{collections::HashMap, path::Path, time::Duration};

use bevy::{
    animation::RepeatAnimation,
    asset::{RecursiveDependencyLoadState, io::embedded::EmbeddedAssetRegistry},
    gltf::GltfMaterialName,
    prelude::*,
    world_serialization::WorldInstanceReady,
};

use super::paint;
use crate::{
    app::Step,
    pack::{self, Pack},
};

/// Each model's file, and the clips that it must have.
const MODELS: [(&str, &[&str]); 2] = [
    ("models/knight.glb", &["idle", "run", "right", "left", "kick", "dash", "hurt", "death"]),
    ("models/chest.glb", &["open"]),
];
const LOOPING: [&str; 2] = ["idle", "run"];
const CROSSFADE: Duration = Duration::from_millis(70);

/// An index into [`MODELS`].
#[derive(Clone, Copy)]
pub enum Model {
    Knight,
    Chest,
}

enum Slot {
    Loading { file: Handle<Gltf>, from_pack: bool },
    Ready { scene: Handle<WorldAsset>, graph: Handle<AnimationGraph>, clips: HashMap<&'static str, AnimationNodeIndex> },
    Missing,
}

#[derive(Resource)]
pub struct Models([Slot; 2]);

impl Models {
    pub fn are_loaded(&self) -> bool {
        !self.0.iter().any(|slot| matches!(slot, Slot::Loading { .. }))
    }
}

/// Draws a model here, and plays one of its clips.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Puppet {
    model: Model,
    /// The colour of its `tint` material.
    pub tint: Color,
    pub clip: Option<&'static str>,
    playing: Option<&'static str>,
    painted: Option<Color>,
}

impl Puppet {
    pub fn new(model: Model, tint: Color) -> Puppet {
        Puppet { model, tint, clip: None, playing: None, painted: None }
    }
}

/// A puppet whose model has been spawned under it.
#[derive(Component)]
struct Strung;

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let slots = MODELS.map(|(name, _)| match world.resource_mut::<Pack>().take(name) {
        Some(bytes) => load(world.resource(), world.resource(), name, Some(bytes)),
        None => load(world.resource(), world.resource(), name, None),
    });
    app.insert_resource(Models(slots));
    app.add_systems(Update, (finish_loading, attach, dress, perform).chain().after(Step::Animate).before(Step::Show));
    app.add_observer(|ready: On<WorldInstanceReady>, mut commands: Commands| {
        commands.entity(ready.entity).try_insert(Strung);
    });
}

fn load(registry: &EmbeddedAssetRegistry, server: &AssetServer, name: &str, replacement: Option<Vec<u8>>) -> Slot {
    let from_pack = replacement.is_some();
    let Some(bytes) = replacement.or(pack::built_in(name).map(Vec::from)) else { return Slot::Missing };
    let path = format!("{}/{name}", if from_pack { "pack" } else { "built-in" });
    registry.insert_asset(default(), Path::new(&path), bytes);
    Slot::Loading { file: server.load(format!("embedded://{path}")), from_pack }
}

fn finish_loading(
    mut models: ResMut<Models>,
    server: Res<AssetServer>,
    registry: Res<EmbeddedAssetRegistry>,
    files: Res<Assets<Gltf>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut pack: ResMut<Pack>,
) {
    for (slot, (name, clips)) in models.0.iter_mut().zip(MODELS) {
        let Slot::Loading { file, from_pack } = &*slot else { continue };
        let rigged = match (files.get(file), server.recursive_dependency_load_state(file)) {
            (Some(gltf), _) => rig(gltf, clips, &mut graphs),
            (None, RecursiveDependencyLoadState::Failed(error)) => {
                Err(error.to_string().lines().next().unwrap_or_default().into())
            }
            (None, _) => continue,
        };
        let from_pack = *from_pack;
        *slot = rigged.unwrap_or_else(|cause| {
            pack.reject(name, &cause);
            if from_pack { load(&registry, &server, name, None) } else { Slot::Missing }
        });
    }
}

fn rig(gltf: &Gltf, names: &[&'static str], graphs: &mut Assets<AnimationGraph>) -> Result<Slot, String> {
    let scene = gltf.default_scene.as_ref().or(gltf.scenes.first()).ok_or("it has no scene")?.clone();
    if !gltf.skins.is_empty() {
        return Err("it is skinned; the game draws rigid parts under animated nodes".into());
    }
    let (mut graph, mut clips) = (AnimationGraph::new(), HashMap::new());
    for &name in names {
        let clip = gltf.named_animations.get(name).ok_or(format!("it has no clip called {name}"))?;
        clips.insert(name, graph.add_clip(clip.clone(), 1.0, graph.root));
    }
    Ok(Slot::Ready { scene, graph: graphs.add(graph), clips })
}

fn attach(puppets: Query<(Entity, &Puppet), Without<WorldAssetRoot>>, models: Res<Models>, mut commands: Commands) {
    for (entity, puppet) in &puppets {
        if let Slot::Ready { scene, .. } = &models.0[puppet.model as usize] {
            commands.entity(entity).insert(WorldAssetRoot(scene.clone()));
        }
    }
}

fn dress(
    mut puppets: Query<(Entity, &mut Puppet), With<Strung>>,
    family: Query<&Children>,
    meshes: Query<(&Mesh3d, Option<&GltfMaterialName>)>,
    players: Query<(), (With<AnimationPlayer>, Without<AnimationTransitions>)>,
    models: Res<Models>,
    mut commands: Commands,
) {
    for (entity, mut puppet) in puppets.iter_mut().filter(|(_, puppet)| puppet.painted != Some(puppet.tint)) {
        puppet.painted = Some(puppet.tint);
        for part in family.iter_descendants(entity) {
            if let Ok((mesh, material)) = meshes.get(part) {
                match material.map(|name| name.0.as_str()) {
                    Some("glow") => commands.entity(part).insert(paint::glow(mesh, Color::WHITE)),
                    Some("tint") => commands.entity(part).insert(paint::lit(mesh, puppet.tint)),
                    _ => commands.entity(part).insert(paint::lit(mesh, Color::WHITE)),
                };
            }
            if let (true, Slot::Ready { graph, .. }) = (players.contains(part), &models.0[puppet.model as usize]) {
                commands.entity(part).insert((AnimationGraphHandle(graph.clone()), AnimationTransitions::new()));
            }
        }
    }
}

fn perform(
    mut puppets: Query<(Entity, &mut Puppet), With<Strung>>,
    family: Query<&Children>,
    mut players: Query<(&mut AnimationPlayer, &mut AnimationTransitions)>,
    models: Res<Models>,
) {
    for (entity, mut puppet) in puppets.iter_mut().filter(|(_, puppet)| puppet.clip != puppet.playing) {
        puppet.playing = puppet.clip;
        let Slot::Ready { clips, .. } = &models.0[puppet.model as usize] else { continue };
        let mut parts = players.iter_many_mut(family.iter_descendants(entity));
        while let Some((mut player, mut transitions)) = parts.fetch_next() {
            match puppet.clip.and_then(|name| clips.get_key_value(name)) {
                Some((name, clip)) => {
                    let repeat = if LOOPING.contains(name) { RepeatAnimation::Forever } else { RepeatAnimation::Never };
                    transitions.play(&mut player, *clip, CROSSFADE).set_repeat(repeat).resume();
                }
                // With no clip to play, a model is held at the start of its last: a chest shuts again.
                None => _ = player.rewind_all().pause_all(),
            }
        }
    }
}
