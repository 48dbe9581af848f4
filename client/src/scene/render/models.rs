//! Loads the glTF models, falls back to the built-in one if a pack's is broken, and plays their clips.

use std::{collections::HashMap, path::Path, time::Duration};

use bevy::{
    animation::RepeatAnimation,
    asset::{RecursiveDependencyLoadState, RenderAssetUsages, io::embedded::EmbeddedAssetRegistry},
    gltf::GltfLoaderSettings,
    prelude::*,
    world_serialization::WorldInstanceReady,
};

use super::{figure::figure, gltf_figures::GltfAssets};
use crate::{
    assets::{Pack, pack},
    state::Step,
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
    Loading {
        file: Handle<Gltf>,
        from_pack: bool,
    },
    Ready {
        scene: Handle<WorldAsset>,
        still: Handle<Mesh>,
        graph: Handle<AnimationGraph>,
        clips: HashMap<&'static str, AnimationNodeIndex>,
    },
    Missing,
}

#[derive(Resource)]
pub struct Models([Slot; 2]);

impl Models {
    pub fn are_loaded(&self) -> bool {
        !self.0.iter().any(|slot| matches!(slot, Slot::Loading { .. }))
    }

    /// The model at rest, as one mesh. It costs far less than a [`ModelInstance`].
    pub fn still(&self, model: Model) -> Option<&Handle<Mesh>> {
        if let Slot::Ready { still, .. } = &self.0[model as usize] { Some(still) } else { None }
    }
}

/// Draws a model here, and plays one of its clips.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct ModelInstance {
    model: Model,
    pub clip: Option<&'static str>,
    playing: Option<&'static str>,
    is_drawn: bool,
}

impl ModelInstance {
    pub fn new(model: Model, clip: Option<&'static str>) -> ModelInstance {
        ModelInstance { model, clip, playing: None, is_drawn: false }
    }

    /// False for its first frames, until its meshes have been spawned.
    pub fn is_drawn(&self) -> bool {
        self.is_drawn
    }
}

/// A [`ModelInstance`] whose scene has been spawned under it.
#[derive(Component)]
struct ModelSpawned;

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let slots = MODELS.map(|(name, _)| match world.resource_mut::<Pack>().take(name) {
        Some(bytes) => load(world.resource(), world.resource(), name, Some(bytes)),
        None => load(world.resource(), world.resource(), name, None),
    });
    app.insert_resource(Models(slots));
    let finish_loading = finish_loading.run_if(|models: Res<Models>| !models.are_loaded());
    app.add_systems(Update, (finish_loading, attach, apply_materials, play_clips).chain().in_set(Step::AfterAnimate));
    app.add_observer(|ready: On<WorldInstanceReady>, mut commands: Commands| {
        commands.entity(ready.entity).try_insert(ModelSpawned);
    });
}

fn load(registry: &EmbeddedAssetRegistry, server: &AssetServer, name: &str, replacement: Option<Vec<u8>>) -> Slot {
    let from_pack = replacement.is_some();
    let Some(bytes) = replacement.or(pack::built_in(name).map(Vec::from)) else { return Slot::Missing };
    let path = format!("{}/{name}", if from_pack { "pack" } else { "built-in" });
    registry.insert_asset(default(), Path::new(&path), bytes);
    let loader = server.load_builder().with_settings(|settings: &mut GltfLoaderSettings| {
        // A second camera or sun would stop every system that expects only one.
        settings.load_cameras = false;
        settings.load_lights = false;
        // They are only read to build the figures, so the GPU never needs them.
        settings.load_meshes = RenderAssetUsages::MAIN_WORLD;
        settings.load_materials = RenderAssetUsages::MAIN_WORLD;
    });
    Slot::Loading { file: loader.load(format!("embedded://{path}")), from_pack }
}

fn finish_loading(
    mut models: ResMut<Models>,
    server: Res<AssetServer>,
    registry: Res<EmbeddedAssetRegistry>,
    files: Res<Assets<Gltf>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut assets: GltfAssets,
    mut pack: ResMut<Pack>,
) {
    for (slot, (name, clips)) in models.0.iter_mut().zip(MODELS) {
        let Slot::Loading { file, from_pack } = &*slot else { continue };
        let prepared = match (files.get(file), server.recursive_dependency_load_state(file)) {
            (Some(gltf), _) => prepare(gltf, clips, &mut graphs, &mut assets),
            (None, RecursiveDependencyLoadState::Failed(error)) => {
                Err(error.to_string().lines().next().unwrap_or_default().into())
            }
            (None, _) => continue,
        };
        let from_pack = *from_pack;
        *slot = prepared.unwrap_or_else(|cause| {
            pack.reject(name, &cause);
            if from_pack { load(&registry, &server, name, None) } else { Slot::Missing }
        });
    }
}

fn prepare(
    gltf: &Gltf,
    names: &[&'static str],
    graphs: &mut Assets<AnimationGraph>,
    assets: &mut GltfAssets,
) -> Result<Slot, String> {
    let scene = gltf.default_scene.as_ref().or(gltf.scenes.first()).ok_or("it has no scene")?.clone();
    if !gltf.skins.is_empty() {
        return Err("it is skinned; the game draws rigid parts under animated nodes".into());
    }
    let mut graph = AnimationGraph::new();
    let mut clips = HashMap::new();
    for &name in names {
        let clip = gltf.named_animations.get(name).ok_or(format!("it has no clip called {name}"))?;
        clips.insert(name, graph.add_clip(clip.clone(), 1.0, graph.root));
    }
    let still = assets.convert_to_figures(gltf, &scene)?;
    Ok(Slot::Ready { scene, still, graph: graphs.add(graph), clips })
}

fn attach(
    instances: Query<(Entity, &ModelInstance), Without<WorldAssetRoot>>,
    models: Res<Models>,
    mut commands: Commands,
) {
    for (entity, instance) in &instances {
        if let Slot::Ready { scene, .. } = &models.0[instance.model as usize] {
            commands.entity(entity).insert(WorldAssetRoot(scene.clone()));
        }
    }
}

fn apply_materials(
    mut instances: Query<(Entity, &mut ModelInstance), With<ModelSpawned>>,
    hierarchy: Query<&Children>,
    meshes: Query<&Mesh3d>,
    players: Query<(), (With<AnimationPlayer>, Without<AnimationTransitions>)>,
    models: Res<Models>,
    mut commands: Commands,
) {
    for (entity, mut instance) in instances.iter_mut().filter(|(_, instance)| !instance.is_drawn) {
        instance.is_drawn = true;
        for part in hierarchy.iter_descendants(entity) {
            if let Ok(mesh) = meshes.get(part) {
                commands.entity(part).insert(figure(mesh));
            }
            if players.contains(part)
                && let Slot::Ready { graph, .. } = &models.0[instance.model as usize]
            {
                commands.entity(part).insert((AnimationGraphHandle(graph.clone()), AnimationTransitions::new()));
            }
        }
    }
}

fn play_clips(
    mut instances: Query<(Entity, &mut ModelInstance), With<ModelSpawned>>,
    hierarchy: Query<&Children>,
    mut players: Query<(&mut AnimationPlayer, &mut AnimationTransitions)>,
    models: Res<Models>,
) {
    for (entity, mut instance) in instances.iter_mut().filter(|(_, instance)| instance.clip != instance.playing) {
        instance.playing = instance.clip;
        let Slot::Ready { clips, .. } = &models.0[instance.model as usize] else { continue };
        let mut parts = players.iter_many_mut(hierarchy.iter_descendants(entity));
        while let Some((mut player, mut transitions)) = parts.fetch_next() {
            match instance.clip.and_then(|name| clips.get_key_value(name)) {
                Some((name, clip)) => {
                    let repeat = if LOOPING.contains(name) { RepeatAnimation::Forever } else { RepeatAnimation::Never };
                    transitions.play(&mut player, *clip, CROSSFADE).set_repeat(repeat).resume();
                }
                None => _ = player.stop_all(),
            }
        }
    }
}
