// Everything but figures. Light is summed at the vertices, so a pixel costs next to nothing, even in software.

#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}
#import bevy_pbr::mesh_view_bindings::{view, lights}
#ifdef SHADOWS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Lighting {
    ambient: vec3<f32>,
    lamps: u32,
    sun: vec3<f32>,
    glow: f32,
    towards_sun: vec3<f32>,
    fog: vec3<f32>,
    reach: f32,
    focus: vec3<f32>,
    // xyz, and one over the square of the range.
    places: array<vec4<f32>, 16>,
    colours: array<vec4<f32>, 16>,
}

// One bit for each tile, row by row. It is set for the tiles inside the walls.
struct FloorMask {
    size: vec2<f32>,
    open: array<vec4<u32>, 32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> lighting: Lighting;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> floor_mask: FloorMask;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
#ifdef VERTEX_NORMALS
    @location(1) normal: vec3<f32>,
#endif
#ifdef VERTEX_COLORS
    @location(5) colour: vec4<f32>,
#endif
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef SHADOWS
    @location(1) shadowed: vec3<f32>,
    @location(2) world: vec4<f32>,
    @location(3) normal: vec3<f32>,
#endif
#ifdef CLIPPED
    // In tiles from the room's north-west corner.
    @location(1) place: vec2<f32>,
#endif
}

// Rolls bright light off instead of clipping it, then adds fog.
fn develop(colour: vec3<f32>, fog: f32) -> vec3<f32> {
    return mix(pow(1.0 - exp(-1.6 * colour), vec3(1.16)), lighting.fog, fog);
}

// 1 inside the walls, and 0 elsewhere. The outermost tiles are never inside.
fn inside_walls(place: vec2<f32>) -> f32 {
    let spot = floor(clamp(place, vec2(0.0), floor_mask.size - 0.5));
    let bit = min(u32(spot.y * floor_mask.size.x + spot.x), 4095u);
    return f32((floor_mask.open[bit >> 7u][(bit >> 5u) & 3u] >> (bit & 31u)) & 1u);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world = mesh_functions::get_world_from_local(in.instance) * vec4(in.position, 1.0);
    // The tag is a tint, and then a strength.
    let tag = unpack4x8unorm(mesh_functions::get_tag(in.instance));
    var base = vec4(pow(tag.rgb, vec3(2.2)), 1.0);
#ifdef VERTEX_COLORS
    base *= in.colour;
#endif

    var out: Fragment;
    out.position = position_world_to_clip(world.xyz);
#ifdef CLIPPED
    out.place = world.xz + floor_mask.size / 2.0;
#endif
#ifdef LIT
    var normal = vec3(0.0, 1.0, 0.0);
#ifdef VERTEX_NORMALS
    normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
#endif
    var light = lighting.ambient * (0.8 + 0.2 * normal.y);
    for (var lamp = 0u; lamp < lighting.lamps; lamp++) {
        let way = lighting.places[lamp].xyz - world.xyz;
        let squared = dot(way, way) + 0.01;
        let edge = max(1.0 - squared * lighting.places[lamp].w, 0.0);
        let facing = max(dot(normal, way) * inverseSqrt(squared) * 0.75 + 0.25, 0.0);
        light += lighting.colours[lamp].rgb * (edge * edge * facing / (1.0 + 0.55 * squared));
    }
    let sun = lighting.sun * max(dot(normal, lighting.towards_sun), 0.0);
    let away = length((world.xz - lighting.focus.xz) * vec2(0.86, 1.0)) / lighting.reach;
    let fog = min(0.97 * smoothstep(3.6, 9.4, away) + max(-world.y - 0.1, 0.0) * 0.9, 1.0);
    out.colour = vec4(develop(base.rgb * (light + sun), fog), 1.0);
#ifdef SHADOWS
    out.shadowed = develop(base.rgb * light * 0.8, fog);
    out.world = world;
    out.normal = normal;
#endif
#endif
#ifdef MATTE
    let facing = 0.55 + 0.35 * in.normal.y + 0.45 * abs(in.normal.z) + 0.2 * in.normal.x;
    // In a figure's mesh the alpha is 2 for a glowing face, and 4 or more for an outline, which is left out here.
    out.colour = vec4(base.rgb * select(facing, 1.0, base.a > 1.5) * tag.a * tag.a, 1.0);
    if base.a > 3.5 {
        out.position = vec4(2.0, 2.0, 0.0, 1.0);
    }
#endif
#ifdef GLOW
    out.colour = vec4(min(base.rgb, vec3(1.0)) * lighting.glow, 1.0);
#endif
#ifdef LIGHT
    out.colour = vec4(base.rgb * tag.a * tag.a, base.a);
#endif
#ifdef SHADE
    out.colour = vec4(base.rgb, base.a * tag.a);
#endif
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var opacity = in.colour.a;
#ifdef CLIPPED
    opacity *= inside_walls(in.place);
#endif
#ifdef LIGHT
    return vec4(in.colour.rgb * opacity * opacity, 0.0);
#else ifdef SHADE
    return vec4(in.colour.rgb * opacity, opacity);
#else ifdef SHADOWS
    var sun = 1.0;
    if lights.n_directional_lights > 0u {
        sun = fetch_directional_shadow(0u, in.world, in.normal, (view.view_from_world * in.world).z, in.position.xy);
    }
    return vec4(mix(in.shadowed, in.colour.rgb, sun), 1.0);
#else
    return vec4(in.colour.rgb, 1.0);
#endif
}
