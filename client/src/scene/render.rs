//! What the scene is drawn with: the material, meshes, models, lights and the camera.

pub mod camera;
pub mod danger;
pub mod figure;
pub mod floor_mask;
mod gltf_figures;
pub mod light;
pub mod material;
pub mod models;
pub mod procedural;
pub mod shape_builder;
pub mod shared_meshes;
mod standard_material;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, shared_meshes::plugin, danger::plugin, models::plugin));
    app.add_plugins((camera::plugin, light::plugin, standard_material::plugin));
}
