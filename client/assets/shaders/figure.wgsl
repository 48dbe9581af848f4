// Heroes, enemies and other figures. They ignore the room's lamps, so they look the same in every biome.
// A figure's mesh holds its outlines too, as copies of its faces that are widened here and drawn behind it.

#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}
#import bevy_pbr::mesh_view_bindings::view

// `Surface` in figure.rs, which is stored as the alpha of a vertex's colour.
const GLOWING = 2u;
const TINTED = 3u;
const INNER_OUTLINE = 4u;
const OUTER_OUTLINE = 5u;

// `FigureStyle` in figure.rs.
const ENEMY = 1u;
const BOSS = 2u;
const MISSILE = 3u;
const FRIEND = 4u;
const OWN_HERO = 5u;

const TOWARDS_KEY_LIGHT = vec3(-0.42, 0.76, 0.5);
const INK = vec3(0.002, 0.002, 0.004);
// `SURFACE` in terrain.rs.
const WATER_LEVEL = -0.09;

struct Style {
    // How far the inner and the outer outline reach, in pixels of a window 720 high.
    widths: vec2<f32>,
    inner_colour: vec3<f32>,
    // How far the outlines and the body are moved towards the camera, in tiles.
    outline_lift: f32,
    body_lift: f32,
    brightness: f32,
    // How strongly the tint lights the faces that are seen edge on.
    rim: f32,
}

fn style_of(style: u32, tint: vec3<f32>) -> Style {
    switch style {
        case ENEMY: { return Style(vec2(2.0, 0.0), INK, 0.08, 0.3, 1.0, 0.22); }
        case BOSS: { return Style(vec2(1.8, 3.6), tint, 0.08, 0.6, 1.0, 0.3); }
        case MISSILE: { return Style(vec2(3.2, 5.0), tint, 0.9, 1.3, 1.0, 0.0); }
        case FRIEND: { return Style(vec2(1.8, 3.0), mix(tint, vec3(1.0), 0.12), 0.3, 1.1, 1.05, 0.0); }
        case OWN_HERO: { return Style(vec2(4.2, 7.4), vec3(1.0), 0.0, 0.0, 1.1, 0.0); }
        default: { return Style(vec2(1.3, 0.0), INK, 0.05, 0.25, 0.72, 0.0); }
    }
}

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(5) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let tag = mesh_functions::get_tag(in.instance);
    let tint = pow(unpack4x8unorm(tag).rgb, vec3(2.2));
    let flash = f32((tag >> 24u) & 31u) / 31.0;
    let style_number = tag >> 29u;
    let style = style_of(style_number, tint);
    let surface = u32(in.colour.a + 0.5);

    var world = (mesh_functions::get_world_from_local(in.instance) * vec4(in.position, 1.0)).xyz;
    // Water cannot hide a hero's legs, because heroes are drawn over it. They are flattened onto it instead.
    if style_number >= FRIEND {
        world.y = max(world.y, WATER_LEVEL);
    }
    let normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
    let towards_camera = normalize(view.world_position - world);

    var out: Fragment;
    // 0 for the outer outline, 1 for the inner one, and 2 for the body.
    var layer = 2.0;
    if surface >= INNER_OUTLINE {
        let is_inner = surface == INNER_OUTLINE;
        layer = f32(is_inner);
        let width = select(style.widths.y, style.widths.x, is_inner) * max(view.viewport.w / 720.0, 0.68);
        out.position = position_world_to_clip(world + towards_camera * (style.outline_lift + 0.08 * (layer - 1.0)));
        let outward = (view.view_from_world * vec4(normal - towards_camera * dot(normal, towards_camera), 0.0)).xy;
        let offset = outward / max(length(outward), 0.2) * width * 2.0 / view.viewport.zw;
        out.position += vec4(offset * out.position.w, 0.0, 0.0);
        out.colour = select(INK, style.inner_colour, is_inner);
        if width == 0.0 {
            out.position = vec4(2.0, 2.0, 0.0, 1.0);
        }
    } else {
        out.position = position_world_to_clip(world + towards_camera * style.body_lift);
        var colour = in.colour.rgb * select(vec3(1.0), tint, surface == TINTED);
        if surface != GLOWING {
            let facing = dot(normal, towards_camera);
            let key = max(dot(normal * select(-1.0, 1.0, facing > -0.2), TOWARDS_KEY_LIGHT), 0.0);
            let edge_on = 1.0 - abs(facing);
            colour *= (vec3(0.3, 0.31, 0.4) + vec3(0.88, 0.82, 0.68) * key) * style.brightness;
            colour += tint * edge_on * edge_on * style.rim;
        }
        out.colour = mix(min(colour, vec3(1.0)), vec3(1.0, 0.95, 0.85), flash * flash);
    }
    // The room's depths are all below 0.4, and the HUD's dioramas are above 0.6. The own hero goes between them.
    if style_number == OWN_HERO {
        out.position.z = (0.4 + 0.06 * layer) * out.position.w + 0.2 * out.position.z;
    }
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(in.colour, 1.0);
}
