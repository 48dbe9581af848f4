//! The game's only material, in eight kinds. A mesh's colour is stored in its `MeshTag`, so no material is created
//! during play.

use bevy::{
    asset::uuid_handle,
    camera::visibility::NoFrustumCulling,
    light::NotShadowCaster,
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError},
    shader::ShaderRef,
};

use super::{floor_mask::FloorMask, shape_builder::ShapeBuilder};
use crate::assets::pack;

const SHADER: Handle<Shader> = uuid_handle!("6f1d3c0e-52b7-4c55-9a0b-7f3e8d41c2a9");
const FIGURE_SHADER: Handle<Shader> = uuid_handle!("6f1d3c0e-52b7-4c55-9a0b-7f3e8d41c2aa");
/// The length of the shader's arrays of lamps.
pub const MAX_LAMPS: usize = 16;

/// How a mesh is lit and blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaterialKind {
    /// Solid, and lit by the lamps.
    Lit,
    /// Solid, and glowing: it needs no lamp.
    Glow,
    /// Transparent, and added to what is behind it.
    Light,
    /// Transparent, and blended over what is behind it.
    Shade,
    /// Solid, and shaded only by its normals. Lamps and fog do not affect it.
    Matte,
    /// Solid and outlined, with a light of its own. See [`super::figure`].
    Figure,
    /// As `Light`, but only inside the room's walls.
    Effect,
    /// As `Shade`, but only inside the room's walls, and over every effect.
    Warning,
}

impl MaterialKind {
    pub const ALL: [MaterialKind; 8] = [
        MaterialKind::Lit,
        MaterialKind::Glow,
        MaterialKind::Light,
        MaterialKind::Shade,
        MaterialKind::Matte,
        MaterialKind::Figure,
        MaterialKind::Effect,
        MaterialKind::Warning,
    ];

    pub fn material(self) -> Handle<GameMaterial> {
        match self {
            MaterialKind::Lit => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b10"),
            MaterialKind::Glow => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b11"),
            MaterialKind::Light => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b12"),
            MaterialKind::Shade => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b13"),
            MaterialKind::Matte => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b14"),
            MaterialKind::Figure => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b15"),
            MaterialKind::Effect => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b16"),
            MaterialKind::Warning => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b17"),
        }
    }

    fn shader_defs(self) -> &'static [&'static str] {
        match self {
            MaterialKind::Lit => &["LIT"],
            MaterialKind::Glow => &["GLOW"],
            MaterialKind::Light => &["LIGHT"],
            MaterialKind::Shade => &["SHADE"],
            MaterialKind::Matte => &["MATTE"],
            MaterialKind::Figure => &[],
            MaterialKind::Effect => &["LIGHT", "CLIPPED"],
            MaterialKind::Warning => &["SHADE", "CLIPPED"],
        }
    }
}

/// The shader's `Lighting`.
#[derive(Clone, Default, PartialEq, ShaderType)]
pub struct Lighting {
    pub ambient: Vec3,
    pub lamps: u32,
    pub sun: Vec3,
    pub glow: f32,
    pub towards_sun: Vec3,
    pub fog: Vec3,
    pub reach: f32,
    pub focus: Vec3,
    pub places: [Vec4; MAX_LAMPS],
    pub colours: [Vec4; MAX_LAMPS],
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub struct GameMaterial {
    #[uniform(0)]
    pub lighting: Lighting,
    #[uniform(1)]
    pub floor_mask: FloorMask,
    pub shadows: bool,
    kind: MaterialKind,
}

/// The key that selects a [`GameMaterial`]'s pipeline: its kind, and whether it has shadows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant(MaterialKind, bool);

impl From<&GameMaterial> for Variant {
    fn from(material: &GameMaterial) -> Variant {
        Variant(material.kind, material.shadows)
    }
}

impl Material for GameMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.kind {
            MaterialKind::Lit | MaterialKind::Glow | MaterialKind::Matte | MaterialKind::Figure => AlphaMode::Opaque,
            MaterialKind::Light | MaterialKind::Shade | MaterialKind::Effect | MaterialKind::Warning => {
                AlphaMode::Premultiplied
            }
        }
    }

    /// Shadows are drawn first and warnings last, so that nothing dims or covers a warning.
    fn depth_bias(&self) -> f32 {
        match self.kind {
            MaterialKind::Shade => -100.0,
            MaterialKind::Warning => 100.0,
            _ => 0.0,
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<GameMaterial>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant(kind, shadows) = key.bind_group_data;
        let defs = kind.shader_defs().iter().copied().chain(shadows.then_some("SHADOWS")).map(Into::into);
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
        }
        // The pipeline of a shadow map comes here too, and keeps Bevy's shader.
        if kind == MaterialKind::Figure && descriptor.vertex.shader == SHADER {
            descriptor.vertex.shader = FIGURE_SHADER;
            descriptor.fragment.iter_mut().for_each(|fragment| fragment.shader = FIGURE_SHADER);
        }
        if !matches!(kind, MaterialKind::Lit | MaterialKind::Matte | MaterialKind::Figure) {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<GameMaterial>::default());
    let world = app.world_mut();
    for (handle, name) in [(SHADER, "shaders/paint.wgsl"), (FIGURE_SHADER, "shaders/figure.wgsl")] {
        let source = pack::built_in(name).and_then(|bytes| pack::text(bytes).ok());
        let shader = Shader::from_wgsl(source.expect("the shader is embedded"), name);
        world.resource_mut::<Assets<Shader>>().insert(&handle, shader).expect("a UUID handle is always valid");
    }
    // An invisible mesh of each kind is always drawn, so that every pipeline is compiled during loading or a change of
    // quality.
    let speck = world.add_asset(ShapeBuilder::mesh(|shape| shape.face(&[Vec3::ZERO; 3], Color::BLACK)));
    for kind in MaterialKind::ALL {
        world.spawn((unlit(kind, &speck, Color::BLACK, 0.0), NoFrustumCulling));
        let lighting = Lighting { glow: 1.0, ..default() };
        let material = GameMaterial { lighting, floor_mask: default(), shadows: false, kind };
        world
            .resource_mut::<Assets<GameMaterial>>()
            .insert(&kind.material(), material)
            .expect("a UUID handle is always valid");
    }
}

/// Packs a mesh's tint and its strength.
pub fn tag(tint: Color, strength: f32) -> MeshTag {
    MeshTag(u32::from_le_bytes(tint.to_srgba().with_alpha(strength.clamp(0.0, 1.0)).to_u8_array()))
}

/// The colour of a lit mesh.
#[derive(Component)]
pub struct Tint(pub Color);

pub fn lit(mesh: &Handle<Mesh>, tint: Color) -> impl Bundle + use<> {
    (Mesh3d(mesh.clone()), MeshMaterial3d(MaterialKind::Lit.material()), tag(tint, 0.0), Tint(tint))
}

pub fn unlit(kind: MaterialKind, mesh: &Handle<Mesh>, tint: Color, strength: f32) -> impl Bundle + use<> {
    (Mesh3d(mesh.clone()), MeshMaterial3d(kind.material()), tag(tint, strength), NotShadowCaster)
}

pub fn glow(mesh: &Handle<Mesh>, tint: Color) -> impl Bundle + use<> {
    unlit(MaterialKind::Glow, mesh, tint, 1.0)
}

pub fn light(mesh: &Handle<Mesh>, tint: Color, strength: f32) -> impl Bundle + use<> {
    unlit(MaterialKind::Light, mesh, tint, strength)
}

pub fn effect(mesh: &Handle<Mesh>, tint: Color, strength: f32) -> impl Bundle + use<> {
    unlit(MaterialKind::Effect, mesh, tint, strength)
}

/// One of the meshes of [`super::danger`], which hold their own colours.
pub fn warning(mesh: &Handle<Mesh>, strength: f32) -> impl Bundle + use<> {
    unlit(MaterialKind::Warning, mesh, Color::WHITE, strength)
}
