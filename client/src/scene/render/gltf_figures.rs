//! Turns the meshes of a loaded glTF scene into figures: one mesh a node, with its materials baked into its vertices.

use std::collections::{BTreeMap, HashMap};

use bevy::{
    ecs::system::SystemParam,
    gltf::{GltfMaterial, GltfMaterialName, GltfMesh},
    mesh::{PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};

use super::{figure::Surface, shape_builder::ShapeBuilder};

/// The assets that a glTF file was loaded into.
#[derive(SystemParam)]
pub struct GltfAssets<'w> {
    scenes: ResMut<'w, Assets<WorldAsset>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    gltf_meshes: Res<'w, Assets<GltfMesh>>,
    materials: Res<'w, Assets<GltfMaterial>>,
    images: Res<'w, Assets<Image>>,
}

impl GltfAssets<'_> {
    /// Replaces each node's meshes in `scene` with one figure. Returns the whole model at rest as one more figure.
    pub fn convert_to_figures(&mut self, gltf: &Gltf, scene: &Handle<WorldAsset>) -> Result<Handle<Mesh>, String> {
        let primitives = gltf.meshes.iter().filter_map(|mesh| self.gltf_meshes.get(mesh)).flat_map(|it| &it.primitives);
        let materials: HashMap<AssetId<Mesh>, &GltfMaterial> =
            primitives.filter_map(|it| Some((it.mesh.id(), self.materials.get(it.material.as_ref()?)?))).collect();
        let mut scene = self.scenes.get_mut(scene).ok_or("its scene did not load")?;
        let world = &mut scene.world;

        let mut nodes = BTreeMap::<Entity, ShapeBuilder>::new();
        let mut whole = ShapeBuilder::default();
        let mut replaced = Vec::new();
        let mut query = world.query::<(Entity, &Mesh3d, &ChildOf, Option<&GltfMaterialName>)>();
        for (entity, mesh, node, name) in query.iter(world) {
            let material = materials.get(&mesh.id());
            let base = material.map_or(Color::WHITE, |material| material.base_color);
            let texture = material.and_then(|material| self.images.get(material.base_color_texture.as_ref()?));
            let surface = match name.map(|name| name.0.as_str()) {
                Some("glow") => Surface::Glowing,
                Some("tint") => Surface::Tinted,
                _ => Surface::Solid,
            };
            if let Some(shape) = self.meshes.get(mesh).and_then(|mesh| bake(mesh, base, texture)) {
                nodes.entry(node.parent()).or_default().append(&shape, surface);
                whole.at(rest_transform(world, node.parent()), |whole| whole.append(&shape, surface));
            }
            replaced.push(entity);
        }
        if nodes.is_empty() {
            return Err("it has no triangles".into());
        }
        for entity in replaced {
            world.despawn(entity);
        }
        for (node, shape) in nodes {
            let name = Name::new(format!("{}.mesh", world.get::<Name>(node).map_or("node", Name::as_str)));
            world.spawn((Mesh3d(self.meshes.add(shape.into_figure())), name, Visibility::default(), ChildOf(node)));
        }
        Ok(self.meshes.add(whole.into_figure()))
    }
}

/// Where a node is within its model, before any clip moves it.
fn rest_transform(world: &World, node: Entity) -> Transform {
    let nodes = std::iter::successors(Some(node), |&node| world.get(node).map(ChildOf::parent));
    nodes.filter_map(|node| world.get::<Transform>(node)).fold(Transform::IDENTITY, |inner, outer| *outer * inner)
}

/// A mesh's triangles, coloured by its vertex colours, its material's base colour and that material's texture.
fn bake(mesh: &Mesh, base: Color, texture: Option<&Image>) -> Option<ShapeBuilder> {
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return None;
    }
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
    let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).and_then(VertexAttributeValues::as_float3).unwrap_or(&[]);
    let colours = match mesh.attribute(Mesh::ATTRIBUTE_COLOR) {
        Some(VertexAttributeValues::Float32x4(colours)) => colours.as_slice(),
        _ => &[],
    };
    let uvs = match mesh.attribute(Mesh::ATTRIBUTE_UV_0) {
        Some(VertexAttributeValues::Float32x2(uvs)) => uvs.as_slice(),
        _ => &[],
    };
    let mut shape = ShapeBuilder::default();
    for (index, &position) in positions.iter().enumerate() {
        let painted = colours.get(index).map_or(Vec4::ONE, |&colour| colour.into());
        let texel = texture.zip(uvs.get(index)).and_then(|(texture, &uv)| sample(texture, uv.into()));
        shape.positions.push(position.into());
        shape.normals.push(normals.get(index).map_or(Vec3::Y, |&normal| normal.into()));
        shape.colours.push(painted * base.to_linear().to_vec4() * texel.unwrap_or(Vec4::ONE));
    }
    let indices: Vec<usize> = mesh.indices().map_or_else(|| (0..positions.len()).collect(), |it| it.iter().collect());
    let triangles = indices.chunks_exact(3).filter(|corners| corners.iter().all(|&index| index < positions.len()));
    shape.indices.extend(triangles.flatten().map(|&index| index as u32));
    (!shape.indices.is_empty()).then_some(shape)
}

/// The linear colour of the nearest pixel of a texture that repeats.
fn sample(texture: &Image, uv: Vec2) -> Option<Vec4> {
    let pixel = (uv.fract_gl() * texture.size_f32()).as_uvec2().min(texture.size().saturating_sub(UVec2::ONE));
    Some(texture.get_color_at(pixel.x, pixel.y).ok()?.to_linear().to_vec4())
}
