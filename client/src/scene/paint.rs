//! The game's one material, in five finishes. A mesh's colour rides in its tag, so no material is made during play.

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

use super::shape::Shape;
use crate::pack;

const SHADER: Handle<Shader> = uuid_handle!("6f1d3c0e-52b7-4c55-9a0b-7f3e8d41c2a9");
/// The length of the shader's arrays.
pub const MOST_LAMPS: usize = 16;

/// How a mesh takes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    /// Solid, and lit by the lamps.
    Lit,
    /// Solid, and shining by itself.
    Glow,
    /// A veil that adds light to what is behind it.
    Light,
    /// A veil that covers what is behind it.
    Shade,
    /// Solid, and shaded by its own faces alone: no lamp or fog touches it.
    Matte,
}

impl Finish {
    pub const ALL: [Finish; 5] = [Finish::Lit, Finish::Glow, Finish::Light, Finish::Shade, Finish::Matte];

    pub fn material(self) -> Handle<Paint> {
        match self {
            Finish::Lit => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b10"),
            Finish::Glow => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b11"),
            Finish::Light => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b12"),
            Finish::Shade => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b13"),
            Finish::Matte => uuid_handle!("0b8f6a52-1c0d-4e0f-8f55-3a6d9c2e7b14"),
        }
    }
}

/// The shader's `Lighting`.
#[derive(Clone, Default, ShaderType)]
pub struct Lighting {
    pub ambient: Vec3,
    pub lamps: u32,
    pub sun: Vec3,
    pub glow: f32,
    pub towards_sun: Vec3,
    pub fog: Vec3,
    pub reach: f32,
    pub focus: Vec3,
    pub places: [Vec4; MOST_LAMPS],
    pub colours: [Vec4; MOST_LAMPS],
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub struct Paint {
    #[uniform(0)]
    pub lighting: Lighting,
    pub shadows: bool,
    finish: Finish,
}

/// What picks a [`Paint`]'s pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant(Finish, bool);

impl From<&Paint> for Variant {
    fn from(paint: &Paint) -> Variant {
        Variant(paint.finish, paint.shadows)
    }
}

impl Material for Paint {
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
        match self.finish {
            Finish::Lit | Finish::Glow | Finish::Matte => AlphaMode::Opaque,
            Finish::Light | Finish::Shade => AlphaMode::Premultiplied,
        }
    }

    /// Every shade is drawn before any light, so a shadow never dims a warning circle.
    fn depth_bias(&self) -> f32 {
        if self.finish == Finish::Shade { -100.0 } else { 0.0 }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Paint>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant(finish, shadows) = key.bind_group_data;
        let defs = [Some(["LIT", "GLOW", "LIGHT", "SHADE", "MATTE"][finish as usize]), shadows.then_some("SHADOWS")];
        let defs = defs.into_iter().flatten().map(Into::into);
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
        }
        if !matches!(finish, Finish::Lit | Finish::Matte) {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Paint>::default());
    let source = pack::built_in("shaders/paint.wgsl").and_then(|bytes| pack::text(bytes).ok());
    let shader = Shader::from_wgsl(source.expect("the shader is embedded"), "paint.wgsl");
    let world = app.world_mut();
    world.resource_mut::<Assets<Shader>>().insert(&SHADER, shader).expect("a UUID handle is always valid");
    // A speck in each finish is always drawn, so every pipeline is compiled while loading or as the quality changes.
    let speck = world.add_asset(Shape::mesh(|shape| shape.face(&[Vec3::ZERO; 3], Color::BLACK)));
    for finish in Finish::ALL {
        world.spawn((unlit(finish, &speck, Color::BLACK, 0.0), NoFrustumCulling));
        let paint = Paint { lighting: Lighting { glow: 1.0, ..default() }, shadows: false, finish };
        world.resource_mut::<Assets<Paint>>().insert(&finish.material(), paint).expect("a UUID handle is always valid");
    }
}

/// A mesh's tint, with the flash of a solid or the strength of a veil.
pub fn tag(tint: Color, amount: f32) -> MeshTag {
    MeshTag(u32::from_le_bytes(tint.to_srgba().with_alpha(amount.clamp(0.0, 1.0)).to_u8_array()))
}

/// The colour that a lit mesh returns to after a flash.
#[derive(Component)]
pub struct Tint(pub Color);

pub fn lit(mesh: &Handle<Mesh>, tint: Color) -> impl Bundle + use<> {
    (Mesh3d(mesh.clone()), MeshMaterial3d(Finish::Lit.material()), tag(tint, 0.0), Tint(tint))
}

pub fn unlit(finish: Finish, mesh: &Handle<Mesh>, tint: Color, strength: f32) -> impl Bundle + use<> {
    (Mesh3d(mesh.clone()), MeshMaterial3d(finish.material()), tag(tint, strength), NotShadowCaster)
}

pub fn glow(mesh: &Handle<Mesh>, tint: Color) -> impl Bundle + use<> {
    unlit(Finish::Glow, mesh, tint, 1.0)
}

pub fn light(mesh: &Handle<Mesh>, tint: Color, strength: f32) -> impl Bundle + use<> {
    unlit(Finish::Light, mesh, tint, strength)
}
